#pragma once

#include <walkbake/import/piece.hpp>
#include <walkbake/scene/rules.hpp>

namespace walkbake {

/// The value of a level's `objects`: a JSON or YAML file beside each map.
struct ObjectFile {
    std::string name;                 ///< `{name}` stands for the map's.
    std::optional<std::string> list;  ///< The key that holds the entries, if the file is more than those.
    PointUnits units = PointUnits::pixels;
    bool optional = false;  ///< No map need have one.
    Place place;
};

/// What `read_object_file` needs of the map.
struct ObjectHome {
    std::string level;
    Rect unit;  ///< The pixels of position (0,0), as the file's units count.
};

[[nodiscard]] ObjectFile read_object_file_key(const Json& json, PointUnits units);

/// The entries of `text`, in map pixels. It is JSON if its name says so, and YAML otherwise.
[[nodiscard]] std::vector<MapObject> read_object_file(Text text, const ObjectFile& spec,
                                                      const ObjectHome& home);

}  // namespace walkbake
