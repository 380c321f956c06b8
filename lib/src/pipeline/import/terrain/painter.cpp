#include "painter.hpp"

#include "tile_looks.hpp"

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

bool has_cells(const EditorLayer& layer) {
    return layer.kind == EditorLayer::Kind::tiles || layer.kind == EditorLayer::Kind::int_grid;
}

/// Returns `map`, or throws if it or a rule needs tile movement and has not got it.
const EditorMap& fit_for(const EditorMap& map, const TerrainRequest& request) {
    const TerrainRule* rule = request.rules ? request.rules->needs_tiles : nullptr;
    if (request.movement == Movement::tiles || !rule) return map;
    throw Error(rule->match.place,
                rule->shuts_sides() ? R"("enter", "leave" and fences need tile movement)"
                                    : R"("adds" needs tile movement)",
                choose_tile_movement);
}

Decision decision_of(std::string what, const Piece& piece, const Place& place, const Terrain& terrain) {
    Decision decision{std::move(what), place, to_string(terrain), {}, piece.layer->path};
    for (const TerrainRule* rule : terrain.rules)
        decision.rules.push_back({rule->label, rule->match.place});
    return decision;
}

/// Opens the cells of one layer that hold a tile, unless the rules ignore it.
class GroundFinder final : public TileVisitor {
public:
    GroundFinder(Surface& surface, Rulebook& rulebook, const EditorLayer& layer, std::size_t index)
        : surface_(surface), rulebook_(rulebook), layer_(layer), index_(index) {}

    std::optional<std::size_t> meet(const Piece& tile, const TileForm&) override {
        const auto terrain = rulebook_.judge(index_, tile);
        return terrain && terrain->is == Terrain::Is::ignored ? std::nullopt : std::optional<std::size_t>(0);
    }
    void put(std::size_t tile, Point corner) override { put_row(tile, corner, 1, 0); }
    void put_row(std::size_t, Point corner, int count, int) override {
        has_watched |= surface_.unblock(layer_, Rect::at(corner, {layer_.grid.w * count, layer_.grid.h}));
    }

    bool has_watched = false;  ///< A tile lies on the place that is to be explained.

private:
    Surface& surface_;
    Rulebook& rulebook_;
    const EditorLayer& layer_;
    std::size_t index_;
};

}  // namespace

/// Lays what the rules have judged, and notes what falls on the place that is to be explained.
class TerrainPainter::Brush final : public TileVisitor {
public:
    Brush(TerrainPainter& painter, Surface& surface) : painter_(painter), surface_(surface) {}

    void paint_layer(std::size_t index) {
        layer_ = index;
        tiles_.clear();
        const SheetSize size_of = painter_.sheets_.solid_size();
        painter_.map_.layers[index].walk({*this, painter_.map_.area, size_of, painter_.allowance_});
    }

    std::optional<std::size_t> meet(const Piece& tile, const TileForm& form) override {
        const auto terrain = painter_.rulebook_.judge(layer_, tile);
        if (!terrain || terrain->is == Terrain::Is::ignored) return std::nullopt;
        if (painter_.request_.picks.takes_tile_as_gate(tile)) return std::nullopt;
        const EditorLayer& layer = painter_.map_.layers[layer_];
        Tile& prepared = tiles_.emplace_back();
        prepared.number =
            surface_.prepare({*terrain, tile, &layer, painter_.cover_for(*terrain, tile, &layer)}, form);
        if (explanation())
            prepared.decision = decision_of(describe_tile(tile), tile, painter_.map_.place, *terrain);
        return tiles_.size() - 1;
    }

    void put(std::size_t tile, Point corner) override { put_row(tile, corner, 1, 0); }

    void put_row(std::size_t tile, Point corner, int count, int) override {
        if (surface_.lay(tiles_[tile].number, corner, count))
            explanation()->decisions.push_back(*tiles_[tile].decision);
    }

    void paint_object(const MapObject& object, const TileForm* form, const EditorLayer* layer,
                      const Terrain& terrain) {
        if (terrain.is == Terrain::Is::ignored) return;
        if (explanation() != nullptr && object.is_wall) note_if_removable(object);
        if (!surface_.lay({terrain, object, layer, painter_.cover_for(terrain, object, layer)}, object.figure,
                          form))
            return;
        const std::string what = describe(object, Point{} - painter_.map_.area.corner());
        explanation()->decisions.push_back(decision_of(what, object, object.place, terrain));
    }

private:
    struct Tile {
        std::size_t number = 0;
        std::optional<Decision> decision;
    };

    void note_if_removable(const MapObject& wall) {
        if (!passes({Pick::Key::field, Pattern::literal("removed_by"), {Pattern::wildcards("*", {})}}, wall,
                    true))
            return;
        const Point away = anchor_of(wall.figure) - painter_.map_.area.corner() - explanation()->at;
        const std::pair own(std::hypot(away.x, away.y), wall.layer->path);
        explanation()->removable = std::min(own, explanation()->removable.value_or(own));
    }

    [[nodiscard]] Explanation* explanation() const { return painter_.request_.explanation; }

    TerrainPainter& painter_;
    Surface& surface_;
    std::size_t layer_ = 0;
    std::vector<Tile> tiles_;
};

TerrainPainter::TerrainPainter(Session& session, EditorMap& map, Sheets& sheets,
                               const TerrainRequest& request, Scene& scene)
    : session_(session), map_(map), sheets_(sheets), request_(request), scene_(scene),
      rulebook_(session, fit_for(map, request), request.choice, request.rules), allowance_({}, map.place) {
    if (map.grows) take_in_objects();
    const Point origin = map.area.corner();
    scene.origin = origin;
    scene.size = map.area.size();
    if (map.parts.size() > 1) {
        for (const EditorPart& part : map.parts)
            scene.parts.push_back({part.name, part.area.moved(Point{} - origin)});
    }

    const EditorLayer* leading = leading_layer();
    const Size tile = leading ? leading->grid : map.tile_size;
    scene.tile_size = std::min(tile.w, tile.h);
    if (request.movement == Movement::tiles) {
        scene.unit_cell = Rect::at(leading && !map.diamond ? leading->offset : Point{}, tile);
        allowance_ = Allowance({ceil_div(map.area.w, tile.w), ceil_div(map.area.h, tile.h)}, map.place);
    } else {
        allowance_ = Allowance(map.area.size(), map.place);
    }
}

std::optional<Terrain> TerrainPainter::judge_object(std::size_t layer, const EditorObject& object) {
    // A node that is no shape can stand for one only in its cell, or by a rule's `body`.
    if (object.node && !object.is_part && !rulebook_.is_written()) return std::nullopt;
    if (!rulebook_.concerns(layer) || object.is_text || object.is_holder) return std::nullopt;
    auto terrain = rulebook_.judge(layer, object);
    if (!terrain || request_.picks.takes_as_gate(object)) return std::nullopt;
    // The flags take whole layers, where points only mark places.
    return rulebook_.is_written() || object.figure.kind != Figure::Kind::point ? terrain : std::nullopt;
}

void TerrainPainter::take_in_objects() {
    const Size tile = map_.tile_size;
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        for (const EditorObject& object : map_.layers[i].objects) {
            const auto terrain = judge_object(i, object);
            if (!terrain || terrain->is == Terrain::Is::ignored) continue;
            // The reach of a shape includes the pixels just past its right and bottom edges.
            const Rect reach = reach_of(object.figure);
            const Point first{floor_div(reach.x, tile.w), floor_div(reach.y, tile.h)};
            const Size count{std::max(ceil_div(reach.right() - 1, tile.w) - first.x, 1),
                             std::max(ceil_div(reach.bottom() - 1, tile.h) - first.y, 1)};
            map_.area =
                hull(map_.area, {first.x * tile.w, first.y * tile.h, count.w * tile.w, count.h * tile.h});
        }
    }
    map_.parts.front().area = map_.area;
}

const EditorLayer* TerrainPainter::leading_layer() {
    if (map_.kind == MapKind::godot)
        return nullptr;  // Its layers may be scaled, so it has chosen its own cells.
    const bool takes_any_layer = request_.movement == Movement::pixels && !rulebook_.is_written();
    std::vector<std::size_t> candidates;
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        if (rulebook_.concerns(i) && (takes_any_layer || has_cells(map_.layers[i]))) candidates.push_back(i);
    }
    if (candidates.empty()) return nullptr;
    std::stable_sort(candidates.begin(), candidates.end(), [&](std::size_t a, std::size_t b) {
        return map_.layers[a].grid.area() < map_.layers[b].grid.area();
    });
    const EditorLayer& finest = map_.layers[candidates.front()];
    const auto is_alike = [&](std::size_t i) {
        return map_.layers[i].grid == finest.grid && map_.layers[i].offset == finest.offset;
    };
    if (takes_any_layer || std::all_of(candidates.begin(), candidates.end(), is_alike)) return &finest;

    // Only the tiles can tell which of these layers is more than decoration.
    for (const std::size_t i : candidates) {
        bool counts = false;
        for_each_distinct_tile(map_, map_.layers[i], sheets_, [&](const Piece& tile) {
            const auto terrain = rulebook_.judge(i, tile);
            counts = counts || (terrain && terrain->is != Terrain::Is::ignored);
        });
        if (counts) return &map_.layers[i];
    }
    return nullptr;
}

TileCover TerrainPainter::cover_for(const Terrain& terrain, const Piece& piece,
                                    const EditorLayer* layer) const {
    if (layer && layer->kind == EditorLayer::Kind::image) return TileCover::alpha;
    if (layer && layer->kind == EditorLayer::Kind::int_grid) return TileCover::full;
    const bool is_marker =
        !markers_.empty() && !piece.tile.empty() && markers_.contains(describe_tile(piece));
    const bool is_whole =
        is_marker || piece.is_part || rulebook_.is_written() || request_.movement == Movement::tiles;
    return terrain.cover.value_or(
        request_.choice.tiles.value_or(is_whole ? TileCover::full : TileCover::alpha));
}

void TerrainPainter::paint_objects(Brush& brush, std::span<const MapObject> loose) {
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        for (const EditorObject& object : map_.layers[i].objects) {
            if (const auto terrain = judge_object(i, object))
                brush.paint_object(object, object.form.get(), &map_.layers[i], *terrain);
        }
    }
    for (const MapObject& object : loose) {
        const auto terrain = rulebook_.judge_loose(object);
        if (!terrain || request_.picks.takes_as_gate(object)) continue;
        MapObject in_editor = object;
        in_editor.figure = object.figure.moved(map_.area.corner());
        brush.paint_object(in_editor, nullptr, nullptr, *terrain);
    }
}

void TerrainPainter::block_empty_cells(Surface& surface) {
    surface.block_all();
    bool has_watched = false;
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        const EditorLayer& layer = map_.layers[i];
        if (!has_cells(layer)) continue;
        GroundFinder finder(surface, rulebook_, layer, i);
        layer.walk({finder, map_.area, sheets_.solid_size(), allowance_});
        has_watched |= finder.has_watched;
    }
    if (request_.explanation && !has_watched)
        request_.explanation->decisions.push_back(
            {"no tile", map_.place, "solid", {{R"("empty")", map_.place}}});
}

std::unique_ptr<Surface> TerrainPainter::paint_surface(TileLooks& looks, std::span<const MapObject> loose) {
    if (request_.explanation) request_.explanation->decisions.clear();
    SurfaceSetup setup{map_, sheets_, allowance_, looks, std::nullopt};
    if (const Explanation* explanation = request_.explanation) setup.watched = explanation->at;
    std::unique_ptr<Surface> surface = request_.movement == Movement::tiles
                                           ? make_cell_surface(setup, *scene_.unit_cell)
                                           : make_pixel_surface(setup);
    // A Godot scene without tiles is a menu or a cutscene.
    const bool has_ground =
        map_.kind != MapKind::godot || std::any_of(map_.layers.begin(), map_.layers.end(), has_cells);
    if (request_.choice.empty_is_solid == true && has_ground) block_empty_cells(*surface);
    Brush brush(*this, *surface);
    for (std::size_t i = 0; i < map_.layers.size(); ++i) {
        if (map_.layers[i].walk && rulebook_.concerns(i)) brush.paint_layer(i);
    }
    paint_objects(brush, loose);
    return surface;
}

void TerrainPainter::paint(std::span<const MapObject> loose) {
    TileLooks looks(request_.choice.tiles || rulebook_.is_written() || !sheets_.is_solid_by_alpha());
    const Allowance unspent = allowance_;
    std::unique_ptr<Surface> surface = paint_surface(looks, loose);
    // Only all of a layer's tiles together tell whether they are markers. Few maps have them, so those are
    // painted twice, and no other is unpacked twice.
    markers_ = looks.markers();
    TileLooks known(true);
    if (!markers_.empty()) {
        allowance_ = unspent;
        surface.reset();
        surface = paint_surface(known, loose);
    }

    looks.report(session_, map_, surface->hinders(), scene_);
    report_doubts(session_,
                  {map_, loose, sheets_, rulebook_, request_.picks, request_.scope, surface->hinders(),
                   request_.choice.empty_is_solid == true, request_.choice.values},
                  scene_);
    surface->finish(scene_);
}

}  // namespace walkbake
