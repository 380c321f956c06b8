#pragma once

#include <walkbake/import/import.hpp>

namespace walkbake {

/// Gives maps that share a name the first kind of longer one that tells them all apart.
void make_names_unique(Session& session, std::vector<MapSource>& maps);

[[nodiscard]] bool is_level_name(const std::string& path);

}  // namespace walkbake
