#pragma once

#include "record.hpp"

namespace walkbake::rpg_maker {

/// Finds which events some play runs, and from where. Each is a job, which is run again whenever a fact that
/// it has asked about grows, so the work ends at the least fixed point: Kildall, "A Unified Approach to
/// Global Program Optimization" (1973). walking.cpp starts events, playthrough.cpp runs them, and
/// cutscenes.cpp sees them out.
class Playthrough {
public:
    explicit Playthrough(GameState& state) : state_(state), interpreter_(state) {}

    [[nodiscard]] Record run(std::span<const Spot> entries);

private:
    /// As a job's column, for one that runs wherever he is.
    static constexpr int anywhere = -1;
    static constexpr int all_events = -1;

    struct Job {
        enum class Is : std::uint8_t {
            review,
            opening,
            entry,
            event,
            backdrop,
            common,
            common_backdrop,
            troop,
            autorun
        };

        Is is = Is::review;
        Spot stand = {};
        Vehicle vehicle = Vehicle::none;
        Sides facing = 0;
        Page::Start start = Page::Start::press;
        int subject = all_events;  ///< The index of an event, or the id of a common event or a troop.
        Spot target = {};
        std::size_t crowd = 0;  ///< How many events there are at `target`, since one may be moved there.
        bool is_through = false;

        friend auto operator<=>(const Job&, const Job&) = default;
    };

    /// Where he last had control.
    struct Origin {
        Trip::By by = Trip::By::choice;
        Player player;
        Spot at = {};
        Doer doer = {};
    };

    /// A page of a map's event, or without one a common event.
    struct Autorun {
        std::optional<std::size_t> event;
        std::size_t page = 0;
        Doer doer;
        const Script* script = nullptr;
        Knowledge known;
    };
    struct Autoruns {
        std::vector<Autorun> possible = {};
        std::optional<std::size_t> certain = {};  ///< From this one on, they are pages of which one must run.
    };

    void add_job(const Job& job);
    void do_job(const Job& job);
    [[nodiscard]] static Player player_of(const Job& job);
    void run_events(const Job& job, Stage& stage);
    [[nodiscard]] std::vector<Flow> run_event(Stage& stage, std::size_t index, Page::Start start,
                                              const Flow& flow);
    void run_common_event(const Job& job);

    void review(Stage& stage);
    void take_control(Stage& stage, Vehicle vehicle);
    /// He stands there, and goes on to wherever he can.
    void spread(Stage& stage, Vehicle vehicle, std::span<const Cell> cells);
    void look_round(Stage& stage, Vehicle vehicle, Cell cell, std::vector<Cell>& next);
    void start_events(const Stage& stage, Job job, Cell target);
    void board(Stage& stage, Vehicle vehicle, Cell from, Cell to);
    void get_off(Stage& stage, Vehicle vehicle, Cell shore, Sides facing);
    void meet_roamers(Stage& stage);
    void start_backdrops(const Stage& stage);

    /// Runs the autoruns that follow, until he has control again or the game ends.
    void settle(Flow flow, const Origin& origin, int depth = 0);
    [[nodiscard]] Autoruns autoruns_for(const Flow& flow, const Stage& stage);
    void run_autorun(const Autorun& autorun, Flow flow, const Origin& origin, int depth);
    void release(const Flow& flow, const Origin& origin);
    void give_control(const Flow& flow, const Origin& origin, std::span<const Autorun> autoruns = {});
    void keep_shifts(const Flow& flow, Stage& stage);
    void add_trip(const Flow& flow, const Origin& origin);
    void add_ending(const Origin& origin, bool is_title);

    GameState& state_;
    Interpreter interpreter_;
    Record record_;
    std::map<Job, JobId> job_ids_;
    std::vector<const Job*> jobs_;
    bool has_had_control_ = false;

    // Of the job at hand.
    std::vector<std::pair<Player, Knowledge>> arrivals_;
    std::optional<Flow> stuck_;  ///< The last that an autorun would not let go of.
    Doer holder_;                ///< That autorun.
    std::uint64_t outcomes_ = 0;
};

}  // namespace walkbake::rpg_maker
