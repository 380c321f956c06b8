// Random worlds, broken, mended and harmlessly edited. A plain search says what `diff` must make of each.
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/random.hpp"

#include <walkbake/report/runs.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace walkbake::test {
namespace {

constexpr int hall_count = 3;
constexpr Rect hall_floor{0, 1, 6, 3};
constexpr Point hall_entrance{0, 2};
constexpr Point hall_chest{5, 3};

/// Its doors lie in its upper wall, each above the column that is twice the number of the hall it leads to.
struct Hall {
    Bitmap walls{{6, 4}};
    std::set<int> doors = {};
    bool has_chest = true;
    // The game is the same whatever these are.
    Point bat{3, 2};
    bool has_bat = true;
    int margin = 0;  ///< Solid columns on its left.
    std::string name = {};
};

using Step = std::array<int, 3>;  ///< A hall, and a cell of it.

class Castle {
public:
    explicit Castle(Random& random) {
        for (int i = 0; i < hall_count; ++i) {
            Hall& hall = halls_[i];
            hall.name = "hall" + std::to_string(i);
            fill(hall.walls, {0, 0, 6, 1});
            for (int other = 0; other < hall_count; ++other) {
                hall.walls.set(2 * other, 0, other == i);
                if (other != i && (other == (i + 1) % hall_count || random.percent(60)))
                    hall.doors.insert(other);
            }
            hall.walls.set(i + 1, 3);  // No two halls are alike.
            hall.walls.set(4, 2, random.percent(50));
        }
    }

    void edit_harmlessly(Random& random) {
        Hall& hall = halls_[random.between(0, hall_count - 1)];
        const int kind = random.between(0, 3);
        if (kind == 0) hall.has_bat = !hall.has_bat;
        if (kind == 1) hall.bat = random.point_in(hall_floor);
        if (kind == 2) hall.margin += 2;
        if (kind == 3) hall.name += "b";
    }

    void edit_for_real(Random& random) {
        const int number = random.between(0, hall_count - 1);
        Hall& hall = halls_[number];
        const Point cell = random.point_in(hall_floor);
        const int kind = random.between(0, 7);
        if (kind == 0) hall.doors.erase(random.between(0, hall_count - 1));
        if (kind == 1 && number > 0) hall.has_chest = false;
        if (kind == 2) fill(hall.walls, {3, 1, 1, 3});
        if (kind > 2 && (number > 0 || cell != hall_entrance))
            hall.walls.set(cell.x, cell.y, !hall.walls.test(cell));
    }

    /// What is wrong with it, each in words that no edit changes.
    [[nodiscard]] std::set<std::string> faults() const {
        std::set<std::string> all;
        const std::set<Step> reached = flood(start_of(0), true);
        for (int i = 0; i < hall_count; ++i) {
            const Hall& hall = halls_[i];
            const bool is_visited = reached.contains(start_of(i));
            if (!is_visited) all.insert(fmt::format("unvisited {}", i));
            if (hall.has_chest && !reached.contains({i, hall_chest.x, hall_chest.y}))
                all.insert(fmt::format("{} chest {}", hall.walls.test(hall_chest) ? "buried" : "far", i));
            for (const int door : hall.doors) {
                if (halls_[door].walls.test(hall_entrance)) all.insert(fmt::format("blocked {} {}", i, door));
                if (is_visited && !flood(start_of(i), false).contains({i, 2 * door, 0}))
                    all.insert(fmt::format("sealed {} {}", i, door));
            }
        }
        return all;
    }

    [[nodiscard]] bool has_lost_a_chest_of(const Castle& old) const {
        const std::set<Step> reached = old.flood(start_of(0), true);
        for (int i = 0; i < hall_count; ++i)
            if (old.halls_[i].has_chest && !halls_[i].has_chest &&
                reached.contains({i, hall_chest.x, hall_chest.y}))
                return true;
        return false;
    }

    /// Whether every door that is taken can be undone, and all is sound.
    [[nodiscard]] bool is_flawless() const {
        const auto leads_home = [this](int i) { return flood(start_of(i), true).contains(start_of(0)); };
        return faults().empty() && leads_home(1) && leads_home(2);
    }

    /// The cells of a hall that its entrance leads to in just one revision, of those that are free in both.
    [[nodiscard]] std::set<Step> cells_parted_from(const Castle& old) const {
        std::set<Step> parted;
        for (int i = 0; i < hall_count; ++i) {
            const std::set<Step> before = old.flood(start_of(i), false);
            const std::set<Step> after = flood(start_of(i), false);
            std::set_symmetric_difference(before.begin(), before.end(), after.begin(), after.end(),
                                          std::inserter(parted, parted.end()));
        }
        std::erase_if(parted, [&](const Step& at) { return is_wall(at) || old.is_wall(at); });
        return parted;
    }

    std::string write(const Folder& folder, const std::string& revision) const {
        for (const Hall& hall : halls_)
            folder.write(revision + "/" + hall.name + ".tmx", text_of(hall));
        return folder.write(revision + "/castle.world.json",
                            fmt::format(R"({{"maps": ".", "movement": "tiles",
            "start": "{}:in", "editor": {{"terrain": [{{"match": {{"tile": 0}}, "is": "solid"}}]}},
            "links": [{{"objects": {{"type": "door"}}, "to": "{{name}}:in", "trigger": "choice"}}],
            "rules": [{{"rule": "reachable", "to": "chest*"}}]}})",
                                        halls_[0].name));
    }

private:
    static Step start_of(int hall) { return {hall, hall_entrance.x, hall_entrance.y}; }
    [[nodiscard]] bool is_wall(const Step& at) const { return halls_[at[0]].walls.test(at[1], at[2]); }

    /// One who lands in a wall steps out of it.
    [[nodiscard]] std::set<Step> flood(Step start, bool takes_doors) const {
        std::set<Step> reached;
        for (std::vector stack{start}; !stack.empty();) {
            const auto [hall, x, y] = stack.back();
            stack.pop_back();
            if (!reached.insert({hall, x, y}).second) continue;
            if (takes_doors && y == 0 && halls_[hall].doors.contains(x / 2)) stack.push_back(start_of(x / 2));
            for (const Point step : {Point{1, 0}, Point{-1, 0}, Point{0, 1}, Point{0, -1}})
                if (const Point next = Point{x, y} + step;
                    halls_[hall].walls.rect().contains(next) && !halls_[hall].walls.test(next))
                    stack.push_back({hall, next.x, next.y});
        }
        return reached;
    }

    [[nodiscard]] std::string text_of(const Hall& hall) const {
        const int width = 6 + hall.margin;
        std::vector<int> gids;
        for (int i = 0; i < width * 4; ++i)
            gids.push_back(
                i % width < hall.margin || hall.walls.test(i % width - hall.margin, i / width) ? 1 : 0);
        const auto object = [&](const std::string& keys, Point cell) {
            return fmt::format(R"(<object {} x="{}" y="{}" width="8" height="8"/>)", keys,
                               (cell.x + hall.margin) * 8, cell.y * 8);
        };
        std::string objects = object(R"(name="in")", hall_entrance);
        if (hall.has_chest) objects += object(R"(name="chest")", hall_chest);
        if (hall.has_bat) objects += object(R"(name="bat")", hall.bat);
        for (const int door : hall.doors)
            objects += object(fmt::format(R"(name="{}" type="door")", halls_[door].name), {2 * door, 0});
        return fmt::format(
            R"(<map orientation="orthogonal" width="{0}" height="4" tilewidth="8" tileheight="8">
            <tileset firstgid="1" name="t" tilewidth="8" tileheight="8" tilecount="1" columns="1"/>
            <layer name="walls" width="{0}" height="4"><data encoding="csv">{1}</data></layer>
            <objectgroup name="things">{2}</objectgroup></map>)",
            width, fmt::join(gids, ","), objects);
    }

    std::array<Hall, hall_count> halls_;
};

bool diff_passes(const Castle& old, const Castle& now) {
    const Folder folder;
    Session session;
    const DiffOutcome outcome = run_diff(session, {old.write(folder, "old"), {{now.write(folder, "new")}}});
    StringOutput lines;
    write_lines(lines, outcome.report);
    UNSCOPED_INFO(lines.take());
    if (outcome.has_bad_input) FAIL("bad input");
    return outcome.report.is_ok();
}

}  // namespace

TEST_CASE("diff passes every harmless edit, however broken the world was") {
    int broken = 0;
    for (int seed = 0; seed < 120; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Castle old(random);
        for (int edits = random.between(0, 4); edits > 0; --edits)
            old.edit_for_real(random);
        Castle now = old;
        for (int edits = random.between(1, 2); edits > 0; --edits)
            now.edit_harmlessly(random);
        CHECK(diff_passes(old, now));
        broken += old.faults().empty() ? 0 : 1;
    }
    CHECK(broken >= 30);
}

TEST_CASE("diff fails an edit that loses something, and passes one that mends it") {
    std::array<int, 3> counts{};
    for (int seed = 0; seed < 200; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Castle old(random);
        if (random.percent(40)) old.edit_for_real(random);
        Castle now = old;
        now.edit_for_real(random);
        now.edit_harmlessly(random);
        const std::set<std::string> had = old.faults();
        const std::set<std::string> has = now.faults();
        const std::size_t parted = now.cells_parted_from(old).size();
        const bool is_ok = diff_passes(old, now);
        if (!std::includes(had.begin(), had.end(), has.begin(), has.end()) || now.has_lost_a_chest_of(old)) {
            CHECK_FALSE(is_ok);
            ++counts[0];
            if (!old.is_flawless()) continue;
            CHECK(diff_passes(now, old));
            ++counts[1];
        } else if (old.is_flawless() && now.is_flawless() && parted < 4) {
            CHECK(is_ok);
            ++counts[2];
        }
    }
    CHECK(*std::min_element(counts.begin(), counts.end()) >= 30);
}

}  // namespace walkbake::test
