#pragma once

#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>
#include <walkbake/path/search.hpp>

#include <memory>

namespace walkbake {

/// What counts as a collision between actors.
enum class ContactMode : std::uint8_t {
    pixel,  ///< Their bodies share a pixel.
    box,    ///< Their bodies' boxes do.
    cell,   ///< Their positions share a cell, or one lies in a cell that holds a solid pixel.
};

/// What follows a collision.
enum class Response : std::uint8_t {
    rollback,  ///< The mover returns to where its frame began.
    slide,     ///< What it meets is an obstacle like a wall.
    report,    ///< It passes through.
};

struct CrowdOptions {
    ContactMode contact = ContactMode::pixel;
    Response on_contact = Response::rollback;
    int cell_size = 16;  ///< Pixels, from 1 to `limits::map_side`, for `ContactMode::cell`.
};

/// Actors count from 0, in the order added.
using ActorId = std::uint32_t;

/// One actor's meeting with another, or with an occupied cell.
struct Collision {
    std::optional<ActorId> other;  ///< Unset for a cell that holds only solid pixels.
    Contact contact;               ///< The other's shape, or the cell, as the mover's probe sees it.
    Cell cell;                     ///< For `ContactMode::cell`.
    int count = 0;                 ///< That cell's actors, the mover too, plus 1 if it holds a solid pixel.
};

/// What one actor's frame did.
struct Turn {
    Motion motion;  ///< After a rollback: no steps, and blocked.
    Point reached;  ///< Where the actor was before any rollback.
    bool rolled_back = false;
    /// In the order met. Valid until the crowd's next move.
    std::span<const Collision> collisions;
};

/// Actors of any shapes on one map, which take turns to move. Contact is tested at every pixel of a move, so
/// none passes through another. A contact that was there when the frame began does not block.
/// A move costs the same however many actors are elsewhere.
class Crowd {
public:
    /// Linear in the words of `mask` for contact by cells, which keeps a bit for each cell.
    [[nodiscard]] static Result<Crowd> make(const Mask& mask, const CrowdOptions& options = {});
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// `body` and its `space` must outlive the crowd. Fails as `make_mover` does.
    [[nodiscard]] Result<ActorId> add(const Body& body, const FreeSpace& space, Point start,
                                      const SlideOptions& options = {});
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] const Mover& mover(ActorId actor) const;

    /// Call it before each frame's moves. Each actor then moves at most once.
    void begin_frame();
    Turn hold(ActorId actor, Point direction);
    /// A rollback takes `course` back as well.
    Turn follow(ActorId actor, Course& course);

    /// Waypoints that take `actor` round those who stand near it, as far along `route` as it can get nearby.
    /// `route` starts where the actor stands. Empty if there is no way on. It searches the pixels within a
    /// few bodies' lengths.
    [[nodiscard]] std::vector<Point> detour(ActorId actor, std::span<const Point> route,
                                            SearchScratch& scratch) const;

private:
    struct Data;
    explicit Crowd(std::unique_ptr<Data> data);

    std::unique_ptr<Data> data_;
};

}  // namespace walkbake
