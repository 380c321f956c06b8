#pragma once

#include <walkbake/grid/bake.hpp>
#include <walkbake/map/lattice.hpp>
#include <walkbake/path/route.hpp>
#include <walkbake/store/baked_map.hpp>

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace walkbake {

/// What a map is made of. Points and positions are always pixels. Under tile movement, the areas of gates
/// and links have a bit for each cell.
struct MapParts {
    /// What is solid with every gate open. `Tiles` make it a map with tile movement.
    std::variant<Mask, Tiles> solid;
    std::vector<Gate> gates = {};
    std::vector<CostLayer> cost_layers = {};  ///< Not for `Tiles`, which have their own costs.
    std::vector<NamedPoint> points = {};
    std::vector<Link> links = {};
    /// A `.wbk` of just these walls and costs. What it holds for a body is used in place of a new bake.
    std::optional<BakedMap> baked = {};
    /// The pixels of a map of `Tiles`. Unset, it reaches as far as they do.
    std::optional<Size> size = {};
    Radius key_reach = {};  ///< A key in this map counts as reached from this far away.
    std::string name = {};  ///< What links and keys call it.
};

/// A map as one body meets it. Each part is baked, or read from the `.wbk`, on first use.
///
/// What it gives out stays valid while the map lives, and follows the map's edits. Every call is thread-safe.
/// A call fails only where a `.wbk` is damaged, unless it says otherwise.
class MapBody {
public:
    struct State;
    explicit MapBody(std::unique_ptr<State> state);
    ~MapBody();

    [[nodiscard]] const NamedBody& named() const;
    [[nodiscard]] const Body& body() const { return named().body; }
    [[nodiscard]] const GridOptions& grid_options() const;

    /// Under tile movement it has a bit for each cell.
    [[nodiscard]] Result<const FreeSpace*> free_space() const;
    [[nodiscard]] Result<const Grid*> grid() const;

    /// Whether the `.wbk` holds an index, and the map has not been edited.
    [[nodiscard]] bool has_baked_index() const;
    /// That index, else a new one, which can fail as `SearchIndex::build` does. It is for the grid as it is
    /// now: an edit sets it aside.
    [[nodiscard]] Result<SearchIndex> index() const;
    /// It has the baked index if `options` can use one, and `index()` if they ask for the index by name.
    [[nodiscard]] Result<Router> router(SearchOptions options = {}) const;

    /// Whether the body can stand at `position`.
    [[nodiscard]] Result<bool> fits(Point position) const;
    /// Whether it can walk from one position to the other, without links. The first call after an edit is
    /// linear in the map, and so is one that depends on a one-way step.
    [[nodiscard]] Result<bool> connected(Point from, Point to) const;
    /// For a route that fails as `grid_too_coarse`: the largest smaller cell whose grid has one. It bakes a
    /// grid for each size that it tries. Fails with `Status::missing` if there is none.
    [[nodiscard]] Result<int> suggested_cell(Point from, Point to) const;
    /// The free position closest to `position` in a straight line; of equals, the first in reading order.
    /// With `reachable_from`, the closest that the body can walk to from there, in time linear in the map.
    /// Under tile movement, distances count in cells, and a cell other than that of `position` is given by
    /// its centre. Fails with `Status::missing` if there is none.
    [[nodiscard]] Result<Point> nearest_free(Point position, std::optional<Point> reachable_from = {}) const;

private:
    friend class Map;
    std::unique_ptr<State> state_;
};

/// Owns a map's walls, gates, costs, points and links, and all that is baked from them for its bodies.
///
/// Const calls are thread-safe. An edit must not run beside any other use of the map or of what it gave out.
/// Moving a map leaves all that valid.
class Map {
public:
    /// It has no body yet, and its gates are open. Fails if a part passes one of the limits.
    [[nodiscard]] static Result<Map> make(MapParts parts);
    /// With the bodies of the `.wbk`. It is used in place, so `bytes` must start on an 8-byte boundary and
    /// outlive the map. They are never written to. Safe on untrusted bytes.
    [[nodiscard]] static Result<Map> open(std::span<const std::byte> bytes);

    Map(Map&&) noexcept;
    Map& operator=(Map&&) noexcept;
    ~Map();

    /// A map like this one but without bodies, to be edited on its own. It shares this one's memory until
    /// then, so this one must outlive it and not be edited.
    [[nodiscard]] Map fork() const;

    /// What is solid now, shut gates included. Under tile movement it has a bit for each cell.
    [[nodiscard]] const Mask& mask() const;
    /// Turns pixels into the bits of `mask` and of a free space, and back.
    [[nodiscard]] const Lattice& lattice() const;
    /// The sides between its tiles. Null under pixel movement.
    [[nodiscard]] const Tiling* tiling() const;
    /// In pixels.
    [[nodiscard]] Size size() const { return lattice().size(); }

    /// Empty if it was given none, or comes from a `.wbk` that holds none.
    [[nodiscard]] const std::string& name() const;
    [[nodiscard]] const std::vector<Gate>& gates() const;
    [[nodiscard]] const std::vector<CostLayer>& cost_layers() const;
    [[nodiscard]] const std::vector<NamedPoint>& points() const;
    [[nodiscard]] const std::vector<Link>& links() const;
    [[nodiscard]] Radius key_reach() const;

    [[nodiscard]] std::size_t body_count() const;
    /// `number` is below `body_count`. The first is the default.
    [[nodiscard]] const MapBody& body(std::size_t number = 0) const;
    /// The first with that name, or null.
    [[nodiscard]] const MapBody* find_body(std::string_view name) const;
    /// Bakes nothing yet, and gives the one that it has if that is equal in all. It may run beside anything
    /// but an edit, itself and the three calls above. Fails if `options` are out of range, and under tile
    /// movement, which ignores them, for a body of more than one bit.
    [[nodiscard]] Result<const MapBody*> add_body(const NamedBody& body, const GridOptions& options = {});

    // Edits bake again only what lies near them. Each returns the box round the bits of `mask` that changed.

    /// `gate` is an index into `gates`.
    [[nodiscard]] bool is_shut(std::size_t gate) const;
    Rect set_gate(std::size_t gate, bool shut);
    /// Every gate with that name. Fails with `Status::missing` if there is none.
    Result<Rect> set_gate(std::string_view name, bool shut);

    /// Clears the pixels of `shape`, placed as a body is. A shut gate withstands it. Under tile movement it
    /// takes the cells whose centres lie in the shape, or else the one under its own centre.
    /// `at` is within `limits::coordinate`.
    Rect carve(const Body& shape, Point at);
    /// Makes those solid.
    Rect fill(const Body& shape, Point at);

    struct State;

private:
    explicit Map(std::unique_ptr<State> state);

    MapBody::State& append(const NamedBody& body, const GridOptions& options);
    Rect paint(const Body& shape, Point at, Blend how);
    /// Takes `bits`, with the shut gates over them, as that part of the mask.
    Rect replace(Patch bits);

    std::unique_ptr<State> state_;
};

}  // namespace walkbake
