#pragma once

namespace walkbake {

/// Starts loading `address` into the processor's cache, where the compiler has a way to say so.
inline void prefetch_memory([[maybe_unused]] const void* address) {
#if defined(__GNUC__)
    __builtin_prefetch(address);
#endif
}

}  // namespace walkbake
