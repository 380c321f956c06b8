#pragma once

#include <walkbake/io/input.hpp>
#include <walkbake/store/baked_map.hpp>

namespace walkbake {

/// The value of a call that can fail only on what the `.wbk` at `path` holds.
template <class T>
[[nodiscard]] T baked_or_throw(Result<T> result, const std::string& path) {
    const bool too_new = result.status() == Status::wrong_version;
    return value_or_throw(std::move(result), {path},
                          too_new ? "upgrade walkbake, or bake the map again"
                                  : "bake it again from its source");
}

/// An open `.wbk`, whose failures are errors that name it.
class BakedFile {
public:
    explicit BakedFile(InputFile file) : file_(std::move(file)), map_(take(BakedMap::open(file_.bytes()))) {
        for (std::size_t number = 0; number < map_.body_count(); ++number)
            bodies_.push_back(take(map_.body(number)));
    }

    const BakedMap& operator*() const { return map_; }
    const BakedMap* operator->() const { return &map_; }
    [[nodiscard]] const std::vector<NamedBody>& bodies() const { return bodies_; }

    template <class T>
    [[nodiscard]] T take(Result<T> result) const {
        return baked_or_throw(std::move(result), file_.path());
    }

private:
    InputFile file_;
    BakedMap map_;
    std::vector<NamedBody> bodies_;
};

}  // namespace walkbake
