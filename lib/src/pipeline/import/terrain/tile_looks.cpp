#include "tile_looks.hpp"

#include "../picks/tally.hpp"
#include "rulebook.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

constexpr const char* use_whole_tiles = "--tiles full makes each tile block whole";

/// Whether `used`, the box round the set bits of `tile`, has an even gap round it and is drawn all along.
bool is_inset_box(const Bitmap& tile, Rect used) {
    const auto [least, most] =
        std::minmax({used.x, used.y, tile.width() - used.right(), tile.height() - used.bottom()});
    if (most == 0 || most - least > 1 || most * 4 > std::min(tile.width(), tile.height())) return false;
    const std::int64_t edge = used.size().area() - used.grown(-1).size().area();
    const std::int64_t drawn = count_set(tile) - count_set(cropped(tile, used.grown(-1)));
    return drawn * 4 >= edge * 3;  // Its corners may be rounded.
}

}  // namespace

SolidLook look_at(const ImageMask& sheet, Rect part) {
    const Bitmap tile = cropped(sheet.mask.solid, part);
    SolidLook look{count_set(tile), count_set(cropped(sheet.faint, part))};
    const auto used = bounds(tile);
    if (!used) return look;
    look.is_translucent = look.faint * 2 > look.solid;
    look.is_partial = *used != tile.rect();
    look.is_inset = used->w > 2 && used->h > 2 && is_inset_box(tile, *used);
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

void TileLooks::add(const Piece& tile, const SolidLook& look) {
    OfLayer& layer = entry_for(tile.layer.get());
    ++layer.tiles;
    if (look.solid == 0) {
        ++layer.blank;
        // Layers of art often hold a blank tile by accident.
        const bool is_meant =
            layer.is_for_collision || !tile.traits.properties.empty() || !tile.traits.type.empty();
        if (is_meant && layer.first_blank.empty()) layer.first_blank = describe_tile(tile);
    } else if (tile.tile.empty()) {
        return;  // An image layer is art, however it looks.
    } else if (look.is_translucent) {
        ++layer.translucent;
    } else if (look.is_inset || (look.is_partial && layer.is_for_collision)) {
        ++layer.inset;
    }
}

void TileLooks::use(const LayerInfo* layer, const SolidLook& look) {
    OfLayer& entry = entry_for(layer);
    entry.solid_used += look.solid;
    entry.faint_used += look.faint;
}

const char* TileLooks::marker_kind(const OfLayer& layer) {
    if (layer.tiles == 0 || layer.blank + layer.translucent + layer.inset < layer.tiles) return nullptr;
    if (layer.blank == layer.tiles) return "transparent";
    return layer.inset > 0 ? "inset" : "translucent";
}

void TileLooks::report(Session& session, const Place& map, bool by_choice, bool anything_hinders,
                       Scene& scene) const {
    const auto doubt = [&](const Error& error) {
        warn_of(session, error);
        scene.doubts.push_back(error);
    };
    std::int64_t solid = 0;
    std::int64_t faint = 0;
    for (const OfLayer& layer : layers_) {
        const char* kind = marker_kind(layer);
        if (!kind) {
            solid += layer.solid_used;
            faint += layer.faint_used;
            if (!layer.first_blank.empty() && !by_choice)
                session.warn(map, fmt::format("{} has no solid pixel, so it does not block; {}",
                                              layer.first_blank, use_whole_tiles));
            continue;
        }
        const std::string problem = fmt::format("the tiles of layer {} are {}", quote(layer.path), kind);
        if (scene.advice.empty())
            scene.advice = fmt::format("{}, like markers: {}", problem, use_whole_tiles);
        if (layer.blank == layer.tiles && !(by_choice && anything_hinders)) {
            doubt(Error(map, problem + ", so they block nothing", use_whole_tiles));
        } else if (!by_choice) {
            session.warn(map, fmt::format("{}, like markers; {}", problem, use_whole_tiles));
        }
    }

    constexpr int notable_percent = 5;  // Smoothed edges alone stay below it.
    if (faint > 0 && faint * 100 >= solid * notable_percent) {
        session.warn(
            map, fmt::format("{}% of the tiles' solid pixels are faint, like shadows or glows; "
                             "--tolerance {} drops them, and --tolerance 0 keeps them without this warning",
                             (faint * 100 + solid / 2) / solid, faint_alpha));
    }
    if (has_shapeless_ && !has_shaped_) {
        const Error shapeless(map, "none of the chosen tiles has a collision shape",
                              "try --tiles alpha or --tiles full");
        warn_of(session, shapeless);
        if (!anything_hinders) scene.doubts.push_back(shapeless);
    }
}

}  // namespace walkbake
