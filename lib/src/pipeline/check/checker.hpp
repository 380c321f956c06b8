#pragma once

#include "graph/reach.hpp"
#include "graph/traps.hpp"
#include "wording.hpp"

#include <walkbake/check/check.hpp>

#include <deque>

namespace walkbake::check {

/// An entry of `rules`, and the map whose file it stands in. A world's own have none.
struct Entry {
    Rule rule;
    std::optional<std::size_t> home;
};

/// One rule, to be checked for one body.
struct Task {
    const Rule& rule;
    std::optional<std::size_t> home;
    const NamedBody& body;

    [[nodiscard]] int margin() const { return rule.margin.value_or(0); }
    [[nodiscard]] Range near() const { return {rule.near.value_or(0), rule.units}; }
};

/// What one body must do from one start to finish the game, and how it can fail to.
struct Quest {
    /// It is reached at any of its points.
    struct Goal {
        std::vector<WorldPoint> points;
        Severity severity = Severity::error;
        bool is_end = false;
    };

    const MoveGraph* moves = nullptr;
    WorldPoint start;
    const Landing* origin = nullptr;
    std::vector<Goal> goals = {};  ///< As in `finish`. None if the game states no finish.
    Finish finish = {};
    Traps traps = {};
};

/// What the rules of one world share. It remembers what it has worked out, but no answer depends on what was
/// asked before.
class Checker {
public:
    /// `world` must outlive it.
    explicit Checker(const World& world, const CheckOptions& options = {});

    [[nodiscard]] const World& world() const { return views_.world(); }
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] MapViews& views() { return views_; }
    /// As in `CheckOptions`.
    [[nodiscard]] bool is_diff() const { return is_diff_; }
    [[nodiscard]] const World* earlier() const { return earlier_; }

    /// The bodies that `rule` names, else the default. Equal bodies have one address.
    [[nodiscard]] std::vector<const NamedBody*> bodies_of(const Rule& rule, std::optional<std::size_t> home);

    /// The rule's `from`, else the world's start. A map that stands alone has no start.
    [[nodiscard]] Starts starts_of(const Rule& rule, std::optional<std::size_t> home) const;
    /// The rule's `to`. A pattern does not take in the starts. Throws if that leaves nothing to test, unless
    /// it names points that a map need not have.
    [[nodiscard]] std::vector<WorldPoint> goals_of(const Rule& rule, std::optional<std::size_t> home) const;
    /// Each is one place or a pattern. An empty list stands for every point.
    [[nodiscard]] std::vector<WorldPoint> points_of(std::span<const Mention> mentions,
                                                    std::optional<std::size_t> home) const;
    /// The same, but a name stands for every point that has it, and there is at least one for each.
    [[nodiscard]] std::vector<WorldPoint> namesakes_of(std::span<const Mention> mentions,
                                                       std::optional<std::size_t> home) const;
    /// The places of the world's `end`, or else of its maps'.
    [[nodiscard]] std::vector<WorldPoint> ends() const;
    /// An end counts from as far as a `reachable` rule lets it.
    [[nodiscard]] Zone zone_of_end(const WorldPoint& end) const;

    /// For the task's body and margin.
    [[nodiscard]] const MoveGraph& moves_of(const Task& task);
    /// Every order of play from `origin` that keeps off the nodes that `is_shunned`.
    [[nodiscard]] std::shared_ptr<PlaySearch> plays(const MoveGraph& moves, const Landing& origin,
                                                    std::vector<bool> is_shunned = {});
    /// What those reach from each of `starts` on its own, taken together.
    [[nodiscard]] Reach reach(const MoveGraph& moves, Starts starts,
                              const std::vector<bool>& is_shunned = {});
    /// The same as the task's own keys say.
    [[nodiscard]] Reach reach(const Task& task);
    /// That of the game itself: its default body, from the world's start, or in a map that stands alone from
    /// those of its `reachable` rules.
    [[nodiscard]] const Reach& game();
    /// One for each body and start from which the game is to be finished.
    [[nodiscard]] std::vector<Quest> list_quests();
    /// The same with their traps.
    [[nodiscard]] const std::vector<Quest>& quests();
    /// Says that any trap fails the run, so that a long search need not find them all.
    void allow_early_stop() { may_stop_early_ = true; }

    /// The pixels of `map` that points, rules and links name, starts first. Warnings look only at ground that
    /// holds one. Thread-safe.
    [[nodiscard]] const std::vector<Point>& footholds(std::size_t map) const { return footholds_[map]; }
    /// By region of `space`, whether it holds one of those.
    [[nodiscard]] std::vector<bool> regions_in_play(std::size_t map, const Space& space) const;

private:
    struct Board {
        Board(MapViews& views, Play play, const NamedBody& body, int margin, const Landmarks& landmarks)
            : graph(views, std::move(play), body, margin, landmarks), moves(graph) {}

        WorldGraph graph;
        MoveGraph moves;
    };

    void find_landmarks();
    [[nodiscard]] const MoveGraph& moves_of(const NamedBody& body, int margin);
    [[nodiscard]] Starts game_starts() const;
    [[nodiscard]] std::vector<Quest> stated_quests();

    MapViews views_;
    bool is_diff_;
    const World* earlier_;
    std::vector<Entry> entries_;
    std::deque<NamedBody> bodies_;
    Landmarks landmarks_;
    std::vector<std::vector<Point>> footholds_;
    std::map<std::pair<const NamedBody*, int>, Board> boards_;
    /// A search that passed its limit would only do so again.
    std::map<std::pair<const MoveGraph*, NodeId>, std::variant<std::shared_ptr<PlaySearch>, Error>> searches_;
    std::size_t states_kept_ = 0;
    bool may_stop_early_ = false;
    std::optional<Reach> game_;
    std::optional<std::vector<Quest>> quests_;
};

/// `check_world`, for a caller who has further questions to the checker. That was made with `options`.
[[nodiscard]] WorldCheck run_rules(Checker& checker, const CheckOptions& options);

/// `body`, grown by the task's margin. Throws if that is too large.
[[nodiscard]] Body with_margin(const Task& task, const Body& body);

/// Where `key` counts as reached under `rule`, also in a game that has no lock for it.
[[nodiscard]] Zone key_zone_of(const World& world, const Rule& rule, const WorldPoint& key);

/// What to tell of a search that has passed its limit.
[[nodiscard]] Error error_of(const WorldGraph& graph, const TooManyPlays& cause);

}  // namespace walkbake::check
