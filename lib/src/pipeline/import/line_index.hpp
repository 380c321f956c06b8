#pragma once

#include <walkbake/io/input.hpp>

#include <algorithm>
#include <vector>

namespace walkbake {

/// Finds many places in one text, each in logarithmic time. The text must outlive it.
class LineIndex {
public:
    explicit LineIndex(const Text& text) : text_(text) {
        const std::string& content = text.content;
        for (std::size_t end = content.find('\n'); end != std::string::npos;
             end = content.find('\n', end + 1))
            starts_.push_back(end + 1);
    }

    [[nodiscard]] Place place_at(std::size_t offset) const {
        const std::string_view content = text_.content;
        offset = std::min(offset, content.size());
        const auto next = std::upper_bound(starts_.begin(), starts_.end(), offset);
        const std::size_t start = next[-1];
        const std::size_t end = next == starts_.end() ? content.size() : *next - 1;
        return Place::in_line(text_.file, static_cast<int>(next - starts_.begin()),
                              content.substr(start, end - start), offset - start);
    }

private:
    const Text& text_;
    std::vector<std::size_t> starts_{0};
};

}  // namespace walkbake
