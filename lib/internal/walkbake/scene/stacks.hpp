#pragma once

#include <walkbake/core/geometry.hpp>

#include <cstdint>
#include <string>
#include <unordered_map>
#include <vector>

namespace walkbake {

/// Names the tiles of art that lie on top of each other in a cell.
using StackId = std::uint32_t;
inline constexpr StackId bare_stack = 0;

/// Gives equal stacks one number. Each is a tile on a stack with a lower number.
class StackTable {
public:
    struct Stack {
        StackId below = bare_stack;
        std::uint32_t tile = 0;
    };

    /// The number of the tile that people know by `name`.
    [[nodiscard]] std::uint32_t tile_called(const std::string& name);
    [[nodiscard]] StackId put(StackId below, std::uint32_t tile);
    /// Enters the stacks of `other`, and returns what each is numbered here.
    [[nodiscard]] std::vector<StackId> take_in(const StackTable& other);

    [[nodiscard]] const std::vector<Stack>& stacks() const { return stacks_; }
    [[nodiscard]] const std::vector<std::string>& tile_names() const { return names_; }

private:
    std::vector<Stack> stacks_ = {{}};
    std::vector<std::string> names_;
    std::unordered_map<std::string, std::uint32_t> by_name_;
    std::unordered_map<std::uint64_t, StackId> by_parts_;
};

/// What each cell of a tile map shows. What only marks collision is left out.
struct CellStacks {
    Rect first_cell;  ///< The pixels of cell (0,0).
    Size cells;
    std::vector<StackId> by_cell;  ///< Row by row.
    StackTable table = {};
};

}  // namespace walkbake
