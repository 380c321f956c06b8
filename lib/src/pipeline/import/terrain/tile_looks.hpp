#pragma once

#include "surface.hpp"

#include <set>

namespace walkbake {

/// What the solid pixels of one tile are like.
struct SolidLook {
    std::int64_t solid = 0;
    std::int64_t faint = 0;
    bool is_whole = false;
    bool is_translucent = false;  ///< Most of its solid pixels are faint.
    bool is_inset = false;        ///< They are a box or a frame with an even gap round it.
    bool is_floating = false;     ///< They reach none of its edges.
    bool is_part = false;         ///< They keep to some of its edges, as a slope or half a wall does.
};

/// Linear in the words of `part`.
[[nodiscard]] SolidLook look_at(const ImageMask& sheet, Rect part);

/// Tells from the tiles that block by their pixels or shapes whether they are markers, which stand for whole
/// tiles, and not art.
class TileLooks {
public:
    /// `is_by_choice` says that the user has asked for the tiles' pixels, so that none is a marker.
    explicit TileLooks(bool is_by_choice) : is_by_choice_(is_by_choice) {}

    /// For each distinct tile of a layer that is to block by its pixels.
    void add(const Stroke& stroke, const SolidLook& look);
    /// For each use of such a tile, or of an image layer.
    void use(const LayerInfo* layer, const SolidLook& look);
    /// For each distinct tile that is to block by its collision shapes.
    void add_shapes(bool has_any) { (has_any ? has_shaped_ : has_shapeless_) = true; }

    /// The tiles that must block whole, though their pixels do not, as `describe_tile` calls them.
    [[nodiscard]] std::set<std::string> markers() const;
    /// Tells of the markers, warns, and gives `scene` its doubts.
    void report(Session& session, const EditorMap& map, bool anything_hinders, Scene& scene) const;

private:
    struct OfLayer {
        std::string path;
        bool is_for_collision = false;
        bool is_image = false;
        bool has_inset = false;
        bool has_translucent = false;
        bool has_part = false;  ///< A translucent one.
        bool has_art = false;   ///< A tile that looks like no marker.
        std::set<std::string> blank = {};
        std::set<std::string> picked_blank = {};  ///< Those that say themselves that they block.
        std::set<std::string> partial = {};       ///< Those that are neither blank nor whole.
        std::int64_t solid_used = 0;
        std::int64_t faint_used = 0;

        [[nodiscard]] bool is_all_blank() const { return !has_inset && !has_translucent && !has_art; }
        [[nodiscard]] bool is_of_markers() const { return !has_art && !has_part && !is_image; }
    };

    OfLayer& entry_for(const LayerInfo* layer);
    [[nodiscard]] std::set<std::string> markers_in(const OfLayer& layer) const;
    [[nodiscard]] std::optional<Error> doubt_about(const OfLayer& layer, const Place& map,
                                                   bool anything_hinders) const;

    bool is_by_choice_;
    std::vector<OfLayer> layers_;
    const LayerInfo* last_layer_ = nullptr;
    std::size_t last_entry_ = 0;
    bool has_shaped_ = false;
    bool has_shapeless_ = false;
};

}  // namespace walkbake
