#pragma once

#include <walkbake/check/finding.hpp>

namespace walkbake::report {

/// A few words that say what is wrong, to put beside a finding in a picture. A rule's name would say the
/// opposite. Empty for a rule that it does not know.
[[nodiscard]] std::string caption_of(const Finding& finding);

}  // namespace walkbake::report
