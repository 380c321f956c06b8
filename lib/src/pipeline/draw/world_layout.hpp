#pragma once

#include <walkbake/core/geometry.hpp>

#include <span>
#include <utility>
#include <vector>

namespace walkbake::draw {

/// Places boxes of `sizes`, all of one height, so that those which `edges` join lie near each other and no
/// two overlap. Equal calls give equal places. The places start at (0,0).
[[nodiscard]] std::vector<Rect> lay_out(std::span<const Size> sizes,
                                        std::span<const std::pair<std::size_t, std::size_t>> edges);

}  // namespace walkbake::draw
