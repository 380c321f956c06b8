#include "ldtk.hpp"

#include "layers.hpp"
#include "project.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <array>

namespace walkbake {
namespace ldtk {
namespace {

Rect hull_of(std::span<const ProjectLevel> levels) {
    Rect all;
    for (const ProjectLevel& level : levels)
        all = hull(all, level.area);
    return all;
}

class Importer {
public:
    Importer(Session& session, const Project& project, const EditorRequest& request)
        : session_(session), request_(request), place_{project.root.file()},
          definitions_(read_definitions(project.root)),
          levels_(choose_levels(session, project, request.choice)), area_(hull_of(levels_)),
          filter_(request.choice.where, place_), canvas_(session, area_.w, area_.h, request.solid, place_) {}

    EditorMap run() {
        // Nothing can walk between the levels of a world.
        if (levels_.size() > 1) canvas_.block(canvas_.rect());
        for (const ProjectLevel& level : levels_)
            add_level(level);
        const std::set<std::string> chosen = choose();

        EditorMap result;
        result.scene.origin = area_.corner();
        for (const LayerInstance& layer : layers_) {
            const bool blocks = chosen.contains(layer.name);
            if (blocks)
                result.scene.tile_size = std::min(layer.grid, result.scene.tile_size.value_or(layer.grid));
            if (blocks && layer.type == "IntGrid") block_cells(layer);
            if (blocks && layer.type != "IntGrid") block_tiles(layer);
            for (const Json& json : items_of(layer.json, "entityInstances")) {
                const MapObject& object = result.objects.emplace_back(read_entity(json, layer));
                filter_.learn(object.traits);
                if (blocks && !request_.is_gate(object) && accepts(object.traits, layer)) {
                    canvas_.block(canvas_.patch_of(object.figure, layer.level));
                }
            }
            if (request_.with_art && layer.visible()) show_layer(layer);
        }
        filter_.report(session_);
        for (const auto& entry : definitions_.tilesets) {
            if (entry.second.sheet) session_.protect(entry.second.sheet->path);
        }
        canvas_.finish(result.scene);
        return result;
    }

private:
    void add_level(const ProjectLevel& level) {
        const Json json = load_level(session_, level);
        const Rect area = level.area.moved(Point{} - area_.corner());
        canvas_.clear(area);
        if (const auto colour = parse_editor_colour(text_of(json, "__bgColor"));
            colour && request_.with_art) {
            canvas_.try_art([&] { canvas_.show(area, *colour); });
        }
        const std::vector<Json> top_down = json.at("layerInstances").items();
        for (auto layer = top_down.rbegin(); layer != top_down.rend(); ++layer) {
            const Point offset{static_cast<int>(number_of(*layer, "__pxTotalOffsetX", 0)),
                               static_cast<int>(number_of(*layer, "__pxTotalOffsetY", 0))};
            layers_.push_back({*layer, layer->at("__identifier").string(), layer->at("__type").string(),
                               layer->at("__gridSize").integer(1, limits::map_side), area.corner() + offset,
                               area, json.at("identifier").string()});
        }
    }

    /// By name, so that a layer is the same in every level.
    std::set<std::string> choose() {
        std::vector<LayerEntry> entries;
        std::vector<std::size_t> int_grids;
        std::set<std::string> names;
        for (const LayerInstance& layer : layers_) {
            if (!names.insert(layer.name).second) continue;
            if (layer.type == "IntGrid") int_grids.push_back(entries.size());
            entries.push_back({{layer.name}, std::nullopt, layer.visible()});
        }
        const bool implied = !request_.choice.values.empty() && int_grids.size() == 1;
        const auto chosen = choose_layers(session_, entries, request_.choice.layers, filter_, place_,
                                          implied ? std::optional(int_grids.front()) : std::nullopt);
        names.clear();
        for (std::size_t i = 0; i < entries.size(); ++i) {
            if (chosen[i]) names.insert(entries[i].traits.name);
        }
        require_values_in(names);
        return names;
    }

    void require_values_in(const std::set<std::string>& layers) {
        std::map<std::int64_t, std::string> known;
        for (const std::string& layer : layers) {
            for (const auto& [number, value] : definitions_.int_values[layer])
                known[number] = value.traits.name;
        }
        for (const int wanted : request_.choice.values) {
            if (known.empty() || known.contains(wanted)) continue;
            std::string list;
            for (const auto& [number, name] : known) {
                list += fmt::format("{}{}{}", list.empty() ? "" : ", ", number,
                                    name.empty() ? "" : " (" + name + ")");
            }
            throw Error(place_, fmt::format("no chosen layer has the IntGrid value {}", wanted),
                        "choose --values from " + list);
        }
    }

    bool accepts(const Traits& traits, const LayerInstance& layer) {
        if (filter_.empty()) return true;
        const Traits of_layer{layer.name};
        return filter_.accepts(std::array{&traits, &of_layer});
    }

    void block_cells(const LayerInstance& layer) {
        const std::vector<int>& wanted = request_.choice.values;
        auto& defined = definitions_.int_values[layer.name];
        for (const auto& entry : defined)
            filter_.learn(entry.second.traits);
        for_each_int_run(layer, [&](std::int64_t value, Rect run) {
            if (!wanted.empty() && std::find(wanted.begin(), wanted.end(), value) == wanted.end()) return;
            if (accepts(defined[value].traits, layer)) canvas_.block(run);
        });
    }

    Tileset& tileset_of(const LayerInstance& layer) {
        Tileset& tileset = definitions_.tilesets[text_of(layer.json, "__tilesetDefUid")];
        const auto path = layer.json.find("__tilesetRelPath");
        if (!tileset.sheet && path) {
            // A level's own file names the image from the project's folder, which is one above it.
            const bool alone = extension_of(place_.file) == ".ldtkl";
            tileset.sheet = {path_beside(place_.file, (alone ? "../" : "") + path->string()),
                             [at = *path] { return at.place(); }};
        }
        return tileset;
    }

    const Bitmap& solid_of(const Tileset& tileset, const LayerInstance& layer) {
        const std::string remedy = "--tiles full blocks whole tiles and needs no image";
        if (request_.choice.tiles == TileCover::shapes) {
            throw Error(place_, "LDtk's tiles have no collision shapes", "use --tiles alpha or --tiles full");
        }
        if (!tileset.sheet)
            layer.json.fail("the tileset of layer " + quote(layer.name) + " has no image", remedy);
        try {
            return canvas_.solid_of(*tileset.sheet);
        } catch (const Error& error) {
            throw Error(error.place(), error.problem(), error.remedy() + "; " + remedy);
        }
    }

    void block_tiles(const LayerInstance& layer) {
        Tileset& tileset = tileset_of(layer);
        for (const auto& entry : tileset.tiles)
            filter_.learn(entry.second);
        std::map<std::array<int, 3>, std::pair<Patch, Tally>> stamps;
        for (const PlacedTile& tile : tiles_of(layer, tileset)) {
            if (!filter_.empty() && !accepts(tileset.tiles[tile.json.at("t").integer(0, INT32_MAX)], layer))
                continue;
            const Rect square = Rect::at(tile.at, tile.source.size());
            const Rect inside = intersection(square, layer.level);
            if (request_.choice.tiles == TileCover::full) {
                canvas_.block(inside);
                continue;
            }
            const auto [entry, is_new] = stamps.try_emplace({tile.source.x, tile.source.y, tile.flips});
            auto& [stamp, tally] = entry->second;
            if (is_new) {
                stamp = canvas_.patch_of(solid_of(tileset, layer), tile.source, tile.mirror(),
                                         Rect::at({}, square.size()));
                tally = canvas_.tally_of(*tileset.sheet, tile.source);
            }
            canvas_.use(tally);
            const Bitmap& bits = stamp.mask.solid;
            if (inside == square) {
                canvas_.block(stamp, tile.at);
            } else {
                canvas_.block(
                    canvas_.patch_of(bits, bits.rect(), Affine::shift(tile.at.x, tile.at.y), inside));
            }
        }
    }

    /// An IntGrid layer shows its tiles, or failing those its colours.
    void show_layer(const LayerInstance& layer) {
        const double opacity = number_of(layer.json, "__opacity", 1);
        bool shown = false;
        canvas_.try_art([&] {
            const Tileset& tileset = tileset_of(layer);
            const std::vector<PlacedTile> tiles = tiles_of(layer, tileset);
            if (tiles.empty() || !tileset.sheet) return;
            const Image& sheet = canvas_.art_of(*tileset.sheet);
            for (const PlacedTile& tile : tiles) {
                canvas_.show(sheet, tile.source, Affine::shift(tile.at.x, tile.at.y) * tile.mirror(),
                             opacity_tint(opacity * number_of(tile.json, "a", 1)));
            }
            shown = true;
        });
        if (shown || layer.type != "IntGrid") return;
        auto& defined = definitions_.int_values[layer.name];
        canvas_.try_art([&] {
            for_each_int_run(layer, [&](std::int64_t value, Rect run) {
                canvas_.show(run, tinted(defined[value].colour.with_alpha(255), opacity_tint(opacity)));
            });
        });
    }

    Session& session_;
    const EditorRequest& request_;
    Place place_;
    Definitions definitions_;
    std::vector<ProjectLevel> levels_;
    Rect area_;  ///< Of the map, in its world.
    Filter filter_;
    Canvas canvas_;
    std::vector<LayerInstance> layers_;  ///< Level by level, each from the bottom up.
};

}  // namespace
}  // namespace ldtk

EditorMap import_ldtk(Session& session, const ldtk::Project& project, const EditorRequest& request) {
    return ldtk::Importer(session, project, request).run();
}

}  // namespace walkbake
