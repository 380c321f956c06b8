// Statuses, and maps with what they list.

#include "handles.hpp"

namespace {

/// Gives one name out of a list of keys that one of `locks`, a map's gates or links, has.
template <class Lock>
walkbake_status name_key(const std::vector<Lock>& locks, size_t lock, std::vector<std::string> Lock::*list,
                         size_t index, const char*& key) {
    if (lock >= locks.size() || index >= (locks[lock].*list).size()) return WALKBAKE_MISSING;
    key = (locks[lock].*list)[index].c_str();
    return WALKBAKE_OK;
}

}  // namespace

walkbake_status wb::capi::status_of(Status status) {
    switch (status) {
    case Status::ok: return WALKBAKE_OK;
    case Status::invalid_argument: return WALKBAKE_INVALID_ARGUMENT;
    case Status::too_large: return WALKBAKE_TOO_LARGE;
    case Status::wrong_file: return WALKBAKE_WRONG_FILE;
    case Status::wrong_version: return WALKBAKE_WRONG_VERSION;
    case Status::damaged: return WALKBAKE_DAMAGED;
    case Status::missing: return WALKBAKE_MISSING;
    }
    return WALKBAKE_INVALID_ARGUMENT;
}

const char* walkbake_version(void) {
    return WALKBAKE_VERSION;
}

const char* walkbake_status_text(walkbake_status status) {
    switch (status) {
    case WALKBAKE_OK: return "ok";
    case WALKBAKE_INVALID_ARGUMENT: return "an argument is null or out of range";
    case WALKBAKE_TOO_LARGE: return "the work would pass one of walkbake's limits";
    case WALKBAKE_WRONG_FILE: return "the bytes are not a baked map; make one with walkbake bake -o FILE.wbk";
    case WALKBAKE_WRONG_VERSION: return "the map comes from a later walkbake; update the library";
    case WALKBAKE_DAMAGED: return "the map is damaged or cut short; bake it again";
    case WALKBAKE_MISSING: return "the map does not hold what was asked for";
    case WALKBAKE_BLOCKED: return "the body cannot stand there";
    case WALKBAKE_OUT_OF_MEMORY: return "out of memory";
    case WALKBAKE_WRONG_GAME: return "the saved progress is of a game with other points, keys or locks";
    default: return "unknown status";
    }
}

walkbake_status walkbake_map_open(const void* bytes, size_t size, uint32_t flags, walkbake_map** map) {
    return creating(map, [&]() -> walkbake_status {
        if (bytes == nullptr || (flags & ~WALKBAKE_OPEN_IN_PLACE) != 0) return WALKBAKE_INVALID_ARGUMENT;
        std::span content(static_cast<const std::byte*>(bytes), size);
        std::vector<wb::Word> copy;
        if ((flags & WALKBAKE_OPEN_IN_PLACE) == 0) content = wb::capi::aligned_copy(content, copy);
        auto opened = wb::Map::open(content);
        if (!opened) return status_of(opened.status());
        wb::capi::SharedMap shared{std::move(copy), *std::move(opened)};
        *map = new walkbake_map{std::make_shared<wb::capi::SharedMap>(std::move(shared))};
        return WALKBAKE_OK;
    });
}

void walkbake_map_free(walkbake_map* map) {
    delete map;
}

walkbake_status walkbake_map_name(const walkbake_map* map, const char** name) {
    if (any_null(map, name)) return WALKBAKE_INVALID_ARGUMENT;
    *name = map->data->map.name().c_str();
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_size(const walkbake_map* map, int32_t* width, int32_t* height) {
    if (any_null(map, width, height)) return WALKBAKE_INVALID_ARGUMENT;
    *width = map->data->map.size().w;
    *height = map->data->map.size().h;
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_is_solid(const walkbake_map* map, int32_t x, int32_t y, bool* solid) {
    if (any_null(map, solid) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Bitmap& bits = map->data->map.mask().solid;
    const wb::Point bit = map->data->map.lattice().bit_at({x, y}).index();
    *solid = bits.test(bit) || !bits.rect().contains(bit);
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_point_at(const walkbake_map* map, size_t index, const char** name,
                                      walkbake_point* point) {
    if (any_null(map, name, point)) return WALKBAKE_INVALID_ARGUMENT;
    if (index >= map->data->map.points().size()) return WALKBAKE_MISSING;
    *name = map->data->map.points()[index].name.c_str();
    *point = to_c(map->data->map.points()[index].at);
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_find_point(const walkbake_map* map, const char* name, walkbake_point* point) {
    if (any_null(map, name, point)) return WALKBAKE_INVALID_ARGUMENT;
    for (const wb::NamedPoint& each : map->data->map.points()) {
        if (each.name != name) continue;
        *point = to_c(each.at);
        return WALKBAKE_OK;
    }
    return WALKBAKE_MISSING;
}

walkbake_status walkbake_map_body_name(const walkbake_map* map, size_t index, const char** name) {
    if (any_null(map, name)) return WALKBAKE_INVALID_ARGUMENT;
    if (index >= map->data->map.body_count()) return WALKBAKE_MISSING;
    *name = map->data->map.body(index).named().name.c_str();
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_movement(const walkbake_map* map, uint32_t* flags) {
    if (any_null(map, flags)) return WALKBAKE_INVALID_ARGUMENT;
    *flags = 0;
    if (const wb::Tiling* tiling = map->data->map.tiling()) {
        *flags = WALKBAKE_MOVEMENT_TILES;
        if (tiling->wraps_x) *flags |= WALKBAKE_MOVEMENT_WRAPS_X;
        if (tiling->wraps_y) *flags |= WALKBAKE_MOVEMENT_WRAPS_Y;
    }
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_link_at(const walkbake_map* map, size_t index, walkbake_link* link) {
    if (any_null(map, link)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Map& owner = map->data->map;
    if (index >= owner.links().size()) return WALKBAKE_MISSING;
    const wb::Link& found = owner.links()[index];
    *link = {.name = found.name.c_str(),
             .to_map = found.to_map.c_str(),
             .cost = found.cost,
             .area = to_c(owner.lattice().pixels_in(found.area.rect())),
             .at = to_c(found.at),
             .to = to_c(found.to.value_or(wb::Point{})),
             .within = found.within,
             .anywhere = found.anywhere,
             .has_to = found.to.has_value()};
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_link_need(const walkbake_map* map, size_t link, size_t index,
                                       const char** place) {
    if (any_null(map, place)) return WALKBAKE_INVALID_ARGUMENT;
    return name_key(map->data->map.links(), link, &wb::Link::needs, index, *place);
}

walkbake_status walkbake_map_link_flags(const walkbake_map* map, size_t link, uint32_t* flags) {
    if (any_null(map, flags)) return WALKBAKE_INVALID_ARGUMENT;
    const std::vector<wb::Link>& links = map->data->map.links();
    if (link >= links.size()) return WALKBAKE_MISSING;
    *flags = 0;
    if (links[link].any) *flags |= WALKBAKE_LINK_ANY;
    if (links[link].trigger == wb::Trigger::touch) *flags |= WALKBAKE_LINK_TOUCH;
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_gate_flags(const walkbake_map* map, size_t gate, uint32_t* flags) {
    if (any_null(map, flags)) return WALKBAKE_INVALID_ARGUMENT;
    const std::vector<wb::Gate>& gates = map->data->map.gates();
    if (gate >= gates.size()) return WALKBAKE_MISSING;
    *flags = 0;
    if (gates[gate].any) *flags |= WALKBAKE_GATE_ANY;
    if (gates[gate].spends) *flags |= WALKBAKE_GATE_SPENDS;
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_gate_opened_by(const walkbake_map* map, size_t gate, size_t index,
                                            const char** key) {
    if (any_null(map, key)) return WALKBAKE_INVALID_ARGUMENT;
    return name_key(map->data->map.gates(), gate, &wb::Gate::opened_by, index, *key);
}

walkbake_status walkbake_map_gate_shut_by(const walkbake_map* map, size_t gate, size_t index,
                                          const char** key) {
    if (any_null(map, key)) return WALKBAKE_INVALID_ARGUMENT;
    return name_key(map->data->map.gates(), gate, &wb::Gate::shut_by, index, *key);
}
