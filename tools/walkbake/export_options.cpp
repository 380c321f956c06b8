#include "export_options.hpp"

namespace walkbake::cli {

void declare_export_options(Options& options, ExportOptions& exports) {
    options.flag("--index", "Add a search index to a .wbk, for the fastest paths", exports.index);
    options.flag("--regions", "Add each cell's region label to a .json or .h", exports.regions);
    options.flag("--clearance", "Add each cell's distance from a blocked one, in cells, to a .json or .h",
                 exports.clearance);
    options.number("--simplify", "PIXELS",
                   "How far the outlines in an .outlines.json or .svg may stray; 0 is exact (default 1)",
                   exports.simplify, 0, ExportOptions::max_simplify);
}

}  // namespace walkbake::cli
