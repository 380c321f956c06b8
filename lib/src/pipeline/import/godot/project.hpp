#pragma once

#include "document.hpp"

#include <walkbake/io/parallel.hpp>
#include <walkbake/io/session.hpp>

#include <map>
#include <memory>
#include <span>

namespace walkbake::godot {

struct Script;
struct TileSet;
struct Tree;

/// The files under one `project.godot`, by their references: `res://` and a path. Each is read when it is
/// first needed, and only once. Thread-safe.
class Project {
public:
    /// Without a project file in `root`, only paths are followed. Throws if that file is Godot 3's.
    Project(Session& session, std::string root);

    [[nodiscard]] const std::string& root() const { return root_; }
    [[nodiscard]] std::string path_of(std::string_view reference) const;
    [[nodiscard]] std::string reference_to(const std::string& path) const;
    /// The references of its files with that extension, sorted. It leaves out what Godot does.
    [[nodiscard]] std::vector<std::string> files_ending(std::string_view extension);
    /// Null if `project.godot` does not state it.
    [[nodiscard]] const Value* setting(std::string_view section, std::string_view key) const;

    [[nodiscard]] std::span<const Entry> settings_in(std::string_view section) const;

    /// The reference that a `uid://` stands for. Any other text, and an unknown uid, stays as it is.
    [[nodiscard]] std::string without_uid(std::string text);
    /// The file that an `ExtResource` means: by its uid if that is known, and else by its path. Empty for any
    /// other value.
    [[nodiscard]] std::string reference_in(const Value& value);
    /// The same for a path that is written in the file `from`.
    [[nodiscard]] static std::string reference_beside(std::string_view from, std::string_view path);

    /// Null if it cannot be read.
    [[nodiscard]] const Text* try_text(const std::string& reference);
    /// A scene or a resource. Throws if it is missing, binary or Godot 3's.
    [[nodiscard]] const Document& document(const std::string& reference, const Value* named_at = nullptr);
    /// The properties of the resource that `value` means, and its class. Throws if it means none.
    [[nodiscard]] std::pair<const Section*, std::string> resource(const Value& value);

    /// The script that `value` means, and then those that it extends, as far as they are there.
    [[nodiscard]] std::vector<const Script*> scripts(const Value& value);
    /// Null if it is not there.
    [[nodiscard]] const Script* script(const std::string& reference);
    [[nodiscard]] const TileSet& tile_set(const Value& value);
    [[nodiscard]] const Tree& tree(const std::string& reference);
    /// The same for a file that is open already, and may be only in memory.
    [[nodiscard]] const Tree& tree(const InputFile& file);

    /// The scenes outside `addons/` whose root may be the player, for a game that adds him by script.
    [[nodiscard]] const std::vector<const Tree*>& player_scenes();

private:
    using Names = std::map<std::string, std::string, std::less<>>;

    void list_files(const std::string& folder, bool is_linked, std::vector<std::string>& files);
    [[nodiscard]] const Text& text(const std::string& reference, const Value* named_at);
    /// From uids to references, as the files with that extension state them.
    [[nodiscard]] const Names& uids_in(std::string_view extension);
    [[nodiscard]] std::string resolve(const Section& declaration);
    [[nodiscard]] const Script* base_of(const Script& derived);

    Session session_;
    std::string root_;
    std::unique_ptr<const Document> settings_;
    Once<std::vector<std::string>, std::mutex> files_;
    Once<Names, std::mutex> classes_;
    Once<std::vector<const Tree*>, std::mutex> player_scenes_;
    OnceByKey<Names> uids_;
    OnceByKey<std::string> references_;
    OnceByKey<Text> texts_;
    OnceByKey<std::unique_ptr<const Document>> documents_;
    OnceByKey<std::shared_ptr<const Script>> scripts_;
    OnceByKey<std::shared_ptr<const TileSet>> tile_sets_;
    OnceByKey<std::shared_ptr<const Tree>> trees_;
};

using Projects = OnceByKey<std::shared_ptr<Project>>;

/// That of the nearest `project.godot` at or above `path`. Without one, the file's own folder stands in.
[[nodiscard]] std::shared_ptr<Project> project_around(Session& session, Projects& known,
                                                      const std::string& path);

inline constexpr const char* upgrade_from_godot_3 =
    "only Godot 4 is read, so convert the project by opening it there, and save its scenes";
inline constexpr const char* save_as_text = "save it as text in Godot, as a .tscn or a .tres";

}  // namespace walkbake::godot
