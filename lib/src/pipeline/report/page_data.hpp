#pragma once

#include <walkbake/draw/world.hpp>
#include <walkbake/report/page.hpp>

namespace walkbake::page {

/// What a page shows. A level that stands alone is a world of one map.
struct Subject {
    const World& world;
    std::span<const CheckResult> results;  ///< They begin with one for each map.
    const PageOptions& options;

    /// Without it, the baked maps are left out too.
    [[nodiscard]] bool has_runtime() const { return options.with_runtime && has_page_runtime(); }
};

/// The JSON that tools/web/page/level/world.js reads. A level that stands alone has no `chart`.
/// `write_source` adds to a map's object its `"level"` and its `"sheets"`, which are places in the array that
/// `write_sheets` writes.
void write_data(JsonWriter& json, const Subject& subject, const std::optional<WorldChart>& chart,
                const std::function<void(std::size_t map)>& write_source,
                const std::function<void()>& write_sheets);

/// Its fields `"findings"`, `"errors"` and `"isChecked"`.
void write_verdict(JsonWriter& json, const Subject& subject);

/// That `"level"`.
void write_map(JsonWriter& json, const Subject& subject, std::size_t map, const Level& level);

}  // namespace walkbake::page
