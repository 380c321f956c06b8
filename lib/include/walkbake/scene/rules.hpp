#pragma once

#include <vector>

namespace walkbake {

/// What a level asks of `check`.
struct Rules {};

}  // namespace walkbake
