#pragma once

#include <walkbake/core/geometry.hpp>

#include <memory>
#include <vector>

namespace walkbake {

/// Finds which of many moving boxes overlap, through a uniform grid for each class of size.
/// Memory follows the number of boxes, not the size of the world. Queries are thread-safe.
class BroadPhase {
public:
    /// Boxes count from 0, in the order added.
    using Id = std::uint32_t;

    struct Pair {
        Id first = 0;  ///< The lower.
        Id second = 0;

        friend constexpr bool operator==(Pair, Pair) = default;
    };

    BroadPhase();
    BroadPhase(BroadPhase&&) noexcept;
    BroadPhase& operator=(BroadPhase&&) noexcept;
    ~BroadPhase();

    /// Its place and size are within `limits::coordinate`. An empty box overlaps nothing.
    Id add(Rect box);
    /// Puts another box in the place of one, or an empty one to take it out. Linear in the boxes.
    void replace(Id id, Rect box);
    /// Gives a box a new top-left pixel. Constant time.
    void move(Id id, Point corner);

    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] Rect box(Id id) const;

    /// Replaces `found` with the boxes that overlap `area`, in rising order.
    void query(Rect area, std::vector<Id>& found) const;
    /// A hint that a small `area` will be queried soon. Among very many boxes it hides the wait for memory.
    void prefetch(Rect area) const;
    /// Replaces `found` with every overlapping pair, each once. Equal calls give an equal order.
    void pairs(std::vector<Pair>& found) const;

private:
    struct Data;
    std::unique_ptr<Data> data_;
};

}  // namespace walkbake
