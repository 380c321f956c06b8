#pragma once

#include "figure.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

#include <map>

namespace walkbake {

/// An image that tiles are cut from, or that is a layer by itself.
struct Sheet {
    std::string path;
    std::function<Place()> named_at;
    std::optional<Rgba> key = {};          ///< The colour that stands for transparent.
    std::vector<std::byte> embedded = {};  ///< The image's file, where the map holds it.
};

/// How many pixels of some art are solid, and how many of those are faint.
struct Tally {
    std::int64_t solid = 0;
    std::int64_t faint = 0;
};

/// The mask of an editor's map, and its art if wanted, as they are being drawn.
///
/// A few bytes of a map can ask for any amount of drawing, so every call is charged against an allowance
/// that grows with the map's size, and throws once that is spent.
class Canvas {
public:
    /// Throws if the size is past the limits.
    Canvas(Session& session, std::int64_t width, std::int64_t height, SolidChoice solid, Place place);

    [[nodiscard]] Rect rect() const { return mask_.solid.rect(); }
    /// `steps` are each about the work of one pixel drawn alone.
    void charge(std::int64_t steps);

    // Each image is read once, when it is first needed.
    [[nodiscard]] const Bitmap& solid_of(const Sheet& sheet) { return pixels_of(sheet).mask.solid; }
    [[nodiscard]] const Image& art_of(const Sheet& sheet);

    [[nodiscard]] Tally tally_of(const Sheet& sheet, Rect part);
    /// Counts one use of some art, so that `finish` can warn if much of it is faint.
    void use(Tally tally) { used_ = {used_.solid + tally.solid, used_.faint + tally.faint}; }

    [[nodiscard]] Patch patch_of(const Figure& figure, Rect clip);
    [[nodiscard]] Patch patch_of(const Bitmap& source, Rect part, const Affine& place, Rect clip);

    void block(const Patch& patch, Point moved_by = {});
    void block(Rect area);
    void clear(Rect area);

    /// Has `draw` call `show`. Art only adorns pictures, so if that fails it is noted and left out.
    void try_art(const std::function<void()>& draw);
    /// Lays `part` of `source` over the art, each channel multiplied by `tint`'s.
    void show(const Image& source, Rect part, const Affine& place, Rgba tint);
    void show(Rect area, Rgba colour);

    /// Moves the mask and the art into `scene`.
    void finish(Scene& scene);

private:
    [[nodiscard]] InputFile open(const Sheet& sheet);
    [[nodiscard]] const ImageMask& pixels_of(const Sheet& sheet);
    [[nodiscard]] Image& art();

    Session& session_;
    SolidChoice solid_;
    Place place_;
    Mask mask_;
    Image art_;
    std::int64_t allowance_ = 0;
    bool art_failed_ = false;
    Tally used_;
    std::map<std::string, ImageMask> solid_sheets_;
    std::map<std::string, Image> art_sheets_;
};

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
[[nodiscard]] std::optional<Rgba> parse_editor_colour(std::string_view text);

/// Each channel of `colour` times that of `tint`.
[[nodiscard]] Rgba tinted(Rgba colour, Rgba tint);

/// White, with `opacity` from 0 to 1.
[[nodiscard]] Rgba opacity_tint(double opacity);

}  // namespace walkbake
