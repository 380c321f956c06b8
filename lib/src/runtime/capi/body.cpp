// A map as one body meets it, and rays.

#include "handles.hpp"

#include <walkbake/move/ray.hpp>
#include <walkbake/play/rules.hpp>

namespace {

walkbake_hit hit_of(const std::optional<wb::RayHit>& hit) {
    if (!hit) return {};
    return {to_c(hit->normal), hit->distance, to_c(hit->point), to_c(hit->last_free.value_or(hit->point)),
            true};
}

/// Under tile movement the body is a cell.
wb::Rect own_box(const wb::capi::OpenBody& body) {
    if (!body.grid.tiling) return body.on_map.body().box_at({});
    return body.grid.rect_of({}).moved(wb::Point{} - body.grid.tiling->centre_of({}));
}

}  // namespace

walkbake_status walkbake_body_open(const walkbake_map* map, const char* name, walkbake_body** body) {
    return creating(body, [&]() -> walkbake_status {
        if (map == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        const wb::MapBody* found = name != nullptr ? map->data->map.find_body(name) : &map->data->map.body();
        if (found == nullptr) return WALKBAKE_MISSING;
        const auto space = found->free_space();
        if (!space) return status_of(space.status());
        const auto grid = found->grid();
        if (!grid) return status_of(grid.status());
        const auto router = found->router();
        if (!router) return status_of(router.status());
        const wb::capi::OpenBody opened{map->data, *found, **space, **grid, *router};
        *body = new walkbake_body{std::make_shared<const wb::capi::OpenBody>(opened)};
        return WALKBAKE_OK;
    });
}

void walkbake_body_free(walkbake_body* body) {
    delete body;
}

walkbake_status walkbake_body_size(const walkbake_body* body, int32_t* width, int32_t* height) {
    if (any_null(body, width, height)) return WALKBAKE_INVALID_ARGUMENT;
    *width = own_box(*body->data).w;
    *height = own_box(*body->data).h;
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_anchor(const walkbake_body* body, walkbake_point* anchor) {
    if (any_null(body, anchor)) return WALKBAKE_INVALID_ARGUMENT;
    *anchor = to_c(wb::Point{} - own_box(*body->data).corner());
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_fits(const walkbake_body* body, int32_t x, int32_t y, bool* fits) {
    if (any_null(body, fits) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    *fits = body->data->space.holds(body->data->owner->map.lattice().bit_at({x, y}));
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_nearest_free(const walkbake_body* body, int32_t x, int32_t y,
                                           const walkbake_point* reachable_from, walkbake_point* position) {
    if (any_null(body, position) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    std::optional<wb::Point> from;
    if (reachable_from != nullptr) from = {reachable_from->x, reachable_from->y};
    if (from && !in_range(from->x, from->y)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const auto found = body->data->on_map.nearest_free({x, y}, from);
        if (found) *position = to_c(*found);
        return status_of(found.status());
    });
}

walkbake_status walkbake_body_connected(const walkbake_body* body, int32_t from_x, int32_t from_y,
                                        int32_t to_x, int32_t to_y, bool* connected) {
    if (any_null(body, connected) || !in_range(from_x, from_y, to_x, to_y)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const auto answer = body->data->on_map.connected({from_x, from_y}, {to_x, to_y});
        if (answer) *connected = *answer;
        return status_of(answer.status());
    });
}

walkbake_status walkbake_body_suggested_cell(const walkbake_body* body, int32_t from_x, int32_t from_y,
                                             int32_t to_x, int32_t to_y, int32_t* cell) {
    if (any_null(body, cell) || !in_range(from_x, from_y, to_x, to_y)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        const auto answer = body->data->on_map.suggested_cell({from_x, from_y}, {to_x, to_y});
        if (answer) *cell = *answer;
        return status_of(answer.status());
    });
}

walkbake_status walkbake_body_at_link(const walkbake_body* body, size_t link, int32_t x, int32_t y,
                                      bool* there) {
    if (any_null(body, there) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Map& map = body->data->owner->map;
    if (link >= map.links().size()) return WALKBAKE_MISSING;
    return guarded([&] {
        const wb::Lattice& lattice = map.lattice();
        *there =
            map.links()[link].anywhere || is_in(link_zone(lattice, map.links()[link]),
                                                body->data->on_map.body(), lattice, lattice.bit_at({x, y}));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_body_grid(const walkbake_body* body, int32_t* columns, int32_t* rows,
                                   walkbake_rect* first_cell) {
    if (any_null(body, columns, rows, first_cell)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Grid& grid = body->data->grid;
    *columns = grid.columns();
    *rows = grid.rows();
    *first_cell = to_c(grid.rect_of({}));
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_exits(const walkbake_body* body, int32_t column, int32_t row, uint32_t* exits) {
    if (any_null(body, exits) || !in_range(column, row)) return WALKBAKE_INVALID_ARGUMENT;
    *exits = body->data->grid.exits({column, row});
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_cells(const walkbake_body* body, size_t count, uint8_t* blocked, uint8_t* exits,
                                    double* costs) {
    if (body == nullptr || !has_area(body->data->grid.walkable.size(), count))
        return WALKBAKE_INVALID_ARGUMENT;
    const wb::Grid& grid = body->data->grid;
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x) {
            if (blocked != nullptr) *blocked++ = grid.allows({x, y}) ? 0 : 1;
            if (exits != nullptr) *exits++ = grid.exits({x, y});
            if (costs != nullptr) *costs++ = grid.cost({x, y});
        }
    }
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_ray(const walkbake_map* map, int32_t from_x, int32_t from_y, int32_t to_x,
                                 int32_t to_y, walkbake_hit* hit) {
    if (any_null(map, hit) || !in_range(from_x, from_y, to_x, to_y)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Map& owner = map->data->map;
    const wb::Tiling* tiling = owner.tiling();
    *hit = hit_of(tiling != nullptr ? cast_ray(owner.mask(), *tiling, {from_x, from_y}, {to_x, to_y})
                                    : cast_ray(owner.mask(), {from_x, from_y}, {to_x, to_y}));
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_sweep(const walkbake_body* body, int32_t from_x, int32_t from_y, int32_t to_x,
                                    int32_t to_y, walkbake_hit* hit) {
    if (any_null(body, hit) || !in_range(from_x, from_y, to_x, to_y)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Map& owner = body->data->owner->map;
    const wb::Tiling* tiling = owner.tiling();
    *hit = hit_of(tiling != nullptr ? cast_ray(owner.mask(), *tiling, {from_x, from_y}, {to_x, to_y})
                                    : sweep(body->data->space, {from_x, from_y}, {to_x, to_y}));
    return WALKBAKE_OK;
}
