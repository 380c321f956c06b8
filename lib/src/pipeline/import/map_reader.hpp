#pragma once

#include "editor/editor_map.hpp"
#include "import_run.hpp"

namespace walkbake {

class TerrainPainter;

/// One map of a run, with its level file, the config and the flags put together.
class MapReader {
public:
    /// Opens the map, and reads its level file if it has one.
    MapReader(Session& session, const MapSource& source, const ImportOptions& options, ImportRun& run);

    [[nodiscard]] const LevelFile& level() const { return level_; }
    [[nodiscard]] bool is_editors() const;
    [[nodiscard]] bool is_godot() const { return format_ == MapFormat::godot; }
    /// Whether it can have objects at all. Other maps may share a config with those that do.
    [[nodiscard]] bool may_have_objects() const;

    /// A scene without points, links and picked gates, and the objects that those are made of.
    struct Contents {
        Scene scene;
        std::vector<MapObject> objects;
    };
    [[nodiscard]] Contents read(const PickScope& scope, Explanation* explanation);

    /// Only for an editor's map. It refers to this reader.
    [[nodiscard]] EditorMap read_editor_map(Movement movement);
    [[nodiscard]] Sheets& sheets() { return *sheets_; }
    /// Where the objects file called `name` would lie, if there is one.
    [[nodiscard]] std::optional<std::string> find_object_file(const std::string& name) const;

private:
    void read_editor(const PickScope& scope, Explanation* explanation, Contents& contents);
    void read_other(const PickScope& scope, Explanation* explanation, Contents& contents);
    void review_editor_flags() const;
    void review_solid_flag(const EditorMap& map, const TerrainPainter& painter) const;
    void warn_of_idle_choices(const PickScope& scope);
    void settle_unit(Scene& scene) const;
    [[nodiscard]] std::vector<MapObject> read_loose_objects(const PickScope& scope, const Scene& scene);
    /// Puts the level file on top of what was found.
    void build_on(Scene& scene) const;

    Session& session_;
    const MapSource& source_;
    const ImportOptions& options_;
    ImportRun& run_;
    InputFile own_;
    InputFile file_;  ///< The same, or the map that its level file builds on.
    MapFormat format_;
    LevelFile level_;
    std::optional<Sheets> sheets_;
};

}  // namespace walkbake
