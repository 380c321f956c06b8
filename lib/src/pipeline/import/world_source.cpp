#include <walkbake/import/world_source.hpp>

namespace walkbake {

std::optional<WorldSource> find_world(Session&, std::span<const std::string>, const ImportOptions&) {
    return std::nullopt;
}

void TargetIndex::add(std::size_t, const std::shared_ptr<const LinkTargets>&) {}

std::vector<TargetIndex::Target> TargetIndex::find(const TargetPick&) const {
    return {};
}

std::vector<Error> finish_import(Session&, std::span<const MapSource>) {
    return {};
}

}  // namespace walkbake
