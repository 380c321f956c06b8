#pragma once

#include <walkbake/io/output.hpp>

namespace walkbake {

/// Says that `targets` depend on `inputs`, as Make, Ninja and CMake read it. Each input also gets an empty
/// rule, so that Make survives its deletion. Throws if there is no target, or a name holds a line break.
void write_depfile(Output& out, std::span<const std::string> targets, std::span<const std::string> inputs);

}  // namespace walkbake
