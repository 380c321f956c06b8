#pragma once

#include <walkbake/io/json_reader.hpp>

namespace walkbake {

/// A parsed file as one flat list in the order written: a container's children follow it, and in an object
/// each value follows its key.
struct JsonTree {
    struct Slice {
        std::uint32_t begin;
        std::uint32_t size;
    };
    struct Node {
        Json::Kind kind;
        bool has_key;
        std::uint32_t offset;  ///< Of its first byte in the text.
        union {
            double number;      ///< Also a boolean, as 0 or 1.
            Slice string;       ///< Within `strings`.
            std::uint32_t end;  ///< Of a container: the node after its last descendant.
        };
    };

    Text text;
    std::vector<Node> nodes = {};
    std::string strings = {};

    [[nodiscard]] std::string_view string_of(std::uint32_t node) const {
        return std::string_view(strings).substr(nodes[node].string.begin, nodes[node].string.size);
    }

    /// Calls `visit(node)` for each value directly in `container`.
    template <class Visit>
    void for_each_child(std::uint32_t container, Visit visit) const {
        const std::uint32_t key_nodes = nodes[container].kind == Json::Kind::object ? 1 : 0;
        for (std::uint32_t node = container + 1; node < nodes[container].end;) {
            node += key_nodes;
            visit(node);
            node = nodes[node].kind >= Json::Kind::array ? nodes[node].end : node + 1;
        }
    }
};

}  // namespace walkbake
