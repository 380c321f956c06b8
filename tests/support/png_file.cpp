#include "files.hpp"

#include <walkbake/image/write.hpp>

namespace walkbake::test {

std::string Folder::write_png(std::string_view name, const Bitmap& solid) const {
    StringOutput out;
    walkbake::write_png(out, solid, {0, 0, 0, 255}, {});
    return write(name, out.take());
}

}  // namespace walkbake::test
