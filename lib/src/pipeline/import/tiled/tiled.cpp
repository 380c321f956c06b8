#include "tiled.hpp"

#include "map.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

namespace walkbake {
namespace tiled {
namespace {

Vec vec_of(Size size) {
    return {static_cast<double>(size.w), static_cast<double>(size.h)};
}

[[noreturn]] void fail_missing(const TileRef& tile, const Element& user) {
    user.fail(fmt::format("tileset {} has no tile {}", quote(tile.tileset->traits->name), tile.id),
              "erase the tile in Tiled, or restore the tileset's image");
}

/// Nothing where only the tile's image can tell.
std::optional<Size> stated_size(const TileRef& tile) {
    const Size size = tile.tileset->image ? tile.tileset->tile_size : tile.tileset->tile(tile.id).size;
    return size.area() > 0 ? std::optional(size) : std::nullopt;
}

/// An animated tile shows its first frame. `size_of` reads an image. The result is not yet placed.
TileArt cutout_of(TileRef ref, const Element& user, const SheetSize& size_of) {
    const Tileset& tileset = *ref.tileset;
    ref.id = tileset.tile(ref.id).first_frame.value_or(ref.id);
    if (const Tile& tile = tileset.tile(ref.id); tile.image) {
        const Rect whole = Rect::at({}, size_of(*tile.image));
        const Rect part =
            tile.size.area() == 0 ? whole : intersection(Rect::at(tile.corner, tile.size), whole);
        if (part.empty()) fail_missing(ref, user);
        return {&*tile.image, part, {}};
    }
    if (!tileset.image) fail_missing(ref, user);
    const Size sheet = size_of(*tileset.image);
    const Size step{tileset.tile_size.w + tileset.spacing, tileset.tile_size.h + tileset.spacing};
    const Size count{std::max((sheet.w - tileset.margin + tileset.spacing) / step.w, 0),
                     std::max((sheet.h - tileset.margin + tileset.spacing) / step.h, 0)};
    if (ref.id >= count.area()) fail_missing(ref, user);
    const int id = static_cast<int>(ref.id);
    const Point corner{tileset.margin + id % count.w * step.w, tileset.margin + id / count.w * step.h};
    return {&*tileset.image, Rect::at(corner, tileset.tile_size), {}};
}

/// From the pixels of a tile of size `natural` to a `box` whose bottom-left corner is (0,0).
Affine fit_tile(const TileRef& tile, Size natural, Vec box) {
    const Tileset& tileset = *tile.tileset;
    Vec scale{box.x / natural.w, box.y / natural.h};
    if (tileset.keeps_aspect) scale.x = scale.y = std::min(scale.x, scale.y);
    const bool swapped = (tile.flips & flip_diagonal) != 0;
    if (swapped) std::swap(box.x, box.y);
    return Affine::shift(box.x / 2 + tileset.offset.x * scale.x, -box.y / 2 + tileset.offset.y * scale.y) *
           Affine::stretch((tile.flips & flip_horizontal) != 0 ? -1 : 1,
                           (tile.flips & flip_vertical) != 0 ? -1 : 1) *
           (swapped ? Affine::swap_axes() : Affine{}) * Affine::stretch(scale.x, scale.y) *
           Affine::shift(-natural.w / 2.0, -natural.h / 2.0);
}

Size natural_size(const TileRef& tile, const Element& user, const SheetSize& size_of) {
    const auto stated = stated_size(tile);
    return stated ? *stated : cutout_of(tile, user, size_of).part.size();
}

class TiledForm final : public TileForm {
public:
    /// `place_for` takes the tile's natural size.
    TiledForm(TileRef tile, Element user, std::function<Affine(Size)> place_for, double opacity = 1)
        : tile_(std::move(tile)), user_(std::move(user)), place_for_(std::move(place_for)),
          opacity_(opacity) {}

    [[nodiscard]] Figure box(const SheetSize& size_of) const override {
        const Size natural = natural_size(tile_, user_, size_of);
        return Figure::box(natural, place_for_(natural));
    }

    [[nodiscard]] std::optional<TileArt> art(const SheetSize& size_of) const override {
        const TileArt art = cutout_of(tile_, user_, size_of);
        return TileArt{art.sheet, art.part, place_for_(art.part.size())};
    }

    /// An animated tile has those of its first frame, if that has any.
    [[nodiscard]] std::optional<std::vector<MapObject>> shapes(const SheetSize& size_of) const override {
        const Tile& own = tile_.tileset->tile(tile_.id);
        const Tile& frame = tile_.tileset->tile(own.first_frame.value_or(tile_.id));
        std::vector<MapObject> shapes = frame.shapes.empty() ? own.shapes : frame.shapes;
        for (MapObject& shape : shapes)
            shape.figure.place = box(size_of).place * shape.figure.place;
        return shapes;
    }

    [[nodiscard]] Rgba tint() const override { return opacity_tint(opacity_); }

private:
    TileRef tile_;
    Element user_;
    std::function<Affine(Size)> place_for_;
    double opacity_;
};

class ImageForm final : public TileForm {
public:
    ImageForm(const Sheet& sheet, const Affine& place) : sheet_(sheet), place_(place) {}

    [[nodiscard]] Figure box(const SheetSize& size_of) const override {
        return Figure::box(size_of(sheet_), place_);
    }
    [[nodiscard]] std::optional<TileArt> art(const SheetSize& size_of) const override {
        return TileArt{&sheet_, Rect::at({}, size_of(sheet_)), place_};
    }

private:
    const Sheet& sheet_;
    Affine place_;
};

Piece piece_of(const TileRef& tile, const std::shared_ptr<const LayerInfo>& layer) {
    const Tileset& tileset = *tile.tileset;
    return {tileset.tile(tile.id).traits, layer,         "", std::to_string(tile.id),
            tileset.traits->name,         tileset.traits};
}

/// One layer of a map that lies at `position`. It keeps the map alive.
class PlacedLayer {
public:
    PlacedLayer(std::shared_ptr<const Map> map, const MapLayer& layer, std::shared_ptr<const LayerInfo> info,
                Point position)
        : map_(std::move(map)), layer_(layer), info_(std::move(info)), position_(position) {}

    /// The pixels of a cell. An isometric map counts both ways in its tiles' height.
    [[nodiscard]] static Size grid_of(const Map& map) {
        return map.is_isometric ? Size{map.tile_size.h, map.tile_size.h} : map.tile_size;
    }

    void walk_tiles(const TileWalk& walk) const {
        const Size grid = grid_of(*map_);
        std::unordered_map<Gid, std::optional<std::size_t>> known;
        std::optional<std::size_t> number;
        Gid last = 0;
        for (const Chunk& chunk : layer_.chunks) {
            const Rect inside = intersection(chunk.cells, map_->cells);
            walk.allowance.charge(chunk.cells.size().area());
            for_each_row(chunk, [&](int y, std::span<const Gid> row) {
                if (y < inside.y || y >= inside.bottom()) return;
                const Gid* gids = row.data();
                for (int x = inside.x, end = x; x < inside.right(); x = end) {
                    const Gid gid = gids[x - chunk.cells.x];
                    while (end < inside.right() && gids[end - chunk.cells.x] == gid)
                        ++end;
                    if ((gid & tile_number_bits) == 0) continue;
                    if (std::exchange(last, gid) != gid) {
                        const auto [entry, is_new] = known.try_emplace(gid);
                        if (is_new) entry->second = introduce(gid, chunk.data, walk);
                        number = entry->second;
                    }
                    if (number)
                        walk.visitor.put_row(*number, position_ + Point{x * grid.w, y * grid.h}, end - x,
                                             grid.w);
                }
            });
        }
    }

    void walk_image(const TileWalk& walk) const {
        const Point whole{static_cast<int>(std::floor(layer_.offset.x)),
                          static_cast<int>(std::floor(layer_.offset.y))};
        const ImageForm form(*layer_.image,
                             Affine::shift(layer_.offset.x - whole.x, layer_.offset.y - whole.y));
        const auto number = walk.visitor.meet({{}, info_}, form);
        if (!number) return;
        const Size image = walk.size_of(*layer_.image);
        const Rect area = walk.area;
        Point first = position_ + whole;
        if (layer_.repeats_x) first.x -= (floor_div(first.x - area.x, image.w) + 1) * image.w;
        if (layer_.repeats_y) first.y -= (floor_div(first.y - area.y, image.h) + 1) * image.h;
        const int columns = layer_.repeats_x ? area.w / image.w + 2 : 1;
        const int rows = layer_.repeats_y ? area.h / image.h + 2 : 1;
        constexpr std::int64_t upkeep = 64;
        walk.allowance.charge(upkeep * std::min<std::int64_t>(std::int64_t{columns} * rows, INT32_MAX));
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x)
                walk.visitor.put(*number, first + Point{x * image.w, y * image.h});
        }
    }

    [[nodiscard]] std::vector<Piece> defined_tiles() const {
        std::vector<Piece> pieces;
        for (const auto& [first_gid, tileset] : map_->tilesets) {
            if (tileset->tiles.empty()) pieces.push_back(piece_of({tileset}, info_));
            for (const auto& [id, tile] : tileset->tiles)
                pieces.push_back(piece_of({tileset, id}, info_));
        }
        return pieces;
    }

    [[nodiscard]] EditorObject place_object(const Object& object, Sheets& sheets) const {
        EditorObject placed;
        if (object.tile) static_cast<Piece&>(placed) = piece_of(*object.tile, info_);
        placed.traits = object.traits;
        placed.layer = info_;
        placed.id = object.element.text("id").value_or("");
        placed.visible = object.visible;
        placed.place = object.element.place();
        placed.is_text = object.is_text;
        const Affine to_screen = projection();
        const Vec spot = to_screen(object.position);
        placed.depth = layer_.sorts_objects ? spot.y : 0;

        // Tiled turns an object on the screen. An isometric layer's offset only lifts its art.
        const Affine turn = Affine::turn(object.rotation);
        const Affine on_screen =
            Affine::shift(position_.x + layer_.offset.x + spot.x, position_.y + layer_.offset.y + spot.y) *
            turn;
        const Affine at_position = Affine::shift(object.position.x, object.position.y);
        Figure& figure = placed.figure = object.figure;
        figure.place = map_->is_isometric ? at_position : on_screen;
        if (map_->is_isometric && object.rotation != 0)
            figure.place = at_position * to_screen.inverse() * turn * to_screen;
        if (figure.points.empty() && figure.size.x == 0 && figure.size.y == 0)
            figure.kind = Figure::Kind::point;
        if (object.tile) place_tile_object(object, on_screen, sheets, placed);
        return placed;
    }

private:
    /// From the map's pixels to the screen's.
    [[nodiscard]] Affine projection() const {
        if (!map_->is_isometric) return {};
        const double half_width = map_->tile_size.w / 2.0 / map_->tile_size.h;
        return {half_width, -half_width, 0.5, 0.5, 0, 0};
    }

    [[nodiscard]] std::optional<std::size_t> introduce(Gid gid, const Element& data,
                                                       const TileWalk& walk) const {
        constexpr int upkeep = 256;
        walk.allowance.charge(upkeep);
        const TileRef tile = find_tile(map_->tilesets, gid, data);
        const auto place_for = [&](Size natural) {
            return Affine::shift(layer_.offset.x, layer_.offset.y + map_->tile_size.h) *
                   fit_tile(tile, natural, vec_of(tile.tileset->fits_grid ? map_->tile_size : natural));
        };
        return walk.visitor.meet(piece_of(tile, info_), TiledForm(tile, data, place_for));
    }

    void place_tile_object(const Object& object, const Affine& on_screen, Sheets& sheets,
                           EditorObject& placed) const {
        const TileRef& tile = *object.tile;
        const Vec size = object.figure.size;
        const Vec anchor = tile.tileset->object_anchor.value_or(Vec{map_->is_isometric ? 0.5 : 0, 1});
        const auto place_for = [tile, size, anchor, on_screen](Size natural) {
            const Vec box = size.x > 0 && size.y > 0 ? size : vec_of(natural);
            return on_screen * Affine::shift(-anchor.x * box.x, (1 - anchor.y) * box.y) *
                   fit_tile(tile, natural, box);
        };
        placed.form = std::make_shared<const TiledForm>(tile, object.element, place_for, object.opacity);
        if (map_->is_isometric) {
            // The middle of its lower edge stands on the bottom corner of its cell, as a layer's tile does.
            Vec foot = object.position;
            if (anchor.x != 0.5 || anchor.y != 1) {
                const Vec box = size.x > 0 && size.y > 0
                                    ? size
                                    : vec_of(natural_size(tile, object.element, sheets.solid_size()));
                foot = (Affine::shift(foot.x, foot.y) * projection().inverse() *
                        Affine::turn(object.rotation))({(0.5 - anchor.x) * box.x, (1 - anchor.y) * box.y});
            }
            const Size cell = grid_of(*map_);
            placed.figure = Figure::box(cell, Affine::shift(foot.x - cell.w, foot.y - cell.h));
            return;
        }
        // Its own size places it well enough, where the tile's would take reading an image.
        const Size own{static_cast<int>(size.x), static_cast<int>(size.y)};
        const Size natural = own.area() > 0 && !stated_size(tile)
                                 ? own
                                 : natural_size(tile, object.element, sheets.solid_size());
        placed.figure = Figure::box(natural, place_for(natural));
    }

    std::shared_ptr<const Map> map_;
    const MapLayer& layer_;
    std::shared_ptr<const LayerInfo> info_;
    Point position_;
};

Rect area_of_map(const Map& map, Movement movement) {
    const Size grid = PlacedLayer::grid_of(map);
    require_area(std::int64_t{map.cells.w} * grid.w, std::int64_t{map.cells.h} * grid.h,
                 map.is_isometric ? Movement::tiles : movement, map.place);
    const std::int64_t x = std::int64_t{map.cells.x} * grid.w;
    const std::int64_t y = std::int64_t{map.cells.y} * grid.h;
    if (std::max(std::abs(x), std::abs(y)) > limits::coordinate) {
        throw Error(map.place,
                    fmt::format("the map's tiles lie more than {} pixels from (0,0)", limits::coordinate),
                    "move them closer with Map > Offset Map");
    }
    return {static_cast<int>(x), static_cast<int>(y), map.cells.w * grid.w, map.cells.h * grid.h};
}

void require_near(const MapLayer& layer, const Place& place) {
    if (std::max(std::abs(layer.offset.x), std::abs(layer.offset.y)) <= limits::coordinate) return;
    throw Error(place,
                fmt::format("layer {} lies more than {} pixels from (0,0)", quote(layer.traits.name),
                            limits::coordinate),
                "check the offsets of its groups");
}

}  // namespace
}  // namespace tiled

EditorMap read_tiled(const EditorContext& context, const InputFile& file, const std::string& level,
                     Point position) {
    const auto map =
        std::make_shared<const tiled::Map>(tiled::read_map(context, tiled::Element::parse(read_text(file))));
    EditorMap result{MapKind::tiled, map->place, tiled::area_of_map(*map, context.movement).moved(position),
                     tiled::PlacedLayer::grid_of(*map), map->is_infinite};
    result.parts.push_back({level, result.area, map->background, position});
    if (map->is_isometric) result.diamond = map->tile_size;
    result.draw_order = map->draw_order;
    for (const auto& [first_gid, tileset] : map->tilesets) {
        result.tile_ids = std::max(result.tile_ids, tileset->ids);
        result.has_tile_shapes = result.has_tile_shapes || tileset->has_shapes;
    }

    for (const tiled::MapLayer& own : map->layers) {
        tiled::require_near(own, map->place);
        const auto group = own.parent ? result.layers[*own.parent].info : nullptr;
        const std::string path = (group ? group->path + "/" : "") + own.traits.name;
        const auto info =
            std::make_shared<const LayerInfo>(LayerInfo{own.traits, path, group, level, own.shown});
        EditorLayer layer{info, own.kind, own.parent, own.visible, result.tile_size};
        layer.offset = {static_cast<int>(std::lround(own.offset.x)),
                        static_cast<int>(std::lround(own.offset.y))};
        layer.tint = own.tint;
        const tiled::PlacedLayer placed(map, own, info, position);
        if (own.image) layer.walk = [placed](const TileWalk& walk) { placed.walk_image(walk); };
        if (own.kind == EditorLayer::Kind::tiles) {
            layer.walk = [placed](const TileWalk& walk) { placed.walk_tiles(walk); };
        }
        if (own.kind == EditorLayer::Kind::tiles || result.layers.empty())
            layer.defined = [placed] { return placed.defined_tiles(); };
        for (const tiled::Object& object : own.objects)
            layer.objects.push_back(placed.place_object(object, context.sheets));
        result.layers.push_back(std::move(layer));
    }
    return result;
}

}  // namespace walkbake
