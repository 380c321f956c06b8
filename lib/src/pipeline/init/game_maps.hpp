#pragma once

#include <walkbake/import/survey.hpp>

namespace walkbake::starter {

/// By its extension.
[[nodiscard]] bool is_editor_file(const std::string& path);

/// `arguments`, with each folder replaced by those in and below it that hold maps. Throws if there is none.
[[nodiscard]] std::vector<std::string> map_arguments(std::span<const std::string> arguments);

/// The maps that could be read, and their surveys in the same order.
struct Game {
    std::vector<MapSource> sources;
    std::vector<MapSurvey> maps;
};

/// Among several maps, one that cannot be read is a warning.
[[nodiscard]] Game survey_game(Session& session, std::span<const std::string> paths);

}  // namespace walkbake::starter
