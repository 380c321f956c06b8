#include "leak.hpp"

#include <fmt/format.h>

namespace walkbake::check {

std::string text_of(const WorldMap& map, const Bottleneck& bottleneck) {
    return fmt::format("the way is narrowest at {}, with {} px to spare", map.text_of(bottleneck.at),
                       bottleneck.spare);
}

Flaw leak_at(const Reach& reach, ReachedGround& ground, Point at, std::string message, Bit goal,
             const std::optional<Bottleneck>& bottleneck) {
    Flaw flaw = flaw_at(ground.map(), ground.view().index, reach.graph.body(), at, std::move(message));
    Finding& finding = flaw.finding;
    finding.details = {{"from", text_of(reach.starts.points)},
                       {"narrowest", bottleneck ? Detail::Value(bottleneck->at) : Detail::Value()},
                       {"spare", bottleneck ? Detail::Value(bottleneck->spare) : Detail::Value()}};
    finding.route = ground.route_to(goal, bottleneck);
    show_body(finding, ground.map(), ground.body(),
              bottleneck && bottleneck->at == at ? Bit::at(bottleneck->position) : goal);
    add_vantage(flaw, reach);
    return flaw;
}

}  // namespace walkbake::check
