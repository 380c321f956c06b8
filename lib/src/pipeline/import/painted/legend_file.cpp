#include "legend_file.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/import/piece.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/scene/notation.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake {
namespace {

constexpr std::size_t most_legend_colours = 256;

Legend::Meaning read_meaning(const Json& json) {
    Legend::Meaning meaning{.place = json.place()};
    if (!json.is(Json::Kind::object)) {
        meaning.is_solid = json.choice({"open", "solid"}) == 1;
        return meaning;
    }
    json.allow_keys({"cost", "name", "type", "fields", "optional"});
    if (const auto cost = json.find("cost")) meaning.cost = cost->number(limits::min_cost, limits::max_cost);
    if (const auto optional = json.find("optional")) meaning.is_optional = optional->boolean();
    const auto name = json.find("name");
    const auto type = json.find("type");
    const auto fields = json.find("fields");
    if (name || type || fields) {
        Traits traits{name ? name->string() : "", type ? type->string() : ""};
        for (const Json& field : fields ? fields->members() : std::vector<Json>())
            traits.add(std::string(field.key()), field);
        meaning.object = std::make_shared<const Traits>(std::move(traits));
    }
    if (meaning.is_plain())
        json.fail("this colour means nothing",
                  R"(write "solid" or "open", or give it a "cost", a "name", a "type" or "fields")");
    return meaning;
}

}  // namespace

std::shared_ptr<const Legend> read_legend(const Json& json) {
    Legend legend;
    Legend::Meaning rest;
    for (const Json& member : json.members()) {
        if (trim(member.key()) == "*") {
            rest = read_meaning(member);
            continue;
        }
        const Rgba colour = parse_rgb(member.key(), member.place());
        if (std::count(legend.colours.begin(), legend.colours.end(), colour) != 0)
            member.fail(to_string(colour) + " is listed twice", "keep one");
        if (legend.colours.size() == most_legend_colours)
            member.fail(fmt::format("a legend has at most {} colours", most_legend_colours),
                        R"(let "colour_tolerance" or "*" stand for some)");
        legend.colours.push_back(colour);
        legend.meanings.push_back(read_meaning(member));
    }
    if (legend.colours.empty()) json.fail("this legend has no colour", R"(add one, as "#FF0000": "solid")");
    legend.meanings.push_back(std::move(rest));
    return std::make_shared<const Legend>(std::move(legend));
}

}  // namespace walkbake
