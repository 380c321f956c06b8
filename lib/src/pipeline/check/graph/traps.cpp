// A game can always be finished just if, in every state, each goal that is still missing can be reached. So
// goals are judged one by one, and are no part of a state.
//
// The search plays for a keen player, who fetches what he can, but it is a lazy one who gets stuck. So after
// each move that cannot be undone, we suppose a player who has only what he is certain to have. If he is
// safe, all are. If not, we look for a real play that is lost there. Where there is none, the keys that saved
// it are tracked from then on, and the search starts again: the refinement of Clarke, Grumberg, Jha, Lu and
// Veith, "Counterexample-Guided Abstraction Refinement" (2000).
#include "traps.hpp"

#include "certainties.hpp"
#include "outlook.hpp"

#include <set>

namespace walkbake::check {
namespace {

/// What the rounds of one hunt share.
struct Haul {
    std::vector<Trap> traps;
    std::vector<bool> is_told;  ///< By move, whether it has been shown to lead into a trap.
    std::set<std::tuple<std::vector<NodeId>, std::size_t, std::vector<LockId>, std::vector<LockId>>> causes;
    bool may_stop = false;
    bool has_stopped = false;

    /// Once a large game is known to fail, the rest of its traps are not worth the wait.
    bool is_enough(const PlaySearch& search) {
        constexpr std::uint64_t patience = 1'000'000;
        has_stopped = has_stopped || (may_stop && !traps.empty() && search.work() > patience);
        return has_stopped;
    }
};

/// One round: with the search's own tracked keys.
class Hunt {
public:
    Hunt(PlaySearch& search, const Finish& finish, Haul& caught)
        : search_(search), fetcher_(search.fetcher()), moves_(search.moves()), locks_(moves_.locks()),
          finish_(finish), caught_(caught), goals_on_(goals_by_node(moves_.graph(), finish)),
          can_step_back_(moves_.size()) {
        for (LockId lock = 0; lock < locks_.size(); ++lock)
            is_open_while_in_.push_back(locks_[lock].shut_by.empty());
        const auto land_in = [this](NodeId node) {
            for (const LockId gate : moves_.graph().nodes().locks_on[node])
                is_open_while_in_[gate] = false;
        };
        land_in(search[0].node);
        for (MoveId move = 0; move < moves_.size(); ++move)
            if (moves_[move].link != no_id) land_in(moves_[move].to);
        for (MoveId move = 0; move < moves_.size(); ++move)
            can_step_back_[move] = can_always_step_back(move);
    }

    /// The keys that must be tracked before the hunt is complete.
    std::vector<KeyId> run() {
        std::vector<KeyId> more;
        // One doubt about a move is enough for a round, but other moves may still show traps.
        std::vector<bool> is_doubted(moves_.size());
        for (StateId state = 0; state < search_.played_size() && !caught_.is_enough(search_); ++state) {
            for (EdgeId edge = search_.first_edge(state); edge < search_.first_edge(state + 1); ++edge) {
                const MoveId move = search_.edge(edge).move;
                std::vector<KeyId> keys = is_doubted[move] ? std::vector<KeyId>() : examine(state, edge);
                if (keys.empty()) continue;
                is_doubted[move] = true;
                if (more.empty() || keys.size() < more.size()) more = std::move(keys);
            }
        }
        return more;
    }

private:
    [[nodiscard]] bool meets_tracked_key(MoveId move) const {
        const std::span<const KeyId> keys = moves_.keys(move).front();
        return std::any_of(keys.begin(), keys.end(),
                           [this](KeyId key) { return fetcher_.is_tracked()[key]; });
    }

    /// True of most steps, whatever he holds.
    [[nodiscard]] bool can_always_step_back(MoveId move) const {
        const Move& there = moves_[move];
        const WorldGraph& graph = moves_.graph();
        if (there.link != no_id || meets_tracked_key(move) || !graph.touch_links_on()[there.from].empty())
            return false;
        for (const LockId gate : graph.nodes().locks_on[there.from])
            if (!is_open_while_in_[gate]) return false;
        for (const LockId gate : moves_.gates(move))
            if (locks_[gate].spends) return false;
        for (MoveId back = moves_.first_from(there.to); back < moves_.first_from(there.to + 1); ++back)
            if (moves_[back].to == there.from && moves_[back].link == no_id) return !meets_tracked_key(back);
        return false;
    }

    /// The state after `edge` of a player who has fetched only what `facts` say.
    [[nodiscard]] LockState lazy_progress(EdgeId edge, Locks::View facts) const {
        const Locks::View keen = search_.progress_of(search_.edge(edge).to);
        LockState lazy = fetcher_.without_fetched(keen);
        for (std::size_t i = 0; i < locks_.bit_words(); ++i)
            lazy[i] |= facts[i] & keen[i];
        for (LockId lock = 0; lock < locks_.size(); ++lock) {
            const Lock& own = locks_[lock];
            if (own.spends || !own.shut_by.empty() || !locks_.is_open(keen, lock) ||
                locks_.is_open(lazy, lock))
                continue;
            if (locks_.has_keys_for(lazy, lock)) Locks::set(lazy, locks_.bit_of_lock(lock));
        }
        return lazy;
    }

    /// Whether a player with nothing but what the move itself needs can come back, as through most doors.
    [[nodiscard]] bool is_plainly_undone(StateId from, EdgeId edge) {
        const MoveId move = search_.edge(edge).move;
        LockState least = fetcher_.without_fetched(search_.progress_of(from));
        for (const LockId gate : moves_.gates(move))
            if (locks_[gate].shut_by.empty()) Locks::set(least, locks_.bit_of_lock(gate));
        for (const LockId gate : moves_.graph().nodes().locks_on[moves_[move].from])
            if (is_open_while_in_[gate]) Locks::set(least, locks_.bit_of_lock(gate));
        if (const auto need = moves_.need(move)) Locks::set(least, locks_.bit_of_lock(*need));
        return fetcher_.quiet_way(moves_[move].to, moves_[move].from, least).has_value();
    }

    std::vector<KeyId> examine(StateId from, EdgeId edge) {
        const auto [to, move] = search_.edge(edge);
        if (can_step_back_[move] || caught_.is_told[move]) return {};
        search_.charge(1 + locks_.words() / 16);
        const bool is_quiet =
            !fetcher_.undoes_fetching(move) &&
            fetcher_.is_same_but_for_fetching(search_.progress_of(from), search_.progress_of(to));
        if (is_quiet && is_plainly_undone(from, edge)) return {};

        if (!certainties_) certainties_.emplace(search_, goals_on_, finish_.goals.size());
        if (!outlook_) outlook_.emplace(search_, finish_, goals_on_);
        const Locks::View after = certainties_->after(from, edge);
        const LockState facts(after.begin(), after.end());
        const LockState lazy = lazy_progress(edge, facts);
        const StateId supposed = search_.suppose(moves_[move].to, lazy);
        auto goal = outlook_->first_loss(from, supposed, certainties_->goals_in(facts));
        // The lazy player may come into a last part only by a later fetch, which is no move of the search.
        if (!goal && finish_.goals.empty()) goal = outlook_->first_loss(from, to, {});
        if (!goal) return {};

        if (*goal != avoided_goal_) avoid(*goal);
        std::vector<EdgeId> path = search_.path_to(from, tree_).value();
        path.push_back(edge);
        WitnessFinder finder(search_, path, is_avoided_);
        const std::vector<bool> is_at_hand = search_.outcome_from(supposed).attained.keys;
        const std::optional<Witness> play = finder.find(facts, is_at_hand);
        if (!play) return finder.doubtful_keys();
        if (!outlook_->is_lost(search_.suppose(moves_[move].to, play->progress), *goal))
            return more_keys(play->progress, lazy, is_at_hand);
        caught_.is_told[move] = true;
        add_trap(play->moves, *goal);
        return {};
    }

    void avoid(std::size_t goal) {
        avoided_goal_ = goal;
        is_avoided_.assign(moves_.graph().nodes().size, false);
        for (const NodeId node : goal < finish_.goals.size() ? finish_.goals[goal] : std::vector<NodeId>())
            is_avoided_[node] = true;
        tree_ = search_.tree_avoiding(is_avoided_);
    }

    /// Those that the real player has and the lazy one lacks, and if possible only those that he cannot
    /// fetch.
    [[nodiscard]] std::vector<KeyId> more_keys(Locks::View real, Locks::View lazy,
                                               const std::vector<bool>& is_at_hand) const {
        std::vector<KeyId> keys;
        for (KeyId key = 0; key < locks_.key_count(); ++key)
            if (fetcher_.has(real, key) && !fetcher_.has(lazy, key)) keys.push_back(key);
        const auto can_fetch = [&](KeyId key) { return is_at_hand[key]; };
        if (!std::all_of(keys.begin(), keys.end(), can_fetch)) std::erase_if(keys, can_fetch);
        return keys;
    }

    [[nodiscard]] LockState progress_after(std::span<const MoveId> moves) const {
        LockState state = fetcher_.start_in(search_[0].node);
        for (const MoveId move : moves)
            static_cast<void>(fetcher_.make(move, state));
        return state;
    }

    [[nodiscard]] StateId state_after(std::span<const MoveId> moves) {
        return moves.empty() ? 0 : search_.suppose(moves_[moves.back()].to, progress_after(moves));
    }

    /// `moves` end with `goal` lost.
    void add_trap(std::span<const MoveId> moves, std::size_t goal) {
        const StateId end = state_after(moves);
        std::size_t kept = 0;  // It is not lost after this many.
        while (!outlook_->is_lost_from_start() && moves.size() - kept > 1) {
            const std::size_t half = (kept + moves.size()) / 2;
            if (outlook_->is_lost(state_after(moves.first(half)), goal)) {
                moves = moves.first(half);
            } else {
                kept = half;
            }
        }
        Trap trap{{moves.begin(), moves.end()}, {}, outlook_->ground_beyond(end)};
        const LockState before = progress_after(moves.first(moves.size() - 1));
        const LockState after = progress_after(moves);
        for (LockId lock = 0; lock < locks_.size(); ++lock) {
            const bool was_open = locks_.is_open(before, lock);
            if (was_open != locks_.is_open(after, lock) && (was_open || locks_[lock].spends))
                (was_open ? trap.shut : trap.spent_on).push_back(lock);
        }
        const StateId lost = state_after(moves);
        trap.goals = outlook_->losses(lost, goals_reached_by(moves));
        const std::size_t first_goal = trap.goals.empty() ? 0 : trap.goals.front();
        if (!caught_.causes.emplace(trap.ground, first_goal, trap.spent_on, trap.shut).second) return;
        trap.outcome = search_.outcome_from(lost);
        search_.charge(search_.size() / 8);
        caught_.traps.push_back(std::move(trap));
    }

    [[nodiscard]] LockState goals_reached_by(std::span<const MoveId> moves) const {
        LockState reached((finish_.goals.size() + 31) / 32);
        const auto visit = [&](NodeId node) {
            for (const std::uint32_t goal :
                 node == no_id ? std::span<const std::uint32_t>() : goals_on_[node])
                Locks::set(reached, goal);
        };
        visit(search_[0].node);
        for (const MoveId move : moves) {
            visit(moves_[move].via);
            visit(moves_[move].to);
        }
        return reached;
    }

    PlaySearch& search_;
    Fetcher& fetcher_;
    const MoveGraph& moves_;
    const Locks& locks_;
    const Finish& finish_;
    Haul& caught_;
    Lists goals_on_;
    /// By gate. One that he has walked into is open, unless it has a switch; but he may land in a shut one.
    std::vector<bool> is_open_while_in_;
    std::vector<bool> can_step_back_;  ///< By move.
    // A game without one-way moves needs neither.
    std::optional<Certainties> certainties_;
    std::optional<Outlook> outlook_;
    std::optional<std::size_t> avoided_goal_;
    std::vector<bool> is_avoided_;
    std::vector<EdgeId> tree_;
};

/// By node, whether any way at all leads from it to one of `nodes`.
std::vector<bool> leading_to(const LockedGraph& graph, std::vector<NodeId> nodes) {
    std::vector<bool> leads(graph.size);
    while (!nodes.empty()) {
        const NodeId node = nodes.back();
        nodes.pop_back();
        if (!leads[node]) nodes.insert(nodes.end(), graph.before[node].begin(), graph.before[node].end());
        leads[node] = true;
    }
    return leads;
}

/// No play loses a goal that none reaches. But if a door fires in its way and leads where there is no way
/// back, that is a second mistake, which would stay if the door were moved aside.
void add_doors_in_the_way(PlaySearch& search, const Finish& finish, Haul& caught) {
    const MoveGraph& moves = search.moves();
    const LockedGraph& graph = moves.graph().nodes();
    const Attained got = search.outcome_from(0).attained;
    std::vector<NodeId> missed;
    for (const std::vector<NodeId>& nodes : finish.goals)
        if (!got.holds_any(nodes)) missed.insert(missed.end(), nodes.begin(), nodes.end());
    if (missed.empty()) return;
    const std::vector<bool> leads = leading_to(graph, missed);
    const auto lies_beyond = [&](NodeId node) {
        return leads[node] && !got.nodes[node] && moves.graph().is_ground(node);
    };
    const std::vector<bool> nothing;
    for (EdgeId edge = 0; edge < search.first_edge(search.played_size()); ++edge) {
        const Move& move = moves[search.edge(edge).move];
        if (move.via == no_id || leads[move.to] || caught.is_told[search.edge(edge).move]) continue;
        const std::span<const NodeId> beyond = graph.after[move.via];
        if (std::none_of(beyond.begin(), beyond.end(), lies_beyond)) continue;
        caught.is_told[search.edge(edge).move] = true;

        std::vector<EdgeId> path =
            search.path_to(search.source_of(edge), search.tree_avoiding(nothing)).value();
        path.push_back(edge);
        Trap trap{WitnessFinder(search, path, nothing).find().value().moves, {}, {move.to}};
        const Attained past = flood(graph, moves.locks(), beyond);
        for (std::size_t goal = 0; goal < finish.goals.size(); ++goal)
            if (!got.holds_any(finish.goals[goal]) && past.holds_any(finish.goals[goal]))
                trap.goals.push_back(goal);
        trap.outcome = search.outcome_from(search.edge(edge).to);
        if (!trap.goals.empty()) caught.traps.push_back(std::move(trap));
    }
}

}  // namespace

Traps find_traps(PlaySearch& search, const Finish& finish, bool may_stop) {
    Haul caught{{}, std::vector<bool>(search.moves().size()), {}, may_stop};
    std::vector<bool> is_tracked = search.fetcher().is_tracked();
    std::vector<KeyId> more = Hunt(search, finish, caught).run();
    std::uint64_t work = search.work();
    while (!more.empty() && !caught.has_stopped) {
        for (const KeyId key : more)
            is_tracked[key] = true;
        PlaySearch finer(Fetcher(search.moves(), is_tracked, {}), search[0].node, work);
        more = Hunt(finer, finish, caught).run();
        work = finer.work();
    }
    add_doors_in_the_way(search, finish, caught);
    return {std::move(caught.traps), !caught.has_stopped};
}

}  // namespace walkbake::check
