#pragma once

#include <walkbake/check/check.hpp>

namespace walkbake::report {

/// The maps of a world that a check was given, as a pre-commit hook gives the files that have changed.
class GivenMaps {
public:
    /// A file that is none of the maps, such as a tileset or the world file, may change them all, and so
    /// stands for all. So does an empty list. Throws for a map that is not of this world.
    GivenMaps(const World& world, std::span<const std::string> paths);

    /// Where just one map is given, a place without `MAP:` lies in it.
    void place_in_map(Rules& rules) const;
    /// Leaves of the findings in other maps only those that a given map may have caused, and notes the rest.
    void drop_others(std::span<CheckResult> results) const;

private:
    void add(const std::string& path, std::span<const std::string> map_files);
    [[nodiscard]] bool may_have_caused(const Finding& finding, std::size_t map) const;
    [[nodiscard]] bool is_named_by(const Finding& finding) const;
    [[nodiscard]] bool is_led_to_by(const Finding& finding, std::size_t map) const;

    const World& world_;
    std::vector<bool> is_given_;
};

/// Warns of each map in `folder` that the check of the file `world` has not read. Call it after that check.
void warn_of_maps_outside(Session& session, const std::string& folder, const std::string& world);

}  // namespace walkbake::report
