#include "formats.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/store/write.hpp>
#include <walkbake/world/routing.hpp>

namespace walkbake::exports {

void write_wbk(Output& out, const Job& job) {
    const Level& level = job.level;
    MapContents contents{.mask = level.map().mask(),
                         .bodies = {},
                         .origin = level.scene().origin,
                         .points = level.map().points(),
                         .gates = level.gates(),
                         .cost_layers = level.cost_layers()};
    if (level.gates_are_shut() && !contents.gates.empty()) {
        contents.gates = {};
        level.session().note({level.scene().file},
                             "with --gates shut, the .wbk holds the gates as plain walls");
    }
    contents.is_tile_map = level.scene().tile_size.has_value();
    contents.links = level.map().links();
    contents.name = level.contents().name;
    contents.key_reach = level.map().key_reach();
    contents.size = level.size();
    contents.metric = level.scene().metric;
    std::vector<std::optional<SearchIndex>> built(job.bodies.size());
    parallel_for(job.bodies.size(), level.session().threads(), [&](std::size_t i, int) {
        const NamedBody& body = *job.bodies[i];
        // The level keeps what it bakes.
        static_cast<void>(level.free_space(body));
        static_cast<void>(level.grid(body));
        if (job.options.index && !level.has_baked_index(body)) built[i] = build_index(level, body);
    });
    for (std::size_t i = 0; i < job.bodies.size(); ++i) {
        const NamedBody& body = *job.bodies[i];
        contents.bodies.push_back({body, level.free_space(body), level.grid(body),
                                   built[i] ? built[i]->bytes() : level.baked_index(body)});
    }
    write_baked_map(contents, [&](std::span<const std::byte> bytes) { out.write(bytes); });
}

}  // namespace walkbake::exports
