//! What [`loops`](super::loops) asks of a library. The loops are compiled inside the adapter, so
//! mark the methods that handle one entity `#[inline]` and no call of the suite's remains in them.

use super::{Job, Vec3};

/// A library's world with Position and Velocity.
pub trait Scene: Sized {
    type Handle: Copy + Send + Sync;
    /// Any handle, to fill an array with.
    const NOBODY: Self::Handle;

    /// An empty world that knows its types, with its cached queries.
    fn new() -> Self;
    fn spawn(&mut self, position: &Vec3, velocity: &Vec3) -> Self::Handle;
    /// Spawns [`Job::movers`] with the library's bulk call.
    fn spawn_bulk(&mut self, job: &Job);
    fn destroy(&mut self, entity: Self::Handle);
    /// Keeps capacity. Not timed.
    fn destroy_all(&mut self);

    /// Adds up [`bits`](super::bits) of each one's Position, with a call that would notice a dead handle.
    fn sum_positions(&mut self, entities: &[Self::Handle]) -> u64;
    /// Moves every match of a query for Position and Velocity, and gives the visits.
    fn advance_all(&mut self) -> u64;

    /// Calls [`Job::show`] for every entity, with its Health or 0 as the mark.
    fn show(&mut self, job: &Job);

    /// Between passes and untimed: what a game does once a frame, such as trimming logs.
    fn end_pass(&mut self) {}
}

pub trait WithHealth: Scene {
    fn give_health(&mut self, entity: Self::Handle, health: u32);
    fn remove_health(&mut self, entity: Self::Handle);
    fn count_healthy(&mut self, entities: &[Self::Handle]) -> u64;
}

pub trait WithTags: Scene {
    /// `tags` has a bit for each of Tag0 to Tag9. Not timed.
    fn spawn_tagged(&mut self, position: &Vec3, velocity: &Vec3, tags: usize);
    /// As `show`, with a mark of 1 for Tag0.
    fn show_tagged(&mut self, job: &Job);
}

pub trait WithCommands: Scene {
    /// Records that entity i gets Health i + 1, or else that it loses it; then flushes.
    /// If `parallel`, each of [`Job::parallel`]'s threads records its share in its own buffer.
    fn defer_health(&mut self, job: &Job, entities: &[Self::Handle], give: bool, parallel: bool);
}

/// A scene whose entities have a Payload, of a size that the adapter chose from the job's.
pub trait WithFrame: WithHealth {
    fn spawn_actor(
        &mut self,
        position: &Vec3,
        velocity: &Vec3,
        word: u32,
        tags: usize,
    ) -> Self::Handle;
    /// Adds 1 to `words[0]` where there is no Tag0, and gives the visits.
    fn age_payloads(&mut self) -> u64;
    /// Adds 1 to every Health, and gives the visits.
    fn heal_all(&mut self) -> u64;
    /// Adds up the bits of Position and `words[0]` of each.
    fn look_up(&mut self, entities: impl Iterator<Item = Self::Handle>) -> u64;
    /// Removes Health, or gives Health 1.
    fn toggle_health(&mut self, entity: Self::Handle);
    /// As `show`, with `words[0]` in the high half of the mark.
    fn show_actors(&mut self, job: &Job);
}

pub trait WithObservers: Scene {
    type Observers;
    /// An add and a remove observer of Position. Not timed.
    fn observe(&mut self) -> Self::Observers;
    /// Takes in the events since the last call, and counts them.
    fn take_events(&mut self, observers: &mut Self::Observers) -> u64;
}

/// A scene whose entities have Health from the start.
pub trait WithLastingHealth: Scene {
    /// With Health 0. Not timed.
    fn spawn_healthy(&mut self, position: &Vec3, velocity: &Vec3) -> Self::Handle;
}

pub trait WithTracker: WithLastingHealth {
    type Tracker;
    /// A tracker of changes to Health. Not timed.
    fn track(&mut self) -> Self::Tracker;
    /// Sets the Health of each, in a way that the tracker sees.
    fn write_health(&mut self, tracker: &mut Self::Tracker, entities: &[Self::Handle], health: u32);
    /// Polls, and counts the entities yielded that have this Health.
    fn poll(&mut self, tracker: &mut Self::Tracker, health: u32) -> u64;
}

pub trait WithHierarchy: WithLastingHealth {
    /// The cached queries of a walk.
    type Walker;
    /// Not timed, nor is the next.
    fn attach(&mut self, child: Self::Handle, parent: Self::Handle);
    fn walker(&mut self) -> Self::Walker;
    /// Sets the root's Health, then each descendant's to its parent's plus 1. Gives how many were set.
    fn propagate(&mut self, walker: &mut Self::Walker, root: Self::Handle, health: u32) -> u64;
}

/// A scene whose Health is in tables.
pub trait WithBlocks: WithHealth {
    /// With a component that owns the block. Not timed.
    fn spawn_owner(&mut self, position: &Vec3, velocity: &Vec3, block: Box<u32>) -> Self::Handle;
    /// As `show`, with the block's number in the high half of the mark.
    fn show_owners(&mut self, job: &Job);
}
