#include "twin.hpp"

#include <algorithm>

namespace walkbake::test {
namespace {

std::vector<std::string> some_of(Random& random, std::vector<std::string> names) {
    const std::string kept = names[random.next() % names.size()];
    std::erase_if(names, [&](const std::string& name) { return name != kept && random.percent(60); });
    return names;
}

Tiling random_tiling(Random& random, Size size) {
    Tiling tiling{size, {4, 4}};
    tiling.wraps_x = random.percent(30);
    tiling.wraps_y = random.percent(30);
    std::vector<Sides> sides;
    for (int y = 0; y < size.h; ++y) {
        for (int x = 0; x < size.w; ++x) {
            Sides& open = sides.emplace_back();
            for (const Sides one : side::each)
                if (tiling.contains(tiling.beyond({x, y}, one)) && random.percent(94)) open |= one;
        }
    }
    tiling.sides = Array(std::move(sides));
    return tiling;
}

bool lists(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

}  // namespace

CellGame CellGame::drawn_by(Random& random, bool on_tiles, bool lands_in_walls) {
    const Size size{random.between(4, 8), random.between(4, 6)};
    CellGame game{
        on_tiles,
        {on_tiles ? random_tiling(random, size) : plain_tiling(size, {1, 1}), noise(random, size, 12)},
        {}};
    for (const char* name : {"a", "b", "c", "small", "small", "off"}) {
        Point cell = game.open_cell(random);
        while (
            std::any_of(game.keys.begin(), game.keys.end(), [&](const Key& key) { return key.cell == cell; }))
            cell = game.open_cell(random);
        game.keys.push_back({name, cell});
    }
    const auto some_cells = [&](int most) {
        return intersection(Rect::at(game.open_cell(random), random.size_up_to(most, most)),
                            Rect::at({}, size));
    };
    for (int count = random.between(1, 4); count > 0; --count) {
        Gate& gate = game.gates.emplace_back(Gate{some_cells(2)});
        const int kind = random.between(0, 4);
        gate.spends = kind == 0;
        if (kind != 1)
            gate.opened_by =
                gate.spends ? std::vector<std::string>{"small"} : some_of(random, {"a", "b", "c"});
        if (kind == 1 || kind == 2) gate.shut_by = {"off"};
        gate.any = kind > 1 && random.percent(50);
    }
    for (int count = random.between(0, 3); count > 0; --count) {
        const Point to = lands_in_walls ? random.point_in(Rect::at({}, size)) : game.open_cell(random);
        Link& link = game.links.emplace_back(
            Link{random.percent(50) ? "door" : "", some_cells(2), to, random.percent(70)});
        if (random.percent(40)) link.needs = some_of(random, {"a", "b", "c"});
        link.any = !link.needs.empty() && random.percent(50);
    }
    return game;
}

Point CellGame::open_cell(Random& random) const {
    for (;;)
        if (const Point cell = random.point_in(tiles.blocked.rect()); !tiles.blocked.test(cell)) return cell;
}

std::optional<Point> CellGame::beyond(Point cell, Sides one) const {
    const Cell next = tiles.tiling.beyond({cell.x, cell.y}, one);
    if ((tiles.tiling.sides_of({cell.x, cell.y}) & one) == 0 || tiles.blocked.test(next.x, next.y))
        return std::nullopt;
    return Point{next.x, next.y};
}

WorldSource CellGame::source() const {
    const auto pixels = [this](Rect cells) {
        return Rect{cells.x * side(), cells.y * side(), cells.w * side(), cells.h * side()};
    };
    Scene scene;
    scene.name = scene.file = "game";
    scene.origin = origin;
    scene.size = pixels(tiles.blocked.rect()).size();
    scene.cell_size = side();
    if (on_tiles) {
        scene.movement = Movement::tiles;
        scene.tiles = std::make_shared<const Tiles>(tiles);
    } else {
        scene.layers.push_back({std::make_shared<const Mask>(Mask{tiles.blocked})});
    }
    for (const Key& key : keys)
        scene.points.push_back({key.name, pixel_of(key.cell)});
    for (const Gate& gate : gates)
        scene.gates.push_back(
            {"gate", pixels(gate.cells), gate.opened_by, {}, {}, gate.shut_by, gate.any, gate.spends});
    for (const Link& link : links) {
        LinkSpec& spec = scene.links.emplace_back(
            LinkSpec{link.name, Area(pixels(link.cells)), pixel_of(link.cells.corner())});
        spec.to = {Coordinates().text(pixel_of(link.to)), {}, PointUnits::map_pixels};
        spec.trigger = link.on_touch ? Trigger::touch : Trigger::choice;
        spec.any = link.any;
        for (const std::string& need : link.needs)
            spec.needs.push_back({need});
    }
    return WorldSource::of(std::move(scene));
}

TwinPlay::TwinPlay(const CellGame& game) : game_(game) {
    for (const CellGame::Gate& gate : game.gates)
        is_open_.push_back(gate.opened_by.empty());
}

bool TwinPlay::has(const std::vector<std::string>& names, bool any) const {
    const auto count = std::count_if(keys_.begin(), keys_.end(),
                                     [&](std::size_t key) { return lists(names, game_.keys[key].name); });
    return count == std::ssize(names) || (any && count > 0);
}

void TwinPlay::come_onto(Player& player) {
    for (std::size_t key = 0; key < game_.keys.size(); ++key) {
        const auto& [name, cell] = game_.keys[key];
        if (cell != player.cell) continue;
        player.reached.insert(name);
        if (keys_.insert(key).second && name == "small") ++small_keys_;
        for (std::size_t i = 0; i < game_.gates.size(); ++i) {
            const CellGame::Gate& gate = game_.gates[i];
            if (!gate.spends && lists(gate.opened_by, name) && has(gate.opened_by, gate.any))
                is_open_[i] = true;
            if (lists(gate.shut_by, name)) is_open_[i] = false;
        }
    }
}

void TwinPlay::put_down(Player& player, Point cell) {
    player.cell = cell;
    come_onto(player);
}

std::optional<std::vector<std::size_t>> TwinPlay::step(Player& player, Point cell) {
    const auto enters = [cell, from = player.cell](Rect cells) {
        return cells.contains(cell) && !cells.contains(from);
    };
    std::vector<std::size_t> shut;
    for (std::size_t gate = 0; gate < game_.gates.size(); ++gate) {
        if (is_open_[gate] || !enters(game_.gates[gate].cells)) continue;
        if (!game_.gates[gate].spends) return std::nullopt;
        shut.push_back(gate);
    }
    if (std::ssize(shut) > small_keys_) return std::nullopt;
    for (const std::size_t gate : shut) {
        is_open_[gate] = true;
        --small_keys_;
    }
    put_down(player, cell);
    std::vector<std::size_t> fired;
    for (std::size_t link = 0; link < game_.links.size(); ++link)
        if (game_.links[link].on_touch && enters(game_.links[link].cells) && may_take(player, link))
            fired.push_back(link);
    return fired;
}

bool TwinPlay::may_take(const Player& player, std::size_t link) const {
    const CellGame::Link& own = game_.links[link];
    return own.cells.contains(player.cell) && has(own.needs, own.any);
}

bool TwinPlay::has_way(const Player& player, Point goal) const {
    Bitmap closed = game_.tiles.blocked;
    for (std::size_t gate = 0; gate < game_.gates.size(); ++gate)
        if (!is_open_[gate]) fill(closed, game_.gates[gate].cells);
    for (const CellGame::Link& link : game_.links) {
        // A key that lies on a link may be just what it needs.
        const auto lies_on_it = [&](const CellGame::Key& key) { return link.cells.contains(key.cell); };
        const bool may_fire =
            has(link.needs, link.any) || std::any_of(game_.keys.begin(), game_.keys.end(), lies_on_it);
        if (link.on_touch && may_fire && !link.cells.contains(goal)) fill(closed, link.cells);
    }
    std::vector<Point> seen{player.cell};
    for (std::size_t i = 0; i < seen.size(); ++i) {
        for (const Sides one : side::each) {
            const std::optional<Point> next = game_.beyond(seen[i], one);
            if (!next || closed.test(*next)) continue;
            closed.set(next->x, next->y);
            seen.push_back(*next);
        }
    }
    return std::find(seen.begin(), seen.end(), goal) != seen.end();
}

}  // namespace walkbake::test
