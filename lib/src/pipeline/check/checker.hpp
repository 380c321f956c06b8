#pragma once

#include "found.hpp"
#include "journey.hpp"

#include <deque>

namespace walkbake::check {

/// An entry of `rules`, and the map whose file it stands in. A world's own have none.
struct Entry {
    Rule rule;
    std::optional<std::size_t> home;
};

/// The world's own rules, then its maps', then `more`.
[[nodiscard]] std::vector<Entry> entries_of(const World& world, const Rules& more = {});

/// One rule, to be checked for one body.
struct Task {
    const Rule& rule;
    std::optional<std::size_t> home;
    const NamedBody& body;

    [[nodiscard]] int margin() const { return rule.margin.value_or(0); }
    [[nodiscard]] Range near() const { return {rule.near.value_or(0), rule.units}; }
};

/// What the rules of one world share. It remembers what it has worked out, but no answer depends on what was
/// asked before.
class Checker {
public:
    /// `world` must outlive it.
    Checker(const World& world, std::vector<Entry> entries);

    [[nodiscard]] const World& world() const { return views_.world(); }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] MapViews& views() { return views_; }

    /// The bodies that `rule` names, else the default. Equal bodies have one address.
    [[nodiscard]] std::vector<const NamedBody*> bodies_of(const Rule& rule, std::optional<std::size_t> home);

    /// The rule's `from`, else the world's start. A level that stands alone has no start.
    [[nodiscard]] Outset outset_of(const Rule& rule, std::optional<std::size_t> home) const;
    /// The rule's `to`. A pattern does not take in the starts. Throws if that leaves nothing to test, unless
    /// it names points that a map need not have.
    [[nodiscard]] std::vector<WorldPoint> goals_of(const Rule& rule, std::optional<std::size_t> home) const;
    /// Each is one place or a pattern. An empty list stands for every point.
    [[nodiscard]] std::vector<WorldPoint> sites_of(std::span<const Mention> mentions,
                                                   std::optional<std::size_t> home) const;

    /// As the task's own keys say.
    [[nodiscard]] Journey journey(const Task& task);
    /// The play of the game itself: from the world's start, or in a level from those of its `reachable`
    /// rules, with keys as far in reach as any rule has them.
    [[nodiscard]] Journey whole_game(const NamedBody& body);

    /// The pixels of `map` that points, rules and links name, starts first. Warnings look only at ground that
    /// holds one. Thread-safe.
    [[nodiscard]] const std::vector<Point>& footholds(std::size_t map) const { return footholds_[map]; }
    /// By region of `space`, whether it holds one of those.
    [[nodiscard]] std::vector<bool> regions_in_play(std::size_t map, const Space& space) const;

private:
    [[nodiscard]] WorldGraph& graph(const NamedBody& body, int margin);
    void find_footholds();

    MapViews views_;
    std::vector<Entry> entries_;
    std::deque<NamedBody> bodies_;
    std::map<std::pair<const NamedBody*, int>, WorldGraph> graphs_;
    std::vector<std::vector<Point>> footholds_;
};

/// `body`, grown by the task's margin. Throws if that is too large.
[[nodiscard]] Body with_margin(const Task& task, const Body& body);

/// What a rule's findings call where it starts.
[[nodiscard]] std::string text_of(const Outset& outset);

}  // namespace walkbake::check
