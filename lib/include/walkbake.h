/* The walkbake runtime for C, and for every language that can call C. Link with -lwalkbake.
 *
 * Every call checks its arguments and returns a status. Results go through pointers, which must not be null
 * unless the call says so. After a failure they are unchanged, except that a handle is set to null.
 *
 * A handle keeps alive what it was made from, so handles may be freed in any order. Freeing null does
 * nothing. Threads may share a handle in calls that take it as const.
 *
 * Later versions only add functions, flags and constants. No struct here will change. An unknown flag is
 * refused, never ignored.
 *
 * x runs right and y down from the top-left pixel (0,0). Coordinates lie within plus and minus 2^28.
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
    WALKBAKE_OUT_OF_MEMORY = 8     /* Every handle stays usable. The failed call may leak what it took. */
};

typedef struct walkbake_point {
    int32_t x, y;
} walkbake_point;

/* Half-open: it holds x but not x + w. */
typedef struct walkbake_rect {
    int32_t x, y, w, h;
} walkbake_rect;

typedef struct walkbake_map walkbake_map;               /* A baked map. */
typedef struct walkbake_body walkbake_body;             /* One of its bodies, with its free space and grid. */
typedef struct walkbake_pathfinder walkbake_pathfinder; /* Memory for a body's searches, and the last path. */
typedef struct walkbake_mover walkbake_mover; /* A body at a position, which moves frame by frame. */
typedef struct walkbake_mask walkbake_mask;   /* One bit a pixel, set where something is solid. */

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
WALKBAKE_API void walkbake_map_free(walkbake_map* map);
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

/* ---- Bodies ---- */

/* A null `name` means the map's first body. This checks the body's part of the map, so keep the handle. */
WALKBAKE_API walkbake_status walkbake_body_open(const walkbake_map* map, const char* name,
                                                walkbake_body** body);
WALKBAKE_API void walkbake_body_free(walkbake_body* body);
/* A W by H body at (x,y) has its top-left pixel at (x - W/2, y - H/2). */
WALKBAKE_API walkbake_status walkbake_body_size(const walkbake_body* body, int32_t* width, int32_t* height);
/* Whether the body can stand at (x,y). One bit test. */
WALKBAKE_API walkbake_status walkbake_body_fits(const walkbake_body* body, int32_t x, int32_t y, bool* fits);

/* ---- Paths ---- */

enum {
    WALKBAKE_PATH_FOUR_WAY = 1, /* No diagonal moves. */
    WALKBAKE_PATH_SMOOTH = 2,   /* Straight legs at any angle. */
    WALKBAKE_PATH_NEAREST = 4,  /* If the goal is blocked or cut off, go to the closest reachable cell. */
    /* Search pixel by pixel where the grid is too coarse, as a trace's "goto" does. */
    WALKBAKE_PATH_PIXEL_FALLBACK = 8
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

/* Keep one for each thread that searches. */
WALKBAKE_API walkbake_status walkbake_pathfinder_create(const walkbake_body* body,
                                                        walkbake_pathfinder** finder);
WALKBAKE_API void walkbake_pathfinder_free(walkbake_pathfinder* finder);
/* Finds an optimal path. That there is none is an outcome, not a failure. */
WALKBAKE_API walkbake_status walkbake_pathfinder_find(walkbake_pathfinder* finder, int32_t from_x,
                                                      int32_t from_y, int32_t to_x, int32_t to_y,
                                                      uint32_t flags, walkbake_outcome* outcome);
/* The last path's ends and turning points, in pixels; none if there was no path. They live until the
 * pathfinder is freed or searches again. */
WALKBAKE_API walkbake_status walkbake_pathfinder_waypoints(const walkbake_pathfinder* finder,
                                                           const walkbake_point** points, size_t* count);
/* Its length in pixels, and its cost in cells, which is 0 for a path found by pixels. */
WALKBAKE_API walkbake_status walkbake_pathfinder_length(const walkbake_pathfinder* finder, double* length,
                                                        double* cost);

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

/* The body at rest at (x,y), with a speed of 4. */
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

/* One frame with a direction held, whose length does not matter; with (0,0) the body stands. This ends its
 * course. `motion` gets WALKBAKE_MOTION flags, and may be null. */
WALKBAKE_API walkbake_status walkbake_mover_hold(walkbake_mover* mover, int32_t dx, int32_t dy,
                                                 uint32_t* motion);
/* Copies points to head for in turn: a path's waypoints, or the one point under a mouse. */
WALKBAKE_API walkbake_status walkbake_mover_set_course(walkbake_mover* mover, const walkbake_point* points,
                                                       size_t count);
/* One frame along the course, sliding where something is in the way. `motion` may be null. */
WALKBAKE_API walkbake_status walkbake_mover_follow(walkbake_mover* mover, uint32_t* motion);
/* Explains the last frame. The probe is the body's box grown by one frame's travel, and `touched` is the box
 * round the solid pixels under it, or all zero. */
WALKBAKE_API walkbake_status walkbake_mover_contact(const walkbake_mover* mover, walkbake_contact* kind,
                                                    walkbake_rect* probe, walkbake_rect* touched);

/* ---- Masks ---- */

enum {
    WALKBAKE_COLLIDE_BOUNDS = 1 /* A mask counts as the filled box round its solid pixels. */
};

/* Solid where alpha is greater than `tolerance` (0 to 255). `pixels` holds `size` bytes: rows that start
 * `row_stride` bytes apart, of pixels of `channels` bytes (1 to 4) whose last is alpha. */
WALKBAKE_API walkbake_status walkbake_mask_create(const uint8_t* pixels, size_t size, int32_t width,
                                                  int32_t height, int32_t channels, size_t row_stride,
                                                  int32_t tolerance, walkbake_mask** mask);
/* These two copy no pixels. */
WALKBAKE_API walkbake_status walkbake_mask_of_map(const walkbake_map* map, walkbake_mask** mask);
WALKBAKE_API walkbake_status walkbake_mask_of_body(const walkbake_body* body, walkbake_mask** mask);
WALKBAKE_API void walkbake_mask_free(walkbake_mask* mask);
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
