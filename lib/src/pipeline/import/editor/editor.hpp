#pragma once

#include "figure.hpp"

#include <walkbake/import/import.hpp>
#include <walkbake/io/json_reader.hpp>

#include <set>

/// What the importers of Tiled and LDtk share.
namespace walkbake {

/// A custom property or field. A list is several with one name.
struct Property {
    std::string name;
    std::string value;
};

/// What a user can know a tile, an object or a layer by.
struct Traits {
    std::string name = {};
    std::string type = {};
    std::vector<Property> properties = {};

    /// The values of the property `key`, in any letter case, and then the name or type if `key` asks for
    /// that.
    [[nodiscard]] std::vector<std::string_view> values_of(std::string_view key) const;
    /// Takes from `base` whatever is not set here.
    void inherit(const Traits& base);
    /// Adds `value`: each item of an array, and each member of an object as `key.member`.
    void add(const std::string& key, const Json& value);
};

/// A string as it is, and a number or a boolean as JSON writes it.
[[nodiscard]] std::string scalar_text(const Json& value);

/// The same but for letter case and outer spaces, or the same number.
[[nodiscard]] bool same_value(std::string_view a, std::string_view b);

/// A Tiled object or an LDtk entity.
struct MapObject {
    Traits traits;
    std::string id;
    std::string layer;
    std::string level;
    Figure figure;  ///< Placed in map pixels.
};

struct EditorRequest {
    EditorChoice choice;
    SolidChoice solid;
    bool with_art = false;
    /// An object that is to be a gate is left out of the mask.
    std::function<bool(const MapObject&)> is_gate = [](const MapObject&) { return false; };
};

struct EditorMap {
    Scene scene;  ///< Without points.
    std::vector<MapObject> objects;
};

/// The conditions of `--where`. Meeting one is enough.
class Filter {
public:
    Filter(std::span<const std::string> where, Place place);

    [[nodiscard]] bool empty() const { return conditions_.empty(); }
    /// `owners` runs from the thing itself out to its layer and groups. The first to have a property decides.
    /// With no conditions, everything is accepted.
    [[nodiscard]] bool accepts(std::span<const Traits* const> owners);
    /// Counts the properties of `traits` as known, though nothing that blocks may have them.
    void learn(const Traits& traits);
    /// Throws if nothing was accepted and a property is unknown, and warns if it is only the value.
    void report(Session& session) const;

private:
    std::vector<Property> conditions_;
    Place place_;
    std::set<std::string> known_;
    bool accepted_any_ = false;
};

struct LayerEntry {
    Traits traits;
    std::optional<std::size_t> parent = {};  ///< An earlier entry, the group that holds this one.
    bool visible = true;
};

/// Which of `layers` block: those named, with the visible layers inside them. With `filter` alone, all
/// visible layers and any that meets it itself. With neither, those with a conventional name, or else
/// `fallback`.
[[nodiscard]] std::vector<bool> choose_layers(Session& session, std::span<const LayerEntry> layers,
                                              std::span<const std::string> names, Filter& filter,
                                              const Place& place, std::optional<std::size_t> fallback = {});

}  // namespace walkbake
