#include "playback.hpp"
#include "script.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

namespace walkbake {
namespace {

/// True for one blocked frame in eight, in no rhythm: two actors that kept one would step aside together, and
/// meet again for ever.
bool is_time_to_give_way(ActorId id, int held_up) {
    constexpr int three_bits = 29;
    std::uint32_t mixed = (id * 0x9E3779B9 + held_up) * 0x85EBCA6B;
    mixed = (mixed ^ (mixed >> 15)) * 0xC2B2AE35;
    return mixed >> three_bits == 0;
}

bool is_within(Point a, Point b, double distance) {
    const double dx = a.x - b.x;
    const double dy = a.y - b.y;
    return dx * dx + dy * dy <= distance * distance;
}

/// The point of an action that has one.
Point& point_of(Step& step) {
    if (auto* toward = std::get_if<step::Toward>(&step.action)) return toward->target;
    if (auto* go = std::get_if<step::Goto>(&step.action)) return go->goal;
    if (auto* paint = std::get_if<step::Paint>(&step.action)) return paint->at;
    return *std::get<step::Expect>(step.action).at;
}

}  // namespace

bool Playback::find_timed_step(ActorId id) {
    const auto wants_frame = [&](const auto& action) { return goes_on(id, action); };
    for (Player& player = players_[id]; !has_ended(id); ++player.step) {
        if (locate_step(id) && std::visit(wants_frame, step_of(id).action)) return true;
        still_frames_ = 0;
        player.step_frames = 0;
        player.held_up = 0;
        player.has_stopped = player.has_goal = player.must_plan = false;
        player.course.reset();
        player.located.reset();
    }
    return false;
}

/// In a world, looks up the places of the step in the map at hand. False if the step is for another map.
bool Playback::locate_step(ActorId id) {
    Player& player = players_[id];
    if (trace_.world == nullptr || player.located) return true;
    player.located = std::make_unique<Step>(step_of(id));
    Step& step = *player.located;
    const Level& level = player.stage->level();
    const std::size_t here = player.stage->index();
    auto* const expect = std::get_if<step::Expect>(&step.action);
    std::size_t meant = expect != nullptr ? expect->map.value_or(here) : here;
    if (expect != nullptr && expect->inside) expect->inside = level.coordinates().read(*expect->inside);
    if (step.place && meant == here) {
        // Only a goal must lie inside the map.
        const auto written =
            std::holds_alternative<step::Goto>(step.action) ? std::nullopt : parse_point(step.place->text);
        const WorldPoint site = written ? WorldPoint{here, "", level.pixel_at(*written)}
                                        : trace_.world->find_point(*step.place, here);
        point_of(step) = site.at;
        meant = site.map;
    }
    if (meant == here) return true;
    const std::string& expected = trace_.world->map(meant).name;
    const std::string& actual = trace_.world->map(here).name;
    fail(id, {"map", expected, actual,
              fmt::format("expected to be in the map {}, but is in {} at {}", quote(expected), quote(actual),
                          shown(id, position(id)))});
    return false;
}

/// One frame of the actor's step.
Turn Playback::act(ActorId id) {
    Player& player = players_[id];
    Crowd& crowd = player.stage->crowd();
    if (has_ended(id) || player.has_goal) return crowd.walk(player.in_crowd);
    if (player.course) return crowd.follow(player.in_crowd, *player.course);
    const auto* move = std::get_if<step::Move>(&step_of(id).action);
    if (move == nullptr)
        return crowd.hold(player.in_crowd, std::get<step::Hold>(step_of(id).action).direction);
    const Turn turn =
        crowd.move(player.in_crowd, player.has_stopped ? Displacement{} : move->by, move->response);
    if (move->response == OnContact::stop && turn.motion.blocked) player.has_stopped = true;
    return turn;
}

bool Playback::goes_on(ActorId id, const step::Hold& hold) const {
    return players_[id].step_frames < hold.frames;
}

bool Playback::goes_on(ActorId id, const step::Move& move) const {
    return players_[id].step_frames < move.frames;
}

bool Playback::goes_on(ActorId id, const step::Toward& toward) {
    Player& player = players_[id];
    const Map& map = player.stage->map();
    const bool is_there = position(id) == map.lattice().pixel_of(map.lattice().bit_at(toward.target));
    if (is_there || player.step_frames == toward.frames || player.held_up > 0) return false;
    if (player.course) return true;
    player.course = std::make_unique<Course>(toward.target);
    if (!toward.keep_line) player.stage->crowd().forget_line(player.in_crowd);
    return true;
}

bool Playback::goes_on(ActorId id, const step::Goto& go) {
    Player& player = players_[id];
    if (trace_.on_contact == Response::avoid || player.stage->tiles() != nullptr)
        return is_steered_on(id, go);
    if (is_within(position(id), go.goal, go.within) || player.step_frames == go.frames) return false;
    if (player.held_up > go.patience)
        return give_up(id, go, fmt::format("was held up for {} frames", player.held_up));
    if (std::exchange(player.must_plan, false)) player.course.reset();
    const bool gives_way = player.held_up > 0 && player.blocked && is_time_to_give_way(id, player.held_up);
    if (player.course && !player.course->finished() && !gives_way) return true;
    return plan(id, go, gives_way);
}

/// A `goto` that is left to the crowd.
bool Playback::is_steered_on(ActorId id, const step::Goto& go) {
    Player& player = players_[id];
    Crowd& crowd = player.stage->crowd();
    if (!std::exchange(player.has_goal, true))
        crowd.go_to(player.in_crowd, player.stage->router(*player.body), go.goal, {go.within, go.smooth});
    const Progress progress = progress_of(id);
    const std::int64_t held_up = crowd.held_up(player.in_crowd);
    const bool is_out_of_time = player.step_frames == go.frames;
    if (progress == Progress::walking && !is_out_of_time && held_up <= go.patience) return true;
    if (progress != Progress::arrived || trace_.on_contact != Response::avoid) crowd.halt(player.in_crowd);
    if (progress == Progress::arrived || is_out_of_time) return false;
    if (progress == Progress::no_route) return give_up_for_no_route(id, go);
    return give_up(id, go, fmt::format("was held up for {} frames", held_up));
}

/// Gives the actor a course to its goal, or else round those who are in its way.
bool Playback::plan(ActorId id, const step::Goto& go, bool round_others) {
    Player& player = players_[id];
    if (!round_others && player.course && player.course->waypoints().front() == position(id)) {
        set_course(id, {player.course->waypoints().begin(), player.course->waypoints().end()});
        return true;
    }
    const RouteOptions options{.search = {.pinned = true},
                               .nearest = go.within > 0,
                               .smooth = go.smooth,
                               .pixel_fallback = true,
                               .list_cells = false};
    Route route = player.stage->router(*player.body).find(position(id), go.goal, scratch_, options);
    if (!route.found || !is_within(route.waypoints.back(), go.goal, go.within))
        return give_up_for_no_route(id, go);
    std::vector<Point> detour;
    if (round_others) detour = player.stage->crowd().detour(player.in_crowd, route.waypoints, scratch_);
    set_course(id, std::move(detour.empty() ? route.waypoints : detour));
    return true;
}

void Playback::set_course(ActorId id, std::vector<Point> waypoints) {
    Player& player = players_[id];
    player.course = std::make_unique<Course>(std::move(waypoints));
    player.stage->crowd().forget_line(player.in_crowd);
}

bool Playback::goes_on(ActorId id, const step::Expect& expect) {
    const Player& player = players_[id];
    for (Mismatch& mismatch :
         mismatches(expect, {position(id), player.blocked, run_.frames, player.stage->level()}))
        fail(id, std::move(mismatch));
    return false;
}

bool Playback::goes_on(ActorId id, const step::SetGate& gate) {
    Stage& stage = *players_[id].stage;
    require_gate(stage.level(), gate.name, {trace_.file, step_of(id).line});
    if (stage.edit(gate)) after_edit(stage);
    return false;
}

bool Playback::goes_on(ActorId id, const step::Paint& paint) {
    Stage& stage = *players_[id].stage;
    if (stage.edit(paint)) after_edit(stage);
    return false;
}

void Playback::after_edit(const Stage& stage) {
    for (ActorId id = 0; id < players_.size(); ++id) {
        Player& player = players_[id];
        if (player.stage != &stage) continue;
        player.walls.forget_mask();
        player.must_plan = player.course && std::holds_alternative<step::Goto>(step_of(id).action);
        // One that stands idle may have been buried, and moved.
        catch_up(id);
    }
}

bool Playback::goes_on(ActorId id, const step::Take& take) {
    Player& player = players_[id];
    const TraceActor& actor = trace_.actors[id];
    const auto refuse = [&](const std::string& why) {
        const std::string link = take.link.empty() ? "a link" : "the link " + quote(take.link);
        const auto expected =
            take.link.empty() ? ReplayFailure::Value(true) : ReplayFailure::Value(take.link);
        fail(id, {"take", expected, position(id),
                  fmt::format("expected to take {} at {}, but {}", link, shown(id, position(id)), why)});
        return false;
    };
    const auto outcome = passes_->take(take, *player.stage, player.body->body, position(id));
    if (const auto* why = std::get_if<std::string>(&outcome)) return refuse(*why);

    const auto [map, landing] = std::get<Passes::Landing>(outcome);
    Stage& stage = stage_of(map);
    const Level& level = stage.level();
    const NamedBody* body = player.body;
    if (&stage != player.stage)
        body = actor.body_name ? &level.body(actor.body_name->text, actor.body_name->place)
                               : &level.default_body();
    const std::optional<Point> free = stage.nearest_free(*body, landing);
    if (!free) return refuse("its body fits nowhere in the map that this leads to");

    if (&stage != player.stage) run_.actors[id].visits.push_back({run_.frames, trace_.world->map(map).name});
    player.stage->crowd().remove(player.in_crowd);
    player.in_crowd = *stage.enter(id, *body, *free, actor.options);
    player.stage = &stage;
    player.body = body;
    player.blocked = false;
    player.walls = {};
    player.meetings = {};
    catch_up(id);
    passes_->visit(stage, body->body, position(id), position(id));
    return false;
}

bool Playback::give_up(ActorId id, const step::Goto& go, std::string_view why) {
    fail(id, {"goto", go.goal, position(id),
              fmt::format("expected to go to {}, but {} and stays at {}", shown(id, go.goal), why,
                          shown(id, position(id)))});
    return false;
}

bool Playback::give_up_for_no_route(ActorId id, const step::Goto& go) {
    Stage& stage = *players_[id].stage;
    const bool fits = stage.space(*players_[id].body).holds(stage.map().lattice().bit_at(go.goal));
    return give_up(id, go, fits ? "finds it unreachable" : "cannot stand there");
}

void Playback::fail(ActorId id, Mismatch mismatch) {
    const Step& step = step_of(id);
    std::string message = fmt::format("{}, step {}, frame {}: {}", quote(trace_.actors[id].name), step.number,
                                      run_.frames, mismatch.text);
    run_.failures.push_back({.actor = id,
                             .step = step.number,
                             .frame = run_.frames,
                             .check = std::move(mismatch.check),
                             .expected = std::move(mismatch.expected),
                             .actual = std::move(mismatch.actual),
                             .position = position(id),
                             .place = {trace_.file, step.line},
                             .message = std::move(message),
                             .map = players_[id].stage->index()});
}

}  // namespace walkbake
