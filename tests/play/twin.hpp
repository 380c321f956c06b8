#pragma once

#include "support/random.hpp"

#include <walkbake/world/world.hpp>

#include <set>

/// Small random games on cells, and the rules of play written plainly for them.
namespace walkbake::test {

struct CellGame {
    struct Key {
        std::string name;
        Point cell;
    };
    struct Gate {
        Rect cells;
        std::vector<std::string> opened_by = {};
        std::vector<std::string> shut_by = {};
        bool any = false;
        bool spends = false;  ///< It then takes one of the keys called `small`.
    };
    struct Link {
        std::string name;
        Rect cells;
        Point to;
        bool on_touch = false;
        std::vector<std::string> needs = {};
        bool any = false;
    };

    bool on_tiles = false;  ///< If not, a cell is a pixel, and so is the body.
    Tiles tiles;
    Point origin;
    std::vector<Key> keys = {};
    std::vector<Gate> gates = {};
    std::vector<Link> links = {};

    /// With `lands_in_walls`, a link may lead to a blocked cell.
    static CellGame drawn_by(Random& random, bool on_tiles, bool lands_in_walls = false);

    Point open_cell(Random& random) const;
    Point pixel_of(Point cell) const { return tiles.tiling.centre_of({cell.x, cell.y}); }
    Point cell_at(Point pixel) const { return {pixel.x / side(), pixel.y / side()}; }
    int side() const { return tiles.tiling.cell_size.w; }
    /// The cell beyond one side, unless a wall, a ledge or the edge is in the way.
    std::optional<Point> beyond(Point cell, Sides one) const;
    WorldSource source() const;
};

/// What all players of a game have done.
class TwinPlay {
public:
    struct Player {
        Point cell;
        std::set<std::string> reached = {};
    };

    explicit TwinPlay(const CellGame& game);

    void put_down(Player& player, Point cell);
    /// The links that then fire. Nothing, with no change, if a gate bars the step.
    std::optional<std::vector<std::size_t>> step(Player& player, Point cell);
    bool may_take(const Player& player, std::size_t link) const;
    /// Whether a walk leads there while nothing changes, and no link takes him that the goal is not on.
    bool has_way(const Player& player, Point goal) const;

private:
    bool has(const std::vector<std::string>& names, bool any) const;
    void come_onto(Player& player);

    const CellGame& game_;
    std::set<std::size_t> keys_;
    std::vector<bool> is_open_;
    int small_keys_ = 0;
};

}  // namespace walkbake::test
