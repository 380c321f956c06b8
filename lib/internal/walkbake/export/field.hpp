#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/path/field.hpp>

namespace walkbake {

/// The keys `distance` and `flow`, each an array of rows.
void write_field(JsonWriter& json, const DistanceField& field, const Grid& grid);
/// The distances as rows of numbers, with -1 where no goal can be reached.
void write_field_csv(Output& out, const DistanceField& field, const Grid& grid);

}  // namespace walkbake
