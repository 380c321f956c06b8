#include "ldtk/project.hpp"
#include "map_reader.hpp"

#include <walkbake/import/survey.hpp>

#include <array>
#include <cmath>

namespace walkbake {
namespace {

/// A layer of more different tiles is art, and its images need not be read to tell that.
constexpr std::size_t max_marker_tiles = 16;
constexpr std::size_t max_colours_counted = 16;

std::vector<SurveyField> fields_of(const Traits& traits) {
    std::vector<SurveyField> fields;
    for (const auto& [name, value, kind] : traits.properties) {
        if (kind == Property::Kind::alias || kind == Property::Kind::none) continue;
        fields.push_back({name, value, kind != Property::Kind::value});
    }
    return fields;
}

TileLook look_of_art(const Image& sheet, Rect part) {
    part = intersection(part, Rect::at({}, sheet.size));
    std::int64_t painted = 0;
    std::int64_t opaque = 0;
    std::array<std::int64_t, 4> sums{};
    std::vector<Rgba> colours;
    for (int y = part.y; y < part.bottom(); ++y) {
        for (const Rgba pixel : sheet.row(y).subspan(part.x, part.w)) {
            if (pixel.a == 0) continue;
            ++painted;
            opaque += pixel.a == 255 ? 1 : 0;
            sums = {sums[0] + pixel.r, sums[1] + pixel.g, sums[2] + pixel.b, sums[3] + pixel.a};
            const bool is_new = colours.size() < max_colours_counted &&
                                std::count(colours.begin(), colours.end(), pixel) == 0;
            if (is_new) colours.push_back(pixel);
        }
    }
    if (painted == 0) return {};
    const auto share = [&](std::int64_t count) {
        return static_cast<double>(count) / static_cast<double>(part.size().area());
    };
    const auto mean = [&](std::size_t channel) { return static_cast<std::uint8_t>(sums[channel] / painted); };
    return {share(painted),
            share(opaque),
            {mean(0), mean(1), mean(2), mean(3)},
            static_cast<int>(colours.size())};
}

/// Counts the uses of each tile in a layer, whatever its flips.
class TileCounter final : public TileVisitor {
public:
    TileCounter(Sheets& sheets, SurveyLayer& layer) : sheets_(sheets), tiles_(layer.tiles) {}

    void count(const EditorMap& map, const EditorLayer& layer) {
        Allowance allowance({}, map.place);
        const SheetSize size_of = sheets_.solid_size();
        layer.walk({*this, map.area, size_of, allowance});
        if (tiles_.size() > max_marker_tiles) return;
        is_looking_ = true;
        layer.walk({*this, map.area, size_of, allowance});
    }

    std::optional<std::size_t> meet(const Piece& tile, const TileForm& form) override {
        const auto [entry, is_new] = numbers_.try_emplace({tile.tileset, tile.tile}, tiles_.size());
        if (is_new) {
            tiles_.push_back(
                {tile.tileset, tile.tile, tile.traits.name, tile.traits.type, fields_of(tile.traits)});
            // Only whether there are any matters, so no image need be read to place them.
            const auto shapes = form.shapes([](const Sheet&) {
                return Size{limits::map_side, limits::map_side};
            });
            tiles_.back().has_shapes = shapes && !shapes->empty();
        }
        if (!is_looking_) return entry->second;
        try {
            if (const auto art = form.art([&](const Sheet& sheet) { return sheets_.art_of(sheet).size; }))
                tiles_[entry->second].look = look_of_art(sheets_.art_of(*art->sheet), art->part);
        } catch (const Error&) {
            // A game's maps can be checked without its art.
        }
        return std::nullopt;
    }

    void put(std::size_t tile, Point) override { ++tiles_[tile].cells; }

private:
    Sheets& sheets_;
    std::vector<SurveyTile>& tiles_;
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
    bool is_looking_ = false;
};

SurveyObject survey_object(const MapObject& object) {
    Rect box = reach_of(object.figure);
    // The reach includes the pixels just past the right and bottom edges.
    box = {box.x, box.y, box.w - 1, box.h - 1};
    return {object.traits.name,
            object.traits.type,
            object.layer->traits.name,
            object.id,
            fields_of(object.traits),
            box,
            object.figure.kind == Figure::Kind::polyline};
}

std::optional<Point> world_position_of(const MapSource& source, const EditorMap& map) {
    if (!source.project) return std::nullopt;
    const auto& levels = source.project->levels;
    const auto level =
        std::find_if(levels.begin(), levels.end(), [&](const auto& one) { return one.name == source.level; });
    return level != levels.end() && level->has_place ? std::optional(map.area.corner()) : std::nullopt;
}

}  // namespace

std::optional<MapSurvey> survey_map(Session& session, const MapSource& source) {
    const ImportOptions options;
    const auto run = source.run ? source.run : std::make_shared<ImportRun>(session, options);
    MapReader reader(session, source, options, *run);
    if (!reader.is_editors()) return std::nullopt;
    const EditorMap map = reader.read_editor_map(Movement::tiles);
    MapSurvey survey{
        source.name,   source.files.front(),          map.kind, map.diamond.has_value(), map.area.size(),
        map.tile_size, world_position_of(source, map)};
    for (const EditorLayer& layer : map.layers) {
        using Kind = EditorLayer::Kind;
        if (layer.kind == Kind::group) continue;
        SurveyLayer& added = survey.layers.emplace_back();
        added.name = layer.info->traits.name;
        added.visible = layer.info->shown;
        added.opacity = layer.tint.a / 255.0;
        added.fields = fields_of(layer.info->traits);
        if (layer.kind == Kind::int_grid) added.kind = SurveyLayer::Kind::int_grid;
        if (layer.kind == Kind::objects) added.kind = SurveyLayer::Kind::objects;
        if (layer.kind == Kind::image) added.kind = SurveyLayer::Kind::image;
        if (layer.kind == Kind::tiles || layer.kind == Kind::int_grid)
            TileCounter(reader.sheets(), added).count(map, layer);
    }
    for (const MapObject& object : objects_of(map))
        survey.objects.push_back(survey_object(object));
    return survey;
}

}  // namespace walkbake
