#include <walkbake/io/path.hpp>
#include <walkbake/io/streams.hpp>
#include <walkbake/io/strings.hpp>
#include <walkbake/platform/paths.hpp>

#include <utility>

namespace walkbake {
namespace {

constexpr std::size_t stream_limit = std::size_t{1} << 30;
constexpr std::size_t stream_block = 1 << 16;

constexpr auto close_the_other_program = "close the program that has it open";

/// Points out a file beside the missing one whose name differs only in letter case, as Windows allows.
std::string remedy_for_missing(const std::string& path) {
    const std::string name = file_name(path);
    for (const platform::FolderEntry& other : platform::entries_of(platform::parent_of(path))) {
        if (other.name != name && lower(other.name) == lower(name))
            return "letter case matters here: did you mean " + quote(other.name) + "?";
    }
    return "check the path";
}

std::string remedy_for_reading(const std::string& path, std::error_code code) {
    if (code == std::errc::no_such_file_or_directory) return remedy_for_missing(path);
    if (code == std::errc::is_a_directory) return "name a file in it";
    if (code == std::errc::device_or_resource_busy) return close_the_other_program;
    return "check the file and its permissions";
}

std::string remedy_for_writing(std::error_code code) {
    if (code == std::errc::no_space_on_device || code == std::errc::file_too_large)
        return "free some disk space, or write elsewhere";
    if (code == std::errc::is_a_directory) return "name a file in it";
    if (code == std::errc::device_or_resource_busy) return close_the_other_program;
    if (code == std::errc::illegal_byte_sequence)
        return R"(rename it: Windows forbids : * ? " < > | and the names of devices, such as AUX and CON)";
    return "choose a folder that you may write to";
}

class DescriptorOutput final : public Output {
public:
    DescriptorOutput(int descriptor, std::string name) : descriptor_(descriptor), name_(std::move(name)) {}

private:
    void deliver(std::string_view bytes) override {
        try {
            platform::write_all(descriptor_, bytes);
        } catch (const std::system_error& error) {
            if (error.code() == std::errc::broken_pipe) throw ClosedPipe();
            throw_write_error(name_, error.code());
        }
    }

    int descriptor_;
    std::string name_;
};

}  // namespace

void Output::flush() {
    if (buffer_.empty()) return;
    deliver(buffer_);
    buffer_.clear();
}

void Output::flush_and_write(std::string_view text) {
    flush();
    if (text.size() >= buffer_limit) return deliver(text);
    buffer_ += text;
}

std::string StringOutput::take() {
    flush();
    return std::exchange(text_, {});
}

std::string system_reason(std::error_code code) {
    if (code == std::errc::device_or_resource_busy) return "it is locked or in use";
    if (code == std::errc::illegal_byte_sequence) return "this system does not allow the name";
    const std::string reason = code.message();
    return lower(reason.substr(0, 1)) + reason.substr(1);
}

void throw_read_error(const std::string& path, const Place& named_at, std::error_code code) {
    const std::string remedy = remedy_for_reading(path, code);
    if (named_at.file.empty()) throw Error({path}, "cannot be read: " + system_reason(code), remedy);
    throw Error(named_at, "cannot read " + quote(path) + ": " + system_reason(code), remedy);
}

void throw_write_error(const std::string& path, std::error_code code) {
    throw Error({path}, "cannot be written: " + system_reason(code), remedy_for_writing(code));
}

void write_to_descriptor(int descriptor, const std::string& name,
                         const std::function<void(Output&)>& produce) {
    DescriptorOutput out(descriptor, name);
    try {
        produce(out);
        out.flush();
    } catch (const ClosedPipe&) {
        // The reader has what it wanted. The verdict and the other outputs still stand.
    }
}

void write_standard_error(std::string_view text) noexcept {
    try {
        platform::write_all(platform::standard_error, text);
    } catch (const std::exception&) {
        // The verdict and the files still stand.
    }
}

std::vector<std::byte> read_to_end(const platform::File& stream, const std::string& name) {
    std::vector<std::byte> block(stream_block);
    std::size_t total = 0;
    const auto read_block = [&] {
        const std::size_t count = reading(name, {}, [&] { return stream.read(block); });
        total += count;
        if (total > stream_limit) throw Error({name}, "the stream passes 1 GiB", "save it to a file first");
        return static_cast<std::ptrdiff_t>(count);
    };
    try {
        std::vector<std::byte> bytes;
        bytes.reserve(stream_block);  // Doubling from here ends on the limit, and not beyond it.
        while (const std::ptrdiff_t count = read_block()) {
            if (total > bytes.capacity()) bytes.reserve(2 * bytes.capacity());
            bytes.insert(bytes.end(), block.begin(), block.begin() + count);
        }
        return bytes;
    } catch (const std::bad_alloc&) {
        // More memory would not help a stream that is past the limit, so find out which it is.
        while (read_block() > 0) {
        }
        throw;
    }
}

}  // namespace walkbake
