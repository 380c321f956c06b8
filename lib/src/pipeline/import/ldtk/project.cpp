#include "project.hpp"

#include "../json_values.hpp"
#include "ldtk.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/named_file.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace ldtk {
namespace {

Tileset read_tileset(const Json& json) {
    Tileset tileset;
    tileset.name = text_of(json, "identifier");
    if (const auto path = json.find("relPath"))
        tileset.sheet = Sheet{.reference = path->string(), .named_at = path->place(), .is_shared = true};
    if (const auto size = json.find("tileGridSize")) tileset.tile_size = size->integer(1, limits::map_side);
    for (const Json& tag : items_of(json, "enumTags")) {
        for (const std::int64_t id : tag.at("tileIds").integers(0, INT32_MAX))
            tileset.tiles[id].add("tag", tag.at("enumValueId"));
    }
    for (const Json& custom : items_of(json, "customData"))
        tileset.tiles[custom.at("tileId").integer(0, INT32_MAX)].add("data", custom.at("data"));
    return tileset;
}

LayerDefinition read_layer_definition(const Json& layer) {
    LayerDefinition definition;
    definition.tile_pivot = {number_of(layer, "tilePivotX", 0), number_of(layer, "tilePivotY", 0)};
    std::map<std::string, std::string> groups;
    for (const Json& group : items_of(layer, "intGridValuesGroups"))
        groups[text_of(group, "uid")] = text_of(group, "identifier");
    for (const Json& json : items_of(layer, "intGridValues")) {
        IntValue& value = definition.values[json.at("value").integer(0, INT32_MAX)];
        value.traits.name = text_of(json, "identifier");
        value.traits.add("value", json.at("value"));
        if (const std::string& group = groups[text_of(json, "groupUid")]; !group.empty())
            value.traits.properties.push_back({"group", group});
        value.colour = parse_editor_colour(text_of(json, "color")).value_or(value.colour);
    }
    return definition;
}

/// Levels of a linear layout have no place of their own: they follow each other without a gap.
void add_world(Project& project, const std::string& name, const std::string& prefix,
               const std::string& layout, const std::vector<Json>& levels) {
    Point next;
    for (const Json& json : levels) {
        const Size size{json.at("pxWid").integer(1, limits::coordinate),
                        json.at("pxHei").integer(1, limits::coordinate)};
        Point corner{integer_of(json, "worldX", 0), integer_of(json, "worldY", 0)};
        const bool is_linear = layout.starts_with("Linear");
        if (is_linear) {
            corner = next;
            next = next + (layout == "LinearVertical" ? Point{0, size.h} : Point{size.w, 0});
            next = {std::min(next.x, limits::coordinate), std::min(next.y, limits::coordinate)};
        }
        project.levels.push_back({json, prefix + json.at("identifier").string(), project.worlds.size(),
                                  integer_of(json, "worldDepth", 0), Rect::at(corner, size), !is_linear});
    }
    project.worlds.push_back(name);
}

std::string layout_of(const Json& world) {
    const auto layout = world.find("worldLayout");
    return layout ? layout->string() : "Free";
}

std::vector<std::string> names_of(std::span<const ProjectLevel> levels) {
    std::vector<std::string> names;
    for (const ProjectLevel& level : levels)
        names.push_back(level.name);
    return names;
}

const ProjectLevel& find_level(const Project& project, const std::string& name) {
    std::vector<ProjectLevel> found;
    const ProjectLevel* last = nullptr;
    for (const ProjectLevel& level : project.levels) {
        if (level.name == name) return level;
        const auto iid = level.json.find("iid");
        if (lower(level.name) == lower(name) || lower(level.json.at("identifier").string()) == lower(name) ||
            (iid && iid->string() == name)) {
            found.push_back(level);
            last = &level;
        }
    }
    if (found.size() == 1) return *last;
    const Place place{project.file};
    if (found.empty()) {
        throw Error(place, "the project has no level " + quote(name),
                    suggest(name, names_of(project.levels)));
    }
    throw Error(place, fmt::format("{} levels are called {}", found.size(), quote(name)),
                "choose one of " + quote_all(names_of(found)));
}

/// A level of the wanted world, at the wanted depth: the one named, else the one closest to depth 0.
const ProjectLevel& find_in_world(const Project& project, const std::optional<std::string>& name) {
    const ProjectLevel* best = nullptr;
    for (const ProjectLevel& level : project.levels) {
        if (name && lower(project.worlds[level.world]) != lower(*name)) continue;
        if (!name && level.world != project.levels[0].world)
            throw Error({project.file}, "the project has several worlds",
                        "choose with --level one of " + quote_all(project.worlds));
        if (!best || std::abs(level.depth) < std::abs(best->depth)) best = &level;
    }
    return best ? *best : find_level(project, *name);
}

Project read_project(const InputFile& file) {
    const Json root = Json::parse(read_text(file));
    Project project{root, file.path()};
    if (const auto definitions = root.find("defs")) {
        for (const Json& json : items_of(*definitions, "tilesets"))
            project.tilesets[text_of(json, "uid")] = read_tileset(json);
        for (const Json& json : items_of(*definitions, "layers"))
            project.layers[text_of(json, "identifier")] = read_layer_definition(json);
    }
    const auto worlds = root.find("worlds");
    if (root.find("layerInstances")) {
        // A level of a linear layout is saved with -1 for its place.
        const bool has_place = integer_of(root, "worldX", 0) != -1 || integer_of(root, "worldY", 0) != -1;
        add_world(project, "World", "", has_place ? "Free" : "LinearHorizontal", {root});
    } else if (worlds && !worlds->items().empty()) {
        const std::vector<Json> all = worlds->items();
        for (const Json& world : all) {
            const std::string name = world.at("identifier").string();
            add_world(project, name, all.size() > 1 ? name + "/" : "", layout_of(world),
                      world.at("levels").items());
        }
    } else {
        add_world(project, "World", "", layout_of(root), root.at("levels").items());
    }
    if (project.levels.empty()) throw Error({file.path()}, "the project has no levels", "add one in LDtk");
    return project;
}

/// The project of a level that was saved in a file of its own, cut down to that level. It alone knows the
/// size of the tiles and the names of the values. LDtk saves `game.ldtk`'s levels in the folder `game`.
std::optional<Project> project_of_level(Session& session, const std::string& level_file) {
    const std::string identity = canonical_path(level_file);
    const std::string folder = file_name(identity.substr(0, identity.rfind('/')));
    for (const std::string& path : files_in_any_case(path_beside(level_file, "../" + folder + ".ldtk"))) {
        Project project = read_project(session.open(path));
        std::erase_if(project.levels, [&](const ProjectLevel& level) {
            return canonical_path(path_beside(path, text_of(level.json, "externalRelPath"))) != identity;
        });
        if (project.levels.empty()) continue;
        project.file = level_file;
        project.levels.front().name = text_of(project.levels.front().json, "identifier");
        return project;
    }
    return std::nullopt;
}

}  // namespace

std::vector<ProjectLevel> choose_levels(Session& session, const Project& project,
                                        const EditorChoice& choice) {
    const Place place{project.file};
    if (!choice.world) {
        if (choice.level) return {find_level(project, *choice.level)};
        if (project.levels.size() == 1) return project.levels;
        throw Error(place, fmt::format("the project has {} levels", project.levels.size()),
                    "join them with --world, or choose with --level one of " +
                        quote_all(names_of(project.levels)));
    }
    const ProjectLevel& member = find_in_world(project, choice.level);
    std::vector<ProjectLevel> joined;
    std::vector<std::string> elsewhere;
    for (const ProjectLevel& level : project.levels) {
        if (level.world != member.world) continue;
        if (level.depth == member.depth) {
            joined.push_back(level);
        } else {
            elsewhere.push_back(level.name);
        }
    }
    if (!elsewhere.empty()) {
        session.note(place,
                     fmt::format("joining the levels at depth {}; for {}, name one with --level as well",
                                 member.depth, quote_all(elsewhere)));
    }
    return joined;
}

Json with_layers(Session& session, const ProjectLevel& level) {
    const auto external = level.json.find("externalRelPath");
    if (level.json.find("layerInstances") || !external) return level.json;
    const std::string path = find_named_file(session, external->string(), external->place());
    Json loaded = Json::parse(session.read_text(path, external->place()));
    if (!loaded.find("layerInstances")) {
        external->fail(quote(path) + " holds no level's layers",
                       "refer to the level's own .ldtkl file, which cannot refer on to another");
    }
    return loaded;
}

}  // namespace ldtk

std::shared_ptr<const ldtk::Project> read_ldtk_project(Session& session, const InputFile& file) {
    ldtk::Project project = ldtk::read_project(file);
    if (project.root.find("layerInstances")) {
        if (auto whole = ldtk::project_of_level(session, file.path())) project = *std::move(whole);
    }
    return std::make_shared<const ldtk::Project>(std::move(project));
}

std::map<int, std::string> other_depths_of(const ldtk::Project& project, const std::string& world) {
    const ldtk::ProjectLevel& joined = ldtk::find_in_world(project, world);
    std::map<int, std::string> levels;
    for (const ldtk::ProjectLevel& level : project.levels) {
        if (level.world == joined.world && level.depth != joined.depth)
            levels.emplace(level.depth, level.name);
    }
    return levels;
}

std::vector<std::string> list_ldtk_maps(const ldtk::Project& project, const EditorChoice& choice) {
    if (choice.level && choice.world)
        return {project.worlds[ldtk::find_in_world(project, choice.level).world]};
    if (choice.level) return {ldtk::find_level(project, *choice.level).name};
    if (!choice.world) return ldtk::names_of(project.levels);
    std::vector<std::string> names;
    for (const ldtk::ProjectLevel& level : project.levels) {
        const std::string& name = project.worlds[level.world];
        if (names.empty() || names.back() != name) names.push_back(name);
    }
    return names;
}

}  // namespace walkbake
