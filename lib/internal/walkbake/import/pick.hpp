#pragma once

#include <walkbake/import/pattern.hpp>
#include <walkbake/import/piece.hpp>

#include <span>

/// The one matcher behind points, gates, links, terrain rules and `--where`.
namespace walkbake {

/// The tiles or objects that meet every test.
struct Pick {
    enum class Key : std::uint8_t {
        type,
        name,
        id,
        layer,
        level,
        tile,
        tileset,
        visible,
        field,
        property,  ///< A field, or else a name or a type, as `--where` knows them.
    };

    struct Test {
        Key key = Key::field;
        Pattern field = {};                ///< Which fields or properties, for those two keys.
        std::vector<Pattern> any_of = {};  ///< If empty, it must have no value.

        /// The key or the field, as a user writes it.
        [[nodiscard]] std::string label() const;
        [[nodiscard]] bool takes(std::string_view value) const;
    };

    /// Reads fields out of the text of other fields, by the first of `patterns` that fits.
    struct Parse {
        Pattern field;
        std::vector<Pattern> patterns;
    };

    std::vector<Test> tests = {};
    std::vector<Parse> parses = {};
    /// A field that a piece lacks is looked up in its tileset, its layer and that layer's groups, and a group
    /// counts as a layer of all that it holds.
    bool inherits = false;
    bool all = false;       ///< Several may match.
    bool optional = false;  ///< None need match.
    bool area = false;      ///< A point keeps its object's shape.
    Point offset = {};      ///< Pixels from an object to its point, gate or link.
    Place place = {};
    bool of_tiles = false;  ///< It matches groups of tiles, and no other objects.
    bool nearest = false;   ///< Of several matches, a link lands on the one nearest to its way back.
    bool beside = false;    ///< A link lands on the nearest ground, where the match itself has none.
};

/// One way in which a piece meets a pick.
struct Match {
    const Piece* piece = nullptr;
    bool inherits = false;
    Pattern::Fields read = {};  ///< What `parse` found.
};

[[nodiscard]] Pick read_pick(const Json& json);
/// `PROPERTY=VALUE`.
[[nodiscard]] Pick read_condition(std::string_view condition, const Place& place);
/// `{"id": "7"}`, for people.
[[nodiscard]] std::string to_string(const Pick& pick);

/// The values that `test` looks at.
[[nodiscard]] std::vector<std::string_view> values_for(const Pick::Test& test, const Piece& piece,
                                                       bool inherits);
[[nodiscard]] bool passes(const Pick::Test& test, const Piece& piece, bool inherits);
/// None or one, unless the pick parses: then one for each value that is read.
[[nodiscard]] std::vector<Match> matches_of(const Pick& pick, const Piece& piece);
/// The same, but only for the sort of object that the pick is `of`.
[[nodiscard]] std::vector<Match> matches_of_object(const Pick& pick, const MapObject& object);
/// False if nothing in `layer` can match, whatever it holds.
[[nodiscard]] bool may_match_in(const Pick& pick, const std::shared_ptr<const LayerInfo>& layer);
/// A value that `pick` was surely meant to parse, and cannot.
[[nodiscard]] std::optional<std::string> misfit_in(const Pick& pick, const Piece& piece);
/// A remedy for a pick that matches none of `pieces`: what they have, for the first test that none gets past.
[[nodiscard]] std::string hint_for(const Pick& pick, std::span<const Piece* const> pieces);

}  // namespace walkbake
