// What an edit closed or opened.
#include "../explain/blockage_finder.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"
#include "revisions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

/// Under tile movement each takes a search of the regions.
constexpr std::size_t most_sides = 256;

/// Ground that lies in one region in each revision, or a point that lies in none in one of them.
struct SharedGround {
    std::array<RegionId, 2> region;
    std::array<Bit, 2> at;
    std::vector<std::string> points = {};
    std::int64_t positions = 0;
};

/// The way from one side to another, which one revision has and the other has not.
struct Parting {
    const SharedGround* from;
    const SharedGround* to;
    Revision apart;
};

/// The place that parts two sides, in the bits of the later revision.
struct Cut {
    Bit at;
    std::optional<Blockage> blockage = {};
};

Blockage moved_by(Blockage blockage, Point shift) {
    const auto move = [shift](Bit& bit) { bit = Bit::at(bit.index() + shift); };
    std::for_each(blockage.cells.begin(), blockage.cells.end(), move);
    std::for_each(blockage.route.begin(), blockage.route.end(), move);
    for (Rect& wall : blockage.walls)
        wall = wall.moved(shift);
    for (Blockage::ShutSide& side : blockage.sides)
        move(side.cell);
    move(blockage.at);
    move(blockage.position);
    return blockage;
}

/// One body in both revisions.
class Connections {
public:
    Connections(const Revisions& revisions, const NamedBody& body)
        : revisions_(revisions), map_(revisions.map()), body_(body) {
        for (const Revision revision : {earlier, later}) {
            MapView& view = *revisions.views[revision];
            spaces_[revision] = view.spaces.space(revisions.shape(revision, body));
            if (map_.lattice.has_tiles())
                graphs_[revision] = region_graph(spaces_[revision]->free.open, view.level->tiling(), {});
            find_ground_in_play(revision);
        }
        find_sides();
    }

    void add_to(Diff& diff) {
        std::set<std::pair<int, int>> told;
        std::size_t count = 0;
        for (const Parting& parting : map_.lattice.has_tiles() ? one_way_partings() : two_way_partings()) {
            if (count == most_diff_findings) {
                ++diff.omitted;
                continue;
            }
            Finding finding = describe(parting);
            if (is_in_play(*parting.from, parting.apart) && is_in_play(*parting.to, parting.apart))
                diff.cuts_within_play.push_back(finding.at);
            if (is_furnished(parting, diff)) excuse(finding, "the edit puts something new there");
            // With one-way steps, one cut can part many pairs of sides.
            if (map_.lattice.has_tiles() && !told.emplace(finding.at.x, finding.at.y).second) continue;
            diff.connections.push_back(std::move(finding));
            ++count;
        }
    }

private:
    [[nodiscard]] const Regions& regions(Revision revision) const {
        return map_.lattice.has_tiles() ? graphs_[revision].regions : spaces_[revision]->regions;
    }

    [[nodiscard]] LockedGraph steps_in(Revision revision) const {
        return {{regions(revision).count + 1, graphs_[revision].steps}, 0};
    }

    /// What joins two hollows in a wall, or parts them, is nothing to the player.
    void find_ground_in_play(Revision revision) {
        in_play_[revision].assign(regions(revision).count + 1, true);
        if (!revisions_.is_selective()) return;
        std::vector<RegionId> used;
        for (const SharedPoint& point : revisions_.points)
            used.push_back(regions(revision).holding(point.at[revision]));
        for (const Zone& zone : revisions_.watches[revision]->zones(revisions_.views[revision]->index)) {
            const Patch positions =
                positions_in(zone, revisions_.shape(revision, body_), revisions_.map(revision).lattice);
            for (const RegionId region : regions_under(regions(revision), positions))
                used.push_back(region);
        }
        in_play_[revision] = flood(steps_in(revision), {}, used).nodes;
    }

    [[nodiscard]] bool is_in_play(const SharedGround& side, Revision revision) const {
        return side.region[revision] != no_region && in_play_[revision][side.region[revision]];
    }

    /// Whether it opens unused ground into which the edit also puts a point or a link. That is no leak.
    [[nodiscard]] bool is_furnished(const Parting& parting, const Diff& diff) const {
        const auto is_new_there = [&](const Finding& note) {
            const Bit bit = Bit::at(map_.lattice.bit_at(note.at).index() - revisions_.shift);
            return note.detail<std::string>("kind") == "came" && parting.to->region[earlier] != no_region &&
                   regions(earlier).holding(bit) == parting.to->region[earlier];
        };
        return parting.apart == earlier && !is_in_play(*parting.to, earlier) &&
               (std::any_of(diff.points.begin(), diff.points.end(), is_new_there) ||
                std::any_of(diff.links.begin(), diff.links.end(), is_new_there));
    }

    /// Those with points first, in the points' order; then those in play, and of those the largest.
    void find_sides() {
        using Pair = std::array<RegionId, 2>;
        const Regions& old = regions(earlier);
        const Regions& now = regions(later);
        std::map<Pair, std::size_t> named;
        for (const SharedPoint& point : revisions_.points) {
            const Pair pair{old.holding(point.at[earlier]), now.holding(point.at[later])};
            const bool stands = pair[earlier] != no_region && pair[later] != no_region;
            const bool has_moved = revisions_.in_later(earlier, point.at[earlier]) != point.at[later];
            if (point.is_checked && (has_moved || !stands)) continue;
            const std::size_t index =
                stands ? named.emplace(pair, sides_.size()).first->second : sides_.size();
            if (index == sides_.size()) sides_.push_back({pair, point.at});
            sides_[index].points.push_back(point.name);
        }

        const Point shift = revisions_.shift;
        std::map<Pair, Extent> shared;
        for (int y = std::max(0, shift.y); y < std::min(old.height() + shift.y, now.height()); ++y)
            for_each_overlap(old.row(y - shift.y), shift.x, now.row(y),
                             [&](const auto& a, const auto& b, int begin, int end) {
                                 shared[{a.region, b.region}].add(begin, end, y);
                             });
        const auto first_unnamed = std::ssize(sides_);
        // Where rules say what matters, a few cells that none of them uses are only an island.
        const int min_cells = revisions_.is_selective() ? default_island_cells + 1 : 4;
        const std::int64_t min_area = map_.lattice.has_tiles()
                                          ? min_cells
                                          : std::max<std::int64_t>(16, extent_of(body_.body).size().area());
        for (const auto& [pair, extent] : shared) {
            const Point centre = centre_of(extent.bounds);
            const Point at = Pair{old.at(centre - shift), now.at(centre)} == pair ? centre : extent.inside;
            if (extent.pixels >= min_area && !named.contains(pair))
                sides_.push_back({pair, {Bit::at(at - shift), Bit::at(at)}, {}, extent.pixels});
        }
        const auto rank = [this](const SharedGround& side) {
            return std::pair(int{is_in_play(side, earlier)} + int{is_in_play(side, later)}, side.positions);
        };
        std::stable_sort(sides_.begin() + first_unnamed, sides_.end(),
                         [&](const SharedGround& a, const SharedGround& b) { return rank(a) > rank(b); });
    }

    /// Each side against the first that shares its region in one revision.
    [[nodiscard]] std::vector<Parting> two_way_partings() const {
        std::vector<Parting> partings;
        for (const Revision joined : {earlier, later}) {
            const Revision apart = joined == earlier ? later : earlier;
            std::map<RegionId, const SharedGround*> mains;
            for (const SharedGround& side : sides_)
                if (side.region[apart] != no_region) mains.emplace(side.region[joined], &side);
            for (const SharedGround& side : sides_) {
                const SharedGround* main = mains.emplace(side.region[joined], &side).first->second;
                if (main != &side && is_in_play(side, joined)) partings.push_back({main, &side, apart});
            }
        }
        return partings;
    }

    /// Each side against the first that it leads to, or is led to from, in just one revision.
    [[nodiscard]] std::vector<Parting> one_way_partings() const {
        const std::size_t count = std::min(sides_.size(), most_sides);
        std::array<std::vector<Attained>, 2> floods;
        for (const Revision revision : {earlier, later}) {
            const LockedGraph graph = steps_in(revision);
            for (std::size_t i = 0; i < count; ++i)
                floods[revision].push_back(flood(graph, {}, {&sides_[i].region[revision], 1}));
        }
        const auto leads = [&](Revision revision, std::size_t from, std::size_t to) {
            const RegionId region = sides_[to].region[revision];
            return region != no_region && floods[revision][from].nodes[region];
        };
        const auto stands = [&](std::size_t i) {
            return sides_[i].region[earlier] != no_region && sides_[i].region[later] != no_region;
        };
        const auto differs = [&](std::size_t from, std::size_t to) {
            const bool led = leads(earlier, from, to);
            return led != leads(later, from, to) && is_in_play(sides_[from], led ? earlier : later);
        };
        std::vector<Parting> partings;
        for (std::size_t side = 0; side < count; ++side) {
            const std::size_t found = partings.size();
            for (std::size_t main = 0; main < (stands(side) ? side : count) && partings.size() == found;
                 ++main)
                for (const auto& [from, to] : {std::pair(main, side), std::pair(side, main)})
                    if (partings.size() == found && stands(from) && differs(from, to))
                        partings.push_back(
                            {&sides_[from], &sides_[to], leads(earlier, from, to) ? later : earlier});
        }
        return partings;
    }

    /// The fewest cells and sides in the way, of those that the `joined` revision has open.
    [[nodiscard]] std::optional<Blockage> edited_tiles(Revision joined, Bit from, Bit to) const {
        const Revision apart = joined == later ? earlier : later;
        const Point shift = revisions_.shift_of(apart) - revisions_.shift_of(joined);
        const Tiling& other = *revisions_.views[joined]->level->tiling();
        const auto is_open_there = [&](Cell here, Sides one) {
            const Cell cell{here.x + shift.x, here.y + shift.y};
            if (!other.contains(cell) || (other.sides_of(cell) & one) == 0) return false;
            const Cell next = other.beyond(cell, one);
            return spaces_[joined]->free.open.test(next.x, next.y);
        };
        const auto way = BreachSearch(spaces_[apart]->free.open, *revisions_.views[apart]->level->tiling(),
                                      {&from, 1}, Breach::anything, is_open_there)
                             .to(BitArea::of(to).patch());
        return way ? std::optional(way->blockage) : std::nullopt;
    }

    /// Where the edit parted or joined two sides, and the gap there if a smaller body passes in both
    /// revisions.
    Cut find_cut(const Parting& parting) {
        const Revision apart = parting.apart;
        const Bit from = parting.from->at[apart];
        const Bit to = parting.to->at[apart];
        const Point shift = revisions_.shift_of(apart);
        BlockageFinder blockages(*revisions_.views[apart], {revisions_.shape(apart, body_), 0, {from}});
        const Blockage blockage = moved_by(blockages.to({BitArea::of(to), false}), shift);
        const Revision joined = apart == later ? earlier : later;
        if (map_.lattice.has_tiles()) {
            const auto edited = edited_tiles(joined, from, to);
            const Blockage told = edited ? moved_by(*edited, shift) : blockage;
            return {told.at, told};
        }
        const Space& parted = *spaces_[apart];
        const Rect frame = parted.free.open.rect().moved(shift - revisions_.shift_of(joined));
        const auto stretches =
            thinnest_wall(cropped(spaces_[joined]->free.open, frame), parted, from.index(), to.index());
        // No pixel is to blame where it is a point that has moved.
        if (stretches.empty()) return {blockage.at, blockage};
        const auto is_near = [&](Point p) {
            return steps_between(p + shift, blockage.position.index()) <= longer_side(body_.body.size());
        };
        for (const Stretch& stretch : stretches)
            if (blockage.short_by && std::any_of(stretch.begin(), stretch.end(), is_near))
                return {blockage.at, blockage};
        return {Bit::at(middle_of(stretches.front()) + shift)};
    }

    [[nodiscard]] std::string side_text(const SharedGround& side) const {
        if (side.points.empty()) return "the area round " + map_.text_of_bit(side.at[later]);
        if (side.points.size() <= 2) return listed(side.points);
        return fmt::format("{} and {} other points", side.points[0], side.points.size() - 1);
    }

    [[nodiscard]] std::string cut_text(const Cut& cut, bool is_closed) const {
        if (is_closed)
            return cut.blockage ? text_of(map_, *cut.blockage)
                                : "the way is blocked at " + map_.text_of_bit(cut.at);
        if (!cut.blockage || !cut.blockage->short_by)
            return "the way was blocked at " + map_.text_of_bit(cut.at);
        return fmt::format("the gap at {} was {} px too narrow", map_.text_of_bit(cut.at),
                           *cut.blockage->short_by);
    }

    Finding describe(const Parting& parting) {
        const SharedGround& from = *parting.from;
        const SharedGround& to = *parting.to;
        const bool is_closed = parting.apart == later;
        const bool stands = to.region[parting.apart] != no_region;
        const Cut cut =
            stands ? find_cut(parting) : Cut{revisions_.in_later(parting.apart, to.at[parting.apart])};
        const char* const reason_without_place =
            is_closed ? "it cannot stand there" : "it could not stand there";
        Finding finding =
            revisions_.finding_at(body_, cut.at, is_closed ? "closed" : "opened",
                                  fmt::format("{} can {} reach {} from {}: {}", text_of(map_, body_),
                                              is_closed ? "no longer" : "now", side_text(to), side_text(from),
                                              stands ? cut_text(cut, is_closed) : reason_without_place));
        finding.subject = fmt::format("{} to {}", side_text(from), side_text(to));
        finding.details = {{"from", from.points},
                           {"to", to.points},
                           {"from_at", map_.lattice.pixel_of(from.at[later])},
                           {"to_at", map_.lattice.pixel_of(to.at[later])}};
        if (cut.blockage) {
            show_blockage(finding, map_, *cut.blockage, body_.body);
        } else {
            show_body(finding, map_, body_.body, cut.at);
        }
        return finding;
    }

    const Revisions& revisions_;
    const WorldMap& map_;
    const NamedBody& body_;
    std::array<std::shared_ptr<const Space>, 2> spaces_;
    std::array<RegionGraph, 2> graphs_;         ///< Under tile movement.
    std::array<std::vector<bool>, 2> in_play_;  ///< By region, whether a used place leads to it.
    std::vector<SharedGround> sides_;
};

}  // namespace

void excuse(Finding& connection, const std::string& reason) {
    connection.severity = Severity::warning;
    connection.is_note = true;
    connection.message += "; " + reason;
}

void add_connections(Diff& diff, const Revisions& revisions, const NamedBody& body) {
    Connections(revisions, body).add_to(diff);
}

}  // namespace walkbake::check
