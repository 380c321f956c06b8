#pragma once

#include <map>
#include <string>
#include <vector>

namespace walkbake::bench {

/// Contents, by the names of their files.
using Files = std::map<std::string, std::string>;

/// An input that holds many of one thing. Each is a file of its own here, and a line in main.cpp.
struct Growth {
    struct Command {
        std::string words;  ///< Run in the folder of the files.
        int status = 0;
    };

    std::string things;  ///< What it counts, in the plural.
    int count = 0;       ///< Of the smaller input. The larger has ten times as many.
    Files (*files)(int count) = nullptr;
    std::vector<Command> commands;
};

}  // namespace walkbake::bench
