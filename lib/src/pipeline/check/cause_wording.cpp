// Puts each kind of cause into words.
#include "wording.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

#include <array>

namespace walkbake::check {
namespace {

class CauseWriter {
public:
    explicit CauseWriter(const WorldGraph& graph) : graph_(graph), world_(graph.world()) {}

    Flaw operator()(const WalledOff& wall) const {
        const WorldMap& map = world_.map(wall.map);
        const Point at = wall.blockage ? map.lattice.pixel_of(wall.blockage->at) : wall.goal;
        const CauseId id{CauseId::Kind::wall, wall.map, graph_.body().name, at.x, at.y};
        if (!wall.blockage) return told(wall.map, at, wall.place, "it lies outside the map", id);
        Flaw flaw =
            told(wall.map, at, wall.place,
                 wall.is_on_blocked_cell ? "it lies on a blocked cell" : text_of(map, *wall.blockage), id);
        show_blockage(flaw.finding, map, *wall.blockage, graph_.body_in(wall.map));
        if (const std::string node = wall.blockage->thickness ? world_.node_that_blocks(wall.map, at) : "";
            !node.empty()) {
            flaw.finding.details.push_back({"node", node});
            flaw.finding.message += fmt::format(
                R"(; if a script takes {0} away, add the terrain rule {{"match": {{"id": {0}}}, "is": "ignored"}})",
                quote(node));
        }
        // A script may take him past a wall, but hardly into one.
        if (!wall.is_buried) doubt_by_map(flaw, map);
        return flaw;
    }

    Flaw operator()(const SealedLink& sealed) const {
        const WorldLink& link = world_.links()[sealed.link];
        const WorldMap& map = world_.map(link.map);
        Flaw flaw = (*this)(sealed.wall);
        flaw.finding.message = fmt::format("the way is by {} at {} in {}, but {}", text_of(link),
                                           map.text_of(link.at), text_of(map), flaw.finding.message);
        flaw.causes = {cause_id_of(graph_, sealed.link)};
        return flaw;
    }

    Flaw operator()(const BrokenLink& broken) const {
        const WorldLink& link = world_.links()[broken.link];
        return told(link.map, link.at, link.place,
                    fmt::format("{} in {} leads to {}, but {}", text_of(link), text_of(world_.map(link.map)),
                                quote(link.to), link.problem),
                    cause_id_of(graph_, broken.link));
    }

    Flaw operator()(const LinkInTheWay& bar) const {
        const WorldLink& link = world_.links()[bar.link];
        const WorldMap& map = world_.map(link.map);
        Flaw flaw = told(link.map, link.at, link.place,
                         fmt::format("the way leads over {} at {}{}, which fires on touch", text_of(link),
                                     map.text_of(link.at), in_map(map)),
                         {CauseId::Kind::link_bars, bar.link, graph_.body().name});
        flaw.finding.details = {{"link", link.name}, {"reason", std::string("touch")}};
        flaw.finding.area = hull(flaw.finding.area, map.lattice.pixels_in(link.zone.area.box));
        if (!link.story)
            flaw.finding.message += R"(; if the player may pass over it, give it "trigger": "choice")";
        if (bar.until) add_unmet(flaw, graph_, *bar.until, " until ");
        doubt_by_map(flaw, map);
        return flaw;
    }

    Flaw operator()(const Unlinked& group) const {
        const CauseId id{CauseId::Kind::unlinked, group.first_map};
        std::string text = fmt::format("no link leads {} from a map that can be reached",
                                       group.is_whole_map ? "there" : "to " + text_of(world_.map(group.map)));
        Flaw flaw = told(group.map, group.goal, group.place, text, id);
        if (group.link_out) {
            const WorldLink& link = world_.links()[*group.link_out];
            text += fmt::format(", though one leads from {} to {}", text_of(world_.map(link.map)),
                                text_of(world_.map(*link.to_map)));
            flaw = told(link.map, link.at, link.place, std::move(text), id);
        }
        if (const auto& story = world_.map(group.map).story)
            doubt_by(flaw, story->game->leap.empty() ? story->game->script : story->game->leap);
        return flaw;
    }

    Flaw operator()(const Lockout& lockout) const {
        const LockId lock = lockout.chain.back().lock;
        const WorldGraph::Owner& owner = graph_.owner_of(lock);
        const WorldMap& map = world_.map(owner.map);
        const bool is_gap = lockout.blockage && lockout.blockage->short_by;
        // The thinnest wall may be anywhere, and is not what is wrong.
        Flaw flaw = told(owner.map, is_gap ? map.lattice.pixel_of(lockout.blockage->at) : lockout.at,
                         place_of_lock(graph_, lock), chain_text(lockout), id_of(lockout));
        Finding& finding = flaw.finding;
        if (lockout.key_cause) {
            const Flaw why = flaw_of(graph_, *lockout.key_cause);
            // A wall is told by its position alone, which would be read as one in the lock's map.
            if (const auto* wall = std::get_if<WalledOff>(&lockout.key_cause->what);
                wall != nullptr && wall->map != owner.map)
                finding.message += in_map(world_.map(wall->map));
            finding.message += ": " + why.finding.message;
            flaw.causes = why.causes;
            flaw.doubt = why.doubt;
        }
        if (lockout.unmet) add_unmet(flaw, graph_, *lockout.unmet, " needs ");
        if (is_gap) finding.message += "; " + text_of(map, *lockout.blockage);
        if (std::optional<Blockage> blockage = lockout.blockage) {
            blockage->walls.clear();
            show_blockage(finding, map, *blockage, graph_.body_in(owner.map));
        }

        constexpr std::array reasons{"own_door", "circle",   "cut_off",     "cannot_stand",
                                     "spent",    "switched", "no_way_back", "never"};
        const WorldPoint key = key_of(lockout.chain.back());
        const Gate* gate = owner.gate ? &map.gates[*owner.gate].gate : nullptr;
        finding.details.push_back(gate != nullptr ? Detail{"gate", gate->name}
                                                  : Detail{"link", world_.links()[*owner.link].name});
        finding.details.push_back({"key", key.name});
        if (key.map == owner.map) finding.details.push_back({"key_at", key.at});
        finding.details.push_back({"reason", std::string(reasons[static_cast<std::size_t>(lockout.reason)])});
        if (is_gap) return flaw;
        if (gate != nullptr) finding.area = map.lattice.pixels_in(gate->area.rect());
        if (key.map == owner.map) finding.area = hull(finding.area, Rect::at(key.at, {1, 1}));
        return flaw;
    }

private:
    [[nodiscard]] Flaw told(std::size_t map, Point at, const Place& place, std::string text,
                            CauseId id) const {
        Flaw flaw = flaw_at(world_.map(map), map, graph_.body(), at, std::move(text));
        flaw.finding.place = place;
        flaw.causes = {std::move(id)};
        return flaw;
    }

    [[nodiscard]] WorldPoint key_of(Lockout::Need need) const {
        const PlayRules::Key& key = graph_.rules().keys[need.key];
        if (key.map) return world_.point_of(key);
        return {
            world_.maps().size(), key.name.substr(is_story_key(key.name) ? story_key_prefix.size() : 0), {}};
    }

    [[nodiscard]] CauseId id_of(const Lockout& lockout) const {
        LockId lock = lockout.chain.back().lock;
        // Wherever one comes in, it is one circle.
        for (auto need = lockout.chain.rbegin(); lockout.reason == Lockout::Reason::circle; ++need) {
            lock = std::min(lock, need->lock);
            if (need->lock == lockout.circle_closed_by) break;
        }
        return {CauseId::Kind::lock, lock, graph_.body().name};
    }

    [[nodiscard]] std::string chain_text(const Lockout& lockout) const {
        std::string text;
        for (const Lockout::Need& need : lockout.chain) {
            text += text.empty() ? lock_text(graph_, need.lock)
                                 : ", which is behind " + lock_text(graph_, need.lock) + ", which";
            const bool is_last = &need == &lockout.chain.back();
            if (is_last && lockout.reason == Lockout::Reason::never) return text;
            if (is_last && lockout.reason == Lockout::Reason::spent)
                return text + " takes a small key, and no play comes to it with one left";
            if (is_last && lockout.reason == Lockout::Reason::switched)
                return text + fmt::format(" is shut by {}, and no play comes to it while it is open",
                                          key_of(need).name);
            if (is_last && lockout.reason == Lockout::Reason::no_way_back)
                return text + fmt::format(" needs {}, and no play comes back to it after that",
                                          keys_text(need.lock));
            text += " needs " + key_of(need).name;
        }
        switch (lockout.reason) {
        case Lockout::Reason::own_door: return text + ", which is behind its own door";
        case Lockout::Reason::circle:
            return text + ", which is behind " + lock_text(graph_, lockout.circle_closed_by) +
                   ", so they lock each other";
        case Lockout::Reason::cannot_stand:
            return text + R"(, which it cannot touch; for a key on a wall, give the rule "within")";
        default: return text + ", which is cut off";
        }
    }

    [[nodiscard]] std::string keys_text(LockId lock) const {
        std::vector<std::string> names;
        for (const KeyId key : graph_.rules().locks[lock].opened_by)
            names.push_back(key_of({lock, key}).name);
        return (names.size() > 1 && graph_.rules().locks[lock].any ? "one of " : "") + listed(names);
    }

    const WorldGraph& graph_;
    const World& world_;
};

/// The pixel where `route` first comes within `reach` of `target`, if it does.
std::optional<Point> first_within(std::span<const Point> route, Point target, int reach) {
    for (std::size_t i = 1; i < route.size(); ++i)
        for (int step = 0; step <= line_steps(route[i - 1], route[i]); ++step)
            if (const Point at = line_point(route[i - 1], route[i], step);
                squared_distance(at, target) <= std::int64_t{reach} * reach)
                return at;
    return std::nullopt;
}

}  // namespace

Flaw flaw_of(const WorldGraph& graph, const Cause& cause) {
    return std::visit(CauseWriter(graph), cause.what);
}

CauseId cause_id_of(const WorldGraph& graph, std::size_t link) {
    const std::vector<WorldLink>& links = graph.world().links();
    if (links[link].fault != LinkFault::none) return {CauseId::Kind::link, link};
    // All the links of one event are sealed together.
    const WorldLink& own = links[link];
    for (std::size_t other = link;
         own.story && other-- > 0 && links[other].map == own.map && links[other].at == own.at;)
        if (links[other].fault == LinkFault::none) link = other;
    return {CauseId::Kind::link, link, graph.body().name};
}

void add_vantage(Flaw& flaw, const Reach& reach) {
    Finding& finding = flaw.finding;
    const WorldMap& map = reach.world().map(flaw.map);
    const Point spot =
        finding.detail<Point>("blocked_at").value_or(finding.figure ? finding.figure_at : finding.at);
    // Both sides of a leak are reached, so only its route tells which is which.
    const int near = longer_side(finding.figure ? finding.figure->size() : map.cell_size);
    const Point target = first_within(finding.route, spot, near).value_or(spot);
    if (const auto bit = reach.closest_to(flaw.map, map.lattice.bit_at(target)))
        finding.vantage = map.lattice.pixel_of(*bit);
    if (!finding.keys_reached) finding.keys_reached = reach.keys();
}

}  // namespace walkbake::check
