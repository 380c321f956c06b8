#pragma once

#include <walkbake/io/output.hpp>

#include <functional>

namespace walkbake {

/// A file written beside its place, so that one rename puts it there whole.
/// Where the system allows, it has no name while it is written, so even a kill leaves nothing behind.
class StagedFile {
public:
    /// A device or pipe, such as `/dev/stdout`, cannot be replaced and is written at once.
    StagedFile(const std::string& path, const std::function<void(Output&)>& produce);

    void put_in_place();

private:
    /// Removes its file unless `path` has been cleared.
    struct Temporary {
        std::string path;

        Temporary() = default;
        Temporary(const Temporary&) = delete;
        Temporary& operator=(const Temporary&) = delete;
        ~Temporary();
    };

    std::string path_;    ///< As the user wrote it.
    std::string target_;  ///< With links resolved, so that a link stays one.
    Temporary temporary_;
};

}  // namespace walkbake
