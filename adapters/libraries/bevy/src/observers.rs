//! Observers of the lifecycle events, which react through `Commands`.

use crate::commands::{can_defer, defer};
use crate::{Bevy, Stored, bits, bytes_at};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use ecsuite::{Answer, Command, Event, EventKind, Id, Log, Reaction, Status, Target};

pub struct Watcher {
    pub entity: Entity,
    pub log: Log,
}

impl Bevy {
    pub fn watch(
        &mut self,
        kind: EventKind,
        id: Id,
        reaction: Option<Reaction>,
    ) -> Answer<Watcher> {
        let stored = self.types.of(id);
        // A new target is no `Add` or `Remove`, and the same one again is an `Insert` and a `Discard`.
        // So only the writes of a relationship are those of its pairs.
        let has_event = match stored {
            Stored::Component(_) => true,
            Stored::Relation(_) => kind == EventKind::Set && id.target() == Target::Any,
        };
        if !has_event || reaction.as_ref().is_some_and(|reaction| !reaction.run(0, can_defer)) {
            return Err(Status::Unsupported);
        }
        let (log, types) = (Log::default(), self.types.clone());
        let filled = log.clone();
        let notice = move |entity: Entity, mut world: DeferredWorld| {
            filled.push(event_of(world.entity(entity), stored, id));
            if let Some(reaction) = &reaction {
                let queue = |command: &Command| defer(&mut world.commands(), &types, command);
                reaction.run(bits(entity), queue).expect("`can_defer` took it");
            }
        };
        macro_rules! observer_of {
            ($event:ident) => {
                Observer::new(move |on: On<$event<()>>, world: DeferredWorld| {
                    notice(on.entity, world)
                })
            };
        }
        let observer = match kind {
            EventKind::Add => observer_of!(Add),
            EventKind::Set => observer_of!(Insert),
            EventKind::Remove => observer_of!(Remove),
        };
        Ok(Watcher { entity: self.world.spawn(observer.with_component(stored.id())).id(), log })
    }
}

fn event_of(entity: EntityRef, stored: Stored, id: Id) -> Event {
    const HELD: &str = "an observer runs while the component is held";
    let (id, data) = match stored {
        Stored::Component(kind) => (id, bytes_at(entity.get_by_id(kind.id).expect(HELD), &kind)),
        Stored::Relation(relation) => {
            let (target, data) = (relation.read)(entity).expect(HELD);
            (Id::pair(id.number, bits(target)), data)
        }
    };
    Event::new(bits(entity.id()), id, data)
}
