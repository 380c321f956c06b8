#pragma once

#include <walkbake/io/json_reader.hpp>

namespace walkbake {

/// Of traces and records. It rises only when an older walkbake would misread a file.
/// The second has the maps of a world in a record.
inline constexpr int replay_schema = 2;

/// Throws if `root` says that it is of a later schema. Call it before looking at the other keys.
inline void require_known_schema(const Json& root) {
    const auto schema = root.find("schema");
    if (schema && schema->integer(1, 1'000'000) > replay_schema)
        schema->fail("this file was written for a later walkbake", "update walkbake");
}

}  // namespace walkbake
