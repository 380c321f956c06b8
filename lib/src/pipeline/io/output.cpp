#include "system.hpp"

#include <walkbake/io/error.hpp>
#include <walkbake/io/output.hpp>
#include <walkbake/io/strings.hpp>

#include <poll.h>

#include <cerrno>
#include <system_error>

namespace walkbake {

std::string system_reason(int code) {
    const std::string reason = std::generic_category().message(code);
    return lower(reason.substr(0, 1)) + reason.substr(1);
}

void throw_write_error(const std::string& path, int code) {
    const bool full = code == ENOSPC || code == EDQUOT || code == EFBIG;
    throw Error({path}, "cannot be written: " + system_reason(code),
                full             ? "free some disk space, or write elsewhere"
                : code == EISDIR ? "name a file in it"
                                 : "choose a folder that you may write to");
}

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
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written >= 0) {
            bytes.remove_prefix(written);
        } else if (errno == EPIPE) {
            throw ClosedPipe();
        } else if (errno == EAGAIN) {  // Some parents, Node among them, hand over a non-blocking pipe.
            pollfd wanted{descriptor_, POLLOUT, 0};
            poll(&wanted, 1, -1);
        } else if (errno != EINTR) {
            throw_write_error(name_, errno);
        }
    }
}

}  // namespace walkbake
