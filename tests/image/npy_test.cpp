#include "makers.hpp"
#include "support/catch.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace walkbake::test {
namespace {

std::string npy_of(std::string_view type, std::string_view shape, const std::string& elements,
                   bool by_columns = false, char version = 1) {
    const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}{:300}\n",
                                           type, by_columns ? "True" : "False", shape, "");
    const std::string length{static_cast<char>(header.size() % 256), static_cast<char>(header.size() / 256)};
    return "\x93NUMPY" + std::string{version, 0} + length + std::string(version == 1 ? 0 : 2, 0) + header +
           elements;
}

/// One that is not zero has a single bit set. A float may have its sign as well.
std::string npy_element(Random& random, std::string_view type, bool is_set) {
    const int bytes = type[2] - '0';
    const bool is_float = type[1] == 'f';
    std::uint64_t bits = is_set ? std::uint64_t{1} << random.between(0, 8 * bytes - (is_float ? 2 : 1)) : 0;
    if (is_float && random.percent(50)) bits |= std::uint64_t{1} << (8 * bytes - 1);
    std::string element;
    for (int i = 0; i < bytes; ++i)
        element += static_cast<char>(bits >> 8 * i);
    if (type[0] == '>') std::reverse(element.begin(), element.end());
    return element;
}

}  // namespace

TEST_CASE("nonzero is solid in a NumPy array of any type, order and version") {
    Random random(4);
    for (const std::string_view type : {"|b1", "|u1", "|i1", "<i2", ">u2", "<u4", ">i4", "<i8", ">u8", "<f2",
                                        ">f2", "<f4", ">f4", "<f8", ">f8"}) {
        for (const bool by_columns : {false, true}) {
            CAPTURE(type, by_columns);
            const Bitmap solid = noise(random, random.size_up_to(70, 140), 50);
            const Bitmap stored = by_columns ? transposed(solid) : solid;
            std::string elements;
            for (int y = 0; y < stored.height(); ++y)
                for (int x = 0; x < stored.width(); ++x)
                    elements += npy_element(random, type, stored.test(x, y));
            const std::string file =
                npy_of(fmt::format("'{}'", type), fmt::format("({}, {})", solid.height(), solid.width()),
                       elements, by_columns, static_cast<char>(random.between(1, 3)));
            CHECK(read_mask(file_of(file), {}).mask.solid == solid);
        }
    }
}

TEST_CASE("a NumPy file that is no map is refused with the reason") {
    const std::string six(6, 1);
    CHECK(refusal(npy_of("'|u1'", "(6,)", six)) == Containing{"this array has 1"});
    CHECK(refusal(npy_of("'|u1'", "(1, 2, 3)", six)) == Containing{"this array has 3"});
    CHECK(refusal(npy_of("'|u1'", "(2, 70000)", six)) == Containing{"70000"});
    CHECK(refusal(npy_of("'|u1'", "(2, x)", six)) == Containing{"whole numbers"});
    CHECK(refusal(npy_of("'|u1'", "(2, 3)", six, false, 4)) == Containing{"version"});
    for (const char* type : {"'|O'", "'<c8'", "'<f16'", "'<U1'", "[('a', '|u1')]"})
        CHECK(refusal(npy_of(type, "(2, 3)", six)) == Containing{"array != 0"});
    const std::string whole = npy_of("'<u2'", "(1, 3)", six);
    for (std::size_t length = 6; length < whole.size(); ++length)
        CHECK(refusal(whole.substr(0, length)) == Containing{"cut short"});
}

}  // namespace walkbake::test
