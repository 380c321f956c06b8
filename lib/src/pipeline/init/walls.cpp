#include "walls.hpp"

#include "markers.hpp"
#include "words.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

namespace walkbake::starter {
namespace {

/// How sure it is that something blocks. The weaker kinds count only in maps that have nothing surer.
enum class Sign : std::uint8_t { none, shapes, unseen_markers, wall, blocking };

Sign sign_of(std::string_view name) {
    if (means_blocking(name)) return Sign::blocking;
    return means_wall(name) ? Sign::wall : Sign::none;
}

/// Everything in the maps that has one layer, one type or one property.
struct Candidate {
    WallRule rule;
    Sign sign = Sign::none;
    std::set<std::size_t> maps;
    std::map<std::pair<std::string, std::string>, SurveyTile> tiles;  ///< By tileset and id.
    std::size_t objects = 0;
    std::size_t off_grid = 0;
    std::size_t polylines = 0;
    bool is_hidden_somewhere = false;
    bool is_int_grid = false;

    void add(const SurveyTile& tile) {
        const auto [entry, is_new] = tiles.try_emplace({tile.tileset, tile.id}, tile);
        if (is_new) return;
        entry->second.cells += tile.cells;
        if (!entry->second.look) entry->second.look = tile.look;
    }

    void add(const SurveyObject& object, Size tile) {
        const Rect box = object.bounds;
        const bool is_on_grid =
            box.x % tile.w == 0 && box.w % tile.w == 0 && box.y % tile.h == 0 && box.h % tile.h == 0;
        ++objects;
        polylines += object.is_polyline ? 1 : 0;
        off_grid += is_on_grid || object.is_polyline ? 0 : 1;
    }

    [[nodiscard]] std::vector<SurveyTile> tile_list() const {
        std::vector<SurveyTile> list;
        for (const auto& [key, tile] : tiles)
            list.push_back(tile);
        return list;
    }
};

/// Gathers the candidates of all maps, by their picks in lower case.
class Gatherer {
public:
    Gatherer(std::span<const MapSurvey> maps, const EditorChoice& given) : given_(given) {
        for (; map_ < maps.size(); ++map_) {
            for (const SurveyLayer& layer : maps[map_].layers)
                gather(layer);
            for (const SurveyObject& object : maps[map_].objects)
                gather(object, maps[map_]);
        }
    }

    std::map<std::string, Candidate> candidates;

private:
    Candidate& candidate(const std::string& match, Sign sign, const std::string& subject) {
        Candidate& found = candidates[lower(match)];
        if (found.maps.empty()) found.rule = {.match = match, .reason = subject};
        found.sign = std::max(found.sign, sign);
        found.maps.insert(map_);
        return found;
    }

    [[nodiscard]] Sign sign_of_layer(const SurveyLayer& layer) const {
        const auto is_named = [&](const std::string& name) { return lower(name) == lower(layer.name); };
        if (!given_.layers.empty())
            return std::any_of(given_.layers.begin(), given_.layers.end(), is_named) ? Sign::blocking
                                                                                     : Sign::none;
        for (const SurveyField& field : layer.fields)
            if (means_blocking(field.name) && truth_of(field.value) == true) return Sign::blocking;
        if (const Sign sign = sign_of(layer.name); sign != Sign::none) return sign;
        const auto from_blocking_set = [](const SurveyTile& tile) { return means_blocking(tile.tileset); };
        if (!layer.tiles.empty() && std::all_of(layer.tiles.begin(), layer.tiles.end(), from_blocking_set))
            return Sign::blocking;
        if (means_open(layer.name)) return Sign::none;
        const auto is_called_wall = [](const SurveyTile& tile) { return sign_of(tile.name) != Sign::none; };
        if (std::any_of(layer.tiles.begin(), layer.tiles.end(), is_called_wall)) return Sign::wall;
        if (layer.kind == SurveyLayer::Kind::int_grid) return Sign::unseen_markers;
        const bool is_unseen = !layer.visible || layer.opacity < 1;
        const auto is_see_through = [](const SurveyTile& tile) {
            return tile.look && tile.look->opaque < 0.5;
        };
        const bool is_overlay = std::all_of(layer.tiles.begin(), layer.tiles.end(), is_see_through) &&
                                !has_word(layer.name, {"shadow", "shade", "light*", "fog", "water", "deco*"});
        return (is_unseen || is_overlay) && are_markers(layer.tiles, is_unseen) ? Sign::unseen_markers
                                                                                : Sign::none;
    }

    Candidate& layer_candidate(const SurveyLayer& layer, Sign sign) {
        Candidate& found =
            candidate("\"layer\": " + quote(layer.name), sign, "The layer " + quote(layer.name));
        found.rule.layer = layer.name;
        found.is_hidden_somewhere = found.is_hidden_somewhere || !layer.visible || layer.opacity < 1;
        found.is_int_grid = layer.kind == SurveyLayer::Kind::int_grid;
        return found;
    }

    /// The candidates that a tile or an object belongs to by its own type and fields.
    std::vector<Candidate*> by_traits(const std::string& type, const std::vector<SurveyField>& fields) {
        std::vector<Candidate*> found;
        if (!given_.layers.empty()) return found;
        if (const Sign sign = sign_of(type); sign != Sign::none) {
            found.push_back(&candidate("\"type\": " + quote(type), sign, "The type " + quote(type)));
            found.back()->rule.where = "type=" + type;
        }
        for (const SurveyField& field : fields) {
            const std::optional<bool> truth = truth_of(field.value);
            const bool by_name =
                truth == true ? sign_of(field.name) != Sign::none : truth && means_open(field.name);
            const bool by_tag =
                !truth && has_word(field.name, {"tag", "type", "kind"}) && sign_of(field.value) != Sign::none;
            if (!by_name && !by_tag) continue;
            const std::string value =
                field.value == "true" || field.value == "false" ? field.value : quote(field.value);
            const std::string match = fmt::format(R"("fields": {{{}: {}}})", quote(field.name), value);
            found.push_back(&candidate(match, Sign::blocking, "The property " + quote(field.name)));
            WallRule& rule = found.back()->rule;
            rule.where = field.name + "=" + field.value;
            // `collide_up`, as grid-engine has it, shuts one side.
            for (const std::string_view side : {"up", "down", "left", "right"}) {
                if (!has_word(field.name, {side})) continue;
                rule.effect = fmt::format(R"("enter": "-{0}", "leave": "-{0}")", side);
                rule.needs_tile_movement = true;
                rule.where.clear();
            }
        }
        return found;
    }

    void gather(const SurveyLayer& layer) {
        if (layer.kind == SurveyLayer::Kind::objects) return;
        const Sign sign = sign_of_layer(layer);
        Candidate* const whole = sign == Sign::none ? nullptr : &layer_candidate(layer, sign);
        for (const SurveyTile& tile : layer.tiles) {
            if (whole != nullptr) {
                whole->add(tile);
                if (sign == Sign::blocking) continue;
            }
            for (Candidate* each : by_traits(tile.type, tile.fields))
                each->add(tile);
            if (tile.has_shapes && given_.layers.empty()) {
                Candidate& shaped = layer_candidate(layer, Sign::shapes);
                if (&shaped != whole) shaped.add(tile);
            }
        }
    }

    void gather(const SurveyObject& object, const MapSurvey& map) {
        const auto layer = std::find_if(map.layers.begin(), map.layers.end(),
                                        [&](const SurveyLayer& each) { return each.name == object.layer; });
        const Sign layer_sign = layer == map.layers.end() ? Sign::none : sign_of_layer(*layer);
        // A door that is solid until it is opened, or a wall with a secret, is a gate and no wall.
        if (means_passage(object.type) || has_word(object.type, {"secret", "push*", "break*"})) return;
        std::vector<Candidate*> found = by_traits(object.type, object.fields);
        if (found.empty() && layer_sign >= Sign::wall) found.push_back(&layer_candidate(*layer, layer_sign));
        for (Candidate* each : found)
            each->add(object, map.tile);
    }

    const EditorChoice& given_;
    std::size_t map_ = 0;
};

/// Where only some of a layer's tiles block, a rule for those of each tileset.
std::vector<WallRule> rules_for_some(const WallRule& whole, std::span<const SurveyTile> blocking) {
    std::map<std::string, std::vector<std::string>> ids;
    for (const SurveyTile& tile : blocking)
        ids[tile.tileset].push_back(tile.id);
    std::vector<WallRule> rules;
    for (const auto& [tileset, list] : ids) {
        WallRule& rule = rules.emplace_back(whole);
        if (!tileset.empty()) rule.match += ", \"tileset\": " + quote(tileset);
        rule.match +=
            fmt::format(list.size() == 1 ? fmt::runtime(", \"tile\": {}") : fmt::runtime(", \"tile\": [{}]"),
                        fmt::join(list, ", "));
        rule.reason += " Its other tiles look like open ground, or like strays, and do not block.";
        rule.is_exactly_that = false;
    }
    return rules;
}

std::vector<WallRule> rules_for(const Candidate& candidate, std::optional<TileCover> given) {
    WallRule rule = candidate.rule;
    rule.reason += fmt::format(" is in {}.", counted(candidate.maps.size(), "map"));
    // A few objects that slipped off the grid do not make a game walk by the pixel.
    rule.is_on_grid = candidate.off_grid * 10 <= candidate.objects;
    const std::vector<SurveyTile> tiles = candidate.tile_list();
    if (tiles.empty()) {
        if (candidate.objects == 0) rule.cover = given.value_or(TileCover::alpha);
        return {rule};
    }

    const auto all = [&](const auto& test) { return std::all_of(tiles.begin(), tiles.end(), test); };
    const bool is_unseen =
        candidate.is_hidden_somewhere || (!rule.layer.empty() && means_blocking(rule.layer));
    const bool is_marked = !candidate.is_int_grid && are_markers(tiles, is_unseen);
    if (given) {
        rule.cover = given;
    } else if (all([](const SurveyTile& tile) { return tile.has_shapes; })) {
        rule.cover = TileCover::shapes;
        rule.reason += " Its tiles have collision shapes, so those block.";
    } else if (is_marked) {
        rule.cover = TileCover::full;
        rule.reason += " Its tiles are markers and not art, so each blocks its whole square.";
    } else {
        // A game that reads a tile's property blocks the tile, whatever is drawn on it.
        const bool lacks_art = all([](const SurveyTile& tile) { return !tile.look; });
        const bool is_art = !rule.layer.empty() && !candidate.is_int_grid && !is_unseen && !lacks_art;
        const bool is_drawn_mask = is_unseen && !lacks_art && all([](const SurveyTile& tile) {
                                       return tile.look && tile.look->colours == 1;
                                   });
        rule.cover = is_art || is_drawn_mask ? TileCover::alpha : TileCover::full;
        if (rule.cover == TileCover::alpha) rule.reason += " The painted pixels of its tiles block.";
    }
    const auto is_filled = [](const SurveyTile& tile) { return tile.look && tile.look->painted == 1; };
    if (rule.cover == TileCover::shapes || (rule.cover == TileCover::alpha && !all(is_filled)))
        rule.is_on_grid = false;

    if (rule.layer.empty() || rule.cover == TileCover::shapes) return {rule};
    const std::vector<SurveyTile> blocking = blocking_among(tiles, is_marked);
    return blocking.size() == tiles.size() ? std::vector{rule} : rules_for_some(rule, blocking);
}

/// Whether most of its maps have something surer.
bool is_outdone(const Candidate& candidate, const std::map<std::string, Candidate>& all) {
    // A game that gives nearly all its wall objects a type goes by that, and not by their layers.
    const auto dwarfs_it = [&](const auto& other) {
        return other.second.rule.layer.empty() && other.second.objects > 10 * candidate.objects;
    };
    const bool is_object_layer = candidate.objects > 0 && !candidate.rule.layer.empty();
    if (is_object_layer && std::any_of(all.begin(), all.end(), dwarfs_it)) return true;

    std::set<std::size_t> covered;
    for (const auto& [key, other] : all)
        if (other.sign > candidate.sign && !other.rule.needs_tile_movement)
            covered.insert(other.maps.begin(), other.maps.end());
    const auto is_covered = [&](std::size_t map) { return covered.contains(map); };
    const auto count = std::count_if(candidate.maps.begin(), candidate.maps.end(), is_covered);
    return 2 * static_cast<std::size_t>(count) > candidate.maps.size();
}

WallRule rule_where(const std::string& condition, const EditorChoice& given) {
    const std::size_t equals = condition.find('=');
    if (equals == std::string::npos)
        throw Error({"--where"}, quote(condition) + " is not a condition", "write it as PROPERTY=VALUE");
    const std::string key = condition.substr(0, equals);
    const std::string test = fmt::format("{}: {}", quote(key), quote(condition.substr(equals + 1)));
    return {.match = key == "type" || key == "name" ? test : "\"fields\": {" + test + "}",
            .reason = "The command line chose " + quote(condition) + ".",
            .cover = given.tiles.value_or(TileCover::full),
            .is_on_grid = given.tiles.value_or(TileCover::full) == TileCover::full,
            .where = condition};
}

}  // namespace

std::string WallRule::json() const {
    std::string tiles;
    if (cover && !needs_tile_movement) tiles = fmt::format(R"(, "tiles": "{}")", name_of(*cover));
    return fmt::format(R"({{"match": {{{}}}, {}{}}})", match, effect, tiles);
}

Walls find_walls(std::span<const MapSurvey> maps, const EditorChoice& given) {
    Walls walls;
    for (const std::string& condition : given.where)
        walls.rules.push_back(rule_where(condition, given));
    if (!given.where.empty() && given.layers.empty()) return walls;

    const Gatherer gatherer(maps, given);
    for (const auto& [key, candidate] : gatherer.candidates) {
        const bool is_taken = !is_outdone(candidate, gatherer.candidates);
        if (!is_taken && candidate.sign < Sign::wall) continue;
        for (WallRule& rule : rules_for(candidate, given.tiles)) {
            rule.is_of_lines = candidate.objects > 0 && candidate.polylines == candidate.objects;
            (is_taken ? walls.rules : walls.passed_over).push_back(std::move(rule));
        }
    }
    return walls;
}

}  // namespace walkbake::starter
