#include "picker.hpp"

#include "footprint.hpp"
#include "tile_groups.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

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

/// The pixels that `figure` lies on. At least one.
Rect box_of_figure(const Figure& figure) {
    Rect box = reach_of(figure);
    // The reach takes in the pixel that a right or bottom edge only touches.
    const std::vector<Vec> outline = outline_of(figure);
    const auto ends_before = [&](double Vec::*axis, int end) {
        return std::all_of(outline.begin(), outline.end(), [&](Vec corner) { return corner.*axis <= end; });
    };
    if (box.w > 1 && ends_before(&Vec::x, box.right() - 1)) --box.w;
    if (box.h > 1 && ends_before(&Vec::y, box.bottom() - 1)) --box.h;
    return box;
}

/// `chest` for `Chest2`.
std::string without_digits(const std::string& name) {
    std::string rest = lower(name);
    std::erase_if(rest, [](char c) { return c >= '0' && c <= '9'; });
    return rest;
}

}  // namespace

Picker::Picker(Session& session, const PickScope& scope, std::span<const MapObject> objects, Scene& scene)
    : session_(session), scope_(scope), objects_(objects), scene_(scene) {
    for (const PointSpec& point : scene.points)
        ++uses_[point.name];
    for (const MapPart& part : scene.parts)
        level_zeros_.emplace(part.name.substr(part.name.rfind('/') + 1), part.zero);
}

void Picker::add_points(const PointPick& pick) {
    const std::string what = "point " + quote(pick.name);
    const bool is_one = pick.name.find('{') == std::string::npos;
    const std::vector<Found> found = find(pick.objects);
    if (is_one) require_one(found, pick.objects, what);
    const bool is_shared = scope_.is_world() && pick.objects.place.file != scene_.file;
    const bool may_lack = pick.objects.optional || is_shared;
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
    if (scene_.arrival) add_named_nodes();
    const Rect map = Rect::at({}, scene_.size.value_or(Size{limits::map_side, limits::map_side}));
    const auto is_inside = [&](const MapObject& object) { return map.contains(anchor_of(object.figure)); };
    std::vector<const MapObject*> named;
    std::set<std::string> names_inside;
    std::set<std::string> types_inside;
    for (const MapObject& object : objects_) {
        if (object.traits.name.empty() || object.is_tile_group || object.node ||
            uses_.contains(object.traits.name))
            continue;
        named.push_back(&object);
        if (!is_inside(object)) continue;
        names_inside.insert(without_digits(object.traits.name));
        if (!object.traits.type.empty()) types_inside.insert(object.traits.type);
    }
    for (const MapObject* object : named) {
        const Traits& traits = object->traits;
        // One chest outside the map, where others lie within it, is a mistake and no decoration.
        if (names_inside.contains(without_digits(traits.name)) || types_inside.contains(traits.type)) {
            add_point(traits.name, *object, {});
        } else {
            scene_.scenery.push_back(point_spec(traits.name, *object, {}));
        }
    }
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
            for (const Reference& reference : references) {
                for (Mention& key : keys_for(reference, door, gate.units, "gate " + quote(gate.name))) {
                    keys.push_back(std::move(key.text));
                    if (key.frame) gate.frame = key.frame;
                }
            }
        };
        add_keys(pick.openers, gate.opened_by);
        add_keys(pick.shutters, gate.shut_by);
        if (gate.opened_by.empty() && gate.shut_by.empty()) continue;
        std::vector<Figure> walls =
            object.node ? object.node->shapes->walls_under(object.node->index) : std::vector<Figure>();
        std::optional<Area> area = walls.empty() ? area_of(object, pick.objects)
                                                 : area_of_figures(std::move(walls), object, pick.objects);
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
        const Miss verdict{scope_.weight_of_miss(pick.place, scene_.file), error};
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
        for (Match& match : matches_of_object(pick, object))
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
        if (pick.of_tiles == object.is_tile_group) pieces.push_back(&object);
    return {pick.place,
            fmt::format("no {} of {} matches {}", pick.of_tiles ? "tile" : "object",
                        in_this_map ? scene_.file : "any map", what),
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

PointSpec Picker::point_spec(const std::string& name, const MapObject& object, const Pick& pick) {
    PointSpec spec{name, anchor_of(object.figure) + pick.offset, object.place};
    spec.is_all_of_area = pick.area;
    if (pick.area || object.runs) {
        spec.area = area_or_box(object, pick);
    } else if (object.reached_from && pick.offset == Point{}) {
        spec.area = area_of_cells(*object.reached_from, *scene_.unit_cell, object.place);
    } else if (const auto box = whole_box(object.figure.moved(pick.offset)); box && !box->empty()) {
        spec.area = *box;  // It takes no memory, so it does not count toward the limit.
    } else if (has_size(object.figure) || (object.node && object.traits.type != "CharacterBody2D" &&
                                           !object.node->shapes->areas_of(object.node->index).empty())) {
        spec.area = area_of(object, pick);
    }
    // An offset says where the body stands, so there is nothing left to work out.
    if (!object.tile.empty() && !object.is_tile_group && pick.offset == Point{})
        spec.sprite = box_of_figure(object.figure);
    return spec;
}

void Picker::add_point(const std::string& name, const MapObject& object, const Pick& pick) {
    PointSpec spec = point_spec(name, object, pick);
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

TargetPick Picker::target_of(const Pick& pick, const Match& match) const {
    TargetPick target = fill_in(pick, match);
    for (Pick::Test& test : target.pick.tests) {
        if (test.key != Pick::Key::level || scope_.aliases == nullptr) continue;
        for (Pattern& value : test.any_of)
            if (const auto alias = scope_.aliases->find(value.text()); alias != scope_.aliases->end())
                value = Pattern::literal(stem_of(alias->second.text));
    }
    return target;
}

std::optional<EditorFrame> Picker::frame_for(std::string_view text, const MapObject& object) const {
    const std::string_view position = text.substr(text.rfind(':') + 1);
    if (!has_placeholder(position)) return std::nullopt;
    const auto level = level_zeros_.find(object.layer->level);
    const bool is_point_field = position.find(".cx}") != std::string_view::npos;
    return EditorFrame{level == level_zeros_.end() ? scene_.editor_zero : level->second,
                       is_point_field ? object.field_cell : 0};
}

std::vector<Mention> Picker::keys_for(const Reference& reference, const Found& owner, PointUnits units,
                                      const std::string& what) {
    const MapObject& object = *owner.object;
    std::vector<Mention> keys;
    if (const auto* place = std::get_if<Mention>(&reference)) {
        for (std::string& text : names_for(place->text, object, owner.match, place->place))
            keys.push_back({std::move(text), object.place, units, frame_for(place->text, object)});
        return keys;
    }

    const Pick& pick = std::get<Pick>(reference);
    const TargetPick target = target_of(pick, owner.match);
    std::vector<Found> found = target.complete ? find(target.pick) : std::vector<Found>();
    if (target.home)
        std::erase_if(found, [&](const Found& key) { return key.object->layer->level != *target.home; });
    require_one(found, pick, "what opens " + what);
    for (const Found& key : found)
        keys.push_back({point_for(*key.object, pick), object.place, units});
    if (keys.empty() && target.complete && scope_.is_world()) {
        const std::vector<std::string> places = scope_.find_in_world(target, units);
        if (places.size() > 1 && !pick.all) {
            throw Error(pick.place, fmt::format("what opens {} matches {}", what, quote_all(places)),
                        R"(narrow it with "fields", "level" or "id", or take them all with "all": true)");
        }
        for (const std::string& place : places)
            keys.push_back({place, object.place, units, EditorFrame{scene_.editor_zero}});
    }
    if (keys.empty() && !pick.optional) {
        const std::string where = scope_.is_world() ? "any map" : scene_.file;
        throw Error(scope_.is_world() ? object.place : pick.place,
                    fmt::format("no object of {} opens {}", where, what),
                    R"(add the object to the map, or "optional": true to its pick to leave this open)");
    }
    return keys;
}

void Picker::charge_area(Rect reach, const Pick& pick) {
    const std::int64_t pixels = reach.size().area();
    area_bits_ += scene_.tiles ? pixels / scene_.tiles->tiling.cell_size.area() : pixels;
    if (area_bits_ > limits::map_pixels)
        throw Error(pick.place, "these objects together are larger than any map may be",
                    "pick fewer objects");
}

std::optional<Area> Picker::area_of(const MapObject& object, const Pick& pick) {
    if (std::vector<Figure> areas =
            object.node ? object.node->shapes->areas_of(object.node->index) : std::vector<Figure>();
        !areas.empty())
        return area_of_figures(std::move(areas), object, pick);
    const Figure figure = object.figure.moved(pick.offset);
    if (object.is_blob()) {
        charge_area(bounds_of_group(object), pick);
    } else if (scene_.size) {
        const Rect reach = object.runs ? bounds_of_group(object) : reach_of(figure);
        charge_area(intersection(reach, Rect::at({}, *scene_.size)), pick);
    }
    if (object.runs) return area_of_group(object, pick.offset);
    return footprint_of({&figure, 1}, scene_, object.place);
}

Area Picker::area_or_box(const MapObject& object, const Pick& pick) {
    return area_of(object, pick).value_or(box_of_figure(object.figure).moved(pick.offset));
}

}  // namespace walkbake
