#pragma once

#include <cstddef>
#include <functional>

namespace walkbake {

/// How many threads this process may run at once.
[[nodiscard]] int available_threads();

/// Calls `job(index, worker)` for each index below `count`, on up to `threads` threads, the caller's among
/// them. `worker` is below `threads`, and no two calls with the same one overlap.
/// If jobs throw, the exception of the lowest index comes out, as it would on one thread.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t, int)>& job);

}  // namespace walkbake
