#include "ldtk.hpp"

#include "../json_values.hpp"
#include "layers.hpp"

#include <walkbake/io/path.hpp>

#include <set>

namespace walkbake {

EditorMap read_ldtk(const EditorContext& context, const std::shared_ptr<const ldtk::Project>& project,
                    const EditorChoice& choice, bool tells_of_depths) {
    Session unheard = context.session.fork(1);
    const std::vector<ldtk::ProjectLevel> levels =
        ldtk::choose_levels(tells_of_depths ? context.session : unheard, *project, choice);
    EditorMap map{MapKind::ldtk, {project->file}};
    for (const ldtk::ProjectLevel& level : levels)
        map.area = hull(map.area, level.area);
    require_area(map.area.w, map.area.h, context.movement, map.place);

    for (const ldtk::ProjectLevel& level : levels) {
        const Json json = ldtk::load_level(context.session, level);
        map.parts.push_back({level.name, level.area, parse_editor_colour(text_of(json, "__bgColor"))});
        const std::vector<Json> top_down = json.at("layerInstances").items();
        for (auto layer = top_down.rbegin(); layer != top_down.rend(); ++layer)
            map.layers.push_back(
                ldtk::read_layer(project, *layer, json.at("identifier").string(), level.area));
    }

    // A layer is chosen by its name, so it is the same in every level.
    std::set<std::string> visible;
    int finest = map.layers.empty() ? 1 : limits::map_side;
    for (const EditorLayer& layer : map.layers) {
        if (layer.visible) visible.insert(layer.info->path);
        finest = std::min(finest, layer.grid.w);
    }
    for (EditorLayer& layer : map.layers)
        layer.visible = visible.contains(layer.info->path);
    map.tile_size = {finest, finest};

    for (const auto& [uid, tileset] : project->definitions.tilesets) {
        if (tileset.sheet)
            context.session.protect(path_beside(project->root.file(), tileset.sheet->reference));
    }
    return map;
}

}  // namespace walkbake
