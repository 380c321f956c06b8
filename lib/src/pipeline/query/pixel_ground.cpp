// A shortest way turns only at the corners of walls and at the edges of marks, so those are the places, and a
// hop joins two that see each other. No pixel between them is visited.
#include "ground.hpp"

#include <walkbake/path/flood.hpp>
#include <walkbake/path/line.hpp>

#include <numbers>

namespace walkbake::query {
namespace {

double octile_length(Size gap) {
    return std::max(gap.w, gap.h) + (std::numbers::sqrt2 - 1) * std::min(gap.w, gap.h);
}

double octile_length(Point a, Point b) {
    return octile_length({std::abs(a.x - b.x), std::abs(a.y - b.y)});
}

/// The bits that have both a bit of `patch` and another among themselves and their eight neighbours.
Patch edge_of(const Patch& patch) {
    const Rect box = patch.rect().grown(1);
    const Bitmap padded = cropped(patch.mask.solid, box.moved(Point{} - patch.at));
    Patch edge{{padded}, box.corner()};
    Bitmap core = padded;
    for (const int down : {-1, 0, 1}) {
        for (const int across : {-1, 0, 1}) {
            blend(edge.mask.solid, padded, {across, down}, Blend::unite);
            blend(core, padded, {across, down}, Blend::intersect);
        }
    }
    blend(edge.mask.solid, core, {}, Blend::subtract);
    return edge;
}

Bitmap stops_for(const Marks& marks, const Bitmap& open, std::span<const Point> landings) {
    Bitmap stops(open.size());
    for (const Mark& mark : marks.all()) {
        if (mark.kind == Mark::Kind::choice_link) continue;
        const Patch edge = edge_of(mark.positions);
        blend(stops, edge.mask.solid, edge.at, Blend::unite);
    }
    for (const Point landing : landings)
        if (const auto outset = nearest_set(open, landing)) stops.set(outset->x, outset->y);
    blend(stops, open, {}, Blend::intersect);
    return stops;
}

class PixelGround final : public Ground {
public:
    PixelGround(Marks all, const FreeSpace& space, std::span<const Point> landings)
        : Ground(std::move(all)), open_(space.open), stops_(stops_for(marks(), open_, landings)),
          sights_(open_, stops_) {
        for (const Mark& mark : marks().all())
            if (mark.kind == Mark::Kind::choice_link) to_links_.merge(walks_into(mark.positions));
    }

    [[nodiscard]] Point outset(Point pixel) const override {
        return nearest_set(open_, pixel).value_or(pixel);
    }

    std::vector<Hop> walks_from(Point from) override {
        std::vector<Hop> hops = leaving(to_links_, from);
        if (!open_.test(from)) return hops;
        const std::vector<Point> seen = sights_.onward_from(from);
        hops.reserve(hops.size() + seen.size());
        for (const Point to : seen) {
            Hop& hop = hops.emplace_back(Hop{to, octile_length(from, to)});
            // Both sides of a mark's edge are stops, so a longer hop comes onto nothing.
            if (line_steps(from, to) > 1) continue;
            if (auto contacts = marks().along(std::array{from, to}); !contacts.empty())
                hop.crossing =
                    std::make_shared<Crossing>(Crossing{route_through({from, to}), std::move(contacts)});
        }
        return hops;
    }

    std::vector<Hop> crossings_from(Point /*from*/) override { return {}; }

    Aim aim_at(Patch positions) override {
        auto ends = walks_into(positions);
        return {std::move(positions), std::move(ends)};
    }

    std::vector<Hop> hops_into(const Aim& aim, Point from) override { return leaving(aim.ends, from); }

    [[nodiscard]] double least_cost(Point from, Rect pixels) const override {
        return octile_length(gap_to(pixels, from));
    }

    Route walk(Point from, Point to) override {
        const Point way = to - from;
        const int slant = std::min(std::abs(way.x), std::abs(way.y));
        return route_through(
            {from, from + Point{way.x < 0 ? -slant : slant, way.y < 0 ? -slant : slant}, to});
    }

private:
    using Walks = std::multimap<Point, Hop, ReadingOrder>;

    static std::vector<Hop> leaving(const Walks& walks, Point from) {
        std::vector<Hop> hops;
        for (auto [walk, end] = walks.equal_range(from); walk != end; ++walk)
            hops.push_back(walk->second);
        return hops;
    }

    /// For each stop that sees one of `positions` outside `stops_`, the walk to the nearest such.
    [[nodiscard]] Walks walks_into(const Patch& positions) const {
        Walks walks;
        const auto add_those_to = [&](Point to) {
            for (const Point from : sights_.seen_from(to)) {
                const Hop hop{to, octile_length(from, to)};
                if (const auto known = walks.find(from); known == walks.end()) {
                    walks.emplace(from, hop);
                } else if (hop.cost < known->second.cost) {
                    known->second = hop;
                }
            }
        };
        const Patch edge = edge_of(positions);
        for (int y = 0; y < edge.rect().h; ++y) {
            for_each_run(edge.mask.solid.row(y), [&](int begin, int end) {
                for (int x = begin; x < end; ++x)
                    if (const Point to = edge.at + Point{x, y};
                        positions.holds(Bit::at(to)) && open_.test(to) && !stops_.test(to))
                        add_those_to(to);
            });
        }
        return walks;
    }

    Bitmap open_;
    Bitmap stops_;  ///< Those besides the corners.
    Sightlines sights_;
    Walks to_links_;
};

}  // namespace

std::unique_ptr<Ground> pixel_ground(Marks marks, const FreeSpace& space, std::span<const Point> landings) {
    return std::make_unique<PixelGround>(std::move(marks), space, landings);
}

}  // namespace walkbake::query
