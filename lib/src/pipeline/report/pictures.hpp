#pragma once

#include <walkbake/check/diff.hpp>
#include <walkbake/image/image.hpp>

namespace walkbake::report {

/// Writes a PNG that `remove_old_pictures` will know as that of `map` in `world`.
void write_own_picture(Session& session, const std::string& path, std::string_view world,
                       std::string_view map, const Image& image);

/// Both revisions of a map side by side, with what changed and the findings of `result`. Of a large map it
/// shows only the part round those, unless `whole`.
[[nodiscard]] Image diff_image(const Level& before, const Level& after, const Diff& diff,
                               const CheckResult& result, bool whole);

}  // namespace walkbake::report
