#pragma once

#include <walkbake/draw/picture.hpp>
#include <walkbake/level/level.hpp>

#include <functional>

/// Pictures that point at places in a level.
namespace walkbake {

/// A place to ring, and what helps to understand it. All in the level's pixels.
struct Callout {
    Point at;
    Rect area;  ///< What its close-up must show.
    std::string caption;
    Rgba colour;
    Size subject = {};  ///< Of what the ring must clear.
    std::vector<Point> route = {};
    const Body* figure = nullptr;  ///< Drawn at `figure_at`, with what it runs into.
    Point figure_at = {};
    std::optional<Point> related = {};  ///< Joined to `at` by a line, such as a gate's key.
    std::string related_caption = {};

    // Only its close-up shows these.
    bool tints_solid = false;  ///< What is solid in `area` is hard to see, so it is coloured.
    bool marks_spot = false;   ///< `at` is the very pixel that matters.
    const Grid* grid = nullptr;
};

/// The whole level, with what is solid, and the callouts numbered from 1.
[[nodiscard]] Picture overview_picture(const Level& level, std::span<const Callout> callouts);

/// Gives `take` the close-up of each callout, with its index. It holds only a few at a time.
void draw_close_ups(const Level& level, std::span<const Callout> callouts,
                    const std::function<void(std::size_t, const Picture&)>& take);

/// One of two revisions of a level, in its own pixels.
struct Revised {
    const Level& level;
    std::string title;
    Rect view;      ///< As large for both, and lined up.
    Patch changed;  ///< In the bits of its map: what is free in the other revision only, or in this one only.
    std::vector<Rect> areas = {};  ///< Round the groups of those.
    std::vector<Point> route = {};
    std::vector<Callout> callouts = {};
};

/// Both side by side: what became free is green in the first, and what became solid is red in the second.
[[nodiscard]] Image revisions_image(const Revised& before, const Revised& after);
/// One below the other.
[[nodiscard]] Image stacked(std::span<const Image> images);

}  // namespace walkbake
