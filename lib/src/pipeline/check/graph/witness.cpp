#include "witness.hpp"

#include <set>

namespace walkbake::check {

WitnessFinder::WitnessFinder(PlaySearch& search, std::span<const EdgeId> path,
                             const std::vector<bool>& is_avoided)
    : fetcher_(search.fetcher()), start_(search[0].node), is_avoided_(is_avoided) {
    LockState state = fetcher_.start_in(start_);
    stages_.push_back({fetcher_.fetch_all(start_, state).fetches});
    StateId before = 0;
    for (const EdgeId& id : path) {
        const auto [to, move] = search.edge(id);
        const bool is_last = &id == &path.back();
        if (search[to].progress != search[std::exchange(before, to)].progress || is_last ||
            fetcher_.undoes_fetching(move)) {
            stages_.back().move = move;
            static_cast<void>(fetcher_.make(move, state));
            if (!is_last) stages_.push_back({fetcher_.fetch_all(search[to].node, state).fetches});
        }
    }
    std::set<KeyId> listed;
    for (const Stage& stage : stages_)
        for (const Fetcher::Fetch& fetch : stage.fetches)
            if (listed.insert(fetch.key).second) fetchable_.push_back(fetch.key);
}

std::optional<Witness> WitnessFinder::play_with(const std::vector<bool>& is_wanted) {
    const MoveGraph& moves = fetcher_.moves();
    Witness play{{}, fetcher_.start_in(start_)};
    const auto make = [&](MoveId move) {
        play.moves.push_back(move);
        return fetcher_.make(move, play.progress);
    };
    const auto way_to = [&](NodeId node) {
        const NodeId here = play.moves.empty() ? start_ : moves[play.moves.back()].to;
        return fetcher_.quiet_way(here, node, play.progress, is_avoided_);
    };
    missed_.clear();
    for (const Stage& stage : stages_) {
        if (!stage.move) break;
        for (const auto [key, node] : stage.fetches) {
            if (!is_wanted[key] || fetcher_.has(play.progress, key)) continue;
            const auto way = way_to(node);
            if (!way) missed_.push_back(key);
            if (way && !std::all_of(way->begin(), way->end(), make)) return std::nullopt;
        }
        const auto way = way_to(moves[*stage.move].from);
        if (!way || !std::all_of(way->begin(), way->end(), make) || !make(*stage.move)) return std::nullopt;
    }
    return play;
}

// By halves, as in Zeller and Hildebrandt, "Simplifying and Isolating Failure-Inducing Input" (2002).
void WitnessFinder::leave_out(std::span<const KeyId> keys, std::vector<bool>& is_wanted, Witness& best,
                              int& tries_left) {
    if (keys.empty() || tries_left-- <= 0) return;
    for (const KeyId key : keys)
        is_wanted[key] = false;
    if (auto shorter = play_with(is_wanted)) {
        best = *std::move(shorter);
        return;
    }
    for (const KeyId key : keys)
        is_wanted[key] = true;
    if (keys.size() == 1) return;
    leave_out(keys.subspan(keys.size() / 2), is_wanted, best, tries_left);
    leave_out(keys.first(keys.size() / 2), is_wanted, best, tries_left);
}

std::optional<Witness> WitnessFinder::find(Locks::View known, const std::vector<bool>& is_at_hand) {
    std::vector<bool> is_wanted(fetcher_.is_tracked().size());
    std::vector<KeyId> others;
    for (const KeyId key : fetchable_) {
        is_wanted[key] = !known.empty() && fetcher_.has(known, key);
        if (!is_wanted[key]) others.push_back(key);
    }
    if (!is_at_hand.empty())
        std::stable_partition(others.begin(), others.end(), [&](KeyId key) { return is_at_hand[key]; });
    std::optional<Witness> play = play_with(is_wanted);
    if (play) return play;
    for (const KeyId key : others)
        is_wanted[key] = true;
    play = play_with(is_wanted);
    if (!play) return play;
    // A longer play is still a right one, so a long one gets fewer tries.
    constexpr std::size_t most_moves_in_all = 200'000;
    int tries = static_cast<int>(most_moves_in_all / (play->moves.size() + 100));
    leave_out(others, is_wanted, *play, tries);
    return play;
}

std::vector<KeyId> WitnessFinder::doubtful_keys() const {
    return missed_.empty() ? fetchable_ : missed_;
}

std::optional<Witness> witness_to(PlaySearch& search, std::span<const NodeId> nodes) {
    const auto is_goal = [&](NodeId node) {
        return std::find(nodes.begin(), nodes.end(), node) != nodes.end();
    };
    const std::vector<bool> nothing;
    std::vector<EdgeId> path;
    // The edges were found breadth first, so the first that gets there ends a shortest path.
    for (EdgeId id = 0; !is_goal(search[0].node) && path.empty(); ++id) {
        if (id == search.first_edge(search.played_size())) return std::nullopt;
        const Move& move = search.moves()[search.edge(id).move];
        if (!is_goal(move.to) && !is_goal(move.via)) continue;
        path = search.path_to(search.source_of(id), search.tree_avoiding(nothing)).value();
        path.push_back(id);
    }
    return WitnessFinder(search, path, nothing).find();
}

}  // namespace walkbake::check
