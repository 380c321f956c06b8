#include "import_run.hpp"
#include "rpg_maker/rpg_maker.hpp"

#include <walkbake/import/world_source.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

bool is_world_file(Session& session, const std::string& path) {
    // A larger file of another name is a map, and parsing it only to see that would double the time.
    constexpr std::uint64_t max_unnamed_bytes = 1 << 20;
    try {
        const InputFile file = session.open(path);
        const bool may_be = file.size() <= max_unnamed_bytes || lower(path).ends_with(".world.json");
        return may_be && format_of(file) == MapFormat::world;
    } catch (const Error&) {
        // Whoever reads it next reports that.
        return false;
    }
}

std::vector<std::string> world_files_in(Session& session, const std::string& folder) {
    std::vector<std::string> files = session.list_folder(folder);
    std::erase_if(files, [&](const std::string& path) {
        const std::string name = lower(file_name(path));
        if (name == "world.json") return !is_world_file(session, path);
        return name.starts_with('.') || !name.ends_with(".world.json");
    });
    return files;
}

/// Whether `listed`, an entry of a world's `maps`, takes in `path` or a map in it. Both are canonical.
bool takes_in(const std::string& listed, const std::string& path) {
    if (listed == path || platform::parent_of(listed) == path) return true;
    const std::string extension = extension_of(path);
    const std::string folder = file_name(listed) == "project.godot" ? platform::parent_of(listed) : listed;
    if (extension == ".tscn" && path.starts_with(platform::joined(folder, ""))) return true;
    return listed == platform::parent_of(path) &&
           (is_level_name(path) || extension == ".tmx" || extension == ".tmj" || extension == ".ldtk" ||
            is_tiled_export(path));
}

bool lists_all(Session& session, const std::string& world, std::span<const std::string> paths) {
    std::vector<std::string> listed;
    try {
        for (const Mention& map : read_world_file(session, session.open(world)).maps)
            listed.push_back(canonical_path(map.text));
    } catch (const Error&) {
        // Nobody asked for that file, so its faults are not this run's.
        return false;
    }
    return std::all_of(paths.begin(), paths.end(), [&](const std::string& path) {
        return std::any_of(listed.begin(), listed.end(),
                           [&](const std::string& map) { return takes_in(map, path); });
    });
}

/// Those above `path`, nearest first, up to the root of its repository, or else up to the working folder.
/// Empty if it lies in neither.
std::vector<std::string> project_folders_above(std::string path) {
    const std::string working = canonical_path(".");
    std::vector<std::string> folders;
    std::size_t within_working = 0;
    while (!platform::path_exists(platform::joined(path, ".git"))) {
        if (platform::parent_of(path) == path) {
            folders.resize(within_working);
            break;
        }
        path = platform::parent_of(path);
        folders.push_back(path);
        if (path == working) within_working = folders.size();
    }
    return folders;
}

/// Where the world of `path` may lie, in steps of falling likelihood: each folder above it, and then the
/// folders in each of those.
std::vector<std::vector<std::string>> places_for_world_of(const std::string& path) {
    const std::vector<std::string> above = project_folders_above(path);
    const std::string own = platform::is_folder(path) ? path : platform::parent_of(path);
    std::vector<std::vector<std::string>> steps{{own}, {platform::parent_of(own)}};
    for (const std::string& folder : above)
        if (folder != own && folder != platform::parent_of(own)) steps.push_back({folder});
    for (const std::string& folder : above) {
        std::vector<std::string>& inner = steps.emplace_back();
        for (const platform::FolderEntry& entry : platform::entries_of(folder))
            if (entry.is_folder && !entry.is_link && !entry.name.starts_with('.'))
                inner.push_back(platform::joined(folder, entry.name));
    }
    return steps;
}

std::vector<std::string> worlds_listing(std::span<const std::string> paths, const std::string& folder) {
    // What is only looked at must not count as an input of the run.
    Session unheard(1);
    try {
        std::vector<std::string> files = world_files_in(unheard, folder);
        std::erase_if(files, [&](const std::string& file) { return !lists_all(unheard, file, paths); });
        return files;
    } catch (const Error&) {
        return {};  // A folder can be read where another near it cannot.
    }
}

std::optional<std::string> world_file_listing(Session& session, std::span<const std::string> arguments) {
    const std::string& first = arguments.front();
    std::vector<std::string> paths;
    for (const std::string& path : arguments)
        paths.push_back(canonical_path(platform::is_folder(path) ? path + "/." : path));
    const bool is_relative = platform::parts_of(first).root.empty();
    for (const std::vector<std::string>& folders : places_for_world_of(paths.front())) {
        std::vector<std::string> files;
        for (const std::string& folder : folders)
            for (const std::string& file : worlds_listing(paths, folder))
                files.push_back(is_relative ? platform::relative_to(file, canonical_path(".")) : file);
        if (files.empty()) continue;
        if (files.size() > 1)
            throw Error({first}, "these maps are part of the worlds " + quote_all(files),
                        "name the one to check, or give it as --config");
        session.note({first}, "checking these maps within their world, " + quote(files.front()));
        return files.front();
    }
    return std::nullopt;
}

bool has_own_rules(const std::string& path) {
    if (!is_level_name(path)) return false;
    Session unheard(1);
    try {
        return !read_level_file(unheard, unheard.open(path)).scene.rules.empty();
    } catch (const Error&) {
        return false;  // Whoever reads it next reports that.
    }
}

/// `game` for `game.world.json`.
std::string world_name_of(const std::string& path) {
    const std::string stem = stem_of(path);
    return extension_of(stem) == ".world" ? stem_of(stem) : stem;
}

/// Moves out of `config` what is said of the world as a whole, and not of each map.
void take_from_config(LevelFile& config, WorldSource& world) {
    world.start = std::move(config.start);
    world.rules = std::exchange(config.scene.rules, {});
    world.traces = std::exchange(config.scene.traces, {});
    world.end = std::exchange(config.scene.end, {});
    world.units = config.units;
    world.aliases = config.aliases;
    for (const LinkEntry& entry : config.picks.links) {
        if (entry.objects) continue;
        if (std::holds_alternative<Area>(entry.link.from) && !entry.link.from_map)
            throw Error(entry.link.place, R"(in a world, a "rect" lies in one map)", R"(name it with "map")");
        world.links.push_back(written_link(entry));
    }
    std::erase_if(config.picks.links, [](const LinkEntry& entry) { return !entry.objects; });
}

/// The places at which a world file has the player start or land, besides those of the game's own events.
std::vector<Mention> entries_of(Session& session, const WorldSource& world, const ImportRun& run,
                                const ImportOptions& options) {
    std::vector<Mention> entries = world.start;
    std::vector<LinkSpec> links = world.links;
    TargetIndex targets;
    Session unheard = session.fork(1);
    const auto pixel_in = [&](std::size_t map, Point at) {
        return Mention{fmt::format("{}:{},{}", world.maps[map].name, at.x, at.y)};
    };
    for (std::size_t map = 0;
         map < world.maps.size() && (run.keeps_targets || !run.config.picks.links.empty()); ++map) {
        try {
            const Scene scene = import_scene(unheard, world.maps[map], options);
            targets.add(map, scene.link_targets);
            for (const LinkSpec& link : scene.links) {
                if (!link.story) links.push_back(link);
                if (link.both) entries.push_back(pixel_in(map, link.at));
            }
        } catch (const Error&) {
            continue;  // Importing it reports why.
        }
    }
    for (const LinkSpec& link : links) {
        entries.push_back(link.to);
        if (const auto* from = std::get_if<Mention>(&link.from); from != nullptr && link.both)
            entries.push_back(*from);
        for (const auto& target :
             link.to_pick ? targets.find(*link.to_pick) : std::vector<TargetIndex::Target>())
            entries.push_back(pixel_in(target.map, target.at));
    }
    return entries;
}

/// If the world has a map of an RPG Maker game, follows that game's events. Returns where it begins.
std::optional<Mention> play_rpg_maker(Session& session, const WorldSource& world, ImportRun& run,
                                      const ImportOptions& options) {
    for (const MapSource& map : run.maps) {
        const std::string& file = map.files.front();
        if (rpg_maker::map_number(file) && run.format_of(session.open(file)) == MapFormat::rpg_maker)
            return rpg_maker::play_game(session, run.files, file, run.config.terrain.get(),
                                        entries_of(session, world, run, options));
    }
    return std::nullopt;
}

/// Without a `file`, `path` is the folder of an RPG Maker project.
WorldSource read_world(Session& session, const std::string& path, const InputFile* file,
                       const ImportOptions& options) {
    const bool is_folder = file == nullptr;
    if (options.each)
        session.flag_idle(
            "--each",
            {{path}, "--each changes nothing here: in a world each image is a map", "leave it out"});
    const auto run = std::make_shared<ImportRun>(session, options);
    run->is_world = true;
    WorldSource world;
    world.file = path;
    world.name = is_folder ? file_name(canonical_path(path + "/.")) : world_name_of(path);
    std::vector<std::string> paths{path};
    if (!is_folder) {
        LevelFile own = read_world_file(session, *file);
        if (options.config && canonical_path(*options.config) == canonical_path(path)) run->config = {};
        put_under(own, run->config);
        add_unless_named(own.points, run->config.points);
        paths.clear();
        for (const Mention& map : own.maps) {
            if (!platform::path_exists(map.text))
                throw Error(map.place, "there is no file or folder " + quote(map.text), "check the path");
            paths.push_back(map.text);
        }
        run->config = std::move(own);
    }
    run->keeps_targets = run->config.picks.look_up_targets();
    take_from_config(run->config, world);
    world.maps = list_maps_for(session, paths, options, run);

    const auto start = play_rpg_maker(session, world, *run, options);
    if (!world.start.empty()) return world;
    if (!start) {
        throw Error({path}, "this world has no start",
                    is_folder ? "set the player's starting position in RPG Maker"
                              : R"(add "start": "MAP:POINT")");
    }
    world.start = {*start};
    return world;
}

}  // namespace

WorldSource read_world(Session& session, const InputFile& file, const ImportOptions& options) {
    return read_world(session, file.path(), &file, options);
}

void require_link_count(std::size_t count, const Place& place) {
    if (count > limits::world_links)
        throw Error(place, fmt::format("a world has at most {} links", limits::world_links),
                    "part it into several worlds");
}

std::optional<std::string> world_file_in(Session& session, const std::string& folder) {
    const std::vector<std::string> files = world_files_in(session, folder);
    if (files.size() > 1)
        throw Error({folder}, "the folder holds the world files " + quote_all(files), "name one of them");
    return files.empty() ? std::nullopt : std::optional(files.front());
}

std::optional<WorldSource> find_world(Session& session, std::span<const std::string> arguments,
                                      const ImportOptions& options) {
    if (arguments.size() != 1) return std::nullopt;
    const std::string& path = arguments.front();
    if (!platform::is_folder(path)) {
        if (!is_world_file(session, path)) return std::nullopt;
        return read_world(session, session.open(path), options);
    }
    if (const auto file = world_file_in(session, path))
        return read_world(session, session.open(*file), options);
    if (!rpg_maker::data_folder_in(path)) return std::nullopt;
    return read_world(session, path, nullptr, options);
}

std::optional<std::string> world_file_around(Session& session, std::span<const std::string> arguments,
                                             const ImportOptions& options) {
    if (options.config) {
        if (!is_world_file(session, *options.config)) return std::nullopt;
        // Another world takes this one as a plain config.
        const std::string& first = arguments.front();
        const bool is_another = arguments.size() == 1 && extension_of(first) == ".json" &&
                                !is_level_name(first) && is_world_file(session, first);
        return is_another ? std::nullopt : options.config;
    }
    const auto stands_alone = [&](const std::string& path) {
        if (platform::is_folder(path)) return world_file_in(session, path).has_value();
        return !platform::path_exists(path) || has_own_rules(path);
    };
    if (std::any_of(arguments.begin(), arguments.end(), stands_alone)) return std::nullopt;
    return world_file_listing(session, arguments);
}

WorldSource WorldSource::of(Scene scene) {
    WorldSource world{scene.name, scene.file, {{scene.name, {scene.file}}}};
    world.is_lone = true;
    world.scene = std::make_shared<const Scene>(std::move(scene));
    return world;
}

std::vector<WorldSource> list_worlds(Session& session, std::span<const std::string> arguments,
                                     const ImportOptions& options) {
    if (auto world = find_world(session, arguments, options)) return {*std::move(world)};
    std::vector<WorldSource> worlds;
    for (const MapSource& map : list_maps(session, arguments, options))
        worlds.push_back({.name = map.name, .file = map.files.front(), .maps = {map}, .is_lone = true});
    return worlds;
}

}  // namespace walkbake
