#include "atlas.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

namespace walkbake::starter {

Atlas::Atlas(std::span<const MapSurvey> maps) : maps_(maps) {
    for (std::size_t map = 0; map < maps.size(); ++map) {
        by_name_.emplace(lower(maps[map].name), map);
        if (maps[map].kind != MapKind::ldtk) continue;
        for (const SurveyObject& object : maps[map].objects)
            entities_.emplace(object.id, Found{map, &object});
    }
}

std::optional<std::size_t> Atlas::map_named(std::string_view text) const {
    std::string name = lower(trim(text.substr(text.find_last_of("/\\") + 1)));
    // `town.ogg` is the town's music, and no way there.
    for (const std::string_view extension : {".tmx", ".tmj", ".json", ".ldtkl", ".lua", ".tscn", ".xml"})
        if (name.ends_with(extension)) name.resize(name.size() - extension.size());
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return std::nullopt;
    return found->second;
}

const SurveyObject* Atlas::point_named(std::size_t map, std::string_view name) const {
    for (const SurveyObject& object : maps_[map].objects)
        if (!name.empty() && point_name(maps_[map], object) == name) return &object;
    return nullptr;
}

std::optional<Found> Atlas::with_id(std::size_t map, const std::string& id) const {
    if (const auto found = entities_.find(id); found != entities_.end()) return found->second;
    for (const SurveyObject& object : maps_[map].objects)
        if (object.id == id) return Found{map, &object};
    return std::nullopt;
}

const std::string& point_name(const MapSurvey& map, const SurveyObject& object) {
    return map.kind == MapKind::ldtk ? object.type : object.name;
}

}  // namespace walkbake::starter
