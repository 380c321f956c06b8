#pragma once

#include "files.hpp"

#include <walkbake/io/json_reader.hpp>

namespace walkbake::test {

struct Outcome {
    int status = 0;  ///< 128 plus the signal if it was killed.
    std::string out;
    std::string err;

    Json json() const;
    /// `out` as JSON Lines.
    std::vector<Json> json_lines() const;
};

/// Runs a shell command in `folder`, with the walkbake program of this build first on the PATH.
Outcome shell(const Folder& folder, const std::string& command, std::string_view input = "");
/// Runs that program in `folder`.
Outcome run(const Folder& folder, const std::vector<std::string>& arguments, std::string_view input = "");

}  // namespace walkbake::test
