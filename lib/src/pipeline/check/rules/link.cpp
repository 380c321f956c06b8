#include "../causes.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace walkbake::check {
namespace {

const char* kind_name(LinkFault fault) {
    if (fault == LinkFault::no_map) return "no_map";
    return fault == LinkFault::no_point ? "no_point" : "outside";
}

/// The maps that the game misses, and that one could go on to from `nodes`.
std::vector<std::string> maps_beyond(const Journey& game, std::vector<WayNode> nodes) {
    std::vector<std::string> names;
    std::set<WayNode> seen;
    while (!nodes.empty()) {
        const WayNode node = nodes.back();
        nodes.pop_back();
        if (game.play.reached[node] || !seen.insert(node).second) continue;
        const std::size_t map = game.graph.map_of(node);
        if (node == game.graph.node_of(map, no_region)) names.push_back(game.world().map(map).name);
        nodes.insert(nodes.end(), game.ways.after(node).begin(), game.ways.after(node).end());
    }
    return names;
}

class LinkCheck {
public:
    explicit LinkCheck(const Journey& game)
        : game_(game), world_(game.world()), anyhow_(game.from_every_landing()), causes_(anyhow_) {}

    Findings run() {
        if (!world_.source().is_lone) {
            const Rule asking{{"link"}};
            findings_ = misfit_starts(game_, {asking, std::nullopt, game_.body});
        }
        for (const WorldMap& map : world_.maps()) {
            for (const std::size_t index : map.links_out) {
                const WorldLink& link = world_.links()[index];
                if (link.fault != LinkFault::none) add_fault(index);
                if (game_.graph.arrival(index) && game_.graph.arrival(index)->is_blocked) add_blocked(index);
                const bool can_tell = world_.has_every_map() && anyhow_.visits(link.map);
                if (can_tell && !anyhow_.comes_to(index)) add_sealed(index);
            }
        }
        return std::move(findings_);
    }

private:
    /// `what` follows the link's name and place.
    Found& add(std::size_t index, const std::string& kind, const std::string& what) {
        const WorldLink& link = world_.links()[index];
        const WorldMap& map = world_.map(link.map);
        Found& found = findings_.emplace_back(
            found_at(map, link.map, game_.body, link.at,
                     fmt::format("{} at {} {}", text_of(link), map.text_of(link.at), what)));
        Finding& finding = found.finding;
        finding.place = link.place;
        finding.subject = fmt::format("{} to {}", kind, link.to);
        finding.details = {{"kind", kind}, {"to", link.to}};
        if (!link.name.empty()) finding.details.push_back({"link", link.name});
        if (!link.anywhere) finding.area = hull(finding.area, map.lattice.pixels_in(link.zone.area.box));
        found.is_cause = true;
        return found;
    }

    void add_fault(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        Found& found = add(index, kind_name(link.fault),
                           fmt::format("leads to {}, but {}", quote(link.to), link.problem));
        found.causes = {Causes::key_of(world_, index, game_.body)};
        if (!link.to_map) return;
        if (link.fault == LinkFault::no_map)
            found.finding.details.push_back({"suggestion", world_.map(*link.to_map).name});
        if (game_.visits(*link.to_map) || !game_.comes_to(index)) return;
        // Where it was meant to land is not known, so the largest region stands in.
        const std::vector<Extent> extents = extents_of(game_.graph.regions_of(*link.to_map));
        const auto is_smaller = [](const Extent& a, const Extent& b) { return a.pixels < b.pixels; };
        const auto largest = std::max_element(extents.begin(), extents.end(), is_smaller) - extents.begin();
        found.maps = maps_beyond(game_, {game_.graph.node_of(*link.to_map, static_cast<RegionId>(largest))});
    }

    void add_blocked(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        const WorldMap& there = world_.map(*link.to_map);
        const Arrival& arrival = *game_.graph.arrival(index);
        const char* const stuck = there.lattice.has_tiles() ? "it cannot even step out of that cell"
                                                            : "it fits nowhere in that map";
        const auto nearest =
            arrival.entries.empty() ? std::nullopt : std::optional(there.pixel_of(arrival.entries[0]));
        Found& found = add(
            index, "blocked",
            fmt::format("leads to {}, where {} cannot stand; {}", quote(link.to), text_of(there, game_.body),
                        nearest ? "the nearest free position is " + there.text_of(*nearest) : stuck));
        found.finding.details.push_back({"to_map", there.name});
        found.finding.details.push_back({"landing", *link.landing});
        found.finding.details.push_back({"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()});
    }

    void add_sealed(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        const Found cause = causes_.of_link(index);
        Found& found =
            add(index, "sealed",
                fmt::format("to {} cannot be walked to: {}", quote(link.to), cause.finding.message));
        // No stray tile is that thick, so the link is likelier to lie in a room of its own.
        constexpr int many_cells = 8;
        if (cause.finding.detail<int>("cells") > many_cells)
            found.finding.message +=
                "; no link lands on its side, so if a script leads there, add that as a link";
        found.causes = {Causes::key_of(world_, index, game_.body), cause.causes.front()};
        if (game_.visits(link.map)) found.maps = maps_beyond(game_, {game_.graph.node_of_link(index)});

        Finding& finding = found.finding;
        for (const Detail& detail : cause.finding.details)
            if (detail.key != "link" && (cause.map == link.map || detail.key != "key_at"))
                finding.details.push_back(detail);
        if (cause.map != link.map) return;
        finding.details.push_back({"blocked_at", cause.finding.at});
        finding.area = hull(finding.area, cause.finding.area);
        finding.route = cause.finding.route;
        finding.figure = cause.finding.figure;
        finding.figure_at = cause.finding.figure_at;
    }

    const Journey& game_;
    const World& world_;
    Journey anyhow_;  ///< Begun at every landing too.
    Causes causes_;
    Findings findings_;
};

Findings check_links(const Checker& /*checker*/, const Journey& game, std::span<const Entry> /*settings*/) {
    return LinkCheck(game).run();
}

bool may_have_links(const World& world) {
    return !world.source().is_lone || !world.links().empty();
}

}  // namespace

extern const RuleKind link_rule{"link", OnTheGame{check_links, may_have_links}, Severity::error, "within",
                                "A link leads nowhere or into a wall, or cannot be walked to."};

}  // namespace walkbake::check
