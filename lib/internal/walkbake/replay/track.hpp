#pragma once

#include <walkbake/core/geometry.hpp>

#include <vector>

namespace walkbake {

/// An actor's position after each frame. Four bytes for a frame that moves, and next to none for the rest.
class Track {
public:
    /// Frames in a row at one place.
    struct Stay {
        Point position;
        std::int64_t frames = 0;
    };

    /// Adds `frames` frames, at least one, at a position.
    void push(Point position, std::int64_t frames = 1);

    [[nodiscard]] std::int64_t frames() const { return frames_; }
    /// The stay that begins at `cursor`, which starts as 0 and is moved on. It has no frames at the end.
    [[nodiscard]] Stay next(std::size_t& cursor) const;
    /// One for each frame.
    [[nodiscard]] std::vector<Point> positions() const;

private:
    /// A position; or, with an x that no map has, `y` more frames at the last one. If that is none,
    /// the next two entries hold a position that is too wide for one.
    struct Entry {
        std::uint16_t x = 0;
        std::uint16_t y = 0;
    };

    std::vector<Entry> entries_;
    Point last_;
    std::int64_t frames_ = 0;
};

}  // namespace walkbake
