#include <walkbake/io/input.hpp>
#include <walkbake/io/path.hpp>
#include <walkbake/io/session.hpp>
#include <walkbake/io/streams.hpp>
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
    std::set<std::string> claimed;  ///< The canonical paths of the outputs.
    std::map<std::string, std::unique_ptr<platform::TemporaryFile>> outputs;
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
    if (platform::identity_of(path)) {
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
    if (!files_->claimed.insert(canonical).second && !platform::is_null_device(path))
        throw Error({path}, "two outputs of this run have this name", "give each a name of its own");
    lock.unlock();
    auto file = write_staged(path, canonical, produce);
    lock.lock();
    files_->outputs[path] = std::move(file);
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
    std::map<platform::FileIdentity, std::string> replaced;
    for (const auto& [path, file] : files_->outputs)
        if (const auto identity = platform::identity_of(path)) replaced[*identity] = path;
    if (replaced.empty()) return;
    for (const auto* kept : {&files_->inputs, &files_->protected_paths}) {
        for (const std::string& input : *kept) {
            const auto identity = platform::identity_of(input);
            if (identity && replaced.contains(*identity))
                throw Error({replaced[*identity]}, "this output is also an input, and would be lost",
                            "write to another name");
        }
    }
}

void Session::commit() {
    check_outputs();
    const std::lock_guard lock(files_->guard);
    for (const auto& output : files_->outputs)
        if (output.second) writing(output.first, [&] { output.second->put_in_place(); });
    files_->outputs.clear();
    files_->claimed.clear();
}

void Session::warn(const Place& place, std::string_view text) {
    say(prefix_of(place) + "warning: " + std::string(text));
}

void Session::note(const Place& place, std::string_view text) {
    say(prefix_of(place) + "note: " + std::string(text));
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
