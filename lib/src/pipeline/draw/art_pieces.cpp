// Pieces of art become pixels. tools/web/page/draw/art.js does the same in the browser.
#include <walkbake/core/limits.hpp>
#include <walkbake/draw/art.hpp>
#include <walkbake/import/art.hpp>

#include <map>
#include <utility>

namespace walkbake {
namespace {

class PiecePainter {
public:
    PiecePainter(Session& session, const Art& art, Rect view, int step)
        : session_(session), art_(art), first_(view.corner() + Point{step / 2, step / 2}), step_(step),
          image_(Image::filled({ceil_div(view.w, step), ceil_div(view.h, step)})),
          allowance_(limits::map_pixels + 8 * image_.size.area()) {}

    Image paint(Rect view) && {
        std::vector<Rect> reaches;
        for (const ArtPiece& piece : art_.pieces())
            reaches.push_back(piece.reach());
        for (const ArtRun& run : art_.runs()) {
            const ArtPiece& piece = art_.pieces()[run.piece];
            const Rect shown = piece.clip ? intersection(view, *piece.clip) : view;
            for (int i = 0; i < run.count; ++i) {
                const Point at = run.at + Point{i * piece.part.w, 0};
                const Rect area = samples_in(intersection(reaches[run.piece].moved(at), shown));
                // A few bytes of a map can ask for any amount of drawing.
                allowance_ -= area.size().area();
                if (allowance_ < 0) {
                    note({{}, "drawing it would cover the map dozens of times over", ""});
                    return std::move(image_);
                }
                if (!area.empty()) paint_piece(piece, at, area);
            }
        }
        return std::move(image_);
    }

private:
    /// The pixels of the image that show one of `area`.
    [[nodiscard]] Rect samples_in(Rect area) const {
        if (area.empty()) return {};
        const int x = ceil_div(area.x - first_.x, step_);
        const int y = ceil_div(area.y - first_.y, step_);
        return {x, y, ceil_div(area.right() - first_.x, step_) - x,
                ceil_div(area.bottom() - first_.y, step_) - y};
    }

    void note(const Error& error) {
        if (!std::exchange(has_failed_, true)) note_lacking_art(session_, error);
    }

    /// Null if it is damaged.
    const Image* pixels_of(const ArtSheet& sheet) {
        const auto [entry, is_new] = sheets_.try_emplace(&sheet);
        try {
            if (is_new) entry->second = sheet.pixels();
        } catch (const Error& error) {
            note(error);
        }
        return entry->second.get();
    }

    void paint_piece(const ArtPiece& piece, Point at, Rect area) {
        const Image* sheet = piece.sheet ? pixels_of(*piece.sheet) : nullptr;
        if (piece.sheet && sheet == nullptr) return;
        const bool is_tinted = piece.tint != palette::white;
        const auto blend = [&](Rgba top, Rgba& below) {
            if (top.a == 0) return;
            if (is_tinted) top = tinted(top, piece.tint);
            below = top.a == 255 ? top : over(top, below);
        };
        const Point first = first_ - at;
        if (const auto shift = piece.place.whole_shift(); shift && sheet != nullptr) {
            // Nearly all tiles are only moved, and need no arithmetic for each pixel.
            const Point source = piece.part.corner() + first - *shift;
            for (int y = area.y; y < area.bottom(); ++y) {
                const auto from = sheet->row(source.y + y * step_);
                const auto to = image_.edit_row(y);
                for (int x = area.x; x < area.right(); ++x)
                    blend(from[source.x + x * step_], to[x]);
            }
            return;
        }
        const Affine back = piece.place.inverse();
        for (int y = area.y; y < area.bottom(); ++y) {
            const auto to = image_.edit_row(y);
            for (int x = area.x; x < area.right(); ++x) {
                const auto from =
                    pixel_in(piece.part, back({first.x + x * step_ + 0.5, first.y + y * step_ + 0.5}));
                if (from) blend(sheet != nullptr ? sheet->row(from->y)[from->x] : palette::white, to[x]);
            }
        }
    }

    Session& session_;
    const Art& art_;
    Point first_;  ///< What the image's first pixel shows.
    int step_;
    Image image_;
    std::int64_t allowance_;  ///< In pixels.
    std::map<const ArtSheet*, std::shared_ptr<const Image>> sheets_;
    bool has_failed_ = false;
};

}  // namespace

Image paint_art(Session& session, const Art& art, Rect view, int step) {
    return PiecePainter(session, art, view, step).paint(view);
}

}  // namespace walkbake
