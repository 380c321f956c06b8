#pragma once

#include <walkbake/init/init.hpp>

namespace walkbake::init {

/// Which pixels of an image are probably meant to be solid. What `given` says is kept.
/// Throws if the image is one flat opaque colour and `given` names no mode.
[[nodiscard]] LayerProposal propose_layer(const InputFile& image, const SolidChoice& given);

}  // namespace walkbake::init
