#pragma once

#include <walkbake/replay/trace.hpp>
#include <walkbake/replay/track.hpp>

namespace walkbake {

/// A new contact.
struct ReplayEvent {
    int frame = 0;  ///< From 1.
    ActorId actor = 0;
    Contact contact;
    std::optional<ActorId> other = {};  ///< Set if it met another actor.
    std::optional<Cell> cell = {};      ///< Set for a contact by cells.
    int count = 0;                      ///< That cell's.
    std::size_t map = 0;
};

/// An expectation that did not hold, or a `goto` that did not arrive.
struct ReplayFailure {
    /// Nothing, a flag, a frame, a position, an area or a name.
    using Value = std::variant<std::monostate, bool, int, Point, Rect, std::string>;

    ActorId actor = 0;
    int step = 0;       ///< `Step::number`.
    int frame = 0;      ///< The frames that had passed.
    std::string check;  ///< `at`, `inside`, `blocked`, `by_frame`, `map`, `goto`, `take` or `record`.
    Value expected;
    Value actual;
    Point position;       ///< Where the actor stood.
    Place place;          ///< The step's.
    std::string message;  ///< For people. Names the actor, the step, the frame and both values.
    std::size_t map = 0;
};

/// An actor's arrival in one of a world's maps.
struct Visit {
    int frame = 0;  ///< The frames that had passed.
    std::string map;

    friend bool operator==(const Visit&, const Visit&) = default;
};

struct ActorRun {
    Point end;
    double distance = 0;                ///< Pixels.
    Track track;                        ///< Empty unless `ReplayOptions::keep_positions`.
    std::vector<Visit> visits = {};     ///< Its start, and each link that led to another map.
    std::size_t map = 0;                ///< The one that it ends in.
    std::vector<int> link_frames = {};  ///< Those at whose end a link took it, rising.
    std::vector<std::pair<std::size_t, std::size_t>> reached =
        {};  ///< The points that it came onto: map and number, rising.
};

/// Something that alters where the actors can go.
struct ReplayChange {
    /// A script has opened or shut a gate, and keys have no more say over it.
    struct Held {
        std::size_t gate = 0;
        bool is_shut = false;
    };
    struct Painted {
        Patch bits;  ///< Those that it changed.
        bool is_solid = false;
    };

    int frame = 0;        ///< The frames that had passed.
    std::size_t map = 0;  ///< Of a gate or of bits.
    std::variant<PlayProgress, Held, Painted> what;
};

struct Replay {
    int frames = 0;                ///< Of the longest script. Other actors stand once theirs has ended.
    std::vector<ActorRun> actors;  ///< In the trace's order.
    std::vector<ReplayFailure> failures;
    std::vector<ReplayEvent> events;  ///< The first `ReplayOptions::keep_events`, by frame and then actor.
    std::int64_t event_count = 0;     ///< Kept or not.
    std::vector<ReplayChange> changes = {};  ///< The first `ReplayOptions::keep_changes`, in order.

    [[nodiscard]] bool ok() const { return failures.empty(); }
    /// The map that every actor stayed in, if there is one.
    [[nodiscard]] std::optional<std::size_t> only_map() const;
};

struct ReplayOptions {
    bool keep_positions = false;
    std::size_t keep_events = 250'000;
    /// Told every event, kept or not.
    std::function<void(const ReplayEvent&)> on_event = {};
    /// Told after each frame where each actor was before any rollback.
    std::function<void(std::span<const Point>)> on_frame = {};
    std::size_t keep_changes = 0;
};

/// The size of the cells that contacts and occupancy count in: that of the level's grids.
[[nodiscard]] int occupancy_cell_size(const Level& level);

/// Plays `trace` in the world that it was read for, by that world's rules of play. Its edits change only a
/// copy. Of the positions in an input log, the first that differs is a failure. Thread-safe.
/// Throws if an actor starts inside an obstacle, a name does not exist, or the run passes
/// `limits::actor_frames`.
[[nodiscard]] Replay replay(const World& world, const Trace& trace, const ReplayOptions& options = {});

}  // namespace walkbake
