// What a script declares: its base, and its exported properties.
#include "script.hpp"

#include "script_tokens.hpp"

#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace walkbake::godot {
namespace {

/// As a scene would write it.
std::optional<std::string> number_text(const Token& token) {
    if (token.kind != Token::Kind::number) return std::nullopt;
    std::string digits = token.plain();
    if (digits.ends_with('f')) digits.pop_back();
    const auto number = parse_number(digits);
    return number ? std::optional(fmt::format("{}", *number)) : std::nullopt;
}

class ExportReader {
public:
    explicit ExportReader(const Tokens& tokens) : tokens_(tokens) {
        for (std::size_t i = 0; i < tokens.size(); ++i)
            if (tokens[i].is("enum")) read_enum(i);
    }

    /// `@export var name: Type = value`, from `var` on.
    [[nodiscard]] Property read_variable(std::size_t var) const {
        std::size_t end = var + 2;
        while (end < var + Tokens::few && !tokens_[end].starts_line && !tokens_[end].is("="))
            ++end;
        const bool has_type = tokens_[var + 2].is(":") && var + 3 < end;
        return property(tokens_[var + 1].text, has_type ? tokens_[var + 3].text : "", end);
    }

    /// `[Export] public Type Name { get; set; } = value;`, from the `]` on.
    [[nodiscard]] Property read_member(std::size_t bracket) const {
        const std::size_t end = tokens_.find(bracket, {"{", "=", ";"});
        return property(tokens_[end - 1].text, tokens_[end - 2].text,
                        tokens_[end].is("{") ? tokens_.find(end, {"}"}) + 1 : end);
    }

private:
    void read_enum(std::size_t at) {
        const std::size_t open = tokens_[at + 1].is("{") ? at + 1 : at + 2;
        if (!tokens_[open].is("{")) return;
        enums_.emplace(tokens_[at + 1].text, 0);
        double next = 0;
        for (std::size_t i = open + 1; tokens_[i].kind == Token::Kind::word; i += 2) {
            const std::string_view name = tokens_[i].text;
            if (tokens_[i + 1].is("=")) next = parse_number(tokens_[i += 2].text).value_or(0);
            enums_.emplace(name, next++);
            if (!tokens_[i + 1].is(",")) break;
        }
    }

    /// Its value follows `equals`, if that is a `=`.
    [[nodiscard]] Property property(std::string_view name, std::string_view type, std::size_t equals) const {
        const std::optional<std::string> value =
            tokens_[equals].is("=") ? literal(tokens_.value_of(equals + 1)) : zero_of(type);
        if (!value) return {std::string(name), {}, Property::Kind::none};
        if (tokens_[equals + 1].text.ends_with("load"))
            return {std::string(name), *value, Property::Kind::resource};
        const bool is_path = type == "NodePath" || tokens_[equals + 1].kind == Token::Kind::path;
        return {std::string(name), *value, is_path ? Property::Kind::node_path : Property::Kind::value};
    }

    [[nodiscard]] std::optional<std::string> zero_of(std::string_view type) const {
        if (type == "bool") return "false";
        if (type == "int" || type == "float" || enums_.contains(type)) return "0";
        if (type.starts_with("Vector2")) return "0,0";
        return "";
    }

    [[nodiscard]] std::optional<std::string> literal(std::size_t i) const {
        if (tokens_[i].is("new")) ++i;
        const Token& first = tokens_[i];
        const auto ends_at = [&](std::size_t end) {
            return tokens_[end].starts_line || tokens_[end].is(":") || tokens_[end].is(";");
        };
        if (ends_at(i + 1) && first.kind != Token::Kind::word)
            return first.kind == Token::Kind::number ? number_text(first) : std::string(first.text);
        if (first.is("true") || first.is("false")) return std::string(first.text);
        if (first.text.starts_with("Vector2")) {
            if (tokens_[i + 2].plain() == "zero") return "0,0";
            const auto x = number_text(tokens_[i + 2]);
            const auto y = number_text(tokens_[i + 4]);
            return x && y && ends_at(i + 6) ? std::optional(*x + "," + *y) : std::nullopt;
        }
        const bool wraps = first.is("preload") || first.is("load") || first.is("NodePath");
        if (wraps && tokens_[i + 2].kind == Token::Kind::string) return std::string(tokens_[i + 2].text);
        const std::size_t last = tokens_[i + 1].is(".") && enums_.contains(first.text) ? i + 2 : i;
        const auto member = ends_at(last + 1) ? enums_.find(tokens_[last].text) : enums_.end();
        return member == enums_.end() ? std::nullopt : std::optional(fmt::format("{}", member->second));
    }

    const Tokens& tokens_;
    std::map<std::string_view, double> enums_;  ///< Their names, and their members.
};

bool exports_a_variable(std::string_view annotation) {
    return annotation.starts_with("@export") && !annotation.ends_with("group") &&
           !annotation.ends_with("category") && !annotation.ends_with("button");
}

}  // namespace

Script read_script(std::string_view source, std::string reference) {
    const bool is_c_sharp = extension_of(reference) == ".cs";
    const Tokens tokens(source, is_c_sharp);
    const ExportReader reader(tokens);
    Script script{std::move(reference)};
    bool has_inner_class = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.kind != Token::Kind::word) continue;
        const bool names_base =
            is_c_sharp ? tokens[i - 1].is(":") && tokens[i - 3].is("class") : tokens[i - 1].is("extends");
        if (names_base && script.base.empty() && !has_inner_class) script.base = token.text;
        if (token.is("extends") && tokens[i + 1].kind == Token::Kind::string && !has_inner_class)
            script.base = tokens[i + 1].text;
        has_inner_class = has_inner_class || (!is_c_sharp && token.is("class"));

        if (exports_a_variable(token.text))
            script.exports.push_back(reader.read_variable(tokens.find(i, {"var"})));
        if (is_c_sharp && token.is("Export") && tokens[i - 1].is("["))
            script.exports.push_back(reader.read_member(tokens.find(i, {"]"})));
    }
    read_effects(tokens, script);
    return script;
}

std::string_view class_name_in(std::string_view source) {
    constexpr std::string_view keyword = "class_name ";
    for (std::string_view line : split(source, "\n")) {
        if (line.starts_with("func ")) break;
        line = line.substr(0, line.find('#'));
        if (const std::size_t at = line.find(keyword); at != std::string_view::npos)
            return split(trim(line.substr(at + keyword.size())), " \t;").front();
    }
    return {};
}

bool is_engine_class(std::string_view name) {
    constexpr std::array<std::string_view, 16> common{"Node",
                                                      "Node2D",
                                                      "Area2D",
                                                      "CharacterBody2D",
                                                      "StaticBody2D",
                                                      "RigidBody2D",
                                                      "Marker2D",
                                                      "Sprite2D",
                                                      "AnimatedSprite2D",
                                                      "Camera2D",
                                                      "AnimatableBody2D",
                                                      "TileMap",
                                                      "TileMapLayer",
                                                      "CanvasLayer",
                                                      "Control",
                                                      "Resource"};
    return std::find(common.begin(), common.end(), name) != common.end();
}

}  // namespace walkbake::godot
