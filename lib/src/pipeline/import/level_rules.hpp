#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/scene/rules.hpp>

namespace walkbake {

/// Appends the value of a level file's `rules` key. Names are looked up later, by `check`.
void read_rules(const Json& rules, Rules& into, PointUnits units = PointUnits::pixels);

}  // namespace walkbake
