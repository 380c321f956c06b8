#pragma once

#include <walkbake/core/limits.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/map/positions.hpp>

#include <functional>
#include <map>
#include <memory>
#include <set>

namespace walkbake {

namespace limits {
inline constexpr std::size_t world_maps = 20'000;
inline constexpr std::size_t world_links = 1'000'000;
}  // namespace limits

/// A distance as a user wrote it.
struct Range {
    double amount = 0;
    PointUnits units = PointUnits::pixels;

    friend auto operator<=>(const Range&, const Range&) = default;
};

/// A place that has been looked up.
struct Site {
    std::size_t map = 0;
    std::string name;                        ///< For people. In a world it starts with the map's.
    Point at;                                ///< A pixel.
    std::shared_ptr<const Patch> area = {};  ///< In the map's bits, if the point has a shape.
    Place place = {};                        ///< Its object's line, if that is known.

    [[nodiscard]] bool is(const Site& other) const {
        return map == other.map && at == other.at && name == other.name;
    }
};

/// What a world keeps of a map once it has let go of it.
struct WorldMap {
    std::string name;
    std::string file;
    std::optional<Error> error = {};  ///< Set if it could not be read. The rest is then empty.
    std::string title = {};
    Size size = {};                     ///< Pixels.
    std::optional<Tiling> tiling = {};  ///< Without its sides.
    Size cell_size = {1, 1};
    Coordinates coordinates = {};
    Point first_stand = {};    ///< The pixel that a user means by the cell 0,0.
    Point stand_in_cell = {};  ///< That pixel, from the corner of its cell.
    std::vector<Site> points = {};
    std::vector<std::string> optional_points = {};
    Rules rules = {};
    std::vector<Error> doubts = {};
    std::string advice = {};
    std::string image = {};  ///< A solid layer's file, if one has the map's own pixels.
    bool has_traces = false;
    std::vector<std::size_t> links_out = {};  ///< Indices into `World::links`.
    std::vector<std::size_t> links_in = {};

    /// A bit is a pixel, or under tile movement a cell.
    [[nodiscard]] Size bits() const { return tiling ? tiling->cells : size; }
    [[nodiscard]] Point bit_at(Point pixel) const;
    [[nodiscard]] Point pixel_of(Point bit) const;
    [[nodiscard]] Rect pixels_of(Rect bits) const;
    [[nodiscard]] bool contains(Point pixel) const;
    [[nodiscard]] Point pixel_at(Point written, PointUnits units) const;
    [[nodiscard]] Rect rect_at(Rect written, PointUnits units) const;
    [[nodiscard]] Radius radius_of(Range range) const;
    [[nodiscard]] Aim aim_at(const Site& site, Range range = {}) const;
    /// The positions, in bits, from which `body` is at `aim`.
    [[nodiscard]] Patch positions_at(const Aim& aim, const Body& body) const;
    /// `(412, 230)`, or under tile movement `cell (25, 14)`.
    [[nodiscard]] std::string text_of(Point pixel) const;
};

/// What is wrong with a link's destination.
enum class LinkFault : std::uint8_t { none, no_map, no_point, outside };

struct WorldLink {
    std::size_t map = 0;
    std::string name;  ///< Empty if it has none.
    Point at = {};     ///< A pixel of its area.
    Aim aim = {};      ///< Where it can be taken, unless from `anywhere`.
    bool anywhere = false;
    double cost = 0;
    std::vector<Mention> needs = {};  ///< Places, with `map` as the map at hand.
    Place place = {};

    std::string to = {};  ///< The destination as filled in.
    LinkFault fault = LinkFault::none;
    std::string problem = {};  ///< Of the fault, with its remedy.
    /// The map that it leads to. With a fault, the one that it probably should.
    std::optional<std::size_t> to_map = {};
    std::optional<Point> landing = {};  ///< Unset with a fault, and if that map could not be read.
};

struct LooseLink;

/// Maps and the links between them. A level that stands alone is a world of one map.
///
/// It reads every map once, in parallel, and keeps only small ones: any other is read again when asked for.
/// Const calls other than `for_each_map` are thread-safe.
class World {
public:
    /// `session` must outlive the world. A map that cannot be read keeps its error, and the rest go on.
    World(Session& session, WorldSource source, const LoadOptions& options);
    /// `level` must outlive the world.
    explicit World(const Level& level);

    [[nodiscard]] Session& session() const { return session_; }
    /// False for a level that stands alone.
    [[nodiscard]] bool has_file() const { return alone_ == nullptr; }
    /// Its name, file, start and own rules.
    [[nodiscard]] const WorldSource& source() const { return source_; }
    [[nodiscard]] const std::vector<WorldMap>& maps() const { return maps_; }
    [[nodiscard]] const WorldMap& map(std::size_t index) const { return maps_[index]; }
    [[nodiscard]] const std::vector<WorldLink>& links() const { return links_; }
    /// Bad input that is no one map's, such as a link from a place that does not exist.
    [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }
    /// As `Scene::doubts`, for the world as a whole.
    [[nodiscard]] const std::vector<Error>& doubts() const { return doubts_; }
    [[nodiscard]] bool has_every_map() const;
    /// Throws the first error of a map or of the world, if there is one.
    void require_whole() const;

    /// The map must have been readable.
    [[nodiscard]] std::shared_ptr<const Level> level(std::size_t map) const;
    /// That map read anew, with its links, for an export or a picture. The world must have a file.
    [[nodiscard]] Level load(std::size_t map, bool with_art) const;
    /// Calls `job` for each readable map in parallel, and passes on their messages in order.
    void for_each_map(const std::function<void(std::size_t)>& job) const;
    /// The links out of a map, as a `.wbk` holds them.
    [[nodiscard]] std::vector<Link> links_of(std::size_t map) const;

    [[nodiscard]] std::vector<std::string> map_names() const;
    /// A point's name without that of its map.
    [[nodiscard]] std::string_view own_name(const Site& site) const;
    [[nodiscard]] std::optional<std::size_t> map_called(std::string_view name) const;
    /// The same, but a folder before the name and an extension after it are ignored.
    [[nodiscard]] std::optional<std::size_t> find_map(std::string_view name) const;
    /// The one place that `mention` means, inside its map. `home` is the map at hand, if there is one.
    [[nodiscard]] Site site(const Mention& mention, std::optional<std::size_t> home = {}) const;
    /// The same, but a pattern stands for every point that it matches. That may be none, if it is `*` or
    /// stands for points that a map need not have.
    [[nodiscard]] std::vector<Site> sites(const Mention& mention, std::optional<std::size_t> home = {}) const;
    /// All the places that must be reached for a key: a name stands for every point that has it.
    [[nodiscard]] std::vector<Site> keys(const Mention& mention, std::size_t home) const;
    /// Those of `source().start`.
    [[nodiscard]] std::vector<Site> starts() const;

private:
    friend class Linker;

    /// A place, parted at the colon after a map's name.
    struct Address {
        std::optional<std::size_t> map;
        std::string_view rest;
    };

    [[nodiscard]] Address address_of(std::string_view text, std::optional<std::size_t> home) const;
    [[nodiscard]] std::vector<Site> matches(std::string_view pattern, std::optional<std::size_t> home) const;
    [[nodiscard]] Site site_at(std::size_t map, Point pixel, std::string_view written) const;
    /// Takes both by map.
    void link_maps(std::vector<std::vector<LooseLink>> loose,
                   std::span<const std::shared_ptr<const LinkTargets>> targets);

    Session& session_;
    WorldSource source_;
    LoadOptions options_;
    const Level* alone_ = nullptr;
    std::vector<WorldMap> maps_;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::multimap<std::pair<std::size_t, std::string>, std::size_t> points_by_name_;
    std::vector<WorldLink> links_;
    std::vector<Error> errors_;
    std::vector<Error> doubts_;
    mutable std::vector<Session> sessions_;  ///< By map.
    std::vector<std::shared_ptr<const Level>> kept_;
    mutable std::set<std::string> said_;
};

/// Gives a level that stands alone the links of its scene. One into another map keeps only that map's name.
void resolve_links(Level& level);

}  // namespace walkbake
