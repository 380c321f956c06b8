// What a body comes onto along a way. That depends on the way alone, so a search works it out once, and then
// puts it to the rules of play for each set of keys that it gets there with.
#pragma once

#include <walkbake/play/rules.hpp>

namespace walkbake::query {

/// What one step comes onto. All count as in `PlayRules`.
struct Contact {
    Bit at = {};
    bool is_brushed = false;  ///< These only lie beside a diagonal step, on a corner that it cuts.
    std::vector<LockId> gates = {};
    std::vector<KeyId> keys = {};
    std::vector<std::size_t> links = {};  ///< Those that may fire.

    [[nodiscard]] bool empty() const { return gates.empty() && keys.empty() && links.empty(); }
};

enum class Effect : std::uint8_t { goes_on, is_barred, fires };

/// Makes that step. A game may take a diagonal along either axis first, so one is barred if it brushes a shut
/// gate, a switch, or a link that would fire.
[[nodiscard]] Effect meet(const PlayRules& rules, Locks::State state, const Contact& contact);

/// A gate, key or link of one map.
struct Mark {
    enum class Kind : std::uint8_t { gate, key, touch_link, choice_link };

    Kind kind = Kind::gate;
    std::uint32_t number = 0;  ///< As in `PlayRules`.
    Patch positions;           ///< Where the body is in its zone.

    void add_to(Contact& contact) const;
};

/// The marks of one map for one body, found by position.
class Marks {
public:
    /// Without `has_locks` it leaves out the gates and keys.
    Marks(const PlayRules& rules, std::size_t map, const Body& body, bool has_locks);

    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] const std::vector<Mark>& all() const { return marks_; }

    /// What a body that starts or lands there comes onto.
    [[nodiscard]] Contact landing_at(Bit position) const;
    /// The links of either trigger that it is on.
    [[nodiscard]] std::vector<std::size_t> links_at(Bit position) const;
    /// What lies on the other two corners of the box that `from` and `to` span, and on neither of those.
    [[nodiscard]] Contact brushed(Bit from, Bit to) const;
    /// In order. `waypoints` and `wraps` are as a `Route`'s.
    [[nodiscard]] std::vector<Contact> along(std::span<const Point> waypoints,
                                             std::span<const std::size_t> wraps = {}) const;

private:
    /// The indices of the marks that may hold `position`.
    [[nodiscard]] std::span<const std::uint32_t> near(Bit position) const;
    void add_step(Bit from, Bit to, std::vector<Contact>& contacts) const;

    Lattice lattice_;
    std::vector<Mark> marks_;
    std::vector<std::vector<std::uint32_t>> squares_;  ///< The map, cut into squares, row by row.
};

}  // namespace walkbake::query
