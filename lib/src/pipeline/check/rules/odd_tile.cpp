// A cell whose collision differs from that of nearly all the game's other cells with the same art.
#include "../cell_survey.hpp"
#include "../rule.hpp"
#include "../shapes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace walkbake::check {
namespace {

/// How often some art is each kind of `Footing`.
struct ArtUses {
    std::int64_t open = 0;
    std::int64_t partly = 0;
    std::int64_t lone = 0;
    std::int64_t wall = 0;

    [[nodiscard]] std::int64_t hindering() const { return partly + lone + wall; }

    void add(Footing footing) {
        open += footing == Footing::open ? 1 : 0;
        partly += footing == Footing::partly ? 1 : 0;
        lone += footing == Footing::lone ? 1 : 0;
        wall += footing == Footing::wall ? 1 : 0;
    }
    void add(const ArtUses& more) {
        open += more.open;
        partly += more.partly;
        lone += more.lone;
        wall += more.wall;
    }
};

/// A habit that a cell breaks.
struct ArtHabit {
    std::uint32_t tile = 0;
    bool is_on_others = false;  ///< It is that of the tile on certain others, and not of the tile anywhere.
    std::int64_t kept = 0;
    std::int64_t broken = 0;
    bool leaves_out_walls = false;

    /// Nine in ten, or in a small game all but one of seven.
    [[nodiscard]] bool holds() const { return kept >= (broken == 1 ? 6 : 9 * broken); }
};

class ArtHabits {
public:
    ArtHabits(const StackTable& table, std::span<const CellSurvey> maps)
        : stacks_(table.stacks()), of_stack_(stacks_.size()), of_tile_(table.tile_names().size()),
          blocker_(stacks_.size()) {
        for (const CellSurvey& map : maps)
            for (std::size_t cell = 0; cell < map.stacks.size(); ++cell)
                of_stack_[map.stacks[cell]].add(map.footings[cell]);
        std::vector<ArtUses> with_those_above = of_stack_;
        for (std::size_t stack = stacks_.size() - 1; stack > bare_stack; --stack) {
            of_tile_[stacks_[stack].tile].add(with_those_above[stack]);
            with_those_above[stacks_[stack].below].add(with_those_above[stack]);
        }
        for (std::size_t stack = 1; stack < stacks_.size(); ++stack) {
            const std::uint32_t tile = stacks_[stack].tile;
            const ArtHabit blocks{tile, false, of_tile_[tile].hindering(), of_tile_[tile].open};
            blocker_[stack] = blocks.holds() ? blocks : blocker_[stacks_[stack].below];
        }
    }

    [[nodiscard]] std::optional<ArtHabit> broken_by(StackId stack, Footing footing) const {
        if (stack == bare_stack || footing == Footing::unseen || footing == Footing::partly) return {};
        const ArtUses& uses = of_stack_[stack];
        ArtHabit habit{stacks_[stack].tile, stacks_[stack].below != bare_stack};
        if (footing == Footing::open) {
            habit.kept = uses.hindering();
            habit.broken = uses.open;
            if (habit.holds()) return habit;
            // What is open again and again over a tile that blocks is a bridge or a ladder.
            return uses.open <= 2 ? blocker_[stack] : std::nullopt;
        }
        // Games fence in their maps with long walls on plain ground, so those say little about that ground.
        const bool is_lone = footing == Footing::lone;
        habit.kept = uses.open;
        habit.broken = is_lone ? uses.hindering() - uses.wall : uses.hindering();
        habit.leaves_out_walls = is_lone && uses.wall > 0;
        // A cell may block for what a script puts there, so ground that is seldom used says too little.
        constexpr std::int64_t fewest_open_uses = 20;
        const std::int64_t needed = std::max(fewest_open_uses, (is_lone ? 3 : 50) * uses.hindering());
        if (habit.holds() && uses.open >= needed) return habit;
        return {};
    }

private:
    const std::vector<StackTable::Stack>& stacks_;
    std::vector<ArtUses> of_stack_;
    std::vector<ArtUses> of_tile_;                  ///< Whatever lies under or over it.
    std::vector<std::optional<ArtHabit>> blocker_;  ///< By stack, its highest tile that blocks by habit.
};

/// The odd cells of a map that are open, or those that block.
Bitmap odd_cells(const CellSurvey& map, const ArtHabits& habits, bool are_open) {
    Bitmap odd(map.cells.bits());
    std::size_t cell = 0;
    for (int y = 0; y < odd.height(); ++y) {
        for (int x = 0; x < odd.width(); ++x, ++cell) {
            const Footing footing = map.footings[cell];
            if ((footing == Footing::open) == are_open && habits.broken_by(map.stacks[cell], footing))
                odd.set(x, y);
        }
    }
    return odd;
}

std::string message_of_odd(const WorldMap& map, Point at, std::int64_t cells, bool is_open,
                           const std::string& tile, const ArtHabit& habit) {
    return fmt::format("{} {}, but {} {} in {} of its {} uses{}{}", cells_are(map, at, cells),
                       is_open ? "open" : "blocked", tile, is_open ? "blocks" : "is open", habit.kept,
                       habit.kept + habit.broken, habit.is_on_others ? " on this ground" : "",
                       habit.leaves_out_walls ? " outside long walls" : "");
}

Flaws check_odd_tiles(Checker& checker, std::span<const Rule> by_map) {
    const World& world = checker.world();
    if (checker.is_diff() && checker.earlier() == nullptr) return {};
    StackTable table;
    const std::vector<CellSurvey> maps = survey_cells(checker, table);
    const ArtHabits habits(table, maps);

    std::vector<std::array<Bitmap, 2>> odd(maps.size());  // Those that block, and those that are open.
    std::vector<bool> has_odd(maps.size());
    for (std::size_t map = 0; map < maps.size(); ++map) {
        if (by_map[map].severity == Severity::off) continue;
        odd[map] = {odd_cells(maps[map], habits, false), odd_cells(maps[map], habits, true)};
        has_odd[map] = bounds(odd[map][0]) || bounds(odd[map][1]);
    }
    const std::vector<Bitmap> unchanged =
        checker.is_diff() ? unchanged_cells(world, maps, table, *checker.earlier(), has_odd)
                          : std::vector<Bitmap>(maps.size());

    Flaws flaws;
    const NamedBody& body = *checker.bodies_of({}, std::nullopt).front();
    for (std::size_t index = 0; index < maps.size(); ++index) {
        if (!has_odd[index]) continue;
        const CellSurvey& map = maps[index];
        for (const bool is_open : {true, false}) {
            Bitmap& cells = odd[index][is_open ? 1 : 0];
            blend(cells, unchanged[index], {}, Blend::subtract);
            for (const Extent& patch : extents_of(label_regions(cells))) {
                if (patch.pixels == 0) continue;
                const std::size_t cell = map.index_of(patch.inside);
                const ArtHabit habit = *habits.broken_by(map.stacks[cell], map.footings[cell]);
                const Point at = map.cells.pixel_of(Bit::at(patch.inside));
                const std::string message = message_of_odd(world.map(index), at, patch.pixels, is_open,
                                                           table.tile_names()[habit.tile], habit);
                Finding& finding =
                    flaws.emplace_back(flaw_at(world.map(index), index, body, at, message)).finding;
                finding.area = map.cells.pixels_in(patch.bounds);
                finding.details = {{"kind", std::string(is_open ? "open" : "blocked")},
                                   {"cells", static_cast<int>(patch.pixels)}};
                add_habit(finding, habit.kept, habit.kept + habit.broken);
            }
        }
    }
    return flaws;
}

bool may_have_tile_art(const World& world) {
    return std::any_of(world.maps().begin(), world.maps().end(),
                       [](const WorldMap& map) { return map.is_made_of_tiles; });
}

}  // namespace

extern const RuleKind odd_tile_rule{"odd_tile", OnHabits{check_odd_tiles, may_have_tile_art}, Severity::off,
                                    "except limit",
                                    "A cell's collision differs from that of the same art elsewhere."};

}  // namespace walkbake::check
