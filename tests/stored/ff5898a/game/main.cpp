// A game without a window. Its hero walks a planned route to the well, and then a player holds a stick
// nearly straight up for 40 frames. play.trace.json is the same play for `walkbake replay`, which ends on the
// same pixel.

#include <walkbake/runtime.hpp>

#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {

namespace wb = walkbake;

[[noreturn]] void quit(const char* message) {
    std::fprintf(stderr, "meadow: %s\n", message);
    std::exit(EXIT_FAILURE);
}

template <class T>
T or_quit(wb::Result<T> result) {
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

wb::Point point_named(const wb::Map& map, std::string_view name) {
    for (const wb::NamedPoint& point : map.points()) {
        if (point.name == name) return point.at;
    }
    quit("the map lacks a point that the game needs");
}

}  // namespace

int main(int argc, char** argv) {
    // Everything below uses these bytes in place.
    const std::vector<std::byte> bytes = read_file(argc > 1 ? argv[1] : "meadow.wbk");
    const wb::Map map = or_quit(wb::Map::open(bytes));
    const wb::FreeSpace& space = *or_quit(map.body().free_space());
    const wb::Router router = or_quit(map.body().router());
    wb::SearchScratch scratch;

    wb::Mover hero = or_quit(make_mover(space, point_named(map, "spawn"), {.speed = wb::Speed::pixels(3)}));
    const wb::RouteOptions as_goto{.search = {.pinned = true}, .pixel_fallback = true};
    const wb::Route route = router.find(hero.position, point_named(map, "well"), scratch, as_goto);
    if (!route.found) quit(name_of(*route.reason));

    int frames = 0;
    for (wb::Course course(route.waypoints); !course.finished(); ++frames)
        follow(hero, space, course);
    const wb::Displacement stick = *wb::Displacement::pixels(0.25, -3);
    for (const int last = frames + 40; frames < last; ++frames)
        wb::move(hero, space, stick);

    std::printf("{\"frames\":%d,\"end\":[%d,%d]}\n", frames, hero.position.x, hero.position.y);
    return EXIT_SUCCESS;
}
