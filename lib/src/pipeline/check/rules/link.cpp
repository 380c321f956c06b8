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
        : game_(game), world_(game.world()), anyhow_(game.from_every_landing()), causes_(anyhow_),
          causes_in_play_(game) {}

    Flaws run() {
        if (!world_.source().start.empty()) {
            const Rule asking{{"link"}};
            flaws_ = misfit_starts(game_, {asking, std::nullopt, game_.graph.body()});
        }
        for (const WorldMap& map : world_.maps()) {
            for (const std::size_t index : map.links_out) {
                const WorldLink& link = world_.links()[index];
                if (link.fault != LinkFault::none) add_fault(index);
                if (!link.why_deaf.empty()) add_deaf(index);
                if (lands_in_wall(index)) add_blocked(index);
                if (world_.is_playable() && is_sealed(index)) add_sealed(index);
                if (world_.is_playable() && never_opens(index)) add_locked(index);
            }
        }
        return std::move(flaws_);
    }

private:
    [[nodiscard]] bool lands_in_wall(std::size_t index) const {
        const WorldLink& link = world_.links()[index];
        if (!link.landing || !game_.graph.landing_of(index)->is_blocked) return false;
        const MapStory* there = world_.map(*link.to_map).story.get();
        return !(link.story && link.story->is_guess) &&
               !(there != nullptr && there->is_perch(game_.graph.landing_of(index)->at));
    }

    [[nodiscard]] bool is_sealed(std::size_t index) const {
        const WorldLink& link = world_.links()[index];
        const bool is_walked = anyhow_.visits(link.map) && (game_.visits(link.map) || !game_.sees(link.map));
        return is_walked && !anyhow_.comes_to(index) && (!link.story || link.story->may_be_sealed);
    }

    /// Whether a story shows the map, and has doors there for a player who never walks in it.
    [[nodiscard]] bool is_meant_for_walking(std::size_t map) const {
        const std::vector<std::size_t>& links = world_.map(map).links_out;
        return game_.sees(map) && !game_.visits(map) &&
               std::any_of(links.begin(), links.end(), [this](std::size_t link) {
                   return world_.links()[link].story && world_.links()[link].story->may_be_sealed;
               });
    }

    /// The story keeps a door shut, and so a part of a map, or one that only a cutscene shows. `unvisited`
    /// tells of other maps.
    [[nodiscard]] bool never_opens(std::size_t index) const {
        const WorldLink& link = world_.links()[index];
        const Landing* landing = game_.graph.landing_of(index);
        if (!link.story || link.needs.empty() || landing == nullptr || landing->is_blocked ||
            !game_.comes_to(index) || game_.got.nodes[landing->node])
            return false;
        return link.story->is_guess ? !link.anywhere && is_meant_for_walking(landing->map)
                                    : game_.sees(landing->map);
    }

    /// Whether a play takes another lane of its doorway, or another door of its map to the same cell.
    [[nodiscard]] bool has_open_lane(std::size_t index) const {
        const WorldMap& map = world_.map(world_.links()[index].map);
        std::vector<std::size_t> lanes{index};
        for (std::size_t i = 0; i < lanes.size(); ++i) {
            const WorldLink& lane = world_.links()[lanes[i]];
            for (const std::size_t other : map.links_out) {
                const WorldLink& link = world_.links()[other];
                const int steps =
                    steps_between(map.lattice.bit_at(link.at).index(), map.lattice.bit_at(lane.at).index());
                if ((steps > 1 && link.to != lane.to) || link.anywhere || link.to_map != lane.to_map ||
                    std::find(lanes.begin(), lanes.end(), other) != lanes.end())
                    continue;
                if (game_.got.nodes[game_.graph.node_of_link(other)]) return true;
                lanes.push_back(other);
            }
        }
        return false;
    }

    /// A fault in a story troubles only a player who meets it.
    void doubt_unless(Flaw& flaw, const WorldLink& link, bool is_met) const {
        if (!link.story || world_.source().start.empty()) return;
        if (!game_.visits(link.map)) {
            flaw.doubt = "no play enters this map";
        } else if (!is_met) {
            flaw.doubt = "no play takes it";
        }
    }

    [[nodiscard]] bool is_taken(std::size_t index) const {
        return game_.comes_to(index) && world_.links()[index].needs.empty();
    }

    /// `"Map002:3,4"`, and that map's title if it has one.
    [[nodiscard]] std::string target_text(const WorldLink& link) const {
        const bool has_title =
            link.to_map && link.fault != LinkFault::no_map && !world_.map(*link.to_map).title.empty();
        return quote(link.to) + (has_title ? " in " + quote(world_.map(*link.to_map).title) : "");
    }

    /// `what` follows the link's name and place.
    Flaw& add(std::size_t index, const std::string& kind, const std::string& what) {
        const WorldLink& link = world_.links()[index];
        const WorldMap& map = world_.map(link.map);
        Flaw& flaw =
            flaws_.emplace_back(flaw_at(map, link.map, game_.graph.body(), link.at,
                                        fmt::format("{} at {}{} {}", text_of(link), map.text_of(link.at),
                                                    link.story ? in_map(map) : "", what)));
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
                         fmt::format("leads to {}, but {}", target_text(link), link.problem));
        doubt_unless(flaw, link, is_taken(index));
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

    void add_deaf(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        Flaw& flaw = add(
            index, "deaf",
            fmt::format(R"(to {} never fires: {}; if a script takes it, give its link "trigger": "choice")",
                        target_text(link), link.why_deaf));
        flaw.is_cause = false;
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
                fmt::format("leads to {}, where {} cannot stand; {}", target_text(link),
                            text_of(there, game_.graph.body()),
                            nearest ? "the nearest free position is " + there.text_of(*nearest) : stuck));
        flaw.causes = {{CauseId::Kind::landing, index}};
        doubt_unless(flaw, link, is_taken(index));
        doubt_by_map(flaw, there);
        flaw.finding.details.push_back({"to_map", there.name});
        flaw.finding.details.push_back({"landing", *link.landing});
        flaw.finding.details.push_back({"nearest", nearest ? Detail::Value(*nearest) : Detail::Value()});
    }

    void add_sealed(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        const Flaw cause = flaw_of(
            game_.graph, (link.story && game_.visits(link.map) ? causes_in_play_ : causes_).of_link(index));
        Flaw& flaw =
            add(index, "sealed",
                fmt::format("to {} cannot be walked to: {}", target_text(link), cause.finding.message));
        flaw.doubt = cause.doubt;
        doubt_unless(flaw, link, true);
        if (link.story && !link.needs.empty()) doubt_unless(flaw, link, false);
        if (link.story && has_open_lane(index)) flaw.doubt = "another way leads to the same place";
        if (link.story) flaw.identity = cause_id_of(game_.graph, index);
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

    void add_locked(std::size_t index) {
        const WorldLink& link = world_.links()[index];
        Flaw& flaw = add(index, "locked", "to " + target_text(link));
        add_unmet(flaw, game_.graph, causes_in_play_.unmet_of(link.needs.front().text), " needs ");
        if (game_.visits(*link.to_map)) flaw.finding.severity = Severity::warning;
        flaw.is_cause = false;
        flaw.causes.clear();
    }

    const Reach& game_;
    const World& world_;
    Reach anyhow_;  ///< Begun at every landing too.
    CauseFinder causes_;
    CauseFinder causes_in_play_;  ///< A story's keys are explained by real plays.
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
