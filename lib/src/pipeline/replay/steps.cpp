#include "playback.hpp"
#include "script.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake {
namespace {

/// One frame, as a game that tests each axis on its own plays it.
Turn move_by_axes(Crowd& crowd, ActorId actor, Displacement by) {
    const Travel across = crowd.move(actor, {by.x, 0}).travel;
    Turn turn = crowd.move(actor, {0, by.y});
    Motion& motion = turn.motion;
    motion.straight_steps += across.motion.straight_steps;
    motion.diagonal_steps += across.motion.diagonal_steps;
    motion.deflected = motion.deflected || across.motion.deflected || motion.blocked != across.motion.blocked;
    motion.blocked = motion.blocked && across.motion.blocked;
    turn.travel.distance = std::hypot(across.distance, turn.travel.distance);
    return turn;
}

}  // namespace

bool Playback::find_timed_step(ActorId id) {
    const auto wants_frame = [&](const auto& action) { return goes_on(id, action); };
    for (Player& player = players_[id]; !has_ended(id);) {
        const Step& step = step_of(id);
        // A log has the input of every frame, so a link must not cut its step short.
        if (trace_.log && is_taken(id)) fire_link(id, step);
        if (!is_taken(id) && std::visit(wants_frame, step.action)) return true;
        still_frames_ = 0;
        ++player.step;
        player.step_frames = 0;
        player.held_up = 0;
        player.has_stopped = player.aims_at_link = false;
        player.course.reset();
        player.trip.reset();
        if (is_taken(id)) fire_link(id, step);
    }
    return false;
}

/// False, with a failure, if the actor is in another map.
bool Playback::expect_map(ActorId id, std::size_t map) {
    const std::size_t here = players_[id].stage->index();
    if (map == here) return true;
    const std::string& expected = world_.map(map).name;
    const std::string& actual = world_.map(here).name;
    fail(id, {"map", expected, actual,
              fmt::format("expected to be in the map {}, but is in {} at {}", quote(expected), quote(actual),
                          shown(id, position(id)))});
    return false;
}

/// The pixel that `point` means in the actor's map. Nothing, with a failure, if it lies in another.
std::optional<Point> Playback::locate(ActorId id, const TracePoint& point) {
    const auto [map, pixel] = look_up(world_, point, players_[id].stage->index());
    return expect_map(id, map) ? std::optional(pixel) : std::nullopt;
}

/// One frame of the actor's step.
Turn Playback::act(ActorId id) {
    Player& player = players_[id];
    Crowd& crowd = player.stage->crowd();
    if (has_ended(id) || (player.trip && player.trip->is_steered)) return crowd.walk(player.in_crowd);
    if (player.course) return crowd.follow(player.in_crowd, *player.course);
    const auto* move = std::get_if<step::Move>(&step_of(id).action);
    if (move == nullptr)
        return crowd.hold(player.in_crowd, std::get<step::Hold>(step_of(id).action).direction);
    if (move->by_axes && move->by.x != 0 && move->by.y != 0 && player.stage->tiles() == nullptr)
        return move_by_axes(crowd, player.in_crowd, move->by);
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
    const std::optional<Point> target =
        player.course ? player.course->waypoints().front() : locate(id, toward.target);
    if (!target) return false;
    const Lattice& lattice = player.stage->map().lattice();
    const bool is_there = position(id) == lattice.pixel_of(lattice.bit_at(*target));
    if (is_there || player.step_frames == toward.frames || player.held_up > 0) return false;
    if (player.course) return true;
    player.course = std::make_unique<Course>(*target);
    if (!toward.keep_line) player.stage->crowd().forget_line(player.in_crowd);
    return true;
}

bool Playback::goes_on(ActorId id, const step::Follow& follow) {
    const Player& player = players_[id];
    if (follow.waypoints.empty() || player.step_frames == follow.frames || player.held_up > 0) return false;
    if (player.course) return !player.course->finished();
    std::vector<Point> waypoints{stance_of(id).at};
    for (const Point written : follow.waypoints)
        waypoints.push_back(player.stage->level().coordinates().read(written));
    set_course(id, std::move(waypoints));
    return true;
}

void Playback::set_course(ActorId id, std::vector<Point> waypoints) {
    Player& player = players_[id];
    player.course = std::make_unique<Course>(std::move(waypoints));
    player.stage->crowd().forget_line(player.in_crowd);
}

bool Playback::goes_on(ActorId id, const step::Expect& expect) {
    const Player& player = players_[id];
    if (expect.map && !expect_map(id, *expect.map)) return false;
    const std::optional<Point> at = expect.at ? locate(id, *expect.at) : std::nullopt;
    if (expect.at && !at) return false;
    for (Mismatch& mismatch :
         mismatches(expect, at, {position(id), player.blocked, run_.frames, player.stage->level()}))
        fail(id, std::move(mismatch));
    return false;
}

bool Playback::goes_on(ActorId id, const step::SetGate& gate) {
    Stage& stage = *players_[id].stage;
    std::vector<std::string> names;
    for (const Gate& each : stage.map().gates())
        names.push_back(each.name);
    if (std::find(names.begin(), names.end(), gate.name) == names.end())
        throw Error({trace_.file, step_of(id).line}, "no gate is called " + quote(gate.name),
                    names.empty() ? R"(this map has none; add it under "gates")" : suggest(gate.name, names));
    for (std::size_t index = 0; index < names.size(); ++index)
        if (names[index] == gate.name && keeps_changes())
            run_.changes.push_back({run_.frames, stage.index(), ReplayChange::Held{index, gate.shut}});
    if (stage.edit(gate)) {
        take_in_edit(stage);
    } else if (stage.has_locks()) {
        relocked_.insert(&stage);
        take_in_progress(std::nullopt);
    }
    doubt_routes(stage, Doubt::rules);
    return false;
}

bool Playback::goes_on(ActorId id, const step::Paint& paint) {
    Stage& stage = *players_[id].stage;
    const std::optional<Point> at = locate(id, paint.at);
    if (!at) return false;
    const Rect box = stage.map().lattice().bits_under(paint.shape.box_at(*at)).box;
    const auto walls = [&] { return cropped(stage.map().mask().solid, box); };
    Bitmap before = keeps_changes() ? walls() : Bitmap();
    if (!stage.edit(paint, *at)) return false;
    if (keeps_changes()) {
        Bitmap after = walls();
        Bitmap& changed = paint.solid ? after : before;
        blend(changed, paint.solid ? before : after, {}, Blend::subtract);
        run_.changes.push_back(
            {run_.frames, stage.index(),
             ReplayChange::Painted{{Mask{std::move(changed)}, box.corner()}, paint.solid}});
    }
    take_in_edit(stage);
    return false;
}

void Playback::take_in_edit(Stage& stage) {
    std::vector<std::pair<ActorId, Point>> stood;
    for (ActorId id = 0; id < players_.size(); ++id)
        if (players_[id].stage == &stage) stood.emplace_back(id, stance_of(id).at);
    stage.crowd().map_changed(stage.map().mask());
    for (const auto& [id, before] : stood) {
        players_[id].walls.forget_mask();
        // It may have been buried and moved, even while it stands idle.
        catch_up(id);
        if (stance_of(id).at != before) arrive(id);
    }
    doubt_routes(stage, Doubt::walls);
    take_in_progress(std::nullopt);
}

void Playback::fail(ActorId id, const Step& step, Mismatch mismatch) {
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
