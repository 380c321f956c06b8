#include "handles.hpp"

#include <walkbake/collide/overlap.hpp>

#include <algorithm>

walkbake_status walkbake_mask_create(const uint8_t* pixels, size_t size, int32_t width, int32_t height,
                                     int32_t channels, size_t row_stride, int32_t tolerance,
                                     walkbake_mask** mask) {
    return creating(mask, [&]() -> walkbake_status {
        if (pixels == nullptr || width < 1 || height < 1) return WALKBAKE_INVALID_ARGUMENT;
        if (channels < 1 || channels > 4 || tolerance < 0 || tolerance > 255)
            return WALKBAKE_INVALID_ARGUMENT;
        if (!wb::limits::allows_map(width, height)) return WALKBAKE_TOO_LARGE;
        // The last row needs no padding. Dividing keeps a huge stride from overflowing.
        const size_t row_size = static_cast<size_t>(width) * channels;
        if (row_stride < row_size || size < row_size) return WALKBAKE_INVALID_ARGUMENT;
        const size_t rows = (size - row_size) / row_stride + 1;
        if (rows < static_cast<size_t>(height)) return WALKBAKE_INVALID_ARGUMENT;

        wb::Bitmap solid({width, height});
        for (int y = 0; y < height; ++y) {
            const uint8_t* alpha = pixels + y * row_stride + channels - 1;
            const std::span<wb::Word> row = solid.edit_row(y);
            for (int x = 0; x < width; ++x) {
                const wb::Word is_solid = alpha[x * channels] > tolerance ? 1 : 0;
                row[x / wb::word_bits] |= is_solid << (x % wb::word_bits);
            }
        }
        *mask = new walkbake_mask{std::make_shared<const wb::Mask>(wb::Mask{std::move(solid)})};
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mask_of_map(const walkbake_map* map, walkbake_mask** mask) {
    return creating(mask, [&]() -> walkbake_status {
        if (map == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        *mask = new walkbake_mask{{map->data, &map->data->map.mask()}};
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_mask_of_body(const walkbake_body* body, walkbake_mask** mask) {
    return creating(mask, [&]() -> walkbake_status {
        if (body == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        *mask = new walkbake_mask{{body->data, &body->data->on_map.body().mask()}};
        return WALKBAKE_OK;
    });
}

void walkbake_mask_free(walkbake_mask* mask) {
    delete mask;
}

walkbake_status walkbake_mask_size(const walkbake_mask* mask, int32_t* width, int32_t* height) {
    if (any_null(mask, width, height)) return WALKBAKE_INVALID_ARGUMENT;
    *width = mask->data->size().w;
    *height = mask->data->size().h;
    return WALKBAKE_OK;
}

walkbake_status walkbake_mask_pixels(const walkbake_mask* mask, size_t count, uint8_t* pixels) {
    if (any_null(mask, pixels) || !has_area(mask->data->size(), count)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Bitmap& solid = mask->data->solid;
    std::fill_n(pixels, count, 0);
    for (int y = 0; y < solid.height(); ++y, pixels += solid.width())
        wb::for_each_run(solid.row(y),
                         [&](int begin, int end) { std::fill(pixels + begin, pixels + end, 1); });
    return WALKBAKE_OK;
}

walkbake_status walkbake_mask_collide(const walkbake_mask* a, int32_t a_x, int32_t a_y,
                                      const walkbake_mask* b, int32_t b_x, int32_t b_y, uint32_t flags,
                                      bool* colliding, walkbake_rect* rect, int32_t* area) {
    if (any_null(a, b, colliding) || !in_range(a_x, a_y, b_x, b_y) || (flags & ~WALKBAKE_COLLIDE_BOUNDS) != 0)
        return WALKBAKE_INVALID_ARGUMENT;
    const wb::Placed first{*a->data, {a_x, a_y}};
    const wb::Placed second{*b->data, {b_x, b_y}};
    const wb::Precision precision =
        (flags & WALKBAKE_COLLIDE_BOUNDS) != 0 ? wb::Precision::bounds : wb::Precision::pixel;
    *colliding = collides(first, second, precision);
    if (rect != nullptr) *rect = to_c(overlap_rect(first, second, precision).value_or(wb::Rect{}));
    // A mask has at most 2^30 pixels.
    if (area != nullptr) *area = static_cast<int32_t>(overlap_area(first, second, precision));
    return WALKBAKE_OK;
}
