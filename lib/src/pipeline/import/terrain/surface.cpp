#include "surface.hpp"

#include <fmt/format.h>

namespace walkbake {

std::vector<Figure> shapes_for(const Stroke& stroke, const TileForm& form, const SurfaceSetup& setup) {
    const auto shapes = form.shapes(setup.sheets.solid_size());
    if (!shapes) {
        throw Error(setup.map.place, "LDtk's tiles have no collision shapes",
                    "use --tiles alpha or --tiles full");
    }
    std::vector<Figure> figures;
    for (const MapObject& shape : *shapes) {
        const Pick* pick = stroke.terrain.shapes;
        if (!pick || !matches_of(*pick, shape).empty()) figures.push_back(shape.figure);
    }
    return figures;
}

std::optional<std::pair<const ImageMask*, TileArt>> solid_art_of(const TileForm& form, Sheets& sheets) {
    const auto mask_of_sheet = [&](const Sheet& sheet) -> const ImageMask& {
        try {
            return sheets.mask_of(sheet);
        } catch (const Error& error) {
            throw Error(error.place(), error.problem(),
                        error.remedy() + "; --tiles full blocks whole tiles and needs no image");
        }
    };
    const auto art = form.art([&](const Sheet& sheet) { return mask_of_sheet(sheet).mask.size(); });
    if (!art) return std::nullopt;
    return std::pair(&mask_of_sheet(*art->sheet), *art);
}

void for_each_run_round(Rect inner, const Bitmap& bits, Point at, const std::function<void(Rect)>& visit) {
    const Rect area = Rect::at(at, bits.size());
    for (const Rect side :
         {Rect{inner.x, inner.y - 1, inner.w, 1}, Rect{inner.x, inner.bottom(), inner.w, 1},
          Rect{inner.x - 1, inner.y, 1, inner.h}, Rect{inner.right(), inner.y, 1, inner.h}}) {
        const Rect strip = intersection(side, area);
        Rect run;
        for (int i = 0; i < strip.w * strip.h; ++i) {
            const Point bit = strip.corner() + (strip.h == 1 ? Point{i, 0} : Point{0, i});
            if (bits.test(bit - at)) {
                run = hull(run, Rect::at(bit, {1, 1}));
            } else if (!run.empty()) {
                visit(std::exchange(run, {}));
            }
        }
        if (!run.empty()) visit(run);
    }
}

void require_few_costs(std::size_t count, const Place& place) {
    if (count <= limits::cost_layers) return;
    throw Error(place, fmt::format("a map has at most {} different costs", limits::cost_layers), "use fewer");
}

}  // namespace walkbake
