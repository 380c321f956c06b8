// Gives each file to a fuzz target once, without a fuzzer: fuzz_once FORMAT FILE...
#include "targets.hpp"

#include <walkbake/io/error.hpp>

#include <cstdio>
#include <fstream>
#include <iterator>
#include <map>
#include <vector>

int main(int argc, char** argv) {
    using namespace walkbake::fuzz;
    const std::map<std::string_view, void (*)(Bytes)> targets{{"png", png},
                                                              {"netpbm", netpbm},
                                                              {"npy", npy},
                                                              {"wbk", wbk},
                                                              {"level", level},
                                                              {"trace", trace},
                                                              {"tiled", tiled},
                                                              {"ldtk", ldtk},
                                                              {"movingai", movingai},
                                                              {"ros", ros},
                                                              {"queries", queries},
                                                              {"rpgmaker", rpgmaker},
                                                              {"tiled_world", tiled_world},
                                                              {"tiled_project", tiled_project},
                                                              {"godot", godot},
                                                              {"godot_script", godot_script},
                                                              {"objects", objects},
                                                              {"world", world},
                                                              {"pattern", pattern}};
    const auto target = targets.find(argc > 1 ? argv[1] : "");
    if (target == targets.end()) {
        std::fputs("usage: fuzz_once FORMAT FILE..., with a format of the table in once.cpp\n", stderr);
        return 2;
    }
    int taken = 0;
    for (const char* path : std::span(argv + 2, argv + argc)) {
        // A target may abort, so the log names its input first.
        std::fprintf(stderr, "%s\n", path);
        std::ifstream file(path, std::ios::binary);
        const std::vector<char> bytes(std::istreambuf_iterator<char>(file), {});
        try {
            target->second(std::as_bytes(std::span(bytes)));
            ++taken;
        } catch (const walkbake::Error& error) {
            std::fprintf(stderr, "  refused: %s\n", error.what());
        }
    }
    std::printf("%d of %d seeds taken\n", taken, argc - 2);
    // A fuzzer that starts from refused seeds alone hardly gets past the first check.
    return taken > 0 ? 0 : 1;
}
