#pragma once

#include <walkbake/io/session.hpp>

#include <map>
#include <mutex>
#include <optional>

namespace walkbake {

/// What is said about a rule or a pick that matched nothing in any map of a run.
struct Miss {
    enum class Weight : std::uint8_t {
        warning,
        doubt,  ///< A warning that also keeps a check from passing.
        error,
    };

    Weight weight;
    Error error;
};

/// Which rules and picks have matched so far. Thread-safe, and its verdict does not depend on the maps'
/// order.
class MatchTally {
public:
    /// A key for the rule or pick that is written at `place`. Keys sort as their places do.
    [[nodiscard]] static std::string key_of(const Place& place);

    void hit(const std::string& key);
    /// Calls `explain` unless another map has had a hit.
    void miss(const std::string& key, const std::string& map, const std::function<Miss()>& explain);
    /// True only for the first call with `key`, for what one map can do for all.
    [[nodiscard]] bool is_first_with(const std::string& key);

    /// Warns of every key without a hit, once, and returns the doubts among them. Throws the first error.
    std::vector<Error> report(Session& session);

private:
    struct Entry {
        bool is_hit = false;
        bool is_claimed = false;
        std::string map;
        std::optional<Miss> miss;
    };

    std::mutex guard_;
    std::map<std::string, Entry> entries_;
};

/// Warns with the problem and the remedy of `error`.
void warn_of(Session& session, const Error& error);

}  // namespace walkbake
