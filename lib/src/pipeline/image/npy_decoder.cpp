// NumPy's array files, as numpy.lib.format describes them. A nonzero element is black, and zero transparent.
#include "decoder.hpp"

#include <walkbake/io/strings.hpp>

#include <fmt/format.h>

#include <charconv>

namespace walkbake::image {
namespace {

constexpr std::string_view npy_name = "NumPy file";
constexpr std::size_t longest_npy_header = 65535;  // Bytes.

/// What follows `key` in the header, which is a Python dictionary.
std::string_view npy_value(const InputFile& file, std::string_view header, std::string_view key) {
    const std::size_t colon = header.find(':', header.find(key));
    if (colon == std::string_view::npos) throw damaged(file, npy_name, "its header lacks " + quote(key));
    return trim(header.substr(colon + 1));
}

class NpyDecoder final : public Decoder {
public:
    explicit NpyDecoder(const InputFile& file) : file_(file) {
        const std::string header = read_header();
        read_type(npy_value(file, header, "descr"));
        read_shape(npy_value(file, header, "shape"));
        const std::string_view order = npy_value(file, header, "fortran_order");
        by_columns_ = order.starts_with("True");
        if (!by_columns_ && !order.starts_with("False"))
            throw damaged(file, npy_name, R"(its "fortran_order" is neither True nor False)");
        if (static_cast<std::uint64_t>(size.area()) * counted_.size() > file.size() - start_)
            throw too_short_for(file, npy_name, size);
        format.palette[1] = {0, 0, 0, 255};
    }

    void decode(Lanes /*wanted*/, const Engine& /*engine*/, const Visit& visit) override {
        // An array that is stored by columns is read in bands, so that each column's cache line is used
        // whole.
        const int band = by_columns_ ? 64 : 1;
        const std::size_t stride = size.w + slack;
        std::vector<Byte> rows(band * stride);
        const std::byte* const elements = file_.bytes().data() + start_;
        const std::size_t across = by_columns_ ? size.h : 1;
        const std::size_t down = by_columns_ ? 1 : size.w;
        for (int top = 0; top < size.h; top += band) {
            const int count = std::min(band, size.h - top);
            for (int x = 0; x < size.w; ++x)
                for (int i = 0; i < count; ++i)
                    rows[i * stride + x] =
                        is_nonzero(elements + (x * across + (top + i) * down) * counted_.size()) ? 1 : 0;
            for (int i = 0; i < count; ++i)
                visit({.y = top + i, .count = size.w, .lanes = {&rows[i * stride]}});
        }
    }

private:
    [[nodiscard]] bool is_nonzero(const std::byte* element) const {
        std::byte any{};
        for (const std::byte counted : counted_)
            any |= *element++ & counted;
        return any != std::byte{};
    }

    [[nodiscard]] std::string read_header() {
        const std::string head = file_.head(12);
        if (head.size() < 12) throw cut_short(file_, npy_name);
        if (head[6] < 1 || head[6] > 3)
            throw Error({file_.path()}, "this NumPy file is not of version 1, 2 or 3",
                        "save it again with numpy.save");
        const std::size_t before = head[6] == 1 ? 10 : 12;
        std::size_t length = 0;
        for (std::size_t i = before; i > 8; --i)
            length = length << 8 | static_cast<Byte>(head[i - 1]);
        if (length > longest_npy_header)
            throw damaged(file_, npy_name, fmt::format("its header is over {} bytes", longest_npy_header));
        start_ = before + length;
        const std::string whole = file_.head(start_);
        if (whole.size() < start_) throw cut_short(file_, npy_name);
        return whole.substr(before);
    }

    /// `'<f4'`: the byte order, the kind and the bytes.
    void read_type(std::string_view text) {
        const auto is_one_of = [text](std::size_t at, std::string_view choices) {
            return at < text.size() && choices.find(text[at]) != std::string_view::npos;
        };
        if (!is_one_of(0, "'\"") || !is_one_of(1, "<>|") || !is_one_of(2, "biuf") || !is_one_of(3, "1248") ||
            !is_one_of(4, "'\""))
            throw Error({file_.path()}, "this array holds no booleans, integers or floats of up to 64 bits",
                        "save it as numpy.save(path, array != 0)");
        counted_.assign(text[3] - '0', std::byte{0xFF});
        // Minus zero is zero.
        if (text[2] == 'f') (text[1] == '>' ? counted_.front() : counted_.back()) = std::byte{0x7F};
    }

    /// `(rows, columns)`.
    void read_shape(std::string_view text) {
        const std::size_t close = text.find(')');
        if (!text.starts_with('(') || close == std::string_view::npos)
            throw damaged(file_, npy_name, R"(its "shape" is no tuple)");
        std::vector<std::int64_t> sides;
        for (const std::string_view item : split(text.substr(1, close - 1), ",")) {
            std::string_view digits = trim(item);
            if (digits.ends_with('L')) digits.remove_suffix(1);  // As Python 2 wrote it.
            if (digits.empty()) continue;
            const char* const end = digits.data() + digits.size();
            const auto read = std::from_chars(digits.data(), end, sides.emplace_back());
            if (read.ec != std::errc{} || read.ptr != end)
                throw damaged(file_, npy_name, R"(its "shape" is not made of whole numbers)");
        }
        if (sides.size() != 2)
            throw Error({file_.path()},
                        fmt::format("a map has two dimensions, and this array has {}", sides.size()),
                        "save one plane of it, as rows by columns");
        require_map_size(sides[1], sides[0], {file_.path()});
        size = {static_cast<int>(sides[1]), static_cast<int>(sides[0])};
    }

    InputFile file_;
    std::size_t start_ = 0;           ///< Of the elements.
    std::vector<std::byte> counted_;  ///< For each byte of an element, the bits that make it nonzero.
    bool by_columns_ = false;
};

}  // namespace

std::unique_ptr<Decoder> open_npy(const InputFile& file) {
    return std::make_unique<NpyDecoder>(file);
}

}  // namespace walkbake::image
