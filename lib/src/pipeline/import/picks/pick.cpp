#include <walkbake/import/pick.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

namespace walkbake {
namespace {

using PickValues = std::vector<std::string_view>;

/// In the order of `Pick::Key`.
constexpr std::array<std::string_view, 8> pick_keys{"type",  "name", "id",      "layer",
                                                    "level", "tile", "tileset", "visible"};

/// Several keys of `parse` multiply their matches.
constexpr std::size_t max_matches_a_piece = 65'536;

std::vector<Pattern> read_values(const Json& json) {
    std::vector<Pattern> values;
    if (json.is(Json::Kind::null)) return values;
    for (const Json& value : json.one_or_many())
        values.push_back(Pattern::wildcards(scalar_text(value), value.place()));
    return values;
}

Pick::Parse read_parse(const Json& json) {
    Pick::Parse parse{Pattern::wildcards(json.key(), json.place()), {}};
    for (const Json& pattern : json.one_or_many())
        parse.patterns.push_back(Pattern::with_fields(pattern.string(), pattern.place()));
    if (parse.patterns.empty()) json.fail("this list has no pattern", R"(write one such as "{map},{x},{y}")");
    return parse;
}

/// Returns whether `traits` has the property at all.
bool add_values(const Pick::Test& test, const Traits& traits, PickValues& values) {
    bool has_it = false;
    for (const Property& property : traits.properties) {
        if (!test.field.matches(property.name)) continue;
        has_it = true;
        if (property.kind != Property::Kind::none) values.emplace_back(property.value);
    }
    if (test.key == Pick::Key::property) {
        if (!traits.name.empty() && test.field.matches("name")) values.emplace_back(traits.name);
        if (!traits.type.empty() && (test.field.matches("type") || test.field.matches("class")))
            values.emplace_back(traits.type);
    }
    return has_it || !values.empty();
}

/// `own`, and with `inherits` what `text_of` gives for each node that `piece` is a part of.
template <class TextOf>
PickValues with_nodes_above(std::string_view own, const Piece& piece, bool inherits, TextOf text_of) {
    PickValues values{own};
    for (const LayerInfo* node = piece.layer.get(); inherits && piece.is_part && node->group;
         node = node->group.get())
        values.emplace_back(text_of(*node));
    return values;
}

PickValues field_values(const Pick::Test& test, const Piece& piece, bool inherits) {
    PickValues values;
    if (inherits && piece.is_part) {
        if (!add_values(test, piece.traits, values) && piece.tileset_traits)
            add_values(test, *piece.tileset_traits, values);
        for (const LayerInfo* node = piece.layer.get(); node; node = node->group.get())
            add_values(test, node->traits, values);
        return values;
    }
    inherits = inherits && !piece.layer->is_node;
    if (add_values(test, piece.traits, values) || !inherits) return values;
    if (piece.tileset_traits && add_values(test, *piece.tileset_traits, values)) return values;
    for (const LayerInfo* layer = piece.layer.get(); layer; layer = layer->group.get()) {
        if (add_values(test, layer->traits, values)) break;
    }
    return values;
}

/// The piece's own name or type, if that is the key of `parse`.
std::string_view own_text(const Pick::Parse& parse, const Piece& piece) {
    if (equal_ignoring_case(parse.field.text(), "name")) return piece.traits.name;
    return equal_ignoring_case(parse.field.text(), "type") ? std::string_view(piece.traits.type)
                                                           : std::string_view();
}

PickValues texts_for(const Pick::Parse& parse, const Piece& piece, bool inherits) {
    PickValues texts = field_values({.field = parse.field}, piece, inherits);
    // In a file of objects the name is a field too, and must not match twice.
    const std::string_view own = own_text(parse, piece);
    if (!own.empty() && std::find(texts.begin(), texts.end(), own) == texts.end()) texts.push_back(own);
    return texts;
}

PickValues layer_names(const Piece& piece, bool with_groups) {
    PickValues names;
    for (const LayerInfo* layer = piece.layer.get(); layer; layer = layer->group.get()) {
        names.emplace_back(layer->traits.name);
        if (layer->group) names.emplace_back(layer->path);
        if (!with_groups) break;
    }
    return names;
}

bool passes_all(const Pick& pick, const Piece& piece) {
    return std::all_of(pick.tests.begin(), pick.tests.end(),
                       [&](const Pick::Test& test) { return passes(test, piece, pick.inherits); });
}

std::optional<Pattern::Fields> read_by(const Pick::Parse& parse, std::string_view value) {
    for (const Pattern& pattern : parse.patterns) {
        if (auto fields = pattern.read(value)) return fields;
    }
    return std::nullopt;
}

std::vector<std::string> field_names_in(std::span<const Piece* const> pieces) {
    std::set<std::string> names;
    for (const Piece* piece : pieces) {
        for (const Property& property : piece->traits.properties)
            names.insert(property.name);
    }
    return {names.begin(), names.end()};
}

}  // namespace

std::string Pick::Test::label() const {
    return key >= Key::field ? field.text() : std::string(pick_keys[static_cast<std::size_t>(key)]);
}

bool Pick::Test::takes(std::string_view value) const {
    return std::any_of(any_of.begin(), any_of.end(), [value](const Pattern& wanted) {
        // Editors write a field that was left blank as an empty text, and `*` alone asks for a value.
        return wanted.matches(value) && !(value.empty() && wanted.text() == "*");
    });
}

Pick read_pick(const Json& json) {
    json.allow_keys({"type", "name", "id", "layer", "level", "tile", "tileset", "visible", "fields", "parse",
                     "all", "optional", "area", "offset", "of", "nearest", "beside"});
    Pick pick{.place = json.place()};
    for (const Json& member : json.members()) {
        const auto key = std::find(pick_keys.begin(), pick_keys.end(), lower(member.key()));
        if (key == pick_keys.end()) continue;
        if (*key == "visible") static_cast<void>(member.boolean());
        pick.tests.push_back({static_cast<Pick::Key>(key - pick_keys.begin()), {}, read_values(member)});
    }
    if (const auto fields = json.find("fields")) {
        for (const Json& field : fields->members()) {
            pick.tests.push_back(
                {Pick::Key::field, Pattern::wildcards(field.key(), field.place()), read_values(field)});
        }
    }
    if (const auto parse = json.find("parse")) {
        for (const Json& field : parse->members())
            pick.parses.push_back(read_parse(field));
    }
    if (const auto all = json.find("all")) pick.all = all->boolean();
    if (const auto optional = json.find("optional")) pick.optional = optional->boolean();
    if (const auto area = json.find("area")) pick.area = area->boolean();
    if (const auto offset = json.find("offset")) pick.offset = offset->point();
    if (const auto nearest = json.find("nearest")) pick.nearest = nearest->boolean();
    if (const auto beside = json.find("beside")) pick.beside = beside->boolean();
    if (const auto of = json.find("of")) pick.of_tiles = of->choice({"objects", "tiles"}) == 1;
    pick.inherits = pick.of_tiles;
    return pick;
}

Pick read_condition(std::string_view condition, const Place& place) {
    const std::size_t equals = condition.find('=');
    const std::string_view key = trim(condition.substr(0, equals));
    if (equals == std::string_view::npos || key.empty()) {
        throw Error(place, quote(condition) + " is not a condition",
                    "write --where PROPERTY=VALUE, such as --where collides=true");
    }
    const Pick::Test test{Pick::Key::property,
                          Pattern::wildcards(key, place),
                          {Pattern::wildcards(condition.substr(equals + 1), place)}};
    return {.tests = {test}, .inherits = true, .place = place};
}

std::string to_string(const Pick& pick) {
    std::string text;
    for (const Pick::Test& test : pick.tests) {
        std::string values;
        for (const Pattern& value : test.any_of)
            values += (values.empty() ? "" : " or ") + value.text();
        text += fmt::format("{}{}={}", text.empty() ? "" : ", ", test.label(), values);
    }
    return text;
}

PickValues values_for(const Pick::Test& test, const Piece& piece, bool inherits) {
    switch (test.key) {
    case Pick::Key::type:
        return with_nodes_above(piece.traits.type, piece, inherits,
                                [](const LayerInfo& node) { return std::string_view(node.traits.type); });
    case Pick::Key::name:
        return with_nodes_above(piece.traits.name, piece, inherits,
                                [](const LayerInfo& node) { return std::string_view(node.traits.name); });
    case Pick::Key::id:
        return with_nodes_above(piece.id, piece, inherits,
                                [](const LayerInfo& node) { return std::string_view(node.path); });
    case Pick::Key::layer: return layer_names(piece, inherits && (piece.is_part || !piece.layer->is_node));
    case Pick::Key::level: return {piece.layer->level};
    case Pick::Key::tile: return piece.tile.empty() ? PickValues{} : PickValues{piece.tile};
    case Pick::Key::tileset: return piece.tileset.empty() ? PickValues{} : PickValues{piece.tileset};
    case Pick::Key::visible: return {piece.visible && piece.layer->shown ? "true" : "false"};
    default: return field_values(test, piece, inherits);
    }
}

bool passes(const Pick::Test& test, const Piece& piece, bool inherits) {
    const PickValues values = values_for(test, piece, inherits);
    if (test.any_of.empty())
        return std::all_of(values.begin(), values.end(),
                           [](std::string_view value) { return value.empty(); });
    return std::any_of(values.begin(), values.end(),
                       [&](std::string_view value) { return test.takes(value); });
}

std::vector<Match> matches_of(const Pick& pick, const Piece& piece) {
    if (!passes_all(pick, piece)) return {};
    std::vector<Match> matches{{&piece, pick.inherits}};
    for (const Pick::Parse& parse : pick.parses) {
        std::vector<Match> longer;
        for (const std::string_view value : texts_for(parse, piece, pick.inherits)) {
            const auto fields = read_by(parse, value);
            if (!fields) continue;
            for (const Match& match : matches) {
                Pattern::Fields& read = longer.emplace_back(match).read;
                read.insert(read.end(), fields->begin(), fields->end());
            }
            if (longer.size() > max_matches_a_piece) {
                throw Error(pick.place,
                            fmt::format("one object matches more than {} times", max_matches_a_piece),
                            R"(name fewer fields in "parse")");
            }
        }
        matches = std::move(longer);
    }
    return matches;
}

std::vector<Match> matches_of_object(const Pick& pick, const MapObject& object) {
    return pick.of_tiles == object.is_tile_group ? matches_of(pick, object) : std::vector<Match>();
}

bool may_match_in(const Pick& pick, const std::shared_ptr<const LayerInfo>& layer) {
    const Piece any{.traits = {}, .layer = layer, .is_part = layer->is_node};
    return std::all_of(pick.tests.begin(), pick.tests.end(), [&](const Pick::Test& test) {
        const bool is_about_layer = test.key == Pick::Key::layer || test.key == Pick::Key::level;
        return !is_about_layer || passes(test, any, pick.inherits);
    });
}

std::optional<std::string> misfit_in(const Pick& pick, const Piece& piece) {
    if (pick.parses.empty() || !passes_all(pick, piece)) return std::nullopt;
    for (const Pick::Parse& parse : pick.parses) {
        for (const std::string_view value : texts_for(parse, piece, pick.inherits)) {
            // Objects of every kind have a name, so having one says nothing.
            const bool is_its_field =
                parse.field.is_literal() && !trim(value).empty() && value != own_text(parse, piece);
            const auto begins = [&](const Pattern& pattern) {
                return (is_its_field && pattern.text().starts_with('{')) || pattern.fits_start_of(value);
            };
            if (std::any_of(parse.patterns.begin(), parse.patterns.end(), begins) && !read_by(parse, value))
                return std::string(value);
        }
    }
    return std::nullopt;
}

std::string hint_for(const Pick& pick, std::span<const Piece* const> pieces) {
    std::vector<const Piece*> left(pieces.begin(), pieces.end());
    for (const Pick::Test& test : pick.tests) {
        std::set<std::string> seen;
        for (const Piece* piece : left) {
            for (const std::string_view value : values_for(test, *piece, pick.inherits))
                seen.emplace(value);
        }
        seen.erase("");
        const std::vector<std::string> fields =
            seen.empty() && test.key >= Pick::Key::field ? field_names_in(left) : std::vector<std::string>();
        std::erase_if(left, [&](const Piece* piece) { return !passes(test, *piece, pick.inherits); });
        if (!left.empty() || test.any_of.empty()) continue;
        if (!fields.empty())
            return fmt::format("nothing has the field {}; {}", quote(test.label()),
                               suggest(test.label(), fields));
        if (seen.empty()) break;
        // The level may well exist, and have lost its last object.
        if (test.key == Pick::Key::level)
            return fmt::format(R"(none lies in {}; add one there, or change "level": {})",
                               quote(test.any_of.front().text()),
                               suggest(test.any_of.front().text(), std::vector(seen.begin(), seen.end())));
        return fmt::format("for {}, {}", quote(test.label()),
                           suggest(test.any_of.front().text(), std::vector(seen.begin(), seen.end())));
    }
    if (!left.empty() && !pick.parses.empty())
        return R"(check that a pattern of "parse" covers the whole value)";
    return R"(check its keys, or add "optional": true)";
}

}  // namespace walkbake
