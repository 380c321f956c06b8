/* Takes the bake of room.level.json. */

#include "checks.h"

#include <math.h>
#include <string.h>

static bool is_rect(walkbake_rect r, int x, int y, int w, int h) {
    return r.x == x && r.y == y && r.w == w && r.h == h;
}

static uint32_t hold_for(walkbake_mover* mover, int dx, int dy, int frames) {
    uint32_t motion = 0;
    while (frames-- > 0)
        OK(walkbake_mover_hold(mover, dx, dy, &motion));
    return motion;
}

static void test_map(const walkbake_map* map, const walkbake_body* hero) {
    int32_t w = 0, h = 0;
    bool flag = false;
    const char* name = "";
    walkbake_point at = {0, 0};
    OK(walkbake_map_size(map, &w, &h));
    CHECK(w == 128 && h == 96);
    CHECK(walkbake_map_is_solid(map, 64, 63, &flag) == WALKBAKE_OK && flag);
    CHECK(walkbake_map_is_solid(map, 64, 64, &flag) == WALKBAKE_OK && !flag);
    CHECK(walkbake_map_is_solid(map, -1, 0, &flag) == WALKBAKE_OK && flag);

    CHECK(walkbake_map_find_point(map, "exit", &at) == WALKBAKE_OK && at.x == 100 && at.y == 84);
    CHECK(walkbake_map_find_point(map, "Exit", &at) == WALKBAKE_MISSING);
    CHECK(walkbake_map_point_at(map, 2, &name, &at) == WALKBAKE_OK && strcmp(name, "vault") == 0);
    CHECK(walkbake_map_point_at(map, 3, &name, &at) == WALKBAKE_MISSING);
    CHECK(walkbake_map_body_name(map, 1, &name) == WALKBAKE_OK && strcmp(name, "ogre") == 0);
    CHECK(walkbake_map_body_name(map, 2, &name) == WALKBAKE_MISSING);

    walkbake_body* ogre = NULL;
    CHECK(walkbake_body_open(map, "troll", &ogre) == WALKBAKE_MISSING);
    OK(walkbake_body_open(map, "ogre", &ogre));
    CHECK(walkbake_body_size(ogre, &w, &h) == WALKBAKE_OK && w == 40 && h == 40);
    CHECK(walkbake_body_fits(hero, 60, 20, &flag) == WALKBAKE_OK && flag);
    CHECK(walkbake_body_fits(hero, 61, 20, &flag) == WALKBAKE_OK && !flag);
    CHECK(walkbake_body_fits(ogre, 60, 20, &flag) == WALKBAKE_OK && !flag);
    walkbake_body_free(ogre);
}

static void test_paths(const walkbake_body* hero) {
    walkbake_pathfinder* finder = NULL;
    walkbake_mover* mover = NULL;
    walkbake_outcome outcome = -1;
    const walkbake_point* points = NULL;
    size_t count = 0;
    double length = 0, cost = 0;
    OK(walkbake_pathfinder_create(hero, &finder));

    /* From cell (2,2) to cell (12,10), and round the wall's end. */
    OK(walkbake_pathfinder_find(finder, 20, 20, 100, 84, WALKBAKE_PATH_FOUR_WAY, &outcome));
    CHECK(walkbake_pathfinder_length(finder, &length, &cost) == WALKBAKE_OK && cost == 18 && length == 144);
    OK(walkbake_pathfinder_find(finder, 20, 20, 100, 84, WALKBAKE_PATH_SMOOTH | WALKBAKE_PATH_NO_GRID_COST,
                                &outcome));
    OK(walkbake_pathfinder_length(finder, &length, &cost));
    CHECK(length > 102 && length < 112 && cost == length / 8);
    OK(walkbake_pathfinder_find(finder, 20, 20, 100, 84, 0, &outcome));
    OK(walkbake_pathfinder_length(finder, &length, &cost));
    CHECK(outcome == WALKBAKE_OUTCOME_REACHED && fabs(cost - (4 + 7 * 1.41421356)) < 1e-4);

    uint32_t motion = 0;
    OK(walkbake_pathfinder_waypoints(finder, &points, &count));
    OK(walkbake_mover_create(hero, 20, 20, &mover));
    OK(walkbake_mover_set_course(mover, points, count));
    for (int frame = 0; frame < 100 && (motion & WALKBAKE_MOTION_FINISHED) == 0; ++frame)
        OK(walkbake_mover_follow(mover, &motion));
    CHECK((motion & WALKBAKE_MOTION_ARRIVED) != 0 && is_at(mover, 100, 84));

    OK(walkbake_pathfinder_find(finder, 20, 20, 116, 12, 0, &outcome));
    OK(walkbake_pathfinder_waypoints(finder, &points, &count));
    CHECK(outcome == WALKBAKE_OUTCOME_UNREACHABLE && count == 0);
    OK(walkbake_pathfinder_find(finder, 20, 20, 116, 12, WALKBAKE_PATH_NEAREST, &outcome));
    OK(walkbake_pathfinder_waypoints(finder, &points, &count));
    CHECK(outcome == WALKBAKE_OUTCOME_UNREACHABLE && count > 1);
    OK(walkbake_pathfinder_find(finder, 66, 20, 20, 20, 0, &outcome));
    CHECK(outcome == WALKBAKE_OUTCOME_START_BLOCKED);
    OK(walkbake_pathfinder_find(finder, 20, 20, 1 << 28, -5, 0, &outcome));
    CHECK(outcome == WALKBAKE_OUTCOME_GOAL_BLOCKED);

    REFUSED(walkbake_pathfinder_find(finder, 20, 20, 100, 84, 16, &outcome));
    REFUSED(walkbake_pathfinder_find(finder, 20, INT32_MIN, 100, 84, 0, &outcome));
    REFUSED(walkbake_pathfinder_find(finder, 20, 20, 100, 84, 0, NULL));
    walkbake_mover_free(mover);
    walkbake_pathfinder_free(finder);
}

static void test_movement(const walkbake_body* hero) {
    walkbake_mover *mover = NULL, *copy = NULL;
    walkbake_contact kind = -1;
    walkbake_rect probe, touched;
    CHECK(walkbake_mover_create(hero, 66, 20, &mover) == WALKBAKE_BLOCKED);
    OK(walkbake_mover_create(hero, 20, 20, &mover));
    CHECK(hold_for(mover, 1, 0, 2) == WALKBAKE_MOTION_MOVED && is_at(mover, 28, 20));
    CHECK(hold_for(mover, 1, 0, 20) == WALKBAKE_MOTION_BLOCKED && is_at(mover, 60, 20));
    OK(walkbake_mover_contact(mover, &kind, &probe, &touched));
    CHECK(kind == WALKBAKE_CONTACT_STOP && is_rect(probe, 52, 12, 16, 16) && is_rect(touched, 64, 12, 4, 16));

    /* It clips the wall's end by three pixels. */
    OK(walkbake_mover_place(mover, 40, 65));
    OK(walkbake_mover_clone(mover, &copy));
    OK(walkbake_mover_set_slide(copy, 2));
    hold_for(mover, 1, 0, 40);
    hold_for(copy, 1, 0, 40);
    CHECK(is_at(mover, 124, 68) && is_at(copy, 60, 65));

    OK(walkbake_mover_place(mover, 10, 10));
    OK(walkbake_mover_set_speed(mover, 1.5));
    OK(walkbake_mover_set_full_diagonal(mover, true));
    REFUSED(walkbake_mover_set_speed(mover, 0));
    REFUSED(walkbake_mover_set_speed(mover, NAN));
    REFUSED(walkbake_mover_set_speed(mover, 4097));
    REFUSED(walkbake_mover_set_slide(mover, -2));
    REFUSED(walkbake_mover_hold(mover, INT32_MIN, 0, NULL));
    REFUSED(walkbake_mover_set_course(mover, &(walkbake_point){INT32_MAX, 0}, 1));
    REFUSED(walkbake_mover_set_course(mover, NULL, 1));
    CHECK(walkbake_mover_place(mover, 0, 0) == WALKBAKE_BLOCKED);
    /* The standard library throws on this count, before any point is read. */
    CHECK(walkbake_mover_set_course(mover, &(walkbake_point){0, 0}, SIZE_MAX) == WALKBAKE_OUT_OF_MEMORY);
    hold_for(mover, 1, 1, 4);
    CHECK(is_at(mover, 16, 16));
    walkbake_mover_free(copy);
    walkbake_mover_free(mover);
}

static void test_masks(const walkbake_map* map, const walkbake_body* hero) {
    /* Grey and alpha, with a byte of padding after the first row: solid at (0,0) and (2,1). */
    const uint8_t pixels[] = {9, 255, 255, 20, 9, 0, 255, 9, 0, 9, 0, 9, 21};
    walkbake_mask *dots = NULL, *level = NULL, *body = NULL;
    bool colliding = false;
    walkbake_rect rect;
    int32_t area = 0;
    REFUSED(walkbake_mask_create(pixels, sizeof pixels - 1, 3, 2, 2, 7, 20, &dots));
    REFUSED(walkbake_mask_create(pixels, sizeof pixels, 3, 2, 2, 5, 20, &dots));
    REFUSED(walkbake_mask_create(pixels, sizeof pixels, 3, 2, 2, SIZE_MAX, 20, &dots));
    REFUSED(walkbake_mask_create(pixels, sizeof pixels, 3, 2, 2, 7, 256, &dots));
    CHECK(walkbake_mask_create(pixels, sizeof pixels, 65536, 1, 1, 65536, 0, &dots) == WALKBAKE_TOO_LARGE);
    OK(walkbake_mask_create(pixels, sizeof pixels, 3, 2, 2, 7, 20, &dots));
    OK(walkbake_mask_of_map(map, &level));
    OK(walkbake_mask_of_body(hero, &body));

    OK(walkbake_mask_collide(body, 59, 62, level, 0, 0, 0, &colliding, &rect, &area));
    CHECK(colliding && is_rect(rect, 64, 62, 3, 2) && area == 6);
    OK(walkbake_mask_collide(dots, -4, -4, body, -8, -8, 0, &colliding, &rect, &area));
    CHECK(colliding && is_rect(rect, -4, -4, 3, 2) && area == 2);
    OK(walkbake_mask_collide(dots, 0, 0, dots, 1, 0, 0, &colliding, &rect, &area));
    CHECK(!colliding && is_rect(rect, 0, 0, 0, 0) && area == 0);
    OK(walkbake_mask_collide(dots, 0, 0, dots, 1, 0, WALKBAKE_COLLIDE_BOUNDS, &colliding, NULL, NULL));
    CHECK(colliding);
    REFUSED(walkbake_mask_collide(dots, INT32_MAX, 0, dots, 0, 0, 0, &colliding, NULL, NULL));
    REFUSED(walkbake_mask_collide(dots, 0, 0, dots, 0, 0, 2, &colliding, NULL, NULL));
    walkbake_mask_free(body);
    walkbake_mask_free(level);
    walkbake_mask_free(dots);
}

static void test_null_handles(void) {
    walkbake_map* map = (walkbake_map*)&map;
    walkbake_body* body;
    walkbake_pathfinder* finder;
    walkbake_mover* mover;
    walkbake_mask* mask;
    walkbake_point point;
    walkbake_rect rect;
    const walkbake_point* points;
    const char* name;
    size_t count;
    int32_t n;
    double real;
    bool flag;
    REFUSED(walkbake_map_open(NULL, 8, 0, &map));
    CHECK(map == NULL);
    REFUSED(walkbake_map_open("bytes", 5, 0, NULL));
    REFUSED(walkbake_map_size(NULL, &n, &n));
    REFUSED(walkbake_map_is_solid(NULL, 0, 0, &flag));
    REFUSED(walkbake_map_point_at(NULL, 0, &name, &point));
    REFUSED(walkbake_map_find_point(NULL, "exit", &point));
    REFUSED(walkbake_map_body_name(NULL, 0, &name));
    REFUSED(walkbake_body_open(NULL, NULL, &body));
    REFUSED(walkbake_body_size(NULL, &n, &n));
    REFUSED(walkbake_body_fits(NULL, 0, 0, &flag));
    REFUSED(walkbake_pathfinder_create(NULL, &finder));
    REFUSED(walkbake_pathfinder_find(NULL, 0, 0, 0, 0, 0, &n));
    REFUSED(walkbake_pathfinder_waypoints(NULL, &points, &count));
    REFUSED(walkbake_pathfinder_length(NULL, &real, &real));
    REFUSED(walkbake_mover_create(NULL, 0, 0, &mover));
    REFUSED(walkbake_mover_clone(NULL, &mover));
    REFUSED(walkbake_mover_set_speed(NULL, 1));
    REFUSED(walkbake_mover_place(NULL, 0, 0));
    REFUSED(walkbake_mover_position(NULL, &point));
    REFUSED(walkbake_mover_hold(NULL, 0, 0, NULL));
    REFUSED(walkbake_mover_set_course(NULL, NULL, 0));
    REFUSED(walkbake_mover_follow(NULL, NULL));
    REFUSED(walkbake_mover_contact(NULL, &n, &rect, &rect));
    REFUSED(walkbake_mask_create(NULL, 1, 1, 1, 1, 1, 0, &mask));
    REFUSED(walkbake_mask_of_map(NULL, &mask));
    REFUSED(walkbake_mask_of_body(NULL, &mask));
    REFUSED(walkbake_mask_collide(NULL, 0, 0, NULL, 0, 0, 0, &flag, NULL, NULL));
    walkbake_map_free(NULL);
}

/* The length of the path from the start to the exit, or -1 if the bytes are refused. */
static double length_in(const void* bytes, size_t size, uint32_t flags) {
    walkbake_map* map = NULL;
    walkbake_body* body = NULL;
    walkbake_pathfinder* finder = NULL;
    walkbake_outcome outcome;
    double length = -1, cost;
    const bool opened = walkbake_map_open(bytes, size, flags, &map) == WALKBAKE_OK &&
                        walkbake_body_open(map, NULL, &body) == WALKBAKE_OK &&
                        walkbake_pathfinder_create(body, &finder) == WALKBAKE_OK;
    /* The pathfinder outlives both. */
    walkbake_map_free(map);
    walkbake_body_free(body);
    if (opened) {
        OK(walkbake_pathfinder_find(finder, 20, 20, 100, 84, 0, &outcome));
        OK(walkbake_pathfinder_length(finder, &length, &cost));
    }
    walkbake_pathfinder_free(finder);
    return length;
}

static void test_bytes(uint8_t* bytes, size_t size) {
    walkbake_map* map = NULL;
    const double length = length_in(bytes, size, 0);
    CHECK(length > 0 && length_in(bytes, size, WALKBAKE_OPEN_IN_PLACE) == length);
    CHECK(walkbake_map_open("GIF89a, and more", 16, 0, &map) == WALKBAKE_WRONG_FILE);
    CHECK(walkbake_map_open(bytes, size / 2, 0, &map) == WALKBAKE_DAMAGED);
    REFUSED(walkbake_map_open(bytes, size, 2, &map));
    for (size_t i = 0; i < size; i += 7) {
        bytes[i] ^= 0x10;
        const double damaged = length_in(bytes, size, 0);
        bytes[i] ^= 0x10;
        const double cut = length_in(bytes, i, 0);
        CHECK((damaged == -1 || damaged == length) && (cut == -1 || cut == length));
    }
    memmove(bytes + 1, bytes, size);
    CHECK(length_in(bytes + 1, size, 0) == length);
    REFUSED(walkbake_map_open(bytes + 1, size, WALKBAKE_OPEN_IN_PLACE, &map));
}

int main(int argc, char** argv) {
    size_t size = 0;
    uint8_t* bytes = read_argument(argc, argv, &size);

    walkbake_map* map = NULL;
    walkbake_body* hero = NULL;
    OK(walkbake_map_open(bytes, size, 0, &map));
    OK(walkbake_body_open(map, NULL, &hero));
    test_bytes(bytes, size);
    free(bytes);
    test_map(map, hero);
    test_paths(hero);
    test_movement(hero);
    test_masks(map, hero);
    test_null_handles();
    walkbake_map_free(map);
    walkbake_body_free(hero);
    return failures == 0 ? 0 : 1;
}
