// Making a map, and what it holds.
#include "state.hpp"

#include <walkbake/grid/parts.hpp>
#include <walkbake/store/take_part.hpp>

namespace walkbake {
namespace {

std::optional<Failure> check_parts(const MapParts& parts) {
    const auto* tiles = std::get_if<Tiles>(&parts.solid);
    if (tiles == nullptr) {
        const auto failure = check_map_size(std::get_if<Mask>(&parts.solid)->size());
        return failure ? failure : check_layers(parts.cost_layers);
    }
    if (!parts.cost_layers.empty()) return Failure{Status::invalid_argument, "tiles take no cost layers"};
    if (!is_sound(*tiles))
        return Failure{Status::invalid_argument,
                       "the tiles pass a limit, or their parts do not fit together"};
    return std::nullopt;
}

/// Any body of the same shape will do, and one of the same name is preferred.
Result<Bakes> find_bakes(const BakedMap& baked, const NamedBody& body, const GridOptions& options) {
    Bakes bakes;
    for (std::size_t number = 0; number < baked.body_count(); ++number) {
        const auto stored = baked.body(number);
        if (!stored) return stored.failure();
        if (stored->body != body.body) continue;
        const auto stored_options = baked.grid_options(number);
        if (!stored_options) return stored_options.failure();
        const bool is_named = stored->name == body.name;
        if (!bakes.space || is_named) bakes.space = number;
        if (*stored_options == options && (!bakes.grid || is_named)) bakes.grid = number;
        if (is_named && bakes.grid) break;
    }
    return bakes;
}

}  // namespace

Map::Map(std::unique_ptr<State> state) : state_(std::move(state)) {}
Map::Map(Map&&) noexcept = default;
Map& Map::operator=(Map&&) noexcept = default;
Map::~Map() = default;

Result<Map> Map::make(MapParts parts) {
    if (const auto failure = check_parts(parts)) return *failure;
    auto state = std::make_unique<State>();
    if (auto* tiles = std::get_if<Tiles>(&parts.solid)) {
        state->lattice = {tiles->tiling, parts.size.value_or(pixels_under(tiles->tiling))};
        state->mask = {std::move(tiles->blocked)};
        state->tiling = std::move(tiles->tiling);
        state->tile_costs = std::move(tiles->costs);
    } else {
        state->mask = std::move(*std::get_if<Mask>(&parts.solid));
        state->lattice = Lattice(state->mask.size());
    }
    state->name = std::move(parts.name);
    state->gates = std::move(parts.gates);
    state->cost_layers = std::move(parts.cost_layers);
    state->points = std::move(parts.points);
    state->links = std::move(parts.links);
    state->key_reach = parts.key_reach;
    state->baked = parts.baked;
    state->shut.resize(state->gates.size());
    return Map(std::move(state));
}

Result<Map> Map::open(std::span<const std::byte> bytes) {
    const auto baked = BakedMap::open(bytes);
    if (!baked) return baked.failure();
    MapParts parts{.solid = {}, .baked = *baked, .size = baked->size()};
    for (const auto& failure :
         {baked->has_tiles() ? take_part(baked->tiles(), parts.solid) : take_part(baked->mask(), parts.solid),
          take_part(baked->gates(), parts.gates), take_part(baked->cost_layers(), parts.cost_layers),
          take_part(baked->points(), parts.points), take_part(baked->links(), parts.links),
          take_part(baked->key_reach(), parts.key_reach), take_part(baked->name(), parts.name)})
        if (failure) return *failure;
    Result<Map> map = make(std::move(parts));
    if (!map) return Failure{Status::damaged, map.failure().message};

    for (std::size_t number = 0; number < baked->body_count(); ++number) {
        const auto body = baked->body(number);
        if (!body) return body.failure();
        const auto options = baked->grid_options(number);
        if (!options) return options.failure();
        map->append(*body, *options).bakes = {number, number};
    }
    return map;
}

Map Map::fork() const {
    const State& own = *state_;
    auto state = std::make_unique<State>();
    state->mask = {borrowed(own.mask.solid)};
    if (own.tiling) state->tiling = borrowed(*own.tiling);
    state->tile_costs = borrowed(own.tile_costs);
    state->lattice = own.lattice;
    state->name = own.name;
    state->gates = own.gates;
    for (const CostLayer& layer : own.cost_layers)
        state->cost_layers.push_back({{{borrowed(layer.area.mask.solid)}, layer.area.at}, layer.cost});
    state->points = own.points;
    state->links = own.links;
    state->key_reach = own.key_reach;
    state->baked = own.baked;
    state->shut = own.shut;
    state->under_gates = own.under_gates;
    return Map(std::move(state));
}

const Mask& Map::mask() const {
    return state_->mask;
}

const Tiling* Map::tiling() const {
    return state_->tiling ? &*state_->tiling : nullptr;
}

const Lattice& Map::lattice() const {
    return state_->lattice;
}

const std::string& Map::name() const {
    return state_->name;
}

const std::vector<Gate>& Map::gates() const {
    return state_->gates;
}

const std::vector<CostLayer>& Map::cost_layers() const {
    return state_->cost_layers;
}

const std::vector<NamedPoint>& Map::points() const {
    return state_->points;
}

const std::vector<Link>& Map::links() const {
    return state_->links;
}

Radius Map::key_reach() const {
    return state_->key_reach;
}

std::size_t Map::body_count() const {
    return state_->bodies.size();
}

const MapBody& Map::body(std::size_t number) const {
    return state_->bodies[number];
}

const MapBody* Map::find_body(std::string_view name) const {
    for (const MapBody& body : state_->bodies)
        if (body.named().name == name) return &body;
    return nullptr;
}

MapBody::State& Map::append(const NamedBody& body, const GridOptions& options) {
    std::unique_ptr<MapBody::State> added(new MapBody::State{*state_, body, options});
    added->costs = &state_->costs_by_cell[options.cell_size];
    return *state_->bodies.emplace_back(std::move(added)).state_;
}

Result<const MapBody*> Map::add_body(const NamedBody& body, const GridOptions& options) {
    if (state_->tiling && body.body != Body())
        return Failure{Status::invalid_argument,
                       "under tile movement a walker fills one cell, and has no shape"};
    const GridOptions used = state_->tiling ? GridOptions{state_->tiling->cell_size.w, CellRule{}} : options;
    if (const auto failure = check_options(used)) return *failure;
    for (const MapBody& known : state_->bodies)
        if (known.named() == body && known.grid_options() == used) return &known;

    Bakes bakes;
    if (state_->baked)
        if (const auto failure = take_part(find_bakes(*state_->baked, body, used), bakes)) return *failure;
    append(body, used).bakes = bakes;
    return &state_->bodies.back();
}

}  // namespace walkbake
