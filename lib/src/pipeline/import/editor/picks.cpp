#include "picks.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <map>

namespace walkbake {
namespace {

Selector::Test read_test(const Json& json, bool is_field) {
    Selector::Test test{is_field ? std::string(json.key()) : lower(json.key()), is_field, {}};
    if (json.is(Json::Kind::null)) return test;
    for (const Json& value : json.one_or_many())
        test.any_of.push_back(scalar_text(value));
    return test;
}

Selector read_selector(const Json& json) {
    json.allow_keys({"type", "name", "id", "layer", "level", "fields", "all", "optional", "offset"});
    Selector selector;
    selector.place = json.place();
    for (const Json& member : json.members()) {
        const std::string key = lower(member.key());
        if (key == "fields") {
            for (const Json& field : member.members())
                selector.tests.push_back(read_test(field, true));
        } else if (key == "all" || key == "optional") {
            (key == "all" ? selector.all : selector.optional) = member.boolean();
        } else if (key == "offset") {
            selector.offset = member.point();
        } else if (key != "$schema") {
            selector.tests.push_back(read_test(member, false));
        }
    }
    return selector;
}

std::vector<std::string> built_in(const MapObject& object, std::string_view key) {
    const std::pair<std::string_view, const std::string*> known[] = {{"type", &object.traits.type},
                                                                     {"name", &object.traits.name},
                                                                     {"id", &object.id},
                                                                     {"layer", &object.layer},
                                                                     {"level", &object.level}};
    for (const auto& [name, value] : known) {
        if (name == key && !value->empty()) return {*value};
    }
    return {};
}

std::vector<std::string> field(const MapObject& object, std::string_view key) {
    std::vector<std::string> values;
    for (const Property& property : object.traits.properties) {
        if (!property.value.empty() && same_value(property.name, key)) values.push_back(property.value);
    }
    return values;
}

/// `pattern` with each `{key}` filled in from a field of `object`, or else from what every object has.
/// A placeholder that stands alone gives every item of a list. Empty if `object` lacks a key.
std::vector<std::string> filled(std::string_view pattern, const MapObject& object) {
    std::string text;
    for (std::string_view rest = pattern;;) {
        const std::size_t open = rest.find('{');
        const std::size_t close = rest.find('}', open);
        if (close == std::string_view::npos) return {text.append(rest)};
        const std::string_view key = rest.substr(open + 1, close - open - 1);
        std::vector<std::string> values = field(object, key);
        if (values.empty()) values = built_in(object, lower(key));
        if (values.empty() || key.size() + 2 == pattern.size()) return values;
        text.append(rest.substr(0, open)).append(values.front());
        rest.remove_prefix(close + 1);
    }
}

bool matches(const Selector& selector, const MapObject& object) {
    return std::all_of(selector.tests.begin(), selector.tests.end(), [&](const Selector::Test& test) {
        const auto values = test.is_field ? field(object, test.key) : built_in(object, test.key);
        const auto fits = [](const std::string& value, const std::string& wanted) {
            return wanted == "*" || same_value(value, wanted);
        };
        if (test.any_of.empty()) return values.empty();
        return std::find_first_of(values.begin(), values.end(), test.any_of.begin(), test.any_of.end(),
                                  fits) != values.end();
    });
}

/// `selector` with its values filled in from `gate`. Nothing if `gate` lacks one of them.
std::optional<Selector> filled(Selector selector, const MapObject& gate) {
    for (Selector::Test& test : selector.tests) {
        if (test.any_of.empty()) continue;
        for (const std::string& pattern : std::exchange(test.any_of, {})) {
            for (std::string& value : filled(pattern, gate))
                test.any_of.push_back(std::move(value));
        }
        if (test.any_of.empty()) return std::nullopt;
    }
    return selector;
}

/// `Door at 368,168`.
std::string describe(const MapObject& object, Point offset = {}) {
    const Traits& traits = object.traits;
    const Point at = anchor_of(object.figure) + offset;
    const std::string& label = traits.name.empty() ? traits.type : traits.name;
    return fmt::format("{} at {},{}", label.empty() ? "object" : label, at.x, at.y);
}

std::string name_for(const std::string& pattern, const MapObject& object, const Place& place) {
    const auto names = filled(pattern, object);
    if (names.empty()) {
        throw Error(place, fmt::format("{} has nothing to fill in {}", describe(object), quote(pattern)),
                    "pick only objects that have the field, with \"fields\": {\"NAME\": \"*\"}");
    }
    return names.front();
}

class Picker {
public:
    Picker(Session& session, std::span<const MapObject> objects, Scene& scene)
        : session_(session), objects_(objects), scene_(scene) {
        for (const NamedPoint& point : scene.points)
            taken_.insert(point.name);
    }

    void add_points(const PointPick& pick) {
        const bool is_pattern = pick.name.find('{') != std::string::npos;
        const Objects found = find(pick.objects);
        if (!is_pattern) require_one(found, pick.objects, "point " + quote(pick.name));
        if (found.empty() && !pick.objects.optional) {
            const std::string problem =
                fmt::format("no object of {} matches point {}", scene_.file, quote(pick.name));
            if (!is_pattern) throw Error(pick.objects.place, problem, hint_for(pick.objects));
            session_.warn(pick.objects.place, problem + "; " + hint_for(pick.objects));
        }
        const std::set<std::string> earlier = taken_;
        for (const MapObject* object : found) {
            const std::string name = name_for(pick.name, *object, pick.objects.place);
            if (!earlier.contains(name)) add_point(name, *object, pick.objects.offset);
        }
    }

    void add_named_objects() {
        const std::set<std::string> earlier = taken_;
        std::vector<std::string> outside;
        for (const MapObject& object : objects_) {
            if (object.traits.name.empty() || earlier.contains(object.traits.name)) continue;
            if (map().contains(anchor_of(object.figure))) {
                add_point(object.traits.name, object, {});
            } else {
                outside.push_back(describe(object));
            }
        }
        if (!outside.empty())
            session_.note({scene_.file}, "outside the map, so not points: " + quote_all(outside));
    }

    void add_gates(const GatePick& pick) {
        const Place& place = pick.objects.place;
        const Objects found = find(pick.objects);
        if (found.empty() && !pick.objects.optional) {
            session_.warn(place, fmt::format("no object of {} matches this gate; {}", scene_.file,
                                             hint_for(pick.objects)));
        }
        for (const MapObject* object : found) {
            GateSpec gate{
                pick.name.empty() ? describe(*object) : name_for(pick.name, *object, place), {}, {}, place};
            for (const auto& opener : pick.openers)
                add_openers(opener, *object, gate);
            if (gate.opened_by.empty()) continue;
            gate.area = area_of(*object, pick.objects.offset, place);
            scene_.gates.push_back(std::move(gate));
        }
    }

private:
    using Objects = std::vector<const MapObject*>;

    [[nodiscard]] Rect map() const { return Rect::at({}, scene_.size.value_or(Size{})); }

    [[nodiscard]] Objects find(const Selector& selector) const {
        Objects found;
        for (const MapObject& object : objects_) {
            if (matches(selector, object)) found.push_back(&object);
        }
        return found;
    }

    static void require_one(const Objects& found, const Selector& selector, const std::string& what) {
        if (found.size() <= 1 || selector.all) return;
        std::vector<std::string> list;
        for (const MapObject* object : found)
            list.push_back(describe(*object));
        throw Error(selector.place,
                    fmt::format("{} matches {} objects: {}", what, found.size(), quote_all(list)),
                    "narrow it with \"fields\", \"level\" or \"id\", or take them all with \"all\": true");
    }

    /// About the first test that, with those before it, leaves no object.
    [[nodiscard]] std::string hint_for(const Selector& selector) const {
        Selector partial;
        for (const Selector::Test& test : selector.tests) {
            std::set<std::string> seen;
            for (const MapObject* object : find(partial)) {
                const auto values = test.is_field ? field(*object, test.key) : built_in(*object, test.key);
                seen.insert(values.begin(), values.end());
            }
            partial.tests.push_back(test);
            if (seen.empty() || test.any_of.empty() || !find(partial).empty()) continue;
            return fmt::format("for {}, {}", quote(test.key),
                               suggest(test.any_of.front(), std::vector(seen.begin(), seen.end())));
        }
        return "check its keys, or add \"optional\": true";
    }

    void add_point(const std::string& name, const MapObject& object, Point offset) {
        scene_.points.push_back({name, anchor_of(object.figure) + offset});
        taken_.insert(name);
        points_.emplace(&object, scene_.points.back());
        ++uses_[name];
    }

    /// The name of a point that is `object` and nothing else; it adds one if need be.
    std::string point_for(const MapObject& object, Point offset) {
        for (auto [entry, end] = points_.equal_range(&object); entry != end; ++entry) {
            const NamedPoint& point = entry->second;
            if (uses_[point.name] == 1 && point.at == anchor_of(object.figure) + offset) return point.name;
        }
        std::string name = describe(object, offset);
        if (!taken_.contains(name)) add_point(name, object, offset);
        return name;
    }

    void add_openers(const std::variant<std::string, Selector>& opener, const MapObject& object,
                     GateSpec& gate) {
        const auto* selector = std::get_if<Selector>(&opener);
        if (!selector) {
            const std::string& pattern = std::get<std::string>(opener);
            name_for(pattern, object, gate.place);
            for (std::string& name : filled(pattern, object))
                gate.opened_by.push_back(std::move(name));
            return;
        }
        const auto own = filled(*selector, object);
        const Objects found = own ? find(*own) : Objects();
        require_one(found, *selector, "what opens gate " + quote(gate.name));
        if (found.empty() && !selector->optional) {
            throw Error(selector->place,
                        fmt::format("no object of {} opens gate {}", scene_.file, quote(gate.name)),
                        "add the object to the map, or \"optional\": true here to leave such a gate open");
        }
        for (const MapObject* key : found)
            gate.opened_by.push_back(point_for(*key, selector->offset));
    }

    Layer area_of(const MapObject& object, Point offset, const Place& place) {
        Figure figure = object.figure;
        figure.place = Affine::shift(offset.x, offset.y) * figure.place;
        gate_pixels_ += intersection(reach_of(figure), map()).size().area();
        if (gate_pixels_ > limits::map_pixels) {
            throw Error(place, "these gates together are larger than any map may be", "pick fewer objects");
        }
        Patch patch = rasterize(figure, map());
        if (patch.rect().empty()) {
            throw Error(place, describe(object) + " covers no pixel of the map, so it cannot be a gate",
                        "give it a size in the editor");
        }
        return {.source = std::make_shared<const Mask>(std::move(patch.mask)),
                .offset = patch.at,
                .place = place};
    }

    Session& session_;
    std::span<const MapObject> objects_;
    Scene& scene_;
    std::set<std::string> taken_;
    std::multimap<const MapObject*, NamedPoint> points_;
    std::map<std::string, int> uses_;
    std::int64_t gate_pixels_ = 0;
};

}  // namespace

PointPick read_point_pick(const Json& json) {
    return {std::string(json.key()), read_selector(json)};
}

GatePick read_gate_pick(const Json& json) {
    json.allow_keys({"name", "objects", "opened_by"});
    const auto name = json.find("name");
    GatePick pick{name ? name->string() : "", read_selector(json.at("objects")), {}};
    for (const Json& opener : json.at("opened_by").one_or_many()) {
        if (opener.is(Json::Kind::object)) {
            pick.openers.emplace_back(read_selector(opener));
        } else {
            pick.openers.emplace_back(opener.string());
        }
    }
    return pick;
}

bool picks_as_gate(const Picks& picks, const MapObject& object) {
    return std::any_of(picks.gates.begin(), picks.gates.end(),
                       [&](const GatePick& pick) { return matches(pick.objects, object); });
}

void apply_picks(Session& session, const Picks& picks, std::span<const MapObject> objects, Scene& scene) {
    Picker picker(session, objects, scene);
    for (const PointPick& pick : picks.points)
        picker.add_points(pick);
    if (picks.named_objects.value_or(true)) picker.add_named_objects();
    for (const GatePick& pick : picks.gates)
        picker.add_gates(pick);
}

}  // namespace walkbake
