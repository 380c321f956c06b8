// What is special to the nodes of a Godot scene: their shapes lie below them, and their fields hold paths.
#include "footprint.hpp"
#include "picker.hpp"

#include <walkbake/import/godot.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// Pixels. A door that is itself a wall is taken from beside it.
constexpr double bump_reach = 4;

/// The field of `object` that the first placeholder of `text` names, or null.
const Property* first_field_in(std::string_view text, const MapObject& object) {
    if (!has_placeholder(text)) return nullptr;
    text.remove_prefix(text.find('{') + 1);
    const std::string_view name = text.substr(0, text.find('}'));
    const std::vector<Property>& fields = object.traits.properties;
    const auto found = std::find_if(fields.begin(), fields.end(), [name](const Property& field) {
        return equal_ignoring_case(field.name, name);
    });
    return found == fields.end() ? nullptr : &*found;
}

int line_of_field(const Property* field) {
    return field != nullptr ? field->line : 0;
}

}  // namespace

void Picker::add_named_nodes() {
    for (const MapObject& object : objects_) {
        if (!object.node || uses_.contains(object.id)) continue;
        if (object.node->is_landmark) {
            add_point(object.id, object, {});
        } else {
            scene_.scenery.push_back({object.id, anchor_of(object.figure), object.place});
        }
    }
}

std::optional<Area> Picker::area_of_figures(std::vector<Figure> figures, const MapObject& object,
                                            const Pick& pick) {
    Rect reach;
    for (Figure& figure : figures)
        reach = hull(reach,
                     intersection(reach_of(figure = figure.moved(pick.offset)), Rect::at({}, *scene_.size)));
    charge_area(reach, pick);
    return footprint_of(figures, scene_, object.place);
}

void Picker::start_at_node(LinkSpec& link, const LinkEntry& entry, const MapObject& object) {
    const NodeShapes& shapes = *object.node->shapes;
    std::vector<Figure> figures = shapes.areas_of(object.node->index);
    const bool senses_player = shapes.senses_player(object.node->index);
    link.node_at = link.at;
    link.is_pickup = !figures.empty() && !senses_player;
    // Under tile movement a script tests for the door's cell.
    const bool has_cell =
        scene_.movement == Movement::tiles && object.node->index != 0 && object.traits.type.ends_with("2D");
    if (link.anywhere || (figures.empty() && has_cell)) return;

    const bool is_by_script = entry.states_trigger && link.trigger == Trigger::choice;
    if (scene_.movement == Movement::pixels && !is_by_script)
        link.why_deaf = shapes.why_deaf(object.node->index);
    if (!entry.states_trigger && !senses_player && !object.is_part) link.trigger = Trigger::choice;
    const bool is_a_spot =
        object.traits.type == "Marker2D" || object.traits.type == "Area2D" || link.within > 0;
    if (figures.empty() && !is_a_spot) {
        if (object.node->index != 0) figures = shapes.walls_under(object.node->index);
        link.anywhere = figures.empty() && link.trigger == Trigger::choice;
        if (!figures.empty() && link.units == PointUnits::pixels) link.within = bump_reach;
    }
    if (figures.empty()) return;
    // An area that does not sense the player is sensed by him, from an arm's length.
    if (link.is_pickup && link.within == 0 && link.trigger == Trigger::choice)
        link.within = link.units == PointUnits::cells ? 0.5 : scene_.tile_size.value_or(0) / 2.0;
    const Rect first = reach_of(figures.front()).moved(entry.objects->offset);
    if (!first.contains(link.at)) link.at = first.corner() + Point{first.w / 2, first.h / 2};
    link.from = area_of_figures(std::move(figures), object, *entry.objects).value_or(first);
}

void Picker::note_field_lines(LinkSpec& link, const Pick& to, const MapObject& object) {
    for (const Pick::Test& test : to.tests)
        for (const Pattern& value : test.any_of)
            if (const int line = line_of_field(first_field_in(value.text(), object)); line > 0)
                (test.key == Pick::Key::level ? link.map_line : link.point_line) = line;
}

void Picker::lead_node_to(LinkSpec& link, const Mention& to, const Found& found) {
    const MapObject& object = *found.object;
    const std::size_t colon = to.text.rfind(':');
    const bool has_point = colon != std::string::npos && to.text.compare(colon, 3, "://") != 0;
    std::string map = has_point ? to.text.substr(0, colon) : "";
    std::string point = has_point ? to.text.substr(colon + 1) : to.text;
    if (!has_point && is_godot_reference(fill_in(point, found.match).texts.front())) std::swap(map, point);

    const Property* field = first_field_in(point, object);
    link.map_line = line_of_field(first_field_in(map, object));
    link.point_line = line_of_field(field);
    if (const std::string key = MatchTally::key_of(to.place); field != nullptr || !has_placeholder(point)) {
        scope_.tally.hit(key);
    } else if (!fill_in_joined(point, found.match)) {
        const Error unknown(to.place, "no door has a field to fill in " + quote(point),
                            "check the field's name");
        scope_.tally.miss(key, scene_.name, [&] { return Miss{Miss::Weight::doubt, unknown}; });
    }

    // Godot saves no property that is empty, and such a door leads to where its scene has the player.
    const FilledText filled = fill_in(point, found.match);
    std::string node = filled.complete || map.empty() ? filled.texts.front() : "";
    const bool is_path = field != nullptr && field->kind == Property::Kind::node_path;
    const bool is_unique_name = node.starts_with('%');
    if (!map.empty()) map = fill_in(map, found.match).texts.front();
    std::string from_door = platform::normal_form(object.id + "/" + node);
    if (from_door.size() > 1 && from_door.ends_with('/')) from_door.pop_back();
    // A door that names its own scene may count from itself, as one that names none does.
    const bool stays = is_path && !node.empty() && map.starts_with("res://") &&
                       ("/" + scene_.file).ends_with(map.substr(map.find('/') + 1)) &&
                       std::any_of(objects_.begin(), objects_.end(),
                                   [&](const MapObject& other) { return other.id == from_door; });
    if (is_unique_name) {
        node.erase(0, 1);
    } else if ((is_path && map.empty()) || node.starts_with("..") || stays) {
        node = from_door;
    }
    if (!map.empty()) map += ":";
    link.to = {map + node, object.place, link.units, frame_for(to.text, object)};
    link.to.is_whole_path =
        !is_unique_name && (is_path || (field && field->value.find('/') != std::string::npos));
}

}  // namespace walkbake
