#include <walkbake/export/field.hpp>

namespace walkbake {
namespace {

template <class At>
void write_rows(JsonWriter& json, std::string_view name, const Grid& grid, At at) {
    json.key(name).begin_array();
    for (int y = 0; y < grid.rows(); ++y) {
        json.begin_array();
        for (int x = 0; x < grid.columns(); ++x)
            json.value(at(Cell{x, y}));
        json.end_array();
    }
    json.end_array();
}

}  // namespace

void write_field(JsonWriter& json, const DistanceField& field, const Grid& grid) {
    write_rows(json, "distance", grid, [&](Cell cell) { return field.distance(cell); });
    write_rows(json, "flow", grid, [&](Cell cell) { return field.flow(cell); });
}

void write_field_csv(Output& out, const DistanceField& field, const Grid& grid) {
    JsonWriter numbers(out);
    for (int y = 0; y < grid.rows(); ++y) {
        for (int x = 0; x < grid.columns(); ++x)
            numbers.value(field.distance({x, y}).value_or(-1));
        numbers.end_line();
    }
}

}  // namespace walkbake
