// Tells a game that moves by other rules from a map that has changed, by replaying the log under those rules.
#include "departure.hpp"

#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// One way to play the log, with the flags that lead to it from the user's.
struct LogTrial {
    ActorDefaults manner;
    Point start;
    bool by_corner = false;  ///< Positions are the body's top-left pixel.
    std::vector<std::string> flags = {};
};

/// The commonest travel in a frame along the longer axis, in the rows that move along both or in those that
/// do not.
std::optional<double> logged_speed(const InputLog& log, bool is_diagonal) {
    std::map<double, int> counts;
    for (std::size_t i = 1; i < log.rows.size(); ++i) {
        const InputLog::Row& from = log.rows[i - 1];
        const InputLog::Row& to = log.rows[i];
        if (!from.position || !to.position || from.position == to.position) continue;
        const double across = std::abs(to.position->x - from.position->x);
        const double down = std::abs(to.position->y - from.position->y);
        if ((across > 0 && down > 0) == is_diagonal)
            ++counts[std::round(1000 * std::max(across, down) / (to.frame - from.frame)) / 1000];
    }
    const auto is_rarer = [](const auto& a, const auto& b) { return a.second < b.second; };
    const auto commonest = std::max_element(counts.begin(), counts.end(), is_rarer);
    if (commonest == counts.end() || Speed::pixels(commonest->first).units == 0) return std::nullopt;
    return commonest->first;
}

/// The user's way first, and then by the number of flags.
class LogTrials {
public:
    LogTrials(const World& world, const Trace& trace)
        : log_(*trace.log), actor_(trace.actors.front()),
          map_(world.map(actor_.map)), all_{{trace.manner, actor_.start}} {
        vary_rules(trace.manner);
        vary_positions();
        std::stable_sort(all_.begin(), all_.end(), [](const LogTrial& a, const LogTrial& b) {
            return a.flags.size() < b.flags.size();
        });
    }

    [[nodiscard]] const std::vector<LogTrial>& all() const { return all_; }

private:
    /// Adds a copy of each of the first `count` trials with the flag that `change` returns, if it returns
    /// one.
    template <class Change>
    void vary(std::size_t count, Change change) {
        for (std::size_t i = 0; i < count; ++i) {
            LogTrial trial = all_[i];
            trial.flags.push_back(change(trial));
            if (!trial.flags.back().empty()) all_.push_back(std::move(trial));
        }
    }

    void vary_rules(const ActorDefaults& given) {
        for (const InputMode mode : {InputMode::axes, InputMode::move, InputMode::hold}) {
            if (mode == given.mode.value_or(InputMode::hold)) continue;
            vary(1, [mode](LogTrial& trial) {
                trial.manner.mode = mode;
                return fmt::format("--mode {}", name_of(mode));
            });
        }
        vary(all_.size(), [](LogTrial& trial) {
            const bool slides = trial.manner.options.reach != 0 && trial.manner.mode != InputMode::axes;
            trial.manner.options.reach = 0;
            return slides ? "--slide 0" : "";
        });
        vary(all_.size(), [](LogTrial& trial) {
            Diagonal& pace = trial.manner.options.diagonal;
            pace = pace == Diagonal::full ? Diagonal::normalized : Diagonal::full;
            return pace == Diagonal::full ? "--diagonal full" : "--diagonal normalized";
        });
        const std::optional<double> straight = logged_speed(log_, false);
        const std::optional<double> diagonal = logged_speed(log_, true);
        const std::size_t count = all_.size();
        for (const std::optional<double> speed : {straight, diagonal != straight ? diagonal : std::nullopt}) {
            if (!speed || Speed::pixels(*speed) == given.options.speed) continue;
            vary(count, [&speed](LogTrial& trial) {
                trial.manner.options.speed = Speed::pixels(*speed);
                return fmt::format("--speed {}", *speed);
            });
        }
    }

    void vary_positions() {
        const InputLog::Row& first = log_.rows.front();
        const std::size_t count = all_.size();
        // The start is the first position, or else one move before it.
        for (const int moves : {0, 1}) {
            if (!first.position || (moves == 1 && (first.input == Vector{} || log_.uneven_line))) continue;
            vary(count, [&](LogTrial& trial) {
                const Displacement by =
                    moves == 1 ? displacement_of(log_, first, trial.manner) : Displacement{};
                const double pixel = Speed::one_pixel;
                trial.start = map_.coordinates.read(
                    logged_pixel({first.position->x - by.x / pixel, first.position->y - by.y / pixel}));
                return trial.start == actor_.start ? "" : "--start " + map_.coordinates.text(trial.start);
            });
        }
        const NamedBody& body = *actor_.body;
        if (map_.lattice.has_tiles() || body.body.anchor() == Point{}) return;
        vary(all_.size(), [&body](LogTrial& trial) {
            trial.by_corner = true;
            return fmt::format("--body {}@0,0, which makes positions the top-left corner",
                               split_anchor(body.spec).shape);
        });
    }

    const InputLog& log_;
    const TraceActor& actor_;
    const WorldMap& map_;
    std::vector<LogTrial> all_;
};

bool log_holds(const World& world, Trace trace, const LogTrial& trial) {
    TraceActor& actor = trace.actors.front();
    actor.start = trial.start;
    if (trial.by_corner) {
        const Body cornered = with_anchor(actor.body->body, Point{}, {});
        actor.drawn =
            std::make_shared<NamedBody>(NamedBody{actor.body->name + "@0,0", actor.body->spec, cornered});
        actor.body = actor.drawn.get();
    }
    try {
        cast_in_log(actor, *trace.log, trial.manner);
        const Replay run = play_through(world, trace, {.keep_positions = true, .keep_events = 0});
        return !first_departure(world, trace, run, trial.manner.within);
    } catch (const Error&) {
        return false;  // It starts in a wall that way, or goes too fast.
    }
}

}  // namespace

std::string flags_that_fit(const World& world, const Trace& trace, const Replay& run) {
    constexpr std::size_t most_frames = 2'000'000;  // Of all trials together.
    const LogTrials trials(world, trace);
    for (std::size_t i = 1; i < trials.all().size() && i * run.frames <= most_frames; ++i)
        if (log_holds(world, trace, trials.all()[i]))
            return fmt::format("{}", fmt::join(trials.all()[i].flags, " "));
    for (int within = 1; within <= std::min(trace.manner.options.speed.whole_pixels() + 1, 32); ++within)
        if (!first_departure(world, trace, run, within))
            return fmt::format("--within {}, so either a wall has moved that little, or the game rounds its "
                               "positions or stops short of walls",
                               within);
    return {};
}

}  // namespace walkbake
