#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/world/world.hpp>

namespace walkbake {

/// A play that a search has found, to be saved as a trace.
struct Walkthrough {
    struct Leg {
        std::size_t map = 0;
        /// Pixels, from where the body starts or lands. It can walk each straight line between them without
        /// coming onto anything but what the play means it to.
        std::vector<Point> waypoints;
        std::vector<std::size_t> wraps = {};  ///< As those of a `Route`.
        std::optional<std::size_t> link =
            {};  ///< The one that ends it, among the world's. The last has none.
    };

    NamedBody body;
    std::vector<Leg> legs;  ///< At least one.
};

/// Writes a trace that `replay` runs on `world` along just those lines, and that expects to end where they
/// do.
void write_trace(JsonWriter& json, const World& world, const Walkthrough& play);

}  // namespace walkbake
