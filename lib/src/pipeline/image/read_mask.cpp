#include "decoder.hpp"

namespace walkbake::image {
namespace {

using Mode = SolidRule::Mode;

/// Turns a row's lanes into its solid and its faint bits.
class Classifier {
public:
    Classifier(const PixelFormat& format, const SolidRule& rule, int width, const Kernels& kernels)
        : format_(format), rule_(rule), kernels_(kernels), scratch_(words_for(width)), keyed_(scratch_) {
        if (!format.indexed()) {
            may_be_faint_ = format.has_alpha() && rule.tolerance < faint_alpha;
            return;
        }
        for (int value = 0; value < 1 << format.depth; ++value) {
            if (!rule.is_solid(format.palette[value])) continue;
            solid_.values.add(value);
            if (format.palette[value].a > faint_alpha) {
                strong_.values.add(value);
            } else {
                may_be_faint_ = true;
            }
        }
        if (format.depth < 8) {
            tabulate(solid_);
            tabulate(strong_);
        }
    }

    [[nodiscard]] Lanes lanes() const {
        Lanes lanes;
        if (format_.key) return lanes.set();
        if (format_.has_alpha()) lanes.set(format_.alpha_lane());
        if (format_.indexed() || rule_.mode != Mode::alpha || rule_.background) {
            for (int colour = 0; colour < 3; ++colour)
                lanes.set(format_.colour_lane(colour));
        }
        return lanes;
    }

    void find_solid(const Row& row, std::span<Word> bits) {
        if (format_.indexed()) {
            look_up(row, solid_, bits);
        } else {
            find_visible(row, bits);
            if (rule_.background) drop_colour(row, *rule_.background, 0, bits);
            keep_colours(row, bits);
        }
        bits.back() &= low_bits((row.count - 1) % word_bits + 1);
    }

    /// Returns how many there are. If that is none, `bits` may be left as it was.
    int find_faint(const Row& row, std::span<const Word> solid, std::span<Word> bits) {
        if (!may_be_faint_) return 0;
        if (format_.indexed()) {
            look_up(row, strong_, bits);
        } else {
            kernels_.exceeds(row.lanes[format_.alpha_lane()], row.count, faint_alpha, bits.data());
        }
        return kernels_.subtract(solid.data(), bits.data(), static_cast<int>(bits.size()), bits.data());
    }

private:
    /// Some entries of the palette.
    struct Entries {
        ByteSet values;
        std::array<Byte, 256> bits_of_byte =
            {};  ///< For narrow depths: a bit for each pixel packed in a byte.
    };

    void tabulate(Entries& entries) const {
        const int depth = format_.depth;
        for (int byte = 0; byte < 256; ++byte) {
            for (int i = 0; i < 8 / depth; ++i) {
                const int value = (byte >> (8 - depth * (i + 1))) & ((1 << depth) - 1);
                if (entries.values.has(value)) entries.bits_of_byte[byte] |= static_cast<Byte>(1 << i);
            }
        }
    }

    void look_up(const Row& row, const Entries& entries, std::span<Word> bits) const {
        const Byte* bytes = row.lanes[0];
        if (format_.depth == 8) return kernels_.belongs(bytes, row.count, entries.values, bits.data());
        const int pixels_a_byte = 8 / format_.depth;
        for (Word& out : bits) {
            Word word = 0;
            for (int x = 0; x < word_bits; x += pixels_a_byte)
                word |= Word{entries.bits_of_byte[*bytes++]} << x;
            out = word;
        }
    }

    /// Clears the bits of the pixels whose byte in `lane` is not `value`.
    void keep_equal(const Row& row, int lane, Byte value, std::span<Word> bits) {
        kernels_.equals(row.lanes[lane], row.count, value, scratch_.data());
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] &= scratch_[i];
    }

    void find_visible(const Row& row, std::span<Word> bits) {
        if (format_.has_alpha()) {
            const auto tolerance = static_cast<Byte>(rule_.tolerance);
            return kernels_.exceeds(row.lanes[format_.alpha_lane()], row.count, tolerance, bits.data());
        }
        std::fill(bits.begin(), bits.end(), rule_.tolerance < 255 ? ~Word{0} : 0);
        if (!format_.key) return;
        const std::span<Word> keyed = std::span(keyed_).first(bits.size());
        std::fill(keyed.begin(), keyed.end(), ~Word{0});
        for (int lane = 0; lane < format_.lanes(); ++lane)
            keep_equal(row, lane, (*format_.key)[lane], keyed);
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] &= ~keyed[i];
    }

    /// Likewise for those that differ from it by more than `tolerance`.
    void keep_within(const Row& row, int lane, Byte value, int tolerance, std::span<Word> bits) {
        if (tolerance == 0) return keep_equal(row, lane, value, bits);
        const auto keep_beyond = [&](int limit, Word flip) {
            kernels_.exceeds(row.lanes[lane], row.count, static_cast<Byte>(limit), scratch_.data());
            for (std::size_t i = 0; i < bits.size(); ++i)
                bits[i] &= scratch_[i] ^ flip;
        };
        if (value > tolerance) keep_beyond(value - tolerance - 1, 0);
        if (value + tolerance < 255) keep_beyond(value + tolerance, ~Word{0});
    }

    void drop_colour(const Row& row, Rgba colour, int tolerance, std::span<Word> bits) {
        const std::span<Word> keyed = std::span(keyed_).first(bits.size());
        std::copy(bits.begin(), bits.end(), keyed.begin());
        keep_within(row, format_.colour_lane(0), colour.r, tolerance, keyed);
        keep_within(row, format_.colour_lane(1), colour.g, tolerance, keyed);
        keep_within(row, format_.colour_lane(2), colour.b, tolerance, keyed);
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] &= ~keyed[i];
    }

    void keep_listed(const Row& row, std::span<Word> bits) {
        unlisted_.assign(bits.begin(), bits.end());
        drop_colour(row, rule_.colour, rule_.colour_tolerance, unlisted_);
        for (const Rgba colour : rule_.other_colours)
            drop_colour(row, colour, rule_.colour_tolerance, unlisted_);
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] &= ~unlisted_[i];
    }

    void keep_colours(const Row& row, std::span<Word> bits) {
        if (rule_.mode == Mode::alpha) return;
        if (rule_.mode == Mode::colour) return keep_listed(row, bits);
        const int r = format_.colour_lane(0);
        const int g = format_.colour_lane(1);
        const int b = format_.colour_lane(2);
        kernels_.darker(row.lanes[r], row.lanes[g], row.lanes[b], row.count, rule_.threshold,
                        scratch_.data());
        const Word flip = rule_.mode == Mode::light ? ~Word{0} : 0;
        for (std::size_t i = 0; i < bits.size(); ++i)
            bits[i] &= scratch_[i] ^ flip;
    }

    const PixelFormat& format_;
    SolidRule rule_;
    const Kernels& kernels_;
    bool may_be_faint_ = false;
    Entries solid_;
    Entries strong_;  ///< Solid and not faint.
    std::vector<Word> scratch_;
    std::vector<Word> keyed_;
    std::vector<Word> unlisted_;
};

/// Moves the low 32 bits to the even places.
Word spread(Word bits) {
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFF;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FF;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0F;
    bits = (bits | bits << 2) & 0x3333333333333333;
    return (bits | bits << 1) & 0x5555555555555555;
}

/// Sets in `target` the pixels of `row` whose bits are set.
void place(std::span<const Word> bits, const Row& row, Bitmap& target) {
    const std::span<Word> out = target.edit_row(row.y);
    if (row.step == 1) {
        std::copy(bits.begin(), bits.end(), out.begin());
        return;
    }
    const int pixels_a_word = word_bits / row.step;
    for (std::size_t i = 0; i < out.size(); ++i) {
        Word word = window(bits, static_cast<int>(i) * pixels_a_word) & low_bits(pixels_a_word);
        for (int step = row.step; step > 1; step /= 2)
            word = spread(word);
        out[i] |= word << row.x;
    }
}

}  // namespace

ImageMask decode_mask(Decoder& decoder, const MaskReadOptions& options, const Engine& engine) {
    ImageMask result{{Bitmap(decoder.size)}, 0, options.keep_faint ? Bitmap(decoder.size) : Bitmap()};
    Classifier classifier(decoder.format, options.rule, decoder.size.w, *engine.kernels);
    std::vector<Word> solid;
    std::vector<Word> faint;
    constexpr std::int64_t pixels_a_report = 1 << 22;
    std::int64_t done = 0;
    std::int64_t reported = 0;
    decoder.decode(classifier.lanes(), engine, [&](const Row& row) {
        solid.resize(words_for(row.count));
        faint.resize(solid.size());
        classifier.find_solid(row, solid);
        place(solid, row, result.mask.solid);
        const int faint_pixels = classifier.find_faint(row, solid, faint);
        if (faint_pixels > 0 && options.keep_faint) place(faint, row, result.faint);
        result.faint_pixels += faint_pixels;

        done += row.count;
        if (options.progress && (done - reported >= pixels_a_report || done == decoder.size.area())) {
            reported = done;
            options.progress(static_cast<double>(done) / static_cast<double>(decoder.size.area()));
        }
    });
    return result;
}

}  // namespace walkbake::image

namespace walkbake {

ImageMask read_mask(const InputFile& file, const MaskReadOptions& options) {
    return image::decode_mask(*image::open_image(file), options, {.threads = options.threads});
}

Mask mask_of(const Image& image, const SolidRule& rule) {
    Mask mask{Bitmap(image.size)};
    if (image.pixels.empty()) return mask;
    const image::PixelFormat format{.channels = 4};
    const image::Kernels& kernels = image::best_kernels();
    image::Classifier classifier(format, rule, image.size.w, kernels);
    image::LaneSplitter splitter(image.size.w, format, classifier.lanes(), kernels);
    for (int y = 0; y < image.size.h; ++y) {
        classifier.find_solid(splitter.split(y, image.row(y).data()), mask.solid.edit_row(y));
    }
    return mask;
}

}  // namespace walkbake
