#pragma once

#include <walkbake/io/input.hpp>
#include <walkbake/store/baked_map.hpp>

namespace walkbake {

/// An open `.wbk`, whose failures are errors that name it.
class BakedFile {
public:
    explicit BakedFile(InputFile file) : file_(std::move(file)), map_(take(BakedMap::open(file_.bytes()))) {
        for (std::size_t number = 0; number < map_.body_count(); ++number)
            bodies_.push_back(take(map_.body(number)));
    }

    const BakedMap* operator->() const { return &map_; }
    [[nodiscard]] const std::vector<NamedBody>& bodies() const { return bodies_; }

    template <class T>
    [[nodiscard]] T take(Result<T> result) const {
        const bool too_new = result.status() == Status::wrong_version;
        return value_or_throw(std::move(result), {file_.path()},
                              too_new ? "upgrade walkbake, or bake the map again"
                                      : "bake it again from its source");
    }

    /// The number under which a body of that shape was baked, whatever its name.
    [[nodiscard]] std::optional<std::size_t> number_of(const NamedBody& body) const {
        auto found = std::find(bodies_.begin(), bodies_.end(), body);
        if (found == bodies_.end())
            found = std::find_if(bodies_.begin(), bodies_.end(), [&](const NamedBody& other) {
                return other.body == body.body && other.spec.empty() == body.spec.empty();
            });
        return found == bodies_.end() ? std::nullopt : std::optional<std::size_t>(found - bodies_.begin());
    }

private:
    InputFile file_;
    BakedMap map_;
    std::vector<NamedBody> bodies_;
};

}  // namespace walkbake
