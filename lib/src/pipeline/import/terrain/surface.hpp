#pragma once

#include "../editor/editor_map.hpp"
#include "terrain_rule.hpp"

namespace walkbake {

/// What is known of the tile or object being laid.
struct Stroke {
    const Terrain& terrain;
    const Piece& piece;
    const EditorLayer* layer;  ///< Null for an entry of an objects file.
    TileCover cover;
};

/// A map under one kind of movement, as tiles and objects are laid on it. Positions are the editor's own.
class Surface {
public:
    virtual ~Surface() = default;

    /// Makes all of it solid, before anything is laid.
    virtual void block_all() = 0;
    /// Undoes that for `cells` of `layer`, which are in pixels without its offset. Returns as `lay` does.
    virtual bool unblock(const EditorLayer& layer, Rect cells) = 0;

    /// Gets a layer's tile ready to be laid any number of times. Returns the number that `lay` takes for it.
    [[nodiscard]] virtual std::size_t prepare(const Stroke& stroke, const TileForm& form) = 0;
    // These two return whether it covered the place that is being watched.
    /// On `count` of its layer's cells, side by side.
    virtual bool lay(std::size_t tile, Point corner, int count) = 0;
    /// `form` is null unless it is a tile object.
    virtual bool lay(const Stroke& stroke, const Figure& figure, const TileForm* form) = 0;

    /// Whether anything that was laid keeps anyone from going anywhere.
    [[nodiscard]] virtual bool hinders() const = 0;
    /// Moves the result into `scene`.
    virtual void finish(Scene& scene) = 0;
};

class TileLooks;

/// What both kinds of surface are made from. All must outlive the surface.
struct SurfaceSetup {
    const EditorMap& map;
    Sheets& sheets;
    Allowance& allowance;
    TileLooks& looks;
    std::optional<Point> watched;  ///< In map pixels.
};

/// A mask, and a layer for each cost. Throws if the map is past the limits.
[[nodiscard]] std::unique_ptr<Surface> make_pixel_surface(const SurfaceSetup& setup);
/// `Scene::tiles`, where cell (0,0) has the pixels `unit`. Likewise.
[[nodiscard]] std::unique_ptr<Surface> make_cell_surface(const SurfaceSetup& setup, Rect unit);

/// The collision shapes of a tile that `stroke` takes.
[[nodiscard]] std::vector<Figure> shapes_for(const Stroke& stroke, const TileForm& form,
                                             const SurfaceSetup& setup);
/// The solid pixels of a tile's sheet, and where the tile is in that. Nothing for an IntGrid's value.
[[nodiscard]] std::optional<std::pair<const ImageMask*, TileArt>> solid_art_of(const TileForm& form,
                                                                               Sheets& sheets);
/// Calls `visit(run)` for each run of the set bits of `bits`, which lie at `at`, that is just outside
/// `inner`.
void for_each_run_round(Rect inner, const Bitmap& bits, Point at, const std::function<void(Rect)>& visit);
/// Throws once a map has more different costs than it may.
void require_few_costs(std::size_t count, const Place& place);

}  // namespace walkbake
