#include "levels.hpp"

#include "harness/harness.hpp"

#include <walkbake/image/write.hpp>
#include <walkbake/io/session.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::bench {
namespace {

/// Each block holds one obstacle, and a lane runs round it.
constexpr int block = 128;

int pick(int i, int j, int which, int count) {
    std::uint64_t z =
        (std::uint64_t{0x10001} * i + std::uint64_t{0x100000007} * j + which) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 31) * 0xBF58476D1CE4E5B9;
    return static_cast<int>((z >> 33) % count);
}

Bitmap obstacles(int side, bool moved) {
    Bitmap solid({side, side});
    for (int j = 0; j < side / block; ++j) {
        for (int i = 0; i < side / block; ++i) {
            const int radius = 16 + pick(i, j, 0, 16);
            const int shift = moved && pick(i, j, 1, 20) == 0 ? 5 : 0;
            const Point centre{i * block + 72 + pick(i, j, 2, 16) + shift,
                               j * block + 72 + pick(i, j, 3, 16)};
            const bool round = pick(i, j, 4, 3) != 0;
            for (int dy = -radius; dy <= radius; ++dy) {
                const int half = round ? static_cast<int>(std::sqrt(radius * radius - dy * dy)) : radius;
                fill(solid, {centre.x - half, centre.y + dy, 2 * half + 1, 1});
            }
        }
    }
    return solid;
}

/// Where the lanes cross, at the top left of the block that is `index` in reading order.
Point crossing(int index, int side) {
    const int across = side / block;
    return {index % across * block + 24, index / across % across * block + 24};
}

std::string level_file(int side, std::string_view image) {
    return fmt::format(R"({{"layers": [{{"image": "{0}"}}], "bodies": {{"hero": "24x24"}},
        "points": {{"start": [24, 24], "goal": [{1}, {1}]}},
        "rules": [{{"rule": "reachable", "body": "hero", "from": "start", "to": "goal"}}]}})",
                       image, (side / block - 1) * block + 24);
}

std::string actor(int index, Point start, int laps) {
    std::string script;
    for (int i = 0; i < 4 * laps; ++i) {
        constexpr const char* keys[] = {"down+right", "right", "up+left", "left"};
        script += fmt::format(R"({}{{"hold": "{}", "frames": 100}})", i > 0 ? "," : "", keys[i % 4]);
    }
    return fmt::format(R"({{"name": "a{}", "body": "hero", "start": [{}, {}], "script": [{}]}})", index,
                       start.x, start.y, script);
}

/// The goal's block is walled in, a gate's key lies behind it, and so do a goal for each row of blocks.
std::string failing_level(int side) {
    const int last = (side / block - 1) * block;
    std::string points;
    for (int y = 24; y < last; y += block)
        points += fmt::format(R"("coin{0}": [{1}, {0}], )", y, last + 24);
    return fmt::format(R"({{"layers": ["sealed.png"], "bodies": {{"hero": "24x24"}},
        "points": {{{0} "start": [24, 24], "goal": [24, {1}]}},
        "gates": [{{"rect": [{2}, 0, 8, {3}], "opened_by": "coin24"}}],
        "rules": [{{"rule": "reachable", "from": "start"}}]}})",
                       points, last + 24, last, side);
}

Bitmap with_sealed_corner(int side) {
    Bitmap solid = obstacles(side, false);
    const int last = (side / block - 1) * block;
    fill(solid, {0, last - block, 2 * block, 3 * block});
    fill(solid, {0, last, 48, 48}, false);
    return solid;
}

Bitmap noise(int side) {
    Bitmap solid({side, side});
    for (int y = 0; y < side; ++y)
        for (int x = 0; x < side; ++x)
            solid.set(x, y, pick(x, y, 5, 10) < 3);
    fill(solid, {0, 0, 4, 4}, false);
    fill(solid, {side - 4, side - 4, 4, 4}, false);
    return solid;
}

void write_files(const std::string& folder, int side) {
    const int blocks = side / block * (side / block);
    Session session;
    const auto write = [&](const char* name, const std::string& text) {
        session.write(folder + "/" + name, [&](Output& out) { out.write(text); });
    };
    for (const bool moved : {false, true}) {
        const char* image = moved ? "moved.png" : "walls.png";
        session.write(folder + "/" + image, [&](Output& out) {
            write_png(out, obstacles(side, moved), {0, 0, 0, 255}, {});
        });
        write(moved ? "moved.json" : "level.json", level_file(side, image));
    }
    session.write(folder + "/sealed.png", [&](Output& out) {
        write_png(out, with_sealed_corner(side), {0, 0, 0, 255}, {});
    });
    write("failing.json", failing_level(side));
    const int noise_side = side / 4;
    session.write(folder + "/noise.png", [&](Output& out) {
        write_png(out, noise(noise_side), {0, 0, 0, 255}, {});
    });
    write("noise.json", fmt::format(R"({{"layers": ["noise.png"], "bodies": {{"dot": "1x1"}},
        "points": {{"start": [1, 1], "goal": [{0}, {0}]}}}})",
                                    noise_side - 2));
    write("goto.json", R"({"body": "hero", "start": "start", "script": [{"goto": "goal"}]})");
    write("frames.json", actor(0, crossing(0, side), blocks / 4));

    std::string crowd;
    std::string queries;
    for (int i = 0; i < blocks; ++i) {
        const Point from = crossing(i, side);
        if (i % 4 == 0) crowd += (i > 0 ? "," : "") + actor(i, from, 1);
        const auto nearby = [](int at) { return at > 3 * block ? at - 3 * block : at + 3 * block; };
        queries += fmt::format("{} {} {} {}\n", from.x, from.y, nearby(from.x), nearby(from.y));
    }
    write("crowd.json", "{\"actors\": [" + crowd + "]}");
    write("queries.txt", queries);
    session.commit();
}

}  // namespace

std::string write_level(int side) {
    std::string folder = scratch_path(std::to_string(side));
    run_apart([&] { write_files(folder, side); });
    run_walkbake({"bake", folder + "/level.json", "-o", folder + "/level.wbk"});
    return folder;
}

}  // namespace walkbake::bench
