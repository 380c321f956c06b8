#pragma once

#include "game.hpp"

#include <map>
#include <set>

namespace walkbake::init {

/// How sure it is that something blocks. The weaker kinds count only in maps that have nothing surer, and
/// props never count unasked.
enum class Evidence : std::uint8_t { none, props, shapes, unseen_markers, wall, blocking };

/// Everything in the maps that has one layer, one type or one property.
struct WallCandidate {
    TerrainProposal rule;  ///< Its reason is as yet only the subject of a sentence.
    Evidence evidence = Evidence::none;
    std::set<std::size_t> maps = {};
    std::vector<TileUse> tiles = {};
    std::map<std::pair<std::string, std::string>, std::size_t> tile_numbers = {};  ///< By tileset and id.
    std::size_t objects = 0;
    std::size_t off_grid = 0;
    std::size_t polylines = 0;
    bool is_faded_somewhere = false;
    bool is_int_grid = false;
    /// Of its objects, if it goes by those. They are put in beside whatever else blocks.
    std::set<std::string> names = {};

    void add(const TileUse& tile);
    void add(const MapObject& object, Size tile);
};

/// By their picks in lower case.
using WallCandidates = std::map<std::string, WallCandidate>;

/// If there are `given_layers`, nothing else counts.
[[nodiscard]] WallCandidates gather_walls(std::span<const MapSurvey> maps,
                                          std::span<const std::string> given_layers);

}  // namespace walkbake::init
