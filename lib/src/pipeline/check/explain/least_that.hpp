#pragma once

#include <algorithm>

namespace walkbake::check {

/// The least of 1 to `most` that `holds`, if all greater ones do too; `most` + 1 if none does.
/// It tries `guess` first, and doubles from there.
template <class Holds>
int least_that(int most, Holds holds, int guess = 1) {
    int low = 0;
    int high = guess;
    while (high <= most && !holds(high)) {
        low = high;
        high = high == most ? most + 1 : std::min(2 * high, most);
    }
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        (holds(middle) ? high : low) = middle;
    }
    return high;
}

}  // namespace walkbake::check
