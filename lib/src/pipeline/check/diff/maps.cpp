// Which maps of two revisions are one, how they line up, and the steps that compare them.
#include "revisions.hpp"

#include <algorithm>
#include <map>

namespace walkbake::check {
namespace {

/// In pixels, by how much most of the points and links have moved that have a name or destination of their
/// own.
std::optional<Point> usual_move(const Revisions& revisions) {
    std::map<std::string, std::array<std::vector<Point>, 2>> places;
    for (const Revision revision : {earlier, later}) {
        const World& world = *revisions.worlds[revision];
        for (const WorldPoint& point : revisions.map(revision).points)
            places[std::string(world.own_name(point))][revision].push_back(point.at);
        for (const std::size_t link : revisions.map(revision).links_out)
            places["\n" + world.links()[link].to][revision].push_back(world.links()[link].at);
    }
    std::map<std::pair<int, int>, int> votes;
    std::optional<Point> usual;
    int most = 0;
    for (const auto& [name, at] : places) {
        if (at[earlier].size() != 1 || at[later].size() != 1) continue;
        const Point move = at[later][0] - at[earlier][0];
        if (const int count = ++votes[{move.x, move.y}]; count > most) {
            most = count;
            usual = move;
        }
    }
    return usual;
}

Point in_bits(const Revisions& revisions, Point shift) {
    return revisions.map().lattice.bit_at(revisions.map(earlier).lattice.pixel_of({}) + shift).index();
}

/// In pixels. A map that is resized at its left or top keeps its origin, though all in it moves.
Point shift_between(const Revisions& revisions) {
    const Level& old = *revisions.views[earlier]->level;
    const Level& now = *revisions.views[later]->level;
    Point best = old.scene().origin - now.scene().origin;
    if (old.size() == now.size()) return best;
    const auto changed_bits = [&](Point shift) {
        Bitmap was_free = old.walls();
        Bitmap is_free = now.walls();
        invert(was_free);
        invert(is_free);
        const std::int64_t both = count_set(was_free) + count_set(is_free);
        Bitmap kept = cropped(was_free, is_free.rect().moved(Point{} - in_bits(revisions, shift)));
        blend(kept, is_free, {}, Blend::intersect);
        // What the new size itself adds or takes says nothing.
        return both - 2 * count_set(kept) - std::abs(count_set(was_free) - count_set(is_free));
    };
    const Point growth{now.size().w - old.size().w, now.size().h - old.size().h};
    std::int64_t to_beat = changed_bits(best) / 2;
    for (const Point shift :
         {usual_move(revisions).value_or(best), Point{growth.x, 0}, Point{0, growth.y}, growth}) {
        if (const std::int64_t changed = changed_bits(shift); changed < to_beat) {
            to_beat = changed;
            best = shift;
        }
    }
    return best;
}

bool has_same_walls(const World& before, std::size_t old, const World& after, std::size_t map) {
    return before.map(old).lattice.bits() == after.map(map).lattice.bits() &&
           before.level(old)->walls() == after.level(map)->walls();
}

/// Whether a link that led to the one leads to the other.
bool has_same_way_in(const World& before, std::size_t old, const World& after, std::size_t map) {
    for (const std::size_t led : before.map(old).links_in)
        for (const std::size_t leads : after.map(map).links_in)
            if (const WorldLink& was = before.links()[led];
                was.at == after.links()[leads].at &&
                before.map(was.map).name == after.map(after.links()[leads].map).name)
                return true;
    return false;
}

}  // namespace

Finding Revisions::finding_at(const NamedBody& body, Bit bit, std::string rule, std::string message) const {
    Finding finding =
        flaw_at(map(), views[later]->index, body, map().lattice.pixel_of(bit), std::move(message)).finding;
    finding.rule = std::move(rule);
    finding.place = {finding.file};
    return finding;
}

Finding Revisions::note_at(Point at, std::string rule, std::string kind, std::string message) const {
    Finding note = finding_at(views[later]->level->default_body(), map().lattice.bit_at(at), std::move(rule),
                              std::move(message));
    note.severity = Severity::warning;
    note.is_note = true;
    note.at = at;
    note.details = {{"kind", std::move(kind)}};
    return note;
}

std::vector<std::optional<std::size_t>> pair_maps(const World& before, const World& after) {
    std::vector<std::optional<std::size_t>> pairs(after.maps().size());
    std::map<std::string, std::size_t> gone;
    for (std::size_t old = 0; old < before.maps().size(); ++old)
        gone.emplace(after.source().is_lone ? after.map(0).name : before.map(old).name, old);
    std::vector<std::size_t> came;
    for (std::size_t map = 0; map < pairs.size(); ++map) {
        const WorldMap& own = after.map(map);
        const auto namesake = gone.extract(own.name);
        if (!namesake && !own.error) came.push_back(map);
        if (namesake && !own.error && !before.map(namesake.mapped()).error) pairs[map] = namesake.mapped();
    }
    for (const auto is_renamed : {has_same_walls, has_same_way_in}) {
        for (const std::size_t map : came) {
            const auto renamed = std::find_if(gone.begin(), gone.end(), [&](const auto& old) {
                return !pairs[map] && !before.map(old.second).error &&
                       is_renamed(before, old.second, after, map);
            });
            if (renamed != gone.end()) pairs[map] = gone.extract(renamed).mapped();
        }
    }
    return pairs;
}

void compare_map(Diff& diff, Revisions revisions, std::span<const WorldPoint> watched) {
    const MapView& now = *revisions.views[later];
    if (revisions.map(earlier).lattice.has_tiles() != now.info.lattice.has_tiles())
        return now.level->session().warn(
            {now.info.file}, "only one revision has tile movement, so its walls are not compared");
    diff.shift = shift_between(revisions);
    revisions.shift = in_bits(revisions, diff.shift);
    add_changed_walls(diff, revisions);
    add_changed_objects(diff, revisions);
    for (const WorldPoint& point : watched) {
        if (point.map != now.index) continue;
        const auto is_it = [&](const SharedPoint& other) { return other.name == point.name; };
        if (std::any_of(revisions.points.begin(), revisions.points.end(), is_it)) continue;
        const Bit bit = now.info.lattice.bit_at(point.at);
        revisions.points.push_back({point.name, {Bit::at(bit.index() - revisions.shift), bit}});
    }

    const auto has_stayed = [&](const SharedPoint& point) {
        return revisions.in_later(earlier, point.at[earlier]) == point.at[later];
    };
    const bool is_same =
        diff.walls.empty() && std::all_of(revisions.points.begin(), revisions.points.end(), has_stayed);
    for (const NamedBody* body : now.level->bodies()) {
        if (is_same && revisions.shape(earlier, *body) == body->body) continue;
        add_connections(diff, revisions, *body);
        add_routes(diff, revisions, *body);
    }
}

}  // namespace walkbake::check
