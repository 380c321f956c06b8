#pragma once

#include "region_graph.hpp"

#include <walkbake/map/map.hpp>

#include <memory>
#include <vector>

namespace walkbake::check {

/// A free space with its regions.
struct Space {
    FreeSpace free;
    Regions regions;

    [[nodiscard]] bool joins(Point a, Point b) const {
        return regions.at(a) != no_region && regions.at(a) == regions.at(b);
    }
};

/// The indices of the gates that are shut, rising.
using Shut = std::vector<std::size_t>;

/// Asks a map "what if": as a body of another size would meet it, or with other gates shut. It keeps the
/// answers that were used last, since the same few are asked for again and again. Not thread-safe.
class Spaces {
public:
    /// `map` must outlive this, and not be edited.
    explicit Spaces(const Map& map) : map_(map) {}

    [[nodiscard]] const Map& map() const { return map_; }

    /// Its regions know nothing of the sides of tiles.
    [[nodiscard]] std::shared_ptr<const Space> space(const Body& body, const Shut& shut = {});
    [[nodiscard]] std::shared_ptr<const RegionGraph> graph(const Body& body, std::span<const Patch> cuts);

private:
    struct Kept {
        Body body;
        Shut shut;
        std::shared_ptr<const Space> space;
    };

    void forget_oldest();
    [[nodiscard]] FreeSpace make_free_space(const Body& body, const Shut& shut);

    const Map& map_;
    std::vector<Kept> kept_;  ///< The one used last is last.
};

}  // namespace walkbake::check
