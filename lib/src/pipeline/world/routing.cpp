#include "baked_file.hpp"

#include <walkbake/scene/scene.hpp>
#include <walkbake/world/routing.hpp>

#include <fmt/format.h>

namespace walkbake {

SearchIndex build_index(const Level& level, const NamedBody& body) {
    const Grid& grid = level.grid(body);
    const Place place{level.scene().file};
    const std::string remedy = "use a larger --cell, or search without an index";
    level.session().progress("index", 0);
    Result<SearchIndex> index = level.on_map(body).index();
    level.session().progress("index", 1);
    if (index && index->empty())
        level.session().note(place,
                             SearchIndex::suits(grid)
                                 ? "this grid has too many corners for an index to pay, so jps will search it"
                                 : "an index cannot hold one-way sides, fences or wrapping edges, so astar "
                                   "will search this grid");
    if (index.status() != Status::too_large) return baked_or_throw(std::move(index), place.file);

    constexpr std::uint64_t mebibyte = 1 << 20;
    const std::uint64_t size = std::max(SearchIndex::estimated_size(grid), SearchIndex::max_bytes);
    throw Error(
        place,
        fmt::format("the search index of {} by {} cells would take about {} MiB, and the limit is {} MiB",
                    grid.columns(), grid.rows(), size / mebibyte + 1, SearchIndex::max_bytes / mebibyte),
        remedy);
}

Router router_for(const Level& level, const NamedBody& body, SearchOptions options) {
    // That reports progress, and words a refusal.
    if (options.moves == Moves::eight && options.algorithm == Algorithm::index &&
        !level.has_baked_index(body))
        static_cast<void>(build_index(level, body));
    return baked_or_throw(level.on_map(body).router(options), level.scene().file);
}

}  // namespace walkbake
