// A* over places and the states of locks. Most keys of a game have no bearing on one goal, and each would
// double the states. So the search begins by heeding no lock, and heeds one only once the cheapest play
// breaks it. To ignore a lock can only make a play cheaper, so the first that breaks none is the cheapest of
// all. After Clarke and others, "Counterexample-Guided Abstraction Refinement" (2000).
#include "play_search.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <limits>
#include <queue>

namespace walkbake::query {
namespace {

using Words = std::vector<std::uint32_t>;
using PlaceId = Atlas::PlaceId;
using StateId = std::uint32_t;

constexpr std::uint32_t none = UINT32_MAX;
constexpr double endless = std::numeric_limits<double>::infinity();
/// Costs closer than this are equal.
constexpr double cost_noise = 1e-7;

/// The locks that a search obeys. Any other gate is open, and any other link may be taken or passed over.
class Heeded {
public:
    explicit Heeded(const PlayRules& rules)
        : rules_(rules), locks_(rules.locks.size()), keys_(rules.locks.key_count()) {}

    [[nodiscard]] const std::vector<LockId>& locks() const { return listed_; }
    [[nodiscard]] bool has_link(std::size_t link) const {
        return !rules_.doors[link].lock || locks_[*rules_.doors[link].lock];
    }

    /// Sets `part` to what is heeded of `contact`.
    void filter(const Contact& contact, Contact& part) const {
        part = contact;
        std::erase_if(part.gates, [this](LockId gate) { return !locks_[gate]; });
        std::erase_if(part.keys, [this](KeyId key) { return !keys_[key]; });
        std::erase_if(part.links, [this](std::size_t link) { return !has_link(link); });
    }

    /// Adds the locks that `play` breaks, and returns whether there were any.
    bool learn_from(const FoundPlay& play, Atlas& atlas) {
        const std::size_t before = listed_.size();
        Words state = rules_.locks.start();
        for (const FoundPlay::Leg& leg : play.legs) {
            rules_.locks.come_onto(state, atlas.landing(leg.map, leg.from).contact.keys);
            for (const Hop& hop : leg.hops)
                if (hop.crossing)
                    for (const Contact& contact : hop.crossing->contacts)
                        force(state, contact, is_exit(leg, contact));
            if (leg.link && !rules_.meets_needs(state, *leg.link)) add(*rules_.doors[*leg.link].lock);
        }
        return listed_.size() > before;
    }

private:
    /// Whether a link may fire on `contact`, as the leg ends there.
    static bool is_exit(const FoundPlay::Leg& leg, const Contact& contact) {
        return leg.is_cut && &contact == &leg.hops.back().crossing->contacts.back();
    }

    /// Makes the step whatever stands in its way, and heeds that.
    void force(Locks::State state, const Contact& contact, bool may_fire) {
        const Locks& locks = rules_.locks;
        const Effect effect = meet(rules_, state, contact);
        if (effect == Effect::goes_on || (effect == Effect::fires && may_fire)) return;
        for (const LockId gate : contact.gates)
            if (effect == Effect::is_barred && !locks.is_open(state, gate)) add(gate);
        if (contact.is_brushed) {
            for (const KeyId key : contact.keys)
                for (const LockId lock : locks.shut_with(key))
                    add(lock);
        } else if (effect == Effect::is_barred) {
            locks.come_onto(state, contact.keys);
        }
        for (const std::size_t link : contact.links)
            if (rules_.doors[link].lock && rules_.fires(state, link)) add(*rules_.doors[link].lock);
    }

    /// Locks that spend the same keys go together.
    void add(LockId first) {
        const Locks& locks = rules_.locks;
        const auto list = [this](LockId lock) {
            if (!locks_[lock]) listed_.push_back(lock);
            locks_[lock] = true;
        };
        std::size_t next = listed_.size();
        for (list(first); next < listed_.size(); ++next) {
            const LockId lock = listed_[next];
            for (const std::vector<KeyId>* keys : {&locks[lock].opened_by, &locks[lock].shut_by})
                for (const KeyId key : *keys)
                    keys_[key] = true;
            for (const std::uint32_t pool : locks.pools_of(lock))
                std::for_each(locks.pools()[pool].locks.begin(), locks.pools()[pool].locks.end(), list);
        }
    }

    const PlayRules& rules_;
    std::vector<bool> locks_;
    std::vector<bool> keys_;
    std::vector<LockId> listed_;
};

/// Numbers the states of the locks, and keeps the least cost of each place in each.
class CostTable {
public:
    [[nodiscard]] const Words& operator[](StateId state) const { return *layers_[state].words; }
    [[nodiscard]] std::int64_t bytes() const { return bytes_; }

    [[nodiscard]] StateId number_of(const Words& words) {
        const auto [known, is_new] = numbers_.try_emplace(words, layers_.size());
        if (is_new) {
            layers_.push_back({&known->first, {}});
            bytes_ += 128 + 4 * std::ssize(words);
        }
        return known->second;
    }

    [[nodiscard]] double& cost(StateId state, PlaceId place) {
        std::vector<Page*>& pages = layers_[state].pages;
        const std::size_t page = place / page_size;
        if (page >= pages.size()) {
            bytes_ += static_cast<std::int64_t>(2 * sizeof(void*) * (page + 1 - pages.size()));
            pages.resize(page + 1);
        }
        if (pages[page] == nullptr) {
            pages[page] = &pages_.emplace_back();
            pages[page]->fill(endless);
            bytes_ += sizeof(Page);
        }
        return (*pages[page])[place % page_size];
    }

private:
    static constexpr std::size_t page_size = 32;
    using Page = std::array<double, page_size>;
    struct Layer {
        const Words* words;
        std::vector<Page*> pages;
    };
    struct Hash {
        std::size_t operator()(const Words& words) const {
            return static_cast<std::size_t>(checksum(std::as_bytes(std::span(words))));
        }
    };

    std::unordered_map<Words, StateId, Hash> numbers_;
    std::vector<Layer> layers_;
    std::deque<Page> pages_;
    std::int64_t bytes_ = 0;
};

/// The goals of a query, with what has been worked out about them.
class Goals {
public:
    struct End {
        Hop hop;
        std::size_t goal = 0;
        std::int64_t gap = 0;  ///< See `gap_between`.
    };

    Goals(const World& world, Atlas& atlas, const PlayQuery& query)
        : world_(world), atlas_(atlas), query_(query) {
        for (const auto& [map, positions] : query.goals) {
            aims_.push_back(atlas.ground(map)->aim_at(positions));
            Rect& box = boxes_.emplace_back(world.map(map).lattice.pixels_in(positions.rect()));
            for (const auto& [begin, hop] : aims_.back().ends)
                if (hop.crossing) box = hull(box, Rect::at(begin, {1, 1}));
        }
    }

    /// The first that holds `position`.
    [[nodiscard]] std::optional<std::size_t> at(std::size_t map, Bit position) const {
        for (std::size_t goal = 0; goal < aims_.size(); ++goal)
            if (query_.goals[goal].first == map && aims_[goal].positions.holds(position)) return goal;
        return std::nullopt;
    }

    [[nodiscard]] const std::vector<End>& ends_from(PlaceId place) {
        const auto [known, is_new] = ends_.try_emplace(place);
        const Atlas::Spot& spot = atlas_[place];
        const Lattice& lattice = world_.map(spot.map).lattice;
        for (std::size_t goal = 0; is_new && goal < aims_.size(); ++goal) {
            if (query_.goals[goal].first != spot.map) continue;
            const std::shared_ptr<Ground> ground = atlas_.ground(spot.map);
            if (!query_.towards.empty()) {
                const Hop hop = ground->walk_towards(query_.towards[goal], spot.at);
                known->second.push_back({hop, goal, gap_between(lattice, hop.to, query_.towards[goal])});
            } else if (aims_[goal].positions.holds(lattice.bit_at(spot.at))) {
                known->second.push_back({{spot.at}, goal});
            } else {
                for (Hop& hop : ground->hops_into(aims_[goal], spot.at))
                    known->second.push_back({std::move(hop), goal});
            }
        }
        return known->second;
    }

    /// No play from there to a goal costs less.
    [[nodiscard]] double least_cost(PlaceId place) {
        if (place >= least_.size()) least_.resize(place + 1, -1);
        if (least_[place] >= 0) return least_[place];
        const Atlas::Spot& spot = atlas_[place];
        const std::vector<std::size_t>& links = world_.map(spot.map).links_out;
        const auto leads_away = [this](std::size_t link) { return world_.links()[link].landing.has_value(); };
        if (!query_.towards.empty() || std::any_of(links.begin(), links.end(), leads_away))
            return least_[place] = 0;
        double least = endless;
        for (std::size_t goal = 0; goal < boxes_.size(); ++goal)
            if (query_.goals[goal].first == spot.map)
                least = std::min(least, atlas_.ground(spot.map)->least_cost(spot.at, boxes_[goal]));
        return least_[place] = least;
    }

private:
    const World& world_;
    Atlas& atlas_;
    const PlayQuery& query_;
    std::vector<Aim> aims_;
    std::vector<Rect> boxes_;  ///< In pixels: round all that it costs nothing more to reach each goal from.
    std::unordered_map<PlaceId, std::vector<End>> ends_;
    std::vector<double> least_;  ///< By place. Negative until it is known.
};

/// One search, which heeds the same locks throughout.
class PlaySearch {
public:
    /// `spent` counts the states of all the searches for one query.
    PlaySearch(const World& world, const PlayRules& rules, Atlas& atlas, const PlayQuery& query, Goals& goals,
               const Heeded& heeded, std::int64_t& spent)
        : world_(world), rules_(rules), atlas_(atlas), query_(query), goals_(goals), heeded_(heeded),
          spent_(spent) {}

    std::optional<FoundPlay> run() {
        words_ = rules_.locks.start();
        land({}, query_.map, query_.from);
        // Of several goals the first must win a tie, so equals are looked at too.
        const double slack = query_.goals.size() > 1 ? -cost_noise : cost_noise;
        while (!queue_.empty() &&
               (!best_ || best_->gap > 0 || queue_.top().first + slack < best_->last.cost)) {
            const std::uint32_t number = none - queue_.top().second;
            queue_.pop();
            const Visit& visit = visits_[number];
            if (visit.cost <= table_.cost(visit.state, visit.place)) expand(number);
        }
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
    };
    struct Finish {
        Visit last;
        std::size_t goal = 0;
        std::int64_t gap = 0;
    };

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
            tried_ += std::ssize(edges);
            for (const auto& [hop, to] : edges)
                if (const auto state = state_after(number, hop))
                    offer({visit.cost + hop.cost, &hop, number, none, none, to, *state});
        };
        go_along(atlas_.crossings_from(visit.place));
        if (visit.hop != nullptr && visit.link == none && visit.hop->ends_walk) return;
        go_along(atlas_.walks_from(visit.place));
        for (const Goals::End& end : goals_.ends_from(visit.place))
            if (state_after(number, end.hop))
                finish({{visit.cost + end.hop.cost, &end.hop, number}, end.goal, end.gap});
    }

    /// Nothing if the hop is barred, or a link fires on the way. It takes such links.
    std::optional<StateId> state_after(std::uint32_t number, const Hop& hop) {
        const Visit& from = visits_[number];
        if (!hop.crossing || hop.crossing->contacts.empty()) return from.state;
        const std::vector<Contact>& contacts = hop.crossing->contacts;
        tried_ += 16 * std::ssize(contacts);
        words_ = table_[from.state];
        for (std::uint32_t i = 0; i < contacts.size(); ++i) {
            heeded_.filter(contacts[i], part_);
            const Effect effect = meet(rules_, words_, part_);
            if (effect == Effect::is_barred) return std::nullopt;
            if (contacts[i].is_brushed || contacts[i].links.empty()) continue;
            const Visit cut{from.cost + hop.cost, &hop, number, none, i};
            if (const auto goal = goals_.at(atlas_[from.place].map, contacts[i].at)) finish({cut, *goal});
            for (const std::size_t link : contacts[i].links) {
                if (heeded_.has_link(link) && !rules_.fires(words_, link)) continue;
                const Words here = words_;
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
        const double least = visit.cost + goals_.least_cost(visit.place);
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

    /// A state with very many hops or locks counts as several, so that the limit bounds time and memory.
    void count_state() {
        constexpr std::int64_t hops_per_state = 64;
        constexpr std::int64_t bytes_per_state = 64;
        if (std::max({++spent_, tried_ / hops_per_state, table_.bytes() / bytes_per_state}) <=
            limits::route_states)
            return;
        std::vector<std::string> names(rules_.locks.size());
        for (const PlayRules::Part& part : rules_.parts) {
            for (std::size_t i = 0; i < part.map.gates.size(); ++i)
                names[part.first_gate + i] = part.map.gates[i].name;
            for (std::size_t i = 0; i < part.map.links.size(); ++i)
                if (const auto lock = rules_.doors[part.first_link + i].lock)
                    names[*lock] = part.map.links[i].name;
        }
        std::vector<std::string> heeded;
        for (const LockId lock : heeded_.locks()) {
            const Lock& own = rules_.locks[lock];
            const KeyId key = own.opened_by.empty() ? own.shut_by.front() : own.opened_by.front();
            const std::string name =
                names[lock].empty() ? "the lock of " + rules_.keys[key].name : names[lock];
            if (std::find(heeded.begin(), heeded.end(), name) == heeded.end()) heeded.push_back(name);
        }
        throw Error(
            {world_.source().file},
            fmt::format("the search for the shortest play passes its limit of {} states, over the keys of {}",
                        limits::route_states, quote_all(heeded)),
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

    const World& world_;
    const PlayRules& rules_;
    Atlas& atlas_;
    const PlayQuery& query_;
    Goals& goals_;
    const Heeded& heeded_;
    std::int64_t& spent_;
    std::int64_t tried_ = 0;

    CostTable table_;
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
    Goals goals(world, atlas, query);
    Heeded heeded(rules);
    for (std::int64_t spent = 0;;) {
        std::optional<FoundPlay> play = PlaySearch(world, rules, atlas, query, goals, heeded, spent).run();
        if (!play || !heeded.learn_from(*play, atlas)) return play;
    }
}

}  // namespace walkbake::query
