#include "expect.hpp"

#include <fmt/format.h>

namespace walkbake {

std::string describe(Point point) {
    return fmt::format("({}, {})", point.x, point.y);
}

std::vector<Mismatch> mismatches(const step::Expect& expect, std::optional<Point> meant,
                                 const Standing& standing) {
    std::vector<Mismatch> found;
    const Point at = standing.position;
    const Level& level = standing.level;
    if (meant) {
        const double dx = at.x - meant->x;
        const double dy = at.y - meant->y;
        const std::string how = expect.within > 0 ? fmt::format("within {} px of", expect.within) : "at";
        // Under tile movement, any pixel of a cell means that cell.
        const bool is_there = level.lattice().bit_at(at) == level.lattice().bit_at(*meant);
        if (!is_there && dx * dx + dy * dy > expect.within * expect.within)
            found.push_back({"at", *meant, at,
                             fmt::format("expected to be {} {}, but is at {}", how, describe(level, *meant),
                                         describe(level, at))});
    }
    const Rect area = level.coordinates().read(expect.inside.value_or(Rect{}));
    if (expect.inside && !area.contains(at))
        found.push_back({"inside", area, at,
                         fmt::format("expected to be inside {}x{} at {}, but is at {}", area.w, area.h,
                                     describe(level, area.corner()), describe(level, at))});
    if (expect.blocked && *expect.blocked != standing.blocked)
        found.push_back({"blocked", *expect.blocked, standing.blocked,
                         fmt::format("expected blocked to be {}, but it is {} at {}", *expect.blocked,
                                     standing.blocked, describe(level, at))});
    if (expect.by_frame && standing.frame > *expect.by_frame)
        found.push_back({"by_frame", *expect.by_frame, standing.frame,
                         fmt::format("expected to get this far by frame {}, but took {} frames",
                                     *expect.by_frame, standing.frame)});
    return found;
}

}  // namespace walkbake
