#pragma once

#include "options.hpp"

#include <walkbake/replay/record.hpp>

namespace walkbake::cli {

/// Flags that take effect only once a record has had its say, so that the user's own come last.
class RecordedFlags {
public:
    /// Declare them here, and then `offer` them.
    [[nodiscard]] Options& options() { return held_; }
    void offer(Options& options);

    /// Applies those of `recorded` that the user has not given, and returns them. Then applies the user's.
    /// Their paths are relative to the file `record`.
    std::vector<Record::Flag> apply(const std::vector<Record::Flag>& recorded = {},
                                    const std::string& record = {});
    /// All that were applied, for the file `record`.
    [[nodiscard]] std::vector<Record::Flag> for_record(const std::string& record) const;

private:
    Options held_;
    std::vector<Record::Flag> flags_;
};

/// What follows the `NAME=` of a `--body`, or else all of it.
[[nodiscard]] std::string shape_of_body_flag(const std::string& value);

}  // namespace walkbake::cli
