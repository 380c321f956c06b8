#pragma once

#include "contacts.hpp"

#include <walkbake/path/route.hpp>

namespace walkbake::query {

/// A short way near a mark or off the grid, with what it comes onto.
struct Crossing {
    Route route;
    std::vector<Contact> contacts;
};

/// From one place to another: a walk that comes onto nothing, and then perhaps a crossing.
struct Hop {
    Point to;  ///< A pixel.
    double cost = 0;
    std::shared_ptr<const Crossing> crossing = {};
    /// No walk on from `to` is cheaper than one from where this began, so only crossings need be tried there.
    bool ends_walk = false;
    bool ends_at_via = false;  ///< Set only in a play that was found.

    [[nodiscard]] std::span<const Contact> contacts() const {
        return crossing ? crossing->contacts : std::span<const Contact>();
    }
};

struct ReadingOrder {
    bool operator()(Point a, Point b) const { return std::pair(a.y, a.x) < std::pair(b.y, b.x); }
};

/// A goal as one ground sees it.
struct Aim {
    Patch positions;
    std::multimap<Point, Hop, ReadingOrder> ends = {};  ///< The last hops into it, by where they begin.
};

/// One map as a graph of the few places at which a play can change. Its hops are the same whatever the
/// player holds. Not thread-safe.
class Ground {
public:
    explicit Ground(Marks marks) : marks_(std::move(marks)) {}
    virtual ~Ground() = default;

    [[nodiscard]] const Marks& marks() const { return marks_; }
    /// That of its grid, if it has one.
    [[nodiscard]] virtual const Router* router() const { return nullptr; }
    /// About what it takes of memory.
    [[nodiscard]] std::int64_t bytes() const { return marks_.lattice().bits().area() + (1 << 16); }

    /// Where a body that is put down at `pixel` goes on from.
    [[nodiscard]] virtual Point outset(Point pixel) const = 0;
    [[nodiscard]] virtual std::vector<Hop> walks_from(Point from) = 0;
    [[nodiscard]] virtual std::vector<Hop> crossings_from(Point from) = 0;

    [[nodiscard]] virtual Aim aim_at(Patch positions) = 0;
    /// The hops from a place outside `aim` into it.
    [[nodiscard]] virtual std::vector<Hop> hops_into(const Aim& aim, Point from) = 0;
    /// The walk that ends closest to `goal`; of equals, the cheapest.
    [[nodiscard]] virtual Hop walk_towards(Point /*goal*/, Point from) { return {from}; }
    /// No way without links from `from` into `pixels` costs less.
    [[nodiscard]] virtual double least_cost(Point from, Rect pixels) const = 0;

    /// The walk of a hop that one of the above gave, which ends at `to`.
    [[nodiscard]] virtual Route walk(Point from, Point to) = 0;

private:
    Marks marks_;
};

/// The pixels of `space`, 8-way, at a cost of 1 a pixel. A body is put down only at `landings`.
[[nodiscard]] std::unique_ptr<Ground> pixel_ground(Marks marks, const FreeSpace& space,
                                                   std::span<const Point> landings);

/// The cells of `router`'s grid, at their costs times `unit.w` across and `unit.h` down. If those differ,
/// `moves` must be 4-way. `owner` keeps the grid and the free space alive.
[[nodiscard]] std::unique_ptr<Ground> cell_ground(Marks marks, const Router& router, Moves moves, Size unit,
                                                  std::shared_ptr<const void> owner);

/// Along `waypoints`, through no cells.
[[nodiscard]] Route route_through(std::vector<Point> waypoints);
/// `more` must start where `route` ends, unless that has no waypoints yet. The first `kept` of
/// those stay, even if the way goes straight on.
void append(Route& route, const Route& more, std::size_t kept = 0);
/// The square of the straight distance in pixels, the shorter way round where the map wraps.
[[nodiscard]] std::int64_t gap_between(const Lattice& lattice, Point a, Point b);
/// A box of cells that holds all whose pixels lie in `pixels`.
[[nodiscard]] Rect cells_round(const Router& router, Rect pixels);
/// How far `from` lies outside `box` along each axis.
[[nodiscard]] Size gap_to(Rect box, Point from);

}  // namespace walkbake::query
