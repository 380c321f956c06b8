// The image resources of Adobe's "Photoshop File Formats Specification", which stb_image skips.
#include "decoder.hpp"

namespace walkbake::image {

void require_flattened_image(const InputFile& psd) {
    constexpr std::uint64_t header_size = 26;
    constexpr std::uint64_t version_info = 1057;
    const std::span<const std::byte> bytes = psd.bytes();
    // Big-endian. A file that is cut short is the decoder's to refuse.
    const auto number_at = [bytes](std::uint64_t offset, int size) {
        std::uint64_t number = 0;
        for (std::uint64_t i = offset; i < offset + size && i < bytes.size(); ++i)
            number = number << 8 | std::to_integer<std::uint64_t>(bytes[i]);
        return number;
    };
    const auto even = [](std::uint64_t size) { return size + size % 2; };

    const std::uint64_t section = header_size + 4 + number_at(header_size, 4);  // After the colour table.
    const std::uint64_t end = std::min<std::uint64_t>(section + 4 + number_at(section, 4), bytes.size());
    for (std::uint64_t resource = section + 4; resource < end;) {
        // A signature, an id, a counted name, and counted data.
        const std::uint64_t data = resource + 6 + even(1 + number_at(resource + 6, 1)) + 4;
        const std::uint64_t has_real_merged_data = data + 4;
        if (number_at(resource + 4, 2) == version_info && has_real_merged_data < end &&
            number_at(has_real_merged_data, 1) == 0)
            throw Error({psd.path()},
                        "this PSD holds only its layers, and walkbake reads the flattened image",
                        "save it with \"Maximize Compatibility\", or export it as PNG");
        resource = data + even(number_at(data - 4, 4));
    }
}

}  // namespace walkbake::image
