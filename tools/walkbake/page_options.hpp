#pragma once

#include "map_options.hpp"

namespace walkbake::cli {

/// The options of the grid and the mask, for a command that writes a page. Those that are given are also kept
/// in `flags`, since a recording replays only under the same ones.
inline void declare_page_options(Options& options, LoadOptions& load, std::vector<std::string>& flags) {
    Options plain;
    declare_grid_options(plain, load);
    declare_mask_options(plain, load);
    for (const Option& option : plain.all()) {
        Option& added = options.custom(option.name, option.value_name, option.help, option.apply);
        added = option;
        added.apply = [option, &flags](const std::string& value, const Place& place) {
            option.apply(value, place);
            flags.push_back(option.name);
            if (!option.value_name.empty()) flags.push_back(value);
        };
    }
}

}  // namespace walkbake::cli
