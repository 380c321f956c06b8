#include "ldtk/project.hpp"
#include "map_reader.hpp"

#include <walkbake/import/survey.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace walkbake {
namespace {

/// A layer of more different tiles is art, and its images need not be read to tell that.
constexpr std::size_t max_marker_tiles = 16;
constexpr std::size_t max_colours_counted = 16;

/// Spares reading an image where it does not matter how a tile is placed.
Size any_size(const Sheet&) {
    return {limits::map_side, limits::map_side};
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
    TileCounter(Sheets& sheets, OnceByKey<TileLook>& looks) : sheets_(sheets), looks_(looks) {}

    std::vector<TileUse> count(const EditorMap& map, const EditorLayer& layer) {
        Allowance allowance({}, map.place);
        layer.walk({*this, map.area, sheets_.solid_size(), allowance});
        is_looking_ = tiles_.size() <= max_marker_tiles;
        if (is_looking_) layer.walk({*this, map.area, sheets_.solid_size(), allowance});
        return std::move(tiles_);
    }

    std::optional<std::size_t> meet(const Piece& tile, const TileForm& form) override {
        const auto [entry, is_new] = numbers_.try_emplace({tile.tileset, tile.tile}, tiles_.size());
        if (is_new) {
            const auto shapes = form.shapes(any_size);
            tiles_.push_back({tile, 0, shapes && !shapes->empty()});
        }
        if (!is_looking_) return entry->second;
        try {
            tiles_[entry->second].look = look_of(tile, form);
        } catch (const Error&) {
            // A game's maps can be checked without its art.
        }
        return std::nullopt;
    }

    void put(std::size_t tile, Point) override { ++tiles_[tile].cells; }

private:
    /// Reads the image only for a tile that no map of the run has used yet.
    std::optional<TileLook> look_of(const Piece& tile, const TileForm& form) {
        const auto unplaced = form.art(any_size);
        if (!unplaced) return std::nullopt;
        const Sheet& sheet = *unplaced->sheet;
        const std::string key =
            fmt::format("{}\n{}\n{}\n{}", sheet.named_at.file, sheet.reference, tile.tileset, tile.tile);
        return looks_.get(key, [&] {
            image_ = sheets_.art_of(sheet)->pixels();
            return look_of_art(*image_, form.art([&](const Sheet&) { return image_->size; })->part);
        });
    }

    Sheets& sheets_;
    OnceByKey<TileLook>& looks_;
    std::shared_ptr<const Image> image_;  ///< The next tile is most likely in it too.
    std::vector<TileUse> tiles_;
    std::map<std::pair<std::string, std::string>, std::size_t> numbers_;
    bool is_looking_ = false;
};

}  // namespace

MapSurvey survey_map(Session& session, const MapSource& source) {
    const ImportOptions options;
    const auto run = source.run ? source.run : std::make_shared<ImportRun>(session, options);
    MapReader reader(session, source, options, *run);
    if (!reader.is_editors()) return {};
    const EditorMap map = reader.read_editor_map(reader.is_godot() ? Movement::pixels : Movement::tiles);
    MapSurvey survey{
        .tile = map.tile_size, .is_isometric = map.diamond.has_value(), .objects = objects_of(map)};
    const auto has_place = [&](const auto& level) { return level.name == source.level && level.has_place; };
    if (source.project &&
        std::any_of(source.project->levels.begin(), source.project->levels.end(), has_place))
        survey.world_area = map.area;
    for (const EditorLayer& layer : map.layers) {
        using Kind = EditorLayer::Kind;
        if (layer.kind == Kind::group) continue;
        survey.layers.push_back({layer.info, layer.kind == Kind::objects, layer.kind == Kind::int_grid,
                                 !layer.info->shown || layer.tint.a < 255});
        if (layer.kind == Kind::tiles || layer.kind == Kind::int_grid)
            survey.layers.back().tiles = TileCounter(reader.sheets(), run->tile_looks).count(map, layer);
    }
    return survey;
}

}  // namespace walkbake
