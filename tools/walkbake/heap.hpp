#pragma once

namespace walkbake::cli {

/// Sets the allocator up for a short run over large bitmaps, in which page faults cost more than the work.
/// Call it first, before any thread starts.
void tune_heap();

}  // namespace walkbake::cli
