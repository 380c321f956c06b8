// Each connected part is laid out by Zheng, Pawar and Goodman, "Graph Drawing by Stochastic Gradient Descent"
// (2018), from a fixed seed. Its boxes then take the nearest free places in rows, and the parts go on
// shelves.
#include "world_layout.hpp"

#include <walkbake/core/bitmap.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <random>

namespace walkbake::draw {
namespace {

using Neighbours = std::vector<std::vector<std::size_t>>;

/// Distances are kept from this many boxes to all others, and between neighbours.
constexpr std::size_t most_pivots = 256;
constexpr int rounds = 40;

struct Spot {
    double x = 0;
    double y = 0;
};

/// The boxes that `first` is joined to, from the nearest on, and in `steps` how far each is.
std::vector<std::size_t> flood_from(const Neighbours& neighbours, std::size_t first,
                                    std::vector<int>& steps) {
    std::vector<std::size_t> order{first};
    steps[first] = 0;
    for (std::size_t i = 0; i < order.size(); ++i) {
        for (const std::size_t next : neighbours[order[i]]) {
            if (steps[next] >= 0) continue;
            steps[next] = steps[order[i]] + 1;
            order.push_back(next);
        }
    }
    return order;
}

/// Two boxes, and how many edges apart they should lie.
struct Spring {
    std::size_t a = 0;
    std::size_t b = 0;
    double length = 1;
};

std::vector<Spring> springs_of(const Neighbours& neighbours, const std::vector<std::size_t>& part) {
    const std::size_t stride = (part.size() + most_pivots - 1) / most_pivots;
    std::vector<Spring> springs;
    std::vector<int> steps(neighbours.size(), -1);
    for (std::size_t i = 0; i < part.size(); ++i) {
        for (const std::size_t next : neighbours[part[i]])
            if (stride > 1) springs.push_back({part[i], next});
        if (i % stride != 0) continue;
        for (const std::size_t other : flood_from(neighbours, part[i], steps))
            if (other != part[i]) springs.push_back({part[i], other, static_cast<double>(steps[other])});
        for (const std::size_t box : part)
            steps[box] = -1;
    }
    return springs;
}

/// Moves the spots of `part` until their distances are about those in edges.
void relax(const Neighbours& neighbours, const std::vector<std::size_t>& part, std::vector<Spot>& spots) {
    std::minstd_rand random;  // Its numbers are the same everywhere, unlike those of the distributions.
    for (const std::size_t box : part)
        spots[box] = {static_cast<double>(random() % 1000) / 1000,
                      static_cast<double>(random() % 1000) / 1000};
    std::vector<Spring> springs = springs_of(neighbours, part);
    for (std::size_t i = springs.size(); i > 1; --i)
        std::swap(springs[i - 1], springs[random() % i]);
    double eagerness = 1;
    for (const Spring& spring : springs)
        eagerness = std::max(eagerness, spring.length * spring.length);
    for (int round = 0; round < rounds; ++round, eagerness = std::max(0.05, eagerness * 0.7)) {
        for (const auto& [a, b, length] : springs) {
            const Spot apart{spots[a].x - spots[b].x, spots[a].y - spots[b].y};
            const double distance = std::max(1e-6, std::sqrt(apart.x * apart.x + apart.y * apart.y));
            const double share =
                std::min(1.0, eagerness / (length * length)) * (distance - length) / (2 * distance);
            spots[a] = {spots[a].x - share * apart.x, spots[a].y - share * apart.y};
            spots[b] = {spots[b].x + share * apart.x, spots[b].y + share * apart.y};
        }
    }
}

/// Turns the spots so that the part is wider than it is tall, and moves its middle to (0,0).
void lay_flat(const std::vector<std::size_t>& part, std::vector<Spot>& spots) {
    Spot middle;
    const auto count = static_cast<double>(part.size());
    for (const std::size_t box : part)
        middle = {middle.x + spots[box].x / count, middle.y + spots[box].y / count};
    Spot axis{1, 0.5};
    for (int round = 0; round < rounds; ++round) {  // Power iteration, toward the direction of most spread.
        Spot next = {axis.x * 1e-9, axis.y * 1e-9};
        for (const std::size_t box : part) {
            const Spot off{spots[box].x - middle.x, spots[box].y - middle.y};
            const double along = off.x * axis.x + off.y * axis.y;
            next = {next.x + along * off.x, next.y + along * off.y};
        }
        const double length = std::sqrt(next.x * next.x + next.y * next.y);
        axis = {next.x / length, next.y / length};
    }
    for (const std::size_t box : part) {
        const Spot off{spots[box].x - middle.x, spots[box].y - middle.y};
        spots[box] = {off.x * axis.x + off.y * axis.y, off.y * axis.x - off.x * axis.y};
    }
}

/// Gives each box of `part` the free place nearest its spot, and returns the rectangle round them.
Rect seat(const std::vector<std::size_t>& part, const std::vector<Spot>& spots, std::span<const Size> sizes,
          std::vector<Rect>& places) {
    const int height = sizes[part.front()].h;
    const Size slot{height, 2 * height};
    double mean_width = 0;
    Spot reach;
    for (const std::size_t box : part) {
        mean_width += sizes[box].w / static_cast<double>(part.size());
        reach = {std::max(reach.x, std::abs(spots[box].x)), std::max(reach.y, std::abs(spots[box].y))};
    }
    const Spot edge{(mean_width + 2 * height) / slot.w,
                    (0.45 * mean_width + 2 * height) / slot.h};  // In slots.
    const auto slots_for = [&](std::size_t box) { return ceil_div(sizes[box].w, slot.w) + 1; };
    // There is room round the spots for all boxes, even if they all want one place.
    const int spare = 2 + static_cast<int>(std::sqrt(static_cast<double>(part.size())));
    constexpr int widest_box = 20;
    const Point centre{static_cast<int>(reach.x * edge.x) + widest_box * spare,
                       static_cast<int>(reach.y * edge.y) + 2 * spare};
    Bitmap taken({2 * centre.x, 2 * centre.y});
    Rect all;
    for (const std::size_t box : part) {
        const Rect wanted{centre.x + static_cast<int>(std::lround(spots[box].x * edge.x)) -
                              slots_for(box) / 2,
                          centre.y + static_cast<int>(std::lround(spots[box].y * edge.y)), slots_for(box), 1};
        std::optional<Point> best;
        const auto cost = [](Point by) { return by.x * by.x + 6 * by.y * by.y; };
        for (int range = 1; !best; range *= 2) {
            for (int down = -range; down <= range; ++down) {
                for (int across = -3 * range; across <= 3 * range; ++across) {
                    const Point by{across, down};
                    if ((!best || cost(by) < cost(*best)) && !any_set(taken, wanted.moved(by))) best = by;
                }
            }
        }
        const Rect slots = wanted.moved(*best);
        fill(taken, slots);
        places[box] = Rect::at({slots.x * slot.w, slots.y * slot.h}, sizes[box]);
        all = hull(all, places[box]);
    }
    return all;
}

}  // namespace

std::vector<Rect> lay_out(std::span<const Size> sizes,
                          std::span<const std::pair<std::size_t, std::size_t>> edges) {
    Neighbours neighbours(sizes.size());
    for (const auto& [a, b] : edges) {
        neighbours[a].push_back(b);
        neighbours[b].push_back(a);
    }
    struct Part {
        std::vector<std::size_t> boxes;
        Rect rect;
    };
    std::vector<Part> parts;
    std::vector<int> steps(sizes.size(), -1);
    std::vector<Spot> spots(sizes.size());
    std::vector<Rect> places(sizes.size());
    const int gap = sizes.empty() ? 0 : sizes.front().h;
    double area = 0;
    for (std::size_t box = 0; box < sizes.size(); ++box) {
        if (steps[box] >= 0) continue;
        std::vector<std::size_t> part = flood_from(neighbours, box, steps);
        relax(neighbours, part, spots);
        lay_flat(part, spots);
        // Crossroads keep their places, and dead ends make way.
        std::stable_sort(part.begin(), part.end(), [&](std::size_t a, std::size_t b) {
            return neighbours[a].size() > neighbours[b].size();
        });
        const Rect rect = seat(part, spots, sizes, places);
        area += static_cast<double>(rect.grown(gap).size().area());
        parts.push_back({std::move(part), rect});
    }

    std::stable_sort(parts.begin(), parts.end(),
                     [](const Part& a, const Part& b) { return a.rect.h > b.rect.h; });
    int width = static_cast<int>(std::sqrt(1.5 * area));
    for (const Part& part : parts)
        width = std::max(width, part.rect.w);
    Point corner;
    int shelf = 0;
    for (const Part& part : parts) {
        if (corner.x + part.rect.w > width) corner = {0, corner.y + std::exchange(shelf, 0) + gap};
        for (const std::size_t box : part.boxes)
            places[box] = places[box].moved(corner - part.rect.corner());
        corner.x += part.rect.w + gap;
        shelf = std::max(shelf, part.rect.h);
    }
    return places;
}

}  // namespace walkbake::draw
