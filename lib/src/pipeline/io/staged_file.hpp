#pragma once

#include <walkbake/io/output.hpp>
#include <walkbake/platform/temporary_file.hpp>

#include <functional>

namespace walkbake {

/// A file written beside its place, so that one rename puts it there whole.
class StagedFile {
public:
    /// A device or pipe, such as `/dev/stdout`, cannot be replaced and is written at once. If its reader
    /// stops early, `produce` ends quietly.
    StagedFile(const std::string& path, const std::function<void(Output&)>& produce);

    void put_in_place();

private:
    std::string path_;    ///< As the user wrote it.
    std::string target_;  ///< With links resolved, so that a link stays one.
    std::optional<platform::TemporaryFile> temporary_;
};

}  // namespace walkbake
