#include <walkbake/level/level.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const std::vector<std::string> maps(argv + 1, argv + argc);
    walkbake::Session session;
    const walkbake::Level level = walkbake::load_level(session, maps, {});
    std::printf("%u\n", level.grid(level.default_body()).regions.count);
}
