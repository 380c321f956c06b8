#include "layout.hpp"

#include "../editor/editor_map.hpp"
#include "script.hpp"
#include "shapes.hpp"

#include <walkbake/core/limits.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>

namespace walkbake::godot {
namespace {

/// Pixels round all that a scene holds, so that a body can leave by a gap in the outer wall.
constexpr int least_margin = 32;

/// From the screen to the cells of an isometric map, as `EditorMap` counts them.
Affine screen_to_cells(Size diamond) {
    const double narrowing = static_cast<double>(diamond.h) / diamond.w;
    return {narrowing, 1, -narrowing, 1};
}

/// The box round some points, in numbers that cannot overflow.
struct Bounds {
    Vec low = {HUGE_VAL, HUGE_VAL};
    Vec high = {-HUGE_VAL, -HUGE_VAL};

    void add(Vec point, Vec reach = {}) {
        low = {std::min(low.x, point.x - reach.x), std::min(low.y, point.y - reach.y)};
        high = {std::max(high.x, point.x + reach.x), std::max(high.y, point.y + reach.y)};
    }
    [[nodiscard]] bool empty() const { return !(low.x <= high.x && low.y <= high.y); }
    [[nodiscard]] Vec size() const { return {high.x - low.x, high.y - low.y}; }
};

}  // namespace

Layout::Layout(std::shared_ptr<Project> project, const Tree& tree, std::optional<std::uint32_t> mask,
               Movement movement)
    : project_(std::move(project)), tree_(tree) {
    const Node* player = tree.player ? &tree.nodes[*tree.player] : nullptr;
    mask_ =
        mask.value_or(player != nullptr && player->is_moving_body() ? player->layers("collision_mask") : 1);
    if (player != nullptr) viewport_ = player->viewport;
    choose_grid(movement);
    choose_area(movement);
}

void Layout::choose_grid(Movement movement) {
    const TileLayer* largest = nullptr;
    for (const TileLayer& layer : tree_.tile_layers)
        if (is_present(layer.node) && (largest == nullptr || layer.cells.size() > largest->cells.size()))
            largest = &layer;
    if (largest == nullptr) return;
    const TileSet& set = *largest->set;
    const Node& node = tree_.nodes[largest->node];
    const Affine& place = node.place;
    const Vec size{std::abs(place.xx) * set.tile_size.w, std::abs(place.yy) * set.tile_size.h};
    const auto is_whole = [](double side) {
        return side >= 1 && side <= limits::map_side && std::abs(side - std::round(side)) < 1e-4;
    };
    cell_ = set.tile_size;
    const bool is_upright = place.xy == 0 && place.yx == 0 && is_whole(size.x) && is_whole(size.y);
    if (is_upright && (movement == Movement::pixels || set.shape == TileSet::Shape::square)) {
        cell_ = {static_cast<int>(std::lround(size.x)), static_cast<int>(std::lround(size.y))};
        grid_corner_ = {static_cast<int>(std::lround(std::fmod(place.dx, cell_.w))),
                        static_cast<int>(std::lround(std::fmod(place.dy, cell_.h)))};
        return;
    }
    if (movement == Movement::pixels) return;

    if (set.shape != TileSet::Shape::square && set.shape != TileSet::Shape::isometric)
        throw Error({tree_.document->text().file, node.line},
                    "these tiles have six neighbours, and tile movement knows four", "use pixel movement");
    if (std::abs(place.xx * place.yy - place.xy * place.yx) > 1e-9) to_editor_ = place.inverse();
    if (set.shape == TileSet::Shape::square) return;
    diamond_ = set.tile_size;
    cell_ = {set.tile_size.h, set.tile_size.h};
    const Vec centre = set.centre_of({});
    to_editor_ = screen_to_cells(*diamond_) * Affine::shift(-centre.x, cell_.h / 2.0 - centre.y) * to_editor_;
}

void Layout::choose_area(Movement movement) {
    Bounds walls;
    for (const TileLayer& layer : tree_.tile_layers) {
        if (!is_present(layer.node)) continue;
        const Affine place = place_of(layer.node);
        const Size size = layer.set->tile_size;
        for (const TileCell& cell : layer.cells) {
            const Vec half{std::max(size.w / 2.0, cell.tile->reach),
                           std::max(size.h / 2.0, cell.tile->reach)};
            walls.add(place(layer.set->centre_of({cell.x, cell.y})),
                      {std::abs(place.xx) * half.x + std::abs(place.xy) * half.y,
                       std::abs(place.yx) * half.x + std::abs(place.yy) * half.y});
        }
    }
    std::size_t corners = 0;
    for (NodeIndex index = 0; index < tree_.nodes.size(); ++index) {
        const Node& node = tree_.nodes[index];
        if (!node.is_shape()) continue;
        const Figure figure = figure_if_readable(index);
        if ((corners += figure.points.size()) > limits::godot_cells)
            throw Error({tree_.document->text().file},
                        fmt::format("its shapes have more than {} corners", limits::godot_cells),
                        "split the scene into several levels");
        if (!is_present(index) || !tree_.nodes[node.parent].is_static_body()) continue;
        for (const Vec corner : outline_of(figure))
            walls.add(corner);
    }

    const Vec margin = movement == Movement::tiles ? Vec{1.0 * cell_.w, 1.0 * cell_.h}
                                                   : Vec{1.0 * least_margin, 1.0 * least_margin};
    // An object that is parked far off must not make the map too large to hold.
    const double most = std::max({walls.size().x, walls.size().y, 4096.0});
    Bounds all = walls;
    for (NodeIndex index = 1; index < tree_.nodes.size(); ++index) {
        const Node& node = tree_.nodes[index];
        const bool is_placed = node.is_2d() && node.find("position") != nullptr && node.owner == 0;
        if (!is_present(index) || !(is_placed || is_landmark(index))) continue;
        const Vec at = place_of(index)({});
        const double off =
            std::max({walls.low.x - at.x, walls.low.y - at.y, at.x - walls.high.x, at.y - walls.high.y});
        if (walls.empty() || off <= most) all.add(at);
    }
    if (all.empty()) all.add({});

    const Place place{tree_.document->text().file};
    if (!(std::max({-all.low.x, -all.low.y, all.high.x, all.high.y}) < limits::coordinate / 4.0))
        throw Error(place,
                    fmt::format("its nodes lie more than {} pixels from (0,0)", limits::coordinate / 4),
                    "move them closer");
    const auto snapped = [](double value, int corner, int step, bool is_up) {
        const double steps = (value - corner) / step;
        return corner + step * static_cast<int>(is_up ? std::ceil(steps - 1e-6) : std::floor(steps + 1e-6));
    };
    const Point first{snapped(all.low.x - margin.x, grid_corner_.x, cell_.w, false),
                      snapped(all.low.y - margin.y, grid_corner_.y, cell_.h, false)};
    area_ = Rect::at(first, {snapped(all.high.x + margin.x, grid_corner_.x, cell_.w, true) - first.x,
                             snapped(all.high.y + margin.y, grid_corner_.y, cell_.h, true) - first.y});
    require_area(area_.w, area_.h, movement, place);
}

Affine Layout::to_picture() const {
    const Affine to_map = Affine::shift(-area_.x, -area_.y) * to_editor_;
    if (!diamond_) return to_map;
    const int rows = area_.h / cell_.h;
    return Affine::shift(rows * (diamond_->w / 2.0), 0) * screen_to_cells(*diamond_).inverse() * to_map;
}

Figure Layout::figure_of(NodeIndex node) const {
    const Affine place = place_of(node);
    if (!tree_.nodes[node].is_shape())
        return {Figure::Kind::point, {}, {}, Affine::shift(place.dx, place.dy)};
    // Until the area is known, a boundary is just a point of its line.
    double far = 0;
    for (const Vec corner :
         area_.empty()
             ? std::vector<Vec>()
             : outline_of(Figure::box(area_.size(), place.inverse() * Affine::shift(area_.x, area_.y))))
        far = std::max(far, std::min<double>(std::hypot(corner.x, corner.y) + 1, limits::coordinate));
    Figure figure = figure_of_shape(*project_, tree_.nodes[node], far);
    figure.place = place * figure.place;
    // Only a polygon is known to be thin after it has been scaled.
    if (figure.kind == Figure::Kind::box && !figure.place.whole_shift())
        return {Figure::Kind::polygon, {}, outline_of(figure)};
    return figure;
}

Figure Layout::figure_if_readable(NodeIndex node) const {
    try {
        return figure_of(node);
    } catch (const Error&) {
        if ((layers_of(node) & mask_) != 0) throw;
        return {Figure::Kind::point, {}, {}, place_of(node)};
    }
}

std::uint32_t Layout::layers_of(NodeIndex shape) const {
    const Node& node = tree_.nodes[shape];
    const Node& body = tree_.nodes[node.parent];
    if (!node.is_shape() || !body.is_static_body() || !is_present(shape) || node.flag("disabled", false))
        return 0;
    return body.is_processed || body.number("disable_mode", 0) != 0 ? body.layers("collision_layer") : 0;
}

std::uint32_t Layout::layers_of(const TileLayer& layer) const {
    return is_present(layer.node) && tree_.nodes[layer.node].flag("collision_enabled", true) ? ~0U : 0U;
}

bool Layout::is_landmark(NodeIndex index) const {
    const Node& node = tree_.nodes[index];
    if (index == tree_.player) return true;
    if (index == 0 || node.owner != 0 || node.parent == tree_.player || !is_present(index)) return false;
    const bool is_bare = node.is("Node2D") && node.children.empty() && node.find("script") == nullptr &&
                         node.find("position") != nullptr;
    if (node.is("Marker2D") || node.is("Area2D") || is_bare) return true;
    return !node.scenes.empty() && node.is_2d() && !sensors_of(index).empty();
}

std::vector<NodeIndex> Layout::sensors_of(NodeIndex node) const {
    const auto is_sensor = [this](NodeIndex index) { return tree_.nodes[index].is("Area2D"); };
    if (is_sensor(node)) return {node};
    std::vector<NodeIndex> sensors = node == 0 ? std::vector<NodeIndex>() : tree_.branch(node);
    std::erase_if(sensors, std::not_fn(is_sensor));
    const NodeIndex parent = tree_.nodes[node].parent;
    if (!sensors.empty() || tree_.nodes[node].is("Marker2D") || node == tree_.player) return sensors;
    return is_sensor(parent) ? std::vector{parent} : tree_.nodes[node].called_by;
}

std::vector<Figure> Layout::areas_of(NodeIndex node) const {
    if (tree_.nodes[node].is_shape()) return {on_map(figure_of(node))};
    std::vector<Figure> figures;
    for (const NodeIndex sensor : sensors_of(node))
        for (const NodeIndex child : tree_.nodes[sensor].children)
            if (tree_.nodes[child].is_shape()) figures.push_back(on_map(figure_of(child)));
    std::erase_if(figures, [](const Figure& figure) { return figure.kind == Figure::Kind::point; });
    return figures;
}

bool Layout::senses_player(NodeIndex node) const {
    const bool has_body = tree_.player && tree_.nodes[*tree_.player].is_moving_body();
    const std::uint32_t player = has_body ? tree_.nodes[*tree_.player].layers("collision_layer") : ~0U;
    const std::vector<NodeIndex> sensors = sensors_of(node);
    // An area of his own may as well be what a door waits for.
    return std::any_of(sensors.begin(), sensors.end(), [&](NodeIndex sensor) {
        const std::uint32_t mask = tree_.nodes[sensor].layers("collision_mask");
        const std::vector<const Script*>& scripts = tree_.nodes[sensor].scripts;
        const auto sets_mask = [](const Script* script) { return script->awaits_body && script->names_mask; };
        return (mask & (sensor == node ? ~0U : player)) != 0 ||
               std::any_of(scripts.begin(), scripts.end(), sets_mask);
    });
}

bool Layout::is_sized_by_script(NodeIndex node) const {
    for (const NodeIndex sensor : sensors_of(node))
        for (const NodeIndex child : tree_.nodes[sensor].children)
            if (const Value* shape =
                    tree_.nodes[child].is_shape() ? tree_.nodes[child].find("shape") : nullptr)
                if (project_->resource(*shape).first->find("resource_local_to_scene") != nullptr) return true;
    return false;
}

std::vector<Figure> Layout::walls_under(NodeIndex node) const {
    std::vector<NodeIndex> below = tree_.branch(node);
    std::sort(below.begin(), below.end());
    std::vector<Figure> figures;
    for (const NodeIndex index : below)
        if ((layers_of(index) & mask_) != 0) figures.push_back(on_map(figure_of(index)));
    for (const TileLayer& layer : tree_.tile_layers) {
        if (!std::binary_search(below.begin(), below.end(), layer.node)) continue;
        for (const TileCell& cell : layer.cells) {
            const Vec centre = layer.set->centre_of({cell.x, cell.y});
            const Affine place =
                place_of(layer.node) * Affine::shift(centre.x, centre.y) * flip_by(cell.flips);
            for (const Tile::Polygon& polygon : cell.tile->polygons)
                if ((polygon.layers & layers_of(layer) & mask_) != 0)
                    figures.push_back(on_map({Figure::Kind::polygon, {}, polygon.points, place}));
        }
    }
    return figures;
}

}  // namespace walkbake::godot
