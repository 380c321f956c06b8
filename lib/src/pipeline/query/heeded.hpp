#pragma once

#include "cheapest_play.hpp"

namespace walkbake::query {

/// The locks that a search obeys. Any other gate is open, and any other link may be taken or passed over.
class Heeded {
public:
    /// None at first.
    explicit Heeded(const PlayRules& rules)
        : rules_(rules), locks_(rules.locks.size()), keys_(rules.locks.key_count()) {}

    [[nodiscard]] const std::vector<LockId>& locks() const { return listed_; }
    /// What their gates and links are called, each name once.
    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] bool has_link(std::size_t link) const {
        return !rules_.doors[link].lock || locks_[*rules_.doors[link].lock];
    }
    /// Sets `part` to what is heeded of `contact`.
    void filter(const Contact& contact, Contact& part) const;

    /// Adds the locks that `play` breaks, and returns whether there were any.
    bool learn_from(const FoundPlay& play, Atlas& atlas);

private:
    void force(Locks::State state, const Contact& contact, bool may_fire);
    void add(LockId first);

    const PlayRules& rules_;
    std::vector<bool> locks_;
    std::vector<bool> keys_;
    std::vector<LockId> listed_;
};

}  // namespace walkbake::query
