#include "contacts.hpp"

#include <walkbake/path/line.hpp>

#include <algorithm>

namespace walkbake::query {
namespace {

constexpr int square_side = 32;

std::size_t square_at(Size bits, int column, int row) {
    return static_cast<std::size_t>(row) * ceil_div(bits.w, square_side) + column;
}

}  // namespace

Effect meet(const PlayRules& rules, Locks::State state, const Contact& contact) {
    const Locks& locks = rules.locks;
    const auto fires = [&](std::size_t link) { return rules.fires(state, link); };
    if (contact.is_brushed) {
        const auto is_shut = [&](LockId gate) { return !locks.is_open(state, gate); };
        const auto is_switch = [&](KeyId key) { return !locks.shut_with(key).empty(); };
        const bool is_clear = std::none_of(contact.gates.begin(), contact.gates.end(), is_shut) &&
                              std::none_of(contact.keys.begin(), contact.keys.end(), is_switch) &&
                              std::none_of(contact.links.begin(), contact.links.end(), fires);
        return is_clear ? Effect::goes_on : Effect::is_barred;
    }
    if (!locks.step(state, contact.gates, contact.keys)) return Effect::is_barred;
    return std::any_of(contact.links.begin(), contact.links.end(), fires) ? Effect::fires : Effect::goes_on;
}

void Mark::add_to(Contact& contact) const {
    if (kind == Kind::gate) contact.gates.push_back(number);
    if (kind == Kind::key) contact.keys.push_back(number);
    if (kind == Kind::touch_link) contact.links.push_back(number);
}

Marks::Marks(const PlayRules& rules, std::size_t map, const Body& body, bool has_locks)
    : lattice_(rules.parts[map].map.lattice) {
    const PlayRules::Part& part = rules.parts[map];
    const auto add = [&](Mark::Kind kind, std::size_t number, const Zone& zone) {
        marks_.push_back({kind, static_cast<std::uint32_t>(number), positions_in(zone, body, lattice_)});
    };
    for (LockId gate = 0; has_locks && gate < part.gate_zones.size(); ++gate)
        if (const Lock& lock = rules.locks[part.first_gate + gate];
            !lock.opened_by.empty() || !lock.shut_by.empty())
            add(Mark::Kind::gate, part.first_gate + gate, part.gate_zones[gate]);
    for (const KeyId key : part.keys)
        if (has_locks) add(Mark::Kind::key, key, rules.keys[key].zone);
    for (std::size_t link = 0; link < part.map.links.size(); ++link)
        if (const PlayRules::Door& door = rules.doors[part.first_link + link];
            part.map.links[link].to && !part.map.links[link].anywhere)
            add(door.fires_on_touch ? Mark::Kind::touch_link : Mark::Kind::choice_link,
                part.first_link + link, door.zone);

    const Size bits = lattice_.bits();
    if (!marks_.empty()) squares_.resize(square_at(bits, 0, ceil_div(bits.h, square_side)));
    for (std::uint32_t mark = 0; mark < marks_.size(); ++mark) {
        const Rect box = intersection(marks_[mark].positions.rect(), Rect::at({}, bits));
        for (int y = box.y / square_side; y < ceil_div(box.bottom(), square_side); ++y)
            for (int x = box.x / square_side; x < ceil_div(box.right(), square_side); ++x)
                squares_[square_at(bits, x, y)].push_back(mark);
    }
}

std::span<const std::uint32_t> Marks::near(Bit position) const {
    if (squares_.empty() || !lattice_.contains(position)) return {};
    return squares_[square_at(lattice_.bits(), position.x / square_side, position.y / square_side)];
}

Contact Marks::landing_at(Bit position) const {
    Contact contact{position};
    for (const std::uint32_t mark : near(position))
        if (marks_[mark].kind == Mark::Kind::key && marks_[mark].positions.holds(position))
            marks_[mark].add_to(contact);
    return contact;
}

std::vector<std::size_t> Marks::links_at(Bit position) const {
    std::vector<std::size_t> links;
    for (const std::uint32_t mark : near(position))
        if (marks_[mark].kind >= Mark::Kind::touch_link && marks_[mark].positions.holds(position))
            links.push_back(marks_[mark].number);
    return links;
}

Contact Marks::brushed(Bit from, Bit to) const {
    Contact contact{from, true};
    if (from.x == to.x || from.y == to.y) return contact;
    for (const Bit corner : {Bit{from.x, to.y}, Bit{to.x, from.y}})
        for (const std::uint32_t mark : near(corner))
            if (const Patch& in = marks_[mark].positions;
                in.holds(corner) && !in.holds(from) && !in.holds(to))
                marks_[mark].add_to(contact);
    return contact;
}

void Marks::add_step(Bit from, Bit to, std::vector<Contact>& contacts) const {
    if (Contact corners = brushed(from, to); !corners.empty()) contacts.push_back(std::move(corners));
    Contact entered{to};
    for (const std::uint32_t mark : near(to))
        if (const Patch& in = marks_[mark].positions; in.holds(to) && !in.holds(from))
            marks_[mark].add_to(entered);
    if (!entered.empty()) contacts.push_back(std::move(entered));
}

std::vector<Contact> Marks::along(std::span<const Point> waypoints,
                                  std::span<const std::size_t> wraps) const {
    std::vector<Contact> contacts;
    for (std::size_t i = 1; i < waypoints.size() && !marks_.empty(); ++i) {
        Bit at = lattice_.bit_at(waypoints[i - 1]);
        const Point first = at.index();
        const Point last = lattice_.bit_at(waypoints[i]).index();
        const int steps = line_steps(first, last);
        for (int step = std::binary_search(wraps.begin(), wraps.end(), i) ? steps : 1; step <= steps;
             ++step) {
            const Bit next = Bit::at(line_point(first, last, step));
            add_step(at, next, contacts);
            at = next;
        }
    }
    return contacts;
}

}  // namespace walkbake::query
