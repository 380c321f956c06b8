#include "image/kernels.hpp"
#include "makers.hpp"
#include "support/catch.hpp"

#include <zlib.h>

using namespace walkbake;
using namespace walkbake::test;

TEST_CASE("every set of kernels predicts as Paeth does") {
    // The upper row alternates corner and above. The lower one's bytes set each left neighbour, then show
    // the prediction.
    constexpr int width = 512;
    constexpr int stride = image::Band::margin + width + image::slack;
    const image::Filter paeth = image::Filter::paeth;
    std::vector<image::Byte> plane((image::Band::max_rows + 1) * stride);
    image::Byte* const upper = &plane[image::Band::margin];
    image::Byte* const lower = upper + stride;
    for (const image::Kernels* kernels : {&image::best_kernels(), &image::portable_kernels()}) {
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
