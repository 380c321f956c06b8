#include "flood.hpp"

namespace walkbake::check {
namespace {

/// A barred node waits until its last lock opens.
class Flooder {
public:
    Flooder(const LockedGraph& graph, const Locks& locks, std::optional<LockId> jammed)
        : graph_(graph), locks_(locks), jammed_(jammed), knocked_from_(graph.size, no_id) {
        got_.nodes.resize(graph.size);
        got_.keys.resize(locks.key_count());
        for (LockId lock = 0; lock < locks.size(); ++lock) {
            const Lock& own = locks[lock];
            keys_missing_.push_back(own.any || own.spends ? 1 : std::ssize(own.opened_by));
            got_.open.push_back(own.opened_by.empty() && lock != jammed);
        }
    }

    Attained run(std::span<const NodeId> starts, std::span<const KeyId> held) {
        for (const KeyId key : held)
            take(key);
        for (const NodeId start : starts)
            knock(start, start);
        while (!stack_.empty()) {
            const NodeId node = stack_.back();
            stack_.pop_back();
            for (const KeyId key : graph_.keys_on[node])
                take(key);
            for (const NodeId next : graph_.after[node])
                knock(node, next);
        }
        return std::move(got_);
    }

private:
    void knock(NodeId from, NodeId node) {
        if (got_.nodes[node]) return;
        knocked_from_[node] = from;
        for (const LockId lock : graph_.locks_on[node])
            if (!got_.open[lock] && !graph_.locks_on.has(from, lock)) return;
        got_.nodes[node] = true;
        stack_.push_back(node);
    }

    void take(KeyId key) {
        if (got_.keys[key]) return;
        got_.keys[key] = true;
        for (const LockId lock : locks_.opened_with(key)) {
            if (--keys_missing_[lock] != 0 || lock == jammed_) continue;
            got_.open[lock] = true;
            for (const NodeId node : graph_.behind[lock])
                if (knocked_from_[node] != no_id) knock(knocked_from_[node], node);
        }
    }

    const LockedGraph& graph_;
    const Locks& locks_;
    std::optional<LockId> jammed_;
    Attained got_;
    std::vector<NodeId> knocked_from_;
    std::vector<std::ptrdiff_t> keys_missing_;
    std::vector<NodeId> stack_;
};

}  // namespace

LockedGraph::LockedGraph(const Parts& parts, std::size_t lock_count)
    : size(parts.nodes), after(size, parts.steps), before(Lists::reversed(size, parts.steps)),
      locks_on(size, parts.locks), keys_on(size, parts.keys),
      behind(Lists::reversed(lock_count, parts.locks)) {}

Attained flood(const LockedGraph& graph, const Locks& locks, std::span<const NodeId> starts,
               std::span<const KeyId> held, std::optional<LockId> jammed) {
    return Flooder(graph, locks, jammed).run(starts, held);
}

}  // namespace walkbake::check
