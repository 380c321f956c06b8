#pragma once

#include "editor/picks.hpp"

namespace walkbake {

/// What a level file or a `--config` file says.
struct LevelFile {
    Scene scene;
    std::optional<bool> invert;
    SolidChoice solid;               ///< For whatever an image leaves unsaid.
    std::optional<std::string> map;  ///< The map of another format that it builds on.
    Place map_place;
    EditorChoice editor;
    Picks picks;
};

[[nodiscard]] LevelFile read_level_file(const InputFile& file);

/// Empty if `options` name none.
[[nodiscard]] LevelFile read_config(Session& session, const ImportOptions& options);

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
