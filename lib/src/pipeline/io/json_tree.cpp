// The only user of nlohmann_json, whose header is slow to compile and whose own tree forgets places.
#include "json_tree.hpp"

#include <walkbake/core/limits.hpp>
#include <walkbake/io/strings.hpp>

#include <nlohmann/json.hpp>

namespace walkbake {
namespace {

constexpr auto npos = std::string_view::npos;

/// One past the string whose opening quote is at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start) {
    std::size_t i = start + 1;
    while (i < text.size() && text[i] != '"')
        i += text[i] == '\\' ? 2 : 1;
    return std::min(i + 1, text.size());
}

/// Strict JSON with every byte where it was: comments and trailing commas become spaces.
std::string without_leniencies(std::string text) {
    std::size_t comma = npos;  // One that follows a value, with nothing after it yet.
    char previous = '[';
    for (std::size_t i = 0; i < text.size();) {
        const char c = text[i];
        if (c == '/' && (text[i + 1] == '/' || text[i + 1] == '*')) {
            const bool block = text[i + 1] == '*';
            const std::size_t close = text.find(block ? "*/" : "\n", i + 2);
            if (block && close == npos) break;
            for (const std::size_t end = block ? close + 2 : std::min(close, text.size()); i < end; ++i)
                text[i] = ' ';
        } else if (c == '\xC2' && text[i + 1] == '\xA0') {  // A no-break space, as pasted from a web page.
            text[i] = text[i + 1] = ' ';
        } else if (c == ' ' || c == '\n' || c == '\t' || c == '\r') {
            ++i;
        } else {
            if ((c == ']' || c == '}') && comma != npos) text[comma] = ' ';
            comma = c == ',' && previous != '[' && previous != '{' && previous != ',' ? i : npos;
            previous = c;
            i = c == '"' ? end_of_string(text, i) : i + 1;
        }
    }
    return text;
}

/// Takes nlohmann's events. It tells no places, so this follows along in the text, token by token.
class TreeBuilder {
public:
    TreeBuilder(JsonTree& tree, std::string_view strict) : tree_(tree), text_(strict) {}

    bool null() { return add_scalar(Json::Kind::null, 0); }
    bool boolean(bool value) { return add_scalar(Json::Kind::boolean, value ? 1 : 0); }
    bool number_integer(std::int64_t value) {
        return add_scalar(Json::Kind::number, static_cast<double>(value));
    }
    bool number_unsigned(std::uint64_t value) {
        return add_scalar(Json::Kind::number, static_cast<double>(value));
    }
    bool number_float(double value, const std::string&) { return add_scalar(Json::Kind::number, value); }
    static bool binary(nlohmann::json::binary_t&) { return false; }
    bool string(const std::string& value) {
        add(Json::Kind::string).string = {static_cast<std::uint32_t>(tree_.strings.size()),
                                          static_cast<std::uint32_t>(value.size())};
        tree_.strings += value;
        cursor_ = end_of_string(text_, cursor_);
        return true;
    }
    bool key(const std::string& name) { return after_key_ = string(name); }
    bool start_object(std::size_t) { return open(Json::Kind::object); }
    bool start_array(std::size_t) { return open(Json::Kind::array); }
    bool end_object() { return refuse_repeated_key(close()); }
    bool end_array() {
        close();
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const std::exception& error) {
        skip_to_token();
        if (cursor_ == text_.size()) {
            if (tree_.nodes.empty())
                throw Error({tree_.text.file}, "the file holds no JSON", "check that it was saved");
            throw Error(tree_.text.place_at(text_.find_last_not_of(" \n\t") + 1), "the JSON ends too early",
                        "close every bracket, or check that the file was saved whole");
        }
        // Its messages read "... syntax error while parsing value - unexpected ']'; expected ...".
        std::string_view reason = error.what();
        reason.remove_prefix(reason.find(" - ") != npos ? reason.find(" - ") + 3 : reason.find("] ") + 2);
        const bool in_string = reason.starts_with("invalid string");
        reason = reason.substr(0, std::min(reason.find("; last read"), std::size_t{120}));
        const char* remedy = in_string ? R"(close the quotes on this line, and write a backslash as \\ or /)"
                             : reason.starts_with("invalid literal")
                                 ? "put text and keys in straight double quotes"
                                 : "look for a missing or stray comma, colon or bracket just before";
        throw Error(tree_.text.place_at(in_string ? position - 1 : cursor_),
                    "not valid JSON: " + std::string(reason), remedy);
    }

private:
    void skip_to_token() { cursor_ = std::min(text_.find_first_not_of(" \n\t\r,:", cursor_), text_.size()); }

    JsonTree::Node& add(Json::Kind kind) {
        skip_to_token();
        tree_.nodes.push_back(
            {kind, std::exchange(after_key_, false), static_cast<std::uint32_t>(cursor_), {}});
        return tree_.nodes.back();
    }

    bool add_scalar(Json::Kind kind, double value) {
        add(kind).number = value;
        cursor_ = std::min(text_.find_first_of(",]} \n\t\r\"", cursor_), text_.size());
        return true;
    }

    bool open(Json::Kind kind) {
        open_.push_back(static_cast<std::uint32_t>(tree_.nodes.size()));
        add(kind);
        if (open_.size() > limits::nesting)
            throw Error(tree_.text.place_at(cursor_), "the JSON is nested more than 128 deep", "flatten it");
        ++cursor_;
        return true;
    }

    std::uint32_t close() {
        const std::uint32_t container = open_.back();
        open_.pop_back();
        tree_.nodes[container].end = static_cast<std::uint32_t>(tree_.nodes.size());
        skip_to_token();
        ++cursor_;
        return container;
    }

    bool refuse_repeated_key(std::uint32_t object) {
        keys_.clear();
        tree_.for_each_child(
            object, [&](std::uint32_t value) { keys_.emplace_back(tree_.string_of(value - 1), value - 1); });
        std::sort(keys_.begin(), keys_.end());
        for (std::size_t i = 1; i < keys_.size(); ++i)
            if (keys_[i].first == keys_[i - 1].first)
                throw Error(tree_.text.place_at(tree_.nodes[keys_[i].second].offset),
                            "the key " + quote(keys_[i].first) + " is given twice",
                            "keep one, or rename the other");
        return true;
    }

    JsonTree& tree_;
    std::string_view text_;
    std::size_t cursor_ = 0;
    bool after_key_ = false;
    std::vector<std::uint32_t> open_;
    std::vector<std::pair<std::string_view, std::uint32_t>> keys_;
};

}  // namespace

Json Json::parse(Text text) {
    const auto tree = std::make_shared<JsonTree>(JsonTree{std::move(text)});
    const std::string strict = without_leniencies(tree->text.content);
    TreeBuilder builder(*tree, strict);
    nlohmann::json::sax_parse(strict, &builder);
    return {tree, 0};
}

}  // namespace walkbake
