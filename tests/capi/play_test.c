/* Keys, gates and links in play. Takes the bake of vault.level.json. */

#include "checks.h"

#include <string.h>

enum { spawn, key1, key2, trip, lever };
enum { first_lock, second_lock, bars };
enum { chute, ladder, pit };

typedef struct game {
    walkbake_map* map;
    walkbake_body* hero;
    walkbake_play* play;
    walkbake_player* player;
    walkbake_mover* mover;
} game;

static void enter(game* g, int x, int y) {
    walkbake_mover_free(g->mover);
    OK(walkbake_player_enter(g->player, 0, g->map, g->hero, x, y, &g->mover));
}

static game start(walkbake_play_file file, uint32_t flags) {
    game g = {NULL, NULL, NULL, NULL, NULL};
    OK(walkbake_map_open(file.bytes, file.size, 0, &g.map));
    OK(walkbake_body_open(g.map, NULL, &g.hero));
    OK(walkbake_play_open(&file, 1, flags, &g.play));
    OK(walkbake_player_create(g.play, &g.player));
    enter(&g, 10, 18);
    return g;
}

static void end(game* g) {
    walkbake_play_free(g->play);
    walkbake_map_free(g->map);
    walkbake_player_free(g->player);
    walkbake_body_free(g->hero);
    walkbake_mover_free(g->mover);
}

/* All in one frame. */
static walkbake_events dash(game* g, double dx, double dy) {
    walkbake_events events;
    OK(walkbake_mover_move(g->mover, dx, dy, WALKBAKE_MOVE_STOP, NULL));
    OK(walkbake_player_events(g->player, &events));
    return events;
}

static bool gate_is(const game* g, size_t gate, bool open, size_t small_keys) {
    bool is_open = !open;
    size_t held = 99;
    return walkbake_player_gate(g->player, 0, gate, &is_open, &held) == WALKBAKE_OK && is_open == open &&
           held == small_keys;
}

static void test_fields(walkbake_play_file file) {
    game g = start(file, 0);
    const char* text = NULL;
    uint32_t flags = 0;
    size_t map = 9;
    walkbake_point at = {0, 0};
    CHECK(walkbake_map_name(g.map, &text) == WALKBAKE_OK && strcmp(text, "vault") == 0);
    CHECK(walkbake_play_find_map(g.play, text, &map) == WALKBAKE_OK && map == 0);
    CHECK(walkbake_map_gate_flags(g.map, first_lock, &flags) == WALKBAKE_OK && flags == WALKBAKE_GATE_SPENDS);
    CHECK(walkbake_map_gate_flags(g.map, bars, &flags) == WALKBAKE_OK && flags == WALKBAKE_GATE_ANY);
    CHECK(walkbake_map_gate_opened_by(g.map, bars, 1, &text) == WALKBAKE_OK && strcmp(text, "key1") == 0);
    CHECK(walkbake_map_gate_shut_by(g.map, bars, 0, &text) == WALKBAKE_OK && strcmp(text, "trip") == 0);
    CHECK(walkbake_map_gate_shut_by(g.map, bars, 1, &text) == WALKBAKE_MISSING);
    CHECK(walkbake_map_link_flags(g.map, chute, &flags) == WALKBAKE_OK &&
          flags == (WALKBAKE_LINK_ANY | WALKBAKE_LINK_TOUCH));
    CHECK(walkbake_map_link_flags(g.map, ladder, &flags) == WALKBAKE_OK && flags == 0);
    OK(walkbake_play_key_at(g.play, 1, &text, &map, &at));
    CHECK(strcmp(text, "key2") == 0 && map == 0 && at.x == 10 && at.y == 4);
    CHECK(walkbake_play_key_at(g.play, 4, &text, &map, &at) == WALKBAKE_MISSING);
    end(&g);
}

static void test_walk_through(walkbake_play_file file) {
    game g = start(file, 0);
    const size_t* links = NULL;
    size_t count = 9;
    bool is_so = true;

    /* One frame picks up a small key, spends it, and stops at the next lock. */
    walkbake_events events = dash(&g, 200, 0);
    CHECK(events.point_count == 2 && events.points[0] == spawn && events.points[1] == key1);
    CHECK(is_at(g.mover, 58, 18) && gate_is(&g, first_lock, true, 0) && gate_is(&g, second_lock, false, 0));
    CHECK(gate_is(&g, bars, true, 0));
    dash(&g, 0, -14);
    dash(&g, -48, 0);
    CHECK(gate_is(&g, second_lock, false, 1));
    dash(&g, 0, 14);

    /* The trip wire shuts the bars, and the ladder on it needs the lever. */
    dash(&g, 200, 0);
    CHECK(is_at(g.mover, 108, 18) && gate_is(&g, bars, false, 0));
    dash(&g, -28, 0);
    CHECK(walkbake_player_links(g.player, &links, &count) == WALKBAKE_OK && count == 0);
    CHECK(walkbake_player_has_reached(g.player, 0, lever, &is_so) == WALKBAKE_OK && !is_so);
    dash(&g, 0, -14);
    CHECK(walkbake_player_meets_needs(g.player, 0, ladder, &is_so) == WALKBAKE_OK && is_so);

    events = dash(&g, 200, 0);
    CHECK(events.link_count == 1 && events.links[0] == chute && events.position.x == 139);
    CHECK(dash(&g, -20, 0).link_count == 1 && is_at(g.mover, 139, 4));

    /* Who lands on a touch link may take it, or walk off it. */
    enter(&g, 141, 4);
    CHECK(walkbake_player_links(g.player, &links, &count) == WALKBAKE_OK && count == 1 && links[0] == chute);
    CHECK(dash(&g, 10, 0).link_count == 0 && is_at(g.mover, 151, 4));
    end(&g);
}

static void test_saving(walkbake_play_file file) {
    game g = start(file, 0);
    game unlocked = start(file, WALKBAKE_PLAY_NO_LOCKS);
    const uint32_t* words = NULL;
    uint32_t saved[16] = {0};
    size_t count = 0;
    walkbake_mover* before = NULL;
    dash(&g, 16, 0);
    OK(walkbake_player_save(g.player, &words, &count));
    memcpy(saved, words, count * sizeof *words);
    OK(walkbake_mover_clone(g.mover, &before));

    dash(&g, 30, 0);
    CHECK(gate_is(&g, first_lock, true, 0));
    OK(walkbake_player_load(g.player, saved, count));
    CHECK(gate_is(&g, first_lock, false, 1));
    OK(walkbake_mover_move(before, 200, 0, 0, NULL));
    CHECK(is_at(before, 58, 18) && gate_is(&g, first_lock, true, 0));

    CHECK(walkbake_player_load(g.player, saved, count - 1) == WALKBAKE_WRONG_GAME);
    CHECK(walkbake_player_load(g.player, saved, 0) == WALKBAKE_WRONG_GAME);
    CHECK(walkbake_player_load(unlocked.player, saved, count) == WALKBAKE_WRONG_GAME);
    CHECK(dash(&unlocked, 200, 0).position.x == 139);
    walkbake_mover_free(before);
    end(&g);
    end(&unlocked);
}

static void test_own_movement(walkbake_play_file file) {
    game g = start(file, 0);
    walkbake_events events;
    bool is_so = false;
    OK(walkbake_player_enter(g.player, 0, g.map, g.hero, 20, 10, NULL));
    OK(walkbake_player_walk(g.player, 100, 10));
    OK(walkbake_player_events(g.player, &events));
    CHECK(events.barred && events.position.x == 38);
    CHECK(walkbake_map_is_solid(g.map, 41, 10, &is_so) == WALKBAKE_OK && is_so);
    OK(walkbake_player_give_key(g.player, 1));
    CHECK(walkbake_player_has_key(g.player, 1, &is_so) == WALKBAKE_OK && is_so);
    CHECK(walkbake_map_is_solid(g.map, 41, 10, &is_so) == WALKBAKE_OK && !is_so);

    /* The mover from before he entered is no longer his. */
    CHECK(dash(&g, 16, 0).point_count == 0);

    /* A gate never shuts on him, but does behind him. */
    enter(&g, 112, 10);
    CHECK(is_at(g.mover, 112, 10));
    dash(&g, -10, 0);
    CHECK(dash(&g, 10, 0).position.x == 108);
    end(&g);
}

static void test_paths(walkbake_play_file file) {
    game g = start(file, 0);
    walkbake_pathfinder* finder = NULL;
    walkbake_outcome outcome = -1;
    const walkbake_point* points = NULL;
    size_t count = 0;
    uint32_t motion = 0;
    walkbake_events events;
    enter(&g, 118, 10);
    OK(walkbake_pathfinder_create(g.hero, &finder));
    OK(walkbake_pathfinder_find(finder, 118, 10, 134, 10, 0, &outcome));
    CHECK(walkbake_pathfinder_waypoints(finder, &points, &count) == WALKBAKE_OK && count == 2);

    OK(walkbake_pathfinder_set_player(finder, g.player));
    OK(walkbake_pathfinder_find(finder, 118, 10, 134, 10, 0, &outcome));
    OK(walkbake_pathfinder_waypoints(finder, &points, &count));
    OK(walkbake_mover_set_course(g.mover, points, count));
    for (int frame = 0; frame < 20; ++frame)
        OK(walkbake_mover_follow(g.mover, &motion));
    CHECK(walkbake_player_events(g.player, &events) == WALKBAKE_OK && events.link_count == 0);
    CHECK(is_at(g.mover, 134, 10));

    /* The chute bars the way only once it has what it needs. */
    OK(walkbake_pathfinder_find(finder, 134, 10, 154, 10, 0, &outcome));
    CHECK(outcome == WALKBAKE_OUTCOME_REACHED);
    OK(walkbake_player_give_key(g.player, 2));
    OK(walkbake_pathfinder_find(finder, 134, 10, 154, 10, 0, &outcome));
    CHECK(outcome == WALKBAKE_OUTCOME_UNREACHABLE);
    OK(walkbake_pathfinder_find(finder, 134, 10, 142, 10, 0, &outcome));
    CHECK(outcome == WALKBAKE_OUTCOME_REACHED);
    end(&g);
    walkbake_pathfinder_free(finder);
}

static void test_refusals(uint8_t* bytes, size_t size) {
    walkbake_play_file file = {bytes, size, NULL};
    game g = start(file, 0);
    game other = start(file, 0);
    walkbake_play* play = NULL;
    walkbake_player* nowhere = NULL;
    walkbake_events events;
    const char* name = NULL;
    bool is_so = false;
    size_t count = 0;
    REFUSED(walkbake_play_open(&file, 0, 0, &play));
    REFUSED(walkbake_play_open(&file, 1, 2, &play));
    REFUSED(walkbake_player_enter(g.player, 0, g.map, other.hero, 10, 10, NULL));
    REFUSED(walkbake_player_walk(g.player, 160, 0));
    CHECK(walkbake_player_enter(g.player, 1, g.map, g.hero, 10, 10, NULL) == WALKBAKE_MISSING);
    CHECK(walkbake_player_gate(g.player, 0, 3, &is_so, &count) == WALKBAKE_MISSING);
    CHECK(walkbake_player_has_reached(g.player, 1, 0, &is_so) == WALKBAKE_MISSING);
    CHECK(walkbake_player_give_key(g.player, 4) == WALKBAKE_MISSING);
    OK(walkbake_player_create(g.play, &nowhere));
    REFUSED(walkbake_player_walk(nowhere, 1, 1));
    REFUSED(walkbake_player_events(nowhere, &events));
    OK(walkbake_player_give_key(nowhere, 0));
    walkbake_player_free(nowhere);
    end(&g);
    end(&other);

    file.size = 100;
    CHECK(walkbake_play_open(&file, 1, 0, &play) == WALKBAKE_DAMAGED && play == NULL);
    memmove(bytes + 1, bytes, size);
    file = (walkbake_play_file){bytes + 1, size, "crypt"};
    OK(walkbake_play_open(&file, 1, 0, &play));
    CHECK(walkbake_play_map_name(play, 0, &name) == WALKBAKE_OK && strcmp(name, "crypt") == 0);
    walkbake_play_free(play);
}

int main(int argc, char** argv) {
    size_t size = 0;
    uint8_t* bytes = read_argument(argc, argv, &size);
    const walkbake_play_file file = {bytes, size, NULL};
    test_fields(file);
    test_walk_through(file);
    test_saving(file);
    test_own_movement(file);
    test_paths(file);
    test_refusals(bytes, size);
    free(bytes);
    return failures == 0 ? 0 : 1;
}
