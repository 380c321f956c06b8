#pragma once

#include <algorithm>
#include <compare>
#include <cstdint>
#include <deque>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

/// What a game remembers. Every switch, variable, item and member of the party is a whole number here.
namespace walkbake::rpg_maker {

inline constexpr int unbounded = 1 << 30;

/// Both ends belong to it.
struct Interval {
    int low = -unbounded;
    int high = unbounded;

    [[nodiscard]] static constexpr Interval just(int value) { return {value, value}; }
    [[nodiscard]] bool empty() const { return low > high; }
    [[nodiscard]] bool is_one() const { return low == high; }
    [[nodiscard]] Interval within(Interval other) const {
        return {std::max(low, other.low), std::min(high, other.high)};
    }
    [[nodiscard]] Interval joined(Interval other) const {
        return {std::min(low, other.low), std::max(high, other.high)};
    }
    friend auto operator<=>(const Interval&, const Interval&) = default;
};

struct Fact {
    enum class Kind : std::uint8_t {
        game_switch,
        self_switch,  ///< `id` is its letter.
        variable,
        item,
        actor,
        // No command names these. They are waited for, and explained, as the others are.
        event_gone,   ///< An event is out of the way.
        page,         ///< The page `id` of an event is the active one.
        ground,       ///< Where one can walk in a map.
        address,      ///< What was stored for the transfers by three variables.
        autorun_end,  ///< An event stops running by itself.
        stop,         ///< The command or page that an endless autorun lacks.
        title,        ///< The game returns to its title.
    };

    Kind kind = Kind::game_switch;
    int id = 0;
    int map = 0;
    int event = 0;

    friend auto operator<=>(const Fact&, const Fact&) = default;
};

/// That a fact has one of some values, or none of them.
struct Condition {
    Fact fact;
    Interval values = {1, unbounded};
    bool is_negated = false;

    [[nodiscard]] Condition negated() const { return {fact, values, !is_negated}; }
    /// The least interval round the part of `known` that meets it.
    [[nodiscard]] Interval narrowed(Interval known) const;
    friend auto operator<=>(const Condition&, const Condition&) = default;
};

/// What is certain in one run of an event, from the conditions that it has passed and what it has set.
class Knowledge {
public:
    /// Nothing has happened in the game but this run.
    [[nodiscard]] static Knowledge of_new_game();

    [[nodiscard]] Interval of(Fact fact) const;
    /// The same, but in a new game all else is still 0. That does not hold for a branch, which may wait for a
    /// parallel event.
    [[nodiscard]] Interval at_once(Fact fact) const;
    [[nodiscard]] bool has_set(Fact fact) const;
    [[nodiscard]] bool has_set_any() const;
    /// Whether both have set each of `variables` alike, or neither has.
    [[nodiscard]] bool agrees_on(std::span<const int> variables, const Knowledge& other) const;
    [[nodiscard]] std::size_t size() const { return items_.size(); }

    void assume(const Condition& condition);
    void set(Fact fact, Interval values) { item_for(fact) = {fact, values, true}; }
    /// Time passes, in which anything may change. It still knows which facts it has set.
    void forget();
    /// Keeps what is certain in both.
    void join(const Knowledge& other);

    friend bool operator==(const Knowledge&, const Knowledge&) = default;

private:
    struct Item {
        Fact fact;
        Interval values = {};
        bool is_set = false;

        friend bool operator==(const Item&, const Item&) = default;
    };

    [[nodiscard]] const Item* find(Fact fact) const;
    Item& item_for(Fact fact);

    std::vector<Item> items_;  ///< Sorted by fact.
    bool is_new_game_ = false;
};

using JobId = std::uint32_t;

/// The values that each fact may have in some play. They only grow, and when one does, the jobs that had
/// asked about it are due again.
class Facts {
public:
    /// Each starts as 0, but for the actors of `party`.
    explicit Facts(std::span<const int> party);
    /// Every fact may be anything.
    [[nodiscard]] static Facts unknown();

    /// Rising. They last until the next `add`.
    [[nodiscard]] std::span<const Interval> values_of(Fact fact);
    /// Whether `condition` may hold where its fact is `known` to lie in that interval.
    [[nodiscard]] bool allows(const Condition& condition, Interval known = {});
    [[nodiscard]] bool includes(Fact fact, Interval values);
    void add(Fact fact, Interval values, bool is_computed);
    /// How often any fact has grown.
    [[nodiscard]] std::uint64_t age() const { return age_; }

    /// Has the job at hand wait for `fact`, and makes those due that do.
    void watch(Fact fact) { watch(entry_for(fact)); }
    void wake(Fact fact);
    void make_due(JobId job);
    /// Makes the next job that is due the one at hand.
    [[nodiscard]] std::optional<JobId> take_job();
    /// Returns the one that was at hand.
    JobId work_for(JobId job);

private:
    struct Entry {
        std::vector<Interval> values;
        std::vector<JobId> watchers = {};
        int growths = 0;
    };
    struct Hash {
        std::size_t operator()(const Fact& fact) const;
    };

    Entry& entry_for(Fact fact);
    void watch(Entry& entry) const;

    std::unordered_map<Fact, Entry, Hash> entries_;
    Interval at_first_ = Interval::just(0);
    std::uint64_t age_ = 0;
    JobId job_ = 0;
    std::deque<JobId> due_;
    std::vector<bool> is_due_;
};

}  // namespace walkbake::rpg_maker
