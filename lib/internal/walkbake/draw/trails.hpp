#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/space/body.hpp>

#include <functional>
#include <string>

namespace walkbake {

/// Where some walkers went.
struct Trails {
    struct Walker {
        std::string name;
        const Body& body;
        Point start;
        Point end;
        /// Gives its positions after the start one by one, since there may be too many to hold.
        std::function<std::optional<Point>()> next;
    };
    /// Where a walker slid along something, or was stopped by it.
    struct Bump {
        std::size_t walker = 0;
        Point at;
        bool is_stop = false;
    };

    std::vector<Walker> walkers;
    std::vector<Bump> bumps;
    std::vector<Point> failures;
};

void draw_trails(Picture& picture, const Trails& trails);

}  // namespace walkbake
