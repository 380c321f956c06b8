#pragma once

#include "random_game.hpp"

#include <optional>
#include <set>
#include <unordered_map>

namespace walkbake::test {

/// The rules of play as the manual words them, and a search over every position and all that is held.
class EveryPlay {
public:
    /// Sets are bits.
    struct Player {
        Where where;
        unsigned keys = 0;
        unsigned spent = 0;
        unsigned open = 0;  ///< Doors with a switch or a small key.
        unsigned goals = 0;
    };

    /// No play comes onto the key `without`.
    explicit EveryPlay(const RandomGame& game, std::optional<int> without = {})
        : game_(game), without_(without) {
        Player first{game.start};
        for (std::size_t door = 0; door < game.doors.size(); ++door)
            first.open |= game.doors[door].opened_by.empty() ? 1U << door : 0;
        start_ = arrived(first, std::nullopt, game.start);
        if (is_allowed(start_)) search();
    }

    [[nodiscard]] const Player& start() const { return start_; }
    [[nodiscard]] unsigned goals_reached() const { return goals_reached_; }
    [[nodiscard]] const std::set<std::string>& visited() const { return visited_; }

    /// One step, with no link firing yet. Nothing if a wall, a side or a gate bars it.
    [[nodiscard]] std::optional<Player> stepped(Player player, Point to) const {
        const Where from = player.where;
        const Where next{from.map, to};
        const Point step = to - from.at;
        const bool meets_ledge = game_.ground(from) == 'v' || game_.ground(next) == 'v';
        if (!game_.fits(next) || (meets_ledge && step.y != 1) || (game_.ground(from) == '>' && step.x == -1))
            return std::nullopt;
        for (std::size_t i = 0; i < game_.doors.size(); ++i) {
            const RandomGame::Door& door = game_.doors[i];
            if (!comes_onto(from, next, door.map, door.rect) || is_open(player, i)) continue;
            const std::optional<int> key = door.spends ? key_to_spend(player, door) : std::nullopt;
            if (!key) return std::nullopt;
            player.spent |= 1U << *key;
            player.open |= 1U << i;
        }
        return arrived(player, from, next);
    }

    /// The links that fire on a player who has just stepped off `from`.
    [[nodiscard]] std::vector<std::size_t> fired(Where from, const Player& player) const {
        std::vector<std::size_t> links;
        for (std::size_t i = 0; i < game_.warps.size(); ++i) {
            const RandomGame::Warp& warp = game_.warps[i];
            if (warp.is_touch && comes_onto(from, player.where, warp.map, warp.rect) &&
                has(player, warp.needs, warp.any))
                links.push_back(i);
        }
        return links;
    }

    [[nodiscard]] std::optional<Player> taken(const Player& player, std::size_t link) const {
        const RandomGame::Warp& warp = game_.warps[link];
        if (!comes_onto(std::nullopt, player.where, warp.map, warp.rect) ||
            !has(player, warp.needs, warp.any))
            return std::nullopt;
        return arrived(player, std::nullopt, warp.to);
    }

    /// Whether no play from there has reached every goal that any play can, or with `is_end` one of them.
    [[nodiscard]] bool is_lost(const Player& player, bool is_end) const {
        return !leading_to(
            [&](std::size_t i) { return is_finished(players_[i], is_end); })[numbers_.at(code_of(player))];
    }

    [[nodiscard]] bool has_lost_play(bool is_end) const {
        const std::vector<bool> can_finish =
            leading_to([&](std::size_t i) { return is_finished(players_[i], is_end); });
        return goals_reached_ != 0 &&
               std::find(can_finish.begin(), can_finish.end(), false) != can_finish.end();
    }

    /// Where no finish is stated: whether a part that cannot be left is not the largest. Several parts may be
    /// as large, so this has the verdict for each.
    [[nodiscard]] std::set<bool> verdicts_without_finish() const {
        const std::vector<Part> parts = all_parts();
        const auto rank = [](const Part& part) { return std::pair(part.ground.size(), part.is_last); };
        const auto by_rank = [&](const Part& a, const Part& b) { return rank(a) < rank(b); };
        const auto most = rank(*std::max_element(parts.begin(), parts.end(), by_rank));
        std::set<bool> verdicts;
        for (const Part& largest : parts) {
            if (rank(largest) != most) continue;
            verdicts.insert(std::any_of(parts.begin(), parts.end(), [&](const Part& part) {
                const auto is_shared = [&](std::uint64_t position) {
                    return largest.ground.contains(position);
                };
                return part.is_last && 2 * std::count_if(part.ground.begin(), part.ground.end(), is_shared) <=
                                           std::ssize(largest.ground);
            }));
        }
        return verdicts;
    }

private:
    struct Part {
        std::set<std::uint64_t> ground;
        bool is_last = true;
    };

    static std::uint64_t code_of(const Player& player) {
        std::uint64_t code = player.where.map;
        for (const unsigned field : {unsigned(player.where.at.x), unsigned(player.where.at.y), player.keys,
                                     player.spent, player.open, player.goals})
            code = code << 8 | field;
        return code;
    }

    [[nodiscard]] bool comes_onto(std::optional<Where> from, Where to, int map, Rect rect) const {
        const auto is_on = [&](Where where) {
            return where.map == map && !intersection(game_.box_at(where.at), rect).empty();
        };
        return is_on(to) && !(from && is_on(*from));
    }

    static bool has(const Player& player, const std::vector<int>& keys, bool any) {
        const auto is_reached = [&](int key) { return (player.keys >> key & 1) != 0; };
        return keys.empty() || (any ? std::any_of(keys.begin(), keys.end(), is_reached)
                                    : std::all_of(keys.begin(), keys.end(), is_reached));
    }

    [[nodiscard]] bool is_open(const Player& player, std::size_t i) const {
        const RandomGame::Door& door = game_.doors[i];
        return door.spends || !door.shut_by.empty() ? (player.open >> i & 1) != 0
                                                    : has(player, door.opened_by, door.any);
    }

    /// Of those in hand, the one that fits the fewest locks, and of equals the earliest locks.
    [[nodiscard]] std::optional<int> key_to_spend(const Player& player, const RandomGame::Door& door) const {
        const auto rank = [&](int key) {
            std::vector<std::size_t> fits;
            for (std::size_t i = 0; i < game_.doors.size(); ++i)
                if (game_.doors[i].spends &&
                    std::count(game_.doors[i].opened_by.begin(), game_.doors[i].opened_by.end(), key) > 0)
                    fits.push_back(i);
            return std::pair(fits.size(), fits);
        };
        std::optional<int> best;
        for (const int key : door.opened_by)
            if (((player.keys & ~player.spent) >> key & 1) != 0 && (!best || rank(key) < rank(*best)))
                best = key;
        return best;
    }

    [[nodiscard]] Player arrived(Player player, std::optional<Where> from, Where to) const {
        Player fresh{to};
        for (std::size_t key = 0; key < game_.keys.size(); ++key)
            if (comes_onto(from, to, game_.keys[key].map, Rect::at(game_.keys[key].at, {1, 1})))
                fresh.keys |= 1U << key;
        player.where = to;
        player.keys |= fresh.keys;
        for (std::size_t i = 0; i < game_.doors.size(); ++i) {
            const RandomGame::Door& door = game_.doors[i];
            if (door.shut_by.empty()) continue;
            const bool turns = is_open(player, i)
                                   ? has(fresh, door.shut_by, true)
                                   : !door.opened_by.empty() && has(fresh, door.opened_by, true) &&
                                         has(player, door.opened_by, door.any);
            if (turns) player.open ^= 1U << i;
        }
        for (std::size_t goal = 0; goal < game_.goals.size(); ++goal)
            if (game_.goals[goal] == to) player.goals |= 1U << goal;
        return player;
    }

    [[nodiscard]] bool is_allowed(const Player& player) const {
        return !without_ || (player.keys >> *without_ & 1) == 0;
    }
    [[nodiscard]] bool is_finished(const Player& player, bool is_end) const {
        return is_end ? player.goals != 0 : player.goals == goals_reached_;
    }

    std::size_t number_of(const Player& player) {
        const auto [known, is_new] = numbers_.try_emplace(code_of(player), players_.size());
        if (is_new) players_.push_back(player);
        after_.resize(players_.size());
        before_.resize(players_.size());
        return known->second;
    }

    void search() {
        for (std::size_t i = number_of(start_); i < players_.size(); ++i) {
            const Player player = players_[i];
            goals_reached_ |= player.goals;
            visited_.insert("m" + std::to_string(player.where.map));
            const auto add = [&](const std::optional<Player>& next) {
                if (!next || !is_allowed(*next)) return;
                const std::size_t number = number_of(*next);
                after_[i].push_back(number);
                before_[number].push_back(i);
            };
            for (std::size_t link = 0; link < game_.warps.size(); ++link)
                add(taken(player, link));
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}}) {
                const std::optional<Player> next = stepped(player, player.where.at + step);
                const std::vector<std::size_t> links =
                    next ? fired(player.where, *next) : std::vector<std::size_t>();
                if (links.empty()) add(next);
                for (const std::size_t link : links)
                    add(taken(*next, link));
            }
        }
    }

    template <class Counts>
    [[nodiscard]] std::vector<bool> leading_to(Counts counts) const {
        std::vector<bool> leads(players_.size());
        std::vector<std::size_t> stack;
        for (std::size_t i = 0; i < players_.size(); ++i)
            if (counts(i)) stack.push_back(i);
        while (!stack.empty()) {
            const std::size_t i = stack.back();
            stack.pop_back();
            if (!leads[i]) stack.insert(stack.end(), before_[i].begin(), before_[i].end());
            leads[i] = true;
        }
        return leads;
    }

    /// By Kosaraju's two searches.
    [[nodiscard]] std::vector<Part> all_parts() const {
        std::vector<std::size_t> finished;
        std::vector<bool> is_seen(players_.size());
        for (std::vector<std::pair<std::size_t, std::size_t>> trail{{0, 0}}; !trail.empty();) {
            const auto [i, tried] = trail.back();
            is_seen[i] = true;
            ++trail.back().second;
            if (tried == after_[i].size()) {
                finished.push_back(i);
                trail.pop_back();
            } else if (!is_seen[after_[i][tried]]) {
                trail.emplace_back(after_[i][tried], 0);
            }
        }
        std::vector<Part> parts;
        std::vector<std::optional<std::size_t>> part_of(players_.size());
        for (auto root = finished.rbegin(); root != finished.rend(); ++root) {
            if (part_of[*root]) continue;
            parts.emplace_back();
            for (std::vector<std::size_t> stack{*root}; !stack.empty();) {
                const std::size_t i = stack.back();
                stack.pop_back();
                if (part_of[i] && part_of[i] != parts.size() - 1) parts[*part_of[i]].is_last = false;
                if (part_of[i]) continue;
                part_of[i] = parts.size() - 1;
                if (game_.fits(players_[i].where)) parts.back().ground.insert(code_of({players_[i].where}));
                stack.insert(stack.end(), before_[i].begin(), before_[i].end());
            }
        }
        return parts;
    }

    const RandomGame& game_;
    std::optional<int> without_;
    Player start_;
    std::vector<Player> players_;
    std::unordered_map<std::uint64_t, std::size_t> numbers_;
    std::vector<std::vector<std::size_t>> after_;
    std::vector<std::vector<std::size_t>> before_;
    unsigned goals_reached_ = 0;
    std::set<std::string> visited_;
};

}  // namespace walkbake::test
