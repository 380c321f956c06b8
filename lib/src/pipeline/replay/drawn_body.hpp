// A sprite written out in a trace, as `pixels:.#./###@1,1`. It needs no file, so the trace can be saved
// anywhere.
#pragma once

#include <walkbake/io/error.hpp>
#include <walkbake/space/body.hpp>

namespace walkbake {

[[nodiscard]] std::string drawn_body(const Body& body);
/// Nothing unless `text` starts with `pixels:`. Throws at `place` if the rest is no body.
[[nodiscard]] std::optional<Body> parse_drawn_body(std::string_view text, const Place& place);

}  // namespace walkbake
