// The resolver against a mover with the same rules that has no free space: at each pixel it tests the
// sprite's mask against the terrain, a word at a time, and stops at the first word that overlaps.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/move/mover.hpp>

namespace walkbake::bench {
namespace {

class MaskMover {
public:
    MaskMover(const Mask& terrain, const Body& body, Point start)
        : terrain_(terrain), body_(body), at_(start) {}

    Point hold(Point keys) {
        for (budget_ += 4 * 65536;;) {
            const Point step = next_step(keys);
            if (step == Point{}) budget_ = 0;
            const int cost = step.x != 0 && step.y != 0 ? 92682 : 65536;
            if (cost > budget_) return at_;
            budget_ -= cost;
            at_ = at_ + step;
        }
    }

private:
    [[nodiscard]] bool is_free(Point position) const {
        const Rect box = body_.box_at(position);
        if (intersection(box, terrain_.solid.rect()) != box) return false;
        const Bitmap& sprite = body_.mask().solid;
        for (int y = 0; y < box.h; ++y)
            for (int word = 0; word < sprite.stride(); ++word)
                if ((window(terrain_.solid.row(box.y + y), box.x + word * word_bits) & sprite.row(y)[word]) !=
                    0)
                    return false;
        return true;
    }

    [[nodiscard]] Point next_step(Point keys) const {
        if (keys.x == 0 || keys.y == 0) return is_free(at_ + keys) ? keys : way_round(keys);
        const bool x_free = is_free(at_ + Point{keys.x, 0});
        if (!x_free && !is_free(at_ + Point{0, keys.y})) return {};
        if (is_free(at_ + keys)) return keys;
        return x_free ? Point{keys.x, 0} : Point{0, keys.y};
    }

    [[nodiscard]] Point way_round(Point keys) const {
        const Point sides[] = {{keys.y, keys.x}, {-keys.y, -keys.x}};
        bool clear[] = {true, true};
        for (int k = 1; k < (keys.x != 0 ? body_.size().h : body_.size().w) && (clear[0] || clear[1]); ++k) {
            Point aside;  // Two ways round cancel.
            bool found = false;
            for (int i = 0; i < 2; ++i) {
                const Point beside = at_ + Point{sides[i].x * k, sides[i].y * k};
                clear[i] = clear[i] && is_free(beside);
                if (!clear[i] || !is_free(beside + keys)) continue;
                aside = aside + sides[i];
                found = true;
            }
            if (found) return k == 1 && aside != Point{} ? aside + keys : aside;
        }
        return {};
    }

    const Mask& terrain_;
    const Body& body_;
    Point at_;
    int budget_ = 0;
};

/// Plays a million frames, with keys that change every 5 to 60. Returns a hash of every position.
template <class Hold>
std::uint64_t play(Hold hold_keys) {
    Dice dice(3);
    std::uint64_t hash = 0;
    for (int frames = 0; frames < 1'000'000;) {
        const Point keys = dice.direction();
        for (int left = dice.between(5, 60); left > 0; --left, ++frames) {
            const Point at = hold_keys(keys);
            hash = hash * 31 + (at.y * 4096 + at.x);
        }
    }
    return hash;
}

void compare(const std::string& work, const Mask& terrain, const Body& body) {
    const FreeSpace space = free_space(terrain, body);
    const Point start = *nearest_set(space.open, {terrain.size().w / 2, terrain.size().h / 2});
    std::uint64_t ours = 0;
    std::uint64_t theirs = 0;
    const auto by_space = [&] {
        Mover mover{start};
        ours = play([&](Point keys) {
            hold(mover, space, keys);
            return mover.position;
        });
    };
    const auto by_mask = [&] {
        MaskMover mover(terrain, body, start);
        theirs = play([&](Point keys) { return mover.hold(keys); });
    };
    const auto times = best_times({by_space, by_mask}, 3);
    require_agreement(ours == theirs, work);
    print_row(work, "speed against a mover that tests masks word by word", times[1] / times[0], at_least(15));
}

}  // namespace

void bench_resolver() {
    print_heading("Resolver frames");
    const Mask open = scattered_map(2048, 400);
    const Mask cluttered = scattered_map(2048, 150);
    compare("24x32 ellipse, open ground", open, *Body::ellipse({24, 32}));
    compare("24x32 ellipse, cluttered ground", cluttered, *Body::ellipse({24, 32}));
    compare("24x32 box, cluttered ground", cluttered, *Body::box({24, 32}));
}

}  // namespace walkbake::bench
