/* What the C tests share. */
#pragma once

#include <walkbake.h>

#include <stdio.h>
#include <stdlib.h>

static int failures = 0;

static void check(bool holds, const char* text, const char* file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, text);
    ++failures;
}

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == WALKBAKE_OK)
#define REFUSED(call) CHECK((call) == WALKBAKE_INVALID_ARGUMENT)

static bool is_at(const walkbake_mover* mover, int x, int y) {
    walkbake_point at = {0, 0};
    return walkbake_mover_position(mover, &at) == WALKBAKE_OK && at.x == x && at.y == y;
}

/* The file that the one argument names, with a byte to spare after it. */
static inline uint8_t* read_argument(int argc, char** argv, size_t* size) {
    enum { capacity = 1 << 20 };
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) exit(2);
    uint8_t* bytes = malloc(capacity + 1);
    *size = fread(bytes, 1, capacity, file);
    fclose(file);
    return bytes;
}
