#include <walkbake/image/stretch.hpp>

#include <algorithm>

namespace walkbake {

Bitmap stretched(const Bitmap& source, Size target) {
    Bitmap result(target);
    for (int y = 0; y < source.height(); ++y) {
        const Rect rows = stretched({0, y, source.width(), 1}, source.size(), target);
        if (rows.empty()) continue;
        const std::span<Word> first = result.edit_row(rows.y);
        for_each_run(source.row(y), [&](int begin, int end) {
            const Rect run = stretched({begin, y, end - begin, 1}, source.size(), target);
            if (!run.empty()) fill_run(first, run.x, run.right());
        });
        for (int copy = rows.y + 1; copy < rows.bottom(); ++copy)
            std::copy(first.begin(), first.end(), result.edit_row(copy).begin());
    }
    return result;
}

}  // namespace walkbake
