/* The walkbake runtime for C, and for every language that can call C. Link with -lwalkbake.
 *
 * Every call checks its arguments and returns a status. Results go through pointers, which must not be null
 * unless the call says so. After a failure they are unchanged, except that a handle is set to null.
 *
 * A handle keeps alive what it was made from, so handles may be freed in any order. Freeing null does
 * nothing. Threads may share a handle in calls that take it as const. An edit of a map must not run beside
 * any other call on that map or on a handle made from it.
 *
 * Later versions only add functions, flags and constants. No struct here will change. An unknown flag is
 * refused, never ignored.
 *
 * x runs right and y down from the top-left pixel (0,0). Coordinates lie within plus and minus 2^28.
 * Positions are pixels under tile movement too.
 */
#ifndef WALKBAKE_H
#define WALKBAKE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifndef WALKBAKE_API
#if defined(_WIN32) && defined(WALKBAKE_EXPORTS)
#define WALKBAKE_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define WALKBAKE_API __attribute__((visibility("default")))
#else
#define WALKBAKE_API
#endif
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t walkbake_status;
enum {
    WALKBAKE_OK = 0,
    WALKBAKE_INVALID_ARGUMENT = 1, /* A null pointer, an unknown flag, or a number out of range. */
    WALKBAKE_TOO_LARGE = 2,        /* The work would pass one of the limits. */
    WALKBAKE_WRONG_FILE = 3,       /* The bytes are not a baked map. */
    WALKBAKE_WRONG_VERSION = 4,    /* The bytes come from a later walkbake. */
    WALKBAKE_DAMAGED = 5,          /* The bytes are cut short, or fail a checksum or a bounds check. */
    WALKBAKE_MISSING = 6,          /* The map does not hold what was asked for. */
    WALKBAKE_BLOCKED = 7,          /* The body cannot stand there. */
    WALKBAKE_OUT_OF_MEMORY = 8,    /* Every handle stays usable. The failed call may leak what it took. */
    WALKBAKE_WRONG_GAME = 9        /* The saved progress is of a game with other points, keys or locks. */
};

typedef struct walkbake_point {
    int32_t x, y;
} walkbake_point;

typedef struct walkbake_vector {
    double x, y;
} walkbake_vector;

/* Half-open: it holds x but not x + w. */
typedef struct walkbake_rect {
    int32_t x, y, w, h;
} walkbake_rect;

typedef struct walkbake_map walkbake_map;               /* A baked map. */
typedef struct walkbake_body walkbake_body;             /* One of its bodies, with its free space and grid. */
typedef struct walkbake_pathfinder walkbake_pathfinder; /* Memory for a body's searches, and the last path. */
typedef struct walkbake_mover walkbake_mover; /* A body at a position, which moves frame by frame. */
typedef struct walkbake_mask walkbake_mask;   /* One bit a pixel, set where something is solid. */

typedef struct walkbake_shape walkbake_shape; /* The pixels of a crater, a crate or a new body. */
typedef struct walkbake_field walkbake_field; /* The way to the nearest of some goals, from everywhere. */
typedef struct walkbake_crowd walkbake_crowd; /* Actors who steer round each other. */

typedef struct walkbake_play walkbake_play;     /* The rules of a game's keys, gates and links. */
typedef struct walkbake_player walkbake_player; /* Where a player is in that game, and his progress. */

/* Both return text that lives as long as the library. */
WALKBAKE_API const char* walkbake_version(void);
WALKBAKE_API const char* walkbake_status_text(walkbake_status status);

/* ---- Maps ---- */

enum {
    /* Use the bytes in place instead of copying them. They must start on an 8-byte boundary, and stay
     * unchanged until the map and every handle made from it are freed. */
    WALKBAKE_OPEN_IN_PLACE = 1
};

/* Opens the contents of a .wbk file. Safe on untrusted bytes. */
WALKBAKE_API walkbake_status walkbake_map_open(const void* bytes, size_t size, uint32_t flags,
                                               walkbake_map** map);

/* What ground costs to cross: a pixel or tile of kind k costs `costs[k]`, from 0.01 to 10,000. Plain ground
 * costs 1. */
typedef struct walkbake_terrain {
    const uint8_t* kinds; /* One for each bit of the map's mask, row by row. */
    size_t kind_count;
    const double* costs; /* At most 256, of which 255 may be other than 1. */
    size_t cost_count;
} walkbake_terrain;

/* A map with pixel movement, as `walkbake bake` makes of such an image: its one body, "point", is a pixel,
 * and has cells of 16. Add others with walkbake_map_add_body. It copies what it is given, and `terrain` may
 * be null. */
WALKBAKE_API walkbake_status walkbake_map_of_pixels(const walkbake_mask* solid,
                                                    const walkbake_terrain* terrain, walkbake_map** map);
/* The same with tile movement. Each bit of `blocked` is a tile of that many pixels. */
WALKBAKE_API walkbake_status walkbake_map_of_tiles(const walkbake_mask* blocked,
                                                   const walkbake_terrain* terrain, int32_t tile_width,
                                                   int32_t tile_height, walkbake_map** map);
WALKBAKE_API void walkbake_map_free(walkbake_map* map);
/* What links and keys call it, or empty if the file holds no name. It lives as long as the map. */
WALKBAKE_API walkbake_status walkbake_map_name(const walkbake_map* map, const char** name);
WALKBAKE_API walkbake_status walkbake_map_size(const walkbake_map* map, int32_t* width, int32_t* height);
/* Outside the map is solid. */
WALKBAKE_API walkbake_status walkbake_map_is_solid(const walkbake_map* map, int32_t x, int32_t y,
                                                   bool* solid);

/* Points and bodies count from 0, and an index past the last gives WALKBAKE_MISSING.
 * Names are UTF-8, and live as long as the handle that gave them. */
WALKBAKE_API walkbake_status walkbake_map_point_at(const walkbake_map* map, size_t index, const char** name,
                                                   walkbake_point* point);
/* The first point with that name. */
WALKBAKE_API walkbake_status walkbake_map_find_point(const walkbake_map* map, const char* name,
                                                     walkbake_point* point);
WALKBAKE_API walkbake_status walkbake_map_body_name(const walkbake_map* map, size_t index, const char** name);

enum {
    WALKBAKE_MOVEMENT_TILES = 1,   /* Walkers step from tile to tile. */
    WALKBAKE_MOVEMENT_WRAPS_X = 2, /* A step off the left or right edge comes in at the other. */
    WALKBAKE_MOVEMENT_WRAPS_Y = 4
};

/* `flags` gets WALKBAKE_MOVEMENT flags, which are 0 under pixel movement. */
WALKBAKE_API walkbake_status walkbake_map_movement(const walkbake_map* map, uint32_t* flags);

/* A way from an area of this map to a place in it or in another. Its text lives as long as the map. */
typedef struct walkbake_link {
    const char* name;   /* Empty if it has none. */
    const char* to_map; /* The name of the map that it leads to. */
    double cost;        /* In cells. */
    walkbake_rect area; /* The box round its area. */
    walkbake_point at;  /* A pixel of that area. */
    walkbake_point to;  /* The pixel that it leads to, if `has_to`. */
    int32_t within;     /* It can be taken from that many pixels away. */
    bool anywhere;      /* It can be taken from all of the map. */
    bool has_to;        /* False if the map was baked without the one that could tell. */
} walkbake_link;

/* Links, and the needs of each, count from 0. An index past the last gives WALKBAKE_MISSING. */
WALKBAKE_API walkbake_status walkbake_map_link_at(const walkbake_map* map, size_t index, walkbake_link* link);
/* A place that must have been reached before the link is taken, as MAP:POINT or MAP:X,Y. */
WALKBAKE_API walkbake_status walkbake_map_link_need(const walkbake_map* map, size_t link, size_t index,
                                                    const char** place);

enum {
    WALKBAKE_LINK_ANY = 1,  /* One of its needs is enough. */
    WALKBAKE_LINK_TOUCH = 2 /* It takes the player when his body comes onto it. Without this, he chooses. */
};

WALKBAKE_API walkbake_status walkbake_map_link_flags(const walkbake_map* map, size_t link, uint32_t* flags);

enum {
    WALKBAKE_GATE_ANY = 1,   /* One of the keys that open it is enough. */
    WALKBAKE_GATE_SPENDS = 2 /* Walking into it opens it for good, and uses up one of those keys. */
};

/* Gates count from 0, as do the keys that open each and those that shut it. A key is POINT or X,Y, after MAP:
 * if it lies in another map. */
WALKBAKE_API walkbake_status walkbake_map_gate_flags(const walkbake_map* map, size_t gate, uint32_t* flags);
WALKBAKE_API walkbake_status walkbake_map_gate_opened_by(const walkbake_map* map, size_t gate, size_t index,
                                                         const char** key);
WALKBAKE_API walkbake_status walkbake_map_gate_shut_by(const walkbake_map* map, size_t gate, size_t index,
                                                       const char** key);

/* ---- Edits ----
 *
 * Only what lies near an edit is baked again, and every handle follows it. A mover or an actor that is buried
 * goes to the nearest free position, and actors plan again. The bytes of the .wbk are never written to. After
 * an edit has run out of memory, the map and its handles can only be freed. */

/* Each side is from 1 to 4096 pixels. A shape is placed as a body is, by its middle. */
WALKBAKE_API walkbake_status walkbake_shape_box(int32_t width, int32_t height, walkbake_shape** shape);
WALKBAKE_API walkbake_status walkbake_shape_ellipse(int32_t width, int32_t height, walkbake_shape** shape);
/* A box whose shorter sides are half circles. */
WALKBAKE_API walkbake_status walkbake_shape_capsule(int32_t width, int32_t height, walkbake_shape** shape);
/* Copies the mask, which must have a solid pixel. */
WALKBAKE_API walkbake_status walkbake_shape_of_mask(const walkbake_mask* mask, walkbake_shape** shape);
/* Has it placed by its pixel (x,y) instead, which may lie outside it. */
WALKBAKE_API walkbake_status walkbake_shape_set_anchor(walkbake_shape* shape, int32_t x, int32_t y);
WALKBAKE_API void walkbake_shape_free(walkbake_shape* shape);

/* Gates count from 0, and are open at first. `area` gets the box round the gate. */
WALKBAKE_API walkbake_status walkbake_map_gate_at(const walkbake_map* map, size_t index, const char** name,
                                                  walkbake_rect* area, bool* shut);
/* Shuts or opens every gate with that name. */
WALKBAKE_API walkbake_status walkbake_map_set_gate(walkbake_map* map, const char* name, bool shut);
/* Clears the pixels of a shape at (x,y), but for those of a shut gate. Under tile movement it takes the cells
 * whose centres lie in the shape, or else the one under its own centre. */
WALKBAKE_API walkbake_status walkbake_map_carve(walkbake_map* map, const walkbake_shape* shape, int32_t x,
                                                int32_t y);
/* Makes those solid. */
WALKBAKE_API walkbake_status walkbake_map_fill(walkbake_map* map, const walkbake_shape* shape, int32_t x,
                                               int32_t y);
/* A further body, under a name that the map does not have yet, to be baked when it is opened. Its cells are
 * `cell_size` pixels a side, or with 0 as those of the first body. Tile movement has no bodies to add. */
WALKBAKE_API walkbake_status walkbake_map_add_body(walkbake_map* map, const char* name,
                                                   const walkbake_shape* shape, int32_t cell_size);

/* ---- Bodies ---- */

/* A null `name` means the map's first body. This checks the body's part of the map, so keep the handle. */
WALKBAKE_API walkbake_status walkbake_body_open(const walkbake_map* map, const char* name,
                                                walkbake_body** body);
WALKBAKE_API void walkbake_body_free(walkbake_body* body);
/* Under tile movement it is the size of a cell. */
WALKBAKE_API walkbake_status walkbake_body_size(const walkbake_body* body, int32_t* width, int32_t* height);
/* From its top-left pixel to its position. For a W by H body that is (W/2, H/2), unless it was given another.
 */
WALKBAKE_API walkbake_status walkbake_body_anchor(const walkbake_body* body, walkbake_point* anchor);
/* Whether the body can stand at (x,y). One bit test. */
WALKBAKE_API walkbake_status walkbake_body_fits(const walkbake_body* body, int32_t x, int32_t y, bool* fits);

/* The free position closest to (x,y), or WALKBAKE_MISSING. Unless `reachable_from` is null, the closest that
 * the body can walk to from there, which takes time linear in the map. */
WALKBAKE_API walkbake_status walkbake_body_nearest_free(const walkbake_body* body, int32_t x, int32_t y,
                                                        const walkbake_point* reachable_from,
                                                        walkbake_point* position);
/* Whether it can walk from one position to the other, without links. */
WALKBAKE_API walkbake_status walkbake_body_connected(const walkbake_body* body, int32_t from_x,
                                                     int32_t from_y, int32_t to_x, int32_t to_y,
                                                     bool* connected);
/* Whether the body at (x,y) is where the map's link with that index can be taken, whatever it needs. */
WALKBAKE_API walkbake_status walkbake_body_at_link(const walkbake_body* body, size_t link, int32_t x,
                                                   int32_t y, bool* there);

/* The body's grid. `first_cell` gets the pixels of cell (0,0), and so the size of every cell. */
WALKBAKE_API walkbake_status walkbake_body_grid(const walkbake_body* body, int32_t* columns, int32_t* rows,
                                                walkbake_rect* first_cell);

enum { WALKBAKE_EXIT_UP = 1, WALKBAKE_EXIT_RIGHT = 2, WALKBAKE_EXIT_DOWN = 4, WALKBAKE_EXIT_LEFT = 8 };

/* The steps that can be taken from a cell, as WALKBAKE_EXIT flags. None from one that is blocked or outside.
 */
WALKBAKE_API walkbake_status walkbake_body_exits(const walkbake_body* body, int32_t column, int32_t row,
                                                 uint32_t* exits);
/* The whole grid, row by row: 0 for a walkable cell and 1 for a blocked one, its WALKBAKE_EXIT flags, and its
 * cost. Each list has room for `count` cells, which must be columns times rows. Any may be null. */
WALKBAKE_API walkbake_status walkbake_body_cells(const walkbake_body* body, size_t count, uint8_t* blocked,
                                                 uint8_t* exits, double* costs);

/* ---- Rays ---- */

/* Without a hit, the rest is zero. */
typedef struct walkbake_hit {
    walkbake_vector normal;   /* A unit vector out of the surface. Zero if the ray starts in an obstacle. */
    double distance;          /* From the start to `point`. */
    walkbake_point point;     /* The first solid pixel, or position where the body does not fit. */
    walkbake_point last_free; /* The one before it. It is `point` if the ray starts in an obstacle. */
    bool hit;
} walkbake_hit;

/* A sight line. It slips between no pixels that touch at a corner, and outside the map is solid. */
WALKBAKE_API walkbake_status walkbake_map_ray(const walkbake_map* map, int32_t from_x, int32_t from_y,
                                              int32_t to_x, int32_t to_y, walkbake_hit* hit);
/* The same for a body. Under tile movement both stop at blocked cells, and see over fences. */
WALKBAKE_API walkbake_status walkbake_body_sweep(const walkbake_body* body, int32_t from_x, int32_t from_y,
                                                 int32_t to_x, int32_t to_y, walkbake_hit* hit);

/* ---- Paths ---- */

enum {
    WALKBAKE_PATH_FOUR_WAY = 1, /* No diagonal moves. */
    WALKBAKE_PATH_SMOOTH = 2,   /* Legs at any angle; without costs, the shortest way. */
    WALKBAKE_PATH_NEAREST = 4,  /* If the goal is blocked or cut off, go to the closest reachable cell. */
    /* Search pixel by pixel where the grid is too coarse, and be pinned, as a trace's "goto" is. */
    WALKBAKE_PATH_PIXEL_FALLBACK = 8,
    WALKBAKE_PATH_TIDY = 32,       /* Of the paths of equal cost, one with the very fewest turns. */
    WALKBAKE_PATH_PINNED = 64,     /* Of those, the one that every version of walkbake takes. */
    WALKBAKE_PATH_EIGHT_WAY = 128, /* Diagonal moves under tile movement too, which is 4-way without this. */
    /* A shortest smooth way may skip the grid's search, which pays with an index. Its cost is then its length
       in cells. */
    WALKBAKE_PATH_NO_GRID_COST = 256,
    WALKBAKE_PATH_NO_WAYPOINTS = 512 /* Give only the length and the cost, which can save time. */
};

/* Whether a path reaches its goal, or why not. */
typedef int32_t walkbake_outcome;
enum {
    WALKBAKE_OUTCOME_REACHED = 0,
    WALKBAKE_OUTCOME_START_BLOCKED = 1,
    WALKBAKE_OUTCOME_GOAL_BLOCKED = 2,
    WALKBAKE_OUTCOME_UNREACHABLE = 3,
    WALKBAKE_OUTCOME_GRID_TOO_COARSE = 4 /* The body can get there by pixels, but not on the grid. */
};

/* After that last outcome: the largest smaller cell whose grid has a path, or WALKBAKE_MISSING. It bakes a
 * grid for each size that it tries. */
WALKBAKE_API walkbake_status walkbake_body_suggested_cell(const walkbake_body* body, int32_t from_x,
                                                          int32_t from_y, int32_t to_x, int32_t to_y,
                                                          int32_t* cell);

/* Keep one for each thread that searches. */
WALKBAKE_API walkbake_status walkbake_pathfinder_create(const walkbake_body* body,
                                                        walkbake_pathfinder** finder);
WALKBAKE_API void walkbake_pathfinder_free(walkbake_pathfinder* finder);
/* Has its paths keep 0 to 4096 pixels off walls wherever there is room. It is 0 at first. */
WALKBAKE_API walkbake_status walkbake_pathfinder_set_margin(walkbake_pathfinder* finder, int32_t margin);
/* Finds an optimal path, with about the fewest turns unless it is pinned. That there is none is an outcome,
 * not a failure. */
WALKBAKE_API walkbake_status walkbake_pathfinder_find(walkbake_pathfinder* finder, int32_t from_x,
                                                      int32_t from_y, int32_t to_x, int32_t to_y,
                                                      uint32_t flags, walkbake_outcome* outcome);
/* The last path's ends and turning points, in pixels; none if there was no path. They live until the
 * pathfinder is freed or searches again. */
WALKBAKE_API walkbake_status walkbake_pathfinder_waypoints(const walkbake_pathfinder* finder,
                                                           const walkbake_point** points, size_t* count);
/* Its length in pixels, and its cost in cells. A path found by pixels costs its length in cells. */
WALKBAKE_API walkbake_status walkbake_pathfinder_length(const walkbake_pathfinder* finder, double* length,
                                                        double* cost);

/* The indices, rising, of the waypoints that are reached by one step across an edge where the map wraps. */
WALKBAKE_API walkbake_status walkbake_pathfinder_wraps(const walkbake_pathfinder* finder,
                                                       const size_t** indices, size_t* count);

/* What one search of a batch found. Without a path it has no waypoints, and an infinite length and cost. */
typedef struct walkbake_path {
    const walkbake_point* waypoints;
    size_t waypoint_count;
    const size_t* wraps;
    size_t wrap_count;
    double length;
    double cost;
    walkbake_outcome outcome;
} walkbake_path;

/* Searches `count` times, from `ends[2 * i]` to `ends[2 * i + 1]`, and fills `paths[i]`. Their lists live
 * until the pathfinder is freed or runs another batch. The last path of walkbake_pathfinder_find stays. */
WALKBAKE_API walkbake_status walkbake_pathfinder_find_all(walkbake_pathfinder* finder,
                                                          const walkbake_point* ends, size_t count,
                                                          uint32_t flags, walkbake_path* paths);

/* ---- Flow fields ---- */

/* One field steers any number of bodies to whichever of the goals is cheapest to reach. It is linear in the
 * cells, and so is its first use after an edit. `flags` may be WALKBAKE_PATH_FOUR_WAY or _EIGHT_WAY. */
WALKBAKE_API walkbake_status walkbake_field_create(const walkbake_body* body, const walkbake_point* goals,
                                                   size_t count, uint32_t flags, walkbake_field** field);
WALKBAKE_API void walkbake_field_free(walkbake_field* field);
/* For a body at (x,y): its cell's `step` to the next cell, each part -1, 0 or 1 and both 0 on a goal; the
 * pixel to head for `next`; and the `distance` left, in cells. WALKBAKE_MISSING if no goal can be reached. */
WALKBAKE_API walkbake_status walkbake_field_flow(walkbake_field* field, int32_t x, int32_t y,
                                                 walkbake_point* step, walkbake_point* next,
                                                 double* distance);
/* That distance for each cell, row by row, and infinity where no goal can be reached. `count` must be the
 * grid's columns times its rows. */
WALKBAKE_API walkbake_status walkbake_field_distances(walkbake_field* field, size_t count, double* distances);

/* ---- Movement ---- */

/* What a frame did. */
enum {
    WALKBAKE_MOTION_MOVED = 1,
    WALKBAKE_MOTION_DEFLECTED = 2, /* An obstacle turned the body aside. */
    WALKBAKE_MOTION_BLOCKED = 4,   /* The frame ended with the body unable to step. */
    WALKBAKE_MOTION_ARRIVED = 8,   /* It has reached the last point of its course. */
    WALKBAKE_MOTION_FINISHED = 16  /* It has arrived, or has come to rest short of that. */
};

typedef int32_t walkbake_contact;
enum {
    WALKBAKE_CONTACT_NONE = 0,
    WALKBAKE_CONTACT_GRAZE = 1, /* The probe touches, but the body went as it wanted. */
    WALKBAKE_CONTACT_SLIDE = 2, /* The body was turned aside. */
    WALKBAKE_CONTACT_STOP = 3,  /* It could not go on. */
    WALKBAKE_CONTACT_WEDGE = 4  /* It could not go on, and at least three of the probe's corners touch. */
};

enum { WALKBAKE_SLIDE_DEFAULT = -1 };

enum {
    WALKBAKE_MOVE_STOP = 1 /* Stop at the first contact, as a dash or a bullet does, instead of sliding. */
};

/* What one frame's displacement did. */
typedef struct walkbake_travel {
    walkbake_vector exact;  /* The position with its fraction, to draw a sprite at. */
    walkbake_vector left;   /* The part of the displacement that obstacles took. */
    walkbake_vector normal; /* A unit vector away from what the body last met, or zero. */
    double distance;        /* Pixels travelled. */
    walkbake_point position;
    uint32_t motion; /* WALKBAKE_MOTION flags. */
} walkbake_travel;

/* The body at rest at (x,y), with a speed of 4. Under tile movement it stands in the centre of that cell,
 * goes from centre to centre by the cells' exits, and finishes each step that it has begun. */
WALKBAKE_API walkbake_status walkbake_mover_create(const walkbake_body* body, int32_t x, int32_t y,
                                                   walkbake_mover** mover);
/* A copy that will move exactly as the original would, for prediction and rollback. */
WALKBAKE_API walkbake_status walkbake_mover_clone(const walkbake_mover* mover, walkbake_mover** copy);
WALKBAKE_API void walkbake_mover_free(walkbake_mover* mover);

/* Pixels a frame, from 1/65536 to 4096. */
WALKBAKE_API walkbake_status walkbake_mover_set_speed(walkbake_mover* mover, double speed);
/* How far it looks sideways for a way round a corner: 0 to 65535 pixels, or WALKBAKE_SLIDE_DEFAULT for one
 * less than its size across the direction of travel. */
WALKBAKE_API walkbake_status walkbake_mover_set_slide(walkbake_mover* mover, int32_t reach);
/* Whether each axis runs at full speed on a diagonal, as in older games. */
WALKBAKE_API walkbake_status walkbake_mover_set_full_diagonal(walkbake_mover* mover, bool full);
/* Puts it at rest at (x,y), and ends its course. */
WALKBAKE_API walkbake_status walkbake_mover_place(walkbake_mover* mover, int32_t x, int32_t y);
WALKBAKE_API walkbake_status walkbake_mover_position(const walkbake_mover* mover, walkbake_point* position);
/* Where the step that it has begun will end: under tile movement the centre of a cell, else its position.
 * Plan its next path from there. */
WALKBAKE_API walkbake_status walkbake_mover_step_end(const walkbake_mover* mover, walkbake_point* position);

/* One frame's displacement, zero included, of up to 4096 pixels along each axis. It is kept to 1/65536 of a
 * pixel. This is the call for a stick. It ends the mover's course. `travel` may be null. */
WALKBAKE_API walkbake_status walkbake_mover_move(walkbake_mover* mover, double dx, double dy, uint32_t flags,
                                                 walkbake_travel* travel);
/* The same for arrow keys, which count by the signs of (dx,dy), at the mover's speed. */
WALKBAKE_API walkbake_status walkbake_mover_move_keys(walkbake_mover* mover, int32_t dx, int32_t dy,
                                                      uint32_t flags, walkbake_travel* travel);
/* One frame with a direction held, whose length does not matter; with (0,0) the body stands. This ends its
 * course. `motion` gets WALKBAKE_MOTION flags, and may be null. */
WALKBAKE_API walkbake_status walkbake_mover_hold(walkbake_mover* mover, int32_t dx, int32_t dy,
                                                 uint32_t* motion);
/* Copies points to head for in turn: a path's waypoints, or the one point under a mouse. If that is
 * set anew every frame, the body keeps to its line. */
WALKBAKE_API walkbake_status walkbake_mover_set_course(walkbake_mover* mover, const walkbake_point* points,
                                                       size_t count);
/* The points of its course that it has yet to reach. They live until the next call on the mover. */
WALKBAKE_API walkbake_status walkbake_mover_course(walkbake_mover* mover, const walkbake_point** points,
                                                   size_t* count);
/* One frame along the course, sliding where something is in the way. `motion` may be null. */
WALKBAKE_API walkbake_status walkbake_mover_follow(walkbake_mover* mover, uint32_t* motion);
/* Explains the last frame. The probe is the body's box grown by one frame's travel, and `touched` is the box
 * round the solid pixels under it, or all zero. */
WALKBAKE_API walkbake_status walkbake_mover_contact(const walkbake_mover* mover, walkbake_contact* kind,
                                                    walkbake_rect* probe, walkbake_rect* touched);

/* ---- Crowds ---- */

typedef int32_t walkbake_progress;
enum {
    WALKBAKE_PROGRESS_IDLE = 0,    /* The actor has no goal. */
    WALKBAKE_PROGRESS_WALKING = 1, /* It is on its way, or waits its turn. */
    WALKBAKE_PROGRESS_ARRIVED = 2, /* It still steps aside for one who has no other way, and walks back. */
    WALKBAKE_PROGRESS_NO_ROUTE = 3
};

/* Its actors never overlap. They steer round each other, queue, and give way in doors. */
WALKBAKE_API walkbake_status walkbake_crowd_create(const walkbake_map* map, walkbake_crowd** crowd);
WALKBAKE_API void walkbake_crowd_free(walkbake_crowd* crowd);
/* `body` is one of that map's, and `speed` is in pixels a frame. Actors count from 0, and a new one takes the
 * number of one that was removed. A number that no actor has gives WALKBAKE_MISSING in the calls below. */
WALKBAKE_API walkbake_status walkbake_crowd_add(walkbake_crowd* crowd, const walkbake_body* body, int32_t x,
                                                int32_t y, double speed, uint32_t* actor);
WALKBAKE_API walkbake_status walkbake_crowd_remove(walkbake_crowd* crowd, uint32_t actor);
/* Puts it at (x,y), from where it goes on to its goal. */
WALKBAKE_API walkbake_status walkbake_crowd_place(walkbake_crowd* crowd, uint32_t actor, int32_t x,
                                                  int32_t y);
WALKBAKE_API walkbake_status walkbake_crowd_set_speed(walkbake_crowd* crowd, uint32_t actor, double speed);
/* Gives it a goal, which it has reached from `within` pixels away, and plans its route as a smooth "goto". */
WALKBAKE_API walkbake_status walkbake_crowd_go_to(walkbake_crowd* crowd, uint32_t actor, int32_t x, int32_t y,
                                                  double within);
/* Takes its goal away. */
WALKBAKE_API walkbake_status walkbake_crowd_halt(walkbake_crowd* crowd, uint32_t actor);
/* Does that, and moves it as walkbake_mover_move would, with the others as obstacles. This is for a player.
 */
WALKBAKE_API walkbake_status walkbake_crowd_move(walkbake_crowd* crowd, uint32_t actor, double dx, double dy,
                                                 uint32_t flags, walkbake_travel* travel);
/* One frame for every actor that has a goal. */
WALKBAKE_API walkbake_status walkbake_crowd_step(walkbake_crowd* crowd);
WALKBAKE_API walkbake_status walkbake_crowd_progress(walkbake_crowd* crowd, uint32_t actor,
                                                     walkbake_progress* progress);
/* Every position, by the actor's number, and (-1,-1) for a number that no actor has. They live until the next
 * call on the crowd. */
WALKBAKE_API walkbake_status walkbake_crowd_positions(walkbake_crowd* crowd, const walkbake_point** positions,
                                                      size_t* count);

/* ---- Play ----
 *
 * The rules by which `check`, `path`, `replay` and the viewer play too. Maps count from 0 in the order of
 * their files, and points, gates and links within their map. A number past the last gives WALKBAKE_MISSING.
 */

typedef struct walkbake_play_file {
    const void* bytes; /* The contents of a .wbk. */
    size_t size;
    const char* name; /* What links and keys call that map. Null for the name that the file holds. */
} walkbake_play_file;

enum { WALKBAKE_PLAY_NO_LOCKS = 1 /* Every gate is open, and no link needs anything. */ };

/* Takes every map of the game. It reads only their points, gates and links, and keeps none of the bytes.
 * Safe on untrusted bytes. */
WALKBAKE_API walkbake_status walkbake_play_open(const walkbake_play_file* files, size_t count, uint32_t flags,
                                                walkbake_play** play);
WALKBAKE_API void walkbake_play_free(walkbake_play* play);
WALKBAKE_API walkbake_status walkbake_play_map_name(const walkbake_play* play, size_t map, const char** name);
WALKBAKE_API walkbake_status walkbake_play_find_map(const walkbake_play* play, const char* name, size_t* map);
/* The keys are the places that gates and links name, counted through the whole game. For one that lies in
 * none of its maps, `map` gets SIZE_MAX. */
WALKBAKE_API walkbake_status walkbake_play_key_at(const walkbake_play* play, size_t key, const char** name,
                                                  size_t* map, walkbake_point* at);

/* He has reached nothing, and is in no map yet. */
WALKBAKE_API walkbake_status walkbake_player_create(const walkbake_play* play, walkbake_player** player);
WALKBAKE_API void walkbake_player_free(walkbake_player* player);

/* He starts or lands in the map with that `number`, which is `map`, with one of its bodies. He stands at
 * (x,y), or else at the nearest position that is free with every gate open; if there is none, that is
 * WALKBAKE_BLOCKED. He reaches what he is on, and no link fires.
 *
 * From then on the map's gates are shut just where they bar him, so a call that moves him or changes his
 * progress is an edit of that map. Unless `mover` is null, it gets a new mover there. Each step of that mover
 * and of its clones is his, until he next enters. */
WALKBAKE_API walkbake_status walkbake_player_enter(walkbake_player* player, size_t number, walkbake_map* map,
                                                   const walkbake_body* body, int32_t x, int32_t y,
                                                   walkbake_mover** mover);
/* For a game that moves him by other means: he goes straight to that pixel of his map, whatever its walls,
 * unless a gate or a link stops him. */
WALKBAKE_API walkbake_status walkbake_player_walk(walkbake_player* player, int32_t x, int32_t y);

typedef struct walkbake_events {
    const size_t* points; /* Those of his map that he came onto, in order, each once. */
    size_t point_count;
    /* The links that have fired on his touch. He goes no further until he enters where one of them leads, by
     * default the first. */
    const size_t* links;
    size_t link_count;
    walkbake_point position; /* Under tile movement, the centre of the cell that he is in or steps into. */
    bool barred;             /* A gate that he had no key for refused a step. */
    bool gates_changed;      /* Some gate may have opened or shut, or he may hold another key. */
} walkbake_events;

/* What has happened since he entered, or since this was last asked. The lists here and below live until the
 * next call on the player or his mover. */
WALKBAKE_API walkbake_status walkbake_player_events(walkbake_player* player, walkbake_events* events);
/* The links that he may choose to take from where he is. */
WALKBAKE_API walkbake_status walkbake_player_links(walkbake_player* player, const size_t** links,
                                                   size_t* count);

WALKBAKE_API walkbake_status walkbake_player_has_reached(const walkbake_player* player, size_t map,
                                                         size_t point, bool* reached);
/* `small_keys` gets the number of those that he holds and could spend on it. */
WALKBAKE_API walkbake_status walkbake_player_gate(const walkbake_player* player, size_t map, size_t gate,
                                                  bool* open, size_t* small_keys);
WALKBAKE_API walkbake_status walkbake_player_meets_needs(const walkbake_player* player, size_t map,
                                                         size_t link, bool* meets);
/* Whether he has reached that key or was given it, even if it is spent. */
WALKBAKE_API walkbake_status walkbake_player_has_key(const walkbake_player* player, size_t key, bool* has);
/* Gates and links behave as if he had come onto that key, as when somebody hands it to him. */
WALKBAKE_API walkbake_status walkbake_player_give_key(walkbake_player* player, size_t key);

/* His progress as plain words, to copy or to save. They do not say where he is. */
WALKBAKE_API walkbake_status walkbake_player_save(const walkbake_player* player, const uint32_t** words,
                                                  size_t* count);
/* Puts such words in place of his progress, or gives WALKBAKE_WRONG_GAME. Safe on untrusted words. To resume
 * a game, enter first: he would otherwise come onto a switch that he stood on a second time. */
WALKBAKE_API walkbake_status walkbake_player_load(walkbake_player* player, const uint32_t* words,
                                                  size_t count);

/* While that player is in the pathfinder's map, its paths keep off the links that would take him on his
 * touch, but for those that either end is on. With null, as at first, they cross any link. */
WALKBAKE_API walkbake_status walkbake_pathfinder_set_player(walkbake_pathfinder* finder,
                                                            const walkbake_player* player);

/* ---- Masks ---- */

enum {
    WALKBAKE_COLLIDE_BOUNDS = 1 /* A mask counts as the filled box round its solid pixels. */
};

/* Solid where alpha is greater than `tolerance` (0 to 255). `pixels` holds `size` bytes: rows that start
 * `row_stride` bytes apart, of pixels of `channels` bytes (1 to 4) whose last is alpha. */
WALKBAKE_API walkbake_status walkbake_mask_create(const uint8_t* pixels, size_t size, int32_t width,
                                                  int32_t height, int32_t channels, size_t row_stride,
                                                  int32_t tolerance, walkbake_mask** mask);
/* These two copy no pixels, so the map's mask follows its edits. Under tile movement a bit is a cell. */
WALKBAKE_API walkbake_status walkbake_mask_of_map(const walkbake_map* map, walkbake_mask** mask);
WALKBAKE_API walkbake_status walkbake_mask_of_body(const walkbake_body* body, walkbake_mask** mask);
WALKBAKE_API void walkbake_mask_free(walkbake_mask* mask);
WALKBAKE_API walkbake_status walkbake_mask_size(const walkbake_mask* mask, int32_t* width, int32_t* height);
/* A byte for each bit, row by row: 1 where it is solid, else 0. `count` must be its width times its height.
 */
WALKBAKE_API walkbake_status walkbake_mask_pixels(const walkbake_mask* mask, size_t count, uint8_t* pixels);
/* Tests two masks with their top-left pixels at the given places. `rect` gets the box round the pixels that
 * are solid in both, or all zero, and `area` their number. Either may be null, which saves its work. */
WALKBAKE_API walkbake_status walkbake_mask_collide(const walkbake_mask* a, int32_t a_x, int32_t a_y,
                                                   const walkbake_mask* b, int32_t b_x, int32_t b_y,
                                                   uint32_t flags, bool* colliding, walkbake_rect* rect,
                                                   int32_t* area);

#ifdef __cplusplus
}
#endif

#endif
