#include "leaks.hpp"

#include "checker.hpp"

#include <fmt/format.h>

namespace walkbake::check {

std::string text_of(const WorldMap& map, const Narrows& narrows) {
    return fmt::format("the way is narrowest at {}, with {} px to spare", map.text_of(narrows.at),
                       narrows.spare);
}

Found leak_at(const Journey& journey, Walks& walks, Point at, std::string message, Point goal,
              const std::optional<Narrows>& narrows) {
    Found found = found_at(walks.map(), walks.view().index, journey.body, at, std::move(message));
    Finding& finding = found.finding;
    finding.details = {{"from", text_of(journey.outset)},
                       {"narrowest", narrows ? Detail::Value(narrows->at) : Detail::Value()},
                       {"spare", narrows ? Detail::Value(narrows->spare) : Detail::Value()}};
    finding.route = walks.route_to(goal, narrows);
    show_body(finding, walks.map(), walks.body(), narrows && narrows->at == at ? narrows->position : goal);
    return found;
}

}  // namespace walkbake::check
