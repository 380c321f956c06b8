#pragma once

#include "../editor/editor_map.hpp"

namespace walkbake {

/// What the solid pixels of one tile are like.
struct SolidLook {
    std::int64_t solid = 0;
    std::int64_t faint = 0;
    bool is_translucent = false;  ///< Most of its solid pixels are faint.
    bool is_inset = false;        ///< They are a box or a frame with an even gap round it.
    bool is_partial = false;      ///< They do not reach all its edges.
};

/// Linear in the words of `part`.
[[nodiscard]] SolidLook look_at(const ImageMask& sheet, Rect part);

/// Tells from the tiles that block by their pixels or shapes whether they are markers, which stand for whole
/// tiles, and not art.
class TileLooks {
public:
    /// For each distinct tile of a layer that is to block by its pixels.
    void add(const Piece& tile, const SolidLook& look);
    /// For each use of such a tile, or of an image layer.
    void use(const LayerInfo* layer, const SolidLook& look);
    /// For each distinct tile that is to block by its collision shapes.
    void add_shapes(bool has_any) { (has_any ? has_shaped_ : has_shapeless_) = true; }

    /// Warns, and gives `scene` its advice and doubts. `by_choice` says that pixels were asked for by name.
    void report(Session& session, const Place& map, bool by_choice, bool anything_hinders,
                Scene& scene) const;

private:
    struct OfLayer {
        std::string path;
        bool is_for_collision = false;
        int tiles = 0;
        int blank = 0;
        int translucent = 0;
        int inset = 0;
        std::string first_blank = {};  ///< Of those that were surely meant to block.
        std::int64_t solid_used = 0;
        std::int64_t faint_used = 0;
    };

    OfLayer& entry_for(const LayerInfo* layer);
    /// `transparent`, `translucent` or `inset` if all its tiles are markers, else null.
    [[nodiscard]] static const char* marker_kind(const OfLayer& layer);

    std::vector<OfLayer> layers_;
    const LayerInfo* last_layer_ = nullptr;
    std::size_t last_entry_ = 0;
    bool has_shaped_ = false;
    bool has_shapeless_ = false;
};

}  // namespace walkbake
