#include <walkbake/core/limits.hpp>
#include <walkbake/io/error.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

constexpr std::size_t excerpt_reach = 60;  ///< Bytes of a line shown on either side of the caret.

/// The line with a caret under the column, cut to what is near it.
std::string excerpt(const Place& place) {
    if (place.column < 1 || place.text.empty()) return "";
    const std::size_t at = std::min<std::size_t>(place.column - 1 - place.text_start, place.text.size());
    const std::size_t from = at > excerpt_reach ? at - excerpt_reach : 0;
    const auto shown = [&](std::size_t begin, std::size_t count) {
        return without_controls(std::string_view(place.text).substr(begin, count));
    };
    const std::string before = (from > 0 ? "..." : "") + shown(from, at - from);
    std::string indent;
    for (const char c : before)
        if ((c & 0xC0) != 0x80) indent += ' ';
    return fmt::format("\n  {}{}{}\n  {}^", before, shown(at, excerpt_reach),
                       at + excerpt_reach < place.text.size() ? "..." : "", indent);
}

}  // namespace

Place Place::in_line(std::string file, int line, std::string_view line_text, std::size_t offset) {
    offset = std::min(offset, line_text.size());
    const std::size_t start = offset > 2 * excerpt_reach ? offset - 2 * excerpt_reach : 0;
    return {std::move(file), line, static_cast<int>(offset) + 1,
            std::string(line_text.substr(start, 4 * excerpt_reach)), static_cast<int>(start)};
}

std::string prefix_of(const Place& place) {
    if (place.file.empty()) return "";
    const std::string file = without_controls(place.file);
    return place.line > 0 ? fmt::format("{}:{}: ", file, place.line) : file + ": ";
}

Error::Error(Place place, std::string problem, std::string remedy)
    : std::runtime_error(prefix_of(place) +
                         without_controls(problem + (remedy.empty() ? "" : "; ") + remedy) + excerpt(place)),
      place_(std::move(place)), problem_(std::move(problem)), remedy_(std::move(remedy)) {}

void require_map_size(std::int64_t width, std::int64_t height, const Place& place) {
    if (width < 1 || height < 1)
        throw Error(place, fmt::format("a size of {}x{} holds no pixel", width, height),
                    "make it at least one pixel a side");
    if (!limits::allows_map(width, height))
        throw Error(place,
                    fmt::format("{}x{} pixels is past the limit of {} a side and {} in all", width, height,
                                limits::map_side, limits::map_pixels),
                    "split the map, or export it at a smaller scale");
}

}  // namespace walkbake
