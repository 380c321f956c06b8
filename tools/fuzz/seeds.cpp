// Bakes the seeds of the formats that the samples lack: fuzz_seeds LEVEL OUTPUT...
#include <walkbake/export/export.hpp>

#include <cstdio>

int main(int argc, char** argv) try {
    using namespace walkbake;
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() < 2) throw Error({}, "too few arguments", "run fuzz_seeds LEVEL OUTPUT...");
    Session session;
    const Level level = load_level(session, std::span(arguments).first(1), {});
    for (const std::string& output : std::span(arguments).subspan(1))
        export_level(level, output, {.index = true});
    session.commit();
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
