#include "tile_looks.hpp"

#include "../picks/tally.hpp"
#include "rulebook.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// Whether `used`, the box round the set bits of `tile`, has an even gap round it and is drawn all along.
bool is_inset_box(const Bitmap& tile, Rect used) {
    const auto [least, most] =
        std::minmax({used.x, used.y, tile.width() - used.right(), tile.height() - used.bottom()});
    if (most == 0 || most - least > 1 || most * 4 > std::min(tile.width(), tile.height())) return false;
    const std::int64_t edge = used.size().area() - used.grown(-1).size().area();
    const std::int64_t drawn = count_set(tile) - count_set(cropped(tile, used.grown(-1)));
    return drawn * 4 >= edge * 3;  // Its corners may be rounded.
}

/// Whether the mean of the set bits lies a sixteenth of `tile` or more from its centre. There must be one.
bool is_lopsided(const Bitmap& tile, std::int64_t count) {
    Vec sum;
    for (int y = 0; y < tile.height(); ++y) {
        for_each_run(tile.row(y), [&](int begin, int end) {
            sum = {sum.x + (end - begin) * ((begin + end) / 2.0), sum.y + (end - begin) * (y + 0.5)};
        });
    }
    const auto is_off = [count](double total, int side) {
        return std::abs(total / static_cast<double>(count) - side / 2.0) * 16 >= side;
    };
    return is_off(sum.x, tile.width()) || is_off(sum.y, tile.height());
}

/// Whether a rule asks for something that the tile has itself, and not only by its layer.
bool is_picked_itself(const Stroke& stroke) {
    return std::any_of(
        stroke.terrain.rules.begin(), stroke.terrain.rules.end(), [&](const TerrainRule* rule) {
            return !rule->match.tests.empty() && passes(rule->match.tests.front(), stroke.piece, false);
        });
}

}  // namespace

SolidLook look_at(const ImageMask& sheet, Rect part) {
    const Bitmap tile = cropped(sheet.mask.solid, part);
    SolidLook look{count_set(tile), count_set(cropped(sheet.faint, part))};
    const auto used = bounds(tile);
    if (!used) return look;
    look.is_whole = look.solid == part.size().area();
    look.is_translucent = look.faint * 2 > look.solid;
    look.is_inset = used->w > 2 && used->h > 2 && is_inset_box(tile, *used);
    look.is_floating = intersection(*used, tile.rect().grown(-1)) == *used;
    look.is_part =
        !look.is_inset && !look.is_floating && (*used != tile.rect() || is_lopsided(tile, look.solid));
    return look;
}

TileLooks::OfLayer& TileLooks::entry_for(const LayerInfo* layer) {
    if (std::exchange(last_layer_, layer) != layer) {
        const auto found = std::find_if(layers_.begin(), layers_.end(),
                                        [&](const OfLayer& entry) { return entry.path == layer->path; });
        last_entry_ = static_cast<std::size_t>(found - layers_.begin());
        if (found == layers_.end()) layers_.push_back({layer->path, is_named_for_collision(*layer)});
    }
    return layers_[last_entry_];
}

void TileLooks::add(const Stroke& stroke, const SolidLook& look) {
    OfLayer& layer = entry_for(stroke.piece.layer.get());
    layer.is_image = stroke.layer->kind == EditorLayer::Kind::image;
    if (look.solid == 0) {
        (is_picked_itself(stroke) ? layer.picked_blank : layer.blank).insert(describe_tile(stroke.piece));
        return;
    }
    // An image layer is art, however it looks.
    if (!layer.is_image && (look.is_inset || (look.is_floating && layer.is_for_collision))) {
        layer.has_inset = true;
    } else if (!layer.is_image && look.is_translucent) {
        layer.has_translucent = true;
        layer.has_part = layer.has_part || look.is_part;
    } else {
        layer.has_art = true;
    }
    if (!look.is_whole && layer.is_of_markers()) layer.partial.insert(describe_tile(stroke.piece));
}

void TileLooks::use(const LayerInfo* layer, const SolidLook& look) {
    OfLayer& entry = entry_for(layer);
    entry.solid_used += look.solid;
    entry.faint_used += look.faint;
}

std::set<std::string> TileLooks::markers_in(const OfLayer& layer) const {
    if (is_by_choice_ || layer.is_image) return {};
    std::set<std::string> markers = layer.picked_blank;
    if (!layer.is_of_markers()) return markers;
    const std::set<std::string>& more = layer.is_all_blank() ? layer.blank : layer.partial;
    markers.insert(more.begin(), more.end());
    return markers;
}

std::set<std::string> TileLooks::markers() const {
    std::set<std::string> all;
    for (const OfLayer& layer : layers_)
        all.merge(markers_in(layer));
    return all;
}

std::optional<Error> TileLooks::doubt_about(const OfLayer& layer, const Place& map,
                                            bool anything_hinders) const {
    if (layer.is_all_blank()) {
        if (is_by_choice_ ? anything_hinders : !layer.is_image) return std::nullopt;
        return Error(map, fmt::format("layer {} has no solid pixel, so it blocks nothing", quote(layer.path)),
                     layer.is_image ? "check its image, and --solid"
                                    : "--tiles full makes each tile block whole");
    }
    // Beside painted markers a blank one is an eraser in some games, and an unseen wall in others. Layers of
    // art often hold one by accident.
    if (is_by_choice_ || layer.blank.empty() || !(layer.is_for_collision || layer.is_of_markers()))
        return std::nullopt;
    return Error(map,
                 fmt::format("cannot tell whether {} blocks, as it has no solid pixel", *layer.blank.begin()),
                 R"(--tiles full blocks it and --tiles alpha does not, or name the tiles in a terrain rule)");
}

void TileLooks::report(Session& session, const EditorMap& map, bool anything_hinders, Scene& scene) const {
    std::int64_t solid = 0;
    std::int64_t faint = 0;
    for (const OfLayer& layer : layers_) {
        if (layer.has_art) {
            solid += layer.solid_used;
            faint += layer.faint_used;
        }
        if (!markers_in(layer).empty()) {
            session.note(
                map.place,
                fmt::format("the markers in layer {} block whole tiles; --tiles alpha takes their pixels",
                            quote(layer.path)));
        }
        if (const auto doubt = doubt_about(layer, map.place, anything_hinders)) {
            warn_of(session, *doubt);
            scene.doubts.push_back(*doubt);
        }
    }

    constexpr int notable_percent = 5;  // Smoothed edges alone stay below it.
    if (faint > 0 && faint * 100 >= solid * notable_percent) {
        session.warn(
            map.place,
            fmt::format("{}% of the tiles' solid pixels are faint, like shadows or glows; "
                        "--tolerance {} drops them, and --tolerance 0 keeps them without this warning",
                        (faint * 100 + solid / 2) / solid, faint_alpha));
    }
    if (has_shapeless_ && !has_shaped_) {
        const Error shapeless(map.place, "none of the chosen tiles has a collision shape",
                              "try --tiles alpha or --tiles full");
        warn_of(session, shapeless);
        // Where other tiles have shapes, this is just a map without walls.
        if (!anything_hinders && !map.has_tile_shapes) scene.doubts.push_back(shapeless);
    }
}

}  // namespace walkbake
