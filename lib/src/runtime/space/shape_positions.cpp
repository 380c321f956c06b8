// Erosion by a shape is erosion by each run of its rows. A dithered sprite has a great many of those, but a
// wall that is wider than the gaps between them cannot tell the sprite from one with those gaps filled. So
// such walls erode by the few filled runs, and each thinner one is stamped with the sprite itself.
#include "erosion.hpp"

#include <map>

namespace walkbake {
namespace {

/// The runs of the body's rows with gaps of up to `gap` pixels filled, relative to its position, shortest
/// first.
std::vector<Rect> lines_of(const Body& body, int gap) {
    std::vector<Rect> lines;
    for (int y = 0; y < body.size().h; ++y) {
        for_each_run(body.mask().solid.row(y), [&](int begin, int end) {
            const Rect run = Rect{begin, y, end - begin, 1}.moved(Point{} - body.anchor());
            if (!lines.empty() && lines.back().y == run.y && run.x - lines.back().right() <= gap) {
                lines.back() = hull(lines.back(), run);
            } else {
                lines.push_back(run);
            }
        });
    }
    std::stable_sort(lines.begin(), lines.end(), [](Rect a, Rect b) { return a.w < b.w; });
    return lines;
}

class Eroder {
public:
    Eroder(const Mask& mask, const Body& body)
        : mask_(mask), body_(body), lines_(lines_of(body, 0)), filled_lines_(lines_), open_(mask.size()),
          starts_(mask.solid.stride()) {
        constexpr std::size_t few_a_row = 3;
        constexpr int widest_gap = 31;  // Each width of thin wall takes a stamp's memory.
        while (filled_lines_.size() > few_a_row * body.size().h && gap_ < widest_gap) {
            gap_ = 2 * gap_ + 1;
            filled_lines_ = lines_of(body, gap_);
        }
        const Rect extent = bounds(body.mask().solid)->moved(Point{} - body.anchor());
        const Size map = mask.size();
        const Rect inside =
            intersection(open_.rect(), {-extent.x, -extent.y, map.w - extent.w + 1, map.h - extent.h + 1});
        fill(open_, inside);
        is_live_.resize(map.h);
        std::fill_n(is_live_.begin() + inside.y, inside.h, 1);
    }

    Bitmap positions() && {
        for (int y = 0; y < mask_.size().h; ++y)
            if (any_set(mask_.solid, {0, y, mask_.size().w, 1})) erode_by_row(y);
        return std::move(open_);
    }

private:
    void erode_by_row(int y) {
        const auto solid = mask_.solid.row(y);
        std::transform(solid.begin(), solid.end(), starts_.begin(), [](Word word) { return ~word; });
        if (gap_ == 0) return erode_by(lines_, y);

        std::vector<Rect> thin;
        for_each_run(solid, [&](int begin, int end) {
            if (end - begin <= gap_) thin.push_back({begin, y, end - begin, 1});
        });
        // Among many specks the rows soon run out of positions, and then erosion passes over them.
        const std::size_t words_a_stamp =
            static_cast<std::size_t>(words_for(body_.size().w) + 1) * body_.size().h;
        constexpr std::size_t slowness_of_stamps = 4;  // A word for a word, since their rows are short.
        if (thin.size() * words_a_stamp * slowness_of_stamps > lines_.size() * starts_.size()) {
            retire_rows(y);
            return erode_by(lines_, y);
        }

        const Point far_corner{body_.size().w - 1, body_.size().h - 1};
        for (const Rect wall : thin) {
            fill_run(starts_, wall.x, wall.right());
            blend(open_, stamp(wall.w), wall.corner() + body_.anchor() - far_corner, Blend::subtract);
        }
        erode_by(filled_lines_, y);
    }

    /// Uses up `starts_`, which holds the open pixels of row `y`.
    void erode_by(std::span<const Rect> lines, int y) {
        int length = 1;
        for (const Rect& line : lines) {
            const int row = y - line.y;
            if (row < 0 || row >= open_.height() || is_live_[row] == 0) continue;
            lengthen(starts_, length, line.w);
            length = line.w;
            intersect_shifted(open_.edit_row(row), starts_, line.x);
        }
    }

    /// Notes which of the rows that the map's row `y` bears on have no position left.
    void retire_rows(int y) {
        const int first = y + body_.anchor().y - body_.size().h + 1;
        for (int row = std::max(first, 0); row < std::min(first + body_.size().h, open_.height()); ++row)
            if (is_live_[row] != 0 && !any_set(open_, {0, row, open_.width(), 1})) is_live_[row] = 0;
    }

    /// The positions that a wall of `width` by 1 pixels rules out: the body turned half round, and smeared.
    const Bitmap& stamp(int width) {
        const Size size = body_.size();
        Bitmap& bits = stamps_[width];
        if (bits.width() > 0) return bits;
        bits = Bitmap({size.w + width - 1, size.h});
        for (int y = 0; y < size.h; ++y)
            for_each_run(body_.mask().solid.row(y), [&](int begin, int end) {
                fill_run(bits.edit_row(size.h - 1 - y), size.w - end, size.w - begin + width - 1);
            });
        return bits;
    }

    const Mask& mask_;
    const Body& body_;
    std::vector<Rect> lines_;
    std::vector<Rect> filled_lines_;
    int gap_ = 0;  ///< The widest that `filled_lines_` fill.
    Bitmap open_;
    std::vector<std::uint8_t> is_live_;  ///< For each row of `open_`, whether it may still hold a position.
    std::vector<Word> starts_;
    std::map<int, Bitmap> stamps_;
};

}  // namespace

Bitmap shape_positions(const Mask& mask, const Body& body) {
    return Eroder(mask, body).positions();
}

}  // namespace walkbake
