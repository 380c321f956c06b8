#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/scene/rules.hpp>
#include <walkbake/space/body.hpp>

#include <memory>
#include <variant>

namespace walkbake {

/// Text that is one JSON value.
struct RawJson {
    std::string text;
};

/// A key that only some rules' findings have, such as `short_by`. An empty value is JSON's null.
struct Detail {
    using Value =
        std::variant<std::monostate, int, double, std::string, Point, std::vector<std::string>, RawJson>;

    std::string key;
    Value value;
};

/// One thing that is wrong with a map.
struct Finding {
    /// A pixel of another of the world's maps, and its vantage.
    struct Elsewhere {
        std::size_t map = 0;
        Point at;
        std::optional<Point> vantage;
    };

    std::string rule;
    Severity severity = Severity::error;
    std::string message;  ///< One sentence without a full stop. It holds users' names as they are.
    std::string file;     ///< The map's.
    std::string body;
    Point at;   ///< The pixel to look at.
    Rect area;  ///< What a close-up must show. It holds `at`.
    std::vector<Detail> details;
    std::vector<Point> route;  ///< Turning points, where a way is part of the finding.

    Place place;  ///< Where the rule is written; just the map's file if it is not.
    /// What tells it from the rule's other findings for this body, wherever `at` moves to.
    /// Empty if only its place does.
    std::string subject;
    std::shared_ptr<const Body> figure;  ///< The body to draw, if any,
    Point figure_at;                     ///< and its position.
    Point origin = {};  ///< What reports call the pixel (0,0). All positions here count from the top left.
    /// For the viewer: the pixel next to it on the side that play comes from, and the keys of
    /// `World::play` that are reached by then. Either may be unset.
    std::optional<Point> vantage = {};
    std::shared_ptr<const std::vector<std::uint32_t>> keys_reached = {};
    std::string level = {};  ///< In a map that was joined of several, the one that holds `at`.
    bool is_note = false;    ///< It only tells of a change, and never fails. Its severity is `warning`.
    std::optional<Elsewhere> cause = {};  ///< For the viewer: where the way to a map is cut.

    /// The detail called `key`, if there is one and it holds a `T`.
    template <class T>
    [[nodiscard]] std::optional<T> detail(std::string_view key) const {
        for (const Detail& each : details)
            if (each.key == key && std::holds_alternative<T>(each.value)) return std::get<T>(each.value);
        return std::nullopt;
    }
    /// The names under `key`, be it one or a list.
    [[nodiscard]] std::vector<std::string> names(std::string_view key) const;
};

/// `off`, `warning` or `error`.
[[nodiscard]] std::string to_string(Severity severity);
/// `note`, `warning` or `error`.
[[nodiscard]] std::string severity_of(const Finding& finding);

/// Writes the fields of `finding`, as the report has them, into an open object.
void write_fields(JsonWriter& json, const Finding& finding);

}  // namespace walkbake
