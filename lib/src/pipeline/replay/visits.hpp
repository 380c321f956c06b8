#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/replay/replay.hpp>

namespace walkbake {

/// Adds `visits` to an open object, alike in a report and in a record.
void write_visits(JsonWriter& json, const std::vector<Visit>& visits);

}  // namespace walkbake
