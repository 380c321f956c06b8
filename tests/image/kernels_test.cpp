#include "makers.hpp"
#include "pipeline/image/run_inflater.hpp"
#include "support/catch.hpp"

#include <zlib.h>

namespace walkbake::test {

using image::Byte;

namespace {

/// Literals of very unequal frequency, which need long codes, and repeats at every kind of distance.
std::vector<Byte> repetitive_bytes(Random& random, std::size_t count) {
    std::vector<Byte> bytes = {0};
    while (bytes.size() < count) {
        for (int i = random.between(0, 30); i > 0; --i)
            bytes.push_back(std::countr_zero(random.next()) * 16 + random.between(0, 3));
        const int distance = random.between(1, std::min<int>(bytes.size(), random.percent(70) ? 20 : 33000));
        for (int i = random.between(0, 1 << random.between(2, 10)); i > 0; --i)
            bytes.push_back(bytes[bytes.size() - distance]);
    }
    return bytes;
}

/// With a change of level and strategy every so often, which gives blocks of all three kinds.
std::vector<Byte> deflated(Random& random, std::vector<Byte> bytes) {
    std::vector<Byte> packed(2 * bytes.size() + 1000);
    z_stream stream = {};
    deflateInit2(&stream, 6, Z_DEFLATED, 15, 8, Z_DEFAULT_STRATEGY);
    stream.next_in = bytes.data();
    stream.next_out = packed.data();
    stream.avail_out = packed.size();
    while (stream.total_in < bytes.size()) {
        deflateParams(&stream, random.between(0, 7), random.between(Z_DEFAULT_STRATEGY, Z_FIXED));
        stream.avail_in = std::min<std::size_t>(random.between(1, 60'000), bytes.size() - stream.total_in);
        deflate(&stream, random.percent(30) ? Z_SYNC_FLUSH : Z_BLOCK);
    }
    deflate(&stream, Z_FINISH);
    packed.resize(stream.total_out);
    deflateEnd(&stream);
    return packed;
}

/// Through buffers of random sizes, each an allocation of its own so that a sanitizer sees its ends.
/// Nothing if the stream is invalid or unfinished.
std::optional<std::vector<Byte>> inflated(std::span<const Byte> packed, Random& random) try {
    const int most_in = 1 << random.between(0, 16);
    const int most_out = 1 << random.between(5, 17);
    std::vector<Byte> given;
    image::RunInflater inflater([&] {
        given = std::vector(packed.begin(),
                            packed.begin() + std::min<int>(random.between(1, most_in), packed.size()));
        packed = packed.subspan(given.size());
        return std::span<const Byte>(given);
    });
    for (std::vector<Byte> all;;) {
        const std::size_t size = random.between(1, most_out);
        const auto buffer = image::uncleared(size);
        const std::size_t count = inflater.read({buffer.get(), size});
        all.insert(all.end(), buffer.get(), buffer.get() + count);
        if (count < size) return all;
    }
} catch (const image::DamagedStream&) {
    return std::nullopt;
}

/// Likewise, and with no look at the checksum either.
std::optional<std::vector<Byte>> inflated_by_zlib(std::vector<Byte> packed) {
    std::vector<Byte> bytes(1 << 17);
    z_stream stream = {};
    inflateInit(&stream);
    inflateValidate(&stream, 0);
    stream.next_in = packed.data();
    stream.avail_in = packed.size();
    stream.next_out = bytes.data();
    stream.avail_out = bytes.size();
    const int status = inflate(&stream, Z_FINISH);
    bytes.resize(stream.total_out);
    inflateEnd(&stream);
    return status == Z_STREAM_END ? std::optional(bytes) : std::nullopt;
}

}  // namespace

TEST_CASE("the run inflater unpacks what zlib packed, wherever its buffers end") {
    Random random(1);
    for (int round = 0; round < 120; ++round) {
        const std::vector<Byte> bytes = repetitive_bytes(random, 1 << random.between(0, 18));
        CAPTURE(round);
        CHECK((inflated(deflated(random, bytes), random) == bytes));
    }
}

TEST_CASE("on a damaged stream that zlib takes, the run inflater gives the same bytes") {
    Random random(2);
    int taken = 0;
    for (int round = 0; round < 60; ++round) {
        const std::vector<Byte> packed = deflated(random, repetitive_bytes(random, 4000));
        for (int flip = 0; flip < 40; ++flip) {
            std::vector<Byte> changed = packed;
            changed[random.next() % (flip < 20 ? 40 : changed.size())] ^= 1 << random.between(0, 7);
            const auto ours = inflated(changed, random);
            const auto theirs = inflated_by_zlib(changed);
            CAPTURE(round, flip);
            CHECK((!theirs || ours == theirs));
            taken += theirs ? 1 : 0;
        }
    }
    CHECK(taken > 100);
}

TEST_CASE("plain areas, which unfiltering skips, equal the plain twin under every mix of filters") {
    Random random(3);
    for (const std::string_view filters : {"1", "3", "4", "24", "1234", "0444444444444444", "01234"}) {
        for (int round = 0; round < 6; ++round) {
            Samples samples{random.size_up_to(400, 200), 0, 8};
            samples.values.assign(samples.size.area(), round % 2 * 255);
            for (int box = 0; box < 4; ++box) {
                const Rect all = Rect::at({}, samples.size);
                const Rect area =
                    intersection(all, Rect::at(random.point_in(all), random.size_up_to(1 + 100 * box, 100)));
                const int value = random.between(0, 255);
                for (int y = area.y; y < area.bottom(); ++y)
                    std::fill_n(&samples.values[y * all.w + area.x], area.w, value);
            }
            const std::string png =
                png_of(chunks_of(samples, zlib_stream(filtered_rows(samples, random, filters), 1)));
            CAPTURE(filters, round);
            CHECK(same(read_image(file_of(png)), colours_of(samples)));
        }
    }
}

TEST_CASE("every set of kernels predicts as Paeth does") {
    // The upper row alternates corner and above. The lower one's bytes set each left neighbour, then show
    // the prediction.
    constexpr int width = 512;
    constexpr int stride = image::Band::margin + width + image::slack;
    const image::Filter paeth = image::Filter::paeth;
    std::vector<image::Byte> plane((image::Band::max_rows + 1) * stride);
    image::Byte* const upper = &plane[image::Band::margin];
    image::Byte* const lower = upper + stride;
    for (const image::Kernels* kernels :
         {&image::best_kernels(), &image::portable_kernels(), &image::plain_kernels()}) {
        int wrong = 0;
        for (int corner = 0; corner < 256; corner += 15) {
            for (int left = 0; left < 256; ++left) {
                for (int x = 0, last = 0; x < width; ++x) {
                    upper[x] = x % 2 == 0 ? corner : x / 2;
                    const int prediction = predict(4, last, upper[x], x > 0 ? upper[x - 1] : 0);
                    last = x % 2 == 0 ? left : prediction;
                    lower[x] = last - prediction;
                }
                kernels->unfilter({lower, stride, width, 1, &paeth});
                for (int above = 0; above < 256; ++above)
                    wrong += lower[2 * above + 1] != predict(4, left, above, corner);
            }
        }
        CHECK(wrong == 0);
    }
}

TEST_CASE("the vector Adler-32 equals zlib's, on the bytes that fill its sums soonest too") {
    Random random(10);
    for (const int pattern : {0, 1, 2, 3}) {
        std::vector<image::Byte> bytes(150'000);
        for (std::size_t i = 0; i < bytes.size(); ++i) {
            bytes[i] = pattern == 0 ? random.next() : (pattern >> (i / 32 % 2) & 1) * 255;
        }
        for (const std::size_t count : {0, 1, 63, 64, 65, 32768, 32769, 150'000}) {
            CHECK(image::best_kernels().adler32(0xFFF0FFF0, bytes.data(), count) ==
                  adler32_z(0xFFF0FFF0, bytes.data(), count));
        }
    }
}

}  // namespace walkbake::test
