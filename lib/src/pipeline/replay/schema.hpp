#pragma once

#include <walkbake/io/json_reader.hpp>

namespace walkbake {

// A schema rises only when an older walkbake would misread a file.
inline constexpr int trace_schema = 1;
inline constexpr int record_schema = 2;  ///< The second has the maps of a world.

/// Throws if `root` says that it is of a later schema than `latest`. Call it before looking at the other
/// keys.
inline void require_known_schema(const Json& root, int latest) {
    const auto schema = root.find("schema");
    if (schema && schema->integer(1, 1'000'000) > latest)
        schema->fail("this file was written for a later walkbake", "update walkbake");
}

}  // namespace walkbake
