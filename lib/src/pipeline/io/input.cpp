#include <walkbake/io/input.hpp>
#include <walkbake/io/streams.hpp>
#include <walkbake/platform/watch.hpp>

#include <algorithm>
#include <mutex>

namespace walkbake {

struct InputFile::State {
    std::string path;
    std::uint64_t size = 0;
    platform::File file;  ///< None if the content is in `memory`.
    std::vector<std::byte> memory;
    std::mutex mapping_guard;
    std::optional<platform::Mapping> mapping;
};

InputFile InputFile::open(const std::string& path, const Place& named_at) {
    const auto state = std::make_shared<State>();
    state->path = path;
    // A watched file is copied and let go. Were it mapped, a save in place would kill the process, or on
    // Windows fail.
    const bool is_watched = platform::Watch::note_reading(path);
    reading(path, named_at, [&] {
        platform::File opened = path == "-" ? platform::File::duplicate(platform::standard_input)
                                            : platform::File::open_to_read(path);
        if (const auto size = opened.size(); size && is_watched) {
            state->memory.resize(*size);
            std::span<std::byte> rest(state->memory);
            while (const std::size_t count = rest.empty() ? 0 : opened.read(rest))
                rest = rest.subspan(count);
            state->size = *size - rest.size();
            state->memory.resize(state->size);
        } else if (size && path != "-") {
            state->size = *size;
            state->file = std::move(opened);
        } else {
            state->memory = read_to_end(opened, path);
            state->size = state->memory.size();
        }
    });
    InputFile file(state);
    if (file.size() < 1024 && file.head(64).find("version https://git-lfs") <= 3)  // After a byte-order mark.
        throw Error({path}, "this is a Git LFS pointer, not the file that it stands for",
                    "run \"git lfs pull\", and in CI check out with LFS turned on");
    return file;
}

InputFile InputFile::from_memory(std::string path, std::span<const std::byte> bytes) {
    const auto state = std::make_shared<State>();
    state->path = std::move(path);
    state->memory.assign(bytes.begin(), bytes.end());
    state->size = bytes.size();
    return InputFile(state);
}

const std::string& InputFile::path() const {
    return state_->path;
}

std::uint64_t InputFile::size() const {
    return state_->size;
}

std::size_t InputFile::read(std::uint64_t offset, std::span<std::byte> buffer) const {
    if (offset >= size()) return 0;
    buffer = buffer.first(std::min<std::uint64_t>(buffer.size(), size() - offset));
    if (!state_->file) {
        std::copy_n(state_->memory.data() + offset, buffer.size(), buffer.begin());
        return buffer.size();
    }
    std::size_t done = 0;
    while (done < buffer.size()) {
        const std::size_t count =
            reading(path(), {}, [&] { return state_->file.read_at(offset + done, buffer.subspan(done)); });
        if (count == 0) break;
        done += count;
    }
    return done;
}

std::string InputFile::head(std::size_t count) const {
    std::string text(std::min<std::uint64_t>(count, size()), '\0');
    text.resize(read(0, std::as_writable_bytes(std::span(text))));
    return text;
}

std::span<const std::byte> InputFile::bytes() const {
    if (!state_->file || size() == 0) return state_->memory;
    const std::lock_guard lock(state_->mapping_guard);
    if (!state_->mapping) reading(path(), {}, [&] { state_->mapping.emplace(state_->file, size()); });
    return state_->mapping->bytes();
}

}  // namespace walkbake
