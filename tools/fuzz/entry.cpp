#include "targets.hpp"

#include <walkbake/io/error.hpp>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    try {
        walkbake::fuzz::FUZZ_FORMAT(std::as_bytes(std::span(data, size)));
    } catch (const walkbake::Error&) {
        // Refusing the input is a right answer.
    }
    return 0;
}
