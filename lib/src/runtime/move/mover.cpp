#include "open_floor.hpp"
#include "pilots.hpp"

namespace walkbake {
namespace {

/// Whether a new course to `target` is the last one set anew, as under a mouse, rather than another errand.
bool goes_on_with(const Mover& mover, Point target) {
    constexpr int most_frames = 4;
    constexpr int most_jitter = 8;  // Pixels, beyond what a view that follows the body scrolls by.
    const Mover::Line& line = mover.line;
    if (line.step == 0 || line.step >= line_steps(line.origin, target)) return false;
    if (line.target == target) return true;
    if (line.age > most_frames) return false;
    return line_steps(line.target, target) <= line.age * mover.options.speed.whole_pixels() + most_jitter;
}

std::uint64_t key_of(Point p) {
    return std::uint64_t{static_cast<std::uint32_t>(p.y)} << 32 | static_cast<std::uint32_t>(p.x);
}

}  // namespace

std::optional<Failure> fault_of(const SlideOptions& options) {
    if (options.speed.units < 1 || options.speed.units > limits::speed * Speed::one_pixel)
        return Failure{Status::invalid_argument, "a speed is from 1/65536 to 4096 pixels a frame"};
    if (options.reach && (*options.reach < 0 || *options.reach > limits::map_side))
        return Failure{Status::invalid_argument, "the reach of a slide is from 0 to 65535 pixels"};
    return std::nullopt;
}

Result<Mover> make_mover(const FreeSpace& space, Point start, const SlideOptions& options) {
    if (const auto failure = fault_of(options)) return *failure;
    if (!space.allows(start)) return Failure{Status::invalid_argument, "the body cannot stand at its start"};
    return Mover{start, options};
}

Motion hold(Mover& mover, const FreeSpace& space, Point direction) {
    const OpenFloor ground(space);
    return drive_held(mover, ground, space.body, direction);
}

Motion follow(Mover& mover, const FreeSpace& space, Course& course) {
    const OpenFloor ground(space);
    CoursePilot pilot(course, mover, space);
    const Motion motion = drive(mover, ground, pilot);
    pilot.leave_line_with(mover);
    return motion;
}

CoursePilot::CoursePilot(Course& course, const Mover& mover, const FreeSpace& space)
    : course_(course), space_(space), reach_(reach_of(mover.options, space.body)) {
    Course::Leg& leg = course.leg_;
    if (!course.begun_ && !course.arrived() && goes_on_with(mover, target()))
        leg = {leg.index, mover.line.origin, mover.line.step};
    // The course is new, or something else has moved the body.
    if (!course.arrived() && line_point(leg.origin, target(), leg.step) != mover.position)
        leg = {leg.index, mover.position};
    first_leg_ = leg;
}

void CoursePilot::took(Point from, Choice choice) {
    course_.trail_.push_back(from);
    course_.closest_ = std::min(course_.closest_, distance_from(from));
    Course::Leg& leg = course_.leg_;
    ++leg.step;
    if (choice.step != choice.wanted) leg = {leg.index, from + choice.step};
}

void CoursePilot::undo() {
    if (first_leg_.index == course_.waypoints_.size()) return;
    course_.resting_ = false;
    begin(first_leg_);
}

void CoursePilot::leave_line_with(Mover& mover) const {
    constexpr int long_ago = 1000;
    const int age = std::exchange(course_.begun_, true) ? std::min(mover.line.age + 1, long_ago) : 1;
    mover.line = {};
    if (!course_.finished()) mover.line = {course_.leg_.origin, target(), course_.leg_.step, age};
}

int CoursePilot::distance_from(Point at) const {
    return std::abs(target().x - at.x) + std::abs(target().y - at.y);
}

Size CoursePilot::reach_from(Point at) const {
    if (space_.allows(target())) return reach_;
    // Sliding farther aside than such a target is ahead would only circle the obstacle that holds it.
    return {std::min(reach_.w, std::abs(target().y - at.y)), std::min(reach_.h, std::abs(target().x - at.x))};
}

bool CoursePilot::is_new(Point at, Point step) {
    // Nearly every step comes closer than any before it, which spares the look-up.
    if (distance_from(at + step) < course_.closest_) return true;
    for (const Point pixel : course_.trail_)
        course_.visited_.insert(key_of(pixel));
    course_.trail_.clear();
    return !course_.visited_.contains(key_of(at + step));
}

void CoursePilot::pass_waypoints(Point at) {
    while (!course_.arrived() && target() == at)
        begin({course_.leg_.index + 1, at});
}

void CoursePilot::begin(Course::Leg leg) {
    course_.leg_ = leg;
    course_.closest_ = INT_MAX;
    course_.trail_.clear();
    if (!course_.visited_.empty()) course_.visited_ = {};
}

}  // namespace walkbake
