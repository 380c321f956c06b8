#pragma once

#include "options.hpp"

#include <walkbake/export/export.hpp>

namespace walkbake::cli {

/// `--index`, `--regions`, `--clearance` and `--simplify`.
void declare_export_options(Options& options, ExportOptions& exports);

}  // namespace walkbake::cli
