#include "layers.hpp"

#include <walkbake/image/image.hpp>

#include <fmt/format.h>
#include <png.h>
#include <unistd.h>

#include <cmath>
#include <cstdio>
#include <stdexcept>

namespace walkbake::bench {
namespace {

/// Part of the cached files' names. Raise it when what is drawn changes.
constexpr int revision = 1;

std::uint32_t hash(int a, int b) {
    std::uint64_t z =
        (static_cast<std::uint64_t>(a) << 32 | static_cast<std::uint32_t>(b)) * 0x9E3779B97F4A7C15;
    z = (z ^ z >> 31) * 0xBF58476D1CE4E5B9;
    return static_cast<std::uint32_t>(z >> 32);
}

struct Obstacle {
    Rect box;
    bool round;
    Rgba colour;
};

/// As many for each square of ground at any size. They cover about a third of it.
std::vector<Obstacle> obstacles_for(int side) {
    constexpr Rgba colours[] = {{52, 120, 58, 255},
                                {84, 142, 60, 255},
                                {128, 124, 118, 255},
                                {60, 110, 180, 255},
                                {140, 96, 64, 255}};
    std::vector<Obstacle> obstacles;
    for (int i = 0; i < side / 128 * (side / 128) * 3 / 4; ++i) {
        const auto pick = [i](int which, int low, int high) {
            return low + static_cast<int>(hash(i, which) % (high - low));
        };
        const int kind = pick(0, 0, 100);
        Size size{pick(1, 30, 110), pick(2, 30, 110)};
        if (kind < 4) size = {pick(1, 200, 500), pick(2, 200, 500)};
        if (kind >= 70) size = {pick(1, 100, 500), pick(2, 12, 32)};
        if (kind >= 85) std::swap(size.w, size.h);
        obstacles.push_back(
            {Rect::at({pick(3, -50, side), pick(4, -50, side)}, size), kind < 70, colours[pick(5, 0, 5)]});
    }
    return obstacles;
}

/// About how far inside the obstacle a pixel lies, in pixels; negative outside.
double depth_in(const Obstacle& obstacle, int x, int y) {
    const double a = obstacle.box.w / 2.0;
    const double b = obstacle.box.h / 2.0;
    const double dx = x + 0.5 - obstacle.box.x - a;
    const double dy = y + 0.5 - obstacle.box.y - b;
    if (!obstacle.round) return std::min(a - std::abs(dx), b - std::abs(dy));
    return (1 - std::sqrt(dx * dx / (a * a) + dy * dy / (b * b))) * std::min(a, b);
}

/// Smooth blotches, and over them a grain that never repeats.
Rgba textured(Rgba colour, int x, int y, double depth) {
    constexpr int blotch = 8;
    const auto knot = [&](int i, int j) {
        return static_cast<int>(hash(x / blotch + i, y / blotch + j) % 48);
    };
    const auto across = [&](int j) { return knot(0, j) * (blotch - x % blotch) + knot(1, j) * (x % blotch); };
    const int smooth = (across(0) * (blotch - y % blotch) + across(1) * (y % blotch)) / (blotch * blotch);
    const int light =
        smooth + static_cast<int>(hash(y, ~x) % 7) + static_cast<int>(std::min(depth, 20.0)) - 40;
    const auto lit = [light](int value) {
        return static_cast<std::uint8_t>(value + light * (value + 128) / 256);
    };
    return {lit(colour.r), lit(colour.g), lit(colour.b), colour.a};
}

void paint(const Obstacle& obstacle, Style style, int y, std::span<Rgba> row) {
    constexpr int shadow = 6;  // Pixels that it is moved by, and that it fades over.
    const Rect reach = intersection(obstacle.box.grown(2 * shadow), {0, y, static_cast<int>(row.size()), 1});
    const auto alpha = [](double share, int full) {
        return static_cast<std::uint8_t>(full * std::clamp(share, 0.0, 1.0));
    };
    for (int x = reach.x; x < reach.right(); ++x) {
        const double depth = depth_in(obstacle, x, y);
        if (style == Style::textured && depth < 0.5) {
            row[x] = over({0, 0, 0, alpha(depth_in(obstacle, x - shadow, y - shadow) / shadow, 70)}, row[x]);
        }
        const Rgba colour = obstacle.colour.with_alpha(alpha(depth + 0.5, 255));
        if (colour.a > 0)
            row[x] = over(style == Style::textured ? textured(colour, x, y, depth) : colour, row[x]);
    }
}

/// libpng reports a failure and aborts.
void save(const std::string& path, Style style, int side) {
    std::FILE* file = std::fopen(path.c_str(), "wb");
    if (file == nullptr) throw std::runtime_error("cannot write " + path);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_set_IHDR(png, info, side, side, 8, PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    const std::vector<Obstacle> obstacles = obstacles_for(side);
    for (int y = 0; y < side; ++y) {
        std::vector<Rgba> row(side);
        for (const Obstacle& obstacle : obstacles)
            paint(obstacle, style, y, row);
        png_write_row(png, reinterpret_cast<png_const_bytep>(row.data()));
    }
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    if (std::fclose(file) != 0) throw std::runtime_error("cannot write " + path);
}

}  // namespace

std::string layer_file(Style style, int side) {
    std::string path = fmt::format("{}/{}-{}-r{}.png", WALKBAKE_LAYER_CACHE,
                                   style == Style::flat ? "flat" : "textured", side, revision);
    if (access(path.c_str(), R_OK) != 0) {
        fmt::print(stderr, "drawing {}\n", path);
        save(path + ".part", style, side);
        std::rename((path + ".part").c_str(), path.c_str());
    }
    return path;
}

}  // namespace walkbake::bench
