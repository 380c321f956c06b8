// It polls. The systems' notifications differ, lose a file that is renamed over, and are silent on network
// drives and on the folders that a container shares.
#include "looks.hpp"
#include "native_path.hpp"

#include <walkbake/platform/file.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/watch.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <iterator>
#include <map>
#include <mutex>
#include <set>
#include <thread>

namespace walkbake::platform {
namespace {

/// What a look shows. Each has only its own parts.
struct Sight {
    std::filesystem::file_type type = {};
    std::filesystem::perms permissions = {};
    std::uintmax_t size = 0;
    std::filesystem::file_time_type written = {};
    std::optional<FileIdentity> identity = {};
    std::set<std::string> names = {};

    bool operator==(const Sight&) const = default;
};

Sight sight_of(Look look, const std::string& path) {
    namespace fs = std::filesystem;
    const fs::path native = to_native(path.empty() ? "." : path);
    std::error_code error;
    const fs::file_status status = fs::status(native, error);
    Sight sight{status.type()};
    if (look == Look::content && fs::is_regular_file(status))
        return {status.type(), status.permissions(), fs::file_size(native, error),
                fs::last_write_time(native, error), identity_of(path)};
    if (look != Look::names) return sight;
    for (fs::directory_iterator entry(native, error), end; !error && entry != end; entry.increment(error))
        // Editors keep their swap files and locks under hidden names.
        if (const std::string name = from_native(entry->path().filename()); !name.starts_with('.'))
            sight.names.insert(name);
    return sight;
}

struct Watched {
    std::atomic<bool> is_on = false;
    std::mutex guard;
    std::map<std::pair<Look, std::string>, Sight> sights;
    std::set<std::string> own;  ///< Resolved, with the folders that may have been made for them.

    /// Takes every look again. Returns the first path that another program has changed, if there is one.
    std::optional<std::string> look_again() {
        const std::lock_guard lock(guard);
        std::optional<std::string> first;
        for (auto& [key, seen] : sights) {
            const auto& [look, path] = key;
            Sight now = sight_of(look, path);
            if (now == seen) continue;
            std::vector<std::string> names;
            std::set_symmetric_difference(now.names.begin(), now.names.end(), seen.names.begin(),
                                          seen.names.end(), std::back_inserter(names));
            seen = std::move(now);
            if (!first && names.empty() && !own.contains(resolved(path))) first = path;
            for (const std::string& name : names)
                if (!first && !own.contains(resolved(joined(path, name)))) first = joined(path, name);
        }
        return first;
    }
};

Watched& watched() {
    static Watched only;
    return only;
}

}  // namespace

void note_look(Look look, const std::string& path) {
    if (!watched().is_on) return;
    const std::lock_guard lock(watched().guard);
    if (!watched().sights.contains({look, path})) watched().sights[{look, path}] = sight_of(look, path);
}

void note_own_change(const std::string& path) {
    if (!watched().is_on) return;
    const std::lock_guard lock(watched().guard);
    std::string changed = resolved(path);
    while (watched().own.insert(changed).second)
        changed = parent_of(changed);
}

Watch::Watch() {
    watched().is_on = true;
}

Watch::~Watch() {
    const std::lock_guard lock(watched().guard);
    watched().is_on = false;
    watched().sights.clear();
    watched().own.clear();
}

bool Watch::note_reading(const std::string& path) {
    note_look(Look::content, path);
    return watched().is_on;
}

bool Watch::is_empty() const {
    const std::lock_guard lock(watched().guard);
    return watched().sights.empty();
}

std::string Watch::wait_for_change() const {
    using Clock = std::chrono::steady_clock;
    constexpr std::chrono::milliseconds pause(100);
    constexpr int rest_for_work = 20;  // So that a game of any size takes a twentieth of a core at most.
    constexpr int most_pauses = 20;    // A folder that never comes to rest must not hold up the next run.
    for (;;) {
        const Clock::time_point start = Clock::now();
        if (const std::optional<std::string> path = watched().look_again()) {
            // A save may take several steps, and write several files.
            for (int i = 0; i < most_pauses; ++i) {
                std::this_thread::sleep_for(pause);
                if (!watched().look_again()) break;
            }
            return *path;
        }
        std::this_thread::sleep_for(std::max<Clock::duration>(pause, (Clock::now() - start) * rest_for_work));
    }
}

}  // namespace walkbake::platform
