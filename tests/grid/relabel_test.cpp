#include "support/catch.hpp"
#include "support/random.hpp"

#include <walkbake/space/relabel.hpp>

namespace walkbake::test {

TEST_CASE("regions that are mended after a change are those that labelling all would give") {
    const auto is_same = [](Regions::Run a, Regions::Run b) {
        return a.begin == b.begin && a.end == b.end && a.region == b.region;
    };
    for (std::uint64_t seed = 1; seed <= 60; ++seed) {
        INFO(seed);
        Random random(seed);
        Bitmap bits = noise(random, random.size_up_to(70, 60), random.between(30, 95));
        Regions regions = label_regions(bits);
        for (int edit = 0; edit < 20; ++edit) {
            const Rect changed =
                intersection(Rect::at(random.point_in(bits.rect()), random.size_up_to(8, 4)), bits.rect());
            blend(bits, noise(random, changed.size(), 70), changed.corner(),
                  static_cast<Blend>(random.between(0, 3)));
            regions = relabelled(regions, bits, changed);
            const Regions fresh = label_regions(bits);
            REQUIRE(regions.count == fresh.count);
            REQUIRE(std::equal(fresh.runs.begin(), fresh.runs.end(), regions.runs.begin(), regions.runs.end(),
                               is_same));
            REQUIRE(std::equal(fresh.row_starts.begin(), fresh.row_starts.end(), regions.row_starts.begin()));
        }
    }
}

}  // namespace walkbake::test
