// A Tiled map with a tile a cell. The tiles' images are embedded, so that the map is a single file.

#include "formats.hpp"

#include <walkbake/draw/picture.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

constexpr int max_tile_side = 4096;

std::string base64(std::string_view bytes) {
    constexpr std::string_view digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t i = 0; i < bytes.size(); i += 3) {
        const std::string_view group = bytes.substr(i, 3);
        std::uint32_t bits = 0;
        for (std::size_t k = 0; k < group.size(); ++k)
            bits |= std::uint32_t{static_cast<unsigned char>(group[k])} << (16 - 8 * k);
        for (std::size_t k = 0; k < 4; ++k)
            text += k <= group.size() ? digits[(bits >> (18 - 6 * k)) & 63] : '=';
    }
    return text;
}

/// `value` holds nothing that XML would need escaped.
template <class T>
std::string property(std::string_view name, std::string_view type, const T& value) {
    return fmt::format(R"(<property name="{}" type="{}" value="{}"/>)", name, type, value);
}

void write_tile(Output& out, std::size_t id, int side, Rgba colour, const std::string& properties) {
    StringOutput png;
    write_png(png, Bitmap({side, side}), colour, colour);
    out.write(fmt::format("  <tile id=\"{0}\">\n   <properties>{1}</properties>\n"
                          "   <image format=\"png\" width=\"{2}\" height=\"{2}\">"
                          "<data encoding=\"base64\">{3}</data></image>\n  </tile>\n",
                          id, properties, side, base64(png.take())));
}

/// Tile 0 is a blocked cell, and tile n the ground of cost value n.
void write_tileset(Output& out, const Grid& grid) {
    const std::size_t count = std::max<std::size_t>(1, grid.costs.values.size());
    out.write(fmt::format(" <tileset firstgid=\"1\" name=\"walkbake\" tilewidth=\"{0}\" tileheight=\"{0}\" "
                          "tilecount=\"{1}\" columns=\"0\">\n",
                          grid.cell_size, count));
    write_tile(out, 0, grid.cell_size, palette::blocked, property("collides", "bool", true));
    for (std::size_t id = 1; id < count; ++id)
        write_tile(out, id, grid.cell_size, palette::series(id),
                   property("cost", "float", grid.costs.values[id]));
    out.write(" </tileset>\n");
}

void write_cost_tiles(Output& out, const Grid& grid) {
    std::vector<std::string> gids{",0"};
    for (std::size_t id = 1; id < grid.costs.values.size(); ++id)
        gids.push_back(fmt::format(",{}", id + 1));
    PlaneRows rows(grid, Plane::costs);
    std::string line;
    for (int y = 0; y < grid.rows(); ++y) {
        line.clear();
        for (const std::uint32_t terrain : rows.next())
            line += gids[terrain];
        if (y > 0) out.write(",\n");
        out.write(std::string_view(line).substr(1));
    }
}

}  // namespace

void write_tmx(Output& out, const Job& job) {
    const Grid& grid = job.grid();
    if (grid.cell_size > max_tile_side) {
        throw Error({job.path}, fmt::format("a cell of {} pixels is too large for a tile", grid.cell_size),
                    fmt::format("use a cell of at most {}", max_tile_side));
    }
    const std::string size = fmt::format(R"(width="{}" height="{}")", grid.columns(), grid.rows());
    const auto layer = [&](int id, std::string_view name, const auto& write_tiles) {
        out.write(
            fmt::format(" <layer id=\"{}\" name=\"{}\" {}>\n  <data encoding=\"csv\">\n", id, name, size));
        write_tiles();
        out.write("\n</data>\n </layer>\n");
    };

    out.write(fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
                          "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" {0} "
                          "tilewidth=\"{1}\" tileheight=\"{1}\" infinite=\"0\" nextlayerid=\"3\" "
                          "nextobjectid=\"1\">\n <properties>\n",
                          size, grid.cell_size));
    for (const std::string& line :
         {property("body", "string", to_string(job.body().body)),
          property("cell_rule", "string", to_string(grid.rule)),
          property("origin_x", "float", job.origin()[0]), property("origin_y", "float", job.origin()[1]),
          property("stand_x", "int", grid.stand.x), property("stand_y", "int", grid.stand.y)}) {
        out.write("  " + line + "\n");
    }
    out.write(" </properties>\n");
    write_tileset(out, grid);
    if (!grid.costs.empty()) layer(2, "costs", [&] { write_cost_tiles(out, grid); });
    layer(1, "collision", [&] { write_rows(out, grid, Plane::grid, ",\n"); });
    out.write("</map>\n");
}

}  // namespace walkbake::exports
