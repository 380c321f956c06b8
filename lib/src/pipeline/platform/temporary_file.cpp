#include "stopping.hpp"

#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/process.hpp>
#include <walkbake/platform/temporary_file.hpp>

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>

namespace walkbake::platform {
namespace {

struct Temporaries {
    std::mutex guard;  ///< Of the paths, and of making the files at them.
    std::set<std::string> paths;
};

/// Never destroyed, since a request to stop may come while the process exits.
Temporaries& temporaries() {
    static auto* const all = new Temporaries;
    return *all;
}

/// The time tells apart processes with one number, as in containers that share a folder.
std::string unused_name() {
    static std::atomic<unsigned> counter;
    return fmt::format(".walkbake-{}-{:x}-{}.tmp", process_number(),
                       std::chrono::system_clock::now().time_since_epoch().count(), counter++);
}

}  // namespace

void remove_temporary_files() {
    temporaries().guard.lock();  // For good: the process is about to end.
    for (const std::string& path : temporaries().paths)
        remove_file(path);
}

TemporaryFile::TemporaryFile(std::string target)
    : target_(std::move(target)), path_(joined(parent_of(target_), unused_name())) {
    static std::once_flag first;
    std::call_once(first, watch_for_stop_requests);
    make_folders(parent_of(target_));
    file_ = File::create_nameless(parent_of(target_));
    is_nameless_ = static_cast<bool>(file_);
    const std::lock_guard lock(temporaries().guard);
    temporaries().paths.insert(path_);
    if (!is_nameless_) file_ = File::create(path_);
}

TemporaryFile::~TemporaryFile() {
    file_ = {};
    const std::lock_guard lock(temporaries().guard);
    if (temporaries().paths.erase(path_) > 0) remove_file(path_);
}

void TemporaryFile::close() {
    if (is_nameless_) {
        const std::lock_guard lock(temporaries().guard);
        file_.give_name(path_);
    }
    file_.close();
}

void TemporaryFile::put_in_place() {
    const std::lock_guard lock(temporaries().guard);
    if (temporaries().paths.contains(path_)) replace_file(path_, target_);
    temporaries().paths.erase(path_);
}

}  // namespace walkbake::platform
