//! What an adapter implements. `kind`, `shape` and `system` are positions in the game's lists, and
//! a `u64` that is returned is a tally: the sum over the entities that the step handled.

use super::{Birth, Change, Game};
use std::ffi::CStr;

/// A world that plays one game. Inside a batch, handle one entity a call.
pub trait Player: Sized + 'static {
    /// Shown after the library's name if it lacks a hierarchy or relations, such as
    /// "keeps parents and targets in components".
    const RELATIONS_NOTE: Option<&CStr> = None;

    /// For a library that can make room: the statements, with a variable `capacity`. They are those
    /// of [`WithReserve::reserve`], or else those by which `open` uses [`Game::capacity`].
    const RESERVE_CODE: Option<&CStr> = None;

    /// Registers every type and prepares the queries. An error is why the game is `unsupported`.
    fn open(game: &'static Game) -> Result<Self, &'static CStr>;

    fn spawn(&mut self, shape: usize, births: &[Birth]);

    /// If `parents`, they may have descendants, which die too and are not in the list.
    fn destroy(&mut self, parents: bool, entities: &[u32]);

    fn add(&mut self, kind: usize, values: &[Change]);

    fn remove(&mut self, kind: usize, entities: &[u32]);

    /// Position += Velocity. Tally: 1.
    fn move_all(&mut self) -> u64;

    /// Position.y += the [`first_word`](super::first_word) of `reads`. Tally: 1.
    fn run_system(&mut self, system: usize) -> u64;

    /// Tally: the [`sum`](super::sum) of Position.
    fn look_up(&mut self, entities: &[u32]) -> u64;

    /// Tally: the [`first_word`](super::first_word), or 0 where the entity lacks the type.
    fn read(&mut self, kind: usize, entities: &[u32]) -> u64;

    /// What the library's manual tells a game to call once a frame.
    fn end_frame(&mut self) {}
}

pub trait WithChildren: Player {
    /// A new parent has the depth of the old one, and may be the old one.
    fn reparent(&mut self, parents: &[Change]);

    /// Parents first, a child's Position.z = its parent's + its own Velocity.z. Tally: 1 a child.
    fn propagate(&mut self) -> u64;
}

pub trait WithRelations: Player {
    /// A target replaces any earlier one, which may be the same or dead.
    fn retarget(&mut self, relation: usize, targets: &[Change]);

    /// Tally: the [`sum`](super::sum) of the target's Position.
    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64;
}

pub trait WithReserve: Player {
    /// Makes room for this many entities in all.
    fn reserve(&mut self, capacity: u32);
}
