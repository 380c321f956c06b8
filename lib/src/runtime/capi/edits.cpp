// Shapes, and the calls that change a map.

#include "handles.hpp"

#include <walkbake/space/capsule.hpp>

struct walkbake_shape {
    wb::Body body;
};

namespace {

walkbake_status hand_out(wb::Result<wb::Body> body, walkbake_shape** shape) {
    if (body) *shape = new walkbake_shape{std::move(*body)};
    return status_of(body.status());
}

/// `edit` returns the box round what it changed.
template <class Edit>
walkbake_status editing(walkbake_map& map, Edit edit) {
    return guarded([&] {
        const wb::Result<wb::Rect> changed = edit(map.data->map);
        if (changed && !changed->empty()) ++map.data->edits;
        return status_of(changed.status());
    });
}

}  // namespace

walkbake_status walkbake_shape_box(int32_t width, int32_t height, walkbake_shape** shape) {
    return creating(shape, [&] { return hand_out(wb::Body::box({width, height}), shape); });
}

walkbake_status walkbake_shape_ellipse(int32_t width, int32_t height, walkbake_shape** shape) {
    return creating(shape, [&] { return hand_out(wb::Body::ellipse({width, height}), shape); });
}

walkbake_status walkbake_shape_capsule(int32_t width, int32_t height, walkbake_shape** shape) {
    return creating(shape, [&] { return hand_out(wb::capsule_body({width, height}), shape); });
}

walkbake_status walkbake_shape_of_mask(const walkbake_mask* mask, walkbake_shape** shape) {
    return creating(shape, [&]() -> walkbake_status {
        if (mask == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        // A plain copy would borrow from a .wbk, which the shape does not keep alive.
        const wb::Bitmap& bits = mask->data->solid;
        return hand_out(wb::Body::sprite({cropped(bits, bits.rect())}), shape);
    });
}

walkbake_status walkbake_shape_set_anchor(walkbake_shape* shape, int32_t x, int32_t y) {
    if (shape == nullptr || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const auto anchored = shape->body.anchored_at({x, y});
    if (anchored) shape->body = *anchored;
    return status_of(anchored.status());
}

void walkbake_shape_free(walkbake_shape* shape) {
    delete shape;
}

walkbake_status walkbake_map_gate_at(const walkbake_map* map, size_t index, const char** name,
                                     walkbake_rect* area, bool* shut) {
    if (any_null(map, name, area, shut)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Map& owner = map->data->map;
    if (index >= owner.gates().size()) return WALKBAKE_MISSING;
    *name = owner.gates()[index].name.c_str();
    *area = to_c(owner.lattice().pixels_in(owner.gates()[index].area.rect()));
    *shut = owner.is_shut(index);
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_set_gate(walkbake_map* map, const char* name, bool shut) {
    if (any_null(map, name)) return WALKBAKE_INVALID_ARGUMENT;
    return editing(*map, [&](wb::Map& owner) { return owner.set_gate(std::string_view(name), shut); });
}

walkbake_status walkbake_map_carve(walkbake_map* map, const walkbake_shape* shape, int32_t x, int32_t y) {
    if (any_null(map, shape) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    return editing(*map, [&](wb::Map& owner) { return owner.carve(shape->body, {x, y}); });
}

walkbake_status walkbake_map_fill(walkbake_map* map, const walkbake_shape* shape, int32_t x, int32_t y) {
    if (any_null(map, shape) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    return editing(*map, [&](wb::Map& owner) { return owner.fill(shape->body, {x, y}); });
}

walkbake_status walkbake_map_add_body(walkbake_map* map, const char* name, const walkbake_shape* shape,
                                      int32_t cell_size) {
    if (any_null(map, name, shape)) return WALKBAKE_INVALID_ARGUMENT;
    wb::Map& owner = map->data->map;
    if (owner.tiling() != nullptr || owner.find_body(name) != nullptr) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        // Always by `fit`, since only then can the new body walk its paths.
        const wb::GridOptions& first = owner.body().grid_options();
        const wb::GridOptions options{.cell_size = cell_size != 0 ? cell_size : first.cell_size,
                                      .align = first.align};
        return status_of(owner.add_body({name, "", shape->body}, options).status());
    });
}
