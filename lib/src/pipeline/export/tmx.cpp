// A Tiled map with a tile a cell. The tiles' images are embedded, so that the map is a single file.

#include "formats.hpp"
#include "xml.hpp"

#include <walkbake/draw/picture.hpp>
#include <walkbake/image/write.hpp>
#include <walkbake/io/base64.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

constexpr int max_tile_side = 4096;

template <class T>
void add_property(pugi::xml_node properties, const char* name, const char* type, const T& value) {
    pugi::xml_node property = properties.append_child("property");
    property.append_attribute("name") = name;
    property.append_attribute("type") = type;
    property.append_attribute("value") = fmt::format("{}", value).c_str();
}

void add_size(pugi::xml_node node, const std::string& prefix, Size size) {
    node.append_attribute((prefix + "width").c_str()) = size.w;
    node.append_attribute((prefix + "height").c_str()) = size.h;
}

void add_data(pugi::xml_node parent, const char* encoding, const std::string& text) {
    pugi::xml_node data = parent.append_child("data");
    data.append_attribute("encoding") = encoding;
    require_stored(data.text().set(text.c_str()));
}

/// Returns the tile's properties.
pugi::xml_node add_tile(pugi::xml_node tileset, std::size_t id, Size size, Rgba colour) {
    pugi::xml_node tile = tileset.append_child("tile");
    tile.append_attribute("id") = static_cast<unsigned>(id);
    const pugi::xml_node properties = tile.append_child("properties");
    pugi::xml_node image = tile.append_child("image");
    image.append_attribute("format") = "png";
    add_size(image, "", size);
    StringOutput png;
    write_png(png, Bitmap(size), colour, colour);
    add_data(image, "base64", to_base64(png.take()));
    return properties;
}

/// Tile 0 is a blocked cell, and tile n a cell of cost value n.
void add_tileset(pugi::xml_node map, const Costs& costs, Size size) {
    const std::size_t count = std::max<std::size_t>(1, costs.values.size());
    pugi::xml_node tileset = map.append_child("tileset");
    tileset.append_attribute("firstgid") = 1;
    tileset.append_attribute("name") = "walkbake";
    add_size(tileset, "tile", size);
    tileset.append_attribute("tilecount") = static_cast<unsigned>(count);
    tileset.append_attribute("columns") = 0;
    add_property(add_tile(tileset, 0, size, palette::blocked), "collides", "bool", true);
    for (std::size_t id = 1; id < count; ++id)
        add_property(add_tile(tileset, id, size, palette::series(id)), "cost", "float", costs.values[id]);
}

std::string cost_tiles(const Grid& grid) {
    std::vector<std::string> gids{"0,"};
    for (std::size_t id = 1; id < grid.costs.values.size(); ++id)
        gids.push_back(fmt::format("{},", id + 1));
    PlaneRows rows(grid, Plane::costs);
    std::string text;
    for (int y = 0; y < grid.rows(); ++y) {
        if (y > 0) text += '\n';
        for (const std::uint32_t index : rows.next())
            text += gids[index];
    }
    text.pop_back();
    return text;
}

std::string blocked_tiles(const Grid& grid) {
    StringOutput text;
    write_rows(text, grid, Plane::grid, ",\n");
    return text.take();
}

void add_layer(pugi::xml_node map, int id, const char* name, const Grid& grid, const std::string& tiles) {
    pugi::xml_node layer = map.append_child("layer");
    layer.append_attribute("id") = id;
    layer.append_attribute("name") = name;
    add_size(layer, "", grid.walkable.size());
    if (const Point offset = grid.rect_of({0, 0}).corner(); offset != Point{}) {
        layer.append_attribute("offsetx") = offset.x;
        layer.append_attribute("offsety") = offset.y;
    }
    add_data(layer, "csv", "\n" + tiles + "\n");
}

}  // namespace

void write_tmx(Output& out, const Job& job) {
    const Grid& grid = job.grid();
    const Size cell = grid.rect_of({0, 0}).size();
    if (const int side = std::max(cell.w, cell.h); side > max_tile_side) {
        throw Error({job.path}, fmt::format("a cell of {} pixels is too large for a tile", side),
                    fmt::format("use a cell of at most {}", max_tile_side));
    }
    pugi::xml_document document;
    pugi::xml_node declaration = document.append_child(pugi::node_declaration);
    declaration.append_attribute("version") = "1.0";
    declaration.append_attribute("encoding") = "UTF-8";

    pugi::xml_node map = document.append_child("map");
    map.append_attribute("version") = "1.8";
    map.append_attribute("orientation") = "orthogonal";
    map.append_attribute("renderorder") = "right-down";
    add_size(map, "", grid.walkable.size());
    add_size(map, "tile", cell);
    map.append_attribute("infinite") = 0;
    map.append_attribute("nextlayerid") = 3;
    map.append_attribute("nextobjectid") = 1;

    const pugi::xml_node properties = map.append_child("properties");
    add_property(properties, "body", "string", to_string(job.body().body));
    add_property(properties, "cell_rule", "string", to_string(grid.rule));
    add_property(properties, "origin_x", "float", job.origin()[0]);
    add_property(properties, "origin_y", "float", job.origin()[1]);
    add_property(properties, "stand_x", "int", grid.stand.x);
    add_property(properties, "stand_y", "int", grid.stand.y);

    add_tileset(map, grid.costs, cell);
    if (!grid.costs.empty()) add_layer(map, 2, "costs", grid, cost_tiles(grid));
    add_layer(map, 1, "collision", grid, blocked_tiles(grid));
    write_xml(out, document);
}

}  // namespace walkbake::exports
