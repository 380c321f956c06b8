#include <walkbake/query/query_lines.hpp>
#include <walkbake/query/rays.hpp>
#include <walkbake/scene/notation.hpp>
#include <walkbake/world/coordinates.hpp>

namespace walkbake {

RayCaster::RayCaster(const Level& level, bool by_body, PointUnits units)
    : level_(level),
      space_(by_body && level.tiling() == nullptr ? &level.free_space(level.default_body()) : nullptr),
      units_(units) {}

Point RayCaster::pixel(const Mention& mention) const {
    const auto written = parse_point(mention.text);
    return written ? level_.pixel_at(*written, units_) : level_.point(mention.text, mention.place);
}

void RayCaster::write_answer(JsonWriter& json, Point from, Point to) const {
    const Map& map = level_.map();
    std::optional<RayHit> hit;
    if (map.tiling() != nullptr) {
        hit = cast_ray(map.mask(), *map.tiling(), from, to);
    } else {
        hit = space_ != nullptr ? sweep(*space_, from, to) : cast_ray(map.mask(), from, to);
    }
    json.field("hit", hit.has_value());
    if (!hit) {
        for (const char* key : {"point", "last_free", "normal", "distance"})
            json.key(key).null();
        return;
    }
    const Coordinates& coordinates = level_.coordinates();
    json.field("point", coordinates.shown(hit->point)).field("last_free", coordinates.shown(hit->last_free));
    json.key("normal").begin_array().value(hit->normal.x).value(hit->normal.y).end_array();
    json.field("distance", hit->distance);
}

void RayCaster::answer_queries(const std::string& path, Output& out, const LineWriter& write_line) const {
    QueryLines lines(level_.session(), path);
    const auto pixel_of = [&](const WrittenEnd& end) {
        return end.at ? level_.pixel_at(*end.at, units_) : pixel(lines.mention_of(end, units_));
    };
    JsonWriter json(out);
    for (;;) {
        const WrittenQuery* query = lines.next(false);
        if (query == nullptr) {
            out.flush();
            query = lines.next(true);
        }
        if (query == nullptr) return;
        if (query->goals.size() != 1)
            throw Error(lines.place_of(query->from), "a ray has one end to go to",
                        "give each a line of its own");
        const Point from = pixel_of(query->from);
        const Point to = pixel_of(query->goals.front());
        write_line(json, [&](JsonWriter& line) { write_answer(line, from, to); });
    }
}

}  // namespace walkbake
