#include "heap.hpp"

#include <cstdint>
#include <cstdlib>
#include <initializer_list>

#if defined(__GLIBC__) && defined(__linux__)

#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

void walkbake::cli::tune_heap() {
    // Freed bitmaps are then used again, instead of being handed back and faulted in anew.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 768 << 20);

    // Under a cap on memory, addresses taken ahead would be missing for threads and mapped files.
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        rlimit limit{};
        if (getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY) return;
    }

    // Only addresses that the heap already has can be given huge pages, so it grows once, ahead of need.
    // Its start keeps small pages, which are cheaper for a small run.
    constexpr int ahead = 512 << 20;
    constexpr int usual_growth = 128 << 10;
    constexpr std::uintptr_t huge_page = 2 << 20;
    char* const start = static_cast<char*>(sbrk(0));
    mallopt(M_TOP_PAD, ahead);
    void* volatile block = std::malloc(2 * usual_growth);  // Volatile, or the compiler drops both calls.
    std::free(block);
    mallopt(M_TOP_PAD, usual_growth);

    char* const end = static_cast<char*>(sbrk(0));
    if (end - start < ahead) return;
    char* const first = start + 2 * huge_page - reinterpret_cast<std::uintptr_t>(start) % huge_page;
    madvise(first, end - first, MADV_HUGEPAGE);
}

#else

void walkbake::cli::tune_heap() {}

#endif
