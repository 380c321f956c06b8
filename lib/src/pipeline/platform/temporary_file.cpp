#include "looks.hpp"
#include "stopping.hpp"

#include <walkbake/core/checksum.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/process.hpp>
#include <walkbake/platform/temporary_file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <charconv>
#include <chrono>
#include <mutex>
#include <set>

namespace walkbake::platform {
namespace {

struct Temporaries {
    std::mutex guard;  ///< Of the paths, and of making the files at them.
    std::set<std::string> paths;
    std::set<std::string> cleared_folders;
};

/// Never destroyed, since a request to stop may come while the process exits.
Temporaries& temporaries() {
    static auto* const all = new Temporaries;
    return *all;
}

// A name is `.walkbake-PROCESS-TIME-COUNT-SPACE.tmp`, and so tells whose the file is.
constexpr std::string_view name_start = ".walkbake-";
constexpr std::string_view name_end = ".tmp";

/// How the names end that processes of this machine or container give.
const std::string& own_name_end() {
    static const std::string space = process_space();
    static const std::string end =
        fmt::format("-{:x}{}", checksum(std::as_bytes(std::span(space))), name_end);
    return end;
}

/// The time tells this process from an earlier one that had its number.
std::string unused_name() {
    static std::atomic<unsigned> counter;
    return fmt::format("{}{}-{:x}-{}{}", name_start, process_number(),
                       std::chrono::system_clock::now().time_since_epoch().count(), counter++,
                       own_name_end());
}

/// The number of the process that gave `name`, if it is the name of a temporary file.
std::optional<unsigned> maker_of(std::string_view name) {
    if (!name.starts_with(name_start) || !name.ends_with(name_end)) return std::nullopt;
    name = name.substr(name_start.size(), name.size() - name_start.size() - name_end.size());
    unsigned process = 0;
    const auto [next, error] = std::from_chars(name.data(), name.data() + name.size(), process);
    const bool is_numbers = name.find_first_not_of("0123456789abcdef-") == name.npos &&
                            std::count(name.begin(), name.end(), '-') >= 2;
    return is_numbers && error == std::errc{} && *next == '-' ? std::optional(process) : std::nullopt;
}

void clear_abandoned_files(const std::string& folder) {
    // Nothing else tells whether a run on another machine is over.
    constexpr double longest_run_in_seconds = 24 * 60 * 60;
    for (const FolderEntry& entry : entries_of(folder)) {
        const auto process = maker_of(entry.name);
        if (!process || entry.is_folder || entry.is_link) continue;
        const std::string path = joined(folder, entry.name);
        const bool has_ended = entry.name.ends_with(own_name_end()) && !is_running(*process);
        if (has_ended || age_of(path) > longest_run_in_seconds) remove_file(path);
    }
}

}  // namespace

void remove_temporary_files() {
    temporaries().guard.lock();  // For good: the process is about to end.
    for (const std::string& path : temporaries().paths)
        remove_file(path);
}

Uninterrupted::Uninterrupted() : lock_(temporaries().guard) {}

TemporaryFile::TemporaryFile(std::string target)
    : target_(std::move(target)), path_(joined(parent_of(target_), unused_name())) {
    static std::once_flag first;
    std::call_once(first, watch_for_stop_requests);
    make_folders(parent_of(target_));
    file_ = File::create_nameless(parent_of(target_));
    is_nameless_ = static_cast<bool>(file_);
    const std::lock_guard lock(temporaries().guard);
    if (temporaries().cleared_folders.insert(parent_of(target_)).second)
        clear_abandoned_files(parent_of(target_));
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

void TemporaryFile::put_in_place(const Uninterrupted&) {
    note_own_change(path_);
    note_own_change(target_);
    if (temporaries().paths.contains(path_)) replace_file(path_, target_);
    temporaries().paths.erase(path_);
}

}  // namespace walkbake::platform
