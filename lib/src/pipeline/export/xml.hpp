#pragma once

#include <walkbake/io/output.hpp>

#include <pugixml.hpp>

namespace walkbake::exports {

/// As UTF-8, with an element a line.
inline void write_xml(Output& out, const pugi::xml_document& document) {
    struct Writer final : pugi::xml_writer {
        explicit Writer(Output& to) : output(to) {}
        void write(const void* data, std::size_t size) override {
            output.write(std::string_view(static_cast<const char*>(data), size));
        }
        Output& output;
    } writer(out);
    document.save(writer, " ", pugi::format_indent, pugi::encoding_utf8);
}

/// pugixml does not throw when it runs out of memory, and a file without its data must not be written.
inline void require_stored(bool is_stored) {
    if (!is_stored) throw std::bad_alloc();
}

}  // namespace walkbake::exports
