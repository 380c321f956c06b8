#pragma once

#include <walkbake/image/image.hpp>
#include <walkbake/import/figure.hpp>
#include <walkbake/io/input.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/session.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

/// How an editor's map looks: pieces of image files, and where each goes. Pictures paint that, and a page
/// carries it as it is.
namespace walkbake {

/// An image that pieces are cut from. Thread-safe.
class ArtSheet {
public:
    [[nodiscard]] Size size() const { return size_; }
    /// Opaque colours that stand for transparent.
    [[nodiscard]] const std::vector<Rgba>& keys() const { return keys_; }
    [[nodiscard]] InputFile file() const { return embedded_ ? *embedded_ : InputFile::open(path_); }
    /// With the keys cleared. Throws if the file is damaged past its header.
    [[nodiscard]] std::shared_ptr<const Image> pixels() const;

private:
    friend class ArtSheets;

    std::string path_;  ///< A game has more images than a process may keep open.
    std::optional<InputFile> embedded_;
    Size size_;
    std::vector<Rgba> keys_;
    std::shared_ptr<std::atomic<std::int64_t>> pixels_kept_;  ///< By all the sheets of the run.
    mutable std::mutex guard_;
    mutable std::weak_ptr<const Image> in_use_;
    mutable std::shared_ptr<const Image> kept_;
};

/// The sheets of a run. Each is decoded when it is first drawn, and kept until all take 512 MB. Thread-safe.
class ArtSheets {
public:
    /// Reads the header alone. Throws if there is no such file, or it is no image that can be held.
    [[nodiscard]] std::shared_ptr<const ArtSheet> open(Session& session, const std::string& path,
                                                       const Place& named_at, std::vector<Rgba> keys = {});
    /// Likewise for an image whose file a map holds.
    [[nodiscard]] std::shared_ptr<const ArtSheet> embed(const InputFile& file, std::vector<Rgba> keys) const;

private:
    [[nodiscard]] std::shared_ptr<ArtSheet> sheet_of(const InputFile& file, std::vector<Rgba> keys) const;

    OnceByKey<std::shared_ptr<const ArtSheet>> by_path_;
    std::shared_ptr<std::atomic<std::int64_t>> pixels_kept_ = std::make_shared<std::atomic<std::int64_t>>(0);
};

/// A tile, a sprite or a patch of colour, which may be put in many places.
struct ArtPiece {
    std::shared_ptr<const ArtSheet> sheet;  ///< If null, all of `part` is white.
    Rect part;                              ///< Of the sheet.
    Affine place = {};                      ///< From the pixels of `part`, counted from its corner.
    Rgba tint = {255, 255, 255, 255};       ///< What it is multiplied by, so its alpha is the opacity.
    std::optional<Rect> clip = {};          ///< Wherever it is put, it shows nothing outside this.

    /// A box round it, before it is put anywhere.
    [[nodiscard]] Rect reach() const;
};

/// Copies of a piece side by side, each the width of its `part` to the right of the last.
struct ArtRun {
    std::uint32_t piece = 0;
    Point at;
    int count = 1;
};

/// Places are map pixels. Those of a map whose `Tiling` has a diamond are pixels of the screen, where the top
/// corner of cell (0,0) lies at (rows * diamond.w / 2, 0).
class Art {
public:
    /// Returns the piece's number. What lies outside its sheet is cut off.
    [[nodiscard]] std::size_t add(ArtPiece piece);
    /// Draws that piece over all before it, moved by `at`.
    void put(std::size_t piece, Point at);

    [[nodiscard]] std::span<const ArtPiece> pieces() const { return pieces_; }
    /// From the bottom up.
    [[nodiscard]] std::span<const ArtRun> runs() const { return runs_; }

private:
    std::vector<ArtPiece> pieces_;
    std::vector<ArtRun> runs_;
};

/// For `Scene::art`.
[[nodiscard]] std::shared_ptr<const Art> shared_unless_empty(Art art);

/// Art only adorns pictures, so what fails is noted and left out.
void note_lacking_art(Session& session, const Error& error);

/// Each channel of `colour` times that of `tint`.
[[nodiscard]] inline Rgba tinted(Rgba colour, Rgba tint) {
    const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {times(colour.r, tint.r), times(colour.g, tint.g), times(colour.b, tint.b),
            times(colour.a, tint.a)};
}

}  // namespace walkbake
