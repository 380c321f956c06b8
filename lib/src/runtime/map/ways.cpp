#include <walkbake/map/ways.hpp>

#include <algorithm>
#include <numeric>

namespace walkbake {
namespace {

/// Numbers the keys of all locks in turn, and pairs each node with the keys that lie there.
std::vector<Lists::Pair> keys_by_node(const std::vector<std::vector<WayParts::Key>>& locks,
                                      std::vector<LockId>& lock_of) {
    std::vector<Lists::Pair> pairs;
    for (LockId lock = 0; lock < locks.size(); ++lock) {
        for (const WayParts::Key& key : locks[lock]) {
            for (const WayNode node : key)
                pairs.emplace_back(node, static_cast<std::uint32_t>(lock_of.size()));
            lock_of.push_back(lock);
        }
    }
    return pairs;
}

}  // namespace

Lists::Lists(std::size_t count, std::span<const Pair> pairs) : starts_(count + 1), items_(pairs.size()) {
    for (const Pair& pair : pairs)
        ++starts_[pair.first];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto pair = pairs.rbegin(); pair != pairs.rend(); ++pair)
        items_[--starts_[pair->first]] = pair->second;
}

Lists Lists::reversed(std::size_t count, std::span<const Pair> pairs) {
    std::vector<Pair> turned;
    turned.reserve(pairs.size());
    for (const auto& [first, second] : pairs)
        turned.emplace_back(second, first);
    return {count, turned};
}

WayNode WayParts::add_map(const RegionGraph& graph, LockId first_lock) {
    const WayNode first = nodes;
    nodes += graph.regions.count + 1;
    for (const auto& [from, to] : graph.steps)
        steps.emplace_back(first + from, first + to);
    for (const auto& [region, gate] : graph.bars)
        bars.emplace_back(first + region, first_lock + gate);
    return first;
}

bool Flood::holds_any(std::span<const WayNode> nodes) const {
    return std::any_of(nodes.begin(), nodes.end(), [this](WayNode node) { return reached[node]; });
}

/// A flood in which a barred node waits until its last lock opens.
class Ways::Player {
public:
    Player(const Ways& ways, std::optional<LockId> jammed)
        : ways_(ways), jammed_(jammed), is_knocked_at_(ways.size_), is_held_(ways.lock_of_.size()) {
        play_.reached.resize(ways.size_);
        play_.open.resize(ways.locks_.size());
        for (LockId lock = 0; lock < ways.locks_.size(); ++lock) {
            keys_missing_.push_back(ways.locks_[lock].size());
            open_if_complete(lock);
        }
    }

    Flood run(std::span<const WayNode> starts) {
        for (const WayNode start : starts)
            knock(start);
        while (!stack_.empty()) {
            const WayNode node = stack_.back();
            stack_.pop_back();
            for (const std::uint32_t key : ways_.keys_at_[node])
                take(key);
            for (const WayNode next : ways_.after(node))
                knock(next);
        }
        return std::move(play_);
    }

private:
    void knock(WayNode node) {
        if (play_.reached[node]) return;
        is_knocked_at_[node] = true;
        for (const LockId lock : ways_.locks_on(node))
            if (!play_.open[lock]) return;
        play_.reached[node] = true;
        stack_.push_back(node);
    }

    void take(std::uint32_t key) {
        if (is_held_[key]) return;
        is_held_[key] = true;
        --keys_missing_[ways_.lock_of_[key]];
        open_if_complete(ways_.lock_of_[key]);
    }

    void open_if_complete(LockId lock) {
        if (keys_missing_[lock] > 0 || lock == jammed_) return;
        play_.open[lock] = true;
        for (const WayNode node : ways_.nodes_behind_[lock])
            if (is_knocked_at_[node]) knock(node);
    }

    const Ways& ways_;
    std::optional<LockId> jammed_;
    Flood play_;
    std::vector<bool> is_knocked_at_;
    std::vector<bool> is_held_;
    std::vector<std::size_t> keys_missing_;
    std::vector<WayNode> stack_;
};

Ways::Ways(WayParts parts)
    : size_(parts.nodes), locks_(std::move(parts.locks)), after_(size_, parts.steps),
      before_(Lists::reversed(size_, parts.steps)), locks_on_(size_, parts.bars),
      nodes_behind_(Lists::reversed(locks_.size(), parts.bars)),
      keys_at_(size_, keys_by_node(locks_, lock_of_)) {}

Flood Ways::play(std::span<const WayNode> starts, std::optional<LockId> jammed) const {
    return Player(*this, jammed).run(starts);
}

// Kosaraju's two searches, as in Sharir, "A Strong-Connectivity Algorithm and Its Applications in Data Flow
// Analysis" (1981). The first goes against the steps, so that the second meets dead ends first.
std::vector<std::vector<WayNode>> Ways::strong_parts(const Flood& play) const {
    std::vector<WayNode> finished;
    std::vector<bool> is_waiting = play.reached;
    std::vector<std::pair<WayNode, std::size_t>> trail;  // A node, and how many before it were tried.
    for (WayNode root = 0; root < size_; ++root) {
        if (is_waiting[root]) trail.emplace_back(root, 0);
        while (!trail.empty()) {
            const WayNode node = trail.back().first;
            const std::size_t tried = trail.back().second++;
            is_waiting[node] = false;
            if (tried == before(node).size()) {
                finished.push_back(node);
                trail.pop_back();
            } else if (is_waiting[before(node)[tried]]) {
                trail.emplace_back(before(node)[tried], 0);
            }
        }
    }

    std::vector<std::vector<WayNode>> parts;
    is_waiting = play.reached;
    for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
        if (!is_waiting[*root]) continue;
        is_waiting[*root] = false;
        std::vector<WayNode>& part = parts.emplace_back(1, *root);
        for (std::size_t i = 0; i < part.size(); ++i) {
            for (const WayNode next : after(part[i])) {
                if (is_waiting[next]) part.push_back(next);
                is_waiting[next] = false;
            }
        }
    }
    return parts;
}

}  // namespace walkbake
