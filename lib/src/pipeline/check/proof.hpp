#pragma once

#include "checker.hpp"
#include "flaw.hpp"

namespace walkbake::check {

/// For a `check` whose rules have run without bad input. `flaws` are all that they found, before a baseline
/// or a limit takes any away.
[[nodiscard]] Proof prove(Checker& checker, const WorldCheck& check, const Flaws& flaws);

}  // namespace walkbake::check
