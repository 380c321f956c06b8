#pragma once

#include <walkbake/move/crowd.hpp>
#include <walkbake/world/world.hpp>

#include <variant>

namespace walkbake {

/// A pixel as the user counts, or a name. The map at hand shows only in play, so both are looked up then.
using TracePoint = std::variant<Point, std::shared_ptr<const Mention>>;

/// The steps of a script. Key presses are already worked into the `Hold` that each `wait` becomes.
namespace step {

struct Hold {
    Point direction;  ///< (0,0) stands still.
    int frames = 0;
};

struct Toward {
    TracePoint target;
    std::optional<int> frames = {};  ///< The most that it takes.
    bool keep_line = false;          ///< Go on with the line of the last step, as a game's mover does.
};

struct Follow {
    std::vector<Point> waypoints;    ///< As the user counts.
    std::optional<int> frames = {};  ///< The most that it takes.
};

struct Goto {
    TracePoint goal;
    std::optional<int> frames = {};  ///< The most that it takes.
    bool smooth = false;             ///< Follow straight legs at any angle.
    int patience = 600;              ///< Frames that it may be held up by others before it fails.
    double within = 0;               ///< Pixels from the goal at which it has arrived.
};

struct Expect {
    std::optional<TracePoint> at = {};
    double within = 0;                ///< Pixels from `at`, in a straight line.
    std::optional<Rect> inside = {};  ///< As the user counts.
    std::optional<bool> blocked = {};
    std::optional<int> by_frame = {};
    std::optional<std::size_t> map = {};
};

struct Move {
    Displacement by;
    int frames = 0;
    OnContact response = OnContact::slide;
    bool by_axes = false;  ///< All of x, and then all of y. Only for an actor that is alone.
};

struct SetGate {
    std::string name;
    bool shut = false;
};

/// Carves or fills.
struct Paint {
    Body shape;
    TracePoint at;
    bool solid = false;
};

/// With neither a name nor a number, whichever link is at hand.
struct Take {
    std::string name = {};   ///< The link's, or that of the map that it leads to.
    std::size_t number = 0;  ///< Among the links of its map, from 1.
};

/// Counts keys as reached, as in a saved game.
struct Give {
    std::vector<Mention> keys;
};

}  // namespace step

struct Step {
    std::variant<step::Hold, step::Toward, step::Follow, step::Goto, step::Expect, step::Move, step::SetGate,
                 step::Paint, step::Take, step::Give>
        action;
    int number = 0;  ///< Its place in the script as written, from 1.
    int line = 0;    ///< In the trace's file; 0 if unknown.
};

struct TraceActor {
    std::string name;
    std::size_t map = 0;  ///< The one that it starts in.
    Point start = {};
    const NamedBody* body = nullptr;                ///< Its `body_in` that map.
    std::shared_ptr<const Mention> body_name = {};  ///< As written, to look up in other maps.
    std::shared_ptr<const NamedBody> drawn = {};    ///< Set instead if the trace itself holds its pixels.
    SlideOptions options = {};
    bool stays_on_blocked = false;  ///< On tiles it starts and lands in the very cell, even a blocked one.
    std::vector<Step> script = {};
    int line = 0;  ///< In the trace's file; 0 if unknown.

    [[nodiscard]] const NamedBody& body_in(const Level& level) const;
};

/// What held keys and the rows of an input log become. Only a log can have `axes`.
enum class InputMode : std::uint8_t { hold, move, axes };
[[nodiscard]] std::string_view name_of(InputMode mode);

inline constexpr double least_fps = 0.001;
inline constexpr double most_fps = 100'000;

/// What an actor gets where its trace is silent, as a CSV input log always is.
struct ActorDefaults {
    std::optional<std::string> name = {};
    /// A point's name, or `X,Y`. Unset, where a log first has it at rest, or else the world's first.
    std::optional<std::string> start = {};
    Place start_place = {"--start"};
    PointUnits start_units = PointUnits::pixels;
    /// The one at hand for its start. Unset, that of the world's first.
    std::optional<std::size_t> map = {};
    std::optional<Mention> body = {};  ///< Unset, the level's first.
    SlideOptions options = {};
    bool smooth = false;                 ///< For `goto`.
    std::optional<InputMode> mode = {};  ///< Unset it is `hold`, unless a log leaves that in doubt.
    std::optional<double> fps = {};      ///< For a log that has times.
    std::optional<double> within = {};   ///< Pixels by which it may miss the positions in a log.
};

struct InputLog;

/// Actors and their scripts, for one world, which must outlive the trace.
struct Trace {
    std::string file;
    std::vector<TraceActor> actors;
    ContactMode contact = ContactMode::pixel;
    Response on_contact = Response::rollback;
    std::map<std::size_t, std::shared_ptr<const Level>> levels = {};  ///< Of the maps that actors start in.
    std::shared_ptr<const InputLog> log = {};  ///< Set if it was read from one. It then has one actor.
    ActorDefaults manner = {};                 ///< What it was read with.
    bool follows_index = false;  ///< A `goto` walks a baked index's path. See `SearchIndex::for_old_records`.
};

/// A JSON trace or a CSV input log, told apart by their content. Safe on untrusted text.
[[nodiscard]] Trace parse_trace(const World& world, Text text, const ActorDefaults& defaults = {});
/// The same from a file. `named_at` is where the user named it.
[[nodiscard]] Trace read_trace(const World& world, const std::string& path, const Place& named_at = {},
                               const ActorDefaults& defaults = {});

}  // namespace walkbake
