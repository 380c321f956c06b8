// What a script does to walls, masks and scenes, as far as single statements show it.
#include "script.hpp"
#include "script_tokens.hpp"

#include <algorithm>

namespace walkbake::godot {
namespace {

/// The node that the expression from `i` on means.
std::optional<NodeName> node_from(const Tokens& tokens, std::size_t i) {
    const Token& first = tokens[i];
    if (first.kind == Token::Kind::node) return NodeName{NodeName::By::path, std::string(first.text)};
    if (first.kind != Token::Kind::word) return std::nullopt;
    if (first.is("self") || first.is("this")) return NodeName{};
    const std::string name = first.plain();
    if (name == "gettree" && tokens[i + 3].is(".") && tokens[i + 4].plain().ends_with("ingroup"))
        return NodeName{NodeName::By::group, std::string(tokens[i + 6].text)};
    if (name == "getparent" && !tokens[i + 4].plain().starts_with("get"))
        return NodeName{NodeName::By::path, ".."};
    if (name == "getnode" || name == "getnodeornull")
        return NodeName{NodeName::By::path, std::string(tokens[tokens.find(i, {"("}) + 1].text)};
    return NodeName{NodeName::By::property, std::string(first.text)};
}

/// The node whose member stands at `member`.
std::optional<NodeName> owner_of_member(const Tokens& tokens, std::size_t member) {
    if (!tokens[member - 1].is(".")) return NodeName{};
    std::size_t start = member - 2;
    // An index, a call's arguments and its type lead back to the name before them.
    for (const auto& [close, open] : {std::pair{"]", "["}, {")", "("}, {">", "<"}}) {
        if (!tokens[start].is(close)) continue;
        while (start + Tokens::few > member && start > 0 && !tokens[start].is(open))
            --start;
        --start;
    }
    if (tokens[start - 1].is(".") && !tokens[start - 2].is("self")) return std::nullopt;
    // An exported variable may be given a value in its setter too.
    const std::optional<NodeName> bound = node_from(tokens, tokens.value_of(start));
    return bound && bound->by != NodeName::By::property ? bound : node_from(tokens, start);
}

/// What the node must be, if giving its property `name` the value at `value` may take a wall away.
std::optional<Removal::Of> removal_by_setting(const Tokens& tokens, const std::string& name,
                                              std::size_t value) {
    const Token& first = tokens[value];
    if (name == "disabled" && !first.is("false")) return Removal::Of::shape;
    if ((name == "enabled" || name == "collisionenabled") && !first.is("true")) return Removal::Of::tiles;
    const bool is_disabling =
        first.plain().ends_with("disabled") || tokens[value + 2].plain().ends_with("disabled");
    if ((name == "collisionlayer" && first.is("0")) || (name == "processmode" && is_disabling))
        return Removal::Of::any;
    return std::nullopt;
}

/// The same for the statement whose member or function stands at `i`.
std::optional<Removal::Of> removal_at(const Tokens& tokens, std::size_t i, const std::string& name) {
    if (tokens[i - 1].is("func") || tokens[i - 1].is("var")) return std::nullopt;
    if (name == "queuefree") return Removal::Of::any;
    if (tokens[i + 1].is("=")) return removal_by_setting(tokens, name, i + 2);
    if (!tokens[i + 1].is("(")) return std::nullopt;
    const std::size_t comma = tokens.find(i, {",", ")"});
    if (name == "calldeferred" && tokens[comma - 1].plain() == "queuefree") return Removal::Of::any;
    if (name == "setdeferred" || name == "set")
        return removal_by_setting(tokens, tokens[comma - 1].plain(), comma + 1);
    if (name == "setcollisionlayervalue" && !tokens[comma + 1].is("true")) return Removal::Of::any;
    return name.starts_with("set") ? removal_by_setting(tokens, name.substr(3), i + 2) : std::nullopt;
}

/// The scene that is spelled out in the call at `i`, or in a constant that it names.
std::string scene_in_call(const Tokens& tokens, std::size_t i) {
    const std::size_t end = std::min(tokens.find(i, {")"}), i + Tokens::few);
    for (std::size_t argument = i + 1; argument < end; ++argument) {
        std::size_t value = tokens.value_of(argument);
        if (tokens[value].is("preload") || tokens[value].is("load")) value += 2;
        const std::string_view text = tokens[value].text;
        const bool is_whole = !tokens[value + 1].is("+") && !tokens[value + 1].is("%");
        const bool is_scene =
            text.starts_with("uid://") || (text.starts_with("res://") && text.ends_with("scn"));
        if (tokens[value].kind == Token::Kind::string && is_whole && is_scene) return std::string(text);
    }
    return {};
}

void note_physics_word(std::string_view name, Script& script) {
    const auto has = [name](std::string_view part) { return name.find(part) != std::string_view::npos; };
    if (name == "bodyentered") script.awaits_body = true;
    if (has("collisionlayer")) script.names_layer = true;
    if (has("collisionmask")) script.names_mask = true;
    if (has("shape") || has("polygon")) script.names_shape = true;
    if (has("mouse") || has("inputevent") || name == "directspacestate") script.picks_areas = true;
}

}  // namespace

void read_effects(const Tokens& tokens, Script& script) {
    std::string function;
    bool is_on_entry = false;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.kind != Token::Kind::word && token.kind != Token::Kind::string) continue;
        const std::string name = token.plain();
        if (tokens[i - 1].is("func") || (tokens[i - 1].is("void") && tokens[i + 1].is("("))) {
            function = token.text;
            is_on_entry = name.ends_with("bodyentered");
        } else if (name.starts_with("changescene")) {
            script.scene_changes.push_back({function, scene_in_call(tokens, i)});
        }
        note_physics_word(name, script);
        if (token.kind != Token::Kind::word) continue;

        script.reads_input = script.reads_input || (token.is("Input") && tokens[i + 1].is("."));
        script.asks_for_floor = script.asks_for_floor || name == "isonfloor";
        if (name == "setcollisionmaskvalue") {
            const std::size_t comma = tokens.find(i, {","});
            const Token& constant = tokens[tokens.value_of(comma - 1)];
            const bool is_number = constant.kind == Token::Kind::number;
            if (!tokens[comma + 1].is("true"))
                script.dropped_layers.push_back((is_number ? constant : tokens[comma - 1]).plain());
        }
        const std::optional<Removal::Of> of = removal_at(tokens, i, name);
        if (const auto node = of ? owner_of_member(tokens, i) : std::nullopt)
            script.removals.push_back({*node, *of});
        const bool is_call = is_on_entry && tokens[i - 1].is(".") && tokens[i + 1].is("(");
        if (const auto node = is_call ? owner_of_member(tokens, i) : std::nullopt)
            script.calls.push_back({function, *node});
    }
}

}  // namespace walkbake::godot
