// A game without a window. Its hero walks a planned route to the well, and then a player holds "up" for 40
// frames. play.trace.json is the same play for `walkbake replay`, which ends on the same pixel.

#include <walkbake/runtime.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

using namespace walkbake;

[[noreturn]] void quit(const char* message) {
    std::fprintf(stderr, "meadow: %s\n", message);
    std::exit(EXIT_FAILURE);
}

template <class T>
T or_quit(Result<T> result) {
    if (!result) quit(result.failure().message);
    return *std::move(result);
}

std::vector<std::byte> read_file(const char* path) {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) quit("cannot open the map; usage: meadow MAP.wbk");
    std::vector<std::byte> bytes;
    std::byte block[4096];
    while (const std::size_t count = std::fread(block, 1, sizeof block, file))
        bytes.insert(bytes.end(), block, block + count);
    std::fclose(file);
    return bytes;
}

Point point_named(const BakedMap& map, std::string_view name) {
    for (const NamedPoint& point : or_quit(map.points())) {
        if (point.name == name) return point.at;
    }
    quit("the map lacks a point that the game needs");
}

}  // namespace

int main(int argc, char** argv) {
    // Everything below uses these bytes in place.
    const std::vector<std::byte> bytes = read_file(argc > 1 ? argv[1] : "meadow.wbk");
    const BakedMap map = or_quit(BakedMap::open(bytes));
    const FreeSpace space = or_quit(map.free_space());
    const Grid grid = or_quit(map.grid());
    std::optional<SearchIndex> index;
    if (map.has_index()) index = or_quit(SearchIndex::open(or_quit(map.index_bytes()), grid));
    const Router router(grid, space, index);
    SearchScratch scratch;

    Mover hero = or_quit(make_mover(space, point_named(map, "spawn"), {.speed = Speed::pixels(3)}));
    const Route route =
        router.find(hero.position, point_named(map, "well"), scratch, {.pixel_fallback = true});
    if (!route.found) quit(name_of(*route.reason));

    int frames = 0;
    for (Course course(route.waypoints); !course.finished(); ++frames)
        follow(hero, space, course);
    for (const int last = frames + 40; frames < last; ++frames)
        hold(hero, space, {0, -1});

    std::printf("{\"frames\":%d,\"end\":[%d,%d]}\n", frames, hero.position.x, hero.position.y);
    return EXIT_SUCCESS;
}
