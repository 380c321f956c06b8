#include "apply_options.hpp"
#include "body_list.hpp"
#include "compose.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/import/import.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/play/baked.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/coordinates.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake {
namespace {

constexpr int default_cell_size = 16;

/// Set for a sprite whose transparent border is part of the box that must fit in a cell.
std::optional<std::string> blame_border(const NamedBody& named, CellRule rule) {
    const Body& body = named.body;
    if (body.shape() != Body::Shape::sprite || rule.kind != CellRule::Kind::fit) return std::nullopt;
    const Rect solid = *bounds(body.mask().solid);
    if (solid.size() == body.size()) return std::nullopt;
    return fmt::format(
        "a cell must have room for the sprite's whole {}x{} image, though its solid pixels take "
        "only {}x{}; give it an anchor, as in {}@{},{}, and it counts by those",
        body.size().w, body.size().h, solid.w, solid.h, named.spec, solid.x + solid.w / 2,
        solid.bottom() - 1);
}

std::string cause_under_pixels(const Level& level, const NamedBody& body) {
    const Bitmap& solid = level.mask().solid;
    if (count_set(solid) == solid.size().area())
        return "every pixel of the map is solid; check what counts as solid, or try --invert";
    const Bitmap& open = level.free_space(body).open;
    if (!any_set(open, open.rect()))
        return fmt::format(
            "the body, of {}x{} pixels, fits nowhere in the map; give a smaller one with --body",
            body.body.size().w, body.body.size().h);
    const GridOptions options = level.grid_options(body);
    if (const auto border = blame_border(body, options.rule)) return *border;
    return fmt::format("there is room, but not in any one cell of {} pixels, as when the walls lie off the "
                       "cells' edges; use a smaller --cell{}",
                       options.cell_size,
                       level.scene().tile_size ? ", or --movement tiles, which follows a layer's offset"
                                               : ", or --cell-rule center");
}

/// A warning for a grid without a walkable cell: the likeliest cause, and its remedy.
std::string why_no_cell_is_walkable(const Level& level, const NamedBody& body) {
    const std::string start =
        "no cell is walkable" + (body.spec.empty() ? "" : " for " + quote(body.name)) + ": ";
    if (level.scene().tiles) return start + "every tile blocks; check which layers or terrain rules say so";
    if (level.lattice().has_tiles())
        return start + "each holds something solid; use a smaller --cell, or --cell-rule center";
    return start + cause_under_pixels(level, body);
}

/// The position of a body whose game draws it at `sprite`. Nothing if it has no anchor.
std::optional<Point> position_in_sprite(const NamedBody& named, Rect sprite) {
    const std::optional<Point> anchor = split_anchor(named.spec).anchor;
    if (!anchor) return std::nullopt;
    const Body& body = named.body;
    if (body.shape() == Body::Shape::sprite) return sprite.corner() + *anchor;
    // A shape that lies right of and below its position counts from the sprite's corner. Any other is its
    // feet.
    if (anchor->x <= 0 && anchor->y <= 0) return sprite.corner();
    return Point{sprite.x + (sprite.w - body.size().w) / 2, sprite.bottom() - body.size().h} + *anchor;
}

}  // namespace

struct Level::State {
    Session& session;
    Scene scene;
    LoadOptions options;
    std::optional<BakedFile> baked = {};
    Lattice lattice{};
    Coordinates coordinates = {};
    std::optional<BodyList> bodies = {};

    // The map borrows from these, which some commands need without the rest.
    Once<Composed, std::mutex> pixels = {};
    Once<Tiles, std::mutex> tiles = {};
    std::vector<Error> blank_over_tiles = {};  ///< The blank layers that making those has met.
    Once<Mask, std::mutex> pixels_of_tiles = {};
    Once<PlayMap, std::mutex> contents = {};
    Once<Map, std::mutex> map = {};
    /// Why the map has no gates. While they are open, that matters only to who asks for them.
    std::optional<Error> gate_error = {};

    std::mutex guard = {};  ///< Of the map's list of bodies, and of what follows.
    std::set<const Grid*> empty_grids = {};

    bool is_first_sight_of(const Grid& empty) {
        const std::lock_guard lock(guard);
        return empty_grids.insert(&empty).second;
    }

    [[nodiscard]] bool has_tiles() const { return scene.movement == Movement::tiles; }

    /// Whether the walls and costs are just those of a `.wbk`.
    [[nodiscard]] bool is_as_baked() const {
        return baked && !scene.invert && scene.layers.empty() && (*baked)->has_tiles() == has_tiles();
    }

    const Composed& composed() {
        return pixels.get([&] {
            if (!baked) return compose(session, scene, lattice.size(), options.keep_faint);
            Scene source = scene;
            source.layers.push_back({std::make_shared<const Mask>(baked->take((*baked)->mask()))});
            return compose(session, source, lattice.size(), options.keep_faint);
        });
    }

    [[nodiscard]] std::vector<CostLayer> cost_layers() const {
        return baked ? baked->take((*baked)->cost_layers())
                     : compose_cost_layers(session, scene, Lattice(lattice.size()));
    }

    const Tiles& all_tiles() {
        return tiles.get([&] {
            if (scene.tiles) return compose_tiles(session, scene, lattice, blank_over_tiles);
            return cut_into_tiles(composed().mask, cost_layers(),
                                  {lattice.bit_size().w, scene.cell_rule.value_or(CellRule{})}, {scene.file});
        });
    }

    /// An area of the `.wbk`, in the map's bits.
    [[nodiscard]] Patch baked_area(const Patch& area) const {
        return has_tiles() && !(*baked)->has_tiles() ? lattice.bits_under(area).patch() : area;
    }

    /// What the `.wbk` holds. The scene's points begin with its own.
    [[nodiscard]] PlayMap baked_contents() const {
        PlayMap stored = baked->take(read_play_map(**baked, scene.name));
        if (has_tiles() != stored.lattice.has_tiles())
            stored.key_reach = lattice.radius_of(stored.key_reach.x, stored.key_reach.y);
        stored.lattice = lattice;
        for (NamedPoint& point : stored.points)
            if (!point.area.empty()) point.area = BitArea::of(baked_area(point.area.patch()));
        for (Gate& gate : stored.gates)
            gate.area = baked_area(gate.area);
        for (Link& link : stored.links)
            link.area = baked_area(link.area);
        return stored;
    }

    PlayMap& all_contents() {
        return contents.get([&] {
            PlayMap all = baked ? baked_contents() : PlayMap{scene.name, lattice};
            for (const PointSpec& point : std::span(scene.points).subspan(all.points.size()))
                all.points.push_back(
                    {point.name, point.at,
                     point.area ? compose_area(session, *point.area, lattice, point.place) : BitArea(),
                     point.is_all_of_area});
            try {
                for (Gate& gate : compose_gates(session, scene, lattice))
                    all.gates.push_back(std::move(gate));
            } catch (const Error& error) {
                if (options.gates == GateMode::shut) throw;
                gate_error = error;
            }
            return all;
        });
    }

    Map& whole() {
        return map.get([&] {
            const PlayMap& all = all_contents();
            MapParts parts{.solid = {},
                           .gates = all.gates,
                           .points = all.points,
                           .links = all.links,
                           .size = lattice.size(),
                           .key_reach = all.key_reach,
                           .name = all.name};
            if (has_tiles()) {
                const Tiles& cells = all_tiles();
                parts.solid = Tiles{borrowed(cells.tiling), borrowed(cells.blocked), borrowed(cells.costs)};
            } else {
                parts.solid = Mask{borrowed(composed().mask.solid)};
                parts.cost_layers = cost_layers();
            }
            if (is_as_baked()) parts.baked = **baked;
            Map made = value_or_throw(Map::make(std::move(parts)), {scene.file}, "make the map smaller");
            for (std::size_t gate = 0; options.gates == GateMode::shut && gate < made.gates().size(); ++gate)
                made.set_gate(gate, true);
            return made;
        });
    }
};

Level::Level(Session& session, const MapSource& source, const LoadOptions& options)
    : Level(session, import_scene(session, source, import_options_of(options)), options) {}

Level::Level(Session& session, Scene scene, const LoadOptions& options)
    : state_(new State{session, std::move(scene), options}) {
    State& state = *state_;
    if (state.scene.kind == MapKind::wbk) state.baked.emplace(session.open(state.scene.file));
    apply_options(session, state.scene, state.baked ? &*state.baked : nullptr, options);
    const Size size = measure(session, state.scene);
    if (state.scene.tiles) {
        state.lattice = {state.scene.tiles->tiling, size};
    } else if (state.has_tiles()) {
        const Size cell = cell_size();
        state.lattice = {{{ceil_div(size.w, cell.w), ceil_div(size.h, cell.h)}, cell}, size};
    } else {
        state.lattice = Lattice(size);
    }
    if (options.source_coordinates) {
        const Point origin = state.scene.origin;
        state.coordinates = {origin,
                             {floor_div(origin.x, cell_size().w), floor_div(origin.y, cell_size().h)}};
    }
    // Under tile movement a walker fills one cell, whatever bodies are named.
    if (state.has_tiles()) state.options.bodies.clear();
    const bool has_baked_bodies = state.baked && !state.has_tiles();
    state.bodies.emplace(session, state.has_tiles() ? std::span<const BodySpec>() : state.scene.bodies,
                         has_baked_bodies ? state.baked->bodies() : std::span<const NamedBody>(),
                         options.import.solid);
    for (PointSpec& point : state.scene.points)
        if (point.sprite) point.at = position_in_sprite(default_body(), *point.sprite).value_or(point.at);
}

Level::Level(Level&&) noexcept = default;
Level& Level::operator=(Level&&) noexcept = default;
Level::~Level() = default;

Session& Level::session() const {
    return state_->session;
}

const Scene& Level::scene() const {
    return state_->scene;
}

Size Level::size() const {
    return lattice().size();
}

const Lattice& Level::lattice() const {
    return state_->lattice;
}

const Map& Level::map() const {
    return state_->whole();
}

const Tiling* Level::tiling() const {
    if (scene().tiles) return &scene().tiles->tiling;
    return state_->has_tiles() ? &state_->all_tiles().tiling : nullptr;
}

Size Level::cell_size() const {
    if (scene().tiles) return scene().tiles->tiling.cell_size;
    const int side = scene().cell_size.value_or(scene().tile_size.value_or(default_cell_size));
    return {side, side};
}

const Coordinates& Level::coordinates() const {
    return state_->coordinates;
}

const Mask& Level::mask() const {
    if (!state_->has_tiles()) return gates_are_shut() ? map().mask() : state_->composed().mask;
    return state_->pixels_of_tiles.get([&] {
        require_map_size(size().w, size().h, {scene().file});
        Mask all{Bitmap(size())};
        lattice().for_each_rect(walls(), [&](Rect rect) { fill(all.solid, rect); });
        return all;
    });
}

const Bitmap& Level::walls() const {
    return (state_->has_tiles() ? map().mask() : mask()).solid;
}

bool Level::gates_are_shut() const {
    return state_->options.gates == GateMode::shut;
}

const Bitmap& Level::faint() const {
    static const Bitmap none;
    return state_->has_tiles() ? none : state_->composed().faint;
}

std::vector<Error> Level::blank_layers() const {
    if (!has_image_layers(scene())) return {};
    if (!scene().tiles) return state_->composed().blank_layers;
    state_->all_tiles();
    return state_->blank_over_tiles;
}

const PlayMap& Level::contents() const {
    return state_->all_contents();
}

const std::vector<Gate>& Level::gates() const {
    const PlayMap& all = contents();
    if (state_->gate_error) throw Error(*state_->gate_error);
    return all.gates;
}

const std::vector<CostLayer>& Level::cost_layers() const {
    return map().cost_layers();
}

void Level::set_contents(PlayMap contents) {
    state_->all_contents() = std::move(contents);
}

const std::vector<const NamedBody*>& Level::bodies() const {
    return state_->bodies->chosen(state_->options.bodies);
}

const NamedBody& Level::body(const std::string& text, const Place& place) const {
    if (state_->has_tiles()) return default_body();
    // The flags come first, because `--body name=shape` overrides the level's body of that name.
    for (const NamedBody* body : bodies())
        if (body->name == text) return *body;
    return state_->bodies->find(text, place);
}

GridOptions Level::grid_options(const NamedBody& body) const {
    if (state_->has_tiles()) return {cell_size().w, CellRule{}};
    const bool has_body = !body.spec.empty();
    return {cell_size().w,
            scene().cell_rule.value_or(CellRule{has_body ? CellRule::Kind::fit : CellRule::Kind::any}),
            scene().align.value_or(has_body && scene().tile_size ? Align::corner : Align::center)};
}

const MapBody& Level::on_map(const NamedBody& body) const {
    Map& whole = state_->whole();
    const std::lock_guard lock(state_->guard);
    const auto added = whole.add_body(body, grid_options(body));
    if (added.status() == Status::invalid_argument)
        throw Error({scene().file}, added.failure().message, "change the body or the grid's options");
    return *baked_or_throw(added, scene().file);
}

const FreeSpace& Level::free_space(const NamedBody& body) const {
    return *baked_or_throw(on_map(body).free_space(), scene().file);
}

const Grid& Level::grid(const NamedBody& body) const {
    const Grid& cells = *baked_or_throw(on_map(body).grid(), scene().file);
    if (cells.regions.count == 0 && state_->is_first_sight_of(cells))
        session().warn({scene().file}, why_no_cell_is_walkable(*this, body));
    return cells;
}

bool Level::has_baked_index(const NamedBody& body) const {
    return state_->baked && on_map(body).has_baked_index();
}

std::span<const std::byte> Level::baked_index(const NamedBody& body) const {
    if (!has_baked_index(body)) return {};
    return baked_or_throw(on_map(body).index(), scene().file).bytes();
}

}  // namespace walkbake
