#include "targets.hpp"

#include <walkbake/io/csv.hpp>
#include <walkbake/query/query_lines.hpp>

#include <fstream>

namespace walkbake::fuzz {

void queries(Bytes bytes) {
    const std::string_view text = text_of(bytes);
    CsvRecord record;
    record.read(text, csv_separators[bytes.size() % csv_separators.size()]);
    for (const std::string_view cell : record.cells())
        require(cell.data() >= text.data() &&
                cell.data() + cell.size() <= text.data() + record.text().size());

    std::ofstream("input.queries", std::ios::binary) << text;
    Session session;
    QueryLines lines(session, "input.queries");
    int last_line = 0;
    while (const WrittenQuery* query = lines.next(true)) {
        require(!query->goals.empty());
        const int line = lines.mention_of(query->from, PointUnits::pixels).place.line;
        require(line > last_line && lines.place_of(query->goals.back()).line > last_line);
        last_line = line;
    }
}

}  // namespace walkbake::fuzz
