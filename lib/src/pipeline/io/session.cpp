#include <walkbake/io/input.hpp>
#include <walkbake/io/output_name.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/io/streams.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>
#include <walkbake/platform/temporary_file.hpp>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>

namespace walkbake {
namespace {

/// None if `path` is to be a regular file.
platform::File stream_at(const std::string& path) {
    // These may lead to a regular file, which the shell has open and must keep.
    if (path == "/dev/stdout") return platform::File::duplicate(platform::standard_output);
    if (path == "/dev/stderr") return platform::File::duplicate(platform::standard_error);
    if (file_name(path).empty()) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    return platform::File::open_stream_to_write(path);
}

/// Writes beside `target`, so that one rename puts the file there whole. A device or pipe cannot be replaced:
/// it is written at once, and the result is null.
std::unique_ptr<platform::TemporaryFile> write_staged(const std::string& path, const std::string& target,
                                                      const std::function<void(Output&)>& produce) {
    if (const platform::File stream = writing(path, [&] { return stream_at(path); })) {
        write_to_descriptor(stream.descriptor(), path, produce);
        return nullptr;
    }
    auto staged = writing(path, [&] { return std::make_unique<platform::TemporaryFile>(target); });
    write_to_descriptor(staged->descriptor(), path, produce);
    writing(path, [&] { staged->close(); });
    return staged;
}

}  // namespace

struct Session::Files {
    ProgressSink progress;
    std::mutex guard;
    std::set<std::string> inputs;
    std::map<std::string, InputFile> streams;  ///< Pipes, which can be read only once.
    std::set<std::string> protected_paths;
    std::map<std::string, std::string> claimed;  ///< The paths of the outputs, by their canonical ones.
    std::map<std::string, std::unique_ptr<platform::TemporaryFile>> outputs;
    std::set<std::string> outdated;
    std::set<std::string> obeyed_flags;
    std::map<std::string, Error> idle_flags;

    /// The regular files that the run has read, or must not lose.
    [[nodiscard]] std::set<platform::FileIdentity> kept() const {
        std::set<platform::FileIdentity> identities;
        for (const auto* paths : {&inputs, &protected_paths})
            for (const std::string& path : *paths)
                if (const auto identity = platform::identity_of(path)) identities.insert(*identity);
        return identities;
    }
};

struct Session::Messages {
    std::mutex guard;
    std::vector<std::string> lines;
};

Session::Session(int threads, ProgressSink progress)
    : files_(std::make_shared<Files>()), messages_(std::make_shared<Messages>()),
      threads_(std::max(threads, 1)) {
    files_->progress = std::move(progress);
}

Session Session::fork(int threads) const {
    Session child(threads);
    child.files_ = files_;
    return child;
}

InputFile Session::open(const std::string& path, const Place& named_at) {
    const std::lock_guard lock(files_->guard);
    if (const auto kept = files_->streams.find(path); kept != files_->streams.end()) return kept->second;
    InputFile file = InputFile::open(path, named_at);
    if (path != "-" && platform::identity_of(path)) {
        files_->inputs.insert(path);
    } else {
        files_->streams.emplace(path, file);
    }
    return file;
}

Text Session::read_text(const std::string& path, const Place& named_at) {
    return walkbake::read_text(open(path, named_at));
}

std::vector<std::string> Session::list_folder(const std::string& folder) {
    std::vector<std::string> paths;
    std::error_code error;
    for (const platform::FolderEntry& entry : platform::entries_of(folder, &error)) {
        // Hidden files are editors' leftovers, such as the `._` twins that macOS makes.
        if (!entry.name.starts_with('.') && !entry.is_folder)
            paths.push_back(platform::joined(folder, entry.name));
    }
    if (error)
        throw Error({folder}, "cannot be listed: " + system_reason(error),
                    "check the folder and its permissions");
    const std::lock_guard lock(files_->guard);
    files_->inputs.insert(folder);
    return paths;
}

void Session::protect(const std::string& path) {
    const std::lock_guard lock(files_->guard);
    files_->protected_paths.insert(path);
}

std::vector<std::string> Session::inputs() const {
    const std::lock_guard lock(files_->guard);
    return {files_->inputs.begin(), files_->inputs.end()};
}

void Session::write(const std::string& path, const std::function<void(Output&)>& produce) {
    const std::string canonical = canonical_path(path);  // With links resolved, so that a link stays one.
    std::unique_lock lock(files_->guard);
    if (!files_->claimed.emplace(canonical, path).second && !platform::is_null_device(path))
        throw Error({path}, "two outputs of this run have this name", "give each a name of its own");
    lock.unlock();
    auto file = write_staged(path, canonical, produce);
    lock.lock();
    files_->outputs[path] = std::move(file);
}

void Session::remove_on_commit(const std::string& folder,
                               const std::function<bool(const InputFile&)>& is_outdated) {
    for (const platform::FolderEntry& entry : platform::entries_of(folder)) {
        const std::string path = platform::joined(folder, entry.name);
        if (entry.is_link || platform::kind_of(path) != platform::PathKind::file) continue;
        try {
            if (!is_outdated(InputFile::open(path))) continue;
        } catch (const Error&) {
            continue;  // What cannot be read is not known to be ours.
        }
        const std::lock_guard lock(files_->guard);
        files_->outdated.insert(path);
    }
}

std::vector<std::string> Session::outputs() const {
    const std::lock_guard lock(files_->guard);
    std::vector<std::string> paths;
    for (const auto& [path, file] : files_->outputs)
        paths.push_back(path);
    return paths;
}

void Session::check_outputs() const {
    const std::lock_guard lock(files_->guard);
    std::map<std::string, std::string> by_folded_name;
    std::map<platform::FileIdentity, std::string> replaced;
    for (const auto& [canonical, path] : files_->claimed) {
        if (const auto [other, is_new] = by_folded_name.emplace(case_folded(canonical), path); !is_new)
            throw Error(
                {path},
                "this output and " + quote(other->second) +
                    " differ only in letter case, so on Windows and macOS one would replace the other",
                "give each a name of its own");
        // Found only by its rename, this would leave some outputs new and some old.
        if (platform::is_folder(canonical))
            throw Error({path}, "this output is also the folder of another", "give each a name of its own");
        if (const auto identity = platform::identity_of(path)) replaced[*identity] = path;
    }
    if (replaced.empty()) return;
    for (const platform::FileIdentity& input : files_->kept())
        if (replaced.contains(input))
            throw Error({replaced[input]}, "this output is also an input, and would be lost",
                        "write to another name");
    // Last, since this process itself may hold an input.
    for (const auto& output : replaced)
        writing(output.second, [&] { platform::require_replaceable(output.second); });
}

void Session::commit() {
    check_outputs();
    const std::lock_guard lock(files_->guard);
    if (!files_->outdated.empty()) {
        const std::set<platform::FileIdentity> kept = files_->kept();
        std::erase_if(files_->outdated, [&](const std::string& path) {
            const auto identity = platform::identity_of(path);
            return !identity || kept.contains(*identity) || files_->claimed.contains(canonical_path(path));
        });
    }
    {
        const platform::Uninterrupted whole;
        // First, since where letter case does not count one of these may be an output by another spelling.
        for (const std::string& path : std::exchange(files_->outdated, {}))
            platform::remove_file(path);
        for (const auto& output : files_->outputs)
            if (output.second) writing(output.first, [&] { output.second->put_in_place(whole); });
    }
    files_->outputs.clear();
    files_->claimed.clear();
}

void Session::flag_obeyed(const std::string& flag) {
    const std::lock_guard lock(files_->guard);
    files_->obeyed_flags.insert(flag);
}

void Session::flag_idle(const std::string& flag, const Error& reason) {
    const std::lock_guard lock(files_->guard);
    Error& kept = files_->idle_flags.try_emplace(flag, reason).first->second;
    // The same one, in whatever order the maps are read.
    if (std::string_view(reason.what()) < kept.what()) kept = reason;
}

std::vector<Error> Session::take_idle_flags() {
    const std::lock_guard lock(files_->guard);
    std::vector<Error> reasons;
    for (const auto& [flag, reason] : std::exchange(files_->idle_flags, {}))
        if (!files_->obeyed_flags.contains(flag)) reasons.push_back(reason);
    files_->obeyed_flags.clear();
    return reasons;
}

void Session::warn(const Place& place, std::string_view text) {
    say(prefix_of(place) + "warning: " + without_controls(text));
}

void Session::note(const Place& place, std::string_view text) {
    say(prefix_of(place) + "note: " + without_controls(text));
}

void Session::say(std::string line) {
    const std::lock_guard lock(messages_->guard);
    messages_->lines.push_back(std::move(line));
}

std::vector<std::string> Session::take_messages() {
    const std::lock_guard lock(messages_->guard);
    return std::exchange(messages_->lines, {});
}

void Session::progress(std::string_view label, double done) const {
    if (files_->progress) files_->progress(label, done);
}

}  // namespace walkbake
