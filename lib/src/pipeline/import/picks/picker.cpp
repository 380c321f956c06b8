#include "picker.hpp"

#include "footprint.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// Throws at `place` if `object` lacks a field.
std::vector<std::string> names_for(const std::string& text, const MapObject& object, const Match& match,
                                   const Place& place) {
    FilledText filled = fill_in(text, match);
    if (!filled.complete) {
        throw Error(place, fmt::format("{} has nothing to fill in {}", describe(object), quote(text)),
                    R"(pick only objects that have the field, with "fields": {"NAME": "*"})");
    }
    return std::move(filled.texts);
}

bool has_size(const Figure& figure) {
    return !figure.points.empty() || (figure.size.x > 0 && figure.size.y > 0);
}

}  // namespace

Picker::Picker(Session& session, const PickScope& scope, std::span<const MapObject> objects, Scene& scene)
    : session_(session), scope_(scope), objects_(objects), scene_(scene) {
    for (const PointSpec& point : scene.points)
        ++uses_[point.name];
}

void Picker::add_points(const PointPick& pick) {
    const std::string what = "point " + quote(pick.name);
    const bool is_one = pick.name.find('{') == std::string::npos;
    const std::vector<Found> found = find(pick.objects);
    if (is_one) require_one(found, pick.objects, what);
    const bool may_lack = pick.objects.optional || scope_.is_world();
    if (found.empty() && is_one && !may_lack) throw no_match(pick.objects, what, true);
    count(pick.objects, !found.empty(), what);
    if (may_lack) scene_.optional_points.push_back(starred(pick.name));

    const std::map<std::string, int> earlier = uses_;
    for (const auto& [object, match] : found) {
        const std::string name = names_for(pick.name, *object, match, pick.objects.place).front();
        if (!earlier.contains(name)) add_point(name, *object, pick.objects);
    }
}

void Picker::add_named_objects() {
    const std::map<std::string, int> earlier = uses_;
    const Rect map = Rect::at({}, scene_.size.value_or(Size{limits::map_side, limits::map_side}));
    std::vector<std::string> outside;
    for (const MapObject& object : objects_) {
        if (object.traits.name.empty() || earlier.contains(object.traits.name)) continue;
        if (map.contains(anchor_of(object.figure))) {
            add_point(object.traits.name, object, {});
        } else {
            outside.push_back(describe(object));
        }
    }
    if (!outside.empty() && !scope_.is_world())
        session_.note({scene_.file}, "outside the map, so not points: " + quote_all(outside));
}

void Picker::add_gates(const GatePick& pick) {
    const Place& place = pick.objects.place;
    const std::vector<Found> found = find(pick.objects);
    count(pick.objects, !found.empty(), "this gate");
    for (const Found& door : found) {
        const MapObject& object = *door.object;
        GateSpec gate = pick.gate;
        gate.name =
            pick.name.empty() ? describe(object) : names_for(pick.name, object, door.match, place).front();
        gate.place = object.place;
        const auto add_keys = [&](const std::vector<Reference>& references, std::vector<std::string>& keys) {
            for (const Reference& reference : references)
                for (std::string& key : keys_for(reference, door, gate.units, "gate " + quote(gate.name)))
                    keys.push_back(std::move(key));
        };
        add_keys(pick.openers, gate.opened_by);
        add_keys(pick.shutters, gate.shut_by);
        if (gate.opened_by.empty() && gate.shut_by.empty()) continue;
        std::optional<Area> area = area_of(object, pick.objects);
        if (!area) {
            throw Error(place, describe(object) + " covers no pixel of the map, so it cannot be a gate",
                        "give it a size in the editor");
        }
        gate.area = *std::move(area);
        scene_.gates.push_back(std::move(gate));
    }
}

void Picker::add_without_objects(const Picks& picks) {
    // A baked map holds what was picked.
    const bool is_baked = scene_.kind == MapKind::wbk;
    const auto miss = [&](const Pick& pick) {
        if (pick.optional || is_baked) return;
        const Error error(pick.place, "this pick matches nothing, since " + scene_.file + " has no objects",
                          R"(give it some with "objects", or add "optional": true)");
        // A config may be meant for other maps as well, which do have objects.
        const bool is_meant_here = pick.place.file == scene_.file || scope_.is_world();
        const Miss verdict{is_meant_here ? Miss::Weight::doubt : Miss::Weight::warning, error};
        // The name sorts last, so that what a map with objects has to say comes first.
        scope_.tally.miss(MatchTally::key_of(pick.place), "~" + scene_.name, [&] { return verdict; });
    };
    for (const PointPick& pick : picks.points) {
        miss(pick.objects);
        if (pick.objects.optional || scope_.is_world()) scene_.optional_points.push_back(starred(pick.name));
    }
    for (const GatePick& pick : picks.gates)
        miss(pick.objects);
    for (const LinkEntry& entry : picks.links) {
        if (entry.objects) {
            miss(*entry.objects);
        } else {
            add_written_link(entry);
        }
    }
}

std::vector<Picker::Found> Picker::find(const Pick& pick) const {
    std::vector<Found> found;
    for (const MapObject& object : objects_) {
        for (Match& match : matches_of(pick, object))
            found.push_back({&object, std::move(match)});
    }
    return found;
}

void Picker::require_one(const std::vector<Found>& found, const Pick& pick, const std::string& what) const {
    if (found.empty() || found.front().object == found.back().object || pick.all) return;
    std::vector<std::string> list;
    for (const Found& one : found)
        list.push_back(describe(*one.object));
    const std::string where = scope_.is_alone ? "" : " of " + scene_.file;
    throw Error(pick.place,
                fmt::format("{} matches {} objects{}: {}", what, found.size(), where, quote_all(list)),
                R"(narrow it with "fields", "level" or "id", or take them all with "all": true)");
}

Error Picker::no_match(const Pick& pick, const std::string& what, bool in_this_map) const {
    std::vector<const Piece*> pieces;
    for (const MapObject& object : objects_)
        pieces.push_back(&object);
    return {pick.place,
            fmt::format("no object of {} matches {}", in_this_map ? scene_.file : "any map", what),
            hint_for(pick, pieces)};
}

void Picker::count(const Pick& pick, bool matched, const std::string& what) {
    if (pick.optional) return;
    const std::string key = MatchTally::key_of(pick.place);
    if (matched) {
        scope_.tally.hit(key);
        return;
    }
    scope_.tally.miss(key, scene_.name, [&] {
        return Miss{Miss::Weight::doubt, no_match(pick, what, scope_.is_alone)};
    });
    if (!scope_.is_alone && !scope_.is_world()) warn_of(session_, no_match(pick, what, true));
}

void Picker::add_point(const std::string& name, const MapObject& object, const Pick& pick) {
    PointSpec spec{name, anchor_of(object.figure) + pick.offset, object.place};
    spec.is_all_of_area = pick.area;
    if (pick.area) {
        spec.area = area_or_point(object, pick);
    } else if (const auto box = whole_box(object.figure.moved(pick.offset)); box && !box->empty()) {
        spec.area = *box;  // It takes no memory, so it does not count toward the limit.
    } else if (has_size(object.figure)) {
        spec.area = area_of(object, pick);
    }
    // Each value that `parse` reads is a match, and several may give one name.
    const auto [first, end] = points_.equal_range(&object);
    if (std::any_of(first, end, [&](const auto& entry) { return entry.second.name == name; })) return;
    points_.emplace(&object, NamedPoint{name, spec.at});
    ++uses_[name];
    scene_.points.push_back(std::move(spec));
}

std::string Picker::point_for(const MapObject& object, const Pick& pick) {
    const Point at = anchor_of(object.figure) + pick.offset;
    for (auto [entry, end] = points_.equal_range(&object); entry != end && !pick.area; ++entry) {
        const NamedPoint& point = entry->second;
        if (uses_[point.name] == 1 && point.at == at) return point.name;
    }
    std::string name = describe(object, pick.offset);
    if (!uses_.contains(name)) add_point(name, object, pick);
    return name;
}

std::vector<std::string> Picker::keys_for(const Reference& reference, const Found& owner, PointUnits units,
                                          const std::string& what) {
    if (const auto* place = std::get_if<Mention>(&reference))
        return names_for(place->text, *owner.object, owner.match, place->place);

    const Pick& pick = std::get<Pick>(reference);
    const TargetPick target = fill_in(pick, owner.match);
    std::vector<Found> found = target.complete ? find(target.pick) : std::vector<Found>();
    if (target.home)
        std::erase_if(found, [&](const Found& key) { return key.object->layer->level != *target.home; });
    require_one(found, pick, "what opens " + what);
    std::vector<std::string> keys;
    for (const Found& key : found)
        keys.push_back(point_for(*key.object, pick));
    if (keys.empty() && target.complete && scope_.is_world()) keys = scope_.find_in_world(target, units);
    if (keys.size() > 1 && found.empty() && !pick.all) {
        throw Error(pick.place, fmt::format("what opens {} matches {}", what, quote_all(keys)),
                    R"(narrow it with "fields", "level" or "id", or take them all with "all": true)");
    }
    if (keys.empty() && !pick.optional) {
        const std::string where = scope_.is_world() ? "any map" : scene_.file;
        throw Error(scope_.is_world() ? owner.object->place : pick.place,
                    fmt::format("no object of {} opens {}", where, what),
                    R"(add the object to the map, or "optional": true to its pick to leave this open)");
    }
    return keys;
}

std::optional<Area> Picker::area_of(const MapObject& object, const Pick& pick) {
    const Figure figure = object.figure.moved(pick.offset);
    if (scene_.size) {
        const std::int64_t pixels = intersection(reach_of(figure), Rect::at({}, *scene_.size)).size().area();
        area_bits_ += scene_.tiles ? pixels / scene_.tiles->tiling.cell_size.area() : pixels;
    }
    if (area_bits_ > limits::map_pixels)
        throw Error(pick.place, "these objects together are larger than any map may be",
                    "pick fewer objects");
    return footprint_of(figure, scene_, object.place);
}

Area Picker::area_or_point(const MapObject& object, const Pick& pick) {
    return area_of(object, pick).value_or(Rect::at(anchor_of(object.figure) + pick.offset, {1, 1}));
}

}  // namespace walkbake
