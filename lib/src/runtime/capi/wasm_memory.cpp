// Without exceptions, libc++'s `new` returns null when memory runs out, and WebAssembly lets a program write
// through null. A trap reaches JavaScript as an exception instead.
#ifdef __wasm__

#include <cstdlib>

void* operator new(std::size_t size) {
    void* memory = std::malloc(size == 0 ? 1 : size);
    if (memory == nullptr) __builtin_trap();
    return memory;
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

#endif
