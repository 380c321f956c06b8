#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/map/map.hpp>
#include <walkbake/play/play.hpp>
#include <walkbake/scene/options.hpp>
#include <walkbake/space/free_space.hpp>

namespace walkbake {

// The pipeline's own, which are not installed.
struct Coordinates;
struct MapSource;
struct Scene;

enum class GateMode : std::uint8_t {
    keys,  ///< Gates and links obey their keys in play. A bake has the gates open.
    open,  ///< Every gate is open, and no link needs anything.
    shut,  ///< Every gate is a wall.
};

/// A user's flags, which override what the map's files say.
struct LoadOptions {
    ImportOptions import;
    bool invert = false;
    std::vector<std::string> carve;   ///< Image files.
    std::vector<std::string> bodies;  ///< Each a name, a shape, a sprite, or `name=shape`.
    std::optional<int> cell_size;
    std::optional<CellRule> cell_rule;
    std::optional<Align> align;
    GateMode gates = GateMode::keys;
    bool keep_faint = false;          ///< Fill `Level::faint`.
    bool source_coordinates = false;  ///< Users count positions as the map's editor does.
};

/// A map of any kind, behind one face. What it lacks is baked on first use and then kept, and what a `.wbk`
/// holds is used in place. References stay valid while the level lives. Every call is thread-safe, and may
/// throw an `Error`.
class Level {
public:
    /// `session` must outlive the level.
    Level(Session& session, const MapSource& source, const LoadOptions& options);
    Level(Session& session, Scene scene, const LoadOptions& options);
    Level(Level&&) noexcept;
    Level& operator=(Level&&) noexcept;
    ~Level();

    [[nodiscard]] Session& session() const;
    /// With the flags applied, and with the points of a `.wbk`.
    [[nodiscard]] const Scene& scene() const;
    /// In pixels.
    [[nodiscard]] Size size() const;
    /// What it all stands on. Its bodies are those that have been asked for so far.
    [[nodiscard]] const Map& map() const;
    /// Bakes nothing.
    [[nodiscard]] const Lattice& lattice() const;
    /// The sides between its tiles. Null under pixel movement.
    [[nodiscard]] const Tiling* tiling() const;

    /// With the gates open, unless `GateMode::shut`. Always a bit for each pixel, so under tile
    /// movement it is large, and made only for this call.
    [[nodiscard]] const Mask& mask() const;
    /// The same in the bits of its `lattice`.
    [[nodiscard]] const Bitmap& walls() const;
    [[nodiscard]] bool gates_are_shut() const;
    /// The solid pixels that are faint in every image layer. Empty unless `LoadOptions::keep_faint`.
    [[nodiscard]] const Bitmap& faint() const;
    /// An error for each solid image layer that has no solid pixel on the map, and is not optional. With one,
    /// a check would prove nothing.
    [[nodiscard]] std::vector<Error> blank_layers() const;
    /// Its points, gates and links. Until a world has looked them up, keys are as written, and the only links
    /// are those of a `.wbk`. Bakes nothing.
    [[nodiscard]] const PlayMap& contents() const;
    /// Throws if one is broken. Until they are asked for or shut, that does not matter.
    [[nodiscard]] const std::vector<Gate>& gates() const;
    /// None under tile movement, where the cells have taken their costs.
    [[nodiscard]] const std::vector<CostLayer>& cost_layers() const;
    /// For a world, before `map` is first asked for. Not thread-safe.
    void set_contents(PlayMap contents);

    /// Those that the flags chose, else the map's own, else one pixel called `point`. The first is the
    /// default. Under tile movement there is only `point`, which fills a cell and answers to any name.
    [[nodiscard]] const std::vector<const NamedBody*>& bodies() const;
    [[nodiscard]] const NamedBody& default_body() const { return *bodies().front(); }
    /// The body with that name, chosen or not; else the shape or sprite that `text` spells out. A sprite's
    /// path is relative to `place.file`, if there is one.
    [[nodiscard]] const NamedBody& body(const std::string& text, const Place& place) const;

    /// `body` on `map`, with the grid that the flags ask for.
    [[nodiscard]] const MapBody& on_map(const NamedBody& body) const;
    /// Under tile movement it has a bit for each cell.
    [[nodiscard]] const FreeSpace& free_space(const NamedBody& body) const;
    [[nodiscard]] GridOptions grid_options(const NamedBody& body) const;
    [[nodiscard]] const Grid& grid(const NamedBody& body) const;
    /// Whether a `.wbk` holds a search index for that grid.
    [[nodiscard]] bool has_baked_index(const NamedBody& body) const;
    /// That index, for `SearchIndex::open`; empty if there is none.
    [[nodiscard]] std::span<const std::byte> baked_index(const NamedBody& body) const;

    /// The pixels of a cell, which is what `"units": "cells"` counts in.
    [[nodiscard]] Size cell_size() const;
    /// How positions are shown to the user.
    [[nodiscard]] const Coordinates& coordinates() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The single map that `arguments` mean. Several are an error.
[[nodiscard]] Level load_level(Session& session, std::span<const std::string> arguments,
                               const LoadOptions& options);

}  // namespace walkbake
