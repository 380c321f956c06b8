#include "tiled.hpp"

#include "map.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/core.h>

#include <cmath>
#include <unordered_map>

namespace walkbake {
namespace tiled {
namespace {

/// Where a tile's pixels are.
struct Cutout {
    const Sheet* sheet;
    Rect part;
};

Vec vec_of(Size size) {
    return {static_cast<double>(size.w), static_cast<double>(size.h)};
}

[[noreturn]] void fail_missing(TileRef tile, const Element& user) {
    user.fail(fmt::format("tileset {} has no tile {}", quote(tile.tileset->traits.name), tile.id),
              "erase the tile in Tiled, or restore the tileset's image");
}

/// An animated tile shows its first frame. `size_of` reads an image.
template <class SizeOf>
Cutout cutout_of(TileRef ref, const Element& user, SizeOf size_of) {
    const Tileset& tileset = *ref.tileset;
    ref.id = tileset.tile(ref.id).first_frame.value_or(ref.id);
    if (const Tile& tile = tileset.tile(ref.id); tile.image) {
        const Rect whole = Rect::at({}, size_of(*tile.image));
        const Rect part =
            tile.size.area() == 0 ? whole : intersection(Rect::at(tile.corner, tile.size), whole);
        if (part.empty()) fail_missing(ref, user);
        return {&*tile.image, part};
    }
    if (!tileset.image) fail_missing(ref, user);
    const Size sheet = size_of(*tileset.image);
    const Size step{tileset.tile_size.w + tileset.spacing, tileset.tile_size.h + tileset.spacing};
    const Size count{std::max((sheet.w - tileset.margin + tileset.spacing) / step.w, 0),
                     std::max((sheet.h - tileset.margin + tileset.spacing) / step.h, 0)};
    if (ref.id >= count.area()) fail_missing(ref, user);
    const int id = static_cast<int>(ref.id);
    const Point corner{tileset.margin + id % count.w * step.w, tileset.margin + id / count.w * step.h};
    return {&*tileset.image, Rect::at(corner, tileset.tile_size)};
}

/// From the pixels of a tile of size `natural` to a `box` whose bottom-left corner is (0,0).
Affine fit_tile(TileRef tile, Size natural, Vec box) {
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

class Importer {
public:
    Importer(Session& session, const Map& map, const EditorRequest& request)
        : session_(session), map_(map), request_(request), filter_(request.choice.where, map.place),
          cover_(request.choice.tiles.value_or(TileCover::alpha)),
          canvas_(session, std::int64_t{map.cells.w} * map.tile_size.w,
                  std::int64_t{map.cells.h} * map.tile_size.h, request.solid, map.place) {
        const std::int64_t x = std::int64_t{map.cells.x} * map.tile_size.w;
        const std::int64_t y = std::int64_t{map.cells.y} * map.tile_size.h;
        if (std::max(std::abs(x), std::abs(y)) > limits::coordinate) {
            throw Error(map.place,
                        fmt::format("the map's tiles lie more than {} pixels from (0,0)", limits::coordinate),
                        "move them closer with Map > Offset Map");
        }
        origin_ = {static_cast<int>(x), static_cast<int>(y)};
    }

    EditorMap run() {
        const auto chosen =
            choose_layers(session_, map_.entries, request_.choice.layers, filter_, map_.place);
        for (const auto& tileset : map_.all_tilesets) {
            filter_.learn(tileset->traits);
            for (const auto& entry : tileset->tiles)
                filter_.learn(entry.second.traits);
        }
        EditorMap result;
        for (std::size_t i = 0; i < map_.layers.size(); ++i) {
            const MapLayer& layer = map_.layers[i];
            owners_.clear();
            for (std::optional<std::size_t> at = i; at; at = map_.entries[*at].parent) {
                owners_.push_back(&map_.entries[*at].traits);
            }
            if (chosen[i]) block_tiles(layer);
            if (chosen[i] && layer.image && filter_.accepts(owners_)) block_image(layer);
            for (const Object& object : layer.objects) {
                const MapObject& placed = result.objects.emplace_back(place_object(object, layer));
                filter_.learn(placed.traits);
                if (chosen[i] && !request_.is_gate(placed)) block_object(object, placed, layer);
            }
        }
        report();
        if (request_.with_art) show_art();

        result.scene.origin = origin_;
        result.scene.tile_size = std::min(map_.tile_size.w, map_.tile_size.h);
        canvas_.finish(result.scene);
        return result;
    }

private:
    [[nodiscard]] Affine layer_place(const MapLayer& layer) const {
        return Affine::shift(layer.offset.x - origin_.x, layer.offset.y - origin_.y);
    }

    /// For the tile in the map's top-left cell.
    [[nodiscard]] Affine cell_place(TileRef tile, Size natural, const MapLayer& layer) const {
        return Affine::shift(layer.offset.x, layer.offset.y + map_.tile_size.h) *
               fit_tile(tile, natural, vec_of(tile.tileset->fits_grid ? map_.tile_size : natural));
    }

    /// Where `box`, that of a tile object, has its top-left corner.
    [[nodiscard]] Affine box_place(const Object& object, Vec box, const MapLayer& layer) const {
        const Vec anchor = object.tile->tileset->object_anchor;
        return layer_place(layer) * object.placement() * Affine::shift(-anchor.x * box.x, -anchor.y * box.y);
    }

    [[nodiscard]] Affine object_place(const Object& object, Size natural, const MapLayer& layer) const {
        const Vec size = object.figure.size;
        const Vec box = size.x > 0 && size.y > 0 ? size : vec_of(natural);
        return box_place(object, box, layer) * Affine::shift(0, box.y) * fit_tile(*object.tile, natural, box);
    }

    Cutout solid_cutout(TileRef tile, const Element& user) {
        return cutout_of(tile, user, [&](const Sheet& sheet) { return canvas_.solid_of(sheet).size(); });
    }

    /// Reads an image only if the tileset does not say.
    Size natural_size(TileRef tile, const Element& user) {
        const Size own = tile.tileset->tile(tile.id).size;
        if (tile.tileset->image) return tile.tileset->tile_size;
        return own.area() > 0 ? own : solid_cutout(tile, user).part.size();
    }

    bool accepts(const Traits& traits, const Tileset* tileset) {
        if (filter_.empty()) return true;
        std::vector<const Traits*> owners = {&traits};
        if (tileset) owners.push_back(&tileset->traits);
        owners.insert(owners.end(), owners_.begin(), owners_.end());
        return filter_.accepts(owners);
    }

    /// The part of a tile that blocks. `place_for` takes its natural size.
    template <class PlaceFor>
    std::vector<Patch> patches_of(TileRef tile, const Element& user, Rect clip, PlaceFor place_for) {
        std::vector<Patch> patches;
        if (cover_ == TileCover::alpha) {
            const auto [sheet, part] = solid_cutout(tile, user);
            patches.push_back(canvas_.patch_of(canvas_.solid_of(*sheet), part, place_for(part.size()), clip));
        } else {
            const Size natural = natural_size(tile, user);
            const std::vector<Figure> whole = {Figure::box(natural, {})};
            for (Figure figure : cover_ == TileCover::full ? whole : tile.tileset->tile(tile.id).shapes) {
                figure.place = place_for(natural) * figure.place;
                patches.push_back(canvas_.patch_of(figure, clip));
            }
        }
        (patches.empty() ? shapeless_tiles_ : shaped_tiles_) = true;
        // Trimmed, so that a 64-pixel tile stays one word wide.
        for (Patch& patch : patches) {
            const Rect used = bounds(patch.mask.solid).value_or(Rect{});
            patch = {Mask{cropped(patch.mask.solid, used)}, patch.at + used.corner()};
        }
        return patches;
    }

    /// Calls `visit(gid, corner, data)` for each tile; `corner` is its cell's, in map pixels.
    template <class Visit>
    void for_each_tile(const MapLayer& layer, Visit visit) {
        for (const Chunk& chunk : layer.chunks) {
            const Rect inside = intersection(chunk.cells, map_.cells);
            canvas_.charge(chunk.cells.size().area());
            for_each_row(chunk, [&](int y, std::span<const Gid> row) {
                if (y < inside.y || y >= inside.bottom()) return;
                for (int x = inside.x; x < inside.right(); ++x) {
                    const Gid gid = row[x - chunk.cells.x];
                    if ((gid & tile_number_bits) == 0) continue;
                    const Point cell = Point{x, y} - map_.cells.corner();
                    visit(gid, Point{cell.x * map_.tile_size.w, cell.y * map_.tile_size.h}, chunk.data);
                }
            });
        }
    }

    /// Draws each distinct tile once, and stamps those bits wherever it is used.
    void block_tiles(const MapLayer& layer) {
        const Rect map = canvas_.rect();
        const Rect seen_from_any_cell{-map.w, -map.h, 2 * map.w, 2 * map.h};
        std::unordered_map<Gid, std::vector<Patch>> stamps;
        const std::vector<Patch>* stamp = nullptr;
        Gid last = 0;
        for_each_tile(layer, [&](Gid gid, Point corner, const Element& data) {
            if (std::exchange(last, gid) != gid) {
                const auto [entry, is_new] = stamps.try_emplace(gid);
                stamp = &entry->second;
                if (is_new)
                    entry->second =
                        stamp_of(find_tile(map_.tilesets, gid, data), data, layer, seen_from_any_cell);
            }
            for (const Patch& patch : *stamp)
                canvas_.block(patch, corner);
        });
    }

    std::vector<Patch> stamp_of(TileRef tile, const Element& data, const MapLayer& layer, Rect clip) {
        constexpr int upkeep = 256;
        canvas_.charge(upkeep);
        if (!accepts(tile.tileset->tile(tile.id).traits, tile.tileset)) return {};
        return patches_of(tile, data, clip, [&](Size natural) { return cell_place(tile, natural, layer); });
    }

    /// Calls `visit(place)` for each copy of an image layer's image.
    template <class Visit>
    void for_each_copy(const MapLayer& layer, Size image, Visit visit) {
        const Affine first = layer_place(layer);
        const auto start = [](double at, int step) { return at - std::ceil(at / step) * step; };
        const Vec from{layer.repeats_x ? start(first.dx, image.w) : first.dx,
                       layer.repeats_y ? start(first.dy, image.h) : first.dy};
        const int columns = layer.repeats_x ? canvas_.rect().w / image.w + 2 : 1;
        const int rows = layer.repeats_y ? canvas_.rect().h / image.h + 2 : 1;
        constexpr std::int64_t upkeep = 64;
        canvas_.charge(upkeep * columns * rows);
        for (int y = 0; y < rows; ++y) {
            for (int x = 0; x < columns; ++x)
                visit(Affine::shift(from.x + x * image.w, from.y + y * image.h));
        }
    }

    void block_image(const MapLayer& layer) {
        const Bitmap& solid = canvas_.solid_of(*layer.image);
        for_each_copy(layer, solid.size(), [&](const Affine& place) {
            canvas_.block(canvas_.patch_of(solid, solid.rect(), place, canvas_.rect()));
        });
    }

    MapObject place_object(const Object& object, const MapLayer& layer) {
        MapObject placed{object.traits, object.element.text("id").value_or(""), owners_.front()->name, "",
                         object.figure};
        Figure& figure = placed.figure;
        figure.place = layer_place(layer) * object.placement();
        if (object.tile) {
            placed.traits.inherit(object.tile->tileset->tile(object.tile->id).traits);
            const Size natural = natural_size(*object.tile, object.element);
            figure = Figure::box(natural, object_place(object, natural, layer));
        } else if (figure.points.empty() && figure.size.x == 0 && figure.size.y == 0) {
            figure.kind = Figure::Kind::point;
        }
        return placed;
    }

    void block_object(const Object& object, const MapObject& placed, const MapLayer& layer) {
        if (object.is_text || !accepts(placed.traits, object.tile ? object.tile->tileset : nullptr)) return;
        if (!object.visible) {
            ++hidden_objects_;
        } else if (object.tile) {
            const auto place_for = [&](Size natural) { return object_place(object, natural, layer); };
            for (const Patch& patch : patches_of(*object.tile, object.element, canvas_.rect(), place_for)) {
                canvas_.block(patch);
            }
        } else {
            canvas_.block(canvas_.patch_of(placed.figure, canvas_.rect()));
        }
    }

    void report() {
        filter_.report(session_);
        if (hidden_objects_ > 0) {
            session_.note(map_.place, fmt::format("leaving out {} hidden object{}", hidden_objects_,
                                                  hidden_objects_ == 1 ? "" : "s"));
        }
        if (shapeless_tiles_ && !shaped_tiles_) {
            session_.warn(map_.place, "none of the chosen tiles has a collision shape; try --tiles alpha");
        }
        if (!request_.choice.values.empty()) session_.warn(map_.place, "--values applies only to LDtk");
    }

    template <class PlaceFor>
    void show_tile(TileRef tile, const Element& user, Rgba tint, PlaceFor place_for) {
        const auto [sheet, part] =
            cutout_of(tile, user, [&](const Sheet& s) { return canvas_.art_of(s).size; });
        canvas_.show(canvas_.art_of(*sheet), part, place_for(part.size()), tint);
    }

    void show_layer(const MapLayer& layer) {
        for_each_tile(layer, [&](Gid gid, Point corner, const Element& data) {
            const TileRef tile = find_tile(map_.tilesets, gid, data);
            show_tile(tile, data, layer.tint, [&](Size natural) {
                return Affine::shift(corner.x, corner.y) * cell_place(tile, natural, layer);
            });
        });
        if (layer.image) {
            const Image& image = canvas_.art_of(*layer.image);
            for_each_copy(layer, image.size, [&](const Affine& place) {
                canvas_.show(image, Rect::at({}, image.size), place, layer.tint);
            });
        }
        std::multimap<double, const Object*> in_order;
        for (const Object& object : layer.objects) {
            if (object.tile && object.visible)
                in_order.emplace(layer.sorts_objects ? object.position.y : 0, &object);
        }
        for (const auto& entry : in_order) {
            const Object& object = *entry.second;
            show_tile(*object.tile, object.element, layer.tint,
                      [&](Size natural) { return object_place(object, natural, layer); });
        }
    }

    void show_art() {
        if (map_.background) canvas_.try_art([&] { canvas_.show(canvas_.rect(), *map_.background); });
        for (const MapLayer& layer : map_.layers) {
            if (layer.shown) canvas_.try_art([&] { show_layer(layer); });
        }
    }

    Session& session_;
    const Map& map_;
    const EditorRequest& request_;
    Filter filter_;
    TileCover cover_;
    Canvas canvas_;
    Point origin_;
    std::vector<const Traits*> owners_;  ///< The layer at hand, then its groups.
    int hidden_objects_ = 0;
    bool shaped_tiles_ = false;
    bool shapeless_tiles_ = false;
};

}  // namespace
}  // namespace tiled

EditorMap import_tiled(Session& session, const InputFile& file, const EditorRequest& request) {
    const tiled::Map map = tiled::read_map(session, tiled::Element::parse(read_text(file)));
    return tiled::Importer(session, map, request).run();
}

}  // namespace walkbake
