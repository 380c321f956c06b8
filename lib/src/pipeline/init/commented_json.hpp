#pragma once

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::init {

/// JSON with comments, a line at a time.
class CommentedJson {
public:
    [[nodiscard]] const std::string& text() const { return text_; }

    /// Wrapped at the line's width. A name in `text` is quoted, and so holds no line feed.
    void comment(std::string_view text) {
        constexpr std::size_t width = 110;
        while (!text.empty()) {
            const std::size_t room = width - indent_.size();
            const std::size_t end = text.size() <= room ? text.size() : text.substr(0, room).rfind(' ');
            line("// " + std::string(text.substr(0, end)));
            text = trim(text.substr(std::min(end, text.size())));
        }
    }

    void line(const std::string& text) {
        if (text.starts_with(']') || text.starts_with('}')) indent_.resize(indent_.size() - 2);
        text_ += text.empty() ? "\n" : indent_ + text + "\n";
        if (!text.starts_with("//") && (text.ends_with('[') || text.ends_with('{'))) indent_ += "  ";
    }

    /// A key of the file, with its comment.
    void entry(std::string_view why, std::string_view key, const std::string& value) {
        comment(why);
        line(fmt::format("\"{}\": {},", key, value));
        line("");
    }

    void gates_example() {
        comment("A locked door counts as open until it is a gate, such as:");
        line(R"(// "gates": [{"objects": {"type": "lock"}, "opened_by": {"type": "key"}}],)");
        line("");
    }

private:
    std::string text_;
    std::string indent_;
};

}  // namespace walkbake::init
