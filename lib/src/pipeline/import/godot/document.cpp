#include "document.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/base64.hpp>
#include <walkbake/io/strings.hpp>

#include <fmt/format.h>
#include <utf8/checked.h>

#include <algorithm>
#include <charconv>
#include <iterator>

namespace walkbake::godot {
namespace {

bool is_blank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

/// Steps over a part of a document.
class Cursor {
public:
    Cursor(const Document& document, std::string_view rest) : document_(document), rest_(rest) {}

    /// The next character that is no space and no comment, or 0 at the end.
    char peek() {
        while (!rest_.empty() && (is_blank(rest_.front()) || rest_.front() == ';'))
            skip(rest_.front() == ';' ? rest_.find('\n') : 1);
        return rest_.empty() ? '\0' : rest_.front();
    }

    bool take(char wanted) {
        if (peek() != wanted) return false;
        skip(1);
        return true;
    }

    Value value() {
        peek();
        const std::string_view start = rest_;
        if (!is_at("\"[{")) skip(rest_.find_first_of(" \t\n,:;()[]{}\""));
        const std::size_t word = start.size() - rest_.size();
        if (is_at("\"") && word <= 1) {
            skip_string();
        } else {
            if (is_at("[{")) skip_brackets();
            if (word > 0 && is_at("(")) skip_brackets();
        }
        if (rest_.size() == start.size()) fail(start, "a value is missing here");
        return {document_, start.substr(0, start.size() - rest_.size())};
    }

    Entry entry() {
        const std::string_view start = rest_;
        if (is_at("\"")) skip_string();
        skip(rest_.find_first_of("=\n"));
        std::string_view key = trim(start.substr(0, start.size() - rest_.size()));
        if (key.empty() || !is_at("=")) fail(start, "this line is neither a heading nor KEY = VALUE");
        skip(1);
        if (key.size() > 1 && key.starts_with('"')) key = key.substr(1, key.size() - 2);
        return {key, value()};
    }

    /// After its `[`.
    Section heading() {
        const std::string_view start = rest_;
        Section section{{document_, word()}};
        while (!take(']')) {
            const std::string_view key = word();
            if (key.empty()) fail(start, "this heading does not end");
            if (take('=')) section.attributes.push_back({key, value()});
        }
        return section;
    }

private:
    [[nodiscard]] bool is_at(std::string_view any) const {
        return !rest_.empty() && any.find(rest_.front()) != std::string_view::npos;
    }

    void skip(std::size_t count) { rest_.remove_prefix(std::min(count, rest_.size())); }

    std::string_view word() {
        const std::string_view found = rest_.substr(0, rest_.find_first_of(" \t\n=[]"));
        skip(found.size());
        return found;
    }

    [[noreturn]] void fail(std::string_view at, std::string problem) const {
        const bool has_conflict = document_.text().content.find("\n<<<<<<< ") != std::string::npos;
        Value(document_, at)
            .fail(std::move(problem), has_conflict ? "finish the merge that left its marks in this file"
                                                   : "mend it, or restore the file as Godot saved it");
    }

    void skip_string() {
        for (std::size_t end = rest_.find('"', 1); end != std::string_view::npos;
             end = rest_.find('"', end + 1)) {
            const std::size_t backslashes = end - 1 - rest_.find_last_not_of('\\', end - 1);
            if (backslashes % 2 == 0) return skip(end + 1);
        }
        fail(rest_, "this string does not end");
    }

    void skip_brackets() {
        const std::string_view start = rest_;
        std::string closers;
        do {
            const char next = peek();
            if (next == '"') {
                skip_string();
                continue;
            }
            if (next == '(' || next == '[' || next == '{') {
                closers += next == '(' ? ')' : static_cast<char>(next + 2);
            } else if (next == ')' || next == ']' || next == '}' || rest_.empty()) {
                if (next != closers.back()) fail(start, "this bracket is not closed");
                closers.pop_back();
            }
            if (closers.size() > limits::nesting)
                Value(document_, rest_)
                    .fail(fmt::format("values nest more than {} deep", limits::nesting), "flatten them");
            skip(1);
        } while (!closers.empty());
    }

    const Document& document_;
    std::string_view rest_;
};

std::string unescaped(std::string_view inner) {
    constexpr std::string_view letters = "btnfr";
    constexpr std::string_view controls = "\b\t\n\f\r";
    std::string text;
    for (std::size_t i = 0; i < inner.size(); ++i) {
        const bool is_escape = inner[i] == '\\' && i + 1 < inner.size();
        const char letter = inner[is_escape ? ++i : i];
        if (is_escape && (letter == 'u' || letter == 'U')) {
            const std::string_view digits = inner.substr(i + 1, letter == 'u' ? 4 : 6);
            std::uint32_t code = 0;
            std::from_chars(digits.data(), digits.data() + digits.size(), code, 16);
            const bool is_character = code > 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
            utf8::append(is_character ? code : 0xFFFD, std::back_inserter(text));
            i += digits.size();
        } else {
            const std::size_t control = is_escape ? letters.find(letter) : std::string_view::npos;
            text += control == std::string_view::npos ? letter : controls[control];
        }
    }
    return text;
}

const Value* last_called(const std::vector<Entry>& entries, std::string_view key) {
    const auto found = std::find_if(entries.rbegin(), entries.rend(),
                                    [key](const Entry& entry) { return entry.key == key; });
    return found == entries.rend() ? nullptr : &found->value;
}

/// Godot takes a number for an id too.
std::string id_of(const Value& value) {
    return value.text().value_or(std::string(value.written()));
}

}  // namespace

Place Value::place() const {
    return document_->text().place_of(written_);
}

void Value::fail(std::string problem, std::string remedy) const {
    throw Error(place(), std::move(problem), std::move(remedy));
}

std::string_view Value::maker() const {
    return written_.ends_with(')') ? written_.substr(0, written_.find_first_of("[(")) : std::string_view();
}

std::vector<Value> Value::items() const {
    const std::string_view name = maker();
    if (name.empty() && !written_.starts_with('[') && !written_.starts_with('{'))
        fail("a list should stand here", save_in_godot);
    std::string_view inner = written_.substr(name.size());
    const bool is_typed = !name.empty() && inner.starts_with('[');
    if (is_typed) inner.remove_prefix(Cursor(*document_, inner).value().written().size());

    std::vector<Value> found;
    Cursor cursor(*document_, inner.substr(1, inner.size() - 2));
    while (cursor.peek() != '\0') {
        found.push_back(cursor.value());
        if (!cursor.take(',')) cursor.take(':');
    }
    return is_typed && found.size() == 1 ? found.front().items() : found;
}

std::optional<std::string> Value::text() const {
    if (maker() == "NodePath" || maker() == "StringName") {
        const std::vector<Value> arguments = items();
        return arguments.empty() ? std::nullopt : arguments.front().text();
    }
    if (!written_.ends_with('"')) return std::nullopt;
    const std::size_t first = written_.find('"') + 1;
    return unescaped(written_.substr(first, written_.size() - 1 - first));
}

bool Value::boolean() const {
    return written_ == "true" || (written_ != "false" && number() != 0);
}

double Value::number() const {
    constexpr double far = limits::coordinate;
    if (const auto plain = parse_number(written_)) return std::clamp(*plain, -far, far);
    if (written_ == "inf") return far;
    if (written_ == "inf_neg" || written_ == "-inf") return -far;
    if (written_ != "nan") fail("a number should stand here", save_in_godot);
    return 0;
}

std::int64_t Value::integer() const {
    const auto whole = parse_integer(written_);
    return whole ? *whole : static_cast<std::int64_t>(number());
}

Vec Value::vec() const {
    const std::vector<Vec> all = points();
    if (all.size() != 1) fail("two numbers should stand here", save_in_godot);
    return all.front();
}

std::vector<Vec> Value::points() const {
    const std::vector<Value> numbers = items();
    if (numbers.size() % 2 != 0) fail("these numbers are not pairs of x and y", save_in_godot);
    std::vector<Vec> all;
    for (std::size_t i = 0; i < numbers.size(); i += 2)
        all.push_back({numbers[i].number(), numbers[i + 1].number()});
    return all;
}

std::vector<std::byte> Value::bytes() const {
    const std::vector<Value> numbers = items();
    if (numbers.size() == 1 && numbers.front().written().starts_with('"')) {
        const std::string_view quoted = numbers.front().written();
        Base64Decoded decoded = from_base64(quoted.substr(1, quoted.size() - 2));
        if (decoded.stray) fail("this is not base64", save_in_godot);
        return std::move(decoded.bytes);
    }
    const int bits = maker() == "PackedByteArray" ? 8 : 32;
    std::vector<std::byte> all;
    for (const Value& item : numbers) {
        const auto word = static_cast<std::uint32_t>(item.integer());
        for (int shift = 0; shift < bits; shift += 8)
            all.push_back(static_cast<std::byte>(word >> shift));
    }
    return all;
}

const Value* Section::attribute(std::string_view key) const {
    return last_called(attributes, key);
}

std::string Section::attribute_text(std::string_view key) const {
    const Value* value = attribute(key);
    return value != nullptr ? value->text().value_or("") : "";
}

const Value* Section::find(std::string_view key) const {
    const Value* value = last_called(entries, key);
    return value != nullptr && !value->is_null() ? value : nullptr;
}

Document::Document(const Text& text, std::string reference) : text_(text), reference_(std::move(reference)) {
    Cursor cursor(*this, text.content);
    sections_.push_back({{*this, std::string_view(text.content).substr(0, 0)}});
    while (cursor.peek() != '\0') {
        if (!cursor.take('[')) {
            sections_.back().entries.push_back(cursor.entry());
            continue;
        }
        const Section& section = sections_.emplace_back(cursor.heading());
        if (const Value* id = section.attribute("id"))
            (section.tag() == "ext_resource" ? external_ : internal_)[id_of(*id)] = sections_.size() - 1;
    }
}

const Section* Document::section(std::string_view tag) const {
    const auto found = std::find_if(sections_.begin(), sections_.end(),
                                    [tag](const Section& each) { return each.tag() == tag; });
    return found == sections_.end() ? nullptr : &*found;
}

const Section* Document::declaration_of(const Value& value) const {
    const std::string_view maker = value.maker();
    if (maker != "ExtResource" && maker != "SubResource") return nullptr;
    const auto& ids = maker == "ExtResource" ? external_ : internal_;
    const std::vector<Value> arguments = value.items();
    const auto found = arguments.empty() ? ids.end() : ids.find(id_of(arguments.front()));
    if (found == ids.end())
        value.fail("no resource of this file has that id",
                   "restore its heading, which a merge may have lost");
    return &sections_[found->second];
}

std::string_view uid_in(std::string_view text) {
    constexpr std::string_view key = "uid=\"";
    if (const std::size_t heading = text.substr(0, 1024).find("[gd_"); heading != std::string_view::npos)
        text = text.substr(0, text.find(']', heading));
    const std::size_t start = text.find(key);
    if (start == std::string_view::npos) return {};
    text.remove_prefix(start + key.size());
    return text.substr(0, text.find('"'));
}

}  // namespace walkbake::godot
