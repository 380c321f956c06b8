#pragma once

#include <walkbake/core/result.hpp>
#include <walkbake/grid/grid.hpp>
#include <walkbake/space/free_space.hpp>

#include <cstddef>
#include <memory>
#include <span>

namespace walkbake {

/// Work done ahead on one grid, so that its 8-way searches are faster. Paths stay optimal.
/// Copies share the data.
class SearchIndex {
public:
    /// The most bytes that an index may take.
    static constexpr std::uint64_t max_bytes = std::uint64_t{1} << 28;

    /// False under tile movement with one-way sides, fences or wrapping edges, which an index cannot hold.
    /// The index of such a grid is `empty`.
    [[nodiscard]] static bool suits(const Grid& grid);

    /// The work is capped in proportion to the grid, so no map stalls it. Equal grids give equal bytes.
    /// Fails with `Status::too_large`, before taking the memory, if `estimated_size` passes `max_bytes`.
    [[nodiscard]] static Result<SearchIndex> build(const Grid& grid);
    /// The same, and it also speeds smooth routes through `space`, unless that has corners all over. The
    /// other does so only where the grid's cells are the pixels of the free space.
    [[nodiscard]] static Result<SearchIndex> build(const Grid& grid, const FreeSpace& space);
    /// About how many bytes the index of `grid` needs, from a sample of its corners.
    [[nodiscard]] static std::uint64_t estimated_size(const Grid& grid);

    /// Uses `bytes` in place: they must start on an 8-byte boundary and outlive the index.
    /// Safe on untrusted bytes, and refuses the index of another grid. Linear in the grid's words and the
    /// graph.
    [[nodiscard]] static Result<SearchIndex> open(std::span<const std::byte> bytes, const Grid& grid);

    /// True for a grid with corners all over, as in noise, where no index of a bounded size would beat
    /// jump point search. That then answers in its place.
    [[nodiscard]] bool empty() const;
    /// For `open`. Little-endian, and carries its own version.
    [[nodiscard]] std::span<const std::byte> bytes() const;

    /// A copy that `pinned` searches follow, as they did every index in the first two releases. Paths that
    /// those recorded on an indexed map need it.
    [[nodiscard]] SearchIndex for_old_records() const {
        SearchIndex copy = *this;
        copy.is_for_old_records_ = true;
        return copy;
    }
    [[nodiscard]] bool is_for_old_records() const { return is_for_old_records_; }

    struct Data;
    [[nodiscard]] const Data& data() const { return *data_; }

private:
    explicit SearchIndex(std::shared_ptr<const Data> data) : data_(std::move(data)) {}

    std::shared_ptr<const Data> data_;
    bool is_for_old_records_ = false;
};

}  // namespace walkbake
