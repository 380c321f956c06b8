#include "../explain/cause_finder.hpp"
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
std::vector<std::string> maps_beyond(const Reach& game, std::vector<NodeId> nodes) {
    std::vector<std::string> names;
    std::set<NodeId> seen;
    while (!nodes.empty()) {
        const NodeId node = nodes.back();
        nodes.pop_back();
        if (game.got.nodes[node] || !seen.insert(node).second) continue;
        const std::size_t map = game.graph.map_of(node);
        if (node == game.graph.node_of(map, no_region)) names.push_back(game.world().map(map).name);
        nodes.insert(nodes.end(), game.graph.nodes().after[node].begin(),
                     game.graph.nodes().after[node].end());
    }
    return names;
}

class LinkCheck {
public:
    explicit LinkCheck(const Reach& game)
        : game_(game), world_(game.world()), anyhow_(game.from_every_landing()), causes_(anyhow_) {}

    Flaws run() {
        if (!world_.source().start.empty()) {
            const Rule asking{{"link"}};
            flaws_ = misfit_starts(game_, {asking, std::nullopt, game_.graph.body()});
        }
        for (const WorldMap& map : world_.maps()) {
            for (const std::size_t index : map.links_out) {
                const WorldLink& link = world_.links()[index];
                if (link.fault != LinkFault::none) add_fault(index);
                if (link.landing && game_.graph.landing_of(index)->is_blocked) add_blocked(index);
                const bool can_tell = world_.is_playable() && anyhow_.visits(link.map);
                if (can_tell && !anyhow_.comes_to(index)) add_sealed(index);
            }
        }
        return std::move(flaws_);
    }

private:
    /// `what` follows the link's name and place.
    Flaw& add(std::size_t index, const std::string& kind, const std::string& what) {
        const WorldLink& link = world_.links()[index];
        const WorldMap& map = world_.map(link.map);
        Flaw& flaw = flaws_.emplace_back(
            flaw_at(map, link.map, game_.graph.body(), link.at,
                    fmt::format("{} at {} {}", text_of(link), map.text_of(link.at), what)));
        Finding& finding = flaw.finding;
        finding.place = link.place;
        finding.subject = fmt::format("{} to {}", kind, link.to);
        finding.details = {{"kind", kind}, {"to", link.to}};
        if (!link.name.empty()) finding.details.push_back({"link", link.name});
        if (!link.anywhere) finding.area = hull(finding.area, map.lattice.pixels_in(link.zone.area.box));
        flaw.is_cause = true;
        return flaw;
    }

    void add_fault(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        Flaw& flaw = add(index, kind_name(link.fault),
                         fmt::format("leads to {}, but {}", quote(link.to), link.problem));
        flaw.causes = {cause_id_of(game_.graph, index)};
        if (!link.to_map) return;
        if (link.fault == LinkFault::no_map)
            flaw.finding.details.push_back({"suggestion", world_.map(*link.to_map).name});
        if (game_.visits(*link.to_map) || !game_.comes_to(index)) return;
        // Where it was meant to land is not known, so the largest region stands in.
        const WorldGraph& graph = game_.graph;
        NodeId largest = graph.node_of(*link.to_map, no_region);
        for (RegionId region = 1; region <= graph.regions_of(*link.to_map).count; ++region)
            if (const NodeId node = graph.node_of(*link.to_map, region);
                graph.extent_of_node(node).pixels > graph.extent_of_node(largest).pixels)
                largest = node;
        flaw.maps = maps_beyond(game_, {largest});
    }

    void add_blocked(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        const WorldMap& there = world_.map(*link.to_map);
        const Landing& landing = *game_.graph.landing_of(index);
        const char* const stuck = there.lattice.has_tiles() ? "it cannot even step out of that cell"
                                                            : "it fits nowhere in that map";
        const auto nearest = landing.entries.empty()
                                 ? std::nullopt
                                 : std::optional(there.lattice.pixel_of(landing.entries[0]));
        Flaw& flaw =
            add(index, "blocked",
                fmt::format("leads to {}, where {} cannot stand; {}", quote(link.to),
                            text_of(there, game_.graph.body()),
                            nearest ? "the nearest free position is " + there.text_of(*nearest) : stuck));
        flaw.causes = {{CauseId::Kind::landing, index}};
        flaw.finding.details.push_back({"to_map", there.name});
        flaw.finding.details.push_back({"landing", *link.landing});
        flaw.finding.details.push_back({"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()});
    }

    void add_sealed(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        const Flaw cause = flaw_of(game_.graph, causes_.of_link(index));
        Flaw& flaw = add(index, "sealed",
                         fmt::format("to {} cannot be walked to: {}", quote(link.to), cause.finding.message));
        if (link.node_at)
            flaw.finding.message +=
                R"(; if an ability gets the player there, give this door a link of its own with "anywhere": true)";
        // No stray tile is that thick, so the link is likelier to lie in a room of its own.
        constexpr int many_cells = 8;
        if (cause.finding.detail<int>("cells") > many_cells && !link.node_at)
            flaw.finding.message +=
                "; no link lands on its side, so if a script leads there, add that as a link";
        flaw.causes = {cause_id_of(game_.graph, index), cause.causes.front()};
        if (game_.visits(link.map)) flaw.maps = maps_beyond(game_, {game_.graph.node_of_link(index)});

        Finding& finding = flaw.finding;
        for (const Detail& detail : cause.finding.details)
            if (detail.key != "link" && (cause.map == link.map || detail.key != "key_at"))
                finding.details.push_back(detail);
        if (cause.map != link.map) return;
        finding.details.push_back({"blocked_at", cause.finding.at});
        finding.area = hull(finding.area, cause.finding.area);
        finding.route = cause.finding.route;
        finding.figure = cause.finding.figure;
        finding.figure_at = cause.finding.figure_at;
        add_vantage(flaw, game_);
        if (!finding.vantage) add_vantage(flaw, anyhow_);
    }

    const Reach& game_;
    const World& world_;
    Reach anyhow_;  ///< Begun at every landing too.
    CauseFinder causes_;
    Flaws flaws_;
};

Flaws check_links(Checker& checker, std::span<const Entry> /*settings*/) {
    return LinkCheck(checker.game()).run();
}

bool may_have_links(const World& world) {
    return !world.source().start.empty() || !world.links().empty();
}

}  // namespace

extern const RuleKind link_rule{"link", OnTheGame{check_links, may_have_links}, Severity::error, "within",
                                "A link leads nowhere or into a wall, or cannot be walked to."};

}  // namespace walkbake::check
