#pragma once

#include "../game.hpp"

#include <walkbake/import/targets.hpp>
#include <walkbake/world/name_index.hpp>

#include <map>

/// Each way in which a team may have written its doors is a reading: an entry of `links`. The linker of
/// `check` says how many doors each resolves.
namespace walkbake::init {

/// Where an object keeps a text: in a field, or as its own `name`, `type`, `id` or `layer`.
struct Slot {
    std::string key;
    bool is_field = true;

    /// The first value. Empty if there is none.
    [[nodiscard]] std::string_view value_in(const MapObject& object) const;
    [[nodiscard]] std::string placeholder() const { return "{" + key + "}"; }
    /// For people: `"target"` or `the name`.
    [[nodiscard]] std::string text() const;
    friend bool operator==(const Slot&, const Slot&) = default;
};

/// What a pick asks of a slot, as JSON.
using SlotTest = std::pair<Slot, std::string>;

/// The keys of a pick, as JSON without the braces. Of two tests of one slot, the later counts.
[[nodiscard]] std::string pick_keys_of(const std::vector<SlotTest>& tests);

/// An object that may lead somewhere.
struct Door {
    std::size_t map = 0;
    const MapObject* object = nullptr;
    std::size_t to_map = 0;  ///< Under a `MapNaming`.
};

/// The fields that have a value in any of `doors`, each in one spelling.
[[nodiscard]] std::vector<Slot> fields_of(std::span<const Door> doors);

/// Objects that serve one purpose, going by their type, their name or their layer.
struct DoorKind {
    Slot slot;
    std::string label;  ///< What they all have there.
    std::vector<Door> doors = {};
    std::vector<const MapObject*> strangers = {};  ///< Of other kinds, though they have that too.

    [[nodiscard]] SlotTest test() const;
    /// For those that have a value in `wanted`.
    [[nodiscard]] std::vector<SlotTest> tests_with(const Slot& wanted) const;
};

/// How the doors of a kind name the map that they lead to.
struct MapNaming {
    Slot slot;
    std::string map;                   ///< The placeholder for that name.
    std::vector<SlotTest> tests = {};  ///< With `parse`, they pick those doors.
    std::string parse = {};        ///< The pattern that reads the name out of `slot`, if more stands there.
    std::vector<Door> doors = {};  ///< Those whose map exists.
    std::vector<std::string> missing = {};  ///< What the others name.
    std::map<std::string, std::string> aliases = {};
    bool has_guessed_aliases = false;  ///< Some differ from the name of their map by more than spelling.
    bool sounds_like_way = false;  ///< Some name says that they are doors, and no signs or places to land on.

    /// The keys of that pick.
    [[nodiscard]] std::string objects() const;
};

/// A game without links, in which any can be tried.
class LinkTrial {
public:
    LinkTrial(const World& bare, std::span<const MapSurvey> surveys);

    /// Those links of `doors` under the entry `link` which lead to a place.
    [[nodiscard]] std::vector<WorldLink> resolve(const LinkProposal& link, std::span<const Door> doors) const;
    /// As `check` reads the name.
    [[nodiscard]] std::optional<std::size_t> map_named(std::string_view text) const;
    /// Whatever the letter case and the marks between words: `TOP_WORLD` is `topworld`.
    [[nodiscard]] std::optional<std::size_t> map_loosely_named(std::string_view text) const;
    /// `2` is `level02` and `CaveScene` is `03_cave`, if they could mean no other.
    [[nodiscard]] std::optional<std::size_t> map_hinted_at(std::string_view text) const;
    /// Whether it differs from the name of a map by a slip.
    [[nodiscard]] bool nearly_names_map(std::string_view text) const;

    const World& world;
    std::span<const MapSurvey> maps;
    /// An object belongs to the first entry that matches it, so types and names come before layers.
    std::vector<DoorKind> kinds;

private:
    void sort_into_kinds();

    TargetIndex targets_;
    std::multimap<std::string, std::size_t> by_loose_name_;
    std::multimap<std::string, std::size_t> by_hint_;
    NameIndex map_names_;
};

/// Each slot in which most doors of `kind` have the name of a map, alone or after a word such as `to`.
[[nodiscard]] std::vector<MapNaming> namings_of(const LinkTrial& trial, const DoorKind& kind);

// Readings of where in that map the doors land, the surest first. Each has only its `to`, `reason` and
// `units`.

/// By other fields of the door.
[[nodiscard]] std::vector<LinkProposal> landings_by_fields(const LinkTrial& trial, const MapNaming& naming);
/// On an object that names the map which the player comes from.
[[nodiscard]] std::vector<LinkProposal> landings_by_origin(const LinkTrial& trial, const MapNaming& naming);
/// On the map's spawn, or at the door that leads back.
[[nodiscard]] std::vector<LinkProposal> landings_by_habit(const LinkTrial& trial, const DoorKind& kind,
                                                          const MapNaming& naming);

/// By a text that holds a map's name and a place in it, such as `teleport cave,4,5`.
[[nodiscard]] std::optional<LinkProposal> link_by_text(const LinkTrial& trial, const DoorKind& kind);

}  // namespace walkbake::init
