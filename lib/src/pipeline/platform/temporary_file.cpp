#include "stopping.hpp"

#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/process.hpp>
#include <walkbake/platform/temporary_file.hpp>

#include <fmt/format.h>

#include <atomic>
#include <chrono>
#include <mutex>

namespace walkbake::platform {
namespace {

struct Temporaries {
    std::mutex guard;  ///< Of the list, and of making the files in it.
    std::list<std::string> paths;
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

TemporaryFile::Listed::Listed(const std::string& path) {
    static std::once_flag first;
    std::call_once(first, watch_for_stop_requests);
    const std::lock_guard lock(temporaries().guard);
    entry = temporaries().paths.emplace(temporaries().paths.end(), path);
}

TemporaryFile::Listed::~Listed() {
    if (!is_renamed) remove_file(*entry);
    const std::lock_guard lock(temporaries().guard);
    temporaries().paths.erase(entry);
}

TemporaryFile::TemporaryFile(std::string target)
    : target_(std::move(target)), path_(joined(parent_of(target_), unused_name())), listed_(path_) {
    make_folders(parent_of(target_));
    file_ = File::create_nameless(parent_of(target_));
    is_nameless_ = static_cast<bool>(file_);
    if (is_nameless_) return;
    const std::lock_guard lock(temporaries().guard);
    file_ = File::create(path_);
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
    if (!listed_.is_renamed) replace_file(path_, target_);
    listed_.is_renamed = true;
}

}  // namespace walkbake::platform
