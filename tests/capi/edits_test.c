/* Edits, rays, moves, fields and crowds. Takes the bake of room.level.json. */

#include "checks.h"

/* The slit is as high as the body, which must stand in row 18 to pass. */
static void test_slit(walkbake_map* map, const walkbake_body* hero) {
    walkbake_shape* slit = NULL;
    int32_t cell = 0;
    CHECK(walkbake_body_suggested_cell(hero, 20, 20, 116, 12, &cell) == WALKBAKE_MISSING);
    OK(walkbake_shape_box(80, 8, &slit));
    OK(walkbake_map_carve(map, slit, 80, 18));
    CHECK(walkbake_body_suggested_cell(hero, 20, 20, 116, 12, &cell) == WALKBAKE_OK && cell == 4);
    walkbake_shape_free(slit);
}

static void test_edits(walkbake_map* map, const walkbake_body* hero) {
    walkbake_shape* crater = NULL;
    walkbake_mover* mover = NULL;
    walkbake_hit hit;
    walkbake_travel travel;
    walkbake_point at = {0, 0};
    bool connected = true;
    OK(walkbake_map_ray(map, 20, 20, 100, 20, &hit));
    CHECK(hit.hit && hit.point.x == 64 && hit.last_free.x == 63 && hit.normal.x == -1 && hit.distance == 44);
    CHECK(walkbake_body_sweep(hero, 20, 20, 100, 20, &hit) == WALKBAKE_OK && hit.last_free.x == 60);
    CHECK(walkbake_body_connected(hero, 20, 20, 116, 12, &connected) == WALKBAKE_OK && !connected);

    OK(walkbake_mover_create(hero, 50, 20, &mover));
    OK(walkbake_mover_move(mover, 40, 0, WALKBAKE_MOVE_STOP, &travel));
    CHECK(travel.position.x == 60 && travel.left.x == 30 && (travel.motion & WALKBAKE_MOTION_BLOCKED));
    test_slit(map, hero);
    OK(walkbake_shape_box(80, 16, &crater));
    OK(walkbake_map_carve(map, crater, 80, 16));
    CHECK(walkbake_body_connected(hero, 20, 20, 116, 12, &connected) == WALKBAKE_OK && connected);
    CHECK(walkbake_mover_move(mover, 8.25, 0, 0, &travel) == WALKBAKE_OK && travel.exact.x == 68.25);

    OK(walkbake_map_fill(map, crater, 80, 16));
    OK(walkbake_body_nearest_free(hero, 68, 20, NULL, &at));
    CHECK(at.y > 20 && is_at(mover, at.x, at.y));

    REFUSED(walkbake_mover_move(mover, 4097, 0, 0, NULL));
    REFUSED(walkbake_mover_move(mover, 1, 0, 2, NULL));
    REFUSED(walkbake_map_carve(map, NULL, 0, 0));
    REFUSED(walkbake_map_add_body(map, "hero", crater, 0));
    CHECK(walkbake_map_set_gate(map, "door", true) == WALKBAKE_MISSING);
    walkbake_mover_free(mover);
    walkbake_shape_free(crater);
}

static void test_field(const walkbake_body* hero) {
    const walkbake_point goal = {100, 84};
    walkbake_field* field = NULL;
    walkbake_point step, next;
    double distance = 0;
    OK(walkbake_field_create(hero, &goal, 1, WALKBAKE_PATH_FOUR_WAY, &field));
    OK(walkbake_field_flow(field, 20, 84, &step, &next, &distance));
    CHECK(step.x == 1 && step.y == 0 && next.x == 28 && next.y == 84 && distance == 10);
    CHECK(walkbake_field_flow(field, 116, 12, &step, &next, &distance) == WALKBAKE_MISSING);
    walkbake_field_free(field);
}

static void test_field_to_buried_goal(walkbake_map* map, const walkbake_body* hero) {
    const walkbake_point goal = {100, 84};
    walkbake_shape* rock = NULL;
    walkbake_field* field = NULL;
    walkbake_point step, next;
    double distance = 0;
    OK(walkbake_shape_box(4, 4, &rock));
    OK(walkbake_map_fill(map, rock, goal.x, goal.y));
    OK(walkbake_field_create(hero, &goal, 1, WALKBAKE_PATH_FOUR_WAY, &field));
    CHECK(walkbake_field_flow(field, 20, 84, &step, &next, &distance) == WALKBAKE_MISSING);
    OK(walkbake_map_carve(map, rock, goal.x, goal.y));
    CHECK(walkbake_field_flow(field, 20, 84, &step, &next, &distance) == WALKBAKE_OK && distance == 10);
    walkbake_field_free(field);
    walkbake_shape_free(rock);
}

static void test_crowd(walkbake_crowd* crowd) {
    const walkbake_point* at = NULL;
    size_t count = 0;
    walkbake_progress progress = WALKBAKE_PROGRESS_IDLE;
    OK(walkbake_crowd_go_to(crowd, 0, 100, 84, 0));
    OK(walkbake_crowd_go_to(crowd, 1, 20, 84, 0));
    for (int frame = 0; frame < 200; ++frame)
        OK(walkbake_crowd_step(crowd));
    CHECK(walkbake_crowd_progress(crowd, 1, &progress) == WALKBAKE_OK &&
          progress == WALKBAKE_PROGRESS_ARRIVED);
    OK(walkbake_crowd_remove(crowd, 0));
    CHECK(walkbake_crowd_halt(crowd, 0) == WALKBAKE_MISSING);
    CHECK(walkbake_crowd_place(crowd, 1, 64, 20) == WALKBAKE_BLOCKED);
    REFUSED(walkbake_crowd_set_speed(crowd, 1, 0));
    OK(walkbake_crowd_positions(crowd, &at, &count));
    CHECK(count == 2 && at[0].x == -1 && at[1].x == 20 && at[1].y == 84);
}

int main(int argc, char** argv) {
    size_t size = 0;
    uint8_t* bytes = read_argument(argc, argv, &size);
    walkbake_map* map = NULL;
    walkbake_body* hero = NULL;
    walkbake_crowd* crowd = NULL;
    uint32_t actor = 0;
    OK(walkbake_map_open(bytes, size, WALKBAKE_OPEN_IN_PLACE, &map));
    OK(walkbake_body_open(map, NULL, &hero));
    test_field_to_buried_goal(map, hero);
    OK(walkbake_crowd_create(map, &crowd));
    OK(walkbake_crowd_add(crowd, hero, 20, 84, 2, &actor));
    OK(walkbake_crowd_add(crowd, hero, 100, 84, 2, &actor));
    test_field(hero);
    test_edits(map, hero);
    /* The crowd keeps alive what it needs. */
    walkbake_map_free(map);
    walkbake_body_free(hero);
    test_crowd(crowd);
    walkbake_crowd_free(crowd);
    free(bytes);
    return failures == 0 ? 0 : 1;
}
