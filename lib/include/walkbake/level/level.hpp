#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/import/import.hpp>
#include <walkbake/space/free_space.hpp>

namespace walkbake {

/// A user's flags, which override what the map's files say.
struct LoadOptions {
    ImportOptions import;
    bool invert = false;
    std::vector<std::string> carve;   ///< Image files.
    std::vector<std::string> bodies;  ///< Each a name, a shape, a sprite, or `name=shape`.
    std::optional<int> cell_size;
    std::optional<CellRule> cell_rule;
    std::optional<Align> align;
    bool gates_shut = false;
    bool keep_faint = false;  ///< Fill `Level::faint`.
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
    [[nodiscard]] Size size() const;

    /// With the gates open, unless `LoadOptions::gates_shut`.
    [[nodiscard]] const Mask& mask() const;
    [[nodiscard]] bool gates_are_shut() const;
    /// The solid pixels that are faint in every image layer. Empty unless `LoadOptions::keep_faint`.
    [[nodiscard]] const Bitmap& faint() const;
    [[nodiscard]] const std::vector<Gate>& gates() const;
    [[nodiscard]] const std::vector<CostLayer>& cost_layers() const;

    /// Those that the flags chose, else the map's own, else one pixel called `point`. The first is the
    /// default.
    [[nodiscard]] const std::vector<const NamedBody*>& bodies() const;
    [[nodiscard]] const NamedBody& default_body() const { return *bodies().front(); }
    /// The body with that name, chosen or not; else the shape or sprite that `text` spells out. A sprite's
    /// path is relative to `place.file`, if there is one.
    [[nodiscard]] const NamedBody& body(const std::string& text, const Place& place) const;

    // `body` is one that this level gave out.
    [[nodiscard]] const FreeSpace& free_space(const NamedBody& body) const;
    [[nodiscard]] GridOptions grid_options(const NamedBody& body) const;
    [[nodiscard]] const Grid& grid(const NamedBody& body) const;
    /// Whether a `.wbk` holds a search index for that grid.
    [[nodiscard]] bool has_baked_index(const NamedBody& body) const;
    /// That index, for `SearchIndex::open`; empty if there is none.
    [[nodiscard]] std::span<const std::byte> baked_index(const NamedBody& body) const;

    /// The one point with that name, else the pixel that `text` spells out as `X,Y`. It lies inside the map.
    /// A name that several points share is an error that lists them.
    [[nodiscard]] Point point(const std::string& text, const Place& place) const;
    /// Returns `pixel`, or throws if it lies outside the map.
    Point require_inside(Point pixel, const Place& place) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The single map that `arguments` mean. Several are an error.
[[nodiscard]] Level load_level(Session& session, std::span<const std::string> arguments,
                               const LoadOptions& options);

}  // namespace walkbake
