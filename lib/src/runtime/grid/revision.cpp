#include <walkbake/grid/revision.hpp>

#include <atomic>

namespace walkbake {

Revision::Revision() {
    static std::atomic<std::uint64_t> issued = 0;
    number_ = issued.fetch_add(1, std::memory_order_relaxed) + 1;
}

}  // namespace walkbake
