#pragma once

#include <walkbake/import/survey.hpp>

#include <map>

namespace walkbake::starter {

/// An object, and the map that holds it.
struct Found {
    std::size_t map = 0;
    const SurveyObject* object = nullptr;
};

/// A game's maps, to look names up in.
class Atlas {
public:
    explicit Atlas(std::span<const MapSurvey> maps);

    [[nodiscard]] std::span<const MapSurvey> maps() const { return maps_; }
    /// The map that `text` names, with or without a folder and a map's extension.
    [[nodiscard]] std::optional<std::size_t> map_named(std::string_view text) const;
    /// The first object of `map` that is a point called `name`.
    [[nodiscard]] const SurveyObject* point_named(std::size_t map, std::string_view name) const;
    /// The object with that id in `map`, or else the LDtk entity with it in any level.
    [[nodiscard]] std::optional<Found> with_id(std::size_t map, const std::string& id) const;

private:
    std::span<const MapSurvey> maps_;
    std::map<std::string, std::size_t> by_name_;  ///< In lower case.
    std::map<std::string, Found> entities_;
};

/// What a level calls the point of `object`. Empty if it is none.
[[nodiscard]] const std::string& point_name(const MapSurvey& map, const SurveyObject& object);

}  // namespace walkbake::starter
