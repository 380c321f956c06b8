#include "tile_set.hpp"

#include "project.hpp"
#include "tree.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace walkbake::godot {
namespace {

constexpr std::int64_t alternative_bits = 0xFFF;

std::uint64_t tile_key(std::int64_t source, std::int64_t x, std::int64_t y, std::int64_t alternative) {
    std::uint64_t key = 0;
    for (const std::int64_t part : {source, x, y, alternative})
        key = key << 16 | static_cast<std::uint16_t>(part);
    return key;
}

/// 3 for `physics_layer_3`, with that `stem`.
std::optional<std::int64_t> number_after(std::string_view stem, std::string_view part) {
    return part.starts_with(stem) ? parse_integer(part.substr(stem.size())) : std::nullopt;
}

/// Godot leaves out the custom data that is its type's zero.
std::string zero_of_variant(std::int64_t type) {
    constexpr std::array<const char*, 7> by_type{"", "false", "0", "0", "", "0,0", "0,0"};
    return type >= 0 && type < std::ssize(by_type) ? by_type[static_cast<std::size_t>(type)] : "";
}

class TileSetReader {
public:
    explicit TileSetReader(Project& project) : project_(project) {}

    TileSet read(const Section& section) {
        for (const auto& [key, value] : section.entries)
            read_setting(split(key, "/"), value);
        for (const auto& [key, value] : section.entries)
            if (const auto id = number_after("sources/", key); id && !value.is_null())
                read_source(*id, value);
        return std::move(set_);
    }

private:
    void read_setting(const std::vector<std::string_view>& key, const Value& value) {
        const auto choice = [&](int last) {
            return static_cast<int>(std::clamp<double>(value.number(), 0, last));
        };
        if (key[0] == "tile_shape") set_.shape = static_cast<TileSet::Shape>(choice(3));
        if (key[0] == "tile_layout") set_.layout = choice(5);
        if (key[0] == "tile_offset_axis") set_.offsets_columns = choice(1) == 1;
        if (key[0] == "tile_size") {
            const Vec size = value.vec();
            if (std::min(size.x, size.y) < 1 || std::max(size.x, size.y) > limits::map_side)
                value.fail("no map can have tiles of this size", "change the tile set's Tile Size");
            set_.tile_size = {static_cast<int>(size.x), static_cast<int>(size.y)};
        }
        if (key.size() != 2) return;
        if (const auto layer = number_after("physics_layer_", key[0]); layer && key[1] == "collision_layer")
            physics_[*layer] = static_cast<std::uint32_t>(value.integer());
        if (const auto layer = number_after("custom_data_layer_", key[0])) {
            if (key[1] == "name") data_[*layer].name = value.text().value_or("");
            if (key[1] == "type") data_[*layer].value = zero_of_variant(value.integer());
        }
    }

    void read_source(std::int64_t id, const Value& value) {
        const Section& section = *project_.resource(value).first;
        // Sources may share one resource, and so ask for more than the file holds.
        if ((work_ += section.entries.size() + data_.size()) > limits::godot_cells)
            value.fail("the sources of this tile set are too large", "split the tile set");
        Traits traits{std::to_string(id)};
        if (const Value* texture = section.find("texture"); texture && texture->maker() == "ExtResource")
            traits.name = stem_of(texture->document().declaration_of(*texture)->attribute_text("path"));
        if (const Value* name = section.find("resource_name")) traits.name = name->text().value_or("");
        for (const auto& [layer, zero] : data_)
            traits.properties.push_back(zero);
        set_.sources.push_back({&section, std::make_shared<const Traits>(std::move(traits))});

        for (const Entry& entry : section.entries) {
            const std::vector<std::string_view> key = split(entry.key, "/");
            if (key.size() < 2) continue;
            const std::vector<std::string_view> atlas = split(key[0], ":");
            const auto alternative = parse_integer(key[1]);
            if (key[0] == "scenes" && alternative && key.back() == "scene" && !entry.value.is_null())
                tile_at(id, 0, 0, *alternative).scene = &entry.value;
            const auto x = parse_integer(atlas.front());
            const auto y = parse_integer(atlas.back());
            if (!x || !y) continue;
            if (alternative) {
                Tile& tile = tile_at(id, *x, *y, *alternative);
                if (key.size() > 2) read_property(tile, key, entry.value);
            } else if (key[1] == "size_in_atlas") {
                // Godot writes it before the alternatives.
                spans_.insert_or_assign(tile_key(id, *x, *y, 0), Entry{key[1], entry.value});
            }
        }
    }

    Tile& tile_at(std::int64_t source, std::int64_t x, std::int64_t y, std::int64_t alternative) {
        const auto [known, is_new] = set_.tiles.try_emplace(tile_key(source, x, y, alternative));
        Tile& tile = known->second;
        if (!is_new) return tile;
        tile.source = &set_.sources.back();
        tile.id = fmt::format("{}:{}", x, y) + (alternative == 0 ? "" : fmt::format("/{}", alternative));
        tile.atlas = {static_cast<std::uint16_t>(x), static_cast<std::uint16_t>(y)};
        if (const auto span = spans_.find(tile_key(source, x, y, 0)); span != spans_.end())
            tile.looks.push_back(span->second);
        return tile;
    }

    void read_property(Tile& tile, const std::vector<std::string_view>& key, const Value& value) {
        if (const auto layer = number_after("custom_data_", key[2])) {
            if (const auto data = data_.find(*layer); data != data_.end())
                add_field(project_, data->second.name, value, tile.traits);
        } else if (key.size() == 3) {
            tile.looks.push_back({key[2], value});
        }
        const auto layer = number_after("physics_layer_", key[2]);
        const auto physics = layer ? physics_.find(*layer) : physics_.end();
        if (physics != physics_.end() && key.back() == "one_way" && value.boolean())
            tile.traits.properties.push_back({"one_way_collision", "true"});
        if (physics == physics_.end() || key.back() != "points") return;
        std::vector<Vec> points = value.points();
        for (const Vec point : points)
            tile.reach = std::max({tile.reach, std::abs(point.x), std::abs(point.y)});
        if (points.size() >= 3) tile.polygons.push_back({physics->second, std::move(points)});
    }

    Project& project_;
    TileSet set_;
    std::map<std::int64_t, std::uint32_t> physics_;  ///< The collision layers of each physics layer.
    std::map<std::int64_t, Property> data_;          ///< The name and the zero of each layer of custom data.
    std::map<std::uint64_t, Entry> spans_;
    std::size_t work_ = 0;
};

}  // namespace

Vec TileSet::centre_of(Point cell) const {
    // Along the rows that are shifted, and across them. A set that shifts columns is the mirror image.
    const double a = offsets_columns ? cell.y : cell.x;
    const double b = offsets_columns ? cell.x : cell.y;
    const double odd = std::abs(std::fmod(b, 2));
    const std::array<Vec, 6> by_layout{{{a + odd / 2, b},
                                        {a + (1 - odd) / 2, b},
                                        {a + b / 2, b},
                                        {a / 2, 2 * b + a},
                                        {(a + b) / 2, b - a},
                                        {(a - b) / 2, a + b}}};
    // But the stairs and the diamonds are named for the screen, so in it they change places.
    const int mirrored = offsets_columns && layout >= 2 ? layout ^ 1 : layout;
    Vec at = by_layout[static_cast<std::size_t>(mirrored)];
    if (shape == Shape::isometric) at.y *= 0.5;
    if (shape == Shape::hexagon) at.y *= 0.75;
    if (offsets_columns) std::swap(at.x, at.y);
    if (shape == Shape::square) at = {static_cast<double>(cell.x), static_cast<double>(cell.y)};
    return {(at.x + 0.5) * tile_size.w, (at.y + 0.5) * tile_size.h};
}

std::vector<Vec> TileSet::outline() const {
    std::vector<Vec> corners{{-0.5, -0.5}, {0.5, -0.5}, {0.5, 0.5}, {-0.5, 0.5}};
    if (shape == Shape::isometric) corners = {{0, -0.5}, {0.5, 0}, {0, 0.5}, {-0.5, 0}};
    if (shape == Shape::hexagon)
        corners = {{0, -0.5}, {0.5, -0.25}, {0.5, 0.25}, {0, 0.5}, {-0.5, 0.25}, {-0.5, -0.25}};
    for (Vec& corner : corners) {
        if (offsets_columns) std::swap(corner.x, corner.y);
        corner = {corner.x * tile_size.w, corner.y * tile_size.h};
    }
    return corners;
}

TileSet read_tile_set(Project& project, const Section& section) {
    return TileSetReader(project).read(section);
}

std::vector<TileCell> read_cells(const TileSet& set, const Value& data, std::size_t header) {
    constexpr std::size_t cell_bytes = 12;
    const std::vector<std::byte> bytes = data.bytes();
    const auto word = [&](std::size_t at) {
        return static_cast<std::uint16_t>(std::to_integer<int>(bytes[at]) |
                                          std::to_integer<int>(bytes[at + 1]) << 8);
    };
    if (bytes.empty()) return {};
    if (bytes.size() % cell_bytes != header) data.fail("this tile data is cut short", save_in_godot);
    if (header > 0 && word(0) != 0) data.fail("this tile data is of a later Godot", "upgrade walkbake");

    std::vector<TileCell> cells;
    for (std::size_t at = header; at < bytes.size(); at += cell_bytes) {
        const std::uint16_t alternative = word(at + 10);
        const auto tile = set.tiles.find(
            tile_key(word(at + 4), word(at + 6), word(at + 8), alternative & alternative_bits));
        if (tile == set.tiles.end()) continue;
        cells.push_back({&tile->second, static_cast<std::int16_t>(word(at)),
                         static_cast<std::int16_t>(word(at + 2)),
                         static_cast<std::uint8_t>(alternative >> 12 & 7)});
    }
    return cells;
}

Affine flip_by(std::uint8_t flips) {
    return Affine::stretch((flips & 1) != 0 ? -1 : 1, (flips & 2) != 0 ? -1 : 1) *
           ((flips & 4) != 0 ? Affine::swap_axes() : Affine{});
}

}  // namespace walkbake::godot
