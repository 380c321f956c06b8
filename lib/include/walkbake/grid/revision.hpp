#pragma once

#include <cstdint>

namespace walkbake {

/// Tells one state of some data from every other in the program. A new one equals none before it, and a copy
/// equals its original, so whatever was worked out from the data can tell when it is out of date.
class Revision {
public:
    Revision();

    /// Never 0.
    [[nodiscard]] std::uint64_t number() const { return number_; }
    friend bool operator==(Revision, Revision) = default;

private:
    std::uint64_t number_;
};

}  // namespace walkbake
