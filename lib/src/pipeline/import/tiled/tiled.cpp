#include "tiled.hpp"

#include "tile_geometry.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <cmath>
#include <unordered_map>

namespace walkbake {
namespace tiled {
namespace {

/// What one tile blocks.
struct Stamp {
    std::vector<Patch> patches;
    Tally tally;
};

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
        const auto stated = stated_size(tile);
        return stated ? *stated : solid_cutout(tile, user).part.size();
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
    Stamp stamp_of(TileRef tile, const Element& user, Rect clip, PlaceFor place_for) {
        Stamp stamp;
        std::vector<Patch>& patches = stamp.patches;
        if (cover_ == TileCover::alpha) {
            const auto [sheet, part] = solid_cutout(tile, user);
            patches.push_back(canvas_.patch_of(canvas_.solid_of(*sheet), part, place_for(part.size()), clip));
            stamp.tally = canvas_.tally_of(*sheet, part);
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
        return stamp;
    }

    void block(const Stamp& stamp, Point moved_by) {
        canvas_.use(stamp.tally);
        for (const Patch& patch : stamp.patches)
            canvas_.block(patch, moved_by);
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
        std::unordered_map<Gid, Stamp> stamps;
        const Stamp* stamp = nullptr;
        Gid last = 0;
        for_each_tile(layer, [&](Gid gid, Point corner, const Element& data) {
            if (std::exchange(last, gid) != gid) {
                const auto [entry, is_new] = stamps.try_emplace(gid);
                stamp = &entry->second;
                if (is_new)
                    entry->second =
                        cell_stamp(find_tile(map_.tilesets, gid, data), data, layer, seen_from_any_cell);
            }
            block(*stamp, corner);
        });
    }

    Stamp cell_stamp(TileRef tile, const Element& data, const MapLayer& layer, Rect clip) {
        constexpr int upkeep = 256;
        canvas_.charge(upkeep);
        if (!accepts(tile.tileset->tile(tile.id).traits, tile.tileset)) return {};
        return stamp_of(tile, data, clip, [&](Size natural) { return cell_place(tile, natural, layer); });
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
        canvas_.use(canvas_.tally_of(*layer.image, solid.rect()));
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
            // Its own size places it well enough, where the tile's would take reading an image.
            const Size own{static_cast<int>(figure.size.x), static_cast<int>(figure.size.y)};
            const Size natural = own.area() > 0 && !stated_size(*object.tile)
                                     ? own
                                     : natural_size(*object.tile, object.element);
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
            block(stamp_of(*object.tile, object.element, canvas_.rect(), place_for), {});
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
