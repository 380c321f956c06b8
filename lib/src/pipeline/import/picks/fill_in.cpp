#include <walkbake/import/fill_in.hpp>
#include <walkbake/import/godot.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/ranges.h>

#include <algorithm>

namespace walkbake {
namespace {

/// `text` with `value_of(key)` in place of each `{key}`.
template <class ValueOf>
std::string replace_placeholders(std::string_view text, ValueOf value_of) {
    std::string result;
    for (;;) {
        const std::size_t open = text.find('{');
        const std::size_t close = text.find('}', open);
        if (close == std::string_view::npos) return result.append(text);
        result.append(text.substr(0, open)).append(value_of(text.substr(open + 1, close - open - 1)));
        text.remove_prefix(close + 1);
    }
}

std::vector<const Property*> properties_named(std::string_view key, const Match& match) {
    std::vector<const Traits*> owners{&match.piece->traits};
    if (match.inherits) {
        if (match.piece->tileset_traits) owners.push_back(match.piece->tileset_traits.get());
        for (const LayerInfo* layer = match.piece->layer.get(); layer; layer = layer->group.get())
            owners.push_back(&layer->traits);
    }
    const Pattern name = Pattern::literal(key);
    std::vector<const Property*> found;
    for (const Traits* owner : owners) {
        for (const Property& property : owner->properties) {
            if (property.kind != Property::Kind::alias && name.matches(property.name))
                found.push_back(&property);
        }
        if (!found.empty()) break;
    }
    return found;
}

std::vector<std::string> values_named(std::string_view key, const Match& match, bool keeps_empty) {
    std::vector<std::string> values;
    const auto add = [&](std::string_view value) {
        if (keeps_empty || !value.empty()) values.emplace_back(value);
    };
    for (const Pattern::Field& field : match.read) {
        if (!equal_ignoring_case(field.name, key)) continue;
        add(field.text);
        return values;
    }
    for (const Property* property : properties_named(key, match))
        add(property->value);
    if (!values.empty()) return values;

    using Key = Pick::Key;
    for (const Key own : {Key::type, Key::name, Key::id, Key::layer, Key::level, Key::tile, Key::tileset}) {
        const Pick::Test test{own};
        if (!equal_ignoring_case(test.label(), key)) continue;
        const auto found = values_for(test, *match.piece, false);
        if (!found.empty()) add(found.front());
    }
    return values;
}

/// The key, if `text` is one placeholder and nothing else.
std::optional<std::string_view> lone_key(std::string_view text) {
    if (!text.starts_with('{') || text.find('}') != text.size() - 1) return std::nullopt;
    return text.substr(1, text.size() - 2);
}

bool is_reference(std::string_view text, const Match& match) {
    const auto key = lone_key(text);
    if (!key) return false;
    const auto properties = properties_named(*key, match);
    return !properties.empty() && properties.front()->kind == Property::Kind::reference;
}

}  // namespace

bool has_placeholder(std::string_view text) {
    return text.find('}', text.find('{')) != std::string_view::npos;
}

FilledText fill_in(std::string_view text, const Match& match) {
    if (const auto key = lone_key(text)) {
        if (auto values = values_named(*key, match, false); !values.empty()) return {std::move(values)};
    }
    FilledText filled;
    filled.texts.push_back(replace_placeholders(text, [&](std::string_view key) {
        const auto values = values_named(key, match, false);
        filled.complete = filled.complete && !values.empty();
        return values.empty() ? fmt::format("{{{}}}", key) : values.front();
    }));
    return filled;
}

std::optional<std::string> fill_in_joined(std::string_view text, const Match& match) {
    bool complete = true;
    std::string filled = replace_placeholders(text, [&](std::string_view key) {
        const auto values = values_named(key, match, true);
        complete = complete && !values.empty();
        return fmt::format("{}", fmt::join(values, ","));
    });
    return complete ? std::optional(std::move(filled)) : std::nullopt;
}

std::string starred(std::string_view text) {
    return replace_placeholders(text, [](std::string_view) { return "*"; });
}

TargetPick fill_in(const Pick& pick, const Match& match) {
    TargetPick target{pick};
    for (Pick::Test& test : target.pick.tests) {
        if (test.any_of.empty()) continue;
        const std::vector<Pattern> written = std::exchange(test.any_of, {});
        for (const Pattern& value : written) {
            const FilledText filled = fill_in(value.text(), match);
            if (!filled.complete) continue;
            if (test.key == Pick::Key::id && is_reference(value.text(), match))
                target.home = match.piece->layer->level;
            // Only a wildcard that was written in the pick is one, and not a `*` in an object's field.
            for (const std::string& text : filled.texts) {
                test.any_of.push_back(value.is_literal() ? Pattern::literal(text)
                                                         : Pattern::wildcards(text, pick.place));
                const bool may_be_file =
                    test.key == Pick::Key::level && stem_of(text) != text && !is_godot_reference(text);
                if (may_be_file) test.any_of.push_back(Pattern::literal(stem_of(text)));
            }
        }
        if (!test.any_of.empty()) continue;
        test.any_of = written;
        target.complete = false;
    }
    return target;
}

}  // namespace walkbake
