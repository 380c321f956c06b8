#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace walkbake::godot {

struct Token {
    enum class Kind : std::uint8_t {
        end,
        word,
        number,
        string,  ///< Without its quotes.
        path,    ///< Likewise for `^"a/b"`.
        node,    ///< `$a/b` without its `$`, or `%a`.
        symbol,
    };

    Kind kind = Kind::end;
    std::string_view text = {};
    bool starts_line = false;

    [[nodiscard]] bool is(std::string_view written) const {
        return text == written && (kind == Kind::word || kind == Kind::symbol || kind == Kind::number);
    }
    /// In lower case and without underscores, so that GDScript and C# spell a name alike.
    [[nodiscard]] std::string plain() const;
};

/// GDScript or C#, as far as names, literals and brackets go. It refuses nothing.
class Tokens {
public:
    /// `source` must outlive it.
    Tokens(std::string_view source, bool is_c_sharp);

    [[nodiscard]] std::size_t size() const { return tokens_.size(); }
    /// Of kind `end` before the first and past the last.
    [[nodiscard]] const Token& operator[](std::size_t i) const { return i < size() ? tokens_[i] : end_; }
    /// The first of `wanted` in the few tokens from `first` on, or else `size()`.
    [[nodiscard]] std::size_t find(std::size_t first, std::initializer_list<std::string_view> wanted) const;
    /// Where the value starts that the variable at `i` is first given, through other variables too. `i`
    /// itself if it is given none.
    [[nodiscard]] std::size_t value_of(std::size_t i) const;

    /// No declaration or call that matters here has more tokens.
    static constexpr std::size_t few = 64;

private:
    void bind_names();

    std::vector<Token> tokens_;
    Token end_{Token::Kind::end, {}, true};
    std::map<std::string_view, std::size_t> values_;
};

}  // namespace walkbake::godot
