#pragma once

#include <walkbake/import/pick.hpp>
#include <walkbake/scene/scene.hpp>

/// What a level, config or world file says about points, gates and links.
namespace walkbake {

struct PointPick {
    std::string name;  ///< With placeholders, filled in from each object.
    Pick objects;
};

/// A place or some objects, with placeholders that are filled in from a gate's or a link's own object.
using Reference = std::variant<Mention, Pick>;

struct GatePick {
    std::string name;  ///< With placeholders.
    Pick objects;
    std::vector<Reference> openers;
    std::vector<Reference> shutters;
    GateSpec gate;  ///< All but its name, area, keys and place.
};

struct LinkEntry {
    /// All but `to` and `needs`. Its name has placeholders, and its `rect` is in its `units`.
    LinkSpec link;
    std::optional<Pick> objects;  ///< If set, it stands for `link.from`.
    Reference to;
    std::vector<Reference> needs;
    bool states_trigger = false;
};

struct Picks {
    std::vector<PointPick> points;
    std::vector<GatePick> gates;
    std::vector<LinkEntry> links;
    std::optional<bool> named_objects;  ///< Whether each object with a name is a point; by default it is.

    /// Whether a gate may be made of `object`, which then is no wall.
    [[nodiscard]] bool takes_as_gate(const MapObject& object) const;
    /// Likewise for a tile of a layer.
    [[nodiscard]] bool takes_tile_as_gate(const Piece& tile) const;
    /// Likewise for a node that `part` lies below.
    [[nodiscard]] bool takes_node_above(const Piece& part) const;
    /// Whether a link's `to` is a pick.
    [[nodiscard]] bool look_up_targets() const;
};

/// `"units"` of `json`, or else `fallback`.
[[nodiscard]] PointUnits read_units(const Json& json, PointUnits fallback);
/// A name, a place or `[x, y]`, or a list of them.
[[nodiscard]] std::vector<Mention> read_places(const Json& json, PointUnits units);

/// `any` and `spends` of an item of `gates`. Throws if its keys do not go together.
void read_gate_kind(const Json& json, GateSpec& gate);
/// An item of `gates` that has the key `objects`.
[[nodiscard]] GatePick read_gate_pick(const Json& json, PointUnits units);
/// An item of `links`.
[[nodiscard]] LinkEntry read_link(const Json& json, PointUnits units);

/// `[x, y]` is one value, and any other array is a list.
[[nodiscard]] std::vector<Json> place_values(const Json& json);

}  // namespace walkbake
