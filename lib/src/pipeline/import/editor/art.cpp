// An editor's map in colour.
#include "editor_map.hpp"

#include <walkbake/map/lattice.hpp>

#include <algorithm>

namespace walkbake {
namespace {

/// Four bytes each are held at once.
constexpr std::int64_t max_art_pixels = 1 << 24;

class ArtPainter final : public TileVisitor {
public:
    ArtPainter(Session& session, const EditorMap& map, Sheets& sheets)
        : session_(session), map_(map), sheets_(sheets),
          size_of_([&sheets](const Sheet& sheet) { return sheets.art_of(sheet).size; }),
          allowance_({}, map.place) {}

    std::optional<Layer> draw() {
        if (!attempt([&] { start(); })) return std::nullopt;
        for (const EditorPart& part : map_.parts) {
            const Rect area = map_.diamond ? frame() : part.area.moved(Point{} - map_.area.corner());
            if (part.background) attempt([&] { show(area, *part.background); });
        }
        for (const EditorLayer& layer : map_.layers) {
            if (!layer.info->shown) continue;
            layer_ = &layer;
            // An IntGrid layer shows its tiles, or failing those its colours.
            const bool has_art =
                layer.walk_art && attempt([&] { show_tiles(layer.walk_art); }) && !uses_.empty();
            if (layer.walk && !has_art) attempt([&] { show_tiles(layer.walk); });
            attempt([&] { show_objects(); });
        }
        if (is_blank_) return std::nullopt;
        return Layer{.source = std::make_shared<const Image>(std::move(image_)),
                     .op = Layer::Op::art,
                     .scale = static_cast<double>(scale_),
                     .place = map_.place};
    }

    std::optional<std::size_t> meet(const Piece&, const TileForm& form) override {
        looks_.push_back(look_of(form));
        return looks_.size() - 1;
    }

    void put(std::size_t tile, Point corner) override {
        allowance_.charge(sizeof(Use));
        uses_.push_back({tile, on_screen(corner)});
    }

private:
    struct Look {
        const Image* sheet;  ///< If null, `part` is filled with `tint`.
        Rect part;
        Affine place;
        Rgba tint;
    };
    struct Use {
        std::size_t look;
        Point corner;
    };

    [[nodiscard]] Rect frame() const { return Rect::at({}, size_); }

    /// The pixels of the image whose centres lie in `area` of the frame.
    [[nodiscard]] Rect shrunk(Rect area) const {
        return Lattice({image_.size, {scale_, scale_}}, size_).bits_in(area);
    }

    template <class Draw>
    bool attempt(Draw draw) {
        allowance_ = Allowance(image_.size, map_.place);
        try {
            draw();
            return true;
        } catch (const Error& error) {
            if (!std::exchange(has_failed_, true))
                session_.note(error.place(), "the picture lacks some art: " + error.problem());
            return false;
        }
    }

    void start() {
        std::int64_t width = map_.area.w;
        std::int64_t height = map_.area.h;
        if (const auto diamond = map_.diamond) {
            const std::int64_t across = (width + height) / diamond->h;
            width = across * diamond->w / 2;
            height = across * diamond->h / 2;
        }
        if (std::min(width, height) < 1 || std::max(width, height) > limits::coordinate)
            throw Error(map_.place, "the map is too large to draw in colour", "");
        size_ = {static_cast<int>(width), static_cast<int>(height)};
        const auto reduced = [&] { return Size{ceil_div(size_.w, scale_), ceil_div(size_.h, scale_)}; };
        while (reduced().area() > max_art_pixels || !limits::allows_map(reduced().w, reduced().h))
            scale_ *= 2;
        image_ = Image::filled(reduced());
    }

    /// From the editor's screen, whose (0,0) is the top corner of cell (0,0), to the frame.
    [[nodiscard]] Affine from_screen() const {
        const Rect area = map_.area;
        if (!map_.diamond) return Affine::shift(-area.x, -area.y);
        const double widening = static_cast<double>(map_.diamond->w) / map_.diamond->h;
        return Affine::shift((area.h - area.x + area.y) * widening / 2, -(area.x + area.y) / 2.0);
    }

    /// The top-left corner of the box round a cell, in the frame.
    [[nodiscard]] Point on_screen(Point corner) const {
        corner = corner - map_.area.corner();
        if (!map_.diamond || layer_->kind == EditorLayer::Kind::image) return corner;
        const Size diamond = *map_.diamond;
        const int column = corner.x / diamond.h;
        const int row = corner.y / diamond.h;
        const int rows = map_.area.h / diamond.h;
        return {(rows + column - row - 1) * diamond.w / 2, (column + row) * diamond.h / 2};
    }

    Look look_of(const TileForm& form) {
        const Rgba tint = tinted(form.tint(), layer_->tint);
        const auto art = form.art(size_of_);
        if (!art) return {nullptr, whole_box(form.box(size_of_)).value_or(Rect{}), {}, tint};
        const Image& sheet = sheets_.art_of(*art->sheet);
        return {&sheet, intersection(art->part, Rect::at({}, sheet.size)), art->place, tint};
    }

    void show_tiles(const std::function<void(const TileWalk&)>& walk) {
        looks_.clear();
        uses_.clear();
        walk({*this, Rect::at(map_.area.corner(), size_), size_of_, allowance_});
        if (const auto order = map_.draw_order) {
            std::stable_sort(uses_.begin(), uses_.end(), [order](const Use& a, const Use& b) {
                return std::pair(a.corner.y * order->y, a.corner.x * order->x) <
                       std::pair(b.corner.y * order->y, b.corner.x * order->x);
            });
        }
        for (const Use& use : uses_) {
            const Look& look = looks_[use.look];
            if (look.sheet) {
                show(look, Affine::shift(use.corner.x, use.corner.y) * look.place);
            } else {
                show(intersection(look.part.moved(use.corner), clip()), look.tint);
            }
        }
    }

    void show_objects() {
        std::multimap<double, const TileForm*> in_order;
        for (const EditorObject& object : layer_->objects) {
            if (object.form && object.visible) in_order.emplace(object.depth, object.form.get());
        }
        for (const auto& [depth, form] : in_order) {
            const Look look = look_of(*form);
            show(look, from_screen() * look.place);
        }
    }

    [[nodiscard]] Rect clip() const {
        return layer_->clip ? intersection(layer_->clip->moved(Point{} - map_.area.corner()), frame())
                            : frame();
    }

    void show(const Look& look, const Affine& place) {
        const Rect area = shrunk(intersection(reach_of(Figure::box(look.part.size(), place)), clip()));
        allowance_.charge(area.size().area() + 1);
        is_blank_ = false;
        const bool is_tinted = look.tint != Rgba{255, 255, 255, 255};
        const auto blend = [&](Rgba top, Rgba& below) {
            if (top.a == 0) return;
            if (is_tinted) top = tinted(top, look.tint);
            below = top.a == 255 ? top : over(top, below);
        };
        if (const auto shift = place.whole_shift()) {
            // Nearly all tiles are only moved, and need no arithmetic for each pixel.
            const Rect inside = intersection(area, shrunk(Rect::at(*shift, look.part.size())));
            const Point first = look.part.corner() - *shift + Point{scale_ / 2, scale_ / 2};
            for (int y = inside.y; y < inside.bottom(); ++y) {
                const auto from = look.sheet->row(first.y + y * scale_);
                const auto to = image_.edit_row(y);
                for (int x = inside.x; x < inside.right(); ++x)
                    blend(from[first.x + x * scale_], to[x]);
            }
            return;
        }
        for_each_sample(area, Affine::divide(place, {scale_, scale_}), [&](Point pixel, Vec at) {
            if (const auto from = pixel_in(look.part, at))
                blend(look.sheet->row(from->y)[from->x], image_.edit_row(pixel.y)[pixel.x]);
        });
    }

    void show(Rect area, Rgba colour) {
        area = shrunk(intersection(area, frame()));
        allowance_.charge(area.size().area() + 1);
        is_blank_ = false;
        for (int y = area.y; y < area.bottom(); ++y) {
            for (Rgba& below : image_.edit_row(y).subspan(area.x, area.w))
                below = over(colour, below);
        }
    }

    Session& session_;
    const EditorMap& map_;
    Sheets& sheets_;
    SheetSize size_of_;
    Allowance allowance_;
    Size size_;  ///< Of the frame, which is the image at full size.
    int scale_ = 1;
    Image image_;
    bool is_blank_ = true;
    bool has_failed_ = false;
    const EditorLayer* layer_ = nullptr;
    std::vector<Look> looks_;
    std::vector<Use> uses_;
};

}  // namespace

std::optional<Layer> draw_art(Session& session, const EditorMap& map, Sheets& sheets) {
    return ArtPainter(session, map, sheets).draw();
}

}  // namespace walkbake
