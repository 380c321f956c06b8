// A scene's tiles and nodes, told as those of any editor.
#include "godot.hpp"

#include "../shared_files.hpp"
#include "layout.hpp"
#include "shapes.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace walkbake {
namespace godot {
namespace {

class PlacedTile final : public TileForm {
public:
    /// `place` takes the centre of its cell to where that lies from the cell's corner.
    PlacedTile(const TileSet& set, const TileCell& cell, const Affine& place, std::uint32_t mask)
        : set_(set), cell_(cell), place_(place), mask_(mask) {}

    [[nodiscard]] bool is_wall() const {
        return std::any_of(cell_.tile->polygons.begin(), cell_.tile->polygons.end(),
                           [this](const Tile::Polygon& polygon) { return (polygon.layers & mask_) != 0; });
    }

    [[nodiscard]] Figure box(const SheetSize&) const override {
        return {Figure::Kind::polygon, {}, set_.outline(), place_};
    }

    [[nodiscard]] std::optional<TileArt> art(const SheetSize&) const override { return std::nullopt; }

    /// Those that stop the player. If none does, a rule has asked for the others.
    [[nodiscard]] std::optional<std::vector<MapObject>> shapes(const SheetSize&) const override {
        static const auto no_layer = std::make_shared<const LayerInfo>();
        const std::uint32_t wanted = is_wall() ? mask_ : ~0U;
        std::vector<MapObject> all;
        for (const Tile::Polygon& polygon : cell_.tile->polygons)
            if ((polygon.layers & wanted) != 0)
                all.push_back({{{}, no_layer},
                               {Figure::Kind::polygon, {}, polygon.points, place_ * flip_by(cell_.flips)}});
        return all;
    }

private:
    const TileSet& set_;
    const TileCell& cell_;
    Affine place_;
    std::uint32_t mask_;
};

Piece piece_of(const Tile& tile, const std::shared_ptr<const LayerInfo>& layer) {
    Piece piece{tile.traits, layer, "", tile.id, tile.source->traits->name, tile.source->traits};
    piece.is_part = true;
    return piece;
}

void walk_cells(const Layout& layout, const TileLayer& layer, const std::shared_ptr<const LayerInfo>& info,
                Size grid, const TileWalk& walk) {
    // A layer that is turned or scaled has its cells between the pixels, each in a way of its own.
    constexpr double steps_a_pixel = 1024;
    constexpr int upkeep = 256;
    Affine place = layout.place_of(layer.node);
    const Affine whole = place;
    std::map<std::tuple<const Tile*, int, double, double>, std::optional<std::size_t>> known;
    for (const TileCell& cell : layer.cells) {
        const Vec centre = whole(layer.set->centre_of({cell.x, cell.y}));
        const Point corner{static_cast<int>(std::floor(centre.x - grid.w / 2.0 + 0.5)),
                           static_cast<int>(std::floor(centre.y - grid.h / 2.0 + 0.5))};
        place.dx = std::round((centre.x - corner.x) * steps_a_pixel) / steps_a_pixel;
        place.dy = std::round((centre.y - corner.y) * steps_a_pixel) / steps_a_pixel;
        const auto [entry, is_new] = known.try_emplace({cell.tile, cell.flips, place.dx, place.dy});
        if (is_new) {
            walk.allowance.charge(upkeep);
            const PlacedTile form(*layer.set, cell, place, layout.layers_of(layer) & layout.mask());
            Piece piece = piece_of(*cell.tile, info);
            piece.is_wall = form.is_wall();
            entry->second = walk.visitor.meet(piece, form);
        }
        if (entry->second) walk.visitor.put(*entry->second, corner);
    }
}

class SceneReader {
public:
    SceneReader(std::shared_ptr<const Layout> layout, std::string file, const std::string& level)
        : layout_(std::move(layout)), tree_(layout_->tree()), file_(std::move(file)),
          infos_(tree_.nodes.size()),
          top_(std::make_shared<const LayerInfo>(LayerInfo{.traits = {}, .level = level, .is_node = true})) {}

    EditorMap read() {
        EditorMap map{MapKind::godot, {file_}, layout_->area(), layout_->cell()};
        map.parts.push_back({top_->level, map.area});
        map.diamond = layout_->diamond();
        for (const TileLayer& layer : tree_.tile_layers)
            if (layout_->is_present(layer.node)) map.layers.push_back(layer_of(layer));
        map.layers.push_back({top_, EditorLayer::Kind::objects});
        map.layers.back().objects = objects();
        map.idle_layers = idle_layers_ & ~layout_->mask();
        return map;
    }

private:
    /// Each node is the layer of what lies below it.
    const std::shared_ptr<const LayerInfo>& info_of(NodeIndex index) {
        const Node& node = tree_.nodes[index];
        if (!infos_[index])
            infos_[index] = std::make_shared<const LayerInfo>(
                LayerInfo{node.traits, node.path, index == 0 ? top_ : info_of(node.parent), top_->level,
                          node.is_shown, true});
        return infos_[index];
    }

    EditorLayer layer_of(const TileLayer& layer) {
        std::shared_ptr<const LayerInfo> info = info_of(layer.node);
        if (!layer.prefix.empty()) {
            const Value* written = tree_.nodes[layer.node].find(layer.prefix + "name");
            const std::string number = layer.prefix.substr(0, layer.prefix.size() - 1);
            const std::string name = written != nullptr ? written->text().value_or(number) : number;
            info = std::make_shared<const LayerInfo>(
                LayerInfo{{name}, info->path + "/" + name, info, top_->level, info->shown, true});
        }
        const Affine place = layout_->place_of(layer.node);
        const auto side = [](double across, double down, int pixels) {
            return static_cast<int>(
                std::clamp<double>(std::round(std::hypot(across, down) * pixels), 1, limits::map_side));
        };
        const Size size = layer.set->tile_size;
        const Size grid = layout_->diamond()
                              ? layout_->cell()
                              : Size{side(place.xx, place.yx, size.w), side(place.xy, place.yy, size.h)};
        EditorLayer told{info, EditorLayer::Kind::tiles, {}, true, grid};
        told.walk = [layout = layout_, &layer, info, grid](const TileWalk& walk) {
            walk_cells(*layout, layer, info, grid, walk);
        };
        told.defined = [&layer, info] {
            std::vector<Piece> pieces;
            for (const auto& [key, tile] : layer.set->tiles)
                pieces.push_back(piece_of(tile, info));
            return pieces;
        };
        for (const TileCell& cell : layer.cells)
            for (const Tile::Polygon& polygon : cell.tile->polygons)
                idle_layers_ |= polygon.layers & layout_->layers_of(layer);
        return told;
    }

    std::vector<EditorObject> objects() {
        std::vector<EditorObject> all(tree_.nodes.size());
        for (NodeIndex index = 0; index < all.size(); ++index) {
            const Node& node = tree_.nodes[index];
            EditorObject& object = all[index];
            object.traits = node.traits;
            object.layer = index == 0 ? top_ : info_of(node.parent);
            object.id = node.path;
            object.visible = node.is_shown;
            object.figure = layout_->figure_if_readable(index);
            object.place = {file_, node.line};
            object.node = {layout_, index, layout_->is_landmark(index)};
            object.is_part = node.is_shape();
            const std::uint32_t layers =
                object.figure.kind == Figure::Kind::point ? 0 : layout_->layers_of(index);
            object.is_wall = (layers & layout_->mask()) != 0;
            idle_layers_ |= layers;
            object.is_holder = node.is_tile_map() ||
                               (!node.children.empty() && node.scenes.empty() && node.is("Node2D")) ||
                               !node.is_2d();
        }
        for (NodeIndex index = all.size(); index-- > 1;) {
            const bool has_parts = all[index].is_part || (all[index].is_holder && tree_.nodes[index].is_2d());
            EditorObject& parent = all[tree_.nodes[index].parent];
            parent.is_holder = parent.is_holder || (has_parts && !parent.is_part);
        }
        return all;
    }

    std::shared_ptr<const Layout> layout_;
    const Tree& tree_;
    std::string file_;
    std::vector<std::shared_ptr<const LayerInfo>> infos_;  ///< By node, made on first use.
    std::shared_ptr<const LayerInfo> top_;
    std::uint32_t idle_layers_ = 0;
};

void add_player(const Layout& layout, Scene& scene) {
    const Tree& tree = layout.tree();
    const std::optional<NodeIndex> start = tree.arrival();
    const Point middle{layout.area().w / 2, layout.area().h / 2};
    // Where bodies walk, a player who is a mere sprite is an actor in a cutscene.
    const bool is_actor =
        tree.player && !tree.nodes[*tree.player].is_moving_body() && scene.movement == Movement::pixels;
    scene.arrival = {start ? anchor_of(layout.figure_of(*start)) - scene.origin : middle, start && !is_actor};
    if (!tree.player || !tree.nodes[*tree.player].is_moving_body()) return;
    if (std::string body = body_of(layout.project(), tree, *tree.player); !body.empty())
        scene.bodies = {
            {"player", std::move(body), {tree.document->text().file, tree.nodes[*tree.player].line}}};
}

}  // namespace
}  // namespace godot

EditorMap read_godot_scene(const EditorContext& context, const InputFile& file, const std::string& level,
                           const EditorChoice& choice) {
    const auto project = godot::project_around(context.session, context.shared.godot_projects, file.path());
    const auto layout = std::make_shared<const godot::Layout>(project, project->tree(file),
                                                              choice.collision_mask, context.movement);
    EditorMap map = godot::SceneReader(layout, file.path(), level).read();
    map.complete = [layout, &session = context.session, &sheets = context.shared.art](Scene& scene,
                                                                                      bool with_art) {
        godot::add_player(*layout, scene);
        if (with_art) scene.art = shared_unless_empty(godot::list_art(session, sheets, *layout));
    };
    return map;
}

}  // namespace walkbake
