#include "heeded.hpp"

#include <algorithm>
#include <set>

namespace walkbake::query {

std::vector<std::string> Heeded::names() const {
    std::vector<std::string> by_lock(rules_.locks.size());
    for (const PlayRules::Part& part : rules_.parts) {
        for (std::size_t i = 0; i < part.map.gates.size(); ++i)
            by_lock[part.first_gate + i] = part.map.gates[i].name;
        for (std::size_t i = 0; i < part.map.links.size(); ++i)
            if (const auto lock = rules_.doors[part.first_link + i].lock)
                by_lock[*lock] = part.map.links[i].name;
    }
    std::set<std::string> names;
    for (const LockId lock : listed_) {
        const Lock& own = rules_.locks[lock];
        const KeyId key = own.opened_by.empty() ? own.shut_by.front() : own.opened_by.front();
        names.insert(by_lock[lock].empty() ? "the lock of " + rules_.keys[key].name : by_lock[lock]);
    }
    return {names.begin(), names.end()};
}

void Heeded::filter(const Contact& contact, Contact& part) const {
    part = contact;
    std::erase_if(part.gates, [this](LockId gate) { return !locks_[gate]; });
    std::erase_if(part.keys, [this](KeyId key) { return !keys_[key]; });
    std::erase_if(part.links, [this](std::size_t link) { return !has_link(link); });
}

bool Heeded::learn_from(const FoundPlay& play, Atlas& atlas) {
    const std::size_t before = listed_.size();
    std::vector<std::uint32_t> state = rules_.locks.start();
    for (const FoundPlay::Leg& leg : play.legs) {
        rules_.locks.come_onto(state, atlas.landing(leg.map, leg.from).contact.keys);
        const Contact* last = leg.is_cut ? &leg.hops.back().crossing->contacts.back() : nullptr;
        for (const Hop& hop : leg.hops)
            for (const Contact& contact : hop.contacts())
                force(state, contact, &contact == last);
        if (leg.link && !rules_.meets_needs(state, *leg.link)) add(*rules_.doors[*leg.link].lock);
    }
    return listed_.size() > before;
}

/// Makes the step whatever stands in its way, and heeds that.
void Heeded::force(Locks::State state, const Contact& contact, bool may_fire) {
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
void Heeded::add(LockId first) {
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

}  // namespace walkbake::query
