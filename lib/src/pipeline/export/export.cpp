#include "formats.hpp"

#include <walkbake/export/review.hpp>
#include <walkbake/grid/parts.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>
#include <set>

namespace walkbake {
namespace exports {

std::vector<Plane> Job::planes() const {
    std::vector<Plane> all{Plane::grid};
    if (grid().tiling) all.push_back(Plane::exits);
    if (!grid().costs.empty()) all.push_back(Plane::costs);
    if (options.regions) all.push_back(Plane::regions);
    if (options.clearance) all.push_back(Plane::clearance);
    return all;
}

std::vector<double> Job::origin() const {
    const Scene& scene = level.scene();
    if (scene.metric) return {scene.metric->x, scene.metric->y};
    return {static_cast<double>(scene.origin.x), static_cast<double>(scene.origin.y)};
}

namespace {

enum class Holds { everything, planes, one_plane, grid, outlines };

struct Format {
    std::string_view ending;
    Holds holds;
    void (*write)(Output&, const Job&);
};

// The first ending that matches counts.
constexpr std::array formats{
    Format{".wbk", Holds::everything, write_wbk},
    Format{".outlines.json", Holds::outlines, write_outlines_json},
    Format{".json", Holds::planes, write_grid_json},
    Format{".csv", Holds::one_plane, write_csv},
    Format{".map", Holds::grid, write_moving_ai},
    Format{".h", Holds::planes, write_c_header},
    Format{".hpp", Holds::planes, write_c_header},
    Format{".npy", Holds::one_plane, write_npy},
    Format{".png", Holds::grid, write_cell_png},
    Format{".tmx", Holds::grid, write_tmx},
    Format{".svg", Holds::outlines, write_outlines_svg},
};

/// With a dot in front, so that `outlines.json` alone ends as `cave.outlines.json` does.
std::string dotted_name(const std::string& path) {
    return "." + lower(file_name(path));
}

const Format& format_of(const std::string& path) {
    const std::string name = dotted_name(path);
    const std::string extension = extension_of(path);
    std::vector<std::string> endings;
    for (const Format& format : formats) {
        if (!extension.empty() && name.ends_with(format.ending)) return format;
        endings.emplace_back(format.ending);
    }
    throw Error({path},
                extension.empty() ? "the name has no extension to pick a format by"
                                  : "a bake cannot be written as " + quote(extension),
                "the formats are " + quote_all(endings));
}

/// `cave.regions.npy` holds the regions, and so on.
Plane plane_named_by(const std::string& path, const Format& format, Movement movement) {
    for (const Plane plane : {Plane::costs, Plane::regions, Plane::clearance, Plane::exits}) {
        if (plane == Plane::exits && movement != Movement::tiles) continue;
        if (lower(path).ends_with(fmt::format(".{}{}", kind_of(plane).name, format.ending))) return plane;
    }
    return Plane::grid;
}

/// Whether a step differs from what the walkable cells alone would allow.
bool has_sides_of_its_own(const Grid& grid) {
    Grid plain;
    plain.walkable = borrowed(grid.walkable);
    for (int y = 0; y < grid.rows(); ++y)
        for (int x = 0; x < grid.columns(); ++x)
            if (grid.exits({x, y}) != plain.exits({x, y})) return true;
    return false;
}

void warn_of_lost_sides(const Job& job, Holds holds) {
    const bool holds_sides = holds == Holds::everything || holds == Holds::planes;
    const bool is_other_plane = holds == Holds::one_plane && job.plane != Plane::grid;
    if (!job.level.lattice().has_tiles() || holds_sides || is_other_plane ||
        !has_sides_of_its_own(job.grid()))
        return;
    job.level.session().warn(
        {job.path}, "this format holds which cells are blocked, but not this map's one-way sides, fences "
                    "or wrapping edges; a .wbk, .json, .h, .exits.csv or .exits.npy holds those");
}

}  // namespace
}  // namespace exports

void review_export(std::span<const std::string> patterns, const ExportOptions& options) {
    using exports::Holds;
    std::set<Holds> held;
    for (const std::string& pattern : patterns)
        held.insert(exports::format_of(pattern).holds);
    const auto idle_plane = [](const std::string& name) {
        return Error(
            {"--" + name}, "only a .json or .h takes this",
            fmt::format("for a file of its own, write -o NAME.{0}.csv or -o NAME.{0}.npy instead", name));
    };
    if (options.index && !held.contains(Holds::everything))
        throw Error({"--index"}, "only a .wbk holds an index", "add -o NAME.wbk, or leave this out");
    if (options.regions && !held.contains(Holds::planes)) throw idle_plane("regions");
    if (options.clearance && !held.contains(Holds::planes)) throw idle_plane("clearance");
    if (options.simplify != ExportOptions{}.simplify && !held.contains(Holds::outlines))
        throw Error({"--simplify"}, "only an .outlines.json or .svg holds outlines",
                    "add such an output, or leave this out");
}

void export_level(const Level& level, const std::string& pattern, const ExportOptions& options) {
    const exports::Format& format = exports::format_of(pattern);
    const auto write = [&](std::span<const NamedBody* const> bodies) {
        const exports::Job job{level, bodies, options,
                               output_name(pattern, level.scene().name, bodies.front()->name),
                               exports::plane_named_by(pattern, format, level.scene().movement)};
        exports::warn_of_lost_sides(job, format.holds);
        level.session().write(job.path, [&](Output& out) { format.write(out, job); });
    };
    const std::span<const NamedBody* const> bodies = level.bodies();
    if (pattern.find("{body}") == std::string::npos) return write(bodies);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        write(bodies.subspan(i, 1));
}

}  // namespace walkbake
