#pragma once

#include <walkbake/core/result.hpp>

#include <optional>

namespace walkbake {

/// Moves the value of `result` to `into`, or gives its failure.
template <class T, class Into>
std::optional<Failure> take_part(Result<T> result, Into& into) {
    if (!result) return result.failure();
    into = *std::move(result);
    return std::nullopt;
}

}  // namespace walkbake
