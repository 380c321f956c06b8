#pragma once

#include <walkbake/import/fill_in.hpp>
#include <walkbake/scene/scene.hpp>

#include <unordered_map>

namespace walkbake {

/// The objects of one map, for the picks of other maps to find.
struct LinkTargets {
    std::vector<MapObject> objects;
};

/// The objects of many maps, indexed by each of their values.
class TargetIndex {
public:
    struct Target {
        std::size_t map = 0;
        const MapObject* object = nullptr;
        Point at = {};  ///< Its pixel, moved by the offset of the pick that found it.
    };

    /// Takes a scene's `link_targets`, which may be null.
    void add(std::size_t map, const std::shared_ptr<const LinkTargets>& targets);
    /// In the order added. A pick with a plain value costs only as much as the objects that have that value.
    /// Threads may call it at once.
    [[nodiscard]] std::vector<Target> find(const TargetPick& target) const;
    /// Whether any object lies in the level of that name.
    [[nodiscard]] bool has_level(std::string_view name) const;

private:
    /// The entries that may pass `test`. Nothing if the index cannot tell.
    [[nodiscard]] std::optional<std::vector<std::size_t>> candidates_for(const Pick::Test& test,
                                                                         std::size_t at_most) const;

    std::vector<std::shared_ptr<const LinkTargets>> maps_;
    std::vector<Target> entries_;
    std::unordered_map<std::string, std::vector<std::size_t>> by_value_;
};

}  // namespace walkbake
