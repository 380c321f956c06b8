// Which tiles of art each cell of an editor's map shows.
#include "editor_map.hpp"

#include <walkbake/io/strings.hpp>
#include <walkbake/map/lattice.hpp>
#include <walkbake/scene/stacks.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

/// Cells. A tile that is larger is a backdrop, and an object that is larger is a zone and not a thing.
constexpr std::int64_t largest_stacked_tile = 1024;
constexpr std::int64_t largest_stacked_object = 16;

bool speaks_of_collision(std::string_view name) {
    return lower(name).find("colli") != std::string::npos;
}

class Stacker final : public TileVisitor {
public:
    Stacker(const EditorMap& map, Rect first_cell)
        : map_(map), allowance_({}, map.place),
          // The game's images need not be there, so a tile that states no size counts as one cell.
          size_of_([first_cell](const Sheet&) { return first_cell.size(); }),
          stacks_{first_cell,
                  {ceil_div(map.area.w, first_cell.w), ceil_div(map.area.h, first_cell.h)},
                  std::vector<StackId>()},
          lattice_({stacks_.cells, first_cell.size(), first_cell.corner()}, map.area.size()) {
        stacks_.by_cell.resize(static_cast<std::size_t>(stacks_.cells.area()), bare_stack);
    }

    void add_tiles(const std::function<void(const TileWalk&)>& walk) {
        tiles_.clear();
        walk({*this, map_.area, size_of_, allowance_});
    }

    /// The game draws something for a small object that has a name or a type, such as a chest or a guard.
    void add_object(const EditorObject& object) {
        const std::string& kind = object.traits.type.empty() ? object.traits.name : object.traits.type;
        if (!object.form && (kind.empty() || speaks_of_collision(kind))) return;
        const Rect pixels = whole_box(object.figure).value_or(reach_of(object.figure));
        const Rect cells = lattice_.bits_under(pixels.moved(Point{} - map_.area.corner())).box;
        if (cells.size().area() > (object.form ? largest_stacked_tile : largest_stacked_object)) return;
        Cover cover = cover_of(object.form ? name_of_tile(object) : "the object " + quote(kind), cells);
        lay(cover, {});
    }

    [[nodiscard]] CellStacks finish() { return std::move(stacks_); }

    std::optional<std::size_t> meet(const Piece& tile, const TileForm& form) override {
        if (speaks_of_collision(tile.tileset)) return std::nullopt;
        const Rect cell = stacks_.first_cell;
        const Figure figure = form.box(size_of_);
        const Rect pixels = whole_box(figure).value_or(reach_of(figure)).moved(Point{} - cell.corner());
        const auto nearest = [cell](int x, int y) {
            return Point{floor_div(x + cell.w / 2, cell.w), floor_div(y + cell.h / 2, cell.h)};
        };
        const Point first = nearest(pixels.x, pixels.y);
        const Point extent = nearest(pixels.right(), pixels.bottom()) - first;
        // An isometric tile's box lies on the screen, and not among the cells.
        const Rect cells =
            map_.diamond ? Rect{0, 0, 1, 1} : Rect::at(first, {std::max(extent.x, 1), std::max(extent.y, 1)});
        if (cells.size().area() > largest_stacked_tile) return std::nullopt;
        tiles_.push_back(cover_of(name_of_tile(tile), cells));
        return tiles_.size() - 1;
    }

    void put(std::size_t tile, Point corner) override { put_row(tile, corner, 1, 0); }

    void put_row(std::size_t tile, Point corner, int count, int width) override {
        corner = corner - map_.area.corner();
        const int row = floor_div(corner.y, stacks_.first_cell.h);
        for (int i = 0; i < count; ++i)
            lay(tiles_[tile], {floor_div(corner.x + i * width, stacks_.first_cell.w), row});
    }

private:
    /// One cell's worth of a tile. A tall tree's foot blocks and its crown does not, so each is its own tile.
    struct Part {
        Point cell;
        std::uint32_t tile;
        /// What it was last put on, and what came of that. The next cell is mostly the same.
        std::optional<StackId> below = {};
        StackId above = bare_stack;
    };
    using Cover = std::vector<Part>;

    static std::string name_of_tile(const Piece& tile) {
        return fmt::format("tile {} of {}", tile.tile, quote(tile.tileset));
    }

    Cover cover_of(const std::string& name, Rect cells) {
        constexpr std::int64_t steps_a_part = 64;
        allowance_.charge(steps_a_part * cells.size().area());
        Cover cover;
        for (int y = 0; y < cells.h; ++y) {
            for (int x = 0; x < cells.w; ++x) {
                const std::string part =
                    cells.size().area() == 1 ? name : fmt::format("part {},{} of {}", x, y, name);
                cover.push_back({cells.corner() + Point{x, y}, stacks_.table.tile_called(part)});
            }
        }
        return cover;
    }

    void lay(Cover& cover, Point shift) {
        allowance_.charge(std::ssize(cover));
        for (Part& part : cover) {
            const Point cell = part.cell + shift;
            if (!Rect::at({}, stacks_.cells).contains(cell)) continue;
            StackId& stack = stacks_.by_cell[static_cast<std::size_t>(cell.y) * stacks_.cells.w + cell.x];
            if (std::exchange(part.below, stack) != stack) part.above = stacks_.table.put(stack, part.tile);
            stack = part.above;
        }
    }

    const EditorMap& map_;
    Allowance allowance_;
    SheetSize size_of_;
    CellStacks stacks_;
    Lattice lattice_;
    std::vector<Cover> tiles_;  ///< Of the layer at hand.
};

}  // namespace

std::shared_ptr<const CellStacks> stack_tiles(Session& session, const EditorMap& map, Rect first_cell,
                                              const std::function<bool(std::size_t)>& may_block) {
    Stacker stacker(map, first_cell);
    try {
        for (std::size_t i = 0; i < map.layers.size(); ++i) {
            const EditorLayer& layer = map.layers[i];
            if (layer.walk_art) stacker.add_tiles(layer.walk_art);
            const bool is_dimmed = !layer.info->shown || layer.tint.a < 255;
            const bool is_named_so = speaks_of_collision(layer.info->path);
            if (layer.kind == EditorLayer::Kind::tiles && layer.walk && !is_named_so &&
                !(is_dimmed && may_block(i)))
                stacker.add_tiles(layer.walk);
            for (const EditorObject& object : layer.objects)
                if (!is_named_so) stacker.add_object(object);
        }
    } catch (const Error& error) {
        // Nothing else unpacks the layers that do not block, so the map is sound without them.
        session.note(error.place(), "its art is not compared with its collision: " + error.problem());
        return nullptr;
    }
    return std::make_shared<const CellStacks>(stacker.finish());
}

}  // namespace walkbake
