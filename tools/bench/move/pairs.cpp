// Every overlapping pair among moving boxes, each frame, against Box2D's broad phase used as its own world
// uses it: in metres, with the pairs that it reports kept until their fattened boxes part.
#include "harness/harness.hpp"
#include "suites.hpp"

#include <walkbake/collide/broad_phase.hpp>

#include <box2d/b2_broad_phase.h>
#include <fmt/format.h>

#include <cmath>

namespace walkbake::bench {
namespace {

enum class Spread { even, clustered, mixed };

/// Boxes that fly straight at up to 4 pixels a frame along each axis, and bounce off the world's edges.
struct Flock {
    int side;
    std::vector<Rect> boxes;
    std::vector<Point> velocities;

    Flock(int count, Spread spread) : side(static_cast<int>(std::sqrt(count) * 48)) {
        Dice dice(5);
        Point home;
        for (int i = 0; i < count; ++i) {
            if (i % 200 == 0) home = dice.point_in({0, 0, side - 300, side - 300});
            const Rect area =
                spread == Spread::clustered ? Rect::at(home, {300, 300}) : Rect{0, 0, side, side};
            const int most = spread == Spread::mixed && i % 50 == 0 ? 200 : 32;
            const Point at = dice.point_in(area);
            boxes.push_back(Rect::at(at, {dice.between(8, most), dice.between(8, most)}));
            velocities.push_back(dice.point_in({-4, -4, 9, 9}));
        }
    }

    Rect advance(std::size_t i) {
        Rect& box = boxes[i];
        if (box.x < 0 || box.x > side) velocities[i].x = -velocities[i].x;
        if (box.y < 0 || box.y > side) velocities[i].y = -velocities[i].y;
        return box = box.moved(velocities[i]);
    }
};

/// Of all pairs in all frames, whatever their order.
struct Tally {
    std::uint64_t count = 0;
    std::uint64_t sum = 0;

    void add(std::uint64_t first, std::uint64_t second) {
        ++count;
        sum += first * second * 31 + first;
    }
    friend bool operator==(Tally, Tally) = default;
};

class GridPairs {
public:
    explicit GridPairs(Flock flock) : flock_(std::move(flock)) {
        for (const Rect& box : flock_.boxes)
            broad_.add(box);
    }

    void step() {
        for (BroadPhase::Id i = 0; i < flock_.boxes.size(); ++i)
            broad_.move(i, flock_.advance(i).corner());
        broad_.pairs(pairs_);
        for (const BroadPhase::Pair pair : pairs_)
            tally.add(pair.first, pair.second);
    }

    Tally tally;

private:
    Flock flock_;
    BroadPhase broad_;
    std::vector<BroadPhase::Pair> pairs_;
};

class TreePairs {
public:
    explicit TreePairs(Flock flock) : flock_(std::move(flock)), partners_(flock_.boxes.size()) {
        for (Rect& box : flock_.boxes)
            proxies_.push_back(broad_.CreateProxy(in_metres(box), &box));
    }

    void step() {
        for (std::size_t i = 0; i < proxies_.size(); ++i) {
            const b2AABB box = in_metres(flock_.advance(i));
            broad_.MoveProxy(proxies_[i], box, in_metres(flock_.velocities[i]));
        }
        broad_.UpdatePairs(this);
        for (std::size_t i = 0; i < proxies_.size(); ++i) {
            std::erase_if(partners_[i],
                          [&](std::size_t j) { return !broad_.TestOverlap(proxies_[i], proxies_[j]); });
            for (const std::size_t j : partners_[i])
                if (!intersection(flock_.boxes[i], flock_.boxes[j]).empty()) tally.add(i, j);
        }
    }

    /// Box2D calls this by name.
    void AddPair(void* a, void* b) {
        const auto index = [this](void* box) { return static_cast<Rect*>(box) - flock_.boxes.data(); };
        std::vector<std::size_t>& partners = partners_[std::min(index(a), index(b))];
        const std::size_t other = std::max(index(a), index(b));
        if (std::find(partners.begin(), partners.end(), other) == partners.end()) partners.push_back(other);
    }

    Tally tally;

private:
    static b2Vec2 in_metres(Point p) { return {static_cast<float>(p.x) / 32, static_cast<float>(p.y) / 32}; }
    static b2AABB in_metres(Rect r) {
        return {in_metres(r.corner()), in_metres(Point{r.right(), r.bottom()})};
    }

    Flock flock_;
    b2BroadPhase broad_;
    std::vector<int> proxies_;
    std::vector<std::vector<std::size_t>>
        partners_;  ///< For each box, the later ones whose fat boxes it meets.
};

void compare(const std::string& work, int count, Spread spread) {
    GridPairs grid(Flock(count, spread));
    TreePairs tree(Flock(count, spread));
    // Box2D moves a box in its tree only every few frames, so a round is several, and the first is not timed.
    const auto round_of = [](auto& pairs) {
        return [&pairs] {
            for (int frame = 0; frame < 10; ++frame)
                pairs.step();
        };
    };
    round_of(grid)();
    round_of(tree)();
    const auto times = best_times({round_of(grid), round_of(tree)}, count > 10'000 ? 2 : 5);
    require_agreement(grid.tally == tree.tally && grid.tally.count > 0, work);
    print_row(work, "speed against Box2D's broad phase", times[1] / times[0], at_least(12));
}

}  // namespace

void bench_pairs() {
    print_heading("Pairs among moving boxes");
    for (const int count : {10'000, 100'000}) {
        const std::string boxes = fmt::format("{},000 boxes", count / 1000);
        compare(boxes + ", evenly spread", count, Spread::even);
        compare(boxes + ", in clusters", count, Spread::clustered);
        compare(boxes + ", of mixed sizes", count, Spread::mixed);
    }
}

}  // namespace walkbake::bench
