#pragma once

#include "picks/entries.hpp"
#include "picks/object_file.hpp"
#include "terrain/rule_index.hpp"

#include <map>
#include <set>

namespace walkbake {

/// A point as a file gives it.
struct WrittenPoint {
    std::string name;
    Point at;
    PointUnits units = PointUnits::pixels;
    Place place;
};

/// What a level file, a `--config` file or a world file says.
struct LevelFile {
    Scene scene;  ///< Without points and links. The `rect` of each gate is still in that gate's units.
    std::vector<WrittenPoint> points;
    std::optional<bool> invert;
    std::optional<Movement> movement;
    SolidChoice solid;                     ///< For whatever an image leaves unsaid.
    std::shared_ptr<const Legend> legend;  ///< For the solid layers that do not say which pixels count.
    std::optional<Mention> map;            ///< The path of the map of another format that it builds on.
    EditorChoice editor;
    std::shared_ptr<const TerrainRules> terrain;
    std::optional<bool> rotate_objects;
    std::optional<ObjectFile> object_file;
    Picks picks;
    PointUnits units = PointUnits::pixels;

    // Only a world file has these.
    std::vector<Mention> maps;           ///< Paths.
    std::map<std::string, Layer> rooms;  ///< Those that are written as a layer, by their canonical paths.
    std::vector<Mention> start;
    std::map<std::string, Mention> aliases;
    bool is_for_more_maps = false;  ///< It serves as a config, so its terrain rules need not all match.
};

[[nodiscard]] LevelFile read_level_file(Session& session, const InputFile& file);
[[nodiscard]] LevelFile read_world_file(Session& session, const InputFile& file);
/// Empty if `options` name none. It may be a world file.
[[nodiscard]] LevelFile read_config(Session& session, const ImportOptions& options);

/// Appends the value of a level file's `rules` key. Names are looked up later, by `check`.
void read_rules(const Json& rules, Rules& into, PointUnits units);

/// Whether `choice` says by itself what blocks, so that no terrain rules apply.
[[nodiscard]] bool chooses_walls(const EditorChoice& choice);
/// `choice`, with what it leaves unsaid taken from `fallback`.
[[nodiscard]] EditorChoice over(EditorChoice choice, const EditorChoice& fallback);

/// Puts `defaults` under what `level` says, all but its points: those give way to a map's named objects too.
void put_under(LevelFile& level, const LevelFile& defaults);

/// Adds those of `defaults` whose names are not yet in `items`.
template <class Named>
void add_unless_named(std::vector<Named>& items, const std::vector<Named>& defaults) {
    std::set<std::string> taken;
    for (const Named& item : items)
        taken.insert(item.name);
    for (const Named& item : defaults) {
        if (!taken.contains(item.name)) items.push_back(item);
    }
}

}  // namespace walkbake
