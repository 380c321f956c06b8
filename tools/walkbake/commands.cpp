#include "command.hpp"

namespace walkbake::cli {

std::vector<CommandInfo> all_commands() {
    return {
#if __has_include("commands/mask.cpp")
        mask_command(),
#endif
#if __has_include("commands/bake.cpp")
            bake_command(),
#endif
#if __has_include("commands/path.cpp")
            path_command(),
#endif
#if __has_include("commands/field.cpp")
            field_command(),
#endif
#if __has_include("commands/collide.cpp")
            collide_command(),
#endif
#if __has_include("commands/hit.cpp")
            hit_command(),
#endif
#if __has_include("commands/replay.cpp")
            replay_command(),
#endif
#if __has_include("commands/check.cpp")
            check_command(),
#endif
#if __has_include("commands/diff.cpp")
            diff_command(),
#endif
#if __has_include("commands/view.cpp")
            view_command(),
#endif
#if __has_include("commands/info.cpp")
            info_command(),
#endif
#if __has_include("commands/init.cpp")
            init_command(),
#endif
    };
}

}  // namespace walkbake::cli
