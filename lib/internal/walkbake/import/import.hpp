#pragma once

#include <walkbake/io/input.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/options.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

namespace ldtk {
struct Project;
}
struct ImportRun;

/// One map of a run.
struct MapSource {
    std::string name;                       ///< What `{name}` stands for. No two of a run make one file name.
    std::vector<std::string> files;         ///< Several only if they are image layers.
    std::optional<std::string> level = {};  ///< Which level or world of an LDtk project.
    /// That project, if it has been parsed already, so that its levels need not each do so.
    std::shared_ptr<const ldtk::Project> project = {};
    /// What the maps of one `list_maps` share: the config or world file, the tilesets read so far, and which
    /// rules and picks have matched. Threads may import different maps of it at once.
    std::shared_ptr<ImportRun> run = {};
    bool may_be_left_out = false;              ///< If it cannot be read, its world is played without it.
    std::optional<InputFile> unsaved = {};     ///< Its file, if that is only in memory.
    std::vector<std::string> references = {};  ///< For a Godot scene: its `res://` path, and its uid.
};

/// Which files of a folder count as images.
[[nodiscard]] bool has_image_extension(const std::string& path);

/// The maps that a command's arguments mean, in a fixed order, and at least one.
/// Among several maps, one that cannot be read is still listed: importing it gives the error.
[[nodiscard]] std::vector<MapSource> list_maps(Session& session, std::span<const std::string> arguments,
                                               const ImportOptions& options);

/// Any kind of map, with `options` applied. A `.wbk` gives a scene of kind `wbk` that holds only what
/// `options.config` adds; the loader reads the rest in place.
[[nodiscard]] Scene import_scene(Session& session, const MapSource& source, const ImportOptions& options);

/// Call it after the last map of one `list_maps`. It warns of each rule and pick that matched nothing in any
/// of them, and returns those warnings that are doubts, as `Scene::doubts` are. Throws if `--where` names a
/// property that no map has. It does nothing unless every map was imported, nor for a single map, which
/// `import_scene` has judged already.
std::vector<Error> finish_import(Session& session, std::span<const MapSource> sources);

}  // namespace walkbake
