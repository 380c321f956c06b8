#if __has_include(<catch2/catch_session.hpp>)
#include <catch2/catch_session.hpp>
#else
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>
#endif

#include <cstdio>
#include <cstdlib>
#include <string_view>

int main(int argc, char** argv) {
    const std::string_view chosen = argc > 1 ? argv[1] : "";
    if (chosen.starts_with("[data]") && std::getenv("WALKBAKE_DATA") == nullptr) {
        std::puts("Skipped: set WALKBAKE_DATA to the folder of public test data.");
        return 77;  // What CTest is told to report as skipped.
    }
    return Catch::Session().run(argc, argv) == 0 ? 0 : 1;
}
