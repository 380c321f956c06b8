// How an actor goes through a link, by its touch or by a `take`.
#include "playback.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/path/line.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

constexpr auto no_room_to_land = "its body fits nowhere in the map that this leads to";

/// Those of a map's links that `take` may mean, rising.
std::vector<std::size_t> links_meant(const step::Take& take, const std::vector<Link>& links) {
    std::vector<std::size_t> meant;
    for (std::size_t link = 0; link < links.size(); ++link)
        if (take.number > 0 ? link + 1 == take.number : take.name.empty() || links[link].name == take.name)
            meant.push_back(link);
    if (!meant.empty() || take.name.empty()) return meant;
    for (std::size_t link = 0; link < links.size(); ++link)
        if (links[link].to_map == take.name) meant.push_back(link);
    return meant;
}

/// The first of `links` that is among those `meant`.
std::optional<std::size_t> first_meant(std::span<const std::size_t> links,
                                       std::span<const std::size_t> meant) {
    const auto found = std::find_first_of(links.begin(), links.end(), meant.begin(), meant.end());
    return found == links.end() ? std::nullopt : std::optional(*found);
}

Mismatch not_taken(const step::Take& take, Point position, const std::string& where, std::string_view why) {
    Mismatch mismatch{"take", true, position, "a link"};
    if (take.number > 0) {
        mismatch.expected = static_cast<int>(take.number);
        mismatch.text = fmt::format("link {}", take.number);
    } else if (!take.name.empty()) {
        mismatch.expected = take.name;
        mismatch.text = "the link " + quote(take.name);
    }
    mismatch.text = fmt::format("expected to take {} at {}, but {}", mismatch.text, where, why);
    return mismatch;
}

}  // namespace

/// The step that the actor has come to may choose among the links.
void Playback::fire_link(ActorId id, const Step& touched_in) {
    Player& player = players_[id];
    const std::size_t map = player.stage->index();
    const std::vector<std::size_t> touched = std::exchange(player.touched, {});
    const auto* take = has_ended(id) ? nullptr : std::get_if<step::Take>(&step_of(id).action);
    const auto chosen =
        take != nullptr ? first_meant(touched, links_meant(*take, play_.map(map).links)) : std::nullopt;
    const std::size_t link = chosen.value_or(touched.front());
    if (travel(id, link)) {
        player.fired = world_.map(map).links_out[link];
        return;
    }
    fail(
        id, touched_in,
        not_taken({play_.map(map).links[link].name}, position(id), shown(id, position(id)), no_room_to_land));
}

bool Playback::goes_on(ActorId id, const step::Take& take) {
    Player& player = players_[id];
    if (const std::optional<std::size_t> fired = std::exchange(player.fired, std::nullopt)) {
        const std::size_t map = world_.links()[*fired].map;
        const std::size_t link = *fired - world_.map(map).links_out.front();
        if (first_meant({&link, 1}, links_meant(take, play_.map(map).links))) return false;
    }
    const Stance stance = stance_of(id);
    const std::vector<std::size_t> meant = links_meant(take, play_.map(stance.map).links);
    const std::optional<std::size_t> link = first_meant(play_.links_at(progress_, stance), meant);
    if (!link || !travel(id, *link))
        fail(id, not_taken(take, position(id), shown(id, position(id)),
                           link ? no_room_to_land : why_not(id, meant)));
    return false;
}

/// Why the actor can take none of these links of its map.
std::string Playback::why_not(ActorId id, std::span<const std::size_t> links) const {
    const Stance stance = stance_of(id);
    const std::vector<Link>& all = play_.map(stance.map).links;
    if (links.empty()) return all.empty() ? "this map has no links" : "this map has no such link";
    const PlayRules& rules = play_.rules();
    for (const std::size_t link : links) {
        if (!play_.is_at_link(stance, link)) continue;
        if (play_.meets_needs(progress_, stance.map, link))
            return world_.find_map(all[link].to_map)
                       ? "its destination does not exist, as \"walkbake check\" tells"
                       : fmt::format("it leads to the map {}, so replay the whole world",
                                     quote(all[link].to_map));
        const Lock& lock = rules.locks[*rules.doors[rules.parts[stance.map].first_link + link].lock];
        for (const KeyId key : lock.opened_by)
            if (!Locks::has_reached(rules.lock_state(progress_), key))
                return fmt::format("it needs {}, which nobody has reached", quote(rules.keys[key].name));
    }
    const auto is_nearer = [&](std::size_t a, std::size_t b) {
        return line_steps(stance.at, all[a].at) < line_steps(stance.at, all[b].at);
    };
    return "the nearest is at " + shown(id, all[*std::min_element(links.begin(), links.end(), is_nearer)].at);
}

/// Puts the actor where that link of its map leads. False if its body fits nowhere there.
bool Playback::travel(ActorId id, std::size_t link) {
    Player& player = players_[id];
    const TraceActor& actor = trace_.actors[id];
    const WorldLink& way = world_.links()[world_.map(player.stage->index()).links_out[link]];
    Stage& stage = stage_of(*way.to_map);
    const NamedBody* body = &stage == player.stage ? player.body : &actor.body_in(stage.level());
    const std::optional<Point> landing = stage.landing_for(actor, *body, *way.landing);
    if (!landing) return false;

    enter(id, stage, *body, *landing);
    run_.actors[id].link_frames.push_back(run_.frames);
    player.blocked = false;
    player.walls = {};
    player.meetings = {};
    catch_up(id);
    take_in_progress(std::nullopt);
    return true;
}

}  // namespace walkbake
