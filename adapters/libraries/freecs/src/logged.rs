//! Observers and trackers. Each is a cursor: into the world's structural log, or its change ticks.

use crate::handles::bits;
use ecsuite::{Answer, Change, Event, EventKind, Id, Status};
use freecs::StructuralChangeKind::{ComponentsAdded, ComponentsRemoved, Despawned, Spawned};
use freecs::{Entity, StructuralChange};

/// The calls that both kinds of world have.
pub trait Logging {
    fn sequence(&self) -> u64;
    fn changes_since(&self, cursor: u64) -> &[StructuralChange];
    /// Gives the current tick, and starts the next.
    fn fence(&mut self) -> u32;
    fn changed_since(&self, mask: u64, tick: u32) -> Vec<Entity>;
    fn holds(&self, entity: Entity, mask: u64) -> bool;
}

macro_rules! impl_logging {
    ($world:ty) => {
        impl $crate::logged::Logging for $world {
            fn sequence(&self) -> u64 {
                self.structural_sequence()
            }

            fn changes_since(&self, cursor: u64) -> &[freecs::StructuralChange] {
                self.structural_changes_since(cursor)
            }

            fn fence(&mut self) -> u32 {
                self.increment_tick();
                self.last_tick()
            }

            fn changed_since(&self, mask: u64, tick: u32) -> Vec<freecs::Entity> {
                self.query_entities_changed_since(mask, tick).collect()
            }

            fn holds(&self, entity: freecs::Entity, mask: u64) -> bool {
                self.entity_has_components(entity, mask)
            }
        }
    };
}
pub(crate) use impl_logging;

pub struct Cursor {
    change: Change,
    id: Id,
    mask: u64,
    sequence: u64,
    tick: u32,
}

impl Cursor {
    pub fn tracker(world: &mut impl Logging, change: Change, id: Id, mask: u64) -> Self {
        Self { change, id, mask, sequence: world.sequence(), tick: world.fence() }
    }

    /// The log holds no values, so it can tell only of a tag's loss.
    pub fn observer(
        world: &mut impl Logging,
        kind: EventKind,
        id: Id,
        mask: u64,
        is_tag: bool,
    ) -> Answer<Self> {
        let change = match kind {
            EventKind::Add => Change::Added,
            EventKind::Remove if is_tag => Change::Removed,
            _ => return Err(Status::Unsupported),
        };
        Ok(Self::tracker(world, change, id, mask))
    }

    /// An entity for each gain, or for each loss.
    fn read_log(&mut self, world: &impl Logging) -> Vec<Entity> {
        let kinds = match self.change {
            Change::Added => [Spawned, ComponentsAdded],
            _ => [Despawned, ComponentsRemoved],
        };
        let entries = world.changes_since(self.sequence).iter();
        self.sequence = world.sequence();
        let wanted =
            entries.filter(|entry| kinds.contains(&entry.kind) && entry.mask & self.mask != 0);
        wanted.map(|entry| entry.entity).collect()
    }

    pub fn drain(&mut self, world: &impl Logging) -> Vec<Event> {
        self.read_log(world)
            .into_iter()
            .map(|entity| Event::new(bits(entity), self.id, &[]))
            .collect()
    }

    pub fn poll(&mut self, world: &mut impl Logging) -> Vec<ecsuite::Entity> {
        if self.change == Change::Changed {
            let since = std::mem::replace(&mut self.tick, world.fence());
            return world.changed_since(self.mask, since).into_iter().map(bits).collect();
        }
        let logged = self.read_log(world);
        let counts =
            |&entity: &Entity| self.change == Change::Removed || world.holds(entity, self.mask);
        let mut found: Vec<_> = logged.into_iter().filter(counts).map(bits).collect();
        found.sort_unstable();
        found.dedup();
        found
    }
}
