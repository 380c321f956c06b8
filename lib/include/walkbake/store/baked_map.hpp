#pragma once

#include <walkbake/core/result.hpp>
#include <walkbake/grid/bake.hpp>
#include <walkbake/space/free_space.hpp>
#include <walkbake/store/contents.hpp>

#include <cstddef>
#include <string_view>

namespace walkbake {

/// Reads a `.wbk` in place. Safe on untrusted bytes.
///
/// Each call checks the bounds and checksums of just the sections that it needs, in time linear in their
/// size, so keep what it returns. But for points, gates and links, that borrows from the bytes, which must
/// outlive it.
class BakedMap {
public:
    /// `bytes` must start on an 8-byte boundary, as mapped or allocated memory does.
    [[nodiscard]] static Result<BakedMap> open(std::span<const std::byte> bytes);

    /// In pixels.
    [[nodiscard]] Size size() const { return size_; }
    /// Where pixel (0,0) lies in the source's own coordinates.
    [[nodiscard]] Point origin() const { return origin_; }
    /// The same for a source in metres.
    [[nodiscard]] std::optional<MetricFrame> metric() const { return metric_; }
    /// Whether it was baked from a tile map, where a further body would align by its corner.
    [[nodiscard]] bool is_tile_map() const { return is_tile_map_; }
    /// Whether its walkers step from tile to tile. Then its one body is one cell, and its mask, free space,
    /// gates and links have a bit for each cell.
    [[nodiscard]] bool has_tiles() const { return has_tiles_; }
    /// At least one. The first is the default.
    [[nodiscard]] std::size_t body_count() const { return body_count_; }
    /// The number of the body called `name`.
    [[nodiscard]] Result<std::size_t> find_body(std::string_view name) const;

    /// What links and keys call it. Empty in a file from before names were stored.
    [[nodiscard]] Result<std::string> name() const;
    /// A key in this map counts as reached from this far away.
    [[nodiscard]] Result<Radius> key_reach() const;
    /// With every gate open.
    [[nodiscard]] Result<Mask> mask() const;
    /// Likewise. Fails with `Status::missing` unless `has_tiles`.
    [[nodiscard]] Result<Tiles> tiles() const;
    /// The tiling of those, without its sides. Reads a few bytes.
    [[nodiscard]] Result<Tiling> tiling() const;
    [[nodiscard]] Result<std::vector<NamedPoint>> points() const;
    [[nodiscard]] Result<std::vector<Gate>> gates() const;
    [[nodiscard]] Result<std::vector<CostLayer>> cost_layers() const;
    [[nodiscard]] Result<std::vector<Link>> links() const;

    [[nodiscard]] Result<NamedBody> body(std::size_t number = 0) const;
    [[nodiscard]] Result<FreeSpace> free_space(std::size_t body = 0) const;
    /// What `grid` was baked with. Reads a few bytes.
    [[nodiscard]] Result<GridOptions> grid_options(std::size_t body = 0) const;
    /// With its regions and costs.
    [[nodiscard]] Result<Grid> grid(std::size_t body = 0) const;
    [[nodiscard]] bool has_index(std::size_t body = 0) const;
    /// For `SearchIndex::open`. Fails with `Status::missing` if none was baked.
    [[nodiscard]] Result<std::span<const std::byte>> index_bytes(std::size_t body = 0) const;

private:
    BakedMap() = default;

    std::span<const std::byte> bytes_;
    Size size_;
    Size bits_;  ///< Of the mask.
    Point origin_;
    std::optional<MetricFrame> metric_;
    std::size_t body_count_ = 0;
    bool is_tile_map_ = false;
    bool has_tiles_ = false;
};

}  // namespace walkbake
