#include "../explain/cause_finder.hpp"
#include "../rule.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>

namespace walkbake::check {
namespace {

class UnvisitedCheck {
public:
    UnvisitedCheck(const Reach& game, std::span<const Entry> settings)
        : game_(game), world_(game.world()), causes_(game) {
        for (const Entry& entry : settings) {
            if (entry.rule.severity) with_severity_.insert(entry.home);
            const auto except = entry.rule.written ? entry.rule.written->find("except") : std::nullopt;
            for (const Json& item : except ? except->one_or_many() : std::vector<Json>{})
                excepted_.push_back(item.string());
        }
    }

    Flaws run() {
        if (game_.origins.empty()) return {};
        for (std::vector<std::size_t>& group : groups_cut_off(game_))
            add_maps(std::move(group));
        for (std::size_t map = 0; map < world_.maps().size(); ++map)
            if (game_.visits(map) && !is_excepted(world_.map(map).name, map))
                for (const MapPart& level : world_.map(map).parts)
                    add_level(map, level);
        return std::move(flaws_);
    }

private:
    [[nodiscard]] bool has_severity(std::size_t map) const {
        return with_severity_.contains(std::nullopt) || with_severity_.contains(map);
    }

    [[nodiscard]] bool is_excepted(const std::string& name, std::optional<std::size_t> map) const {
        return std::any_of(excepted_.begin(), excepted_.end(), [&](const std::string& pattern) {
            return matches_pattern(pattern, name) || (map && world_.find_map(pattern) == map);
        });
    }

    /// A map that no link joins to the game may be a draft, or one that only a script leads to.
    Flaw& add(std::size_t map, Point at, const std::string& what, const Flaw& cause, bool is_joined) {
        Flaw& flaw = flaws_.emplace_back(
            flaw_at(world_.map(map), map, game_.graph.body(), at,
                    fmt::format("the {} cannot be reached: {}", what, cause.finding.message)));
        flaw.finding.place = cause.finding.place;
        flaw.doubt = cause.doubt;
        if (cause.map != map && game_.visits(cause.map)) {
            Flaw cut = cause;
            add_vantage(cut, game_);
            flaw.finding.cause = Finding::Elsewhere{cause.map, cause.finding.at, cut.finding.vantage};
        }
        if (!is_joined && !has_severity(map)) flaw.finding.severity = Severity::warning;
        return flaw;
    }

    [[nodiscard]] bool is_joined_to_game(std::size_t map) const {
        const auto joins = [this](std::size_t index) {
            const WorldLink& link = world_.links()[index];
            return link.landing && (game_.visits(link.map) || game_.visits(*link.to_map));
        };
        const WorldMap& own = world_.map(map);
        return std::any_of(own.links_in.begin(), own.links_in.end(), joins) ||
               std::any_of(own.links_out.begin(), own.links_out.end(), joins);
    }

    /// A flaw for each map, so that a baseline accepts them one by one. Those of a group are told as one,
    /// which is an error if any is. So one more map behind a cut that is accepted is only a warning.
    void add_maps(std::vector<std::size_t> group) {
        const CauseId id{CauseId::Kind::unvisited, group.front()};
        std::erase_if(group, [this](std::size_t map) {
            return world_.map(map).is_left_out || is_excepted(world_.map(map).name, map);
        });
        if (group.empty()) return;
        const Flaw cause = flaw_of(game_.graph, causes_.of_maps(group));
        // The map that a link from outside would lead to speaks for the others.
        std::stable_partition(group.begin(), group.end(), [&](std::size_t map) {
            if (map == cause.map) return true;
            const std::vector<std::size_t>& links = world_.map(cause.map).links_out;
            return game_.visits(cause.map) && std::any_of(links.begin(), links.end(), [&](std::size_t link) {
                       return world_.links()[link].to_map == map;
                   });
        });
        for (const std::size_t index : group) {
            const WorldMap& map = world_.map(index);
            const Rect all = Rect::at({}, map.lattice.size());
            const Point at =
                map.links_in.empty() ? centre_of(all) : *world_.links()[map.links_in.front()].landing;
            Flaw& flaw = add(index, at, "map " + text_of(map), cause, is_joined_to_game(index));
            flaw.finding.subject = map.name;
            for (const Detail& detail : cause.finding.details)
                if (detail.key == "needs") flaw.finding.details.push_back(detail);
            flaw.finding.area = all;
            flaw.fails_if_was_reached = !has_severity(index);
            flaw.causes = {id};
            flaw.may_come_of = cause.causes;
            flaw.maps = {map.name};
        }
    }

    /// One of the levels that were joined into a map.
    void add_level(std::size_t index, const MapPart& level) {
        const WorldMap& map = world_.map(index);
        const Zone zone{map.lattice.bits_under(level.rect), false};
        const std::vector<NodeId> nodes = game_.graph.nodes_in(index, zone);
        if (nodes.empty() || game_.got.holds_any(nodes) || is_excepted(level.name, std::nullopt)) return;
        const auto leads_in = [&](std::size_t number) {
            const WorldLink& link = world_.links()[number];
            return level.rect.contains(*link.landing) &&
                   (link.map == index ? game_.comes_to(number) : game_.visits(link.map));
        };
        const auto leads_out = [&](std::size_t number) {
            const Landing* landing = game_.graph.landing_of(number);
            return level.rect.contains(world_.links()[number].at) && landing != nullptr &&
                   game_.got.nodes[landing->node];
        };
        const bool is_joined = std::any_of(map.links_in.begin(), map.links_in.end(), leads_in) ||
                               std::any_of(map.links_out.begin(), map.links_out.end(), leads_out);
        const WorldPoint middle{index, level.name, centre_of(level.rect)};
        const Flaw cause = flaw_of(game_.graph, causes_.of_goal(middle, zone));
        Flaw& flaw = add(index, middle.at, "level " + level.name + in_map(map), cause, is_joined);
        flaw.finding.subject = level.name;
        flaw.finding.area = level.rect;
        flaw.finding.level = level.name;
    }

    const Reach& game_;
    const World& world_;
    CauseFinder causes_;
    std::set<std::optional<std::size_t>>
        with_severity_;  ///< The maps whose entries give one, or none for all.
    std::vector<std::string> excepted_;
    Flaws flaws_;
};

Flaws check_unvisited(Checker& checker, std::span<const Entry> settings) {
    return UnvisitedCheck(checker.game(), settings).run();
}

bool has_maps_to_visit(const World& world) {
    return world.is_playable() && (!world.source().start.empty() || !world.map(0).parts.empty());
}

}  // namespace

extern const RuleKind unvisited_rule{"unvisited",
                                     OnTheGame{check_unvisited, has_maps_to_visit},
                                     Severity::error,
                                     "except",
                                     "No play enters some maps.",
                                     true};

}  // namespace walkbake::check
