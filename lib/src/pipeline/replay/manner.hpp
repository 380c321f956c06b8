#pragma once

#include <walkbake/io/json_reader.hpp>
#include <walkbake/io/json_writer.hpp>
#include <walkbake/replay/trace.hpp>

/// `ActorDefaults` as JSON.
namespace walkbake {

/// `actor`, with what an actor of a trace says of how it moves.
[[nodiscard]] ActorDefaults read_manner(const Json& json, ActorDefaults actor);

/// `actor`, with all that an entry of `traces` or the `options` of a record say. A `start` counts in `units`.
[[nodiscard]] ActorDefaults read_actor_defaults(const Json& json, PointUnits units, ActorDefaults actor);
/// The reverse, as the fields of an open object.
void write_actor_defaults(JsonWriter& json, const ActorDefaults& actor);

}  // namespace walkbake
