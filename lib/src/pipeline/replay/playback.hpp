#pragma once

#include "expect.hpp"
#include "meetings.hpp"
#include "passes.hpp"
#include "stage.hpp"

namespace walkbake {

/// An actor's way through its script.
struct Player {
    Stage* stage = nullptr;
    ActorId in_crowd = 0;
    const NamedBody* body = nullptr;  ///< As the stage's level gave it out.

    std::size_t step = 0;
    std::unique_ptr<Step> located;  ///< In a world: that step, with its places looked up.
    int step_frames = 0;            ///< Spent on that step.
    int held_up = 0;                ///< Those of them in which it was blocked.
    bool has_stopped = false;       ///< A `move` has met something, and stays.
    bool has_goal = false;          ///< The crowd steers it to the goal of this step.
    bool must_plan = false;         ///< The map has changed under its `goto`.
    std::unique_ptr<Course> course;

    bool blocked = false;
    std::int64_t straight_steps = 0;
    std::int64_t diagonal_steps = 0;
    double travelled = 0;  ///< Pixels, by `move`.
    Point tracked;         ///< Where its track ends.
    ContactWatch walls;
    Meetings meetings;
};

/// One run of a trace. playback.cpp has its frames, and steps.cpp what each kind of step does.
class Playback {
public:
    Playback(const Level& level, const Trace& trace, const ReplayOptions& options);

    [[nodiscard]] Replay play() &&;

private:
    [[nodiscard]] const Mover& mover_of(ActorId id) const {
        return players_[id].stage->crowd().mover(players_[id].in_crowd);
    }
    [[nodiscard]] Point position(ActorId id) const { return mover_of(id).position; }
    [[nodiscard]] bool has_ended(ActorId id) const {
        return players_[id].step == trace_.actors[id].script.size();
    }
    [[nodiscard]] const Step& step_of(ActorId id) const {
        const Player& player = players_[id];
        return player.located ? *player.located : trace_.actors[id].script[player.step];
    }
    [[nodiscard]] Progress progress_of(ActorId id) const {
        return players_[id].stage->crowd().progress(players_[id].in_crowd);
    }
    /// A position of the actor, for people.
    [[nodiscard]] std::string shown(ActorId id, Point point) const {
        return describe(players_[id].stage->level(), point);
    }

    [[nodiscard]] Stage& stage_of(std::size_t map, std::shared_ptr<const Level> level = {});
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
    [[nodiscard]] bool locate_step(ActorId id);
    [[nodiscard]] Turn act(ActorId id);
    // Whether a step wants another frame.
    bool goes_on(ActorId id, const step::Hold& hold) const;
    bool goes_on(ActorId id, const step::Move& move) const;
    bool goes_on(ActorId id, const step::Toward& toward);
    bool goes_on(ActorId id, const step::Goto& go);
    bool goes_on(ActorId id, const step::Expect& expect);
    bool goes_on(ActorId id, const step::SetGate& gate);
    bool goes_on(ActorId id, const step::Paint& paint);
    bool goes_on(ActorId id, const step::Take& take);
    bool is_steered_on(ActorId id, const step::Goto& go);
    bool plan(ActorId id, const step::Goto& go, bool round_others);
    void set_course(ActorId id, std::vector<Point> waypoints);
    void after_edit(const Stage& stage);
    bool give_up(ActorId id, const step::Goto& go, std::string_view why);
    bool give_up_for_no_route(ActorId id, const step::Goto& go);
    void fail(ActorId id, Mismatch mismatch);

    const Level& level_;
    const Trace& trace_;
    const ReplayOptions& options_;
    bool is_edited_;
    std::optional<Passes> passes_;  ///< Only if a script takes a link.
    std::map<std::size_t, Stage> stages_;
    std::vector<Player> players_;
    int still_frames_ = 0;  ///< In a row, in which every actor held its keys and stayed at rest.
    int overtime_ = 0;      ///< Frames since the last script ended.
    std::vector<Point> reached_;
    SearchScratch scratch_;
    Replay run_;
};

}  // namespace walkbake
