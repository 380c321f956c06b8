#pragma once

#include "../picks/picker.hpp"
#include "rulebook.hpp"
#include "surface.hpp"

#include <walkbake/import/explain.hpp>

namespace walkbake {

/// How a level file, a config and the flags together want an editor's map to be taken.
struct TerrainRequest {
    EditorChoice choice;
    const TerrainRules* rules;  ///< Null if none are written.
    Movement movement = Movement::pixels;
    const Picks& picks;  ///< An object that is to be a gate is no wall.
    const PickScope& scope;
    Explanation* explanation = nullptr;  ///< To be filled in, if set.
};

/// Lays a map's tiles and objects, as its terrain rules judge them, into a `Scene`.
class TerrainPainter {
public:
    /// Settles the area of `map`, and gives `scene` its size, origin and tile size. All must outlive this.
    TerrainPainter(Session& session, EditorMap& map, Sheets& sheets, const TerrainRequest& request,
                   Scene& scene);

    /// The layers from the bottom up, then their objects, then `loose` ones, which are in map pixels.
    void paint(std::span<const MapObject> loose);
    /// Whether the rules can match anything in that layer of the map.
    [[nodiscard]] bool concerns(std::size_t layer) const { return rulebook_.concerns(layer); }

private:
    class Brush;

    /// Nothing if `object` changes nothing, whatever the rules say of it.
    [[nodiscard]] std::optional<Terrain> judge_object(std::size_t layer, const EditorObject& object);
    void take_in_objects();
    /// The layer whose tiles are the map's cells.
    [[nodiscard]] const EditorLayer* leading_layer();
    [[nodiscard]] TileCover cover_for(const Terrain& terrain, const Piece& piece,
                                      const EditorLayer* layer) const;
    [[nodiscard]] std::unique_ptr<Surface> paint_surface(TileLooks& looks, std::span<const MapObject> loose);
    void block_empty_cells(Surface& surface);
    void paint_objects(Brush& brush, std::span<const MapObject> loose);

    Session& session_;
    EditorMap& map_;
    Sheets& sheets_;
    const TerrainRequest& request_;
    Scene& scene_;
    Rulebook rulebook_;
    Allowance allowance_;
    std::set<std::string> markers_;  ///< See `TileLooks::markers`.
};

/// A map whose terrain has been laid.
struct PaintedMap {
    const EditorMap& map;
    std::span<const MapObject> loose;
    Sheets& sheets;
    const Rulebook& rulebook;
    const Picks& picks;
    const PickScope& scope;
    bool hinders = false;  ///< Something in it keeps someone from going somewhere.
    bool blocks_empty_cells = false;
    std::span<const int> values = {};  ///< Of `--values`.
};

/// Enters in the run's tally which rules have matched. If the map came out without walls, it looks for
/// the reason, to tell a map that is empty from one whose walls were missed.
void report_doubts(Session& session, const PaintedMap& painted, Scene& scene);

}  // namespace walkbake
