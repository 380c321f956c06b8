#pragma once

#include <walkbake/space/body.hpp>

namespace walkbake {

/// A sprite of the pixels whose centres lie in a box whose shorter sides are half circles.
[[nodiscard]] Result<Body> capsule_body(Size size);

}  // namespace walkbake
