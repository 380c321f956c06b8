#pragma once

#include <walkbake/replay/replay.hpp>

/// A run kept in a file, for later runs to be held against. The replays here must have kept their positions.
namespace walkbake {

struct Record {
    struct Actor {
        std::string name;
        Track track;
        std::vector<Visit> visits = {};
    };

    /// One of those that say how the map is read. A path in it is relative to the record.
    struct Flag {
        std::string name;
        std::string value;
    };

    std::string file;
    std::vector<Actor> actors;

    // What it was made with. A record of an early release has none of it.
    std::optional<std::string> trace = {};
    ActorDefaults actor = {.mode = InputMode::hold};
    std::vector<Flag> map_flags = {};
};

/// Where a run first leaves its record. A position is unset where that one lacks the actor or has ended.
struct RecordDifference {
    int frame = 0;
    std::string actor;
    std::optional<Point> expected;
    std::optional<Point> actual;
    // Set where they are in different maps.
    std::string expected_map = {};
    std::string actual_map = {};

    /// For people.
    [[nodiscard]] std::string message() const;
};

/// JSON with a line for each actor. Of `made_with` it takes all but the actors.
void write_record(Output& out, const World& world, const Trace& trace, const Replay& run,
                  const Record& made_with);
/// Safe on untrusted text.
[[nodiscard]] Record parse_record(Text text);

/// The earliest frame that differs, and in it the first actor. Actors are matched by name.
[[nodiscard]] std::optional<RecordDifference> first_difference(const Record& record, const Trace& trace,
                                                               const Replay& run);

/// Plays `trace` with its positions kept, to be held against `record`. In the releases whose records name no
/// trace, a `goto` followed a baked index. If this record was made so, it sets `Trace::follows_index`.
[[nodiscard]] Replay replay_against(const Record& record, const World& world, Trace& trace,
                                    ReplayOptions options = {});

}  // namespace walkbake
