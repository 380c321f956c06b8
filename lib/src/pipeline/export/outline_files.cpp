// The obstacles' outlines, as JSON and as SVG.

#include "formats.hpp"
#include "outlines.hpp"
#include "xml.hpp"

#include <fmt/format.h>

namespace walkbake::exports {
namespace {

/// The map's bits are traced, and their corners then turned into pixels.
std::vector<Polygon> outlines_of(const Job& job) {
    const Lattice& lattice = job.level.lattice();
    const double tolerance = job.options.simplify / std::max(lattice.bit_size().w, lattice.bit_size().h);
    std::vector<Polygon> polygons = trace_outlines(job.level.walls(), tolerance);
    const auto to_pixels = [&](Ring& ring) {
        for (Point& corner : ring)
            corner = lattice.pixels_of(Bit::at(corner)).corner();
    };
    for (Polygon& polygon : polygons) {
        to_pixels(polygon.outer);
        std::for_each(polygon.holes.begin(), polygon.holes.end(), to_pixels);
    }
    return polygons;
}

void append_subpath(std::string& path, const Ring& ring) {
    char command = 'M';
    for (const Point p : ring)
        path += fmt::format("{}{} {}", std::exchange(command, 'L'), p.x, p.y);
    path += 'Z';
}

}  // namespace

void write_outlines_json(Output& out, const Job& job) {
    JsonWriter json(out);
    json.begin_object().field("schema", 1);
    write_frame(json, job);
    json.field("simplify", job.options.simplify).key("polygons").begin_array();
    for (const Polygon& polygon : outlines_of(job))
        json.begin_object().field("outer", polygon.outer).field("holes", polygon.holes).end_object();
    json.end_array().end_object().end_line();
}

void write_outlines_svg(Output& out, const Job& job) {
    const Size size = job.level.size();
    pugi::xml_document document;
    pugi::xml_node svg = document.append_child("svg");
    svg.append_attribute("xmlns") = "http://www.w3.org/2000/svg";
    svg.append_attribute("width") = size.w;
    svg.append_attribute("height") = size.h;
    svg.append_attribute("viewBox") = fmt::format("0 0 {} {}", size.w, size.h).c_str();
    for (const Polygon& polygon : outlines_of(job)) {
        std::string path;
        append_subpath(path, polygon.outer);
        for (const Ring& hole : polygon.holes)
            append_subpath(path, hole);
        require_stored(svg.append_child("path").append_attribute("d").set_value(path.c_str()));
    }
    write_xml(out, document);
}

}  // namespace walkbake::exports
