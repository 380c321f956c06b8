#include "command.hpp"

namespace walkbake::cli {

std::vector<CommandInfo> all_commands() {
    return {
        mask_command(), bake_command(), path_command(),   field_command(), collide_command(),
        hit_command(),  ray_command(),  replay_command(), check_command(), diff_command(),
        view_command(), info_command(), init_command(),
    };
}

}  // namespace walkbake::cli
