#include "terrain_rule.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/fill_in.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace walkbake {
namespace {

/// In the order of `side::each`.
constexpr std::array<std::string_view, 4> terrain_side_names{"up", "right", "down", "left"};
constexpr const char* sides_remedy = R"(write "all", or some of up, down, left and right, joined by commas)";

/// The sides that `text` leaves of `so_far`. Nothing if it names something else.
std::optional<Sides> parse_sides(std::string_view text, Sides so_far) {
    text = trim(text);
    const bool takes_away = text.starts_with('-');
    Sides named = 0;
    for (std::string_view word : split(text, ",")) {
        if (takes_away && word.starts_with('-')) word = trim(word.substr(1));
        const std::string name = lower(word);
        const auto one = std::find(terrain_side_names.begin(), terrain_side_names.end(), name);
        if (one != terrain_side_names.end()) {
            named |= side::each[static_cast<std::size_t>(one - terrain_side_names.begin())];
        } else if (name == "all") {
            named = side::all;
        } else if (!name.empty() && name != "none") {
            return std::nullopt;
        }
    }
    return takes_away ? static_cast<Sides>(so_far & ~named) : named;
}

/// `up,left`, `all` or `none`.
std::string sides_text(Sides sides) {
    if (sides == 0 || sides == side::all) return sides == 0 ? "none" : "all";
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < side::each.size(); ++i) {
        if ((sides & side::each[i]) != 0) names.push_back(terrain_side_names[i]);
    }
    return fmt::format("{}", fmt::join(names, ","));
}

std::optional<double> parse_cost(std::string_view text) {
    const auto cost = parse_number(text);
    return cost && *cost >= limits::min_cost && *cost <= limits::max_cost ? cost : std::nullopt;
}

std::string cost_remedy() {
    return fmt::format("a cost is a number from {} to {}", limits::min_cost, limits::max_cost);
}

std::string read_sides(const Json& json) {
    std::vector<std::string> words;
    for (const Json& word : json.one_or_many())
        words.push_back(word.string());
    std::string text = fmt::format("{}", fmt::join(words, ","));
    if (!has_placeholder(text) && !parse_sides(text, 0))
        json.fail(quote(text) + " names no sides", sides_remedy);
    return text;
}

void read_cover(const Json& json, TerrainRule& rule) {
    const auto tiles = json.find("tiles");
    auto shapes = json.find("shapes");
    if (tiles && tiles->is(Json::Kind::object)) {
        shapes = tiles->find("shapes").value_or(*tiles);
    } else if (tiles) {
        rule.cover = read_tile_cover(*tiles);
    }
    if (!shapes) return;
    if (rule.cover.value_or(TileCover::shapes) != TileCover::shapes)
        shapes->fail("this rule takes a tile both by its shapes and otherwise", R"(remove "tiles")");
    rule.cover = TileCover::shapes;
    rule.shapes = read_pick(*shapes);
}

Hitbox read_bodies(const Json& json) {
    Hitbox hitbox;
    for (const Json& one : json.one_or_many()) {
        auto body = parse_shape(one.string(), one.place());
        if (!body) one.fail(quote(one.string()) + " is not a shape", "write one such as ellipse:22x22@11,11");
        hitbox.bodies.push_back(*std::move(body));
    }
    if (hitbox.bodies.empty()) json.fail("this list has no shape", "write one such as ellipse:22x22@11,11");
    return hitbox;
}

Hitbox read_box(const Json& json) {
    constexpr double most = 4;  // More is surely a number of pixels.
    const char* remedy =
        "write x, y, width and height as shares of the object's box, such as [0, 0.5, 1, 0.5]";
    std::vector<double> shares;
    for (const Json& share : json.one_or_many()) {
        shares.push_back(share.number());
        if (std::abs(shares.back()) > most)
            share.fail(scalar_text(share) + " is too large for a share", remedy);
    }
    if (shares.size() != 4) json.fail(R"("box" needs four numbers)", remedy);
    if (shares[2] <= 0 || shares[3] <= 0) json.fail("this box is empty", remedy);
    return {.corner = {shares[0], shares[1]}, .size = {shares[2], shares[3]}};
}

TerrainRule read_terrain_rule(const Json& json, std::size_t number) {
    json.allow_keys(
        {"match", "is", "cost", "enter", "leave", "tiles", "shapes", "body", "box", "adds", "own", "above"});
    TerrainRule rule{read_pick(json.at("match")), fmt::format("terrain rule {}", number)};
    if (rule.match.of_tiles)
        throw Error(rule.match.place, "a terrain rule matches tiles one by one", R"(remove "of")");
    const auto own = json.find("own");
    rule.match.inherits = !own || !own->boolean();
    if (const auto above = json.find("above")) rule.above = read_pick(*above);
    if (const auto adds = json.find("adds")) rule.adds = adds->boolean();
    if (const auto is = json.find("is"))
        rule.is = static_cast<Terrain::Is>(is->choice({"open", "solid", "fence", "ignored"}));
    if (const auto cost = json.find("cost")) {
        rule.cost = scalar_text(*cost);
        if (!has_placeholder(*rule.cost) && !parse_cost(*rule.cost))
            cost->fail("\"cost\" is " + *rule.cost, cost_remedy());
    }
    if (const auto enter = json.find("enter")) rule.enter = read_sides(*enter);
    if (const auto leave = json.find("leave")) rule.leave = read_sides(*leave);
    read_cover(json, rule);
    if (const auto body = json.find("body")) rule.hitbox = read_bodies(*body);
    if (const auto box = json.find("box")) {
        if (rule.hitbox) box->fail(R"(this rule has both "body" and "box")", "keep one of them");
        rule.hitbox = read_box(*box);
    }
    return rule;
}

}  // namespace

std::vector<Figure> Hitbox::figures_for(const Figure& own) const {
    std::vector<Figure> figures;
    for (const Body& body : bodies) {
        const Rect box = body.box_at(anchor_of(own));
        figures.push_back(Figure::box(box.size(), Affine::shift(box.x, box.y)));
        if (body.shape() == Body::Shape::ellipse) figures.back().kind = Figure::Kind::ellipse;
        if (body.shape() == Body::Shape::sprite) figures.back().kind = Figure::Kind::capsule;
    }
    if (!bodies.empty()) return figures;
    if (own.kind == Figure::Kind::point) return {own};
    const auto [low, high] = extremes_of(outline_of({own.kind, own.size, own.points}));
    const Vec whole{high.x - low.x, high.y - low.y};
    return {{Figure::Kind::box,
             {size.x * whole.x, size.y * whole.y},
             {},
             own.place * Affine::shift(low.x + corner.x * whole.x, low.y + corner.y * whole.y)}};
}

void TerrainRule::apply(const Match& found, Terrain& terrain) const {
    const auto filled = [&](const char* key, const std::string& text, auto parse, const std::string& remedy) {
        const auto value = fill_in_joined(text, found);
        if (const auto parsed = value ? parse(*value) : std::nullopt) return *parsed;
        const Piece& piece = *found.piece;
        const std::string what = piece.id.empty() && !piece.tile.empty()
                                     ? describe_tile(piece)
                                     : "object " + quote(piece.id.empty() ? piece.traits.name : piece.id);
        const std::string where = fmt::format("{} of {}", what, piece.layer->level);
        if (value)
            throw Error(match.place, fmt::format("{} is {} for {}", quote(key), quote(*value), where),
                        remedy);
        throw Error(match.place, fmt::format("{} has nothing to fill in {}", where, quote(text)),
                    R"(match only what has the field, with "fields": {"NAME": "*"})");
    };
    const auto change_sides = [&](const char* key, const std::string& text, Sides& sides) {
        sides = filled(
            key, text, [&](std::string_view words) { return parse_sides(words, sides); }, sides_remedy);
    };

    if (is) terrain.is = *is;
    if (adds) terrain.adds = *adds;
    terrain.states_ways = terrain.states_ways || is || enter || leave;
    const auto read_cost = [&](std::string_view text) {
        // Where the highest cost counts, one that is too low does no harm.
        const bool is_idle = terrain.adds && parse_number(text).value_or(1) < limits::min_cost;
        return is_idle ? std::optional<double>(limits::min_cost) : parse_cost(text);
    };
    if (cost) terrain.cost = filled("cost", *cost, read_cost, cost_remedy());
    if (enter) change_sides("enter", *enter, terrain.enter);
    if (leave) change_sides("leave", *leave, terrain.leave);
    if (cover) {
        terrain.cover = cover;
        terrain.shapes = shapes ? &*shapes : nullptr;
    }
    if (hitbox) terrain.hitbox = &*hitbox;
    if (terrain.rules.empty() || terrain.rules.back() != this) terrain.rules.push_back(this);
}

TileCover read_tile_cover(const Json& json) {
    return static_cast<TileCover>(json.choice({"alpha", "full", "shapes"}));
}

std::vector<TerrainRule> read_terrain_rules(const Json& json) {
    std::vector<TerrainRule> rules;
    for (const Json& rule : json.one_or_many())
        rules.push_back(read_terrain_rule(rule, rules.size() + 1));
    return rules;
}

std::string to_string(const Terrain& terrain) {
    constexpr std::array names{"open", "solid", "fence", "ignored"};
    std::string text = names[static_cast<std::size_t>(terrain.is)];
    if (terrain.is != Terrain::Is::open) return text;
    if (terrain.cost.value_or(1) != 1) text += fmt::format(" at cost {}", *terrain.cost);
    if (terrain.enter != side::all) text += "; enter " + sides_text(terrain.enter);
    if (terrain.leave != side::all) text += "; leave " + sides_text(terrain.leave);
    return text;
}

}  // namespace walkbake
