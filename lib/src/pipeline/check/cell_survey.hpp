#pragma once

#include "checker.hpp"

#include <walkbake/scene/stacks.hpp>

namespace walkbake::check {

/// What a player finds when he comes to a cell.
enum class Footing : std::uint8_t {
    unseen,  ///< He never does, or it is a door or a gate. So its collision says nothing about its art.
    open,
    partly,  ///< A side of it is shut, or less than half of its pixels are solid.
    lone,    ///< It blocks, and is no `wall`.
    wall,    ///< It is one of three or more joined cells that block and have the same art.
};

/// The art and the collision of a map, cell by cell. Empty if the map is not made of tiles.
struct CellSurvey {
    Lattice cells{};  ///< It has a bit for each cell, under pixel movement too.
    std::vector<StackId> stacks = {};
    std::vector<Footing> footings = {};
    Bitmap blocked = {};
    Bitmap partly = {};

    [[nodiscard]] std::size_t index_of(Point cell) const {
        return static_cast<std::size_t>(cell.y) * cells.bits().w + cell.x;
    }
};

/// By map, with its stacks numbered in `table`. It reads every map again, with all its layers.
[[nodiscard]] std::vector<CellSurvey> survey_cells(const Checker& checker, StackTable& table);

/// For each map of `world` that is `wanted`, the cells that had the same art and collision in `earlier`.
[[nodiscard]] std::vector<Bitmap> unchanged_cells(const World& world, std::span<const CellSurvey> surveys,
                                                  const StackTable& table, const World& earlier,
                                                  const std::vector<bool>& wanted);

}  // namespace walkbake::check
