#pragma once

#include <walkbake/core/mask.hpp>
#include <walkbake/image/image.hpp>
#include <walkbake/import/figure.hpp>
#include <walkbake/map/lattice.hpp>

#include <functional>
#include <string_view>

namespace walkbake {

/// The colours that pictures share, so that one meaning looks the same in all of them.
namespace palette {
inline constexpr Rgba ground{236, 232, 222, 255};  ///< Behind transparent art.
inline constexpr Rgba solid{58, 62, 74, 255};      ///< A mask that has no art.
inline constexpr Rgba blocked{226, 48, 62, 255};
inline constexpr Rgba route{255, 208, 40, 255};
inline constexpr Rgba start{46, 204, 113, 255};
inline constexpr Rgba goal{232, 67, 200, 255};
inline constexpr Rgba body{52, 152, 255, 255};
inline constexpr Rgba warning{255, 140, 26, 255};
inline constexpr Rgba ink{18, 20, 26, 255};
inline constexpr Rgba white{255, 255, 255, 255};

/// Colours that are easy to tell apart, for actors or regions. They repeat after a dozen.
[[nodiscard]] Rgba series(std::size_t index);
}  // namespace palette

/// A drawing of part of a map. Places are map pixels, while widths and radii are picture pixels, so marks
/// look the same at any zoom. Everything is clipped, and blended by its colour's alpha.
class Picture {
public:
    /// Shows `view`, enlarged by a whole factor until its longer side is near `wanted_side`, or reduced by
    /// one until that is at most `max_side`.
    explicit Picture(Rect view, Rgba background = palette::ground, int wanted_side = 1024,
                     int max_side = 2048);
    /// Likewise for a map with that lattice. An isometric one is drawn as its editor draws
    /// it. Then `view` and all marks are projected, while art is in the pixels of the screen.
    Picture(const Lattice& lattice, Rect view, int wanted_side = 1024, int max_side = 2048,
            Rgba background = palette::ground);

    /// In the pixels of its art.
    [[nodiscard]] Rect view() const { return view_; }
    /// A box round the map pixels that it shows.
    [[nodiscard]] Rect map_view() const;
    [[nodiscard]] bool shows(Point point) const;
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    [[nodiscard]] bool is_isometric() const { return lattice_.diamond().has_value(); }
    /// In the pixels of its art, how large one bit is drawn.
    [[nodiscard]] Size bit_size() const { return lattice_.diamond().value_or(lattice_.bit_size()); }
    /// Picture pixels for each map pixel.
    [[nodiscard]] double zoom() const { return static_cast<double>(enlarge_) / reduce_; }
    [[nodiscard]] const Image& image() const { return image_; }

    /// One row of art whose first pixel is at `at`, each pixel repeated `scale` times along both axes.
    /// When reduced, rows that are drawn one after another from the top are averaged.
    void draw_row(std::span<const Rgba> row, Point at, int scale = 1);
    void draw_image(const Image& art, Point at, int scale = 1);
    /// Colours the set bits of `bits`, whose first is at `at` and each of which covers `scale` pixels.
    /// When reduced, a picture pixel is coloured in proportion, so thin walls stay visible.
    void tint(const Bitmap& bits, Point at, Rgba colour, Size scale = {1, 1});
    /// The same bits' edges, one picture pixel wide.
    void trace_edges(const Bitmap& bits, Point at, Rgba colour, Size scale = {1, 1});
    /// Marks the same bits as blocked, with light and dark stripes and an edge. That shows on art of any
    /// colour, and in grey.
    void hatch(const Bitmap& bits, Point at, Size scale = {1, 1});
    /// Blends each picture pixel whose middle lies in `area` with the colour of the map pixel there.
    void shade(Rect area, const std::function<Rgba(Point)>& colour_at);

    void fill(Rect rect, Rgba colour);
    /// Drawn just outside `rect`.
    void outline(Rect rect, Rgba colour, int width = 1);
    /// Smooth, through the pixels' centres, with round ends and joins.
    void line(std::span<const Point> points, Rgba colour, double width = 2);

    /// A line between the top-left corners of two map pixels.
    struct Edge {
        Point from;
        Point to;
    };
    [[nodiscard]] static Edge side_of(Rect rect, Sides one);
    void stroke(std::span<const Edge> edges, Rgba colour, double width);
    /// Through the middle of a cell's side, with a dark rim.
    void arrow(Edge across, Sides heading, double length, Rgba colour);

    void disc(Point centre, double radius, Rgba colour);
    void ring(Point centre, double radius, Rgba colour, double width = 2);
    /// A disc with a dark rim, which shows on any art.
    void marker(Point centre, Rgba colour, double radius = 5);
    /// One line of text on a dark plate, centred above `at` and kept inside the picture. It moves up or
    /// down a little to avoid earlier ones. A character that the font lacks shows as a box. It keeps clear of
    /// a ring of `radius`.
    void label(Point at, std::string_view text, Rgba colour = palette::white, double radius = 0);

private:
    /// The consecutive rows of art that have so far fallen into one row of a reduced picture.
    struct Strip {
        std::optional<Rect> next;  ///< The map pixels of the row that would continue it.
        std::vector<Rgba> under;   ///< The picture before them.
        std::vector<std::uint64_t>
            sums;  ///< For each picture pixel: red, green and blue times alpha, and alpha.
    };

    void start(Rgba background, int wanted_side, int max_side);
    /// From map pixels to those of the art, and back.
    [[nodiscard]] Vec on_screen(Vec place) const;
    [[nodiscard]] Vec in_map(Vec place) const;
    [[nodiscard]] Rect screen_box(Rect rect) const;
    /// From map pixels to the picture's.
    [[nodiscard]] Vec in_picture(Vec place) const;
    /// The picture pixels that show any of `rect`. Not clipped.
    [[nodiscard]] Rect pixels_of(Rect rect) const;
    [[nodiscard]] Vec centre_of(Point point) const;
    /// The map pixels that one pixel, or when enlarged one square of them, stands for.
    [[nodiscard]] Rect block_at(int column, int row) const;
    void paint(Rect pixels, Rgba colour);
    void average_row(std::span<const Rgba> row, Rect shown);
    void cover_segment(Vec from, Vec to, double radius);
    /// Blends what the segments have covered, and forgets it.
    void paint_cover(Rgba colour);
    void tint_squares(const Bitmap& bits, Point at, Rgba colour, int scale);
    void trace_squares(const Bitmap& bits, Point at, Rgba colour, int scale);
    void paint_annulus(Vec centre, double inner, double outer, Rgba colour);
    [[nodiscard]] Rect place_label(Vec anchor, Size size, int clearance) const;

    Lattice lattice_{};
    Rect view_;
    int enlarge_ = 1;
    int reduce_ = 1;
    Image image_;
    Strip strip_;
    std::vector<std::uint8_t> cover_;   ///< How much of each pixel the line being drawn covers; else zero.
    std::vector<std::size_t> covered_;  ///< Where that is not zero.
    std::vector<Rect> labels_;
};

}  // namespace walkbake
