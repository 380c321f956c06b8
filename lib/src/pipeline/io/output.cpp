#include <walkbake/io/output.hpp>
#include <walkbake/io/streams.hpp>

#include <utility>

namespace walkbake {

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

void DescriptorOutput::deliver(std::string_view bytes) {
    try {
        platform::write_all(descriptor_, bytes);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::broken_pipe) throw ClosedPipe();
        throw_write_error(name_, error.code());
    }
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

}  // namespace walkbake
