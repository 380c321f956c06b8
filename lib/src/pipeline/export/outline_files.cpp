// The obstacles' outlines, as JSON and as SVG.

#include "formats.hpp"
#include "outlines.hpp"

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

void write_subpath(Output& out, const Ring& ring) {
    char command = 'M';
    for (const Point p : ring)
        out.write(fmt::format("{}{} {}", std::exchange(command, 'L'), p.x, p.y));
    out.write("Z");
}

}  // namespace

void write_outlines_json(Output& out, const Job& job) {
    const Level& level = job.level;
    JsonWriter json(out);
    json.begin_object().field("schema", 1);
    write_frame(json, job);
    json.field("simplify", job.options.simplify).key("polygons").begin_array();
    for (const Polygon& polygon : trace_outlines(level.mask().solid, job.options.simplify))
        json.begin_object().field("outer", polygon.outer).field("holes", polygon.holes).end_object();
    json.end_array().end_object().end_line();
}

void write_outlines_svg(Output& out, const Job& job) {
    const Size size = job.level.size();
    out.write(fmt::format("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" "
                          "viewBox=\"0 0 {0} {1}\">\n",
                          size.w, size.h));
    for (const Polygon& polygon : trace_outlines(job.level.mask().solid, job.options.simplify)) {
        out.write("<path d=\"");
        write_subpath(out, polygon.outer);
        for (const Ring& hole : polygon.holes)
            write_subpath(out, hole);
        out.write("\"/>\n");
    }
    out.write("</svg>\n");
}

}  // namespace walkbake::exports
