#pragma once

#include <walkbake/core/result.hpp>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace walkbake {

/// Where in a user's input something is. Every part is optional.
struct Place {
    std::string file = {};  ///< As the user would write it.
    int line = 0;           ///< From 1; 0 if unknown.
    int column = 0;         ///< In bytes from 1; 0 if unknown.
    std::string text = {};  ///< That line, to show with a caret under `column`.
    int text_start = 0;     ///< Bytes left out before `text`, where the line is long.

    /// The place of byte `offset` in `line_text`, which is line number `line`.
    [[nodiscard]] static Place in_line(std::string file, int line, std::string_view line_text,
                                       std::size_t offset);
};

/// How a message about `place` starts: `level.json:12: `, or as much of that as is known.
[[nodiscard]] std::string prefix_of(const Place& place);

/// The one exception of the pipeline. `what()` reads like
/// `level.json:12: unknown key "tolerence"; did you mean "tolerance"?`, then the line and a caret.
class Error : public std::runtime_error {
public:
    /// `problem` and `remedy` start in lower case and have no full stop.
    Error(Place place, std::string problem, std::string remedy);

    [[nodiscard]] const Place& place() const { return place_; }
    [[nodiscard]] const std::string& problem() const { return problem_; }
    [[nodiscard]] const std::string& remedy() const { return remedy_; }

private:
    Place place_;
    std::string problem_;
    std::string remedy_;
};

/// The value of a runtime call, or its failure as an `Error`.
template <class T>
[[nodiscard]] T value_or_throw(Result<T> result, const Place& place, const std::string& remedy) {
    if (!result) throw Error(place, result.failure().message, remedy);
    return *std::move(result);
}

/// Throws unless a map or image of this size is within the limits.
void require_map_size(std::int64_t width, std::int64_t height, const Place& place);

}  // namespace walkbake
