#pragma once

#include <walkbake/platform/file.hpp>

#include <mutex>

namespace walkbake::platform {

/// While this lives, a request to stop waits. No temporary file can be made, closed or destroyed meanwhile.
class Uninterrupted {
public:
    Uninterrupted();

private:
    std::lock_guard<std::mutex> lock_;
};

/// A hidden file that is removed unless it is renamed: by the destructor, or when the process is asked to
/// stop. Where the system allows, it has no name until it is closed, so that even a kill leaves no part of
/// it.
class TemporaryFile {
public:
    /// It lies beside `target`, whose folder is made if need be. The first in a folder clears away those of
    /// processes that were killed.
    explicit TemporaryFile(std::string target);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile();

    /// To write to, until `close`.
    [[nodiscard]] int descriptor() const { return file_.descriptor(); }
    void close();
    /// Once it is closed, renames it to its target. A second call does nothing.
    void put_in_place(const Uninterrupted&);

private:
    std::string target_;
    std::string path_;
    File file_;
    bool is_nameless_ = false;
};

}  // namespace walkbake::platform
