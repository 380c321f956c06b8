#pragma once

#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/error.hpp>

#include <algorithm>
#include <memory>
#include <vector>

namespace walkbake {

struct Traits;

/// What the colours of a painted image mean.
struct Legend {
    struct Meaning {
        bool is_solid = false;
        std::optional<double> cost = {};
        std::shared_ptr<const Traits> object = {};  ///< Set if each blob of the colour is an object.
        bool is_optional = false;                   ///< No pixel need have the colour.
        Place place = {};

        /// Whether it is just `solid` or `open`.
        [[nodiscard]] bool is_plain() const { return !cost && !object; }
    };

    std::vector<Rgba> colours;
    std::vector<Meaning> meanings;  ///< One for each colour, and then one for every other pixel.

    [[nodiscard]] bool paints_walls(bool inverted) const {
        return std::any_of(meanings.begin(), meanings.end(), [inverted](const Meaning& meaning) {
            return meaning.is_plain() && meaning.is_solid != inverted;
        });
    }

    /// Whether a pixel that loses that colour comes to mean something else.
    [[nodiscard]] bool stands_out(std::size_t colour) const {
        const Meaning& own = meanings[colour];
        const Meaning& rest = meanings.back();
        return own.is_solid != rest.is_solid || own.cost != rest.cost || own.object != rest.object;
    }
};

}  // namespace walkbake
