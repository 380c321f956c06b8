// Statuses, maps and their bodies.

#include "handles.hpp"

#include <cstring>

using namespace walkbake;
using namespace walkbake::capi;

walkbake_status capi::status_of(Status status) {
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
    default: return "unknown status";
    }
}

namespace {

Result<MapData> read_map(std::span<const std::byte> bytes, bool in_place) {
    std::vector<Word> copy;
    if (!in_place && !bytes.empty()) {
        copy.resize(bytes.size() / sizeof(Word) + 1);
        std::memcpy(copy.data(), bytes.data(), bytes.size());
        bytes = std::as_bytes(std::span(copy)).first(bytes.size());
    }
    const auto baked = BakedMap::open(bytes);
    if (!baked) return baked.failure();
    auto mask = baked->mask();
    if (!mask) return mask.failure();
    auto points = baked->points();
    if (!points) return points.failure();
    std::vector<NamedBody> bodies;
    for (std::size_t i = 0; i < baked->body_count(); ++i) {
        auto body = baked->body(i);
        if (!body) return body.failure();
        bodies.push_back(*std::move(body));
    }
    return MapData{std::move(copy), *baked, *std::move(mask), *std::move(points), std::move(bodies)};
}

Result<std::shared_ptr<BodyData>> read_body(const std::shared_ptr<const MapData>& map, std::size_t number) {
    auto space = map->baked.free_space(number);
    if (!space) return space.failure();
    auto grid = map->baked.grid(number);
    if (!grid) return grid.failure();
    std::optional<SearchIndex> index;
    auto data = std::make_shared<BodyData>(
        BodyData{map, &map->bodies[number].body, *std::move(space), *std::move(grid), std::nullopt});
    if (map->baked.has_index(number)) {
        const auto bytes = map->baked.index_bytes(number);
        if (!bytes) return bytes.failure();
        auto opened = SearchIndex::open(*bytes, data->grid);
        if (!opened) return opened.failure();
        index = *std::move(opened);
    }
    data->router.emplace(data->grid, data->space, std::move(index));
    return data;
}

}  // namespace

walkbake_status walkbake_map_open(const void* bytes, size_t size, uint32_t flags, walkbake_map** map) {
    return creating(map, [&]() -> walkbake_status {
        if (bytes == nullptr || (flags & ~WALKBAKE_OPEN_IN_PLACE) != 0) return WALKBAKE_INVALID_ARGUMENT;
        const bool in_place = (flags & WALKBAKE_OPEN_IN_PLACE) != 0;
        auto data = read_map({static_cast<const std::byte*>(bytes), size}, in_place);
        if (!data) return status_of(data.status());
        *map = new walkbake_map{std::make_shared<const MapData>(*std::move(data))};
        return WALKBAKE_OK;
    });
}

void walkbake_map_free(walkbake_map* map) {
    delete map;
}

walkbake_status walkbake_map_size(const walkbake_map* map, int32_t* width, int32_t* height) {
    if (any_null(map, width, height)) return WALKBAKE_INVALID_ARGUMENT;
    *width = map->data->mask.size().w;
    *height = map->data->mask.size().h;
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_is_solid(const walkbake_map* map, int32_t x, int32_t y, bool* solid) {
    if (any_null(map, solid) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const Bitmap& bits = map->data->mask.solid;
    *solid = bits.test(x, y) || !bits.rect().contains({x, y});
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_point_at(const walkbake_map* map, size_t index, const char** name,
                                      walkbake_point* point) {
    if (any_null(map, name, point)) return WALKBAKE_INVALID_ARGUMENT;
    if (index >= map->data->points.size()) return WALKBAKE_MISSING;
    *name = map->data->points[index].name.c_str();
    *point = to_c(map->data->points[index].at);
    return WALKBAKE_OK;
}

walkbake_status walkbake_map_find_point(const walkbake_map* map, const char* name, walkbake_point* point) {
    if (any_null(map, name, point)) return WALKBAKE_INVALID_ARGUMENT;
    for (const NamedPoint& each : map->data->points) {
        if (each.name != name) continue;
        *point = to_c(each.at);
        return WALKBAKE_OK;
    }
    return WALKBAKE_MISSING;
}

walkbake_status walkbake_map_body_name(const walkbake_map* map, size_t index, const char** name) {
    if (any_null(map, name)) return WALKBAKE_INVALID_ARGUMENT;
    if (index >= map->data->bodies.size()) return WALKBAKE_MISSING;
    *name = map->data->bodies[index].name.c_str();
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_open(const walkbake_map* map, const char* name, walkbake_body** body) {
    return creating(body, [&]() -> walkbake_status {
        if (map == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        const auto number = name != nullptr ? map->data->baked.find_body(name) : Result<std::size_t>(0);
        if (!number) return status_of(number.status());
        auto data = read_body(map->data, *number);
        if (!data) return status_of(data.status());
        *body = new walkbake_body{*std::move(data)};
        return WALKBAKE_OK;
    });
}

void walkbake_body_free(walkbake_body* body) {
    delete body;
}

walkbake_status walkbake_body_size(const walkbake_body* body, int32_t* width, int32_t* height) {
    if (any_null(body, width, height)) return WALKBAKE_INVALID_ARGUMENT;
    *width = body->data->body->size().w;
    *height = body->data->body->size().h;
    return WALKBAKE_OK;
}

walkbake_status walkbake_body_fits(const walkbake_body* body, int32_t x, int32_t y, bool* fits) {
    if (any_null(body, fits) || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    *fits = body->data->space.allows({x, y});
    return WALKBAKE_OK;
}
