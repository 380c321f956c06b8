#include "legends.hpp"

#include "harness/harness.hpp"
#include "layers.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/level/level.hpp>

#include <fmt/format.h>

#include <fstream>

namespace walkbake::bench {
namespace {

constexpr int painted_side = 4096;
constexpr Rgba wall_green{0x34, 0x78, 0x3A, 255};

/// From the file's name to the walls, costs and objects. Nothing if the layer is refused.
std::optional<Bitmap> walls_by(const std::string& image, const ImportOptions& import) try {
    Session session(1);
    LoadOptions options;
    options.import = import;
    const Level level = load_level(session, {&image, 1}, options);
    static_cast<void>(level.map());
    return level.mask().solid;
} catch (const Error&) {
    return std::nullopt;
}

/// `others` are the entries beside the wall's.
void compare(const std::string& work, const std::string& image, const std::string& others, Target target,
             bool is_refused = false) {
    ImportOptions by_colour;
    by_colour.solid = {SolidRule::Mode::colour, wall_green, 0, std::nullopt};
    ImportOptions by_legend;
    by_legend.config = scratch_path("legend.json");
    std::ofstream(*by_legend.config) << fmt::format(R"({{"colours": {{"#34783A": "solid", {}}}}})", others);
    require_agreement(walls_by(image, by_legend) == (is_refused ? std::nullopt : walls_by(image, by_colour)),
                      "the walls of " + work);
    const std::vector<double> times =
        best_times({[&] { walls_by(image, by_legend); }, [&] { walls_by(image, by_colour); }}, 7);
    print_row(work, "time against --solid '#RRGGBB'", times[0] / times[1], target);
}

/// A wall along the top, and a blue square of half of `pitch` in each square of `pitch` pixels.
std::string dotted_file(int pitch) {
    Image art = Image::filled({painted_side, painted_side}, {255, 255, 255, 255});
    for (int y = 0; y < painted_side; ++y)
        for (int x = 0; x < painted_side; ++x)
            if (x % pitch >= pitch / 2 && y % pitch >= pitch / 2) art.edit_row(y)[x] = {0, 0, 255, 255};
    std::fill_n(art.pixels.begin(), painted_side, wall_green);
    Session session;
    std::string path = scratch_path(fmt::format("dots-{}.png", pitch));
    session.write(path, [&](Output& out) { write_png(out, art); });
    session.commit();
    return path;
}

}  // namespace

void measure_legends() {
    print_heading(fmt::format("Loading a layer of {}² by a legend", painted_side));
    const std::string costs = R"("#548E3C": {"cost": 2}, "#3C6EB4": {"cost": 3})";
    compare("flat, with 2 costs and 2 kinds of object", layer_file(Style::flat, painted_side),
            costs + R"(, "#807C76": {"type": "rock"}, "#8C6040": {"type": "door"})", at_most(2));
    compare("textured, with 2 costs", layer_file(Style::textured, painted_side), costs, at_most(2));
    const std::string coins = R"("#0000FF": {"type": "coin"})";
    compare("1,024 blobs", dotted_file(128), coins, at_most(2));
    compare("65,536 blobs, the most allowed", dotted_file(16), coins, {});
    compare("4 million blobs, which are refused", dotted_file(2), coins, {}, true);
}

}  // namespace walkbake::bench
