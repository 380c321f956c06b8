// A player on his way through the maps.

#include "player.hpp"

#include <algorithm>

namespace walkbake::capi {

bool SharedPlayer::walk(Point to) {
    if (!news.links.empty()) return false;
    const PlayEvents events = play.walk(progress, stance, to);
    take_in(events);
    return !events.is_barred;
}

void SharedPlayer::take_in(const PlayEvents& events) {
    stance.at = events.at;
    for (const std::size_t point : events.points)
        if (std::find(news.points.begin(), news.points.end(), point) == news.points.end())
            news.points.push_back(point);
    news.links = events.links;
    news.is_barred = news.is_barred || events.is_barred;
    // At once, since a fast body may pick up a key and pass its gate in one frame.
    if (events.gates_changed) set_gates();
}

void SharedPlayer::set_gates() {
    news.gates_changed = true;
    if (map && !play.set_gates(map->map, progress, stance).empty()) ++map->edits;
}

}  // namespace walkbake::capi

namespace {

bool is_made_of(const wb::PlayMap& rules, const wb::Map& map) {
    return rules.lattice.bits() == map.lattice().bits() && rules.lattice.size() == map.size() &&
           rules.gates.size() == map.gates().size() && rules.links.size() == map.links().size();
}

/// A lock has no say in where he lands, as in `check`.
wb::Result<wb::Point> landing_near(wb::Point wanted, wb::capi::SharedMap& shared, const wb::MapBody& body) {
    const wb::Result<bool> fits = body.fits(wanted);
    if (fits && *fits) return wanted;
    for (std::size_t gate = 0; gate < shared.map.gates().size(); ++gate)
        if (!shared.map.set_gate(gate, false).empty()) ++shared.edits;
    return body.nearest_free(wanted);
}

}  // namespace

walkbake_status walkbake_player_create(const walkbake_play* play, walkbake_player** player) {
    return creating(player, [&]() -> walkbake_status {
        if (play == nullptr) return WALKBAKE_INVALID_ARGUMENT;
        *player = new walkbake_player{
            std::make_shared<wb::capi::SharedPlayer>(wb::capi::SharedPlayer{play->rules})};
        return WALKBAKE_OK;
    });
}

void walkbake_player_free(walkbake_player* player) {
    delete player;
}

walkbake_status walkbake_player_enter(walkbake_player* player, size_t number, walkbake_map* map,
                                      const walkbake_body* body, int32_t x, int32_t y,
                                      walkbake_mover** mover) {
    if (mover != nullptr) *mover = nullptr;
    if (any_null(player, map, body) || !in_range(x, y) || body->data->owner != map->data)
        return WALKBAKE_INVALID_ARGUMENT;
    wb::capi::SharedPlayer& own = *player->data;
    if (number >= own.play.map_count()) return WALKBAKE_MISSING;
    if (!is_made_of(own.play.map(number), map->data->map)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        const wb::Result<wb::Point> landing = landing_near({x, y}, *map->data, body->data->on_map);
        if (!landing) {
            own.set_gates();
            return WALKBAKE_BLOCKED;
        }
        const wb::Lattice& lattice = map->data->map.lattice();
        own.map = map->data;
        own.stance = {number, body->data->on_map.body(), lattice.pixel_of(lattice.bit_at(*landing))};
        ++own.entries;
        own.is_mid_step = false;
        own.news = {};
        own.take_in(own.play.arrive(own.progress, own.stance));
        if (mover != nullptr) *mover = mover_of(player->data, *body);
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_player_walk(walkbake_player* player, int32_t x, int32_t y) {
    if (player == nullptr || !player->data->map || !in_range(x, y)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::Lattice& lattice = player->data->map->map.lattice();
    if (!lattice.contains(lattice.bit_at({x, y}))) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        player->data->walk(lattice.pixel_of(lattice.bit_at({x, y})));
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_player_events(walkbake_player* player, walkbake_events* events) {
    if (any_null(player, events) || !player->data->map) return WALKBAKE_INVALID_ARGUMENT;
    wb::capi::SharedPlayer& own = *player->data;
    own.listed = std::exchange(own.news.points, {});
    *events = {.points = own.listed.data(),
               .point_count = own.listed.size(),
               .links = own.news.links.data(),
               .link_count = own.is_mid_step ? 0 : own.news.links.size(),
               .position = to_c(own.stance.at),
               .barred = std::exchange(own.news.is_barred, false),
               .gates_changed = std::exchange(own.news.gates_changed, false)};
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_links(walkbake_player* player, const size_t** links, size_t* count) {
    if (any_null(player, links, count) || !player->data->map) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&] {
        wb::capi::SharedPlayer& own = *player->data;
        own.listed = own.play.links_at(own.progress, own.stance);
        *links = own.listed.data();
        *count = own.listed.size();
        return WALKBAKE_OK;
    });
}
