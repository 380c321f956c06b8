#pragma once

#include <map>
#include <mutex>
#include <string>

namespace walkbake {

/// Values that the maps of a run share, each made once. Thread-safe: others wait while one is being made.
template <class Value>
class OnceCache {
public:
    /// `make` may itself ask for other keys. If it throws, the next call tries again.
    template <class Make>
    const Value& get(const std::string& key, Make make) {
        const std::lock_guard lock(guard_);
        if (const auto known = values_.find(key); known != values_.end()) return known->second;
        Value value = make();
        return values_.emplace(key, std::move(value)).first->second;
    }

private:
    std::recursive_mutex guard_;
    std::map<std::string, Value> values_;
};

}  // namespace walkbake
