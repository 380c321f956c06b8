#include "painter.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

// Keys of the tally. Those of rules and picks hold a colon.
constexpr const char* where_key = "where";
constexpr const char* walls_key = "walls";

/// All that a map holds or defines. Unpacks every layer, so it is made only when something is amiss.
struct Inventory {
    std::vector<Piece> pieces;
    std::vector<const Piece*> all;
    bool has_tiles = false;           ///< Some are placed.
    bool has_nameless_shape = false;  ///< As walls drawn as objects are.

    explicit Inventory(const PaintedMap& painted) {
        for (const EditorLayer& layer : painted.map.layers) {
            pieces.push_back({{}, layer.info});
            pieces.insert(pieces.end(), layer.objects.begin(), layer.objects.end());
            for (const EditorObject& object : layer.objects)
                has_nameless_shape |= object.traits.name.empty() && object.figure.kind != Figure::Kind::point;
            if (layer.defined) {
                for (Piece& piece : layer.defined())
                    pieces.push_back(std::move(piece));
            }
            add_placed_tiles(painted, layer);
        }
        pieces.insert(pieces.end(), painted.loose.begin(), painted.loose.end());
        for (const Piece& piece : pieces)
            all.push_back(&piece);
    }

    void add_placed_tiles(const PaintedMap& painted, const EditorLayer& layer) {
        try {
            for_each_distinct_tile(painted.map, layer, painted.sheets, [&](const Piece& tile) {
                pieces.push_back(tile);
                has_tiles = true;
            });
        } catch (const Error&) {
            // A layer that no rule concerns may be damaged without harm.
        }
    }

    [[nodiscard]] bool any_passes(const Pick::Test& test) const {
        return std::any_of(pieces.begin(), pieces.end(),
                           [&](const Piece& piece) { return passes(test, piece, true); });
    }

    [[nodiscard]] std::vector<std::string> property_names() const {
        std::set<std::string> names;
        for (const Piece& piece : pieces) {
            for (const Traits* owner : {&piece.traits, piece.tileset_traits.get(), &piece.layer->traits}) {
                if (!owner) continue;
                for (const Property& property : owner->properties)
                    names.insert(property.name);
            }
        }
        std::vector<std::string> list(names.begin(), names.end());
        list.insert(list.end(), {"name", "type", "class"});
        return list;
    }
};

class DoubtFinder {
public:
    DoubtFinder(Session& session, const PaintedMap& painted, Scene& scene)
        : session_(session), painted_(painted), rulebook_(painted.rulebook), tally_(painted.scope.tally),
          scene_(scene) {}

    void run() {
        if (rulebook_.is_written() && !painted_.scope.lacks_maps) count_rules();
        if (painted_.hinders) {
            tally_.hit(where_key);
            tally_.hit(walls_key);
            return;
        }
        if (!rulebook_.is_written() && !rulebook_.stated().empty()) count_conditions();
        if (const auto hidden = hidden_wall()) {
            scene_.doubts.emplace_back(
                painted_.map.place, fmt::format("nothing blocks, since {} is hidden", *hidden),
                rulebook_.is_written() ? R"(show it in the editor, or leave "visible" out of the rules)"
                                       : "show it in the editor, or name its layer with --layer");
            warn_of(session_, scene_.doubts.back());
            tally_.hit(walls_key);
        } else {
            count_walls();
        }
    }

private:
    const Inventory& inventory() {
        if (!inventory_) inventory_.emplace(painted_);
        return *inventory_;
    }

    [[nodiscard]] std::string where() const { return painted_.scope.is_alone ? scene_.file : "any map"; }

    void count_rules() {
        for (const TerrainRule& rule : rulebook_.stated()) {
            const std::string key = MatchTally::key_of(rule.match.place);
            if (rulebook_.has_matched(rule) || rule.match.optional) {
                tally_.hit(key);
                continue;
            }
            tally_.miss(key, scene_.name, [&] {
                // A hint unpacks every layer, which is too dear for each of many maps.
                const std::string hint =
                    hint_for(rule.match, painted_.scope.is_alone ? inventory().all : outline(rule));
                return Miss{
                    Miss::Weight::warning,
                    {rule.match.place, fmt::format("{} matches nothing in {}", rule.label, where()), hint}};
            });
        }
    }

    /// The layers, the objects and the tiles that are defined for `rule`, none of which takes unpacking.
    std::vector<const Piece*> outline(const TerrainRule& rule) {
        std::vector<const Piece*> pieces;
        std::vector<Piece> defined;
        outline_.clear();
        for (const EditorLayer& layer : painted_.map.layers) {
            outline_.push_back({{}, layer.info});
            if (defined.empty() && layer.defined && may_match_in(rule.match, layer.info))
                defined = layer.defined();
            for (const EditorObject& object : layer.objects)
                pieces.push_back(&object);
        }
        for (Piece& piece : defined)
            outline_.push_back(std::move(piece));
        for (const Piece& piece : outline_)
            pieces.push_back(&piece);
        return pieces;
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
            for (const EditorObject& object : layer.objects) {
                if (object.is_text || object.figure.kind == Figure::Kind::point) continue;
                if (painted_.picks.takes_as_gate(object)) continue;
                consider(object);
                if (!object.visible && rulebook_.hinders_if_shown(i, object))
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
            if (test.key == Pick::Key::tile) return has_tiles_for(rule);
            // A map without wall objects knows nothing of their type either.
            const std::string label = lower(test.label());
            if (label == "type" || label == "class" || label == "name")
                return known.has_nameless_shape || hint_for(rule.match, known.all).ends_with('?');
            return known.has_tiles || known.has_nameless_shape;
        };
        return std::any_of(rule.match.tests.begin(), rule.match.tests.end(), is_unknown);
    }

    [[nodiscard]] bool has_layer_for(const TerrainRule& rule) const {
        const std::vector<EditorLayer>& layers = painted_.map.layers;
        return std::any_of(layers.begin(), layers.end(),
                           [&](const EditorLayer& layer) { return may_match_in(rule.match, layer.info); });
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

    void count_walls() {
        std::vector<const TerrainRule*> for_walls;
        for (const TerrainRule& rule : rulebook_.stated()) {
            if (rule.may_hinder()) for_walls.push_back(&rule);
        }
        // A map need not have every kind of wall, but its game expects the layers that the rules name.
        const auto is_mistaken = [&](const TerrainRule* rule) { return looks_mistaken(*rule); };
        const auto lacks_layer = [&](const TerrainRule* rule) {
            return is_mistaken(rule) && !has_layer_for(*rule);
        };
        auto mistaken = std::find_if(for_walls.begin(), for_walls.end(), lacks_layer);
        if (mistaken == for_walls.end() && std::all_of(for_walls.begin(), for_walls.end(), is_mistaken))
            mistaken = for_walls.begin();
        if (mistaken == for_walls.end()) return;
        const TerrainRule& rule = **mistaken;
        const auto problem = [&](const std::string& map) {
            return Error(rule.match.place,
                         fmt::format("nothing in {} blocks, and {} matches nothing there", map, rule.label),
                         hint_for(rule.match, inventory().all));
        };
        tally_.miss(walls_key, scene_.name, [&] { return Miss{Miss::Weight::doubt, problem(where())}; });
        if (rulebook_.is_written() && !painted_.scope.is_alone) warn_of(session_, problem(scene_.file));
    }

    Session& session_;
    const PaintedMap& painted_;
    const Rulebook& rulebook_;
    MatchTally& tally_;
    Scene& scene_;
    std::optional<Inventory> inventory_;
    std::vector<Piece> outline_;
};

}  // namespace

void report_doubts(Session& session, const PaintedMap& painted, Scene& scene) {
    DoubtFinder(session, painted, scene).run();
}

}  // namespace walkbake
