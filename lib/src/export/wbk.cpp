#include "formats.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/store/write.hpp>

namespace walkbake::exports {

void write_wbk(Output& out, const Job& job) {
    const Level& level = job.level;
    MapContents contents{.mask = level.mask(),
                         .bodies = {},
                         .origin = level.scene().origin,
                         .points = level.scene().points,
                         .gates = level.gates(),
                         .cost_layers = level.cost_layers()};
    contents.is_tile_map = level.scene().tile_size.has_value();
    contents.metric = level.scene().metric;
    parallel_for(job.bodies.size(), level.session().threads(), [&](std::size_t i, int) {
        static_cast<void>(level.free_space(*job.bodies[i]));
        static_cast<void>(level.grid(*job.bodies[i]));
    });
    for (const NamedBody* body : job.bodies)
        contents.bodies.push_back(
            {*body, level.free_space(*body), level.grid(*body), level.baked_index(*body)});
    write_baked_map(contents, [&](std::span<const std::byte> bytes) { out.write(bytes); });
}

}  // namespace walkbake::exports
