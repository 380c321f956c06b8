#include "play_search.hpp"

#include <walkbake/core/checksum.hpp>

namespace walkbake::check {
namespace {

constexpr std::size_t slots_a_page = 32;
/// In a slot: there is nothing left to fetch, but no move has led here yet.
constexpr StateId nothing_to_fetch = no_id - 1;

}  // namespace

PlaySearch::PlaySearch(Fetcher fetcher, NodeId start, std::uint64_t work)
    : fetcher_(std::move(fetcher)), width_(moves().locks().words()),
      pages_wide_(moves().graph().nodes().size / slots_a_page + 1), work_(work) {
    static_cast<void>(suppose(start, fetcher_.start_in(start)));
    played_size_ = size();
}

std::uint32_t PlaySearch::progress_id(Locks::View state) {
    const std::uint64_t hash = checksum(std::as_bytes(state));
    for (auto [known, end] = by_hash_.equal_range(hash); known != end; ++known)
        if (std::equal(state.begin(), state.end(), progress(known->second).begin())) return known->second;
    const auto id = static_cast<std::uint32_t>(by_hash_.size());
    by_hash_.emplace(hash, id);
    words_.insert(words_.end(), state.begin(), state.end());
    pages_.resize(pages_.size() + pages_wide_, no_id);
    return id;
}

StateId& PlaySearch::slot(std::uint32_t progress_id, NodeId node) {
    std::uint32_t& page = pages_[progress_id * pages_wide_ + node / slots_a_page];
    if (page == no_id) {
        page = static_cast<std::uint32_t>(slots_.size());
        slots_.resize(slots_.size() + slots_a_page, no_id);
    }
    return slots_[page + node % slots_a_page];
}

StateId PlaySearch::state_at(NodeId node, std::uint32_t progress_id) {
    const StateId known = slot(progress_id, node);
    if (known < nothing_to_fetch) return known;
    std::uint32_t fetched = progress_id;
    if (known == no_id && !fetcher_.has_fetched_all(progress(progress_id))) {
        scratch_.assign(progress(progress_id).begin(), progress(progress_id).end());
        const Fetcher::Roam& roam = fetcher_.fetch_all(node, scratch_);
        if (!roam.fetches.empty()) fetched = this->progress_id(scratch_);
        for (const NodeId each : roam.nodes)
            slot(fetched, each) = std::min(slot(fetched, each), nothing_to_fetch);
    }
    if (slot(fetched, node) >= nothing_to_fetch) {
        slot(fetched, node) = size();
        states_.push_back({node, fetched});
    }
    const StateId state = slot(fetched, node);
    slot(progress_id, node) = state;
    return state;
}

void PlaySearch::search() {
    LockState after;
    for (auto id = static_cast<StateId>(first_edges_.size() - 1); id < size(); ++id) {
        const State state = states_[id];
        const MoveId first = moves().first_from(state.node);
        const MoveId end = moves().first_from(state.node + 1);
        for (MoveId move = first; move < end; ++move) {
            const Move& own = moves()[move];
            if (fetcher_.shuns(own)) continue;
            std::uint32_t next = state.progress;
            if (!own.is_plain) {
                const Locks::View before = progress(state.progress);
                after.assign(before.begin(), before.end());
                if (!fetcher_.make(move, after)) continue;
                if (!std::equal(after.begin(), after.end(), before.begin())) next = progress_id(after);
            }
            edges_.push_back({state_at(own.to, next), move});
        }
        first_edges_.push_back(static_cast<EdgeId>(edges_.size()));
        charge(end - first);
        require_room(0);
    }
}

StateId PlaySearch::suppose(NodeId node, Locks::View state) {
    const StateId found = state_at(node, progress_id(state));
    search();
    return found;
}

void PlaySearch::charge(std::uint64_t work) {
    work_ += work;
    if (this->work() > limits::play_moves) give_up();
}

void PlaySearch::require_room(std::size_t words) const {
    // States that hold many keys, or have many moves, count for more than one.
    constexpr std::size_t words_a_state = 24;
    const std::size_t all =
        words + words_.size() + 10 * by_hash_.size() + pages_.size() + slots_.size() + 2 * edges_.size();
    if (std::max(states_.size(), all / words_a_state) > limits::play_states) give_up();
}

void PlaySearch::give_up() const {
    LockState varies(width_);
    for (std::size_t i = 0; i < words_.size(); ++i)
        varies[i % width_] |= words_[i] ^ words_[i % width_];
    const Locks& locks = moves().locks();
    const auto key_varies = [&](KeyId key) { return fetcher_.is_tracked()[key] && Locks::test(varies, key); };
    TooManyPlays cause;
    for (LockId lock = 0; lock < locks.size(); ++lock)
        if (locks.is_open(varies, lock) ||
            std::any_of(locks[lock].opened_by.begin(), locks[lock].opened_by.end(), key_varies))
            cause.locks.push_back(lock);
    std::stable_partition(cause.locks.begin(), cause.locks.end(),
                          [&](LockId lock) { return locks[lock].spends || !locks[lock].shut_by.empty(); });
    throw TooManyPlays(std::move(cause));
}

PlaySearch::Outcome PlaySearch::outcome_from(StateId state) const {
    const WorldGraph& graph = moves().graph();
    const Locks& locks = moves().locks();
    Outcome outcome{{std::vector<bool>(graph.nodes().size), {}, {}}, std::vector<bool>(graph.nodes().size)};
    Attained& got = outcome.attained;
    std::vector<bool> is_seen(size());
    std::vector<bool> has_progress(by_hash_.size());
    LockState ever(width_);
    is_seen[state] = true;
    for (std::vector<StateId> stack{state}; !stack.empty();) {
        const StateId id = stack.back();
        stack.pop_back();
        got.nodes[states_[id].node] = outcome.is_stood_on[states_[id].node] = true;
        for (std::size_t i = 0; i < width_ && !has_progress[states_[id].progress]; ++i)
            ever[i] |= progress_of(id)[i];
        has_progress[states_[id].progress] = true;
        for (EdgeId each = first_edge(id); each < first_edge(id + 1); ++each) {
            const Move& move = moves()[edges_[each].move];
            if (move.via != no_id) got.nodes[move.via] = true;
            if (move.link != no_id) got.nodes[graph.node_of_link(move.link)] = true;
            if (!is_seen[edges_[each].to]) stack.push_back(edges_[each].to);
            is_seen[edges_[each].to] = true;
        }
    }
    for (KeyId key = 0; key < locks.key_count(); ++key)
        got.keys.push_back(Locks::has_reached(ever, key));
    for (LockId lock = 0; lock < locks.size(); ++lock)
        got.open.push_back(locks.is_open(ever, lock));
    for (NodeId node = 0; node < graph.node_of_link(0); ++node) {
        if (!got.nodes[node]) continue;
        got.nodes[graph.node_of(graph.map_of(node), no_region)] = true;
        for (const KeyId key : graph.nodes().keys_on[node])
            got.keys[key] = true;
    }
    return outcome;
}

std::vector<EdgeId> PlaySearch::tree_avoiding(const std::vector<bool>& is_avoided) {
    const auto avoids = [&](NodeId node) { return node < is_avoided.size() && is_avoided[node]; };
    std::vector<EdgeId> tree(played_size_, no_id);
    std::vector<StateId> queue{0};
    for (std::size_t i = 0; i < queue.size(); ++i) {
        for (EdgeId each = first_edge(queue[i]); each < first_edge(queue[i] + 1); ++each) {
            const auto [to, move] = edges_[each];
            if (to == 0 || tree[to] != no_id || avoids(moves()[move].to) || avoids(moves()[move].via))
                continue;
            tree[to] = each;
            queue.push_back(to);
        }
    }
    charge(queue.size());
    return tree;
}

StateId PlaySearch::source_of(EdgeId id) const {
    return static_cast<StateId>(std::upper_bound(first_edges_.begin(), first_edges_.end(), id) -
                                first_edges_.begin() - 1);
}

std::optional<std::vector<EdgeId>> PlaySearch::path_to(StateId state, const std::vector<EdgeId>& tree) const {
    std::vector<EdgeId> path;
    for (; state != 0; state = source_of(path.back())) {
        if (tree[state] == no_id) return std::nullopt;
        path.push_back(tree[state]);
    }
    std::reverse(path.begin(), path.end());
    return path;
}

}  // namespace walkbake::check
