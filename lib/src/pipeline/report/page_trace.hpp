#pragma once

#include <walkbake/io/json_writer.hpp>
#include <walkbake/world/world.hpp>

/// Traces that are replayed here, for tools/web/page/play/playback.js to show. One that cannot be replayed
/// says why, so that the rest can still be looked at.
namespace walkbake::page {

/// An array of the `traces` of the map `home`, or else of the world.
void write_traces(JsonWriter& json, const World& world, std::span<const TraceSpec> specs,
                  std::optional<std::size_t> home);

/// The trace whose JSON a finding gives as its proof.
void write_proof(JsonWriter& json, const World& world, const std::string& text);

}  // namespace walkbake::page
