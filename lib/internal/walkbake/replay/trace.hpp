#pragma once

#include <walkbake/level/level.hpp>
#include <walkbake/move/crowd.hpp>

#include <variant>

namespace walkbake {

class World;

/// The steps of a script. Key presses are already worked into the `Hold` that each `wait` becomes.
namespace step {

struct Hold {
    Point direction;  ///< (0,0) stands still.
    int frames = 0;
};

struct Toward {
    Point target;
    std::optional<int> frames = {};  ///< The most that it takes.
    bool keep_line = false;          ///< Go on with the line of the last step, as a game's mover does.
};

struct Goto {
    Point goal;
    std::optional<int> frames = {};  ///< The most that it takes.
    bool smooth = false;             ///< Follow straight legs at any angle.
    int patience = 600;              ///< Frames that it may be held up by others before it fails.
    double within = 0;               ///< Pixels from the goal at which it has arrived.
};

struct Expect {
    std::optional<Point> at = {};
    double within = 0;  ///< Pixels from `at`, in a straight line.
    std::optional<Rect> inside = {};
    std::optional<bool> blocked = {};
    std::optional<int> by_frame = {};
    std::optional<std::size_t> map = {};  ///< One of the trace's world.
};

struct Move {
    Displacement by;
    int frames = 0;
    OnContact response = OnContact::slide;
};

struct SetGate {
    std::string name;
    bool shut = false;
};

/// Carves or fills.
struct Paint {
    Body shape;
    Point at;
    bool solid = false;
};

struct Take {
    std::string link =
        {};  ///< Its name, or that of the map that it leads to. Empty for whichever is at hand.
};

}  // namespace step

struct Step {
    std::variant<step::Hold, step::Toward, step::Goto, step::Expect, step::Move, step::SetGate, step::Paint,
                 step::Take>
        action;
    int number = 0;  ///< Its place in the script as written, from 1.
    int line = 0;    ///< In the trace's file; 0 if unknown.
    /// In a world the map at hand shows only in play, so the action's point is looked up then, from this.
    std::shared_ptr<const Mention> place = {};
};

struct TraceActor {
    std::string name;
    const NamedBody* body = nullptr;  ///< One that the level gave out.
    Point start;
    SlideOptions options = {};
    std::vector<Step> script = {};
    int line = 0;  ///< In the trace's file; 0 if unknown.
    // In a world.
    std::size_t map = 0;                    ///< The one that it starts in.
    std::optional<Mention> body_name = {};  ///< Its body as written, to look up in other maps.
};

/// Actors and their scripts, with every name looked up in one level, which must outlive the trace.
struct Trace {
    std::string file;
    std::vector<TraceActor> actors;
    ContactMode contact = ContactMode::pixel;
    Response on_contact = Response::rollback;
    /// Set if it was read for a world, which must outlive it.
    const World* world = nullptr;
    std::vector<std::shared_ptr<const Level>> levels = {};  ///< Those of the world that actors start in.
};

/// What held keys and the rows of an input log become.
enum class InputMode : std::uint8_t { hold, move };

/// What an actor gets where its trace is silent, as a CSV input log always is.
struct ActorDefaults {
    std::optional<std::string> name = {};
    std::optional<std::string> start = {};  ///< A point's name, or `X,Y`.
    SlideOptions options = {};
    bool smooth = false;  ///< For `goto`.
    InputMode mode = InputMode::hold;
};

/// A JSON trace or a CSV input log, told apart by their content. Safe on untrusted text.
[[nodiscard]] Trace parse_trace(const Level& level, Text text, const ActorDefaults& defaults = {});
/// The same from a file. `named_at` is where the user named it.
[[nodiscard]] Trace read_trace(const Level& level, const std::string& path, const Place& named_at = {},
                               const ActorDefaults& defaults = {});

}  // namespace walkbake
