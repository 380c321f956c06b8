#include <walkbake/io/parallel.hpp>

#include <atomic>
#include <mutex>
#include <thread>
#include <vector>

namespace walkbake {

void parallel_for(std::size_t count, int threads, const std::function<void(std::size_t, int)>& job) {
    std::atomic<std::size_t> next = 0;
    std::atomic<std::size_t> first_failed = count;
    std::exception_ptr failure;
    std::mutex failure_guard;
    const auto work = [&](int worker) {
        for (std::size_t index = next++; index < first_failed; index = next++) {
            try {
                job(index, worker);
            } catch (...) {
                const std::lock_guard lock(failure_guard);
                if (index < first_failed) {
                    first_failed = index;
                    failure = std::current_exception();
                }
            }
        }
    };

    std::vector<std::thread> helpers;
    try {
        for (int worker = 1; worker < threads && static_cast<std::size_t>(worker) < count; ++worker)
            helpers.emplace_back(work, worker);
    } catch (const std::exception&) {
        // The system has no more threads to give. Those that started share the work.
    }
    work(0);
    for (std::thread& helper : helpers)
        helper.join();
    if (failure) std::rethrow_exception(failure);
}

}  // namespace walkbake
