#pragma once

#include <walkbake/core/mask.hpp>

#include <memory>
#include <span>

namespace walkbake::bench {

struct Trip {
    Point from;
    Point to;
};

/// DetourCrowd with the settings of Recast's own demo, on a navigation mesh of a mask.
class DetourPeer {
public:
    /// `radius` is in pixels, and `speed` in pixels a frame.
    DetourPeer(const Mask& mask, double radius, double speed);
    ~DetourPeer();

    /// Replaces the crowd.
    void start(std::span<const Trip> trips);
    void step();
    [[nodiscard]] Point position(std::size_t agent) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace walkbake::bench
