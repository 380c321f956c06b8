#pragma once

/// Between the temporary files and each system's way of asking a process to stop.
namespace walkbake::platform {

/// Called once, before the first temporary file is made. Does nothing unless `prepare_process` was called.
void watch_for_stop_requests();

/// For the thread that takes such a request. No temporary file can be made or renamed afterwards.
void remove_temporary_files();

}  // namespace walkbake::platform
