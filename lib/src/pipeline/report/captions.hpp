#pragma once

#include <walkbake/check/finding.hpp>

namespace walkbake::report {

/// A few words to put beside a finding in a picture.
[[nodiscard]] std::string caption_of(const Finding& finding);

}  // namespace walkbake::report
