#pragma once

#include <walkbake/move/contact.hpp>
#include <walkbake/move/course.hpp>
#include <walkbake/move/travel.hpp>
#include <walkbake/path/route.hpp>

#include <functional>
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
    avoid,  ///< As `slide`, and in a trace actors on a `goto` steer round each other, as by `Crowd::go_to`.
};

struct CrowdOptions {
    ContactMode contact = ContactMode::pixel;
    Response on_contact = Response::rollback;
    int cell_size = 16;  ///< Pixels, from 1 to `limits::map_side`, for `ContactMode::cell`.
};

/// Actors count from 0, in the order added. A new one takes the number of one that was removed, if there is
/// one.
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
    Travel travel = {};  ///< Of `Crowd::move`.
};

struct GoalOptions {
    double within = 0;   ///< Pixels from the goal, in a straight line, at which the actor has arrived.
    bool smooth = true;  ///< Follow straight legs at any angle.
};

/// How an actor stands with its goal.
enum class Progress : std::uint8_t {
    idle,     ///< It has none.
    walking,  ///< It is on its way, or waits its turn.
    arrived,  ///< It still steps aside for one who has no other way, and then walks back.
    no_route,
};

/// Asked before each single step of an actor, with pixels; on tiles those are the centres of two cells. False
/// ends the actor's frame without that step. It may open and shut gates, but must not change the crowd.
using StepWatch = std::function<bool(ActorId actor, Point from, Point to)>;

/// Actors of any shapes on one map, which take turns to move. Contact is tested at every pixel of a move, so
/// none passes through another. A contact that was there when the frame began does not block.
/// A move costs the same however many actors are elsewhere.
class Crowd {
public:
    /// Linear in the words of `mask` for contact by cells, which keeps a bit for each cell.
    [[nodiscard]] static Result<Crowd> make(const Mask& mask, const CrowdOptions& options = {});
    /// Under tile movement, where two actors touch if they stand in or step into one cell, so none takes a
    /// step that would be rolled back. `tiles` has a `tiling`, and must outlive the crowd.
    [[nodiscard]] static Crowd on_tiles(const Grid& tiles, Response on_contact = Response::rollback);
    Crowd(Crowd&&) noexcept;
    Crowd& operator=(Crowd&&) noexcept;
    ~Crowd();

    /// `body` and its `space` must outlive the crowd. Fails as `make_mover` does.
    [[nodiscard]] Result<ActorId> add(const Body& body, const FreeSpace& space, Point start,
                                      const SlideOptions& options = {});
    /// The same for a crowd on tiles.
    [[nodiscard]] Result<ActorId> add(Point start, const SlideOptions& options = {});
    /// The same in a cell that may be blocked, which the walker can then step out of. `start` is in one of
    /// the map's cells, and `options` are in range.
    [[nodiscard]] ActorId add_on_any_tile(Point start, const SlideOptions& options = {});
    void remove(ActorId actor);
    /// One more than the highest number that an actor has had.
    [[nodiscard]] std::size_t size() const;
    /// Every other call needs an actor for which this is true.
    [[nodiscard]] bool contains(ActorId actor) const;
    [[nodiscard]] const Mover& mover(ActorId actor) const;

    /// Puts the actor at rest at `position`, from where it goes on to its goal. False if it cannot stand
    /// there.
    bool place(ActorId actor, Point position);
    /// False if the options are out of range.
    bool configure(ActorId actor, const SlideOptions& options);
    /// Call it after the map was edited, with its mask unless the crowd is on tiles. An actor that is buried
    /// moves to the nearest position that is free of walls and others, and those with a goal plan again.
    void map_changed(const Mask& mask = {});
    /// For the rules of play, which hold at every pixel of a move. A rollback takes back steps that were
    /// allowed.
    void watch_steps(StepWatch watch);

    /// Call it before each frame's moves. Each actor then moves at most once.
    void begin_frame();
    Turn hold(ActorId actor, Point direction);
    /// A rollback takes `course` back as well.
    Turn follow(ActorId actor, Course& course);
    Turn move(ActorId actor, Displacement by, OnContact response = OnContact::slide);
    /// Makes the actor's next course start a line of its own, even if it leads where the last one did.
    void forget_line(ActorId actor);

    /// Gives the actor a goal, and plans its route. `router` is that of its body, and must outlive the goal.
    void go_to(ActorId actor, const Router& router, Point goal, const GoalOptions& options = {});
    /// What is left of that route: every pixel, or on tiles the centre of every cell.
    [[nodiscard]] std::vector<Point> route(ActorId actor) const;
    /// Takes its goal away.
    void halt(ActorId actor);
    /// One frame toward its goal. It steers round others, queues behind those who go its way, and backs out
    /// of a door for those with the right of way. It never overlaps another, and never turns back without a
    /// pause.
    Turn walk(ActorId actor);
    /// A whole frame: `begin_frame`, and `walk` for each actor that has a goal.
    void step();
    [[nodiscard]] Progress progress(ActorId actor) const;
    /// The frames since the actor, or any that it queues with, last came closer to its goal.
    [[nodiscard]] std::int64_t held_up(ActorId actor) const;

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
