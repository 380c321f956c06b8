// An edit changes a box of the mask. Each bit that is baked from the mask depends only on the pixels near it,
// so a window round that box is baked as a small map of its own, and its middle is copied back.
#include "state.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/grid/tile_regions.hpp>
#include <walkbake/space/relabel.hpp>

namespace walkbake {
namespace {

/// Overwrites that part of `target`, and returns the box round the bits that changed.
Rect overwrite(Bitmap& target, Bitmap bits, Point at) {
    blend(bits, target, Point{} - at, Blend::toggle);
    const auto changed = bounds(bits);
    if (!changed) return {};
    blend(target, bits, at, Blend::toggle);
    return changed->moved(at);
}

/// Bakes again the bits of `baked` that `changed` can affect, and returns the box round those that it did.
/// Bit (i,j) depends on the pixels of `reach`, moved by (i,j) * `step`. `bake` turns a mask into such bits.
template <class Bake>
Rect bake_near(Bitmap& baked, const Mask& mask, Rect changed, int step, Rect reach, Bake bake) {
    const Point first{ceil_div(changed.x - reach.right() + 1, step),
                      ceil_div(changed.y - reach.bottom() + 1, step)};
    const Point end{ceil_div(changed.right() - reach.x, step), ceil_div(changed.bottom() - reach.y, step)};
    const Rect bits = intersection({first.x, first.y, end.x - first.x, end.y - first.y}, baked.rect());
    if (bits.empty()) return {};

    // The window starts on a whole step, so that its bits line up with the map's.
    const Point start{std::max(0, bits.x + floor_div(reach.x, step)),
                      std::max(0, bits.y + floor_div(reach.y, step))};
    const Point far{(bits.right() - 1) * step + reach.right(), (bits.bottom() - 1) * step + reach.bottom()};
    const Rect window = intersection(
        {start.x * step, start.y * step, far.x - start.x * step, far.y - start.y * step}, mask.solid.rect());
    const Bitmap fresh = bake(Mask{cropped(mask.solid, window)});
    return overwrite(baked, cropped(fresh, bits.moved(Point{} - start)), bits.corner());
}

/// The body's box and its position, which may lie outside that.
Rect reach_of_body(const Body& body, Point position) {
    return hull(body.box_at(position), Rect::at(position, {1, 1}));
}

Rect mend_space(FreeSpace& space, const MapBody::State& body, Rect changed) {
    const Body& shape = body.named.body;
    return bake_near(space.open, body.map.mask, changed, 1, reach_of_body(shape, {}),
                     [&](const Mask& window) { return free_space(window, shape).open; });
}

Rect mend_grid(Grid& grid, const MapBody::State& body, Rect changed) {
    const GridOptions options = grid.tiling ? GridOptions{1, CellRule{}} : body.options;
    Rect reach{0, 0, options.cell_size, options.cell_size};
    if (options.rule.kind == CellRule::Kind::fit)
        reach = hull(reach, reach_of_body(body.named.body, stand_of(body.named.body, options)));
    const Rect cells =
        bake_near(grid.walkable, body.map.mask, changed, options.cell_size, reach,
                  [&](const Mask& window) { return walkable_cells(window, body.named.body, options); });
    if (cells.empty()) return cells;
    grid.regions = grid.tiling ? label_tiles(grid.walkable, *grid.tiling, Joined::either_way)
                               : relabelled(grid.regions, grid.walkable, cells);
    grid.revision = Revision();
    return cells;
}

}  // namespace

void MapBody::State::mend(Rect changed) {
    const bool space_changed = space.peek() != nullptr && !mend_space(*space.peek(), *this, changed).empty();
    if (space_changed) space_regions.reset();
    const Rect cells = grid.peek() != nullptr ? mend_grid(*grid.peek(), *this, changed) : Rect{};
    if (!cells.empty()) {
        index.reset();
        if (indexed_router.peek() != nullptr) former_routers.push_back(*indexed_router.peek());
        indexed_router.reset();
    }
    if (!space_changed && cells.empty()) return;
    for (Router* each : {router.peek(), indexed_router.peek()})
        if (each != nullptr) each->update(cells);
    for (Router& each : former_routers)
        each.update(cells);
}

Rect Map::replace(Patch bits) {
    State& state = *state_;
    for (std::size_t i = 0; i < state.gates.size(); ++i)
        if (state.shut[i])
            blend(bits.mask.solid, state.gates[i].area.mask.solid, state.gates[i].area.at - bits.at,
                  Blend::unite);
    const Rect changed = overwrite(state.mask.solid, std::move(bits.mask.solid), bits.at);
    if (changed.empty()) return changed;
    state.baked.reset();
    for (MapBody& body : state.bodies)
        body.state_->mend(changed);
    return changed;
}

bool Map::is_shut(std::size_t gate) const {
    return state_->shut[gate];
}

Rect Map::set_gate(std::size_t gate, bool shut) {
    State& state = *state_;
    if (state.shut[gate] == shut) return {};
    for (std::size_t i = state.under_gates.size(); i < state.gates.size(); ++i) {
        const Rect box = intersection(state.gates[i].area.rect(), state.mask.solid.rect());
        state.under_gates.push_back({{cropped(state.mask.solid, box)}, box.corner()});
    }
    state.shut[gate] = shut;
    return replace(state.under_gates[gate]);
}

Result<Rect> Map::set_gate(std::string_view name, bool shut) {
    std::optional<Rect> changed;
    for (std::size_t i = 0; i < gates().size(); ++i)
        if (gates()[i].name == name) changed = hull(changed.value_or(Rect{}), set_gate(i, shut));
    if (!changed) return Failure{Status::missing, "the map has no gate of that name"};
    return *changed;
}

Rect Map::paint(const Body& shape, Point at, Blend how) {
    State& state = *state_;
    const Patch pixels{{borrowed(shape.mask().solid)}, shape.box_at(at).corner()};
    const Patch area = state.lattice.bits_under(pixels).patch();
    const auto paint_on = [&](Patch& bits) {
        blend(bits.mask.solid, area.mask.solid, area.at - bits.at, how);
    };
    for (Patch& under : state.under_gates)
        paint_on(under);
    const Rect box = intersection(area.rect(), state.mask.solid.rect());
    Patch bits{{cropped(state.mask.solid, box)}, box.corner()};
    paint_on(bits);
    return replace(std::move(bits));
}

Rect Map::carve(const Body& shape, Point at) {
    return paint(shape, at, Blend::subtract);
}

Rect Map::fill(const Body& shape, Point at) {
    return paint(shape, at, Blend::unite);
}

}  // namespace walkbake
