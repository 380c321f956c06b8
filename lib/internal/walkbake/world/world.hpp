#pragma once

#include <walkbake/core/limits.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/level/level.hpp>
#include <walkbake/map/zone.hpp>
#include <walkbake/play/rules.hpp>
#include <walkbake/scene/story.hpp>
#include <walkbake/world/coordinates.hpp>
#include <walkbake/world/name_index.hpp>
#include <walkbake/world/parallel_sessions.hpp>

#include <functional>
#include <map>
#include <memory>

namespace walkbake {

/// A distance as a user wrote it.
struct Range {
    double amount = 0;
    PointUnits units = PointUnits::pixels;
};

/// A place that has been looked up.
struct WorldPoint {
    std::size_t map = 0;
    std::string name;  ///< For people. It starts with its map's `prefix`.
    Point at;          ///< A pixel.
    BitArea area = {};
    bool is_all_of_area = false;  ///< See `PointSpec`.
    Place place = {};             ///< Its object's line, if that is known.

    [[nodiscard]] bool is(const WorldPoint& other) const {
        return map == other.map && at == other.at && name == other.name;
    }
};

struct WorldGate {
    Gate gate;  ///< With its keys as written, in `units`.
    PointUnits units = PointUnits::pixels;
    Place place = {};
    std::optional<EditorFrame> frame = {};  ///< See `GateSpec`.

    [[nodiscard]] Mention mention_of(const std::string& key) const { return {key, place, units, frame}; }
};

/// What a world keeps of a map once it has let go of it.
struct WorldMap {
    std::string name;
    std::string file;
    std::string prefix = {};          ///< What the names of its places start with: `MAP:`, or nothing.
    std::optional<Error> error = {};  ///< Set if it could not be read. The rest is then empty.
    std::string title = {};
    Lattice lattice{};
    Size cell_size = {1, 1};  ///< What `PointUnits::cells` counts in.
    Coordinates coordinates = {};
    Point first_stand = {};           ///< The pixel that a user means by the cell 0,0.
    Point stand_in_cell = {};         ///< That pixel, from the corner of its cell.
    std::vector<MapPart> parts = {};  ///< See `Scene::parts`.
    std::vector<WorldPoint> points = {};
    std::vector<WorldPoint> scenery = {};  ///< See `Scene::scenery`. Play knows nothing of these.
    Point editor_zero = {};
    std::vector<std::string> optional_points = {};
    std::vector<WorldGate> gates = {};
    std::optional<Error> gate_error = {};  ///< See `Level::gates`.
    Radius key_reach = {};  ///< The most that any rule's `within` allows, or that its `.wbk` holds.
    Rules rules = {};
    std::vector<Mention> end = {};
    std::vector<Error> doubts = {};
    std::vector<Rect> walls_outside = {};  ///< See `Scene::walls_outside`.
    std::string image = {};                ///< A solid layer's file, if one has the map's own pixels.
    bool has_traces = false;
    bool has_image_layers = false;
    bool is_made_of_tiles = false;  ///< In its source, whatever its movement.
    bool is_left_out = false;       ///< Its `error` is accepted, and the world is played without it.
    std::vector<std::size_t> links_out = {};  ///< Indices into `World::links`, in a row.
    std::vector<std::size_t> links_in = {};
    std::shared_ptr<const MapStory> story = {};  ///< See `Scene::story`.

    // For a Godot scene:
    std::optional<Arrival> arrival = {};  ///< See `Scene::arrival`.
    std::optional<Body> body = {};        ///< Its default, if it has one.
    /// The pixels at which the game can put the player down in it, whatever play leads there.
    std::vector<Point> entrances = {};

    /// A cell may jut out of the map, and its centre with it.
    [[nodiscard]] bool contains(Point pixel) const { return lattice.contains(lattice.bit_at(pixel)); }
    /// The pixel that a user means, inside the map or not. A cell means where the default body stands in it.
    [[nodiscard]] Point pixel_at(Point written, PointUnits units) const;
    /// The same for numbers that count as an editor does.
    [[nodiscard]] Point pixel_at(Point written, PointUnits units, EditorFrame frame) const;
    [[nodiscard]] Rect rect_at(Rect written, PointUnits units) const;
    /// Returns `pixel`, or throws if it lies outside.
    Point require_inside(Point pixel, const Place& place) const;
    [[nodiscard]] Radius radius_of(Range range) const;
    /// Where `point` counts as reached, as a goal.
    [[nodiscard]] Zone zone_of(const WorldPoint& point, Range near = {}) const {
        return goal_zone(lattice, point.at, point.area, radius_of(near));
    }
    /// `(412, 230)`, or under tile movement `cell (25, 14)`.
    [[nodiscard]] std::string text_of(Point pixel) const;
    [[nodiscard]] std::string text_of_bit(Bit bit) const { return text_of(lattice.pixel_of(bit)); }
};

/// What is wrong with a link's destination.
enum class LinkFault : std::uint8_t { none, no_map, no_point, outside };

struct WorldLink {
    std::size_t map = 0;
    std::string name;  ///< Empty if it has none.
    Point at = {};     ///< A pixel of its area.
    Zone zone = {};    ///< Where it can be taken, unless from `anywhere`.
    bool anywhere = false;
    double cost = 0;
    std::vector<Mention> needs = {};  ///< Places, with `map` as the map at hand.
    bool any = false;
    Trigger trigger = Trigger::choice;
    Place place = {};
    std::optional<Mention> from = {};       ///< Set if it starts from a place, and not from an area.
    PointUnits units = PointUnits::pixels;  ///< Of what was written.
    bool both = false;
    bool is_way_back = false;  ///< It was not written, but follows from one with `both`.

    std::string to = {};      ///< The destination as filled in.
    bool is_by_pick = false;  ///< That is looked up in every map.
    LinkFault fault = LinkFault::none;
    std::string problem = {};  ///< Of the fault, with its remedy.
    /// The map that it leads to. With a fault, the one that it probably should.
    std::optional<std::size_t> to_map = {};
    std::optional<Point> landing = {};            ///< Unset with a fault, and if that map could not be read.
    std::shared_ptr<const StoryLink> story = {};  ///< See `LinkSpec::story`.

    std::optional<Point> node_at = {};  ///< These three as in `LinkSpec`.
    bool is_pickup = false;
    std::string why_deaf = {};
};

struct LooseLink;
class TargetIndex;

/// Maps and the links between them. A level that stands alone is a world of one map.
///
/// It reads every map once, in parallel, and keeps only small ones: any other is read again when asked for.
/// Const calls other than `for_each_map` are thread-safe.
class World {
public:
    /// `session` must outlive the world. A map that cannot be read keeps its error, and the rest go on.
    World(Session& session, WorldSource source, const LoadOptions& options);

    [[nodiscard]] Session& session() const { return session_; }
    /// Its name, file, start and own rules.
    [[nodiscard]] const WorldSource& source() const { return source_; }
    [[nodiscard]] const LoadOptions& options() const { return options_; }
    [[nodiscard]] const std::vector<WorldMap>& maps() const { return maps_; }
    [[nodiscard]] const WorldMap& map(std::size_t index) const { return maps_[index]; }
    /// Map by map, so that a link has the same number in the rules of `play`.
    [[nodiscard]] const std::vector<WorldLink>& links() const { return links_; }
    /// Bad input that is no one map's, such as a link from a place that does not exist.
    [[nodiscard]] const std::vector<Error>& errors() const { return errors_; }
    /// As `Scene::doubts`, for the world as a whole.
    [[nodiscard]] const std::vector<Error>& doubts() const { return doubts_; }
    [[nodiscard]] bool has_every_map() const { return unread_count_ == 0; }
    /// Whether each map has been read, or is left out.
    [[nodiscard]] bool is_playable() const { return unread_count_ == left_out_count_; }
    /// Whether `mention` lies in a map that is left out, or is found in no other and so may. A key there
    /// counts as in hand, and a link from there is none.
    [[nodiscard]] bool is_left_out(const Mention& mention, std::optional<std::size_t> home = {}) const;
    /// Throws the first error of a map or of the world, if there is one.
    void require_whole() const;

    /// With its links, and its keys looked up. Throws if the map could not be read.
    [[nodiscard]] std::shared_ptr<const Level> level(std::size_t map) const;
    /// The same with its art, for a picture. It is read again unless it is the only map, and the options
    /// asked for art.
    [[nodiscard]] std::shared_ptr<const Level> level_with_art(std::size_t map) const;
    /// Without its links, but with `Scene::stacks`. It is read again.
    [[nodiscard]] std::shared_ptr<const Level> level_with_stacks(std::size_t map) const;
    /// Calls `job` for each readable map in parallel, and passes on their messages in order.
    void for_each_map(const std::function<void(std::size_t)>& job) const;

    /// The game's rules, with gates as the options say. Its maps, points and gates count as the world's do.
    /// Throws if a gate is broken, unless all are open.
    [[nodiscard]] const Play& play() const;
    /// Throws if a gate or a link names a key that does not exist. In `play`, such a key is never reached.
    void require_keys() const;
    /// The place of one of the keys of `play`. It must have a map.
    [[nodiscard]] WorldPoint point_of(const PlayRules::Key& key) const;

    [[nodiscard]] std::vector<std::string> map_names() const;
    /// A point's name without that of its map.
    [[nodiscard]] std::string_view own_name(const WorldPoint& point) const;
    [[nodiscard]] std::optional<std::size_t> map_called(std::string_view name) const;
    /// The same, but a folder before the name and an extension after it are ignored. Both know aliases.
    [[nodiscard]] std::optional<std::size_t> find_map(std::string_view name) const;
    /// The one place that `mention` means, inside its map. `home` is the map at hand, if there is one.
    [[nodiscard]] WorldPoint find_point(const Mention& mention, std::optional<std::size_t> home = {}) const;
    /// The same, but a pattern stands for every point that it matches. That may be none, if it is `*` or
    /// stands for points that a map need not have. A point that has a name may lie outside its map.
    [[nodiscard]] std::vector<WorldPoint> find_points(const Mention& mention,
                                                      std::optional<std::size_t> home = {}) const;
    /// A name or a pattern stands for every point that it fits, as in a gate's keys.
    [[nodiscard]] std::vector<WorldPoint> find_namesakes(const Mention& mention,
                                                         std::optional<std::size_t> home) const;
    /// Where a link at `link.at` in `map` would lead, were it added: its `fault`, `to_map` and `landing`.
    [[nodiscard]] WorldLink try_link(std::size_t map, const LinkSpec& link, const TargetIndex& targets) const;
    /// A bare position. `written` is how the user spelled it, if he did.
    [[nodiscard]] WorldPoint point_at(std::size_t map, Point pixel, std::string_view written = {}) const;
    /// The path of the node whose tile or shape covers `pixel`. Empty if there is none, or it is no Godot
    /// scene. It reads the map again.
    [[nodiscard]] std::string node_that_blocks(std::size_t map, Point pixel) const;
    /// Those of `source().start`.
    [[nodiscard]] std::vector<WorldPoint> starts() const;

private:
    friend class Linker;
    friend Level load_level(Session& session, std::span<const std::string> arguments,
                            const LoadOptions& options);

    /// A place, parted at the colon after a map's name.
    struct Address {
        std::optional<std::size_t> map;
        std::string_view rest;
    };

    [[nodiscard]] Address address_of(std::string_view text, std::optional<std::size_t> home) const;
    /// The pixel of `map` that the numbers `written` in `mention` mean.
    [[nodiscard]] Point pixel_in(std::size_t map, Point written, const Mention& mention,
                                 std::optional<std::size_t> home) const;
    [[nodiscard]] std::vector<WorldPoint> points_called(std::size_t map, std::string_view name,
                                                        bool is_whole_path = false) const;
    /// What a Godot scene has for a `path` that no node has: its arrival for an empty one, and else the nodes
    /// whose paths end so.
    [[nodiscard]] std::vector<WorldPoint> nodes_called(std::size_t map, std::string_view path,
                                                       bool is_whole_path) const;
    /// A remedy for a name that none of the map's points has.
    [[nodiscard]] std::string suggest_point(std::size_t map, std::string_view name) const;
    [[nodiscard]] const NameIndex& known_maps() const;
    [[nodiscard]] const NameIndex& known_points(std::size_t map) const;
    [[nodiscard]] std::vector<WorldPoint> matches(std::string_view pattern,
                                                  std::optional<std::size_t> home) const;
    /// The error of a `mention` that means no one place in the map of `address`.
    [[nodiscard]] Error no_such_point(const Mention& mention, const Address& address) const;
    /// A key, or the matches of a pattern, as `Play` and a `.wbk` write them. It is left as it is if it names
    /// no map.
    [[nodiscard]] std::vector<std::string> key_names(const Mention& key, std::size_t home,
                                                     bool with_own_map) const;
    [[nodiscard]] PlayMap contents_of(std::size_t map) const;
    [[nodiscard]] std::shared_ptr<Level> read(std::size_t map, bool with_art, bool with_stacks = false) const;
    [[nodiscard]] std::shared_ptr<const Level> read_again(std::size_t map, bool with_art) const;
    /// Fills in `maps_` and `kept_`, and the links and targets of each map.
    void read_maps(std::vector<std::vector<LooseLink>>& loose,
                   std::vector<std::shared_ptr<const LinkTargets>>& targets);
    void index_names();
    /// Takes those that are left out off the `keys` of a lock in `home`. If `one_is_enough`, the lock is then
    /// open.
    void drop_left_out(std::vector<std::string>& keys, std::size_t home, bool one_is_enough) const;
    void count_unread_maps();
    /// Moves the landings in Godot scenes that lie on a door or nowhere in particular, and lists the
    /// entrances.
    void settle_arrivals();
    void settle_arrivals_in(std::size_t index, const Body& usual_body);
    /// Takes both by map.
    void link_maps(std::vector<std::vector<LooseLink>> loose,
                   std::span<const std::shared_ptr<const LinkTargets>> targets);

    Session& session_;
    WorldSource source_;
    LoadOptions options_;
    std::vector<WorldMap> maps_;
    std::size_t unread_count_ = 0;
    std::size_t left_out_count_ = 0;
    std::map<std::string, std::size_t, std::less<>> by_name_;
    std::multimap<std::pair<std::size_t, std::string>, const WorldPoint*> points_by_name_;
    /// The levels of joined maps, each with its map.
    std::multimap<std::string, std::pair<std::size_t, const MapPart*>, std::less<>> levels_by_name_;
    /// Made when a name is first misspelt: that of each map's points, and then that of the maps.
    std::vector<Once<NameIndex, std::mutex>> name_indices_;
    std::vector<WorldLink> links_;
    std::vector<Error> errors_;
    std::vector<Error> doubts_;
    mutable ParallelSessions sessions_;  ///< By map.
    std::vector<std::shared_ptr<Level>> kept_;
    std::unique_ptr<Once<Play, std::mutex>> play_ = std::make_unique<Once<Play, std::mutex>>();
};

/// The one world that a command's arguments mean. Throws if they mean several, or it is not whole.
[[nodiscard]] World load_world(Session& session, std::span<const std::string> arguments,
                               const LoadOptions& options);

}  // namespace walkbake
