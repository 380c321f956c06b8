#pragma once

#include <walkbake/import/art.hpp>
#include <walkbake/io/json_writer.hpp>

/// The art of editors' maps, as tools/web/page/level/pieces.js reads it. A page holds each sheet once, and
/// the browser draws the pieces.
namespace walkbake::page {

struct SheetUse {
    std::shared_ptr<const ArtSheet> sheet;
    std::vector<Rect> parts = {};  ///< Those that pieces show.
};

/// Each sheet once. `write_pieces` names one by its place in this list.
[[nodiscard]] std::vector<SheetUse> sheets_of(const Art& art);

void write_pieces(JsonWriter& json, const Art& art);

/// `{"image","keys"}`, or null with a note if it is damaged.
void write_sheet(JsonWriter& json, Session& session, const SheetUse& use);

}  // namespace walkbake::page
