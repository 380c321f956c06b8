/* Maps from memory, batches of searches, and whole grids. */

#include "checks.h"

#include <math.h>
#include <string.h>

enum { columns = 5, rows = 3, cell_count = columns * rows };

/* The last column is walled off, and the way along the top is dear. */
static const uint8_t walls[cell_count] = {0, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 0, 0, 1, 0};
static const uint8_t kinds[cell_count] = {1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
static const double kind_costs[2] = {9, 1};

static void test_course(const walkbake_body* body, const walkbake_path* path, int side) {
    walkbake_point end = {0, 0};
    const walkbake_point* ahead = NULL;
    size_t count = 0;
    uint32_t motion = 0;
    walkbake_mover* mover = NULL;
    OK(walkbake_mover_create(body, 0, 0, &mover));
    OK(walkbake_mover_set_course(mover, path->waypoints + 1, 3));
    OK(walkbake_mover_course(mover, &ahead, &count));
    CHECK(count == 3 && ahead[2].x == path->waypoints[3].x);
    OK(walkbake_mover_set_speed(mover, 1));
    OK(walkbake_mover_follow(mover, &motion));
    CHECK(walkbake_mover_step_end(mover, &end) == WALKBAKE_OK && end.y == path->waypoints[1].y - side);
    for (int frame = 0; frame < 100; ++frame)
        OK(walkbake_mover_follow(mover, &motion));
    CHECK(is_at(mover, path->waypoints[3].x, path->waypoints[3].y));
    CHECK(walkbake_mover_course(mover, &ahead, &count) == WALKBAKE_OK && count == 0);
    walkbake_mover_free(mover);
}

/* `body` has a cell of `side` pixels for each of `walls`. */
static void test_whole_grid(const walkbake_body* body, int side) {
    uint8_t blocked[cell_count], exits[cell_count];
    double costs[cell_count], distances[cell_count];
    const walkbake_point corner = {0, 0};
    const walkbake_point ends[6] = {{0, 0}, {2 * side, 0}, {0, 0}, {4 * side, 0}, {side, side}, {0, 0}};
    const walkbake_point wild[2] = {{0, 0}, {INT32_MAX, 0}};
    walkbake_path paths[3];
    walkbake_pathfinder* finder = NULL;
    walkbake_field* field = NULL;

    OK(walkbake_body_cells(body, cell_count, blocked, exits, costs));
    CHECK(memcmp(blocked, walls, cell_count) == 0 && costs[0] == 1 && costs[1] == 9);
    CHECK(exits[0] == (WALKBAKE_EXIT_RIGHT | WALKBAKE_EXIT_DOWN) && exits[3] == 0);
    OK(walkbake_body_cells(body, cell_count, NULL, NULL, NULL));
    REFUSED(walkbake_body_cells(body, cell_count - 1, blocked, NULL, NULL));

    OK(walkbake_pathfinder_create(body, &finder));
    OK(walkbake_pathfinder_find_all(finder, ends, 3, 0, paths));
    CHECK(paths[0].cost == 6 && paths[0].waypoint_count == 4 && paths[0].waypoints[1].y / side == 2);
    CHECK(paths[1].outcome == WALKBAKE_OUTCOME_UNREACHABLE && isinf(paths[1].cost));
    CHECK(paths[2].outcome == WALKBAKE_OUTCOME_START_BLOCKED && paths[2].waypoint_count == 0);
    OK(walkbake_pathfinder_find_all(finder, ends, 1, WALKBAKE_PATH_NO_WAYPOINTS, paths));
    CHECK(paths[0].cost == 6 && paths[0].length == 6 * side && paths[0].waypoint_count == 0);
    OK(walkbake_pathfinder_find_all(finder, NULL, 0, 0, NULL));
    REFUSED(walkbake_pathfinder_find_all(finder, wild, 1, 0, paths));
    REFUSED(walkbake_pathfinder_find_all(finder, ends, 1, 0, NULL));

    OK(walkbake_pathfinder_find_all(finder, ends, 1, 0, paths));
    test_course(body, paths, side);

    OK(walkbake_field_create(body, &corner, 1, 0, &field));
    OK(walkbake_field_distances(field, cell_count, distances));
    CHECK(distances[0] == 0 && distances[2] == 6 && isinf(distances[4]));
    REFUSED(walkbake_field_distances(field, cell_count + 1, distances));
    walkbake_field_free(field);
    walkbake_pathfinder_free(finder);
}

int main(void) {
    walkbake_terrain terrain = {kinds, cell_count, kind_costs, 2};
    const double free_ride[2] = {0, 1};
    walkbake_mask* mask = NULL;
    walkbake_shape* pixel = NULL;
    walkbake_map *tiles = NULL, *pixels = NULL, *refused = NULL;
    walkbake_body *walker = NULL, *ant = NULL;
    uint8_t copy[cell_count];
    int32_t width = 0, height = 0;
    OK(walkbake_mask_create(walls, cell_count, columns, rows, 1, columns, 0, &mask));
    CHECK(walkbake_mask_size(mask, &width, &height) == WALKBAKE_OK && width == columns && height == rows);
    CHECK(walkbake_mask_pixels(mask, cell_count, copy) == WALKBAKE_OK &&
          memcmp(copy, walls, cell_count) == 0);
    REFUSED(walkbake_mask_pixels(mask, 1, copy));
    OK(walkbake_map_of_tiles(mask, &terrain, 10, 10, &tiles));
    OK(walkbake_map_of_pixels(mask, &terrain, &pixels));

    REFUSED(walkbake_map_of_tiles(mask, NULL, 0, 10, &refused));
    REFUSED(walkbake_map_of_tiles(mask, NULL, 10, INT32_MAX, &refused));
    REFUSED(walkbake_map_of_pixels(NULL, NULL, &refused));
    terrain.cost_count = 1;
    REFUSED(walkbake_map_of_pixels(mask, &terrain, &refused));
    terrain = (walkbake_terrain){kinds, cell_count - 1, kind_costs, 2};
    REFUSED(walkbake_map_of_pixels(mask, &terrain, &refused));
    terrain = (walkbake_terrain){kinds, cell_count, free_ride, 2};
    REFUSED(walkbake_map_of_pixels(mask, &terrain, &refused));
    walkbake_mask_free(mask);

    OK(walkbake_body_open(tiles, NULL, &walker));
    test_whole_grid(walker, 10);
    OK(walkbake_shape_box(1, 1, &pixel));
    OK(walkbake_map_add_body(pixels, "ant", pixel, 1));
    OK(walkbake_body_open(pixels, "ant", &ant));
    test_whole_grid(ant, 1);
    walkbake_shape_free(pixel);
    walkbake_body_free(ant);
    walkbake_body_free(walker);
    walkbake_map_free(pixels);
    walkbake_map_free(tiles);
    return failures == 0 ? 0 : 1;
}
