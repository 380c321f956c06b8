// Tile movement: a layer's tile is its own cell, wherever its art is drawn.
#include "../picks/footprint.hpp"
#include "cell_plan.hpp"
#include "surface.hpp"
#include "tile_looks.hpp"

#include <walkbake/map/lattice.hpp>

#include <cmath>

namespace walkbake {
namespace {

class CellSurface final : public Surface {
public:
    CellSurface(const SurfaceSetup& setup, Rect unit)
        : setup_(setup), origin_(setup.map.area.corner()), unit_(unit) {
        const EditorMap& map = setup.map;
        tiling_ = {{ceil_div(map.area.w, unit.w), ceil_div(map.area.h, unit.h)}, unit.size(), unit.corner()};
        tiling_.diamond = map.diamond;
        unshifted_ = {{tiling_.cells, unit.size(), origin_}, map.area.size()};
        require_tile_count(tiling_.cells, map.place);
        cells_.assign(static_cast<std::size_t>(tiling_.cells.area()), CellTerrain{});
        if (setup.watched) watched_ = tiling_.cell_at(*setup.watched);
        if (map.parts.size() < 2) return;
        // Nothing can walk between the levels of a world.
        block_all();
        for (const EditorPart& part : map.parts)
            cover(unshifted_.bits_in(part.area), {});
    }

    void block_all() override { cover(all(), {.cell = {.is_solid = true}}); }

    bool unblock(const EditorLayer& layer, Rect cells) override {
        return cover(intersection(unshifted_.bits_in(cells), clip_of(&layer)), {});
    }

    std::size_t prepare(const Stroke& stroke, const TileForm& form) override {
        const EditorLayer& layer = *stroke.layer;
        CellStamp stamp{coat_for(stroke.terrain), layer.grid, clip_of(&layer)};
        stamp.is_fence = stroke.terrain.is == Terrain::Is::fence;
        stamp.hinders = stroke.terrain.hinders();
        if (layer.kind == EditorLayer::Kind::image) {
            stamp.image = solid_art_of(form, setup_.sheets);
        } else if (!counts(stroke, form)) {
            stamp.clip = {};
        }
        stamps_.push_back(stamp);
        return stamps_.size() - 1;
    }

    bool lay(std::size_t tile, Point corner, int count) override {
        const CellStamp& stamp = stamps_[tile];
        if (stamp.image) return lay_image(stamp, corner);
        const Rect cells = intersection(
            unshifted_.bits_in(Rect::at(corner, {stamp.size.w * count, stamp.size.h})), stamp.clip);
        if (cells.empty()) return false;
        hinders_ |= stamp.hinders;
        if (!stamp.is_fence) return cover(cells, stamp.coat);
        bool is_watched = false;
        for (int x = cells.x; x < cells.right(); ++x) {
            const Rect pixels = pixels_of({x, cells.y, 1, cells.h}, unit_, setup_.map.place);
            is_watched |= fence(Figure::box(pixels.size(), Affine::shift(pixels.x, pixels.y)));
        }
        return is_watched;
    }

    bool lay(const Stroke& stroke, const Figure& figure, const TileForm* form) override {
        const Terrain& terrain = stroke.terrain;
        if (form && !terrain.hitbox && !counts(stroke, *form)) return false;
        std::vector<Figure> figures =
            terrain.hitbox ? terrain.hitbox->figures_for(figure) : std::vector{figure};
        // An isometric tile's shapes are upright on the screen, and say nothing about its cells.
        if (form && !terrain.hitbox && stroke.cover == TileCover::shapes && !tiling_.diamond)
            figures = shapes_for(stroke, *form, setup_);

        const Rect clip = clip_of(stroke.layer);
        bool is_watched = false;
        for (const Figure& shape : figures) {
            const Figure placed = shape.moved(Point{} - origin_);
            is_watched |= terrain.is == Terrain::Is::fence ? fence(placed) : cover(placed, clip, terrain);
        }
        return is_watched;
    }

    [[nodiscard]] bool hinders() const override { return hinders_; }

    void finish(Scene& scene) override {
        scene.tiles = std::make_shared<const Tiles>(tiles_from(tiling_, cells_, costs_));
        for (const EditorPart& part : setup_.map.parts)
            note_shut_edges(setup_.map.parts.size() > 1 ? unshifted_.bits_in(part.area) : all());
        scene.walls_outside = std::move(walls_outside_);
    }

private:
    /// What a tile or an object does to the cells under it.
    struct Coat {
        enum class Cost : std::uint8_t { replaces, raises, stays };

        CellTerrain cell = {};
        bool replaces = true;  ///< Else what is solid or shut stays so.
        Cost cost = Cost::replaces;
    };
    struct CellStamp {
        Coat coat;
        Size size;  ///< Pixels.
        Rect clip;  ///< Cells.
        bool is_fence = false;
        bool hinders = false;
        std::optional<std::pair<const ImageMask*, TileArt>> image = {};
    };

    [[nodiscard]] Rect all() const { return Rect::at({}, tiling_.cells); }
    [[nodiscard]] Rect clip_of(const EditorLayer* layer) const {
        return layer && layer->clip ? unshifted_.bits_in(*layer->clip) : all();
    }
    CellTerrain& at(int x, int y) { return cells_[static_cast<std::size_t>(y) * tiling_.cells.w + x]; }

    /// A fence along the edge of `cells` closes it as a wall beyond it does.
    void note_shut_edges(Rect cells) {
        const auto note = [&](Cell cell, Sides outwards) {
            const CellTerrain& terrain = at(cell.x, cell.y);
            if ((terrain.leave & ~terrain.fenced & outwards) == 0)
                walls_outside_.push_back(tiling_.rect_of(tiling_.beyond(cell, outwards)));
        };
        if (cells.empty()) return;
        for (int x = cells.x; x < cells.right(); ++x) {
            note({x, cells.y}, side::up);
            note({x, cells.bottom() - 1}, side::down);
        }
        for (int y = cells.y; y < cells.bottom(); ++y) {
            note({cells.x, y}, side::left);
            note({cells.right() - 1, y}, side::right);
        }
    }

    Coat coat_for(const Terrain& terrain) {
        auto cost = std::find(costs_.begin(), costs_.end(), terrain.cost.value_or(1));
        if (cost == costs_.end()) {
            require_few_costs(costs_.size(), setup_.map.place);
            cost = costs_.insert(cost, terrain.cost.value_or(1));
        }
        CellTerrain cell{.is_solid = terrain.is == Terrain::Is::solid,
                         .cost = static_cast<std::uint8_t>(cost - costs_.begin())};
        cell.enter = terrain.enter;
        cell.leave = terrain.leave;
        if (!terrain.adds) return {cell, terrain.replaces()};
        return {cell, false, terrain.cost ? Coat::Cost::raises : Coat::Cost::stays};
    }

    /// A tile that is taken by its pixels or its shapes counts if it has any.
    bool counts(const Stroke& stroke, const TileForm& form) {
        const bool is_solid = stroke.terrain.is == Terrain::Is::solid;
        if (stroke.cover == TileCover::shapes) {
            const bool has_shapes = !shapes_for(stroke, form, setup_).empty();
            if (is_solid) setup_.looks.add_shapes(has_shapes);
            return has_shapes;
        }
        const auto art = stroke.cover == TileCover::alpha ? solid_art_of(form, setup_.sheets) : std::nullopt;
        if (!art) return true;
        setup_.allowance.charge(Allowance::words_in(art->second.part));
        const bool has_pixels = any_set(art->first->mask.solid, art->second.part);
        if (is_solid) setup_.looks.add(stroke, {.solid = has_pixels ? 1 : 0});
        return has_pixels;
    }

    /// `cells` lie inside. Fences stay.
    bool cover(Rect cells, const Coat& coat) {
        setup_.allowance.charge(cells.size().area() + 1);
        if (cells.empty()) return false;
        for (int y = cells.y; y < cells.bottom(); ++y) {
            for (CellTerrain& cell : std::span(&at(cells.x, y), cells.w)) {
                CellTerrain top = coat.cell;
                top.fenced = cell.fenced;
                if (!coat.replaces) {
                    top.is_solid = top.is_solid || cell.is_solid;
                    top.enter &= cell.enter;
                    top.leave &= cell.leave;
                    const bool is_lower =
                        coat.cost == Coat::Cost::raises && costs_[top.cost] < costs_[cell.cost];
                    if (is_lower || coat.cost == Coat::Cost::stays) top.cost = cell.cost;
                }
                cell = top;
            }
        }
        return watched_ && cells.contains({watched_->x, watched_->y});
    }

    bool cover(const Figure& figure, Rect clip, const Terrain& terrain) {
        const Patch cells = cells_under(figure, unit_, clip.grown(1));
        const auto edges = static_cast<std::int64_t>(figure.points.size());
        setup_.allowance.charge(cells.mask.size().area() + edges * (cells.mask.size().h + 1));
        if (terrain.is == Terrain::Is::solid) {
            for_each_run_round(clip, cells.mask.solid, cells.at, [&](Rect run) {
                walls_outside_.push_back(pixels_of(run, unit_, setup_.map.place));
            });
        }
        const Coat coat = coat_for(terrain);
        bool is_watched = false;
        for (int y = 0; y < cells.mask.solid.height(); ++y) {
            for_each_run(cells.mask.solid.row(y), [&](int begin, int end) {
                const Rect run = intersection(Rect{begin, y, end - begin, 1}.moved(cells.at), clip);
                is_watched |= cover(run, coat);
                hinders_ |= terrain.hinders() && !run.empty();
            });
        }
        return is_watched;
    }

    /// An image layer covers the cells whose centre pixels are solid.
    bool lay_image(const CellStamp& stamp, Point corner) {
        const auto& [sheet, art] = *stamp.image;
        const Point shift = corner - origin_ - unit_.corner();
        const Affine in_cells = Affine::divide(Affine::shift(shift.x, shift.y) * art.place, unit_.size());
        const Rect cells = intersection(reach_of(Figure::box(art.part.size(), in_cells)), stamp.clip);
        setup_.allowance.charge(cells.size().area());
        const Bitmap& solid = sheet->mask.solid;
        bool is_watched = false;
        for_each_sample(cells, in_cells, [&, part = art.part](Point cell, Vec spot) {
            const auto pixel = pixel_in(part, spot);
            if (!pixel || !solid.test(*pixel)) return;
            is_watched |= cover(Rect::at(cell, {1, 1}), stamp.coat);
            hinders_ |= stamp.hinders;
        });
        return is_watched;
    }

    bool shut(Cell cell, Sides one) {
        if (!tiling_.contains(cell)) return false;
        CellTerrain& terrain = at(cell.x, cell.y);
        terrain.fenced |= one;
        hinders_ = true;
        return cell == watched_;
    }

    /// Shuts the sides from one corner of a cell to another. A slanting fence runs in the steps nearest to
    /// it.
    bool fence(Point from, Point to) {
        const std::int64_t across = std::abs(to.x - from.x);
        const std::int64_t down = std::abs(to.y - from.y);
        setup_.allowance.charge(8 * (across + down));
        const Point step{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
        bool is_watched = false;
        for (Point corner = from; corner != to;) {
            const std::int64_t gone_across = std::abs(corner.x - from.x);
            const std::int64_t gone_down = std::abs(corner.y - from.y);
            const bool goes_across = (2 * gone_across + 1) * down < (2 * gone_down + 1) * across;
            const Point next = corner + (goes_across ? Point{step.x, 0} : Point{0, step.y});
            const Cell after{std::min(corner.x, next.x), std::min(corner.y, next.y)};
            const Sides one = goes_across ? side::up : side::left;
            is_watched |= shut(after, one);
            is_watched |= shut(tiling_.beyond(after, one), side::opposite(one));
            corner = next;
        }
        return is_watched;
    }

    /// Any shape but a polyline is fenced all round.
    bool fence(const Figure& figure) {
        const auto nearest = [](double pixel, int start, int side) {
            constexpr double far = limits::coordinate;
            return static_cast<int>(std::clamp(std::floor((pixel - start) / side + 0.5), -far, far));
        };
        std::vector<Point> corners;
        for (const Vec point : outline_of(figure))
            corners.push_back({nearest(point.x, unit_.x, unit_.w), nearest(point.y, unit_.y, unit_.h)});
        if (figure.kind != Figure::Kind::polyline) corners.push_back(corners.front());
        bool is_watched = false;
        for (std::size_t i = 1; i < corners.size(); i += figure.is_dashed ? 2 : 1)
            is_watched |= fence(corners[i - 1], corners[i]);
        return is_watched;
    }

    SurfaceSetup setup_;
    Point origin_;
    Rect unit_;
    Tiling tiling_;
    Lattice unshifted_{};  ///< The cells in the pixels of the editor, if no layer had an offset.
    std::optional<Cell> watched_;
    std::vector<CellTerrain> cells_;
    std::vector<double> costs_{1};
    std::vector<CellStamp> stamps_;
    std::vector<Rect> walls_outside_;
    bool hinders_ = false;
};

}  // namespace

std::unique_ptr<Surface> make_cell_surface(const SurfaceSetup& setup, Rect unit) {
    return std::make_unique<CellSurface>(setup, unit);
}

}  // namespace walkbake
