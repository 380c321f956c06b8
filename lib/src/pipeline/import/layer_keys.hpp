#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/scene/scene.hpp>

/// The keys of a level file that name an image, place it, and say which of its pixels count.
namespace walkbake {

/// The file that `value` names, from the working folder.
[[nodiscard]] std::string path_in(Session& session, const Json& value);
[[nodiscard]] SolidChoice read_solid(const Json& object);
[[nodiscard]] Size read_map_size(const Json& value);
/// The keys that a layer and a gate share.
[[nodiscard]] Layer read_placed_image(Session& session, const Json& object);
[[nodiscard]] Layer read_layer(Session& session, const Json& value);

}  // namespace walkbake
