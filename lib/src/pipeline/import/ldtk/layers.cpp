// The layers of LDtk's levels become those of an editor's map.
#include "../json_values.hpp"
#include "ldtk.hpp"
#include "project.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <set>
#include <tuple>

namespace walkbake {
namespace ldtk {
namespace {

class ValueForm final : public TileForm {
public:
    ValueForm(Rect cell, Rgba colour) : cell_(cell), colour_(colour) {}

    [[nodiscard]] Figure box(const SheetSize&) const override {
        return Figure::box(cell_.size(), Affine::shift(cell_.x, cell_.y));
    }
    [[nodiscard]] std::optional<TileArt> art(const SheetSize&) const override { return std::nullopt; }
    [[nodiscard]] Rgba tint() const override { return colour_.with_alpha(255); }

private:
    Rect cell_;
    Rgba colour_;
};

class SheetForm final : public TileForm {
public:
    /// `art` has no sheet if the tileset of `layer` has none.
    SheetForm(const TileArt& art, double opacity, const Json& layer)
        : art_(art), opacity_(opacity), layer_(layer) {}

    [[nodiscard]] Figure box(const SheetSize&) const override {
        return Figure::box(art_.part.size(), art_.place);
    }
    [[nodiscard]] std::optional<TileArt> art(const SheetSize&) const override {
        if (art_.sheet) return art_;
        layer_.fail("the tileset of layer " + quote(text_of(layer_, "__identifier")) + " has no image",
                    "--tiles full blocks whole tiles and needs no image");
    }
    [[nodiscard]] Rgba tint() const override { return opacity_tint(opacity_); }

private:
    TileArt art_;
    double opacity_;
    const Json& layer_;
};

/// A reference stands for the id of its entity.
void add_field(Traits& traits, const std::string& name, const Json& value) {
    for (const Json& item : value.one_or_many()) {
        const auto target = item.is(Json::Kind::object) ? item.find("entityIid") : std::nullopt;
        if (target) {
            traits.properties.push_back({name, scalar_text(*target), Property::Kind::global_reference});
        } else {
            traits.add(name, item);
        }
    }
}

/// Along one axis, where a tile's first pixel goes within its cell. A flipped tile runs backwards from there.
double tile_start(int side, int grid, double pivot, bool is_flipped) {
    if (side == grid) pivot = 0;
    return is_flipped ? grid + pivot * (grid + side) : pivot * (grid - side);
}

class LayerInstance {
public:
    LayerInstance(std::shared_ptr<const Project> project, Json json, const EditorLayer& layer, Point corner)
        : project_(std::move(project)), json_(std::move(json)), info_(layer.info), grid_(layer.grid.w),
          offset_(layer.offset), corner_(corner) {
        static const LayerDefinition undefined;
        static const Tileset unknown;
        const auto definition = project_->layers.find(info_->traits.name);
        definition_ = definition == project_->layers.end() ? &undefined : &definition->second;
        const auto tileset = project_->tilesets.find(text_of(json_, "__tilesetDefUid"));
        tileset_ = tileset == project_->tilesets.end() ? &unknown : &tileset->second;
        sheet_ = tileset_->sheet;
        if (const auto path = json_.find("__tilesetRelPath"); path && !sheet_) {
            // A level's own file names the image from the project's folder, which is one above it.
            const bool has_own_file = extension_of(json_.file()) == ".ldtkl";
            sheet_ = Sheet{(has_own_file ? "../" : "") + path->string(), path->place()};
        }
    }

    [[nodiscard]] bool has_sheet() const { return sheet_.has_value(); }

    void walk_values(const TileWalk& walk) const {
        const int columns = json_.at("__cWid").integer(0, limits::coordinate / grid_);
        const int rows = json_.at("__cHei").integer(0, limits::coordinate / grid_);
        const Json csv = json_.at("intGridCsv");
        const std::vector<std::int64_t> values = csv.integers(0, INT32_MAX);
        if (std::ssize(values) != std::int64_t{columns} * rows) {
            csv.fail(fmt::format("layer {} holds {} cells, not its stated {}x{}", quote(info_->path),
                                 values.size(), columns, rows),
                     "restore the file, or open it in LDtk and save it again");
        }
        std::map<std::int64_t, std::optional<std::size_t>> known;
        for (std::size_t i = 0; i < values.size(); ++i) {
            if (values[i] == 0) continue;
            const auto [entry, is_new] = known.try_emplace(values[i]);
            if (is_new) {
                const ValueForm form(Rect::at(offset_, {grid_, grid_}), value_of(values[i]).colour);
                entry->second = walk.visitor.meet(value_piece(values[i]), form);
            }
            const Point cell{static_cast<int>(i % columns), static_cast<int>(i / columns)};
            if (entry->second)
                walk.visitor.put(*entry->second, corner_ + Point{cell.x * grid_, cell.y * grid_});
        }
    }

    void walk_tiles(const TileWalk& walk) const {
        walk_list("gridTiles", definition_->tile_pivot, walk);
        walk_list("autoLayerTiles", {}, walk);
    }

    [[nodiscard]] std::vector<Piece> defined_values() const {
        std::vector<Piece> pieces;
        for (const auto& [number, value] : definition_->values)
            pieces.push_back(value_piece(number));
        return pieces;
    }

    [[nodiscard]] std::vector<Piece> defined_tiles() const {
        std::vector<Piece> pieces;
        if (has_sheet() && tileset_->tiles.empty()) pieces.push_back(tile_piece(0));
        for (const auto& [id, traits] : tileset_->tiles)
            pieces.push_back(tile_piece(id));
        return pieces;
    }

    [[nodiscard]] EditorObject read_entity(const Json& json) const {
        const std::string type = json.at("__identifier").string();
        EditorObject object;
        object.traits = {type, type};
        object.layer = info_;
        object.id = text_of(json, "iid");
        object.place = json.place();
        object.field_cell = grid_;
        for (const Json& field : items_of(json, "fieldInstances")) {
            if (const auto value = field.find("__value"))
                add_field(object.traits, text_of(field, "__identifier"), *value);
        }
        if (const auto tags = json.find("__tags")) object.traits.add("tag", *tags);

        const Vec size{std::max(number_of(json, "width", 0), 0.0),
                       std::max(number_of(json, "height", 0), 0.0)};
        const std::vector<Json> pivot = items_of(json, "__pivot");
        const Vec share = pivot.size() == 2 ? Vec{pivot[0].number(0, 1), pivot[1].number(0, 1)} : Vec{};
        const Point at = corner_ + offset_ + json.at("px").point();
        object.figure = {size.x > 0 || size.y > 0 ? Figure::Kind::box : Figure::Kind::point,
                         size,
                         {},
                         Affine::shift(at.x - share.x * size.x, at.y - share.y * size.y)};
        return object;
    }

private:
    [[nodiscard]] IntValue value_of(std::int64_t number) const {
        const auto found = definition_->values.find(number);
        if (found != definition_->values.end()) return found->second;
        return {{"", "", {{"value", std::to_string(number)}}}};
    }

    [[nodiscard]] Piece value_piece(std::int64_t number) const {
        return {value_of(number).traits, info_, "", std::to_string(number)};
    }

    [[nodiscard]] Piece tile_piece(std::int64_t id) const {
        const auto found = tileset_->tiles.find(id);
        return {found == tileset_->tiles.end() ? Traits{} : found->second, info_, "", std::to_string(id),
                tileset_->name};
    }

    void walk_list(std::string_view list, Vec pivot, const TileWalk& walk) const {
        const int side = tileset_->tile_size > 0 ? tileset_->tile_size : grid_;
        std::map<std::tuple<int, int, int, int, double>, std::optional<std::size_t>> known;
        for (const Json& json : items_of(json_, list)) {
            const Point source = json.at("src").point();
            const int id = integer_of(json, "t", 0);
            const auto written_flips = json.find("f");
            const int flips = written_flips ? written_flips->integer(0, 3) : 0;
            const double opacity = number_of(json, "a", 1);
            const auto [entry, is_new] = known.try_emplace({source.x, source.y, id, flips, opacity});
            if (is_new) {
                const bool flips_x = (flips & 1) != 0;
                const bool flips_y = (flips & 2) != 0;
                const Affine place = Affine::shift(offset_.x + tile_start(side, grid_, pivot.x, flips_x),
                                                   offset_.y + tile_start(side, grid_, pivot.y, flips_y)) *
                                     Affine::stretch(flips_x ? -1 : 1, flips_y ? -1 : 1);
                const TileArt art{sheet_ ? &*sheet_ : nullptr, Rect::at(source, {side, side}), place};
                entry->second = walk.visitor.meet(tile_piece(id), SheetForm(art, opacity, json_));
            }
            if (entry->second) walk.visitor.put(*entry->second, corner_ + json.at("px").point());
        }
    }

    std::shared_ptr<const Project> project_;
    Json json_;
    std::shared_ptr<const LayerInfo> info_;
    int grid_;
    Point offset_;
    Point corner_;  ///< Of its level.
    const LayerDefinition* definition_ = nullptr;
    const Tileset* tileset_ = nullptr;
    std::optional<Sheet> sheet_;
};

/// One layer of the level called `level`, which lies at `area`. It keeps `project` alive.
EditorLayer read_layer(const std::shared_ptr<const Project>& project, const Json& json,
                       const std::string& level, Rect area) {
    const std::string name = json.at("__identifier").string();
    const std::string type = json.at("__type").string();
    const int grid = json.at("__gridSize").integer(1, limits::map_side);
    const bool shown = text_of(json, "visible") != "false";
    EditorLayer layer{std::make_shared<const LayerInfo>(LayerInfo{{name}, name, nullptr, level, shown})};
    layer.visible = shown;
    layer.grid = {grid, grid};
    layer.offset = {static_cast<int>(number_of(json, "__pxTotalOffsetX", 0)),
                    static_cast<int>(number_of(json, "__pxTotalOffsetY", 0))};
    layer.clip = area;
    layer.tint = opacity_tint(number_of(json, "__opacity", 1));

    const auto instance = std::make_shared<const LayerInstance>(project, json, layer, area.corner());
    const auto walk_tiles = [instance](const TileWalk& walk) { instance->walk_tiles(walk); };
    if (type == "IntGrid") {
        layer.kind = EditorLayer::Kind::int_grid;
        layer.walk = [instance](const TileWalk& walk) { instance->walk_values(walk); };
        if (instance->has_sheet()) layer.walk_art = walk_tiles;
        layer.defined = [instance] { return instance->defined_values(); };
    } else if (type == "Entities") {
        layer.kind = EditorLayer::Kind::objects;
    } else {
        layer.kind = EditorLayer::Kind::tiles;
        layer.walk = walk_tiles;
        layer.defined = [instance] { return instance->defined_tiles(); };
    }
    for (const Json& entity : items_of(json, "entityInstances"))
        layer.objects.push_back(instance->read_entity(entity));
    return layer;
}

}  // namespace
}  // namespace ldtk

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
        const Json json = ldtk::with_layers(context.session, level);
        map.parts.push_back(
            {level.name, level.area, parse_editor_colour(text_of(json, "__bgColor")), level.area.corner()});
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

    for (const auto& [uid, tileset] : project->tilesets) {
        if (tileset.sheet)
            context.session.protect(path_beside(project->root.file(), tileset.sheet->reference));
    }
    return map;
}

}  // namespace walkbake
