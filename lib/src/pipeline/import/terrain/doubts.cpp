#include "inventory.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <functional>

namespace walkbake {
namespace {

// Keys of the tally. Those of rules and picks hold a colon.
constexpr const char* where_key = "where";
constexpr const char* walls_key = "walls";

/// The layers of one map, or of one of the levels that were joined.
struct LevelLayers {
    std::vector<Piece> layers;
    std::set<std::string> names;  ///< With their paths, as `normal_value` spells them.
    bool has_chosen_layer = false;

    /// The test by which `rule` names layers. Null if it names none, or is meant for other levels.
    [[nodiscard]] const Pick::Test* layer_test_of(const TerrainRule& rule) const {
        const Pick::Test* found = nullptr;
        for (const Pick::Test& test : rule.match.tests) {
            if (test.key == Pick::Key::level && !passes(test, layers.front(), true)) return nullptr;
            if (test.key == Pick::Key::layer && !test.any_of.empty()) found = &test;
        }
        return found;
    }

    [[nodiscard]] bool has_layer_of(const Pick::Test& test) const {
        return std::any_of(test.any_of.begin(), test.any_of.end(), [&](const Pattern& name) {
            if (name.is_literal()) return names.contains(normal_value(name.text()));
            return std::any_of(names.begin(), names.end(),
                               [&](const std::string& own) { return name.matches(own); });
        });
    }
};

std::map<std::string, LevelLayers> levels_of(const PaintedMap& painted) {
    std::map<std::string, LevelLayers> levels;
    for (std::size_t i = 0; i < painted.map.layers.size(); ++i) {
        const auto& info = painted.map.layers[i].info;
        LevelLayers& level = levels[info->level];
        level.layers.push_back({{}, info});
        level.names.insert({normal_value(info->traits.name), normal_value(info->path)});
        level.has_chosen_layer = level.has_chosen_layer || painted.rulebook.concerns(i);
    }
    // A Tiled map may have lost its only layer.
    for (const EditorPart& part : painted.map.parts) {
        if (painted.map.kind == MapKind::tiled && !levels.contains(part.name))
            levels[part.name].layers.push_back(
                {{}, std::make_shared<const LayerInfo>(LayerInfo{.traits = {}, .level = part.name})});
    }
    return levels;
}

class DoubtFinder {
public:
    DoubtFinder(Session& session, const PaintedMap& painted, Scene& scene)
        : session_(session), painted_(painted), rulebook_(painted.rulebook), tally_(painted.scope.tally),
          scene_(scene) {}

    void run() {
        if (rulebook_.is_written() && !painted_.scope.lacks_maps) count_rules(painted_, scene_);
        if (painted_.map.kind == MapKind::godot) return count_engine_walls();
        const bool lacks_layer = doubt_missing_layers();
        const bool hides_wall = doubt_hidden_wall();
        const bool has_walls = painted_.hinders || painted_.blocks_empty_cells;
        if (rulebook_.is_written() && !painted_.hinders) doubt_unruled_walls();
        if (!rulebook_.is_written() && !has_walls && !painted_.values.empty()) doubt_undefined_values();
        if (painted_.hinders) {
            tally_.hit(where_key);
        } else if (!rulebook_.is_written() && !rulebook_.stated().empty()) {
            count_conditions();
        }
        if (has_walls || lacks_layer || hides_wall) {
            tally_.hit(walls_key);
        } else {
            count_walls();
        }
    }

private:
    void doubt(const Error& error) {
        warn_of(session_, error);
        scene_.doubts.push_back(error);
    }

    /// A scene says itself what blocks, so walls can be missed only by a wrong mask, or where scripts make
    /// them.
    void count_engine_walls() {
        if (!rulebook_.is_written() && !rulebook_.stated().empty()) count_conditions();
        const EditorMap& map = painted_.map;
        if (painted_.hinders || painted_.blocks_empty_cells) return tally_.hit(walls_key);
        if (map.idle_layers == 0 && map.layers.size() < 2) return;
        const std::string where = painted_.scope.is_alone ? "this scene" : "any scene";
        const Error none(
            map.place, "nothing blocks in " + where,
            map.idle_layers != 0
                ? fmt::format(
                      R"(its walls are on other layers, so give --collision-mask {}, or "collision_mask")",
                      map.idle_layers)
                : "if custom data marks the walls, name that with --where or in a terrain rule");
        tally_.miss(walls_key, scene_.name, [&] { return Miss{Miss::Weight::doubt, none}; });
    }

    /// A map need not have walls, but its game expects the layers that hold them. Returns whether one lacks.
    bool doubt_missing_layers() {
        const bool is_joined = painted_.map.parts.size() > 1;
        if (painted_.hinders && !is_joined) return false;
        const std::size_t before = scene_.doubts.size();
        for (const auto& [name, level] : levels_of(painted_)) {
            if (is_joined && rulebook_.hinders_in(name)) continue;
            const std::string what =
                is_joined ? fmt::format("{} of {}", quote(name), scene_.file) : scene_.file;
            if (rulebook_.is_written()) {
                doubt_rules_without_layer(level, what);
            } else if (is_joined && !level.has_chosen_layer) {
                doubt({painted_.map.place, fmt::format("{} has none of the layers that block", what),
                       "name its layer as in the other maps, or add that with --layer"});
            }
        }
        return scene_.doubts.size() > before;
    }

    /// A level need not have every kind of wall, so the layer of one solid rule is enough.
    void doubt_rules_without_layer(const LevelLayers& level, const std::string& what) {
        const TerrainRule* required = nullptr;
        std::string wanted;
        for (const TerrainRule& rule : rulebook_.stated()) {
            const Pick::Test* test = rule.is == Terrain::Is::solid ? level.layer_test_of(rule) : nullptr;
            if (!test) continue;
            if (level.has_layer_of(*test)) return;
            if (required || rule.match.optional) continue;
            required = &rule;
            wanted = test->any_of.front().text();
        }
        if (!required) return;
        std::vector<std::string> paths;
        paths.reserve(level.layers.size());
        for (const Piece& layer : level.layers)
            paths.push_back(layer.layer->path);
        doubt(
            {required->match.place,
             fmt::format("nothing in {} blocks, and it lacks the layer {} of {}", what, quote(wanted),
                         required->label),
             R"(restore the layer, or add "optional": true to the rule's match; )" + suggest(wanted, paths)});
    }

    /// Written rules replace the usual choice of layers, which the author of a mere cost does not expect.
    void doubt_unruled_walls() {
        const auto rules = rulebook_.stated();
        if (std::any_of(rules.begin(), rules.end(), std::mem_fn(&TerrainRule::may_hinder))) return;
        for (const EditorLayer& layer : painted_.map.layers) {
            if (!has_conventional_name(*layer.info)) continue;
            const auto is_its_name = [&](const Pick::Test& test) {
                return test.key == Pick::Key::layer && passes(test, {{}, layer.info}, true);
            };
            const auto names_it = [&](const TerrainRule& rule) {
                return std::any_of(rule.match.tests.begin(), rule.match.tests.end(), is_its_name);
            };
            if (std::any_of(rules.begin(), rules.end(), names_it)) continue;
            const std::string name = quote(layer.info->path);
            doubt({painted_.map.place,
                   fmt::format("cannot tell whether layer {} blocks, as no terrain rule makes a wall", name),
                   fmt::format(
                       R"(add the rule {{"match": {{"layer": {}}}, "is": "solid"}}, or "is": "ignored")",
                       name)});
            return;
        }
    }

    /// Where an IntGrid's values are not defined, only those that are placed are known.
    void doubt_undefined_values() {
        std::set<std::string> placed;
        for (std::size_t i = 0; i < painted_.map.layers.size(); ++i) {
            const EditorLayer& layer = painted_.map.layers[i];
            if (layer.kind != EditorLayer::Kind::int_grid || !rulebook_.concerns(i)) continue;
            if (!layer.defined().empty()) return;
            for_each_distinct_tile(painted_.map, layer, painted_.sheets,
                                   [&](const Piece& value) { placed.insert(value.tile); });
        }
        const auto is_placed = [&](int value) { return placed.contains(std::to_string(value)); };
        if (placed.empty() || std::any_of(painted_.values.begin(), painted_.values.end(), is_placed)) return;
        doubt({painted_.map.place,
               fmt::format("nothing blocks, and no chosen layer has the IntGrid value {}",
                           painted_.values.front()),
               fmt::format("choose --values from {}", fmt::join(placed, ", "))});
    }

    bool doubt_hidden_wall() {
        // Rules that ask for what is visible have said what a hidden wall means.
        if (rulebook_.is_written() && painted_.hinders) return false;
        const auto hidden = hidden_wall();
        if (!hidden) return false;
        if (rulebook_.is_written()) {
            doubt({painted_.map.place, fmt::format("nothing blocks, since {} is hidden", *hidden),
                   R"(show it in the editor, or leave "visible" out of the rules)"});
        } else {
            doubt({painted_.map.place, fmt::format("cannot tell whether {} blocks, as it is hidden", *hidden),
                   "name each layer that counts with --layer"});
        }
        return true;
    }

    const Inventory& inventory() {
        if (!inventory_) inventory_.emplace(painted_);
        return *inventory_;
    }

    void count_conditions() {
        const auto rules = rulebook_.stated();
        const auto has_matched = [&](const TerrainRule& rule) { return rulebook_.has_matched(rule); };
        if (std::any_of(rules.begin(), rules.end(), has_matched)) {
            tally_.hit(where_key);
            return;
        }
        const std::vector<std::string> known = inventory().property_names();
        for (const TerrainRule& rule : rules) {
            const Pattern& name = rule.match.tests.front().field;
            const auto is_it = [&](const std::string& property) { return name.matches(property); };
            if (std::any_of(known.begin(), known.end(), is_it)) continue;
            const Error unknown(painted_.map.place,
                                "no tile, object or layer has the property " + quote(name.text()),
                                suggest(name.text(), known));
            tally_.miss(where_key, scene_.name, [&] { return Miss{Miss::Weight::error, unknown}; });
            if (!painted_.scope.is_alone)
                session_.warn(unknown.place(), "nothing blocks: " + unknown.problem());
            return;
        }
        tally_.hit(where_key);
        session_.warn(painted_.map.place, "nothing blocks: no tile, object or layer meets --where");
    }

    /// Something that would block if it were visible.
    std::optional<std::string> hidden_wall() {
        const EditorMap& map = painted_.map;
        std::optional<std::string> found;
        for (std::size_t i = 0; i < map.layers.size() && !found; ++i) {
            const EditorLayer& layer = map.layers[i];
            if (!rulebook_.concerns_if_shown(i)) continue;
            // Under the flags, a layer that was chosen counts though it is hidden.
            const bool is_left_out = !layer.info->shown && (rulebook_.is_written() || !rulebook_.concerns(i));
            const auto consider = [&](const Piece& piece) {
                if (is_left_out && rulebook_.hinders_if_shown(i, piece))
                    found = "layer " + quote(layer.info->path);
            };
            if (is_left_out) for_each_distinct_tile(map, layer, painted_.sheets, consider);
            if (!is_left_out && !rulebook_.is_written()) continue;
            for (const EditorObject& object : layer.objects) {
                if (object.is_text || object.figure.kind == Figure::Kind::point) continue;
                if (painted_.picks.takes_as_gate(object)) continue;
                consider(object);
                if (!object.visible && rulebook_.is_written() && rulebook_.hinders_if_shown(i, object))
                    found = describe(object, Point{} - map.area.corner());
            }
        }
        return found;
    }

    /// Whether `rule` asks for something that the map does not know, though it holds what may be walls.
    bool looks_mistaken(const TerrainRule& rule) {
        if (rule.match.optional || rulebook_.has_matched(rule)) return false;
        const Inventory& known = inventory();
        const auto is_unknown = [&](const Pick::Test& test) {
            if (known.any_passes(test)) return false;
            if (test.key == Pick::Key::tile) return !may_hold_tile(test) && has_tiles_for(rule);
            // A map without wall objects knows nothing of their type either.
            const std::string label = lower(test.label());
            if (label == "type" || label == "class" || label == "name")
                return known.has_nameless_shape || hint_for(rule.match, known.all).ends_with('?');
            return known.has_tiles || known.has_nameless_shape;
        };
        return std::any_of(rule.match.tests.begin(), rule.match.tests.end(), is_unknown);
    }

    /// Whether a tileset of the map has a tile that `test` asks for, or may have.
    [[nodiscard]] bool may_hold_tile(const Pick::Test& test) const {
        return std::any_of(test.any_of.begin(), test.any_of.end(), [&](const Pattern& id) {
            const auto number = parse_integer(id.text());
            return number && *number >= 0 && *number < painted_.map.tile_ids;
        });
    }

    bool has_tiles_for(const TerrainRule& rule) {
        bool found = false;
        for (const EditorLayer& layer : painted_.map.layers) {
            if (may_match_in(rule.match, layer.info))
                for_each_distinct_tile(painted_.map, layer, painted_.sheets,
                                       [&](const Piece&) { found = true; });
        }
        return found;
    }

    /// Whether `rule` is meant for this map, and names a tileset or a property that is nowhere in it.
    bool has_lost_name(const TerrainRule& rule) {
        const Inventory& known = inventory();
        bool has_lost = false;
        for (const Pick::Test& test : rule.match.tests) {
            if (test.key == Pick::Key::level && !known.any_passes(test)) return false;
            if (test.key == Pick::Key::tileset) has_lost = has_lost || !known.any_passes(test);
            if (test.key != Pick::Key::field && test.key != Pick::Key::property) continue;
            const std::vector<std::string> names = known.property_names();
            const auto is_it = [&](const std::string& name) { return test.field.matches(name); };
            has_lost = has_lost || std::none_of(names.begin(), names.end(), is_it);
        }
        return has_lost;
    }

    void count_walls() {
        std::vector<const TerrainRule*> for_walls;
        for (const TerrainRule& rule : rulebook_.stated()) {
            if (rule.may_hinder()) for_walls.push_back(&rule);
            if (for_walls.size() == most_hints) break;
        }
        // A map need not have every kind of wall.
        const auto is_mistaken = [&](const TerrainRule* rule) { return looks_mistaken(*rule); };
        if (for_walls.empty() || !std::all_of(for_walls.begin(), for_walls.end(), is_mistaken)) return;
        const TerrainRule& rule = *for_walls.front();
        const auto problem = [&](const std::string& map) {
            return Error(rule.match.place,
                         fmt::format("nothing in {} blocks, and {} matches nothing there", map, rule.label),
                         hint_for(rule.match, inventory().all));
        };
        // Walls in other maps show that the rules are right, but not that this map is.
        const auto is_lost = [&](const TerrainRule* one) { return has_lost_name(*one); };
        if (!painted_.scope.is_alone && std::all_of(for_walls.begin(), for_walls.end(), is_lost)) {
            const Error lost = problem(scene_.file);
            const char* of_flags =
                R"(restore the property, or use a terrain rule whose match has "optional": true)";
            doubt({lost.place(), lost.problem(), rulebook_.is_written() ? lost.remedy() : of_flags});
            tally_.hit(walls_key);
            return;
        }
        tally_.miss(walls_key, scene_.name, [&] {
            return Miss{Miss::Weight::doubt, problem(painted_.scope.is_alone ? scene_.file : "any map")};
        });
        if (rulebook_.is_written() && !painted_.scope.is_alone) warn_of(session_, problem(scene_.file));
    }

    Session& session_;
    const PaintedMap& painted_;
    const Rulebook& rulebook_;
    MatchTally& tally_;
    Scene& scene_;
    std::optional<Inventory> inventory_;
};

}  // namespace

void report_doubts(Session& session, const PaintedMap& painted, Scene& scene) {
    DoubtFinder(session, painted, scene).run();
}

}  // namespace walkbake
