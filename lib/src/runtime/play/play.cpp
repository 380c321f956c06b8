#include <walkbake/collide/broad_phase.hpp>
#include <walkbake/core/once.hpp>
#include <walkbake/path/line.hpp>
#include <walkbake/play/rules.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// The rules, with what lets a step cost the same however many zones lie elsewhere.
struct IndexedRules : PlayRules {
    explicit IndexedRules(std::vector<PlayMap> maps) : PlayRules(std::move(maps)), boxes(parts.size()) {}

    /// Holds a box for each of the map's gates, then its keys, its points and its links.
    [[nodiscard]] const BroadPhase& boxes_of(std::size_t map) const {
        return boxes[map].get([this, &part = parts[map]] {
            BroadPhase all;
            const Body one_bit;
            const auto add = [&](const Zone& zone) { all.add(bounds_of(zone, one_bit, part.map.lattice)); };
            std::for_each(part.gate_zones.begin(), part.gate_zones.end(), add);
            for (const KeyId key : part.keys)
                add(keys[key].zone);
            std::for_each(part.point_zones.begin(), part.point_zones.end(), add);
            for (std::size_t link = 0; link < part.map.links.size(); ++link)
                add(doors[part.first_link + link].fires_on_touch ? doors[part.first_link + link].zone
                                                                 : Zone());
            return all;
        });
    }

    std::vector<Once<BroadPhase>> boxes;
};

/// The zones of one kind that lie near a walk, and which of them the body is in.
template <class Id>
class ZoneWatch {
public:
    ZoneWatch(const Stance& stance, const Lattice& lattice, Rect swept)
        : body_(stance.body), lattice_(lattice), swept_(swept) {}

    void add(Id id, const Zone& zone) {
        if (!intersection(bounds_of(zone, body_, lattice_), swept_).empty()) near_.push_back({id, &zone});
    }

    /// Those that the body comes onto by going to `position`.
    std::vector<Id> move_to(Bit position) {
        std::vector<Id> entered;
        for (Near& each : near_) {
            const bool was_in = std::exchange(each.is_in, is_in(*each.zone, body_, lattice_, position));
            if (each.is_in && !was_in) entered.push_back(each.id);
            has_left_ = has_left_ || (was_in && !each.is_in);
        }
        return entered;
    }

    [[nodiscard]] bool empty() const { return near_.empty(); }
    [[nodiscard]] bool has_left_one() const { return has_left_; }

private:
    struct Near {
        Id id;
        const Zone* zone;
        bool is_in = false;
    };

    const Body& body_;
    const Lattice& lattice_;
    Rect swept_;
    std::vector<Near> near_;
    bool has_left_ = false;
};

/// One walk or arrival.
class Stride {
public:
    /// `swept` holds every position of it.
    Stride(const PlayRules& rules, const Stance& stance, Rect swept)
        : rules_(rules), part_(rules.parts[stance.map]), gates_(stance, part_.map.lattice, swept),
          keys_(stance, part_.map.lattice, swept), points_(stance, part_.map.lattice, swept),
          links_(stance, part_.map.lattice, swept) {
        const Point last{swept.right() - 1, swept.bottom() - 1};
        const Rect covered = hull(swept, hull(stance.body.box_at(swept.corner()), stance.body.box_at(last)));
        std::vector<BroadPhase::Id> near;
        static_cast<const IndexedRules&>(rules).boxes_of(stance.map).query(covered, near);
        for (const BroadPhase::Id box : near)
            watch(box);
    }

    [[nodiscard]] bool meets_nothing() const {
        return gates_.empty() && keys_.empty() && points_.empty() && links_.empty();
    }

    /// He is there already, so he comes onto nothing.
    void stand(Bit position) {
        gates_.move_to(position);
        keys_.move_to(position);
        points_.move_to(position);
        links_.move_to(position);
    }

    void land(Bit position, PlayProgress& progress, PlayEvents& events) {
        rules_.locks.come_onto(rules_.lock_state(progress), keys_.move_to(position));
        reach_points(position, progress, events);
    }

    void step(Bit position, PlayProgress& progress, PlayEvents& events) {
        const Locks::State state = rules_.lock_state(progress);
        const std::vector<LockId> gates = gates_.move_to(position);
        const std::vector<KeyId> keys = keys_.move_to(position);
        events.is_barred = !rules_.locks.step(state, gates, keys);
        if (events.is_barred) return;
        events.gates_changed =
            events.gates_changed || !gates.empty() || !keys.empty() || gates_.has_left_one();
        reach_points(position, progress, events);
        for (const std::size_t link : links_.move_to(position))
            if (rules_.fires(state, part_.first_link + link)) events.links.push_back(link);
    }

private:
    void watch(std::size_t box) {
        const std::size_t first_key = part_.gate_zones.size();
        const std::size_t first_point = first_key + part_.keys.size();
        const std::size_t first_link = first_point + part_.point_zones.size();
        if (box < first_key) {
            gates_.add(part_.first_gate + static_cast<LockId>(box), part_.gate_zones[box]);
        } else if (box < first_point) {
            const KeyId key = part_.keys[box - first_key];
            keys_.add(key, rules_.keys[key].zone);
        } else if (box < first_link) {
            points_.add(box - first_point, part_.point_zones[box - first_point]);
        } else {
            links_.add(box - first_link, rules_.doors[part_.first_link + box - first_link].zone);
        }
    }

    void reach_points(Bit position, PlayProgress& progress, PlayEvents& events) {
        for (const std::size_t point : points_.move_to(position)) {
            Locks::set(std::span(progress.words).subspan(1 + rules_.locks.words()),
                       part_.first_point + point);
            events.points.push_back(point);
        }
    }

    const PlayRules& rules_;
    const PlayRules::Part& part_;
    ZoneWatch<LockId> gates_;
    ZoneWatch<KeyId> keys_;
    ZoneWatch<std::size_t> points_;
    ZoneWatch<std::size_t> links_;
};

bool crosses_wrapping_edge(const Lattice& lattice, Bit from, Bit to) {
    return (lattice.wraps_x() && std::abs(to.x - from.x) == lattice.bits().w - 1) ||
           (lattice.wraps_y() && std::abs(to.y - from.y) == lattice.bits().h - 1);
}

}  // namespace

PlayMap PlayMap::of(std::string name, const Map& map) {
    return {std::move(name), map.lattice(), map.points(), map.gates(), map.links(), map.key_reach()};
}

Play::Play(std::vector<PlayMap> maps) : rules_(std::make_shared<const IndexedRules>(std::move(maps))) {}

std::size_t Play::map_count() const {
    return rules_->parts.size();
}

const PlayMap& Play::map(std::size_t number) const {
    return rules_->parts[number].map;
}

std::optional<std::size_t> Play::find_map(std::string_view name) const {
    const auto found = rules_->by_name.find(name);
    return found == rules_->by_name.end() ? std::nullopt : std::optional(found->second);
}

PlayProgress Play::start() const {
    PlayProgress progress{{rules_->fingerprint}};
    progress.words.insert(progress.words.end(), rules_->locks.start().begin(), rules_->locks.start().end());
    progress.words.resize(progress.words.size() + (rules_->point_count + 31) / 32);
    return progress;
}

bool Play::accepts(const PlayProgress& progress) const {
    return progress.words.size() == start().words.size() && progress.words.front() == rules_->fingerprint;
}

PlayEvents Play::arrive(PlayProgress& progress, const Stance& stance) const {
    const Bit position = map(stance.map).lattice.bit_at(stance.at);
    PlayEvents events{.at = stance.at, .gates_changed = true};
    Stride(*rules_, stance, BitArea::of(position).box).land(position, progress, events);
    return events;
}

PlayEvents Play::walk(PlayProgress& progress, const Stance& from, Point to) const {
    const Lattice& lattice = map(from.map).lattice;
    const Bit first = lattice.bit_at(from.at);
    const Bit last = lattice.bit_at(to);
    PlayEvents events{to};
    if (first == last) return events;
    Stride stride(*rules_, from, hull(BitArea::of(first).box, BitArea::of(last).box));
    if (stride.meets_nothing()) return events;

    stride.stand(first);
    const int steps = line_steps(first.index(), last.index());
    Point before = from.at;
    for (int step = crosses_wrapping_edge(lattice, first, last) ? steps : 1; step <= steps; ++step) {
        const Bit position = Bit::at(line_point(first.index(), last.index(), step));
        stride.step(position, progress, events);
        events.at = events.is_barred ? before : step == steps ? to : lattice.pixel_of(position);
        if (events.is_barred || !events.links.empty()) break;
        before = events.at;
    }
    return events;
}

bool Play::has_reached(const PlayProgress& progress, std::size_t map, std::size_t point) const {
    return Locks::test(std::span(progress.words).subspan(1 + rules_->locks.words()),
                       rules_->parts[map].first_point + point);
}

bool Play::is_open(const PlayProgress& progress, std::size_t map, std::size_t gate) const {
    return rules_->locks.is_open(rules_->lock_state(progress),
                                 rules_->parts[map].first_gate + static_cast<LockId>(gate));
}

std::size_t Play::keys_for(const PlayProgress& progress, std::size_t map, std::size_t gate) const {
    const Locks& locks = rules_->locks;
    std::int64_t keys = 0;
    for (const std::uint32_t pool : locks.pools_of(rules_->parts[map].first_gate + static_cast<LockId>(gate)))
        keys += std::max<std::int64_t>(0, locks.keys_in_hand(rules_->lock_state(progress), pool));
    return static_cast<std::size_t>(keys);
}

bool Play::bars(const PlayProgress& progress, const Stance& stance, std::size_t gate) const {
    const PlayRules::Part& part = rules_->parts[stance.map];
    const Lattice& lattice = part.map.lattice;
    return !rules_->locks.gives_way(rules_->lock_state(progress),
                                    part.first_gate + static_cast<LockId>(gate)) &&
           !is_in(part.gate_zones[gate], stance.body, lattice, lattice.bit_at(stance.at));
}

Rect Play::set_gates(Map& map, const PlayProgress& progress, const Stance& stance) const {
    Rect changed;
    for (std::size_t gate = 0; gate < map.gates().size(); ++gate)
        changed = hull(changed, map.set_gate(gate, bars(progress, stance, gate)));
    return changed;
}

bool Play::is_at_link(const Stance& stance, std::size_t link) const {
    const PlayRules::Part& part = rules_->parts[stance.map];
    const Lattice& lattice = part.map.lattice;
    return part.map.links[link].anywhere ||
           is_in(rules_->doors[part.first_link + link].zone, stance.body, lattice, lattice.bit_at(stance.at));
}

bool Play::meets_needs(const PlayProgress& progress, std::size_t map, std::size_t link) const {
    return rules_->meets_needs(rules_->lock_state(progress), rules_->parts[map].first_link + link);
}

std::vector<std::size_t> Play::links_at(const PlayProgress& progress, const Stance& stance) const {
    const std::vector<Link>& links = map(stance.map).links;
    std::vector<std::size_t> found;
    for (const bool anywhere : {false, true})
        for (std::size_t link = 0; link < links.size(); ++link)
            if (links[link].anywhere == anywhere && links[link].to && is_at_link(stance, link) &&
                meets_needs(progress, stance.map, link))
                found.push_back(link);
    return found;
}

}  // namespace walkbake
