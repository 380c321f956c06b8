#pragma once

#include <walkbake/io/error.hpp>

#include <functional>
#include <memory>
#include <vector>

namespace walkbake {

// The pipeline's own, which are not installed.
class InputFile;
class Output;
class Text;

/// Told how far the task called `label` has come, from 0 to 1. Any thread may call it.
using ProgressSink = std::function<void(std::string_view label, double done)>;

/// One run's dealings with the outside: what it reads, what it writes and what it tells people.
/// All file access goes through here, so that a depfile is complete and no input is overwritten.
/// Every call is thread-safe.
class Session {
public:
    explicit Session(int threads = 1, ProgressSink progress = {});

    /// For one of several parallel jobs: the same files, but its own messages and thread count.
    [[nodiscard]] Session fork(int threads) const;
    [[nodiscard]] int threads() const { return threads_; }

    /// `named_at` is where the user named the file, for the error if it cannot be read.
    [[nodiscard]] InputFile open(const std::string& path, const Place& named_at = {});
    [[nodiscard]] Text read_text(const std::string& path, const Place& named_at = {});
    /// The paths of the files in `folder`, sorted. The folder counts as an input.
    [[nodiscard]] std::vector<std::string> list_folder(const std::string& folder);
    /// Keeps a file that an input refers to from being overwritten, even if this run does not read it.
    void protect(const std::string& path);
    /// Everything opened so far, sorted, each once.
    [[nodiscard]] std::vector<std::string> inputs() const;

    /// Has `produce` write the file, making its folder if need be. It appears only on `commit`.
    void write(const std::string& path, const std::function<void(Output&)>& produce);
    /// Has `commit` remove the files in `folder` for which `is_outdated` is true, unless this run reads or
    /// writes them. Links are left alone.
    void remove_on_commit(const std::string& folder,
                          const std::function<bool(const InputFile&)>& is_outdated);
    /// Everything written so far, sorted.
    [[nodiscard]] std::vector<std::string> outputs() const;
    /// Throws if one of those is also an input, or if two would be one file where letter case does not count.
    void check_outputs() const;
    /// Makes that check, then puts all written files in place, each whole. A request to stop waits for the
    /// last. Without a commit, they vanish with the last fork of the session.
    void commit();

    /// Says that a map has obeyed `flag`, which is spelled as on the command line.
    void flag_obeyed(const std::string& flag);
    /// Says why a map cannot obey it.
    void flag_idle(const std::string& flag, const Error& reason);
    /// A reason for each flag that no map has obeyed since the last call. Ask once all maps are loaded.
    [[nodiscard]] std::vector<Error> take_idle_flags();

    /// Something that is probably a mistake. Kept as `file:line: warning: text`.
    void warn(const Place& place, std::string_view text);
    /// A choice made on the user's behalf. Kept as `file:line: note: text`.
    void note(const Place& place, std::string_view text);
    /// A line for people, kept as it is.
    void say(std::string line);
    /// The lines since the last call, in order.
    [[nodiscard]] std::vector<std::string> take_messages();

    /// Cheap enough to call every millisecond.
    void progress(std::string_view label, double done) const;

private:
    struct Files;
    struct Messages;

    std::shared_ptr<Files> files_;
    std::shared_ptr<Messages> messages_;
    int threads_;
};

}  // namespace walkbake
