// The two short searches of a walker in a crowd: out of others' way, and round those in its own.
#include "walker.hpp"

#include <cstdlib>

namespace walkbake::crowd_state {
namespace {

bool overlap(Rect a, Rect b) {
    return a.x < b.right() && b.x < a.right() && a.y < b.bottom() && b.y < a.bottom();
}

/// What both searches ask of the walker's surroundings. Its spots are offsets from the start.
class Quest {
public:
    Quest(const Walker& walker, Point start, int nodes)
        : stride(std::max(walker.span() / 4, 1)), directions(walker.on_tiles() ? 4 : 8), budget(nodes),
          walker_(walker), start_(start) {}

    [[nodiscard]] Point spot(Point at) const { return walker_.after(start_, at); }

    /// Keeps just what the strides from `at` could meet.
    void focus(Point at) {
        const Rect own = walker_.box_at(spot(at));
        // A stride can cross into another cell of contact, or round the edge of a map that wraps.
        const bool may_jump = walker_.crowd().by_cells() || walker_.on_tiles();
        const Rect area = own.grown(may_jump ? limits::map_side : stride);
        const auto keep_near = [area](const std::vector<Hindrance>& all, std::vector<Hindrance>& near) {
            near.clear();
            for (const Hindrance& one : all)
                if (overlap(one.box, area)) near.push_back(one);
        };
        keep_near(walker_.crowd().bodies, bodies_);
        keep_near(walker_.crowd().lanes, lanes_);
    }

    [[nodiscard]] bool search(auto& quest, std::vector<Point>& path) const {
        std::unique_ptr<SideSearch>& search = walker_.crowd().side_search;
        if (!search) search = std::make_unique<SideSearch>();
        if (!search->find(quest, path)) return false;
        for (Point& at : path)
            at = spot(at);
        return true;
    }

    const int stride;
    const int directions;
    const int budget;

protected:
    [[nodiscard]] static int length_of(Point step) {
        return is_slanted(step) ? SideSearch::diagonal : SideSearch::straight;
    }
    [[nodiscard]] static bool in_any(const std::vector<Hindrance>& lanes, Rect own) {
        return std::any_of(lanes.begin(), lanes.end(),
                           [own](const Hindrance& lane) { return overlap(lane.box, own); });
    }
    [[nodiscard]] bool is_clear(Rect own, const std::vector<Hindrance>& bodies,
                                const std::vector<Hindrance>& lanes) const {
        const auto touches = [&](const Hindrance& body) {
            return overlap(own, body.box) && walker_.touches(own, body);
        };
        return !in_any(lanes, own) && std::none_of(bodies.begin(), bodies.end(), touches);
    }

    const Walker& walker_;
    Point start_;
    std::vector<Hindrance> bodies_;
    std::vector<Hindrance> lanes_;
};

/// Whether `step` leads well along `heading`.
bool leads_along(Point step, Point heading) {
    return 2 * dot(step, heading) > line_steps({}, heading);
}

class EscapeQuest : public Quest {
public:
    EscapeQuest(const Walker& walker, Point start, int nodes, Point pushed)
        : Quest(walker, start, nodes), pushed_(pushed) {}

    [[nodiscard]] int cost(Point at, Point step) const {
        const Point next = spot(at + step);
        // It must be able to come back, so it jumps no ledge.
        if (!walker_.can_step(spot(at), step) ||
            (walker_.on_tiles() && !walker_.can_step(next, Point{} - step)))
            return 0;
        const Rect own = walker_.box_at(next);
        // Aside and onward is better than aside alone, and that is better than back.
        const Point heading = walker_.errand().signals.heading;
        int price = length_of(step);
        if (leads_along(step, heading)) price -= 2;
        if (leads_along(Point{} - step, heading)) price += 2;
        // To flee ahead of another only puts off making room.
        if (leads_along(step, pushed_)) price += flight_toll;
        for (const Hindrance& body : bodies_) {
            if (!overlap(own, body.box) || !walker_.touches(own, body)) continue;
            if (body.toll == 0) return 0;
            price += body.toll;
        }
        return price;
    }
    [[nodiscard]] bool is_goal(Point at) const { return !in_any(lanes_, walker_.box_at(spot(at))); }
    [[nodiscard]] int estimate(Point) const { return 0; }

private:
    static constexpr int flight_toll = 6 * SideSearch::straight;

    Point pushed_;
};

class RoundQuest : public Quest {
public:
    using Quest::Quest;

    /// Chooses where to rejoin the way: a little past the first obstruction, or as far on as it can.
    /// Returns the index in `way` of the spot that it heads for.
    [[nodiscard]] std::optional<std::size_t> aim(bool farthest) {
        const Errand& errand = walker_.errand();
        const CrowdData& crowd = walker_.crowd();
        const std::size_t sight = errand.strayed + static_cast<std::size_t>(SideSearch::radius * stride);
        const auto wanted = static_cast<std::size_t>(walker_.span());
        std::optional<std::size_t> chosen;
        std::size_t run = 0;
        for (std::size_t ahead = errand.strayed; ahead < std::min(sight, errand.way.size()); ++ahead) {
            const std::size_t index = errand.way.size() - 1 - ahead;
            if (index > 0 && ahead % stride != 0) continue;
            const Point place = errand.way[index];
            const bool is_open = is_clear(walker_.box_at(place), crowd.bodies, crowd.lanes);
            run = is_open ? run + stride : 0;
            if (!is_open && !farthest && !obstructed_) chosen.reset();
            obstructed_ = obstructed_ || !is_open;
            if (is_open) chosen = index;
            if (run > wanted && !farthest && (obstructed_ || errand.strayed > 0)) break;
        }
        // Where many share a goal its middle fills up, and any spot near enough will do.
        const auto within = static_cast<std::size_t>(errand.options.within);
        anywhere_at_goal_ = within > 0 && errand.way.size() < sight + within;
        if (!chosen && anywhere_at_goal_) chosen = 0;
        if (chosen) target_ = errand.way[*chosen];
        if (chosen) first_ = *chosen;
        return chosen;
    }

    [[nodiscard]] int cost(Point at, Point step) const {
        const bool is_open =
            walker_.can_step(spot(at), step) && is_clear(walker_.box_at(spot(at + step)), bodies_, lanes_);
        return is_open ? length_of(step) : 0;
    }
    [[nodiscard]] bool is_goal(Point at) const {
        return joint_at(spot(at)) || (anywhere_at_goal_ && walker_.is_at_goal(spot(at)));
    }
    [[nodiscard]] int estimate(Point at) const {
        const Point gap = target_ - spot(at);
        const int x = std::abs(gap.x);
        const int y = std::abs(gap.y);
        // A fifth too high, which spares most of the nodes and costs little length.
        return (SideSearch::straight + 1) * std::max(x, y) + 2 * std::min(x, y);
    }

    /// The index in `way` of a spot about the target that `place` is, or is one step short of.
    [[nodiscard]] std::optional<std::size_t> joint_at(Point place) const {
        if (line_steps(place, target_) > stride + 1) return std::nullopt;
        const std::vector<Point>& way = walker_.errand().way;
        const std::size_t lowest = first_ - std::min<std::size_t>(first_, stride);
        for (std::size_t index = lowest; index <= first_; ++index) {
            const Point step = way[index] - place;
            if (step == Point{}) return index;
            if (stride > 1 && line_steps({}, step) == 1 && walker_.can_step(place, step)) return index;
        }
        return std::nullopt;
    }

private:
    Point target_;
    std::size_t first_ = 0;
    bool obstructed_ = false;
    bool anywhere_at_goal_ = false;
};

}  // namespace

bool plan_escape(const Walker& walker, Point spot, Point pushed, int budget) {
    EscapeQuest quest(walker, spot, budget, pushed);
    return quest.search(quest, walker.errand().escape);
}

bool plan_way_round(const Walker& walker, Point spot, int budget) {
    Errand& errand = walker.errand();
    RoundQuest quest(walker, spot, budget);
    std::vector<Point> path;
    if (!quest.aim(errand.failures % 2 == 1) || !quest.search(quest, path)) return false;
    const std::optional<std::size_t> joint = quest.joint_at(path.front());
    const bool stops_short = joint && errand.way[*joint] != path.front();
    errand.way.resize(joint.value_or(0) + (stops_short ? 1 : 0));
    errand.way.insert(errand.way.end(), path.begin(), path.end());
    errand.strayed = 0;
    return true;
}

}  // namespace walkbake::crowd_state
