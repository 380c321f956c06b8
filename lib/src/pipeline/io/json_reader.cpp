#include "json_tree.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace walkbake {
namespace {

std::string_view kind_name(Json::Kind kind) {
    constexpr std::array names{"null",           "true or false", "a number",
                               "text in quotes", "a list in [ ]", "an object in { }"};
    return names[static_cast<std::size_t>(kind)];
}

std::string subject(const Json& value) {
    return value.key().empty() ? "this value" : quote(value.key());
}

bool same_but_for_case(std::string_view a, std::string_view b) {
    const auto folded = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
    };
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [&](char x, char y) { return folded(x) == folded(y); });
}

bool is_whole_within(double number, std::int64_t min, std::int64_t max) {
    constexpr double exact_limit = 9007199254740992.0;  // 2^53
    return number == std::floor(number) && std::abs(number) <= exact_limit &&
           number >= static_cast<double>(min) && number <= static_cast<double>(max);
}

}  // namespace

Json::Kind Json::kind() const {
    return tree_->nodes[node_].kind;
}

std::string_view Json::key() const {
    return tree_->nodes[node_].has_key ? tree_->string_of(node_ - 1) : "";
}

const std::string& Json::file() const {
    return tree_->text.file;
}

Place Json::place() const {
    return tree_->text.place_at(tree_->nodes[node_].offset);
}

void Json::fail(const std::string& problem, const std::string& remedy) const {
    throw Error(place(), problem, remedy);
}

void Json::require(Kind wanted) const {
    if (!is(wanted))
        fail(fmt::format("{} is {}", subject(*this), kind_name(kind())),
             fmt::format("write {}", kind_name(wanted)));
}

bool Json::boolean() const {
    require(Kind::boolean);
    return tree_->nodes[node_].number != 0;
}

double Json::number() const {
    require(Kind::number);
    return tree_->nodes[node_].number;
}

double Json::number(double min, double max) const {
    const double value = number();
    if (value < min || value > max)
        fail(fmt::format("{} is {}", subject(*this), value),
             fmt::format("write a number from {} to {}", min, max));
    return value;
}

std::int64_t Json::wide_integer(std::int64_t min, std::int64_t max) const {
    const double value = number();
    if (!is_whole_within(value, min, max))
        fail(fmt::format("{} is {}", subject(*this), value),
             fmt::format("write a whole number from {} to {}", min, max));
    return static_cast<std::int64_t>(value);
}

std::string Json::string() const {
    require(Kind::string);
    return std::string(tree_->string_of(node_));
}

std::size_t Json::choice(std::initializer_list<std::string_view> names) const {
    const std::string text = string();
    for (std::size_t i = 0; i < names.size(); ++i)
        if (same_but_for_case(trim(text), names.begin()[i])) return i;
    fail(fmt::format("{} cannot be {}", subject(*this), quote(text)),
         suggest(text, std::vector<std::string>(names.begin(), names.end())));
}

Point Json::point() const {
    const std::vector<Json> parts = is(Kind::array) ? children() : std::vector<Json>{};
    if (parts.size() != 2) fail(subject(*this) + " is not a point", "write it as [x, y]");
    const auto pixel = [](const Json& part) {
        return static_cast<int>(std::floor(part.number(-limits::coordinate, limits::coordinate)));
    };
    return {pixel(parts[0]), pixel(parts[1])};
}

Rect Json::rect() const {
    std::vector<Json> parts;
    if (is(Kind::object)) {
        allow_keys({"x", "y", "w", "h"});
        parts = {at("x"), at("y"), at("w"), at("h")};
    } else if (is(Kind::array)) {
        parts = children();
    }
    if (parts.size() != 4)
        fail(subject(*this) + " is not a rectangle", R"(write it as {"x": 0, "y": 0, "w": 8, "h": 8})");
    constexpr int far = limits::coordinate;
    return {parts[0].integer(-far, far), parts[1].integer(-far, far), parts[2].integer(1, far),
            parts[3].integer(1, far)};
}

std::vector<Json> Json::children() const {
    std::vector<Json> found;
    tree_->for_each_child(node_, [&](std::uint32_t node) { found.push_back({tree_, node}); });
    return found;
}

std::vector<Json> Json::items() const {
    require(Kind::array);
    return children();
}

std::vector<Json> Json::one_or_many() const {
    return is(Kind::array) ? children() : std::vector{*this};
}

std::vector<std::int64_t> Json::integers(std::int64_t min, std::int64_t max,
                                         std::optional<std::int64_t> for_null) const {
    require(Kind::array);
    std::vector<std::int64_t> numbers;
    tree_->for_each_child(node_, [&](std::uint32_t node) {
        const JsonTree::Node& item = tree_->nodes[node];
        if (item.kind == Kind::null && for_null) return numbers.push_back(*for_null);
        const bool good = item.kind == Kind::number && is_whole_within(item.number, min, max);
        numbers.push_back(good ? static_cast<std::int64_t>(item.number)
                               : Json(tree_, node).wide_integer(min, max));
    });
    return numbers;
}

std::vector<Json> Json::members() const {
    require(Kind::object);
    return children();
}

std::optional<Json> Json::find(std::string_view name) const {
    require(Kind::object);
    std::uint32_t found = 0;
    tree_->for_each_child(node_, [&](std::uint32_t node) {
        const std::string_view key = tree_->string_of(node - 1);
        if (key == name || (found == 0 && same_but_for_case(key, name))) found = node;
    });
    if (found == 0 || tree_->nodes[found].kind == Kind::null) return std::nullopt;
    return Json(tree_, found);
}

Json Json::at(std::string_view name) const {
    auto found = find(name);
    if (!found) fail(fmt::format("the key {} is missing here", quote(name)), "add it");
    return *std::move(found);
}

void Json::allow_keys(std::span<const std::string_view> known) const {
    std::vector<bool> seen(known.size());
    for (const Json& member : members()) {
        if (member.key() == "$schema") continue;
        const Json key(tree_, member.node_ - 1);
        const auto match = std::find_if(known.begin(), known.end(), [&](std::string_view name) {
            return same_but_for_case(name, member.key());
        });
        if (match == known.end())
            key.fail("unknown key " + quote(member.key()),
                     suggest(member.key(), std::vector<std::string>(known.begin(), known.end())));
        if (seen[match - known.begin()]) key.fail("the key " + quote(*match) + " is given twice", "keep one");
        seen[match - known.begin()] = true;
    }
}

}  // namespace walkbake
