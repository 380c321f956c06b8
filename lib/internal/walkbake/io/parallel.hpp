#pragma once

#include <walkbake/core/once.hpp>

#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <string>

namespace walkbake {

/// Calls `job(index, worker)` for each index below `count`, on up to `threads` threads, the caller's among
/// them. `worker` is below `threads`, and no two calls with the same one overlap.
/// If jobs throw, the exception of the lowest index comes out, as it would on one thread.
void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t, int)>& job);

/// A `Once` for each key, such as for the files that the maps of a run share.
template <class Value>
class OnceByKey {
public:
    /// `make` may itself ask for other keys.
    template <class Make>
    const Value& get(const std::string& key, Make make) {
        const std::lock_guard lock(guard_);
        return values_[key].get(make);
    }

private:
    std::recursive_mutex guard_;  ///< One for all keys, since files may refer to each other in a circle.
    std::map<std::string, Once<Value>> values_;
};

}  // namespace walkbake
