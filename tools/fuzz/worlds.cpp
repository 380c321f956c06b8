#include "targets.hpp"

#include <walkbake/import/pattern.hpp>
#include <walkbake/import/world_source.hpp>
#include <walkbake/level/level.hpp>

namespace walkbake::fuzz {

void world(Bytes bytes) {
    const std::string name = "input.world.json";
    if (!save_as(name, bytes)) return;
    Session session;
    const std::optional<WorldSource> found = find_world(session, {&name, 1}, {});
    if (!found) return;
    require(!found->start.empty());
    for (const MapSource& source : found->maps)
        (void)import_scene(session, source, {});
}

/// The first line is the pattern, and the rest its text.
void pattern(Bytes bytes) {
    const std::string_view text = text_of(bytes);
    const std::string_view written = text.substr(0, text.find('\n'));
    const std::string_view value = text.substr(std::min(written.size() + 1, text.size()));
    const Pattern with_fields = Pattern::with_fields(written, {});
    const auto fields = with_fields.read(value);
    require(fields.has_value() == with_fields.matches(value));
    for (const Pattern::Field& field : fields.value_or(Pattern::Fields{}))
        require(value.find(field.text) != value.npos);
    require(Pattern::literal(value).matches(value));
}

}  // namespace walkbake::fuzz
