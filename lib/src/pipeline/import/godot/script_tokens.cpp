#include "script_tokens.hpp"

#include <walkbake/io/strings.hpp>

#include <algorithm>
#include <utility>

namespace walkbake::godot {
namespace {

bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

bool is_of_name(char c) {
    return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0;
}

/// Takes the first character off `rest`, and those after it that are of a name or among `more`.
std::string_view take_name(std::string_view& rest, std::string_view more) {
    std::size_t size = 1;
    while (size < rest.size() && (is_of_name(rest[size]) || more.find(rest[size]) != std::string_view::npos))
        ++size;
    const std::string_view name = rest.substr(0, size);
    rest.remove_prefix(size);
    return name;
}

std::string_view take_quoted(std::string_view& rest) {
    const std::string_view mark = rest.substr(0, rest.starts_with(R"(""")") ? 3 : 1);
    rest.remove_prefix(mark.size());
    std::size_t size = 0;
    while (size < rest.size() && !rest.substr(size).starts_with(mark))
        size += rest[size] == '\\' ? 2 : 1;
    const std::string_view inner = rest.substr(0, size);
    rest.remove_prefix(std::min(size + mark.size(), rest.size()));
    return inner;
}

Token take_token(std::string_view& rest) {
    using Kind = Token::Kind;
    const char first = rest[0];
    const char second = rest.size() > 1 ? rest[1] : ' ';
    if (first == '"' || first == '\'') return {Kind::string, take_quoted(rest)};
    if (second == '"' && (first == '^' || first == '&' || first == '$')) {
        rest.remove_prefix(1);
        if (first == '&') return {Kind::string, take_quoted(rest)};
        return {first == '^' ? Kind::path : Kind::node, take_quoted(rest)};
    }
    if (first == '$') return {Kind::node, take_name(rest, "/%").substr(1)};
    if (first == '%' && is_of_name(second)) return {Kind::node, take_name(rest, "/")};
    if (is_digit(first) || (first == '-' && is_digit(second))) return {Kind::number, take_name(rest, ".")};
    if (is_of_name(first) || first == '@') return {Kind::word, take_name(rest, "")};
    const bool is_pair =
        second == '=' && std::string_view("=!<>+-*/|&").find(first) != std::string_view::npos;
    const std::string_view symbol = rest.substr(0, is_pair ? 2 : 1);
    rest.remove_prefix(symbol.size());
    return {Kind::symbol, symbol};
}

}  // namespace

std::string Token::plain() const {
    std::string name = lower(text);
    std::erase(name, '_');
    return name;
}

Tokens::Tokens(std::string_view source, bool is_c_sharp) {
    bool starts_line = true;
    const auto skip_to = [&](std::string_view mark) {
        source.remove_prefix(std::min(source.find(mark), source.size()));
    };
    while (!source.empty()) {
        if (static_cast<unsigned char>(source.front()) <= ' ') {
            starts_line = starts_line || source.front() == '\n';
            source.remove_prefix(1);
        } else if (source.starts_with('#') || (is_c_sharp && source.starts_with("//"))) {
            skip_to("\n");
        } else if (is_c_sharp && source.starts_with("/*")) {
            skip_to("*/");
        } else {
            tokens_.push_back(take_token(source));
            tokens_.back().starts_line = std::exchange(starts_line, false);
        }
    }
    bind_names();
}

void Tokens::bind_names() {
    std::string_view declared;
    for (std::size_t i = 1; i < size(); ++i) {
        const Token& before = tokens_[i - 1];
        if (tokens_[i].starts_line) declared = {};
        if (before.is("var") || before.is("const")) declared = tokens_[i].text;
        if (before.is("for")) values_.emplace(tokens_[i].text, find(i, {"in"}) + 1);
        const bool is_member = (*this)[i - 2].is(".");
        if (tokens_[i].is("=") && !(*this)[i + 1].is("null") && (!declared.empty() || !is_member))
            values_.emplace(declared.empty() ? before.text : declared, i + 1);
    }
}

std::size_t Tokens::find(std::size_t first, std::initializer_list<std::string_view> wanted) const {
    for (std::size_t i = first; i < std::min(first + few, size()); ++i)
        if (std::any_of(wanted.begin(), wanted.end(),
                        [&](std::string_view one) { return tokens_[i].is(one); }))
            return i;
    return size();
}

std::size_t Tokens::value_of(std::size_t i) const {
    constexpr int most_steps = 4;
    for (int step = 0; step < most_steps && (*this)[i].kind == Token::Kind::word; ++step) {
        const auto known = values_.find(tokens_[i].text);
        if (known == values_.end()) break;
        i = known->second;
    }
    return i;
}

}  // namespace walkbake::godot
