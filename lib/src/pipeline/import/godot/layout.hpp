#pragma once

#include "tree.hpp"

#include <walkbake/scene/options.hpp>

namespace walkbake::godot {

/// A scene as a map: what blocks in it, and where the map lies. Its figures are in the editor's coordinates,
/// which are the scene's own unless tile movement needs those of a grid.
class Layout final : public NodeShapes {
public:
    /// Without a `mask`, that of the scene's player counts.
    Layout(std::shared_ptr<Project> project, const Tree& tree, std::optional<std::uint32_t> mask,
           Movement movement);

    [[nodiscard]] Project& project() const { return *project_; }
    [[nodiscard]] const Tree& tree() const { return tree_; }
    [[nodiscard]] std::uint32_t mask() const { return mask_; }
    [[nodiscard]] Rect area() const { return area_; }
    [[nodiscard]] Size cell() const { return cell_; }
    /// Set if it is isometric, and walked from tile to tile.
    [[nodiscard]] std::optional<Size> diamond() const { return diamond_; }
    /// From the scene's coordinates to those of `Art`.
    [[nodiscard]] Affine to_picture() const;

    /// From a node's own coordinates to the editor's.
    [[nodiscard]] Affine place_of(NodeIndex node) const { return to_editor_ * tree_.nodes[node].place; }
    /// A shape, or for any other node its position.
    [[nodiscard]] Figure figure_of(NodeIndex node) const;
    /// The same, but a shape that is no wall need not be readable, and is then a point.
    [[nodiscard]] Figure figure_if_readable(NodeIndex node) const;
    /// Whether it lies in the player's physics world.
    [[nodiscard]] bool is_present(NodeIndex node) const { return tree_.nodes[node].viewport == viewport_; }
    /// The collision layers on which a shape is a wall, or a layer's tiles may be.
    [[nodiscard]] std::uint32_t layers_of(NodeIndex shape) const;
    [[nodiscard]] std::uint32_t layers_of(const TileLayer& layer) const;
    /// Whether it is a place in its own right: a marker, an area or an instance that has one, or the player.
    [[nodiscard]] bool is_landmark(NodeIndex index) const;

    [[nodiscard]] std::vector<Figure> walls_under(NodeIndex node) const override;
    [[nodiscard]] std::vector<Figure> areas_of(NodeIndex node) const override;
    [[nodiscard]] bool senses_player(NodeIndex node) const override;
    [[nodiscard]] std::string why_deaf(NodeIndex node) const override;
    [[nodiscard]] bool is_sized_by_script(NodeIndex node) const override;

private:
    void choose_grid(Movement movement);
    void choose_area(Movement movement);
    /// The `Area2D`s that stand for a node.
    [[nodiscard]] std::vector<NodeIndex> sensors_of(NodeIndex node) const;
    [[nodiscard]] Figure on_map(const Figure& figure) const { return figure.moved(Point{} - area_.corner()); }

    std::shared_ptr<Project> project_;
    const Tree& tree_;
    std::uint32_t mask_ = 1;
    NodeIndex viewport_ = 0;
    Affine to_editor_;
    Size cell_ = {16, 16};
    Point grid_corner_;  ///< Of some cell.
    std::optional<Size> diamond_;
    Rect area_;
};

}  // namespace walkbake::godot
