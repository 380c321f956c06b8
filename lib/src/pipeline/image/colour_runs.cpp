#include "decoder.hpp"

#include <walkbake/image/colour_runs.hpp>

namespace walkbake::image {
namespace {

/// Cuts whole rows into runs.
class RunCutter {
public:
    RunCutter(const PixelFormat& format, int width, const ColourTable& table)
        : format_(format), table_(table), width_(width), bytes_(format.lane_bytes(width)),
          changed_(bytes_ + slack), ends_(words_for(bytes_)), runs_(width + 1) {
        for (int value = 0; format.indexed() && value < 1 << format.depth; ++value)
            of_palette_[value] = table.find(format.palette[value]);
    }

    /// Valid until the next call.
    [[nodiscard]] std::span<const ColourRun> cut(const Row& row) {
        find_ends(row);
        count_ = 0;
        if (!format_.indexed()) {
            for_each_stretch([&](int begin, int /*end*/) {
                const Rgba pixel = format_.pixel_at(row.lanes, begin);
                begin_run(begin, table_.find(pixel), pixel);
            });
        } else if (format_.depth == 8) {
            for_each_stretch([&](int begin, int /*end*/) { begin_value(begin, row.lanes[0][begin]); });
        } else {
            for_each_stretch([&](int begin, int end) { unpack(row.lanes[0][begin], begin, end); });
        }
        runs_[count_ - 1].end = width_;
        return std::span(runs_).first(count_);
    }

private:
    /// Marks each byte of a lane that differs from the next, in any lane.
    void find_ends(const Row& row) {
        Byte* __restrict const changed = changed_.data();
        const int count = bytes_;
        std::fill_n(changed, count, Byte{0});
        for (const Byte* lane : row.lanes) {
            for (int x = 0; lane != nullptr && x < count; ++x)
                changed[x] |= static_cast<Byte>(lane[x] ^ lane[x + 1]);
        }
        changed[count - 1] = 1;
        best_kernels().exceeds(changed, count, 0, ends_.data());
        ends_.back() &= low_bits((count - 1) % word_bits + 1);
    }

    /// Calls `visit(begin, end)` for each stretch of equal bytes.
    template <class Visit>
    void for_each_stretch(Visit visit) const {
        int begin = 0;
        for (std::size_t i = 0; i < ends_.size(); ++i) {
            for (Word ends = ends_[i]; ends != 0; ends &= ends - 1) {
                const int end = static_cast<int>(i) * word_bits + std::countr_zero(ends) + 1;
                visit(begin, end);
                begin = end;
            }
        }
    }

    /// For the bytes from `begin` to `end`, which all are `byte` and hold several pixels each.
    void unpack(int byte, int begin, int end) {
        const int depth = format_.depth;
        const int largest = (1 << depth) - 1;
        const int first = begin * (8 / depth);
        if (byte == (byte & largest) * (255 / largest)) return begin_value(first, byte & largest);
        for (int x = first; x < std::min(end * (8 / depth), width_); ++x)
            begin_value(x, (byte >> (8 - depth - (x * depth & 7))) & largest);
    }

    void begin_value(int x, int value) { begin_run(x, of_palette_[value], format_.palette[value]); }

    void begin_run(int x, ColourTable::Match match, Rgba pixel) {
        if (count_ > 0) {
            if (runs_[count_ - 1].match == match) return;
            runs_[count_ - 1].end = x;
        }
        runs_[count_++] = {x, x, match, pixel};
    }

    const PixelFormat& format_;
    const ColourTable& table_;
    int width_;
    int bytes_;  ///< In a lane.
    std::array<ColourTable::Match, 256> of_palette_ = {};
    std::vector<Byte> changed_;
    std::vector<Word> ends_;
    std::vector<ColourRun> runs_;
    std::size_t count_ = 0;
};

}  // namespace
}  // namespace walkbake::image

namespace walkbake {

ColourTable::ColourTable(std::vector<Rgba> colours, SolidRule rule)
    : colours_(std::move(colours)), rule_(std::move(rule)) {
    const int reach = rule_.colour_tolerance + near_colour_distance;
    for (int i = 0; i < size(); ++i) {
        const std::array<int, 3> channels{colours_[i].r, colours_[i].g, colours_[i].b};
        for (int c = 0; c < 3; ++c)
            for (int value = std::max(0, channels[c] - reach); value <= std::min(255, channels[c] + reach);
                 ++value)
                near_[c][value] |= Word{1} << (i % word_bits);
    }
}

ColourTable::Match ColourTable::choose(Rgba pixel, Word candidates) const {
    if (pixel.a <= rule_.tolerance || rule_.is_background(pixel)) return {size()};
    std::pair nearest(rule_.colour_tolerance + near_colour_distance + 1, -1);
    for (; candidates != 0; candidates &= candidates - 1)
        for (int i = std::countr_zero(candidates); i < size(); i += word_bits)
            nearest = std::min(nearest, {SolidRule::distance(pixel, colours_[i]), i});
    return nearest.first <= rule_.colour_tolerance ? Match{nearest.second} : Match{size(), nearest.second};
}

void read_colour_runs(const InputFile& file, const ColourTable& table, int threads,
                      const ColourRunVisit& visit) {
    const std::unique_ptr<image::Decoder> decoder = image::open_image(file);
    const image::Engine engine{.threads = threads};
    const int width = decoder->size.w;
    if (!decoder->interlaced) {
        image::RunCutter cutter(decoder->format, width, table);
        return decoder->decode(decoder->format.colour_lanes(), engine,
                               [&](const image::Row& row) { visit(row.y, cutter.cut(row)); });
    }
    const image::PixelFormat rgba{.channels = 4};
    image::RunCutter cutter(rgba, width, table);
    image::LaneSplitter splitter(width, rgba, rgba.colour_lanes(), *engine.kernels);
    image::decode_colours(*decoder, engine, [&](int y, std::span<const Rgba> row) {
        visit(y, cutter.cut(splitter.split(y, row.data())));
    });
}

}  // namespace walkbake
