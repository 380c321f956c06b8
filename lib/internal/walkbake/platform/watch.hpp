#pragma once

#include <string>

namespace walkbake::platform {

/// While this lives, it keeps what the process saw of each path that it read, listed or looked for. So a
/// change is noticed even if it comes in the middle of the work. There is at most one at a time.
class Watch {
public:
    Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
    ~Watch();

    /// For whoever is about to read the file. False if there is no watch.
    static bool note_reading(const std::string& path);

    [[nodiscard]] bool is_empty() const;
    /// Returns a path that another program has changed, once the changes have come to rest.
    [[nodiscard]] std::string wait_for_change() const;
};

}  // namespace walkbake::platform
