// The rules of a game, and what they say of a player's progress.

#include "player.hpp"

#include <walkbake/play/baked.hpp>
#include <walkbake/play/rules.hpp>

namespace {

wb::Result<wb::PlayMap> play_map_of(const walkbake_play_file& file) {
    std::span bytes(static_cast<const std::byte*>(file.bytes), file.size);
    std::vector<wb::Word> copy;
    if (reinterpret_cast<std::uintptr_t>(file.bytes) % alignof(wb::Word) != 0)
        bytes = wb::capi::aligned_copy(bytes, copy);
    const auto baked = wb::BakedMap::open(bytes);
    if (!baked) return baked.failure();
    return read_play_map(*baked, file.name != nullptr ? file.name : "");
}

/// Whether the game has that map, and the map that item in one of its lists.
template <class List>
bool has_item(const wb::Play& play, size_t map, List wb::PlayMap::*list, size_t index) {
    return map < play.map_count() && index < (play.map(map).*list).size();
}

}  // namespace

walkbake_status walkbake_play_open(const walkbake_play_file* files, size_t count, uint32_t flags,
                                   walkbake_play** play) {
    return creating(play, [&]() -> walkbake_status {
        if (files == nullptr || count == 0 || (flags & ~WALKBAKE_PLAY_NO_LOCKS) != 0)
            return WALKBAKE_INVALID_ARGUMENT;
        std::vector<wb::PlayMap> maps;
        for (const walkbake_play_file& file : std::span(files, count)) {
            if (file.bytes == nullptr) return WALKBAKE_INVALID_ARGUMENT;
            auto map = play_map_of(file);
            if (!map) return status_of(map.status());
            if (flags != 0) remove_locks(*map);
            maps.push_back(*std::move(map));
        }
        *play = new walkbake_play{wb::Play(std::move(maps))};
        return WALKBAKE_OK;
    });
}

void walkbake_play_free(walkbake_play* play) {
    delete play;
}

walkbake_status walkbake_play_map_name(const walkbake_play* play, size_t map, const char** name) {
    if (any_null(play, name)) return WALKBAKE_INVALID_ARGUMENT;
    if (map >= play->rules.map_count()) return WALKBAKE_MISSING;
    *name = play->rules.map(map).name.c_str();
    return WALKBAKE_OK;
}

walkbake_status walkbake_play_find_map(const walkbake_play* play, const char* name, size_t* map) {
    if (any_null(play, name, map)) return WALKBAKE_INVALID_ARGUMENT;
    const std::optional<std::size_t> found = play->rules.find_map(name);
    if (!found) return WALKBAKE_MISSING;
    *map = *found;
    return WALKBAKE_OK;
}

walkbake_status walkbake_play_key_at(const walkbake_play* play, size_t key, const char** name, size_t* map,
                                     walkbake_point* at) {
    if (any_null(play, name, map, at)) return WALKBAKE_INVALID_ARGUMENT;
    const std::vector<wb::PlayRules::Key>& keys = play->rules.rules().keys;
    if (key >= keys.size()) return WALKBAKE_MISSING;
    *name = keys[key].name.c_str();
    *map = keys[key].map.value_or(SIZE_MAX);
    *at = to_c(keys[key].at);
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_has_reached(const walkbake_player* player, size_t map, size_t point,
                                            bool* reached) {
    if (any_null(player, reached)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::capi::SharedPlayer& own = *player->data;
    if (!has_item(own.play, map, &wb::PlayMap::points, point)) return WALKBAKE_MISSING;
    *reached = own.play.has_reached(own.progress, map, point);
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_gate(const walkbake_player* player, size_t map, size_t gate, bool* open,
                                     size_t* small_keys) {
    if (any_null(player, open, small_keys)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::capi::SharedPlayer& own = *player->data;
    if (!has_item(own.play, map, &wb::PlayMap::gates, gate)) return WALKBAKE_MISSING;
    *open = own.play.is_open(own.progress, map, gate);
    *small_keys = own.play.keys_for(own.progress, map, gate);
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_meets_needs(const walkbake_player* player, size_t map, size_t link,
                                            bool* meets) {
    if (any_null(player, meets)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::capi::SharedPlayer& own = *player->data;
    if (!has_item(own.play, map, &wb::PlayMap::links, link)) return WALKBAKE_MISSING;
    *meets = own.play.meets_needs(own.progress, map, link);
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_has_key(const walkbake_player* player, size_t key, bool* has) {
    if (any_null(player, has)) return WALKBAKE_INVALID_ARGUMENT;
    const wb::PlayRules& rules = player->data->play.rules();
    if (key >= rules.keys.size()) return WALKBAKE_MISSING;
    *has = wb::Locks::has_reached(rules.lock_state(player->data->progress), static_cast<wb::KeyId>(key));
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_give_key(walkbake_player* player, size_t key) {
    if (player == nullptr) return WALKBAKE_INVALID_ARGUMENT;
    wb::capi::SharedPlayer& own = *player->data;
    const wb::PlayRules& rules = own.play.rules();
    if (key >= rules.keys.size()) return WALKBAKE_MISSING;
    return guarded([&] {
        const auto given = static_cast<wb::KeyId>(key);
        rules.locks.come_onto(rules.lock_state(own.progress), {&given, 1});
        own.set_gates();
        return WALKBAKE_OK;
    });
}

walkbake_status walkbake_player_save(const walkbake_player* player, const uint32_t** words, size_t* count) {
    if (any_null(player, words, count)) return WALKBAKE_INVALID_ARGUMENT;
    *words = player->data->progress.words.data();
    *count = player->data->progress.words.size();
    return WALKBAKE_OK;
}

walkbake_status walkbake_player_load(walkbake_player* player, const uint32_t* words, size_t count) {
    if (any_null(player, words)) return WALKBAKE_INVALID_ARGUMENT;
    return guarded([&]() -> walkbake_status {
        wb::capi::SharedPlayer& own = *player->data;
        wb::PlayProgress saved{{words, words + count}};
        if (!own.play.accepts(saved)) return WALKBAKE_WRONG_GAME;
        own.progress = std::move(saved);
        own.news = {};
        own.set_gates();
        return WALKBAKE_OK;
    });
}
