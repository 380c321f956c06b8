#include "decoder.hpp"

#include <walkbake/image/colour_runs.hpp>

#include <algorithm>

namespace walkbake::image {
namespace {

/// Cuts whole rows into runs.
class RunCutter {
public:
    RunCutter(const PixelFormat& format, int width, const ColourTable& table)
        : format_(format), table_(table), width_(width), bytes_(format.lane_bytes(width)),
          changed_(bytes_ + slack), ends_(words_for(bytes_)), candidates_(ends_), scratch_(ends_),
          runs_(width + 1) {
        for (int value = 0; format.indexed() && value < 1 << format.depth; ++value)
            of_palette_[value] = table.find(format.palette[value]);
        for (int channel = 0; channel < 3; ++channel)
            for (int value = 0; value < 256; ++value)
                if (table.may_match(channel, value)) matching_[channel].add(value);
    }

    /// Valid until the next call.
    [[nodiscard]] std::span<const ColourRun> cut(const Row& row) {
        find_ends(row);
        count_ = 0;
        if (!format_.indexed()) {
            drop_idle_ends(row);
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
        std::array<const Byte*, max_lanes> lanes;
        lanes.fill(row.lanes[0]);
        const auto last = std::remove_copy(row.lanes.begin(), row.lanes.end(), lanes.begin(), nullptr);
        mark_changes(lanes.data(), 0);
        if (last - lanes.begin() > 4) mark_changes(lanes.data() + 4, 0xFF);
        changed_[bytes_ - 1] = 1;
        kernels_.exceeds(changed_.data(), bytes_, 0, ends_.data());
        ends_.back() &= low_bits((bytes_ - 1) % word_bits + 1);
    }

    /// For four lanes at once. `kept` are the bits of the earlier marks that stay.
    void mark_changes(const Byte* const* lanes, Byte kept) {
        Byte* __restrict const changed = changed_.data();
        const auto [a, b, c, d] = std::array{lanes[0], lanes[1], lanes[2], lanes[3]};
        const int count = bytes_;
        for (int x = 0; x < count; ++x)
            changed[x] = static_cast<Byte>((changed[x] & kept) | (a[x] ^ a[x + 1]) | (b[x] ^ b[x + 1]) |
                                           (c[x] ^ c[x + 1]) | (d[x] ^ d[x + 1]));
    }

    /// In grainy art most pixels differ from the next. Where neither can match, that ends no run.
    void drop_idle_ends(const Row& row) {
        const int words = static_cast<int>(ends_.size());
        std::fill(candidates_.begin(), candidates_.end(), Word{0});
        const int ends = kernels_.subtract(ends_.data(), candidates_.data(), words, scratch_.data());
        if (ends < width_ / 16) return;
        std::fill(candidates_.begin(), candidates_.end(), ~Word{0});
        for (int channel = 0; channel < 3; ++channel) {
            kernels_.belongs(row.lanes[format_.colour_lane(channel)], width_, matching_[channel],
                             scratch_.data());
            for (int i = 0; i < words; ++i)
                candidates_[i] &= scratch_[i];
        }
        for (int i = 0; i < words; ++i)
            ends_[i] &= candidates_[i] | window(candidates_, i * word_bits + 1);
        ends_.back() |= Word{1} << (width_ - 1) % word_bits;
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
    const Kernels& kernels_ = best_kernels();
    int width_;
    int bytes_;  ///< In a lane.
    std::array<ColourTable::Match, 256> of_palette_ = {};
    std::array<ByteSet, 3> matching_ = {};  ///< The values of red, green and blue that may match.
    std::vector<Byte> changed_;
    std::vector<Word> ends_;
    std::vector<Word> candidates_;
    std::vector<Word> scratch_;
    std::vector<ColourRun> runs_;
    std::size_t count_ = 0;
};

}  // namespace
}  // namespace walkbake::image

namespace walkbake {

ColourTable::ColourTable(std::vector<Rgba> colours, SolidRule rule, int margin)
    : colours_(std::move(colours)), rule_(std::move(rule)), reach_(rule_.colour_tolerance + margin) {
    for (int i = 0; i < size(); ++i) {
        const std::array<int, 3> channels{colours_[i].r, colours_[i].g, colours_[i].b};
        for (int c = 0; c < 3; ++c)
            for (int value = std::max(0, channels[c] - reach_); value <= std::min(255, channels[c] + reach_);
                 ++value)
                near_[c][value] |= Word{1} << (i % word_bits);
    }
}

ColourTable::Match ColourTable::choose(Rgba pixel, Word candidates) const {
    if (pixel.a <= rule_.tolerance || rule_.is_background(pixel)) return {size()};
    std::pair nearest(reach_ + 1, -1);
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
