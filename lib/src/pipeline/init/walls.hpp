#pragma once

#include <walkbake/import/survey.hpp>
#include <walkbake/init/game_starter.hpp>

namespace walkbake::starter {

/// One thing in the maps that blocks, or that otherwise changes where one can walk.
struct WallRule {
    std::string match;  ///< The keys of a pick, as JSON without the braces.
    std::string effect = R"("is": "solid")";
    std::string reason;
    std::optional<TileCover> cover = {};  ///< Unset for objects.
    bool is_on_grid = true;               ///< It blocks whole tiles and nothing less.
    bool needs_tile_movement = false;
    bool is_of_lines = false;  ///< Under tile movement, such objects are fences.

    // The same or more, as `--layer` or `--where` would choose it. At most one is set.
    std::string layer = {};
    std::string where = {};
    bool is_exactly_that = true;

    [[nodiscard]] std::string json() const;
};

struct Walls {
    std::vector<WallRule> rules;
    std::vector<WallRule> passed_over;  ///< Things whose names say that they might block too.
};

/// No rules if nothing looks like a wall. What `given` chooses is taken instead of any guess.
[[nodiscard]] Walls find_walls(std::span<const MapSurvey> maps, const EditorChoice& given);

}  // namespace walkbake::starter
