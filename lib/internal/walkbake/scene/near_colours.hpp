#pragma once

#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

namespace walkbake {

/// The pixels that would mean something else if a colour that they nearly have were exact.
struct NearColours {
    struct Sample {
        Point at;
        Rgba found;
        Rgba meant;
    };

    Bitmap pixels;                ///< Of the map, or empty if there are none.
    std::vector<Sample> samples;  ///< The start of some of their runs.
};

/// Reads the layers that go by colours and state no colour tolerance. The smoothed edge of a shape is left
/// out.
[[nodiscard]] NearColours find_near_colours(Session& session, const Scene& scene, Size map);

}  // namespace walkbake
