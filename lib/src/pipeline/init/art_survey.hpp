#pragma once

#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/input.hpp>

namespace walkbake::exports {

struct Suggestion {
    SolidRule rule;
    std::string reason;  ///< Whole sentences.
};

/// Which pixels of an image are probably meant to be solid. What `given` says is kept.
/// Throws if the image is one flat opaque colour and `given` names no mode.
[[nodiscard]] Suggestion suggest_solid_rule(const InputFile& image, const SolidChoice& given);

}  // namespace walkbake::exports
