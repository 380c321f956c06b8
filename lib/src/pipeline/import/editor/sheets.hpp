#pragma once

#include "../shared_files.hpp"
#include "allowance.hpp"

#include <walkbake/image/read.hpp>
#include <walkbake/image/solid_rule.hpp>
#include <walkbake/io/parallel.hpp>
#include <walkbake/io/session.hpp>

namespace walkbake {

/// An image that tiles are cut from, or that is a layer by itself.
struct Sheet {
    std::string reference;  ///< As it is written, at `named_at`.
    Place named_at;
    std::optional<Rgba> key = {};          ///< The colour that stands for transparent.
    std::vector<std::byte> embedded = {};  ///< The image's file, where the map holds it.
    bool is_shared = false;                ///< It belongs to a tileset that other maps may use.
};

/// Reads an image to tell its size.
using SheetSize = std::function<Size(const Sheet&)>;

/// The images of one map. Each is read once, when it is first needed.
class Sheets {
public:
    Sheets(Session& session, SharedFiles& shared, const SolidChoice& solid, const std::string& map)
        : session_(session), shared_(shared), solid_(solid), map_(map), allowance_({}, {map}) {}

    /// With `ImageMask::faint`, unless a tolerance was chosen.
    [[nodiscard]] const ImageMask& mask_of(const Sheet& sheet);
    [[nodiscard]] std::shared_ptr<const ArtSheet> art_of(const Sheet& sheet);
    /// Whether what is painted is solid, whatever its colour.
    [[nodiscard]] bool is_solid_by_alpha() const { return solid_.rule().mode == SolidRule::Mode::alpha; }
    /// By way of `mask_of`.
    [[nodiscard]] SheetSize solid_size() {
        return [this](const Sheet& sheet) { return mask_of(sheet).mask.size(); };
    }

private:
    [[nodiscard]] std::string path_of(const Sheet& sheet);
    [[nodiscard]] InputFile open(const Sheet& sheet);
    [[nodiscard]] ImageMask read_solid(const Sheet& sheet);

    Session& session_;
    SharedFiles& shared_;
    SolidChoice solid_;
    std::string map_;
    Allowance allowance_;
    OnceByKey<ImageMask> masks_;
    OnceByKey<std::shared_ptr<const ArtSheet>> art_;
};

/// `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
[[nodiscard]] std::optional<Rgba> parse_editor_colour(std::string_view text);

/// White, with `opacity` from 0 to 1.
[[nodiscard]] Rgba opacity_tint(double opacity);

}  // namespace walkbake
