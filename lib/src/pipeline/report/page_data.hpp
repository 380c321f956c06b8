#pragma once

#include <walkbake/check/finding.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake::page {

/// The JSON that tools/web/page/level/read.js reads. With no `wasm`, it leaves the baked map out too.
void write_data(JsonWriter& json, const Level& level, std::span<const Finding> findings,
                std::string_view wasm);

}  // namespace walkbake::page
