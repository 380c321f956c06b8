#pragma once

#include <walkbake/import/art.hpp>

namespace walkbake::test {

inline std::shared_ptr<const Art> plain_art(Size size, Rgba colour) {
    Art art;
    art.put(art.add({nullptr, Rect::at({}, size), {}, colour}), {});
    return shared_unless_empty(std::move(art));
}

}  // namespace walkbake::test
