#pragma once

#include "harness/harness.hpp"

namespace walkbake::bench {

/// The quickest of several runs of the program, which must exit with `verdict`. Its findings stay off the
/// table.
Usage least_usage(const std::vector<std::string>& arguments, int verdict,
                  const std::string& output = "/dev/null");

void measure_failing_checks();
void measure_worlds();

}  // namespace walkbake::bench
