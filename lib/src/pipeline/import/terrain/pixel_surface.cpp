// Pixel movement: each distinct tile is drawn once, and those bits are stamped wherever it is used.
#include "surface.hpp"
#include "tile_looks.hpp"

#include <walkbake/grid/parts.hpp>

namespace walkbake {
namespace {

/// The common tile: one word wide, and wholly inside the map.
void unite_narrow(Bitmap& target, const Bitmap& source, Point at) {
    const int shift = at.x % word_bits;
    const bool spills = shift + source.width() > word_bits;
    Word* first = &target.edit_row(at.y)[at.x / word_bits];
    std::size_t offset = 0;
    for (const Word bits : source.words()) {
        first[offset] |= bits << shift;
        if (spills) first[offset + 1] |= bits >> (word_bits - shift);
        offset += target.stride();
    }
}

class PixelSurface final : public Surface {
public:
    explicit PixelSurface(const SurfaceSetup& setup) : setup_(setup), origin_(setup.map.area.corner()) {
        const EditorMap& map = setup.map;
        require_map_size(map.area.w, map.area.h, map.place);
        solid_ = Bitmap(map.area.size());
        if (map.parts.size() < 2) return;
        // Nothing can walk between the levels of a world.
        invert(solid_);
        for (const EditorPart& part : map.parts) {
            setup_.allowance.charge(Allowance::words_in(part.area));
            fill(solid_, part.area.moved(Point{} - origin_), false);
        }
    }

    void block_all() override { fill(solid_, solid_.rect()); }

    bool unblock(const EditorLayer& layer, Rect cells) override {
        const Rect area = intersection(cells.moved(layer.offset - origin_), clip_of(&layer));
        setup_.allowance.charge(Allowance::words_in(area));
        fill(solid_, area, false);
        return setup_.watched && area.contains(*setup_.watched);
    }

    std::size_t prepare(const Stroke& stroke, const TileForm& form) override {
        const Rect map = solid_.rect();
        const Rect seen_from_any_cell{-map.w, -map.h, 2 * map.w, 2 * map.h};
        // An image is placed from the corner of its level, and its copies may start outside that.
        const bool is_image = stroke.layer->kind == EditorLayer::Kind::image;
        const Rect clip = is_image ? seen_from_any_cell.grown(limits::map_side) : seen_from_any_cell;
        stamps_.push_back(stamp_of(stroke, nullptr, &form, clip));
        stamps_.back().cell_width = stroke.layer->grid.w;
        return stamps_.size() - 1;
    }

    bool lay(std::size_t tile, Point corner, int count) override {
        const PixelStamp& stamp = stamps_[tile];
        bool is_watched = false;
        for (int i = 0; i < count; ++i)
            is_watched |= lay_stamp(stamp, corner - origin_ + Point{i * stamp.cell_width, 0});
        return is_watched;
    }

    bool lay(const Stroke& stroke, const Figure& figure, const TileForm* form) override {
        return lay_stamp(stamp_of(stroke, &figure, form, setup_.map.area.grown(1)), Point{} - origin_);
    }

    [[nodiscard]] bool hinders() const override { return hinders_; }

    void finish(Scene& scene) override {
        const Place& place = setup_.map.place;
        scene.walls_outside = std::move(walls_outside_);
        scene.layers.push_back(
            {.source = std::make_shared<const Mask>(Mask{std::move(solid_)}), .place = place});
        for (auto& [cost, pixels] : costs_) {
            Patch used = trimmed({Mask{std::move(pixels.bits)}, {}}, pixels.reach);
            if (used.rect().empty()) continue;
            scene.layers.push_back({std::make_shared<const Mask>(std::move(used.mask)), Layer::Op::cost,
                                    used.at, 1, cost, place});
        }
    }

private:
    struct PixelStamp {
        bool is_solid = false;
        bool opens = false;
        double cost = 1;
        Rect clip;  ///< In map pixels.
        const LayerInfo* layer = nullptr;
        std::vector<Patch> patches = {};
        std::optional<SolidLook> look = {};
        int cell_width = 0;
    };
    struct CostPixels {
        Bitmap bits;
        Rect reach = {};
    };

    [[nodiscard]] Rect clip_of(const EditorLayer* layer) const {
        if (!layer || !layer->clip) return solid_.rect();
        return intersection(layer->clip->moved(Point{} - origin_), solid_.rect());
    }

    Patch draw(const Figure& figure, Rect clip) {
        const Rect area = intersection(reach_of(figure), clip);
        const bool by_pixel = figure.kind == Figure::Kind::ellipse || figure.kind == Figure::Kind::capsule;
        const auto edges = static_cast<std::int64_t>(figure.points.size());
        setup_.allowance.charge(by_pixel ? area.size().area()
                                         : 8 * Allowance::words_in(area) + edges * (area.h + 1));
        return rasterize(figure, clip);
    }

    void draw_art(const Stroke& stroke, const ImageMask& sheet, const TileArt& art, Rect clip,
                  PixelStamp& stamp) {
        const Rect area = intersection(reach_of(Figure::box(art.part.size(), art.place)), clip);
        setup_.allowance.charge(art.place.whole_shift() ? 8 * Allowance::words_in(area) : area.size().area());
        setup_.allowance.charge(4 * Allowance::words_in(art.part));
        stamp.patches.push_back(rasterize(sheet.mask.solid, art.part, art.place, clip));
        if (!stamp.is_solid) return;
        stamp.look = look_at(sheet, art.part);
        setup_.looks.add(stroke, *stamp.look);
    }

    /// `figure` is null for the tile of a layer, and `form` for a plain object.
    PixelStamp stamp_of(const Stroke& stroke, const Figure* figure, const TileForm* form, Rect clip) {
        constexpr int upkeep = 256;
        setup_.allowance.charge(upkeep);
        const Terrain& terrain = stroke.terrain;
        PixelStamp stamp{terrain.is == Terrain::Is::solid, terrain.replaces(), terrain.cost.value_or(1),
                         clip_of(stroke.layer), stroke.piece.layer.get()};
        const auto own_figure = [&] { return form ? form->box(setup_.sheets.solid_size()) : *figure; };

        const bool is_tile = form && !terrain.hitbox;
        const auto art =
            is_tile && stroke.cover == TileCover::alpha ? solid_art_of(*form, setup_.sheets) : std::nullopt;
        if (art) {
            draw_art(stroke, *art->first, art->second, clip, stamp);
        } else if (is_tile && stroke.cover == TileCover::shapes) {
            for (const Figure& shape : shapes_for(stroke, *form, setup_))
                stamp.patches.push_back(draw(shape, clip));
            if (stamp.is_solid) setup_.looks.add_shapes(!stamp.patches.empty());
        } else if (terrain.hitbox) {
            for (const Figure& shape : terrain.hitbox->figures_for(own_figure()))
                stamp.patches.push_back(draw(shape, clip));
        } else {
            stamp.patches.push_back(draw(own_figure(), clip));
        }
        // Trimmed, so that a 64-pixel tile stays one word wide.
        for (Patch& patch : stamp.patches)
            patch = trimmed(patch, patch.rect());
        return stamp;
    }

    bool lay_stamp(const PixelStamp& stamp, Point moved_by) {
        if (stamp.look) setup_.looks.use(stamp.layer, *stamp.look);
        bool is_watched = false;
        for (const Patch& patch : stamp.patches) {
            const Rect area = patch.rect().moved(moved_by);
            const Rect inside = intersection(area, stamp.clip);
            setup_.allowance.charge(Allowance::words_in(inside));
            if (inside != area && stamp.is_solid) {
                for_each_run_round(stamp.clip, patch.mask.solid, area.corner(), [&](Rect run) {
                    setup_.allowance.charge(std::int64_t{sizeof run} + run.size().area());
                    walls_outside_.push_back(run);
                });
            }
            if (inside.empty()) continue;
            if (inside == area) {
                lay_bits(stamp, patch.mask.solid, area);
            } else {
                lay_bits(stamp, cropped(patch.mask.solid, inside.moved(Point{} - area.corner())), inside);
            }
            const auto watched = setup_.watched;
            is_watched |=
                watched && inside.contains(*watched) && patch.mask.solid.test(*watched - area.corner());
        }
        return is_watched;
    }

    /// `area` lies inside the map.
    void lay_bits(const PixelStamp& stamp, const Bitmap& bits, Rect area) {
        hinders_ |= stamp.is_solid;
        if (stamp.is_solid && area.w <= word_bits) {
            unite_narrow(solid_, bits, area.corner());
        } else if (stamp.is_solid || stamp.opens) {
            blend(solid_, bits, area.corner(), stamp.is_solid ? Blend::unite : Blend::subtract);
        }
        for (auto& [cost, pixels] : costs_) {
            if (intersection(pixels.reach, area).empty()) continue;
            setup_.allowance.charge(Allowance::words_in(area));
            blend(pixels.bits, bits, area.corner(), Blend::subtract);
        }
        if (stamp.cost == 1) return;
        if (!costs_.contains(stamp.cost)) {
            require_few_costs(costs_.size() + 1, setup_.map.place);
            setup_.allowance.charge(solid_.size().area() / 8);  // Its bytes.
            costs_[stamp.cost].bits = Bitmap(solid_.size());
        }
        CostPixels& pixels = costs_[stamp.cost];
        blend(pixels.bits, bits, area.corner(), Blend::unite);
        pixels.reach = hull(pixels.reach, area);
    }

    SurfaceSetup setup_;
    Point origin_;
    Bitmap solid_;
    std::map<double, CostPixels> costs_;
    std::vector<PixelStamp> stamps_;
    std::vector<Rect> walls_outside_;
    bool hinders_ = false;
};

}  // namespace

std::unique_ptr<Surface> make_pixel_surface(const SurfaceSetup& setup) {
    return std::make_unique<PixelSurface>(setup);
}

}  // namespace walkbake
