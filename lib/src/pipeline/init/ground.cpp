// What the tiles' own properties say beyond walls: bridges, costs and ledges.
#include "game.hpp"
#include "vocabulary.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

namespace walkbake::init {
namespace {

/// Each lies two places from its opposite.
constexpr std::array<std::string_view, 4> side_words{"up", "right", "down", "left"};
constexpr std::array<std::string_view, 4> compass_words{"north", "east", "south", "west"};

std::optional<std::size_t> direction_in(std::string_view text) {
    for (std::size_t i = 0; i < side_words.size(); ++i)
        if (has_word(text, {side_words[i], compass_words[i]})) return i;
    return std::nullopt;
}

bool is_list_of_sides(std::string_view value) {
    const std::vector<std::string_view> words = split(value, ",");
    return std::all_of(words.begin(), words.end(), [](std::string_view word) {
        return std::find(side_words.begin(), side_words.end(), lower(word)) != side_words.end();
    });
}

/// A type, or a property with its value.
struct TileMark {
    std::string name;
    std::string value;
    std::string match;    ///< The keys of a pick for the tiles that have it.
    std::string subject;  ///< For people.
};

std::vector<TileMark> marks_of(const TileUse& tile) {
    std::vector<TileMark> marks;
    for (const auto& [key, text] : {std::pair{"type", &tile.traits.type}, {"name", &tile.traits.name}})
        if (!text->empty())
            marks.push_back({*text, "true", fmt::format(R"("{}": {})", key, quote(*text)),
                             fmt::format("The {} {}", key, quote(*text))});
    for (const auto& [name, value, kind, line] : tile.traits.properties) {
        if (kind != Property::Kind::value || value.empty()) continue;
        const bool is_bare = value == "true" || value == "false";
        TileMark mark{name, value,
                      fmt::format(R"("fields": {{{}: {}}})", quote(name), is_bare ? value : quote(value)),
                      fmt::format("The property {}={}", quote(name), quote(value))};
        // `type=bridge` says what `bridge=true` does.
        if (has_only_words(name, {"tag", "type", "kind", "terrain", "tile", "surface", "ground"}))
            std::tie(mark.name, mark.value) = std::pair(value, "true");
        marks.push_back(std::move(mark));
    }
    // `ledge=true` beside `direction=left` says what `ledge=left` does.
    const auto way =
        std::find_if(tile.traits.properties.begin(), tile.traits.properties.end(), [](const Property& field) {
            return has_only_words(field.name, {"dir", "direction", "facing"}) && direction_in(field.value);
        });
    for (TileMark& mark : marks) {
        if (way == tile.traits.properties.end() || !has_word(mark.name, {"ledge"}) ||
            truth_of(mark.value) != true)
            continue;
        mark.value = way->value;
        const std::string test = quote(way->name) + ": " + quote(way->value);
        if (mark.match.ends_with('}')) {
            mark.match.insert(mark.match.size() - 1, ", " + test);
        } else {
            mark.match += R"(, "fields": {)" + test + "}";
        }
    }
    // An item in a shop has a cost too.
    for (TileMark& mark : marks)
        mark.match += R"(, "tile": "*")";
    return marks;
}

std::optional<TerrainProposal> cost_rule(const TileMark& mark) {
    const double number = parse_number(mark.value).value_or(0);
    const bool is_speed =
        has_word(mark.name, {"speed"}) && !has_word(mark.name, {"anim*", "frame", "scroll*"});
    // A speed of more than a few is in pixels, and no factor.
    constexpr double fastest = 4;
    if (is_speed ? number <= 0 || number > fastest
                 : !has_word(mark.name, {"cost", "weight"}) || direction_in(mark.name))
        return std::nullopt;
    const double cost = is_speed ? 1 / number : number;
    if (cost < limits::min_cost || cost > limits::max_cost || cost == 1) return std::nullopt;
    return TerrainProposal{.match = mark.match,
                           .reason = mark.subject + " says what it costs to cross.",
                           .effect = fmt::format(R"("cost": {:.4g})", cost)};
}

/// For a property such as `enter_from`, whatever its value.
std::optional<TerrainProposal> sides_rule(const TileMark& mark) {
    if (!has_word(mark.name, {"enter", "exit", "leave"})) return std::nullopt;
    const std::string key = has_word(mark.name, {"enter"}) ? "enter" : "leave";
    return TerrainProposal{
        .match = fmt::format(R"("fields": {{{}: "*"}}, "tile": "*")", quote(mark.name)),
        .reason = fmt::format("The property {} names the sides to {} by.", quote(mark.name), key),
        .effect = fmt::format(R"("{}": {})", key, quote("{" + mark.name + "}")),
        .shuts_sides = true};
}

std::optional<TerrainProposal> ledge_rule(const TileMark& mark) {
    TerrainProposal rule{.match = mark.match, .reason = "", .shuts_sides = true};
    if (truth_of(mark.value) == false) return std::nullopt;
    const std::optional<std::size_t> named = direction_in(mark.name + " " + mark.value);
    const bool is_ledge = has_word(mark.name, {"ledge"});
    // Without a direction, one way means a platform that is jumped through, and a jump a spring.
    const bool is_one_way = has_word(mark.name, {"jump", "hop", "oneway"}) ||
                            (has_word(mark.name, {"one"}) && has_word(mark.name, {"way"}));
    if (named ? !is_ledge && !is_one_way : !is_ledge || truth_of(mark.value) != true) return std::nullopt;
    const std::size_t way = named.value_or(2);
    rule.effect = fmt::format(R"("is": "open", "enter": "{}", "leave": "{}")", side_words[(way + 2) % 4],
                              side_words[way]);
    rule.reason =
        fmt::format("{} makes a ledge, which is crossed only by going {}.", mark.subject, side_words[way]);
    if (!named) rule.guess = R"(that ledges lead down is a guess; else change "enter" and "leave")";
    return rule;
}

std::optional<TerrainProposal> bridge_rule(const TileMark& mark, bool lies_over_walls) {
    const std::optional<bool> truth = truth_of(mark.value);
    TerrainProposal rule{.match = mark.match,
                         .reason = mark.subject + " opens what lies under it.",
                         .effect = R"("is": "open")"};
    if (has_word(mark.name, {"bridge"}) && truth == true) return rule;
    const bool says_open = truth && (*truth ? means_open(mark.name) : means_blocking(mark.name));
    if (!says_open || !lies_over_walls || direction_in(mark.name)) return std::nullopt;
    rule.guess = "that such a tile is a bridge is a guess; remove this rule if each layer blocks by itself";
    return rule;
}

bool is_marked_solid(const TileUse& tile) {
    const std::vector<TileMark> marks = marks_of(tile);
    return std::any_of(marks.begin(), marks.end(), [](const TileMark& mark) {
        const std::optional<bool> truth = truth_of(mark.value);
        return truth && (*truth ? means_blocking(mark.name) || means_wall(mark.name) : means_open(mark.name));
    });
}

/// By their picks, so that each is written once.
using RulesByMatch = std::map<std::string, TerrainProposal>;

struct GroundRules {
    RulesByMatch bridges;
    RulesByMatch costs;
    RulesByMatch sides;
    RulesByMatch overhead;
    std::set<std::string> not_of_sides;  ///< Picks of `sides` whose property holds something else.

    void add(const MapSurvey& map) {
        // In grid-engine each layer blocks by itself, whatever lies over it.
        const bool are_layers_apart = is_for_grid_engine(map);
        bool lies_over_walls = false;
        for (const LayerSurvey& layer : map.layers) {
            const std::string& name = layer.info->traits.name;
            const bool has_walls =
                !are_layers_apart && std::any_of(layer.tiles.begin(), layer.tiles.end(), is_marked_solid);
            if (has_word(name, {"above", "overhead", "roof"})) {
                const std::string match = R"("layer": )" + quote(name) + R"(, "tile": "*")";
                const bool says_open = std::any_of(layer.tiles.begin(), layer.tiles.end(), is_called_open);
                if (has_walls || (says_open && lies_over_walls))
                    overhead[match] = {.match = match,
                                       .reason = "The layer " + quote(name) + " is drawn over the player.",
                                       .effect = R"("is": "ignored")",
                                       .guess = "that " + quote(name) +
                                                " does not block is a guess; remove this rule if it does"};
                continue;
            }
            for (const TileUse& tile : layer.tiles)
                for (const TileMark& mark : marks_of(tile))
                    add(mark, lies_over_walls);
            lies_over_walls = lies_over_walls || has_walls;
        }
    }

    void add(const TileMark& mark, bool lies_over_walls) {
        if (const auto rule = bridge_rule(mark, lies_over_walls)) bridges.emplace(mark.match, *rule);
        if (const auto rule = cost_rule(mark)) costs.emplace(mark.match, *rule);
        if (const auto rule = ledge_rule(mark)) sides.emplace(mark.match, *rule);
        if (const auto rule = sides_rule(mark)) {
            sides.emplace(rule->match, *rule);
            if (!is_list_of_sides(mark.value)) not_of_sides.insert(rule->match);
        }
    }
};

}  // namespace

void propose_ground(std::span<const MapSurvey> maps, bool may_shut_sides, GamePlan& plan) {
    GroundRules ground;
    for (const MapSurvey& map : maps)
        ground.add(map);
    for (const std::string& match : ground.not_of_sides)
        ground.sides.erase(match);
    const std::vector<TerrainProposal> walls = std::exchange(plan.terrain, {});
    const auto append = [](std::vector<TerrainProposal>& rules, const RulesByMatch& more) {
        for (const auto& [match, rule] : more)
            rules.push_back(rule);
    };
    // A collision layer has the last word, so there a bridge is only art.
    const auto is_by_tile = [](const TerrainProposal& rule) { return rule.is_by_tile; };
    const bool has_tile_walls = std::any_of(walls.begin(), walls.end(), is_by_tile);
    // Bridges come first, so that a railing still blocks. Ledges come after, as they often are walls too.
    if (has_tile_walls) append(plan.terrain, ground.bridges);
    plan.terrain.insert(plan.terrain.end(), walls.begin(), walls.end());
    // Over a layer that is only called `walls`, a bridge may be meant.
    const auto is_of_art = [](const TerrainProposal& rule) {
        return means_wall(rule.layer) && !means_blocking(rule.layer);
    };
    if (!has_tile_walls && std::all_of(walls.begin(), walls.end(), is_of_art)) {
        for (auto& [match, rule] : ground.bridges)
            rule.guess = "that such a tile is a bridge is a guess; remove this rule if walls block under it";
        append(plan.terrain, ground.bridges);
    }
    append(plan.terrain, ground.costs);
    if (may_shut_sides) append(plan.terrain, ground.sides);
    if (has_tile_walls) append(plan.terrain, ground.overhead);
}

}  // namespace walkbake::init
