// The grid format of Sturtevant, "Benchmarks for Grid-Based Pathfinding" (2012).
#include "importers.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// Takes the next line that is not blank off `rest`. Empty at the end.
std::string_view next_line(std::string_view& rest) {
    std::string_view line;
    do {
        const std::size_t end = std::min(rest.find('\n'), rest.size());
        line = trim(rest.substr(0, end));
        rest.remove_prefix(std::min(end + 1, rest.size()));
    } while (line.empty() && !rest.empty());
    return line;
}

Size read_header(const Text& text, std::string_view& rest) {
    const std::string remedy =
        R"(a Moving AI map starts with the lines "type octile", "height H", "width W" and "map")";
    std::optional<std::int64_t> width;
    std::optional<std::int64_t> height;
    for (;;) {
        const std::string_view line = next_line(rest);
        const std::string word = lower(line.substr(0, line.find_first_of(" \t")));
        if (word == "map" && width && height) {
            require_map_size(*width, *height, text.place_of(line));
            // Before the mask is made, so that a few bytes cannot claim a huge one.
            if (*width * *height > static_cast<std::int64_t>(text.content.size()))
                throw Error(text.place_at(text.content.size()),
                            fmt::format("the file is too short for {}x{} cells", *width, *height),
                            "correct the width and height, or check that the file was saved whole");
            return {static_cast<int>(*width), static_cast<int>(*height)};
        }
        const auto number = parse_integer(line.substr(word.size()));
        if (word == "width" && number) {
            width = number;
        } else if (word == "height" && number) {
            height = number;
        } else if (word != "type") {
            throw Error(text.place_of(line), "the header is not complete", remedy);
        }
    }
}

}  // namespace

Scene import_moving_ai(const InputFile& file) {
    const Text text = read_text(file);
    std::string_view rest = text.content;
    const Size size = read_header(text, rest);

    Bitmap solid(size);
    for (int y = 0; y < size.h; ++y) {
        const std::string_view line = next_line(rest);
        if (line.size() != static_cast<std::size_t>(size.w))
            throw Error(text.place_of(line),
                        fmt::format("row {} of {} has {} cells, not {}", y + 1, size.h, line.size(), size.w),
                        "make the rows agree with the width and height");
        const auto row = solid.edit_row(y);
        for (int x = 0; x < size.w; ++x) {
            switch (line[x] >= 'a' ? line[x] - 'a' + 'A' : line[x]) {
            case '.':
            case 'G':
            case 'S': break;
            case '@':
            case 'O':
            case 'T':
            case 'W': row[x / word_bits] |= Word{1} << (x % word_bits); break;
            default:
                throw Error(text.place_of(line.substr(x)), "unknown terrain " + quote(line.substr(x, 1)),
                            "write . G or S for passable, and @ O T or W for blocked");
            }
        }
    }
    if (const std::string_view extra = next_line(rest); !extra.empty())
        throw Error(text.place_of(extra), fmt::format("there are more than {} rows", size.h),
                    "correct the height");

    Scene scene;
    scene.layers.push_back({std::make_shared<const Mask>(Mask{std::move(solid)})});
    scene.cell_size = 1;
    return scene;
}

}  // namespace walkbake
