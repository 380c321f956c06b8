#pragma once

#include <walkbake/space/free_space.hpp>
#include <walkbake/space/regions.hpp>
#include <walkbake/store/contents.hpp>

#include <memory>

namespace walkbake::check {

/// A free space with its regions.
struct Space {
    FreeSpace free;
    Regions regions;

    [[nodiscard]] bool joins(Point a, Point b) const {
        return regions.at(a) != no_region && regions.at(a) == regions.at(b);
    }
};

/// The bits of `open` that are the middle of a square of set bits, `spare` + 1 a side.
[[nodiscard]] FreeSpace with_room(Bitmap open, int spare);

/// A gate with its keys looked up.
struct Lock {
    std::string name;
    Patch area;
    std::vector<NamedPoint> keys;
};

/// The indices of the locks that are shut, rising.
using Shut = std::vector<std::size_t>;

/// Where a body gets to from a start, having opened every gate that it can.
struct Reach {
    std::shared_ptr<const Space> space;
    RegionId region = no_region;  ///< None if it cannot stand at the start.
    Shut shut;

    [[nodiscard]] bool holds(Point point) const {
        return region != no_region && space->regions.at(point) == region;
    }
};

/// A mask and its gates, as bodies of any size meet them. It keeps the spaces that were used last, since
/// rules ask for the same few again and again. Not thread-safe.
class Terrain {
public:
    /// `mask` has the gates open, and must outlive the terrain.
    explicit Terrain(const Mask& mask, std::vector<Lock> locks = {});

    [[nodiscard]] const Mask& mask() const { return mask_; }
    [[nodiscard]] const std::vector<Lock>& locks() const { return locks_; }

    /// The positions of `body` that lie in a free square with `spare` + 1 positions a side.
    [[nodiscard]] std::shared_ptr<const Space> space(const Body& body, const Shut& shut = {}, int spare = 0);
    /// From now on, a key is reached from this many pixels away, in a straight line.
    void set_key_range(int pixels);
    /// The position nearest to `key` from which it is reached: in `region`, or in any if that is not given.
    [[nodiscard]] std::optional<Point> key_spot(const Space& space, std::optional<RegionId> region,
                                                Point key) const;
    [[nodiscard]] bool has_key(const Reach& reach, Point key) const {
        return reach.region != no_region && key_spot(*reach.space, reach.region, key);
    }
    /// Plays the gates through. The one at index `jammed`, if any, never opens.
    [[nodiscard]] Reach play(const Body& body, Point start, std::optional<std::size_t> jammed = {});

private:
    struct KeptSpace {
        Body body;
        Shut shut;
        int spare = 0;
        std::shared_ptr<const Space> space;
    };
    struct KeptPlay {
        Body body;
        Point start;
        Shut shut;
    };

    [[nodiscard]] FreeSpace make_free_space(const Body& body, const Shut& shut, int spare);
    void trim_cache();

    const Mask& mask_;
    std::vector<Lock> locks_;
    int key_range_ = 0;
    std::vector<KeptSpace> spaces_;  ///< The one used last is last.
    std::vector<KeptPlay> plays_;
};

}  // namespace walkbake::check
