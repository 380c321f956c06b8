#pragma once

#include <walkbake/platform/file.hpp>

#include <list>

namespace walkbake::platform {

/// A hidden file that is removed unless it is renamed: by the destructor, or when the process is asked to
/// stop. Where the system allows, it has no name until it is closed, so that even a kill leaves no part of
/// it.
class TemporaryFile {
public:
    /// It lies beside `target`, whose folder is made if need be.
    explicit TemporaryFile(std::string target);
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    ~TemporaryFile() = default;

    /// To write to, until `close`.
    [[nodiscard]] int descriptor() const { return file_.descriptor(); }
    void close();
    /// Once it is closed, renames it to its target. A second call does nothing.
    void put_in_place();

private:
    /// A place in the list of files to remove.
    struct Listed {
        std::list<std::string>::iterator entry;
        bool is_renamed = false;

        explicit Listed(const std::string& path);
        Listed(const Listed&) = delete;
        Listed& operator=(const Listed&) = delete;
        ~Listed();
    };

    std::string target_;
    std::string path_;
    Listed listed_;
    File file_;
    bool is_nameless_ = false;
};

}  // namespace walkbake::platform
