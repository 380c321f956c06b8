#pragma once

#include "editor.hpp"

/// How a level file takes points and gates from an editor's objects.
namespace walkbake {

/// Objects that meet every test.
struct Selector {
    struct Test {
        std::string key;
        bool is_field = false;            ///< Else `key` is `type`, `name`, `id`, `layer` or `level`.
        std::vector<std::string> any_of;  ///< `*` stands for any value, and none for no value.
    };

    std::vector<Test> tests;
    bool all = false;       ///< Several may match.
    bool optional = false;  ///< None need match.
    Point offset;           ///< From an object to its point or gate.
    Place place;
};

struct PointPick {
    std::string name;  ///< With `{field}` filled in from each object.
    Selector objects;
};

struct GatePick {
    std::string name;  ///< Likewise, and so are `openers`, from the gate's object.
    Selector objects;
    std::vector<std::variant<std::string, Selector>> openers;  ///< A point's name, or objects.
};

struct Picks {
    std::vector<PointPick> points;
    std::vector<GatePick> gates;
    std::optional<bool> named_objects;  ///< Whether each object with a name is a point; by default it is.
};

/// A member of a level file's `points` whose value is an object.
[[nodiscard]] PointPick read_point_pick(const Json& json);
/// An item of a level file's `gates` that has the key `objects`.
[[nodiscard]] GatePick read_gate_pick(const Json& json);

/// Whether `object` is one that `picks` may make a gate of.
[[nodiscard]] bool picks_as_gate(const Picks& picks, const MapObject& object);

/// Adds the points and gates. A name that `scene` already has keeps its meaning.
void apply_picks(Session& session, const Picks& picks, std::span<const MapObject> objects, Scene& scene);

}  // namespace walkbake
