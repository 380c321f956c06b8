#include "decoder.hpp"
#include "file_cursor.hpp"

#include <fmt/format.h>

namespace walkbake::image {
namespace {

/// PBM, PGM and PPM, as text (P1 to P3) or binary (P4 to P6). stb_image reads neither text nor PBM, and takes
/// no notice of the stated value of white.
class NetpbmDecoder final : public Decoder {
public:
    explicit NetpbmDecoder(const InputFile& file) : cursor_(file) {
        next();
        const int kind = next() - '1';
        name_ = std::array{"PBM", "PGM", "PPM"}[kind % 3];
        text_ = kind < 3;
        bilevel_ = kind % 3 == 0;
        const std::int64_t width = number();
        const std::int64_t height = number();
        require_map_size(width, height, {file.path()});
        size = {static_cast<int>(width), static_cast<int>(height)};
        const std::int64_t white = bilevel_ ? 1 : number();
        if (white < 1 || white > 65535)
            throw damaged(file, name_, "its largest value is not from 1 to 65535");
        white_ = static_cast<int>(white);

        format.channels = kind % 3 == 2 ? 3 : 1;
        format.depth = bilevel_ && !text_ ? 1 : 8;
        format.set_greys(255);
        if (bilevel_) format.palette = {Rgba{255, 255, 255, 255}, Rgba{0, 0, 0, 255}};

        const auto least = static_cast<std::uint64_t>(stored_bytes()) * size.h;
        if (least > cursor_.remaining()) throw too_short_for(file, name_, size);
        // A binary header ends with one character, but a program on Windows may end its line with two.
        if (!text_ && last_ == '\r' && least + 1 == cursor_.remaining()) next();
    }

    void decode(Lanes wanted, const Engine& engine, const Visit& visit) override {
        LaneSplitter splitter(size.w, format, wanted, *engine.kernels);
        std::vector<Byte> row(stored_bytes());
        for (int y = 0; y < size.h; ++y) {
            if (text_) {
                for (Byte& sample : row)
                    sample = bilevel_ ? bit() : scaled(number());
            } else {
                read_binary(row);
            }
            visit(splitter.split(y, row.data()));
        }
    }

private:
    static constexpr int end = -1;

    [[nodiscard]] bool wide() const { return !text_ && white_ > 255; }
    /// Of a row; as text it takes at least so many.
    [[nodiscard]] int stored_bytes() const {
        return format.lane_bytes(size.w) * format.channels * (wide() ? 2 : 1);
    }

    int next() {
        const std::span<const Byte> byte = cursor_.take(1);
        return last_ = byte.empty() ? end : byte[0];
    }

    void skip_comment() {
        while (last_ != '\n' && last_ != '\r' && last_ != end)
            next();
    }

    [[nodiscard]] bool at_digit() const { return last_ >= '0' && last_ <= '9'; }
    [[nodiscard]] bool at_space() const { return last_ == ' ' || (last_ >= '\t' && last_ <= '\r'); }

    [[nodiscard]] Error unexpected(std::string_view wanted) const {
        if (last_ == end) return cut_short(cursor_.file(), name_);
        return damaged(cursor_.file(), name_,
                       fmt::format("byte {} should be {}", cursor_.offset() - 1, wanted));
    }

    void find_digit() {
        for (next(); !at_digit(); next()) {
            if (last_ == '#') skip_comment();
            if (!at_space()) throw unexpected("a digit");
        }
    }

    Byte bit() {
        find_digit();
        if (last_ > '1') throw unexpected("0 or 1");
        return last_ == '1' ? 1 : 0;
    }

    /// Also takes the character after it.
    std::int64_t number() {
        constexpr std::int64_t beyond_any_limit = 1'000'000'000'000;
        std::int64_t value = 0;
        for (find_digit(); at_digit(); next())
            value = std::min(value * 10 + (last_ - '0'), beyond_any_limit);
        if (last_ == '#') skip_comment();
        // A number at the very end is known to be whole only if no further digit would fit.
        if (last_ == end ? value * 10 <= white_ : !at_space()) throw unexpected("white space");
        return value;
    }

    [[nodiscard]] Byte scaled(std::int64_t sample) const {
        if (sample > white_)
            throw damaged(cursor_.file(), name_, "a sample is above its stated largest value");
        const int value = static_cast<int>(sample);
        return static_cast<Byte>(white_ == 65535 ? value >> 8 : (value * 255 + white_ / 2) / white_);
    }

    void read_binary(std::span<Byte> row) {
        if (!cursor_.fill(row)) throw cut_short(cursor_.file(), name_);
        if (wide()) {
            for (std::size_t i = 0; i < row.size() / 2; ++i)
                row[i] = scaled(row[2 * i] * 256 + row[2 * i + 1]);
        } else if (!bilevel_ && white_ != 255) {
            for (Byte& sample : row)
                sample = scaled(sample);
        }
    }

    FileCursor cursor_;
    std::string_view name_;
    bool text_ = false;
    bool bilevel_ = false;
    int white_ = 0;
    int last_ = end;
};

}  // namespace

std::unique_ptr<Decoder> open_netpbm(const InputFile& file) {
    return std::make_unique<NetpbmDecoder>(file);
}

}  // namespace walkbake::image
