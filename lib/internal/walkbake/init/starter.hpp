#pragma once

#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/store/contents.hpp>

/// A level file to start from, suggested by a look at the art.
namespace walkbake {

struct StarterOptions {
    std::optional<std::string> file;  ///< By default beside the first image, and named after it.
    bool replace = false;             ///< Without this, a file that is already there is an error.
    SolidChoice solid;                ///< What is set here is not guessed.
    std::optional<std::string> body;  ///< A shape or a sprite.
    std::optional<int> cell_size;
};

struct StarterLayer {
    std::string image;  ///< As the level file names it.
    SolidRule rule;
    std::string reason;  ///< Whole sentences.
};

struct Starter {
    std::string file;
    Size size;
    std::int64_t solid_pixels = 0;
    std::vector<StarterLayer> layers;
    std::string body;  ///< As the level file names it.
    int cell_size = 0;
    std::vector<NamedPoint> points;  ///< Two that the body can walk between; none if it fits in no cell.
};

/// Writes a commented level file for the layers `images` through `session`. Reads each twice, as a stream.
[[nodiscard]] Starter write_starter(Session& session, std::span<const std::string> images,
                                    const StarterOptions& options);

/// The mode of `rule` as users write it: `alpha`, `dark`, `light` or `#RRGGBB`.
[[nodiscard]] std::string solid_name(const SolidRule& rule);

}  // namespace walkbake
