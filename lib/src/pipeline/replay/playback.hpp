#pragma once

#include "expect.hpp"
#include "meetings.hpp"
#include "stage.hpp"

#include <set>

namespace walkbake {

/// What a `goto` makes of a locked gate on its way.
enum class Outlook : std::uint8_t {
    sober,    ///< It goes round, unless it picks up the keys itself.
    hopeful,  ///< It trusts that the gate will be open in time. The run is void once anybody meets one that
              ///< is not.
};

/// Why a route may no longer be the right one, from the least cause to the greatest.
enum class Doubt : std::uint8_t {
    none,
    rules,  ///< A gate or a link has changed.
    walls,  ///< The map was edited, or the actor has strayed.
};

/// A `goto` under way.
struct Trip {
    Point goal;
    /// The goal as it was named, if that has an area. `goal` moves onto its edge once its point is out of
    /// reach.
    std::optional<WorldPoint> object = {};
    bool is_steered = false;  ///< The crowd takes the actor there.
    bool is_detour = false;
    bool walks_off = false;  ///< It goes by pixels off a barrier, which the grid would lead it back onto.
    Doubt doubt = Doubt::none;
    bool shuns_locks = false;                  ///< The small keys have proved too few for a detour.
    std::set<std::size_t> shunned_links = {};  ///< It has run into them, though they may not seem to fire.
    std::vector<std::uint64_t> turning_points =
        {};  ///< Checksums of where it has planned again, and with what locks.
};

/// An actor's way through its script.
struct Player {
    Stage* stage = nullptr;
    ActorId in_crowd = 0;
    const NamedBody* body = nullptr;  ///< Its `body_in` the stage's level.
    const ZoneEdges* edges = nullptr;

    std::size_t step = 0;
    int step_frames = 0;       ///< Spent on that step.
    int held_up = 0;           ///< Those of them in which it was blocked.
    bool has_stopped = false;  ///< A `move` has met something, and stays.
    std::unique_ptr<Course> course;

    std::unique_ptr<Trip> trip;            ///< Set during a `goto`.
    std::shared_ptr<const Detour> detour;  ///< Its last one, whose router the crowd may still use.

    bool aims_at_link = false;  ///< It is on a touch link that its goal lies on too, and gets there first.
    std::vector<std::size_t> touched;  ///< The links of its map that it has come onto. One will take it.
    std::optional<std::size_t> fired;  ///< The link, among the world's, whose touch put it where it stands.

    bool blocked = false;
    std::int64_t straight_steps = 0;
    std::int64_t diagonal_steps = 0;
    double travelled = 0;  ///< Pixels, by `move`.
    Point tracked;         ///< Where its track ends.
    ContactWatch walls;
    Meetings meetings;
};

/// One run of a trace. playback.cpp has its frames, and steps.cpp what each kind of step does, but for
/// `goto`, which is in goto.cpp. crossings.cpp asks the rules of play about keys and gates, and links.cpp
/// about links.
class Playback {
public:
    Playback(const World& world, const Trace& trace, const ReplayOptions& options, Outlook outlook);

    /// Nothing if a hopeful run is void.
    [[nodiscard]] std::optional<Replay> play() &&;

private:
    /// What came of the steps of one turn that the rules of play had a say in.
    struct Crossing {
        PlayProgress before;                   ///< For a rollback.
        std::vector<std::size_t> points = {};  ///< Those that the actor came onto.
        bool is_refused = false;               ///< Its last step was.
        bool gates_changed = false;
    };

    [[nodiscard]] const Mover& mover_of(ActorId id) const {
        return players_[id].stage->crowd().mover(players_[id].in_crowd);
    }
    [[nodiscard]] Point position(ActorId id) const { return mover_of(id).position; }
    [[nodiscard]] bool has_ended(ActorId id) const {
        return players_[id].step == trace_.actors[id].script.size();
    }
    [[nodiscard]] const Step& step_of(ActorId id) const {
        return trace_.actors[id].script[players_[id].step];
    }
    [[nodiscard]] Progress progress_of(ActorId id) const {
        return players_[id].stage->crowd().progress(players_[id].in_crowd);
    }
    /// A position of the actor, for people.
    [[nodiscard]] std::string shown(ActorId id, Point point) const {
        return describe(players_[id].stage->level(), point);
    }

    [[nodiscard]] bool keeps_changes() const { return run_.changes.size() < options_.keep_changes; }

    [[nodiscard]] Stage& stage_of(std::size_t map);
    void start(ActorId id);
    void play_frame(std::vector<ActorId>& active);
    [[nodiscard]] bool is_over(const std::vector<ActorId>& active);
    void skip_still_frames(const std::vector<ActorId>& active);
    void play_turn(ActorId id);
    void catch_up(ActorId id);
    void keep_position(ActorId id);
    void report_contacts(ActorId id, const Turn& turn);
    void report(const ReplayEvent& event);
    void sum_up(ActorId id);

    /// Passes the steps that are over or take no time. False at the end of the script.
    bool find_timed_step(ActorId id);
    [[nodiscard]] bool expect_map(ActorId id, std::size_t map);
    [[nodiscard]] std::optional<Point> locate(ActorId id, const TracePoint& point);
    [[nodiscard]] Turn act(ActorId id);
    // Whether a step wants another frame.
    bool goes_on(ActorId id, const step::Hold& hold) const;
    bool goes_on(ActorId id, const step::Move& move) const;
    bool goes_on(ActorId id, const step::Toward& toward);
    bool goes_on(ActorId id, const step::Follow& follow);
    bool goes_on(ActorId id, const step::Goto& go);
    bool goes_on(ActorId id, const step::Expect& expect);
    bool goes_on(ActorId id, const step::SetGate& gate);
    bool goes_on(ActorId id, const step::Paint& paint);
    bool goes_on(ActorId id, const step::Take& take);
    bool goes_on(ActorId id, const step::Give& give);
    void set_course(ActorId id, std::vector<Point> waypoints);
    void take_in_edit(Stage& stage);
    void fail(ActorId id, Mismatch mismatch) { fail(id, step_of(id), std::move(mismatch)); }
    void fail(ActorId id, const Step& step, Mismatch mismatch);

    bool is_steered_on(ActorId id, const step::Goto& go, Doubt doubt);
    bool plan(ActorId id, const step::Goto& go, bool round_others);
    [[nodiscard]] bool turns_to_area(ActorId id);
    [[nodiscard]] const Router& start_detour(ActorId id);
    [[nodiscard]] bool is_clear(ActorId id, std::span<const Point> waypoints) const;
    [[nodiscard]] bool is_on_barrier(ActorId id) const;
    [[nodiscard]] bool aims_at(ActorId id, std::span<const std::size_t> links) const;
    [[nodiscard]] bool goes_in_circles(ActorId id);
    void doubt_routes(const Stage& stage, Doubt doubt);
    bool give_up(ActorId id, std::string_view why);
    bool give_up_for_no_route(ActorId id);

    /// On tiles it is in the cell that it stands in or steps into.
    [[nodiscard]] Stance stance_of(ActorId id) const;
    [[nodiscard]] PlayEvents walk(PlayProgress& progress, ActorId id, Point from, Point to) const;
    [[nodiscard]] bool admits(ActorId id, Point from, Point to);
    [[nodiscard]] bool cross(ActorId id, Point from, Point to);
    void finish_crossing(ActorId id, Turn& turn);
    void enter(ActorId id, Stage& stage, const NamedBody& body, Point at);
    void arrive(ActorId id);
    void note_reached(ActorId id, std::span<const std::size_t> points);
    void lock_gates(Stage& stage, std::optional<ActorId> mover, const Stance& stance);
    void take_in_progress(std::optional<ActorId> mover);

    /// Whether a touch link takes the actor now.
    [[nodiscard]] bool is_taken(ActorId id) const {
        const Player& player = players_[id];
        return !player.touched.empty() && !player.aims_at_link && mover_of(id).to_go == Point{};
    }
    void fire_link(ActorId id, const Step& touched_in);
    [[nodiscard]] std::string why_not(ActorId id, std::span<const std::size_t> links) const;
    [[nodiscard]] bool travel(ActorId id, std::size_t link);

    const World& world_;
    const Play& play_;
    const Trace& trace_;
    const ReplayOptions& options_;
    Outlook outlook_;
    bool is_edited_;
    std::map<std::size_t, Stage> stages_;
    std::vector<Player> players_;
    PlayProgress progress_;                   ///< That of all actors together.
    std::vector<std::uint32_t> known_locks_;  ///< Its locks, as gates and routes last took them in.
    std::optional<Crossing> crossing_;        ///< Of the turn under way.
    std::set<Stage*> relocked_;               ///< Those whose gates have changed since then.
    bool has_hoped_in_vain_ = false;
    int still_frames_ = 0;  ///< In a row, in which every actor held its keys and stayed at rest.
    int overtime_ = 0;      ///< Frames since the last script ended.
    std::vector<Point> reached_;
    SearchScratch scratch_;
    Replay run_;
};

}  // namespace walkbake
