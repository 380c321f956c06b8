// A* over places and the states of locks. Most keys of a game have no bearing on one goal, and each would
// double the states. So the search begins by heeding no lock, and heeds one only once the cheapest play
// breaks it. To ignore a lock can only make a play cheaper, so the first that breaks none is the cheapest of
// all. After Clarke and others, "Counterexample-Guided Abstraction Refinement" (2000).
#include "cost_table.hpp"
#include "errands.hpp"
#include "heeded.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <queue>

namespace walkbake::query {
namespace {

using Words = CostTable::Words;
using PlaceId = Atlas::PlaceId;
using StateId = CostTable::StateId;

constexpr std::uint32_t none = UINT32_MAX;
/// Costs closer than this are equal.
constexpr double cost_noise = 1e-7;

std::vector<Goals> vias_of(const World& world, Atlas& atlas, const PlayQuery& query) {
    std::vector<Goals> vias;
    vias.reserve(query.vias.size());
    for (const auto& [map, pixel] : query.vias)
        vias.emplace_back(
            world, atlas,
            PlayQuery{map, pixel, {{map, BitArea::of(world.map(map).lattice.bit_at(pixel)).patch()}}});
    return vias;
}

/// What the searches for one query share.
struct Inquiry {
    const World& world;
    const PlayRules& rules;
    Atlas& atlas;
    const PlayQuery& query;
    Goals goals{world, atlas, query};
    std::vector<Goals> vias = vias_of(world, atlas, query);
    Heeded heeded{rules};
    std::optional<Errands> errands = {};
    std::int64_t states = 0;  ///< Those that were visited with some lock heeded.
    std::int64_t hops = 0;    ///< Those that were tried.
};

/// One search, which heeds the same locks throughout. The last word of a state counts the vias behind it.
class CheapestPlay {
public:
    explicit CheapestPlay(Inquiry& inquiry)
        : inquiry_(inquiry), world_(inquiry.world), rules_(inquiry.rules), atlas_(inquiry.atlas),
          query_(inquiry.query), goals_(inquiry.goals), heeded_(inquiry.heeded) {}

    /// False if it gave up, as the locks came to be in more than `most` states.
    bool run(std::size_t most) {
        words_ = rules_.locks.start();
        words_.push_back(0);
        land({}, query_.map, query_.from);
        // Of several goals the first must win a tie, so equals are looked at too.
        const double slack = query_.goals.size() > 1 ? -cost_noise : cost_noise;
        while (!queue_.empty() &&
               (!best_ || best_->gap > 0 || queue_.top().first + slack < best_->last.cost)) {
            if (table_.size() > most) return false;
            const std::uint32_t number = none - queue_.top().second;
            queue_.pop();
            const Visit& visit = visits_[number];
            if (visit.cost <= table_.cost(visit.state, visit.place)) expand(number);
        }
        return true;
    }

    [[nodiscard]] std::optional<FoundPlay> play() const {
        return best_ ? std::optional(trace_back()) : std::nullopt;
    }

private:
    /// How the search came to a place: from the visit `before` by a hop, a link, or a hop that a link cut
    /// short.
    struct Visit {
        double cost = 0;
        const Hop* hop = nullptr;
        std::uint32_t before = none;
        std::uint32_t link = none;
        std::uint32_t cut = none;  ///< The contact of the hop at which it ended.
        PlaceId place = 0;
        StateId state = 0;
        bool is_at_via = false;
    };
    struct Finish {
        Visit last;
        std::size_t goal = 0;
        std::int64_t gap = 0;
    };

    /// Null once all are behind.
    [[nodiscard]] Goals* next_via(StateId state) const {
        const std::size_t passed = table_[state].back();
        return passed < inquiry_.vias.size() ? &inquiry_.vias[passed] : nullptr;
    }

    void expand(std::uint32_t number) {
        const Visit& visit = visits_[number];
        const Atlas::Spot& spot = atlas_[visit.place];
        const auto take_if_met = [&](std::size_t link) {
            if (heeded_.has_link(link) && !rules_.meets_needs(table_[visit.state], link)) return;
            words_ = table_[visit.state];
            take({visit.cost, nullptr, number}, link);
        };
        std::for_each(spot.links.begin(), spot.links.end(), take_if_met);
        if (visit.hop == nullptr || visit.link != none || visit.state != visits_[visit.before].state)
            for (const std::size_t link : world_.map(spot.map).links_out)
                if (world_.links()[link].anywhere && world_.links()[link].landing) take_if_met(link);

        const auto go_along = [&](const std::vector<Atlas::Edge>& edges) {
            inquiry_.hops += std::ssize(edges);
            for (const auto& [hop, to] : edges)
                if (const auto state = state_after(number, hop))
                    offer({visit.cost + hop.cost, &hop, number, none, none, to, *state});
        };
        go_along(atlas_.crossings_from(visit.place));
        if (visit.hop != nullptr && visit.link == none && visit.hop->ends_walk && !visit.is_at_via) return;
        go_along(atlas_.walks_from(visit.place));
        if (Goals* via = next_via(visit.state)) return go_to_via(number, *via);
        for (const Goals::End& end : goals_.ends_from(visit.place))
            if (state_after(number, end.hop))
                finish({{visit.cost + end.hop.cost, &end.hop, number}, end.goal, end.gap});
    }

    void go_to_via(std::uint32_t number, Goals& via) {
        const Visit& visit = visits_[number];
        for (const Goals::End& end : via.ends_from(visit.place)) {
            const auto state = state_after(number, end.hop);
            if (!state) continue;
            words_ = table_[*state];
            ++words_.back();
            const PlaceId to = atlas_.landing(atlas_[visit.place].map, end.hop.to).place;
            offer({visit.cost + end.hop.cost, &end.hop, number, none, none, to, table_.number_of(words_),
                   true});
        }
    }

    /// Nothing if the hop is barred, or a link fires on the way. It takes such links.
    std::optional<StateId> state_after(std::uint32_t number, const Hop& hop) {
        const Visit& from = visits_[number];
        const std::span<const Contact> contacts = hop.contacts();
        if (contacts.empty()) return from.state;
        inquiry_.hops += 4 * std::ssize(contacts);
        words_ = table_[from.state];
        for (std::uint32_t i = 0; i < contacts.size(); ++i) {
            heeded_.filter(contacts[i], part_);
            const Effect effect = meet(rules_, words_, part_);
            if (effect == Effect::is_barred) return std::nullopt;
            if (contacts[i].is_brushed || contacts[i].links.empty()) continue;
            const Visit cut{from.cost + hop.cost, &hop, number, none, i};
            const Goals* via = next_via(from.state);
            const auto goal = (via != nullptr ? *via : goals_).at(atlas_[from.place].map, contacts[i].at);
            if (goal && via == nullptr) finish({cut, *goal});
            for (const std::size_t link : contacts[i].links) {
                if (heeded_.has_link(link) && !rules_.fires(words_, link)) continue;
                const Words here = words_;
                if (goal && via != nullptr) ++words_.back();
                take(cut, link);
                words_ = here;
            }
            if (effect == Effect::fires) return std::nullopt;
        }
        return words_ == table_[from.state] ? from.state : table_.number_of(words_);
    }

    /// These two go on from the state in `words_`, and change that.
    void take(Visit visit, std::size_t link) {
        const WorldLink& own = world_.links()[link];
        visit.link = static_cast<std::uint32_t>(link);
        if (query_.counts_link_costs) visit.cost += own.cost;
        land(visit, *own.to_map, *own.landing);
    }

    void land(Visit visit, std::size_t map, Point pixel) {
        const Atlas::Landing& landing = atlas_.landing(map, pixel);
        heeded_.filter(landing.contact, part_);
        rules_.locks.come_onto(words_, part_.keys);
        visit.place = landing.place;
        visit.state = table_.number_of(words_);
        offer(visit);
    }

    void offer(const Visit& visit) {
        double& known = table_.cost(visit.state, visit.place);
        if (visit.cost + cost_noise >= known) return;
        known = visit.cost;
        const double least = visit.cost + least_cost_from(visit);
        if (least == endless) return;
        queue_.emplace(least, none - static_cast<std::uint32_t>(visits_.size()));
        visits_.push_back(visit);
        if (!heeded_.locks().empty()) count_state();
    }

    void finish(const Finish& end) {
        const auto is_better = [&] {
            if (end.gap != best_->gap) return end.gap < best_->gap;
            const double more = end.last.cost - best_->last.cost;
            return std::abs(more) > cost_noise ? more < 0 : end.goal < best_->goal;
        };
        if (!best_ || is_better()) best_ = end;
    }

    [[nodiscard]] double least_cost_from(const Visit& visit) {
        Goals* via = next_via(visit.state);
        if (!inquiry_.errands || !inquiry_.errands->is_known())
            return (via != nullptr ? *via : goals_).least_cost(visit.place);
        while (left_.size() <= visit.state)
            left_.push_back(inquiry_.errands->left_in(table_[static_cast<StateId>(left_.size())]));
        return inquiry_.errands->least_cost(left_[visit.state], visit.place);
    }

    /// Hops and memory count as states too, so that the limit bounds time and memory.
    void count_state() {
        constexpr std::int64_t hops_per_state = 16;
        constexpr std::int64_t bytes_per_state = 256;
        const std::int64_t extra =
            inquiry_.hops / hops_per_state + (table_.bytes() + atlas_.bytes()) / bytes_per_state;
        if (++inquiry_.states + extra > limits::route_states)
            throw Error(
                {world_.source().file},
                fmt::format(
                    "the search for the shortest play passes its limit of {} states, over the keys of {}",
                    limits::route_states, quote_all(heeded_.names())),
                "ask for the way in parts, or give those locks fewer keys");
    }

    [[nodiscard]] FoundPlay trace_back() const {
        std::vector<const Visit*> way{&best_->last};
        while (way.back()->before != none)
            way.push_back(&visits_[way.back()->before]);
        FoundPlay play{{}, best_->goal, best_->last.cost};
        for (auto each = way.rbegin(); each != way.rend(); ++each) {
            const Visit& visit = **each;
            if (visit.hop != nullptr) play.legs.back().hops.push_back(*visit.hop);
            if (visit.is_at_via) play.legs.back().hops.back().ends_at_via = true;
            if (visit.cut != none) {
                auto crossing = std::make_shared<Crossing>(*visit.hop->crossing);
                crossing->contacts.resize(visit.cut + 1);
                play.legs.back().hops.back().crossing = std::move(crossing);
                play.legs.back().is_cut = true;
            }
            if (visit.link != none) play.legs.back().link = visit.link;
            if (visit.link != none || visit.before == none)
                play.legs.push_back({atlas_[visit.place].map, atlas_[visit.place].at});
        }
        return play;
    }

    Inquiry& inquiry_;
    const World& world_;
    const PlayRules& rules_;
    Atlas& atlas_;
    const PlayQuery& query_;
    Goals& goals_;
    const Heeded& heeded_;

    CostTable table_;
    std::vector<Errands::Left> left_;  ///< By state.
    std::deque<Visit> visits_;
    /// The least that a play through a visit costs, and its number counted down, so that of equals the
    /// newest comes first.
    using Entry = std::pair<double, std::uint32_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue_;
    std::optional<Finish> best_;
    Words words_;
    Contact part_;
};

}  // namespace

std::optional<FoundPlay> cheapest_play(const World& world, const PlayRules& rules, Atlas& atlas,
                                       const PlayQuery& query) {
    atlas.trim();
    Inquiry inquiry{world, rules, atlas, query};
    for (;;) {
        // To work out the errands takes a visit to every place, which pays only once keys multiply the
        // states.
        constexpr std::size_t few_states = 16;
        CheapestPlay search(inquiry);
        if (search.run(inquiry.errands || !query.towards.empty() ? SIZE_MAX
                                                                 : few_states + query.vias.size())) {
            std::optional<FoundPlay> play = search.play();
            if (!play || !inquiry.heeded.learn_from(*play, atlas)) return play;
        } else {
            inquiry.errands.emplace(world, rules, atlas, query, inquiry.goals, inquiry.vias);
        }
        if (inquiry.errands) inquiry.errands->add_keys_of(inquiry.heeded.locks());
    }
}

}  // namespace walkbake::query
