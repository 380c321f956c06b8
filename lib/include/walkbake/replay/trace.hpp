#pragma once

#include <walkbake/level/level.hpp>
#include <walkbake/move/crowd.hpp>

#include <variant>

namespace walkbake {

/// The steps of a script. Key presses are already worked into the `Hold` that each `wait` becomes.
namespace step {

struct Hold {
    Point direction;  ///< (0,0) stands still.
    int frames = 0;
};

struct Toward {
    Point target;
    std::optional<int> frames = {};  ///< The most that it takes.
};

struct Goto {
    Point goal;
    std::optional<int> frames = {};  ///< The most that it takes.
    bool smooth = false;             ///< Follow straight legs at any angle.
    int patience = 600;              ///< Frames that it may be held up by others before it fails.
};

struct Expect {
    std::optional<Point> at = {};
    double within = 0;  ///< Pixels from `at`, in a straight line.
    std::optional<Rect> inside = {};
    std::optional<bool> blocked = {};
    std::optional<int> by_frame = {};
};

}  // namespace step

struct Step {
    std::variant<step::Hold, step::Toward, step::Goto, step::Expect> action;
    int number = 0;  ///< Its place in the script as written, from 1.
    int line = 0;    ///< In the trace's file; 0 if unknown.
};

struct TraceActor {
    std::string name;
    const NamedBody* body = nullptr;  ///< One that the level gave out.
    Point start;
    SlideOptions options = {};
    std::vector<Step> script = {};
    int line = 0;  ///< In the trace's file; 0 if unknown.
};

/// Actors and their scripts, with every name looked up in one level, which must outlive the trace.
struct Trace {
    std::string file;
    std::vector<TraceActor> actors;
    ContactMode contact = ContactMode::pixel;
    Response on_contact = Response::rollback;
};

/// What an actor gets where its trace is silent, as a CSV input log always is.
struct ActorDefaults {
    std::optional<std::string> name = {};
    std::optional<std::string> start = {};  ///< A point's name, or `X,Y`.
    SlideOptions options = {};
    bool smooth = false;  ///< For `goto`.
};

/// A JSON trace or a CSV input log, told apart by their content. Safe on untrusted text.
[[nodiscard]] Trace parse_trace(const Level& level, Text text, const ActorDefaults& defaults = {});
/// The same from a file. `named_at` is where the user named it.
[[nodiscard]] Trace read_trace(const Level& level, const std::string& path, const Place& named_at = {},
                               const ActorDefaults& defaults = {});

}  // namespace walkbake
