// Looks up the keys that gates and links name.
#include <walkbake/core/checksum.hpp>
#include <walkbake/play/rules.hpp>

#include <charconv>
#include <set>

namespace walkbake {
namespace {

std::optional<Point> written_pixel(std::string_view text) {
    const char* const end = text.data() + text.size();
    Point pixel;
    const auto x = std::from_chars(text.data(), end, pixel.x);
    if (x.ec != std::errc() || x.ptr == end || *x.ptr != ',') return std::nullopt;
    const auto y = std::from_chars(x.ptr + 1, end, pixel.y);
    return y.ec == std::errc() && y.ptr == end ? std::optional(pixel) : std::nullopt;
}

/// Gives each place that is a key one number, however often and in whatever way it is written.
class KeyFinder {
public:
    explicit KeyFinder(PlayRules& rules) : rules_(rules), names_(rules.parts.size()) {}

    /// `home` is the map of the gate or link.
    std::vector<KeyId> find(const std::vector<std::string>& names, std::size_t home) {
        std::vector<KeyId> keys;
        for (const std::string& name : names) {
            bool is_found = add_in(home, name, keys);
            // The name of a map or of a point may itself hold a colon.
            for (std::size_t colon = name.find(':'); !is_found && colon != name.npos;
                 colon = name.find(':', colon + 1)) {
                const auto map = rules_.by_name.find(std::string_view(name).substr(0, colon));
                is_found = map != rules_.by_name.end() && add_in(map->second, name.substr(colon + 1), keys);
            }
            if (!is_found) keys.push_back(number_of({name}));
        }
        std::set<KeyId> seen;
        std::erase_if(keys, [&seen](KeyId key) { return !seen.insert(key).second; });
        return keys;
    }

private:
    bool add_in(std::size_t map, const std::string& name, std::vector<KeyId>& keys) {
        const PlayMap& own = rules_.parts[map].map;
        for (std::size_t point = names_[map].size(); point < own.points.size(); ++point)
            names_[map].emplace(own.points[point].name, point);
        const auto [first, end] = names_[map].equal_range(name);
        for (auto named = first; named != end; ++named)
            keys.push_back(number_of({name, map, named->second, own.points[named->second].at}));
        if (first != end) return true;
        const std::optional<Point> pixel = written_pixel(name);
        if (!pixel || !own.lattice.contains(own.lattice.bit_at(*pixel))) return false;
        keys.push_back(number_of({name, map, std::nullopt, *pixel}));
        return true;
    }

    KeyId number_of(PlayRules::Key key) {
        const auto [known, is_new] = numbers_.try_emplace({key.map, key.point, key.name}, rules_.keys.size());
        if (!is_new) return known->second;
        if (key.map) {
            PlayRules::Part& part = rules_.parts[*key.map];
            const BitArea area = key.point ? part.map.points[*key.point].area : BitArea();
            key.zone = key_zone(part.map.lattice, key.at, area, part.map.key_reach);
            if (key.point) part.point_zones[*key.point] = key.zone;
            part.keys.push_back(known->second);
        }
        rules_.keys.push_back(std::move(key));
        return known->second;
    }

    PlayRules& rules_;
    std::vector<std::multimap<std::string_view, std::size_t>> names_;  ///< By map, filled on first use.
    std::map<std::tuple<std::optional<std::size_t>, std::optional<std::size_t>, std::string>, KeyId> numbers_;
};

/// It leaves positions out, so that a saved game outlives a change of the walls.
std::uint32_t fingerprint_of(const PlayRules& rules) {
    std::string text;
    for (const PlayRules::Part& part : rules.parts) {
        text += part.map.name + '\n';
        for (const NamedPoint& point : part.map.points)
            text += point.name + '\t';
    }
    for (const PlayRules::Key& key : rules.keys)
        text += key.name + '\t';
    for (LockId lock = 0; lock < rules.locks.size(); ++lock) {
        text += rules.locks[lock].spends ? "\nspends" : "\nneeds";
        for (const KeyId key : rules.locks[lock].opened_by)
            text += ' ' + std::to_string(key);
    }
    return static_cast<std::uint32_t>(checksum(std::as_bytes(std::span(text))));
}

}  // namespace

Zone link_zone(const Lattice& lattice, const Link& link) {
    return {BitArea::of(link.area), true, lattice.radius_of(link.within, link.within)};
}

PlayRules::PlayRules(std::vector<PlayMap> maps) {
    LockId gate_count = 0;
    for (PlayMap& map : maps) {
        by_name.emplace(map.name, parts.size());
        Part& part = parts.emplace_back(Part{std::move(map), point_count, gate_count, doors.size()});
        for (const NamedPoint& point : part.map.points)
            part.point_zones.push_back(goal_zone(part.map.lattice, point.at, point.area));
        for (const Gate& gate : part.map.gates)
            part.gate_zones.push_back({BitArea::of(gate.area)});
        for (const Link& link : part.map.links)
            doors.push_back({link_zone(part.map.lattice, link), std::nullopt,
                             link.trigger == Trigger::touch && link.to && !link.anywhere});
        point_count += part.map.points.size();
        gate_count += static_cast<LockId>(part.map.gates.size());
    }

    KeyFinder finder(*this);
    std::vector<Lock> all;
    for (std::size_t map = 0; map < parts.size(); ++map)
        for (const Gate& gate : parts[map].map.gates)
            all.push_back(
                {finder.find(gate.opened_by, map), finder.find(gate.shut_by, map), gate.any, gate.spends});
    for (std::size_t map = 0; map < parts.size(); ++map) {
        std::size_t number = parts[map].first_link;
        for (const Link& link : parts[map].map.links) {
            Door& door = doors[number++];
            if (link.needs.empty()) continue;
            door.lock = static_cast<LockId>(all.size());
            all.push_back({finder.find(link.needs, map), {}, link.any});
        }
    }
    locks = Locks(keys.size(), std::move(all));
    fingerprint = fingerprint_of(*this);
}

}  // namespace walkbake
