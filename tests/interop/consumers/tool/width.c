#include <walkbake.h>

#include <stdio.h>

int main(int argc, char** argv) {
    static char bytes[1 << 20];
    FILE* file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) return 1;
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);

    walkbake_map* map = NULL;
    int32_t width = 0;
    int32_t height = 0;
    if (walkbake_map_open(bytes, size, 0, &map) != WALKBAKE_OK) return 1;
    if (walkbake_map_size(map, &width, &height) == WALKBAKE_OK) printf("%d\n", (int)width);
    walkbake_map_free(map);
    return 0;
}
