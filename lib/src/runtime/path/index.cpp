// The bytes of an index: a `Header`, perhaps a `CornerHeader`, then the arrays of `for_each_array`, each
// padded to eight bytes.
#include "index_data.hpp"
#include "tile_steps.hpp"

#include <walkbake/core/checksum.hpp>

#include <cstring>

namespace walkbake {

namespace path {
namespace {

using Data = SearchIndex::Data;

constexpr std::uint32_t signature = 0x58494257;  // "WBIX"
/// Edges looked at, for each cell of the grid, before contraction stops.
constexpr std::int64_t work_per_cell = 1500;
constexpr Failure too_large{Status::too_large, "the search index would pass 256 MiB"};
constexpr Failure damaged{Status::damaged, "the search index is damaged"};

/// Each kind has the version that first knew it, so that older programs read all that they can.
constexpr std::uint32_t version_of(IndexKind kind) {
    return kind == IndexKind::landmarks ? 2 : 1;
}

/// An index of any kind has this version if a graph of corners follows it.
constexpr std::uint32_t version_with_corners = 3;

struct HierarchyCounts {
    std::uint32_t nodes = 0;
    std::uint32_t first_core = 0;
    std::uint32_t edges = 0;
    std::uint32_t table_side = 0;
};

struct Header {
    std::uint32_t magic = signature;
    std::uint32_t version = 0;
    std::uint64_t grid_checksum = 0;
    IndexKind kind = IndexKind::empty;
    std::uint32_t landmark_entries = 0;  ///< One a cell or, from version 2 on, one for each of its groups.
    HierarchyCounts hierarchy = {};
};

/// Comes straight after the `Header`, in the version with corners.
struct CornerHeader {
    Size size = {};
    std::uint64_t space_checksum = 0;
    std::uint64_t slots = 0;
    HierarchyCounts hierarchy = {};
};

HierarchyCounts counts_of(const Hierarchy& graph) {
    return {graph.nodes(), graph.first_core, static_cast<std::uint32_t>(graph.edges.size()),
            graph.core_distance.empty() ? 0 : graph.core_size()};
}

std::uint64_t cells_of(const Grid& grid) {
    return grid.walkable.size().area();
}

std::uint64_t checksum_of(const Grid& grid) {
    std::uint64_t sum = checksum(std::as_bytes(grid.walkable.words()), grid.columns());
    sum = checksum(std::as_bytes(grid.costs.terrain.view()), sum);
    return checksum(std::as_bytes(grid.costs.values.view()), sum);
}

template <class Visit>
void for_each_array(Hierarchy& graph, const HierarchyCounts& counts, Visit visit) {
    const std::uint64_t table = std::uint64_t{counts.table_side} * counts.table_side;
    visit(graph.cells, counts.nodes);
    visit(graph.first_edge, std::uint64_t{counts.nodes} + 1);
    visit(graph.edges, counts.edges);
    visit(graph.via, counts.edges);
    visit(graph.core_distance, table);
    visit(graph.core_edge, table);
}

/// Calls `visit(array, count)` in the order of the bytes.
template <class Visit>
void for_each_array(Data& data, const Header& header, const CornerHeader& corners, Visit visit) {
    if (header.kind == IndexKind::pinned_landmarks) visit(data.pinned_costs, header.landmark_entries);
    if (header.kind == IndexKind::landmarks) {
        visit(data.landmarks.unit, 1);
        visit(data.landmarks.costs, header.landmark_entries);
    }
    if (header.kind == IndexKind::hierarchy) for_each_array(data.hierarchy, header.hierarchy, visit);
    if (header.version != version_with_corners) return;
    visit(data.corner_graph.corners, corners.slots);
    for_each_array(data.corner_graph.hierarchy, corners.hierarchy, visit);
}

constexpr std::size_t words_holding(std::size_t bytes) {
    return (bytes + sizeof(Word) - 1) / sizeof(Word);
}

std::vector<Word> serialised(Data& data, const Grid& grid) {
    const CornerGraph& graph = data.corner_graph;
    const Header header{.version = graph.corners.empty() ? version_of(data.kind) : version_with_corners,
                        .grid_checksum = checksum_of(grid),
                        .kind = data.kind,
                        .landmark_entries = static_cast<std::uint32_t>(data.landmarks.costs.size()),
                        .hierarchy = counts_of(data.hierarchy)};
    const CornerHeader corners{graph.size, graph.checksum, graph.corners.size(), counts_of(graph.hierarchy)};
    std::vector<std::span<const std::byte>> pieces{
        std::as_bytes(std::span(&header, 1)),
        std::as_bytes(std::span(&corners, graph.corners.empty() ? 0 : 1))};
    std::size_t total = words_holding(pieces[0].size() + pieces[1].size());
    for_each_array(data, header, corners, [&](const auto& array, std::uint64_t) {
        pieces.push_back(std::as_bytes(array.view()));
        total += words_holding(pieces.back().size());
    });
    std::vector<Word> words(total);
    Word* next = words.data();
    for (const auto piece : pieces) {
        std::copy(piece.begin(), piece.end(), reinterpret_cast<std::byte*>(next));
        next += words_holding(piece.size());
    }
    return words;
}

/// Whether a search of `graph` stays in bounds and ends.
bool edges_are_sound(const Hierarchy& graph) {
    const auto starts = graph.first_edge.view();
    if (!std::is_sorted(starts.begin(), starts.end()) || starts.back() != graph.edges.size()) return false;
    bool sound = true;
    for (std::uint32_t node = 0; node < graph.nodes(); ++node) {
        const std::uint32_t lowest = std::min(node + 1, graph.first_core);
        for (std::uint32_t i = starts[node]; i < starts[node + 1]; ++i) {
            const auto [to, length] = graph.edges[i];
            const bool leads_up = to >= lowest && to < graph.nodes();
            const bool bypasses_earlier = graph.via[i] < node || graph.via[i] == Hierarchy::none;
            sound &= leads_up && bypasses_earlier && length >= straight_units;
        }
    }
    return sound;
}

bool attach_hierarchy(Hierarchy& graph, const HierarchyCounts& counts) {
    graph.first_core = counts.first_core;
    return counts.nodes < Hierarchy::none && counts.first_core <= counts.nodes &&
           (counts.table_side == 0 || counts.table_side == graph.core_size()) && edges_are_sound(graph);
}

bool attach_corners(CornerGraph& graph, const CornerHeader& header) {
    graph.size = header.size;
    graph.checksum = header.space_checksum;
    return attach_hierarchy(graph.hierarchy, header.hierarchy) && graph.is_sound();
}

/// False unless the nodes are exactly the subgoals of `grid`.
bool match_nodes(Data& data, const Grid& grid) {
    data.subgoals = Subgoals(grid.walkable);
    if (data.subgoals.count() != data.hierarchy.nodes()) return false;
    data.node_of.assign(data.subgoals.count(), Hierarchy::none);
    for (std::uint32_t node = 0; node < data.hierarchy.nodes(); ++node) {
        const Cell cell = unpack(data.hierarchy.cells[node]);
        if (!grid.contains(cell) || !data.subgoals.holds(cell)) return false;
        std::uint32_t& known = data.node_of[data.subgoals.number_of(cell)];
        if (known != Hierarchy::none) return false;
        known = node;
    }
    return true;
}

bool landmarks_are_sound(const Data& data, const Grid& grid) {
    if (data.kind != IndexKind::landmarks) return data.pinned_costs.size() == cells_of(grid);
    constexpr double beyond_any_unit = 1e10;
    const auto& [unit, costs] = data.landmarks;
    const bool fill_the_grid = !costs.empty() && costs.size() % cells_of(grid) == 0;
    return fill_the_grid && unit[0] > 0 && unit[0] < beyond_any_unit;
}

/// Two groups of landmarks take 8.4 MB for 512 by 512 cells. The largest grids get one.
std::uint32_t landmark_groups_for(const Grid& grid) {
    return 2 * sizeof(Landmarks::Group) * cells_of(grid) <= SearchIndex::max_bytes / 2 ? 2 : 1;
}

/// Points the arrays of `data` into its bytes.
std::optional<Failure> attach(Data& data, const Grid& grid) {
    Header header;
    if (reinterpret_cast<std::uintptr_t>(data.bytes.data()) % sizeof(Word) != 0)
        return Failure{Status::invalid_argument, "a search index must start on an 8-byte boundary"};
    if (data.bytes.size() < sizeof header || data.bytes.size() % sizeof(Word) != 0) return damaged;
    std::memcpy(&header, data.bytes.data(), sizeof header);
    if (header.magic != signature) return Failure{Status::wrong_file, "these bytes are not a search index"};
    const bool has_corners = header.version == version_with_corners;
    if (header.version != version_of(header.kind) && !has_corners)
        return Failure{Status::wrong_version, "the search index comes from another version of walkbake"};
    if (header.grid_checksum != checksum_of(grid))
        return Failure{Status::invalid_argument, "the search index belongs to another grid"};

    bool whole = true;
    auto rest = data.bytes.subspan(sizeof header);
    CornerHeader corners;
    if (has_corners) {
        if (rest.size() < sizeof corners) return damaged;
        std::memcpy(&corners, rest.data(), sizeof corners);
        rest = rest.subspan(sizeof corners);
    }
    for_each_array(data, header, corners, [&]<class T>(Array<T>& array, std::uint64_t count) {
        whole = whole && count <= rest.size() / sizeof(T);
        if (!whole) return;
        array = Array<T>::borrow({reinterpret_cast<const T*>(rest.data()), static_cast<std::size_t>(count)});
        rest = rest.subspan(words_holding(array.size() * sizeof(T)) * sizeof(Word));
    });
    if (!whole || !rest.empty()) return damaged;
    if (has_corners && !attach_corners(data.corner_graph, corners)) return damaged;
    data.kind = header.kind;
    if (header.kind == IndexKind::empty) return std::nullopt;
    if (!grid.costs.empty()) return landmarks_are_sound(data, grid) ? std::nullopt : std::optional(damaged);
    if (header.kind != IndexKind::hierarchy) return damaged;

    const bool sound = attach_hierarchy(data.hierarchy, header.hierarchy) && match_nodes(data, grid);
    return sound ? std::nullopt : std::optional(damaged);
}

/// Nothing where corners are so many that searching what contraction leaves would be slower than jumping
/// over the grid itself.
std::optional<Hierarchy> hierarchy_of(const Grid& grid, std::uint64_t least_bytes) {
    // With the table, this stays below 5 MB for 512 by 512 cells.
    const std::uint64_t allowance =
        std::min(SearchIndex::max_bytes, 15 * std::max<std::uint64_t>(cells_of(grid), 512 * 512));
    if (least_bytes > allowance) return std::nullopt;
    auto hierarchy =
        contract(Subgoals(grid.walkable), work_per_cell * grid.walkable.size().area(), allowance);
    if (hierarchy && hierarchy->core_distance.empty() && hierarchy->core_size() > hierarchy->nodes() / 3)
        return std::nullopt;
    return hierarchy;
}

/// The arrays own their elements. `size` is the estimate.
Data contents_for(const Grid& grid, std::uint64_t size) {
    Data built;
    if (!SearchIndex::suits(grid)) return built;
    if (!grid.costs.empty()) {
        built.kind = IndexKind::landmarks;
        built.landmarks = measure_landmarks(grid, landmark_groups_for(grid));
    } else if (auto hierarchy = hierarchy_of(grid, size)) {
        built.kind = IndexKind::hierarchy;
        built.hierarchy = *std::move(hierarchy);
    }
    return built;
}

/// What `built` leaves of 5 MB for 512 by 512 pixels.
std::uint64_t room_for_corners(const Data& built, const Bitmap& open) {
    const Hierarchy& graph = built.hierarchy;
    const std::uint64_t taken =
        hierarchy_bytes(graph.nodes(), graph.edges.size()) + 6 * graph.core_distance.size();
    constexpr std::uint64_t for_table = 900'000;  // The table of a core may come on top.
    const std::uint64_t whole =
        std::min(SearchIndex::max_bytes, 19 * std::max<std::uint64_t>(open.size().area(), 512 * 512)) -
        for_table;
    return whole - std::min(whole, taken);
}

/// Smooth routes may go wherever `open` is set, unless it is null.
Result<std::shared_ptr<const Data>> build_data(const Grid& grid, const Bitmap* open) {
    const std::uint64_t size = SearchIndex::estimated_size(grid);
    if (size > SearchIndex::max_bytes) return too_large;
    Data built = contents_for(grid, size);
    if (open != nullptr && grid.costs.empty() && !grid.tiling)
        built.corner_graph = corner_graph_of(*open, room_for_corners(built, *open));
    auto data = std::make_shared<Data>();
    data->owned = serialised(built, grid);
    data->bytes = std::as_bytes(std::span(data->owned));
    if (const auto failure = attach(*data, grid)) return *failure;
    return std::shared_ptr<const Data>(std::move(data));
}

}  // namespace
}  // namespace path

bool SearchIndex::suits(const Grid& grid) {
    return path::steps_are_plain(grid, grid.walkable.rect());
}

std::uint64_t SearchIndex::estimated_size(const Grid& grid) {
    if (!suits(grid)) return sizeof(path::Header);
    if (!grid.costs.empty())
        return path::cells_of(grid) * path::landmark_groups_for(grid) * sizeof(path::Landmarks::Group);
    const path::Subgoals subgoals(grid.walkable);
    constexpr std::uint32_t sample_size = 2048;
    const std::uint32_t stride = subgoals.count() / sample_size | 1;
    std::uint64_t edge_ends = 0;
    std::vector<Cell> found;
    for (const Cell cell : subgoals.list(stride)) {
        subgoals.neighbours(cell, found);
        edge_ends += found.size();
    }
    return path::hierarchy_bytes(subgoals.count(), edge_ends * stride);
}

Result<SearchIndex> SearchIndex::build(const Grid& grid) {
    const auto data = path::build_data(grid, grid.cell_size == 1 ? &grid.walkable : nullptr);
    if (!data) return data.failure();
    return SearchIndex(*data);
}

Result<SearchIndex> SearchIndex::build(const Grid& grid, const FreeSpace& space) {
    const auto data = path::build_data(grid, &space.open);
    if (!data) return data.failure();
    return SearchIndex(*data);
}

Result<SearchIndex> SearchIndex::open(std::span<const std::byte> bytes, const Grid& grid) {
    auto data = std::make_shared<Data>();
    data->bytes = bytes;
    if (const auto failure = path::attach(*data, grid)) return *failure;
    return SearchIndex(std::move(data));
}

bool SearchIndex::empty() const {
    return data_->kind == IndexKind::empty;
}

std::span<const std::byte> SearchIndex::bytes() const {
    return data_->bytes;
}

}  // namespace walkbake
