#include "png_chunks.hpp"
#include "run_inflater.hpp"

#include <condition_variable>
#include <mutex>
#include <system_error>
#include <thread>

namespace walkbake::image {
namespace {

/// A thread that inflates pieces into a ring, ahead of their use.
class ReadAhead {
public:
    ReadAhead(RunInflater& stream, std::span<const std::size_t> sizes, std::size_t slot_bytes)
        : sizes_(sizes), slot_bytes_(slot_bytes), ring_(uncleared(slots * slot_bytes)),
          thread_([this, &stream] { produce(stream); }) {}
    ReadAhead(const ReadAhead&) = delete;
    ReadAhead& operator=(const ReadAhead&) = delete;
    ~ReadAhead() {
        update([this] { stopped_ = true; });
        thread_.join();
    }

    /// Waits for piece `index`, and frees the slots of those before it.
    std::span<const Byte> piece(std::size_t index) {
        std::unique_lock lock(mutex_);
        used_ = index;
        changed_.notify_one();
        // Waking a thread costs the inflating one time, so a sleep lasts for several pieces.
        if (made_ <= index) {
            awaited_ = std::min(index + slots / 2, sizes_.size());
            changed_.wait(lock, [this] { return made_ >= awaited_ || failure_; });
        }
        if (made_ <= index) std::rethrow_exception(failure_);
        return slot(index);
    }

private:
    static constexpr std::size_t slots = 16;

    [[nodiscard]] std::span<Byte> slot(std::size_t index) const {
        return {ring_.get() + index % slots * slot_bytes_, sizes_[index]};
    }

    template <class Change>
    void update(Change change) {
        const std::lock_guard lock(mutex_);
        change();
        changed_.notify_one();
    }

    void produce(RunInflater& stream) {
        try {
            for (std::size_t index = 0; index < sizes_.size(); ++index) {
                std::unique_lock lock(mutex_);
                changed_.wait(lock, [&] { return index < used_ + slots || stopped_; });
                if (stopped_) return;
                lock.unlock();
                stream.fill(slot(index));
                lock.lock();
                made_ = index + 1;
                if (made_ == awaited_) changed_.notify_one();
            }
        } catch (...) {
            update([this] { failure_ = std::current_exception(); });
        }
    }

    std::span<const std::size_t> sizes_;
    std::size_t slot_bytes_;
    std::unique_ptr<Byte[]> ring_;
    std::mutex mutex_;
    std::condition_variable changed_;
    std::size_t made_ = 0;
    std::size_t used_ = 0;
    std::size_t awaited_ = 0;
    bool stopped_ = false;
    std::exception_ptr failure_;
    std::thread thread_;  // Last, so that it starts when the rest is ready.
};

/// With fewer pieces, starting a thread and touching its ring cost more than they save.
constexpr std::size_t fewest_pieces_to_overlap = 64;

}  // namespace

void inflate_pieces(PngChunks& chunks, std::span<const std::size_t> sizes, const Engine& engine,
                    const std::function<void(std::span<const Byte>)>& visit) try {
    constexpr std::size_t input_capacity = 1 << 17;
    const std::unique_ptr<Byte[]> input = uncleared(input_capacity);
    const auto next_input = [&] {
        return std::span(input.get(), chunks.read_data({input.get(), input_capacity}));
    };
    RunInflater stream(next_input);
    const std::size_t slot_bytes = *std::max_element(sizes.begin(), sizes.end()) + slack;
    std::optional<ReadAhead> ahead;
    if (engine.threads > 1 && sizes.size() >= fewest_pieces_to_overlap) {
        try {
            ahead.emplace(stream, sizes, slot_bytes);
        } catch (const std::system_error&) {
            // No thread is to be had, and this one can do it all.
        }
    }
    const std::unique_ptr<Byte[]> buffer = ahead ? nullptr : uncleared(slot_bytes);
    std::uint32_t adler = 1;
    for (std::size_t index = 0; index < sizes.size(); ++index) {
        if (!ahead) stream.fill({buffer.get(), sizes[index]});
        const std::span<const Byte> piece =
            ahead ? ahead->piece(index) : std::span(buffer.get(), sizes[index]);
        adler = engine.kernels->adler32(adler, piece.data(), piece.size());
        visit(piece);
    }
    ahead.reset();

    // Some encoders write more than the image needs, and viewers let that pass.
    std::array<Byte, 4096> extra;
    while (const std::size_t count = stream.read(extra))
        adler = engine.kernels->adler32(adler, extra.data(), count);
    const std::uint32_t stated = stream.stated_sum();
    while (!next_input().empty()) {
    }
    if (stated != adler && checksums_count) throw chunks.damage("its pixels fail their Adler-32 checksum");
} catch (const DamagedStream& damage) {
    throw chunks.damage(damage.what());
}

}  // namespace walkbake::image
