#include "pilots.hpp"

namespace walkbake {
namespace {

/// Free space with nobody else in it. It copies what a test needs, which keeps that in registers.
class OpenGround {
public:
    explicit OpenGround(const FreeSpace& space)
        : words_(space.open.words().data()), stride_(space.open.stride()), width_(space.size().w),
          height_(space.size().h) {}

    [[nodiscard]] bool allows(Point p) const {
        const auto x = static_cast<unsigned>(p.x);
        const auto y = static_cast<unsigned>(p.y);
        return x < width_ && y < height_ &&
               ((words_[y * stride_ + x / word_bits] >> (x % word_bits)) & 1) != 0;
    }
    void refused(Point, Point) const {}
    [[nodiscard]] bool enter(Point) const { return true; }

private:
    const Word* words_;
    unsigned stride_;
    unsigned width_;
    unsigned height_;
};

std::uint64_t key_of(Point p) {
    return std::uint64_t{static_cast<std::uint32_t>(p.y)} << 32 | static_cast<std::uint32_t>(p.x);
}

}  // namespace

Result<Mover> make_mover(const FreeSpace& space, Point start, const SlideOptions& options) {
    if (options.speed.units < 1 || options.speed.units > limits::speed * Speed::one_pixel)
        return Failure{Status::invalid_argument, "a speed is from 1/65536 to 4096 pixels a frame"};
    if (options.reach && (*options.reach < 0 || *options.reach > limits::map_side))
        return Failure{Status::invalid_argument, "the reach of a slide is from 0 to 65535 pixels"};
    if (!space.allows(start)) return Failure{Status::invalid_argument, "the body cannot stand at its start"};
    return Mover{start, options};
}

Motion hold(Mover& mover, const FreeSpace& space, Point direction) {
    const OpenGround ground(space);
    return drive_held(mover, ground, space.body, direction);
}

Motion follow(Mover& mover, const FreeSpace& space, Course& course) {
    const OpenGround ground(space);
    CoursePilot pilot(course, mover, space);
    return drive(mover, ground, pilot);
}

CoursePilot::CoursePilot(Course& course, const Mover& mover, const FreeSpace& space)
    : course_(course), space_(space), reach_(reach_of(mover.options, space.body)) {
    Course::Leg& leg = course.leg_;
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
