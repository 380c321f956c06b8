#pragma once

#include <walkbake/image/read.hpp>

#include <array>

/// Reading an image by a list of colours.
namespace walkbake {

/// Tells which of some colours a pixel has. Of several within the tolerance it is the nearest, and then the
/// first.
class ColourTable {
public:
    struct Match {
        int colour = 0;   ///< An index, or `size()` for none.
        int nearly = -1;  ///< For none: the colour that the pixel nearly has, if there is one.
        friend bool operator==(Match, Match) = default;
    };

    /// Of `rule`, only the two tolerances and the background count. A pixel nearly has a colour if no channel
    /// differs by more than `margin` beyond the colour tolerance.
    ColourTable(std::vector<Rgba> colours, SolidRule rule, int margin = 0);

    [[nodiscard]] int size() const { return static_cast<int>(colours_.size()); }
    /// False if no pixel with that `value` of red, green or blue has a colour, or nearly has one.
    [[nodiscard]] bool may_match(int channel, int value) const { return near_[channel][value] != 0; }
    [[nodiscard]] Match find(Rgba pixel) const {
        const Word candidates = near_[0][pixel.r] & near_[1][pixel.g] & near_[2][pixel.b];
        return candidates == 0 ? Match{size()} : choose(pixel, candidates);
    }

private:
    [[nodiscard]] Match choose(Rgba pixel, Word candidates) const;

    std::vector<Rgba> colours_;
    SolidRule rule_;
    int reach_;  ///< The tolerance and the margin.
    /// For each value of each channel: bit i % 64 is set if colour i is near it.
    std::array<std::array<Word, 256>, 3> near_ = {};
};

/// Pixels side by side that match alike.
struct ColourRun {
    int begin = 0;
    int end = 0;
    ColourTable::Match match;
    Rgba first;  ///< The pixel at `begin`.
};

using ColourRunVisit = std::function<void(int y, std::span<const ColourRun> runs)>;

/// Gives `visit` each row from the top, as runs that cover it. Never holds a whole non-interlaced PNG.
/// It looks a pixel up only where the colour changes, so the number of colours hardly matters.
void read_colour_runs(const InputFile& file, const ColourTable& table, int threads,
                      const ColourRunVisit& visit);

}  // namespace walkbake
