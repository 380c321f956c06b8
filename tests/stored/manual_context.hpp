#pragma once

#include <walkbake/runtime.hpp>

/// For each page of the manual, what its C++ examples take to be at hand in the reader's program.
namespace manual {

namespace wb = walkbake;

struct collision_md {
    const wb::Mask& ship_mask;
    const wb::Mask& rock_mask;

    template <class Position>
    static void explode_at(Position) {}
};

struct crowds_md {
    const wb::Map& map;
    const wb::Body& body;
    const wb::FreeSpace& space;
    const wb::Router& router;
};

struct library_md {
    std::span<const std::byte> bytes;
    wb::Result<wb::Map>& map;
    const wb::MapBody& hero;
    wb::Point position;
    wb::Point exit;
    wb::Point moved_to;

    static void report(const char*) {}
    static void chase() {}
    static void go_through(const wb::Link&) {}
};

struct movement_md {
    const wb::Mask& mask;
    const wb::Body& body;
    const wb::Route& route;
};

}  // namespace manual
