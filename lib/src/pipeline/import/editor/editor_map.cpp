#include "editor_map.hpp"

namespace walkbake {

void for_each_distinct_tile(const EditorMap& map, const EditorLayer& layer, Sheets& sheets,
                            const std::function<void(const Piece&)>& meet) {
    struct Lister final : TileVisitor {
        explicit Lister(const std::function<void(const Piece&)>& call) : tell(call) {}
        std::optional<std::size_t> meet(const Piece& tile, const TileForm&) override {
            tell(tile);
            return std::nullopt;
        }
        void put(std::size_t, Point) override {}

        const std::function<void(const Piece&)>& tell;
    };

    if (layer.kind == EditorLayer::Kind::image) {
        if (layer.walk) meet({{}, layer.info});
    } else if (layer.walk) {
        Lister lister(meet);
        Allowance allowance({}, map.place);
        layer.walk({lister, map.area, sheets.solid_size(), allowance});
    }
}

void require_area(std::int64_t width, std::int64_t height, Movement movement, const Place& place) {
    const bool is_far = std::max(width, height) > limits::coordinate / 4;
    if (movement == Movement::pixels || is_far) require_map_size(width, height, place);
}

std::vector<MapObject> objects_of(const EditorMap& map) {
    std::vector<MapObject> objects;
    for (const EditorLayer& layer : map.layers) {
        for (const MapObject& object : layer.objects)
            objects.emplace_back(object).figure = object.figure.moved(Point{} - map.area.corner());
    }
    return objects;
}

}  // namespace walkbake
