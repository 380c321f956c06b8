#include "png_stream.hpp"

#include <condition_variable>
#include <mutex>
#include <numeric>
#include <system_error>
#include <thread>

namespace walkbake::image {
namespace {

/// The zlib stream (RFC 1950) in a PNG's data chunks. Its Adler-32 is left to the caller, who may have a
/// thread to spare for it.
class ZlibStream {
public:
    ZlibStream(PngChunks& chunks, std::unique_ptr<Inflater> inflater)
        : chunks_(chunks), inflater_(std::move(inflater)) {
        const int method = next_byte();
        const int flags = next_byte();
        const bool needs_dictionary = (flags & 32) != 0;
        if ((method & 15) != 8 || (method * 256 + flags) % 31 != 0 || needs_dictionary) throw invalid();
    }

    /// Returns how much was read, which is less than asked only at the end of the stream.
    std::size_t read(std::span<Byte> out) {
        const std::size_t wanted = out.size();
        while (!finished_ && !out.empty()) {
            const std::size_t before = input_.size() + out.size();
            const Inflater::Status status = inflater_->inflate(input_, out);
            if (status == Inflater::Status::invalid) throw invalid();
            finished_ = status == Inflater::Status::finished;
            if (finished_ || out.empty()) break;
            if (input_.empty()) {
                refill();
            } else if (input_.size() + out.size() == before) {
                throw invalid();
            }
        }
        return wanted - out.size();
    }

    void fill(std::span<Byte> out) {
        if (read(out) < out.size()) throw too_little();
    }

    /// Reads the rest of the file. `adler` is the sum of all that was read so far.
    void finish(std::uint32_t adler, const Kernels& kernels) {
        // Some encoders write more than the image needs, and viewers let that pass.
        std::array<Byte, 4096> extra;
        while (!finished_)
            adler = kernels.adler32(adler, extra.data(), read(extra));
        std::uint32_t stated = 0;
        for (int i = 0; i < 4; ++i) {
            const std::optional<Byte> surplus = inflater_->take_surplus();
            stated = stated << 8 | (surplus ? *surplus : next_byte());
        }
        while (chunks_.read_data(extra) > 0) {
        }
        if (stated != adler && checksums_count)
            throw chunks_.damage("its pixels fail their Adler-32 checksum");
    }

private:
    static constexpr std::size_t input_capacity = 1 << 17;

    [[nodiscard]] Error invalid() const { return chunks_.damage("its compressed data is invalid"); }
    [[nodiscard]] Error too_little() const { return chunks_.damage("its data ends before the image does"); }

    void refill() {
        input_ = {buffer_.get(), chunks_.read_data({buffer_.get(), input_capacity})};
        if (input_.empty()) throw too_little();
    }

    Byte next_byte() {
        if (input_.empty()) refill();
        const Byte byte = input_.front();
        input_ = input_.subspan(1);
        return byte;
    }

    PngChunks& chunks_;
    std::unique_ptr<Inflater> inflater_;
    std::unique_ptr<Byte[]> buffer_ = uncleared(input_capacity);
    std::span<const Byte> input_;
    bool finished_ = false;
};

/// A thread that inflates pieces into a ring, ahead of their use.
class ReadAhead {
public:
    ReadAhead(ZlibStream& stream, std::span<const std::size_t> sizes, std::size_t slot_bytes)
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

    void produce(ZlibStream& stream) {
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
                    const std::function<void(std::span<const Byte>)>& visit) {
    const std::uint64_t total = std::accumulate(sizes.begin(), sizes.end(), std::uint64_t{0});
    ZlibStream stream(chunks, engine.inflater != nullptr ? engine.inflater()
                                                         : inflater_for(chunks.remaining(), total));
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
    stream.finish(adler, *engine.kernels);
}

}  // namespace walkbake::image
