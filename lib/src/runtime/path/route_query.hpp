#pragma once

#include "derived.hpp"
#include "scratch.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/path/route.hpp>

namespace walkbake::path {

/// What one call of `Router::find` works with. The scratch keeps what is worked out about the free space.
struct RouteQuery {
    RouteQuery(const Router& router, SearchScratch& its_scratch, const RouteOptions& its_options)
        : search(router.search()), grid(search.grid()), space(router.space()), scratch(its_scratch),
          options(its_options), revision(router.revision()) {}

    /// Whether the waypoints lose their needless turns. Smoothing does better with them.
    [[nodiscard]] bool tidies() const {
        return options.tidy || (!options.smooth && !options.search.pinned && !options.search.rough);
    }

    /// Null unless the options ask for a margin.
    [[nodiscard]] const Margins* margins() const {
        const int margin = std::min(options.margin, limits::body_side);
        if (margin <= 0) return nullptr;
        auto& kept = notes().margins;
        if (!kept || kept->margin() != margin) kept = std::make_unique<Margins>(grid, space, margin);
        return kept.get();
    }

    [[nodiscard]] const Regions& pixel_regions() const {
        auto& regions = notes().regions;
        if (!regions) regions = label_regions(space.open);
        return *regions;
    }

    [[nodiscard]] const JumpPlanes& pixel_planes() const {
        auto& planes = notes().planes;
        if (!planes) planes.emplace(space.open);
        return *planes;
    }

    const GridSearch& search;
    const Grid& grid;
    const FreeSpace& space;
    SearchScratch& scratch;
    const RouteOptions& options;
    const Revision revision;

private:
    [[nodiscard]] SearchScratch::Data::FreeSpaceNotes& notes() const {
        auto& kept = scratch.data().free_space;
        const std::array revisions{revision.number(), stamp_of(grid)};
        if (kept.revisions != revisions) kept = {revisions, {}, {}, {}};
        return kept;
    }
};

}  // namespace walkbake::path
