//! What an observer keeps beyond the call that made it: its events, and its reaction.

use crate::catalogue::Align64;
use crate::{Command, Entity, Id, Recorded, Status, Subject, Value, sys};
use bytemuck::Zeroable;
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventKind {
    Add,
    Set,
    Remove,
}

/// A copy of a [`Value`], aligned for any type. It owns no resource.
#[derive(Clone)]
struct Saved {
    id: Id,
    blocks: Vec<Align64>,
    size: usize,
}

impl Saved {
    fn new(Value { id, data }: Value) -> Self {
        let mut blocks = vec![Align64::zeroed(); data.len().div_ceil(size_of::<Align64>())];
        bytemuck::cast_slice_mut(&mut blocks)[..data.len()].copy_from_slice(data);
        Self { id, blocks, size: data.len() }
    }

    fn value(&self) -> Value<'_> {
        Value { id: self.id, data: &bytemuck::cast_slice(&self.blocks)[..self.size] }
    }
}

pub struct Event {
    pub(crate) entity: Entity,
    saved: Saved,
}

impl Event {
    /// `id` is never a wildcard. `data` is the value as the library shows it, and may be empty in an
    /// add event.
    pub fn new(entity: Entity, id: Id, data: &[u8]) -> Self {
        Self { entity, saved: Saved::new(Value { id, data }) }
    }

    pub(crate) fn value(&self) -> Value<'_> {
        self.saved.value()
    }
}

/// For a library that calls back: move a clone into the callback, and `take` in `drain`.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<Event>>>);

impl Log {
    pub fn push(&self, event: Event) {
        self.0.lock().expect("a panic ends the process").push(event);
    }

    pub fn take(&self) -> Vec<Event> {
        std::mem::take(&mut self.0.lock().expect("a panic ends the process"))
    }
}

/// The change that an observer makes for each of its events.
#[derive(Clone)]
pub struct Reaction {
    kind: u32,
    /// 0 for the event's own.
    entity: Entity,
    values: Vec<Saved>,
}

impl Reaction {
    pub(crate) fn new(raw: &sys::ecsuite_command, values: Vec<Value>) -> Result<Self, Status> {
        let saved = values.into_iter().map(Saved::new).collect();
        let reaction = Self { kind: raw.kind, entity: raw.entity, values: saved };
        reaction.try_run(0, |_| reaction.clone())
    }

    /// Hands `apply` the change for an event of this entity. Nothing in it is pending.
    pub fn run<T>(&self, entity: Entity, apply: impl FnOnce(&Command) -> T) -> T {
        self.try_run(entity, apply).expect("`new` has tried its kind")
    }

    fn try_run<T>(&self, entity: Entity, apply: impl FnOnce(&Command) -> T) -> Result<T, Status> {
        let settled = |value| Recorded { value, target_is_pending: false, link_is_pending: false };
        let values: Vec<_> = self.values.iter().map(Saved::value).map(settled).collect();
        let subject = Subject::Entity(if self.entity == 0 { entity } else { self.entity });
        Ok(apply(&Command::of_kind(self.kind, subject, &values)?))
    }
}
