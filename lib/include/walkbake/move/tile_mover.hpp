#pragma once

#include <walkbake/grid/grid.hpp>
#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>
#include <walkbake/move/travel.hpp>

/// Movers under tile movement. Each `tiles` is a grid with a `tiling`, and positions are still pixels.
///
/// A walker goes from the centre of one cell to that of the next at its speed, by the exits that the cell
/// has. It finishes a step that it has begun, whatever is held. A frame is linear in the cells crossed.
namespace walkbake {

/// A walker at rest in the centre of the cell that holds `start`. Fails unless that cell is walkable.
[[nodiscard]] Result<Mover> make_mover(const Grid& tiles, Point start, const SlideOptions& options = {});

/// The cell that the walker stands in, or is stepping into.
[[nodiscard]] Cell cell_of(const Mover& mover, const Grid& tiles);

/// One frame with `direction` held. It steps along the longer axis, x if they are equal. Where that is shut
/// it takes the other, unless the direction is within 20 degrees of the first.
Motion hold(Mover& mover, const Grid& tiles, Point direction);
/// The same at the speed of the displacement's length.
Travel move(Mover& mover, const Grid& tiles, Displacement by, OnContact response = OnContact::slide);
/// One frame toward the cells of the course's points. It rests where no step leads closer.
Motion follow(Mover& mover, const Grid& tiles, Course& course);

/// After a frame that ended blocked: a stop, whose `rect` is the cell that the walker could not step into.
[[nodiscard]] std::optional<Contact> find_contact(const Grid& tiles, const Mover& mover, Motion motion);

}  // namespace walkbake
