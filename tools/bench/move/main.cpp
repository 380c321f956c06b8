// Usage: move [resolver|crowd|pairs|avoid]
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/move/crowd.hpp>

#include <fmt/format.h>

#include <cmath>

namespace walkbake::bench {
namespace {

/// Actors of three shapes that wander, as densely whatever their number.
class Wanderers {
public:
    Wanderers(int count, const CrowdOptions& options)
        : mask_(scattered_map(static_cast<int>(std::sqrt(count) * 48), 240)),
          bodies_{*Body::box({12, 12}), *Body::ellipse({16, 12}), *Body::ellipse({22, 26})},
          crowd_(*Crowd::make(mask_, options)) {
        for (const Body& body : bodies_)
            spaces_.push_back(free_space(mask_, body));
        while (static_cast<int>(crowd_.size()) < count) {
            const std::size_t kind = crowd_.size() % bodies_.size();
            if (crowd_.add(bodies_[kind], spaces_[kind], dice_.point_in(mask_.solid.rect())))
                keys_.push_back(dice_.direction());
        }
    }

    void play(int frames) {
        for (; frames > 0; --frames) {
            crowd_.begin_frame();
            for (ActorId id = 0; id < keys_.size(); ++id) {
                const Turn turn = crowd_.hold(id, keys_[id]);
                collisions_ += turn.collisions.size();
                if (turn.motion.blocked) keys_[id] = dice_.direction();
            }
        }
    }

    /// They met each other, and none ended on a solid pixel.
    [[nodiscard]] bool is_sound() const {
        for (ActorId id = 0; id < keys_.size(); ++id) {
            const Body& body = bodies_[id % bodies_.size()];
            if (collides({mask_}, {body.mask(), body.box_at(crowd_.mover(id).position).corner()}))
                return false;
        }
        return collisions_ > 0;
    }

private:
    Dice dice_{7};
    Mask mask_;
    std::vector<Body> bodies_;
    std::vector<FreeSpace> spaces_;
    Crowd crowd_;
    std::vector<Point> keys_;
    std::size_t collisions_ = 0;
};

}  // namespace

Mask scattered_map(int side, int spacing) {
    Dice dice(1);
    Mask mask{Bitmap({side, side})};
    for (int count = (side / spacing) * (side / spacing); count > 0; --count) {
        const Point at = dice.point_in(mask.solid.rect());
        const Size size{dice.between(12, 140), dice.between(12, 140)};
        if (count % 2 == 0) {
            blend(mask.solid, Body::ellipse(size)->mask().solid, at, Blend::unite);
        } else {
            fill(mask.solid, Rect::at(at, count % 4 == 1 ? Size{size.w, 16} : Size{16, size.h}));
        }
    }
    return mask;
}

void bench_crowd() {
    print_heading("Crowds");
    const std::pair<const char*, CrowdOptions> kinds[] = {
        {"pixel contact, rollback", {ContactMode::pixel, Response::rollback}},
        {"pixel contact, slide", {ContactMode::pixel, Response::slide}},
        {"cell contact, rollback", {ContactMode::cell, Response::rollback}}};
    for (const auto& [name, options] : kinds) {
        Wanderers few(1'000, options);
        Wanderers more(10'000, options);
        Wanderers most(100'000, options);
        // Each plays as many actor-frames, so equal times mean that the cost is in step with the actors.
        const auto times =
            best_times({[&] { few.play(300); }, [&] { more.play(30); }, [&] { most.play(3); }}, 5);
        require_agreement(few.is_sound() && more.is_sound() && most.is_sound(), name);
        const char* measure = "time for an actor's frame against 1,000 actors";
        print_row(fmt::format("10,000 actors, {}", name), measure, times[1] / times[0]);
        print_row(fmt::format("100,000 actors, {}", name), measure, times[2] / times[0]);
    }
}

}  // namespace walkbake::bench

int main(int argc, char** argv) {
    const std::string_view only = argc > 1 ? argv[1] : "";
    if (only.empty() || only == "resolver") walkbake::bench::bench_resolver();
    if (only.empty() || only == "pairs") walkbake::bench::bench_pairs();
    if (only.empty() || only == "crowd") walkbake::bench::bench_crowd();
    if (only.empty() || only == "avoid") walkbake::bench::bench_avoid();
}
