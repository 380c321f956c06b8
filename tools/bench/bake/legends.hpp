#pragma once

namespace walkbake::bench {

/// Reading a layer by a legend, against reading it by one solid colour.
void measure_legends();

}  // namespace walkbake::bench
