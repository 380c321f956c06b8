#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/scene/legend.hpp>

namespace walkbake {

/// The value of the key `colours`.
[[nodiscard]] std::shared_ptr<const Legend> read_legend(const Json& json);

}  // namespace walkbake
