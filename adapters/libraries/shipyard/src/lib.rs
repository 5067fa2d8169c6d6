//! shipyard behind the adapter ABI.

mod game;
mod kinds;
mod noticing;
mod queries;

use ecsuite::catalogue::{C0, END, WIDE_VISITED, is_owning, traits};
use ecsuite::game::Steps;
use ecsuite::shapes::{all_of_columns, visit_query, visit_two};
use ecsuite::{
    Answer, Batch, Change, Config, Declaration, Entity, Event, EventKind, Id, Log, Match, Reaction,
    Rows, Status, Term, Type, Value,
};
use kinds::{Kind, MakeTwoKinds, TwoKinds};
use noticing::{Noticing, Tracker, WriteWhere};
use shipyard::{EntitiesView, EntityId};

ecsuite::export!(Shipyard);

struct Shipyard {
    world: shipyard::World,
    kinds: Vec<Option<Kind>>,
    observers: Vec<Option<(EventKind, Id, Log)>>,
    trackers: Vec<Option<Tracker>>,
}

/// shipyard counts its slots from 1 within a handle, so none is 0.
fn handle(entity: Entity) -> EntityId {
    EntityId::from_inner(entity).unwrap_or(EntityId::dead())
}

fn bits(entity: EntityId) -> Entity {
    entity.inner()
}

fn two_kinds(first: Id, second: Id) -> Answer<TwoKinds> {
    visit_two(first, second, MakeTwoKinds).ok_or(Status::Unsupported)
}

impl Shipyard {
    fn kind(&self, id: Id) -> Kind {
        self.kinds[id.number as usize].expect("the suite defines a type before it uses it")
    }

    fn noticing(&self, id: Id) -> Answer<Noticing> {
        self.kind(id).noticing.ok_or(Status::Unsupported)
    }

    /// The calls on many entities take a storage, and not a query.
    fn only_storage(&self, terms: &[Term]) -> Answer<Kind> {
        let [Term { id, matching: Match::AllOf, .. }] = *terms else {
            return Err(Status::Unsupported);
        };
        Ok(self.kind(id))
    }
}

impl ecsuite::World for Shipyard {
    const NAME: &str = "shipyard";
    const VERSION: &str = ecsuite::version_of!("shipyard");
    const GAME: Option<Steps> = game::STEPS;
    const FEATURES: &[&str] = &[
        "add",
        "none-of",
        "any-of",
        "empty-queries",
        "count",
        "clear",
        "add-several",
        "remove-several",
        "spawn-many",
        "destroy-matching",
        "remove-matching",
        "addresses",
        "reset",
        "observers",
        "set-events",
        "trackers",
        "track-added",
        "track-removed",
        "write-matching",
        "write-named",
        "owned-values",
    ];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new("add-existing", "overwrites", "World::add_component replaces the old one"),
        Declaration::new("query-shapes", "fixed", "IntoIter is implemented for tuples of views"),
        Declaration::new("dead-read", "ignored", "Get::get gives MissingComponent"),
        Declaration::new("dead-write", "undefined", "World::add_component: panics if not alive"),
        Declaration::new("dead-remove", "ignored", "World::remove gives an Option"),
        Declaration::new("dead-destroy", "error", "World::delete_entity: true if it was alive"),
        Declaration::new(
            "first-set",
            "always",
            "SparseSet::insert calls on_insertion, for a new component and a replaced one",
        ),
        Declaration::new(
            "gains",
            "added-only",
            "View::inserted_or_modified joins two kinds of tracking that are kept apart",
        ),
    ];

    /// Every storage is a sparse set.
    fn offers(kind: &Type) -> bool {
        kind.traits & !(traits::POOLED | traits::LINK | traits::OWNING) == 0
            && kind.number < C0 + WIDE_VISITED
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: shipyard::World::new(),
            kinds: vec![None; END as usize],
            observers: Vec::new(),
            trackers: Vec::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        self.kinds[kind.number as usize] = Kind::of(kind.number);
        Ok(())
    }

    /// A bundle is a type, so the values are added one by one.
    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let entity = bits(self.world.add_entity(()));
        values.iter().try_for_each(|&value| self.set(entity, value))?;
        Ok(entity)
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        let entities = match batch.values {
            [] => self.world.bulk_add_entity((0..batch.count).map(|_| ())).collect(),
            [only] => (self.kind(only.id).spawn_many)(&mut self.world, batch),
            [x, y] => (two_kinds(x.id, y.id)?.spawn_many)(&mut self.world, batch),
            _ => return Err(Status::Unsupported),
        };
        Ok(entities.into_iter().map(bits).collect())
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.world.delete_entity(handle(entity)).then_some(()).ok_or(Status::Dead)
    }

    fn destroy_matching(&mut self, terms: &[Term]) -> Answer {
        (self.only_storage(terms)?.delete_holders)(&mut self.world);
        Ok(())
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.world.is_entity_alive(handle(entity)))
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        (self.kind(value.id).add)(&mut self.world, handle(entity), value);
        Ok(())
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn add_several(&mut self, entity: Entity, values: &[Value]) -> Answer {
        let [x, y] = values else { return Err(Status::Unsupported) };
        (two_kinds(x.id, y.id)?.add)(&mut self.world, handle(entity), values);
        Ok(())
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        let mut copy = |value: &[u8]| data.copy_from_slice(value);
        (self.kind(id).inspect)(&self.world, handle(entity), &mut copy)
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let mut address = 0;
        let mut note = |value: &[u8]| address = value.as_ptr().addr();
        (self.kind(id).inspect)(&self.world, handle(entity), &mut note)?;
        Ok(address)
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        Ok((self.kind(id).held_by)(&self.world, handle(entity)))
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        (self.kind(id).remove)(&mut self.world, handle(entity));
        Ok(())
    }

    fn remove_several(&mut self, entity: Entity, ids: &[Id]) -> Answer {
        let [x, y] = *ids else { return Err(Status::Unsupported) };
        (two_kinds(x, y)?.delete)(&mut self.world, handle(entity));
        Ok(())
    }

    fn remove_matching(&mut self, terms: &[Term], id: Id) -> Answer {
        let kind = self.only_storage(terms)?;
        (terms[0].id == id).then(|| (kind.clear_storage)(&self.world)).ok_or(Status::Unsupported)
    }

    fn clear(&mut self, entity: Entity) -> Answer {
        self.world.strip(handle(entity));
        Ok(())
    }

    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        let run = queries::Run { world: &self.world, rows: &mut all_of_columns(terms, rows) };
        visit_query(terms, run).ok_or(Status::Unsupported)
    }

    fn count(&mut self) -> Answer<u64> {
        Ok(self.world.run(|entities: EntitiesView| entities.iter().count() as u64))
    }

    fn reset(&mut self, _: bool) -> Answer {
        self.world.clear();
        Ok(())
    }

    /// A storage has one callback of each kind. That of an insertion cannot tell a gain from a write.
    fn observe(&mut self, kind: EventKind, id: Id, _: Option<Reaction>) -> Answer<usize> {
        let is_taken = self.observers.iter().flatten().any(|made| (made.0, made.1) == (kind, id));
        if kind == EventKind::Add || is_taken {
            return Err(Status::Unsupported);
        }
        let log = Log::default();
        (self.noticing(id)?.listen)(&self.world, kind, id, Some(log.clone()));
        self.observers.push(Some((kind, id, log)));
        Ok(self.observers.len() - 1)
    }

    fn drain(&mut self, key: usize) -> Answer<Vec<Event>> {
        Ok(self.observers[key].as_ref().ok_or(Status::Invalid)?.2.take())
    }

    fn unobserve(&mut self, key: usize) -> Answer {
        let (kind, id, _) = self.observers[key].take().ok_or(Status::Invalid)?;
        (self.noticing(id)?.listen)(&self.world, kind, id, None);
        Ok(())
    }

    /// Tracking deletions keeps the values, to hand them out, so an owning type's would not be dropped.
    fn track(&mut self, change: Change, id: Id, _: &[Term]) -> Answer<usize> {
        if change == Change::Removed && is_owning(id.number) {
            return Err(Status::Unsupported);
        }
        let tracker = (self.noticing(id)?.track)(&mut self.world, change);
        self.trackers.push(Some(tracker));
        Ok(self.trackers.len() - 1)
    }

    fn poll(&mut self, key: usize) -> Answer<Vec<Entity>> {
        let poll = self.trackers[key].as_mut().ok_or(Status::Invalid)?;
        Ok(poll(&self.world).into_iter().map(bits).collect())
    }

    fn untrack(&mut self, key: usize) -> Answer {
        self.trackers[key] = None;
        Ok(())
    }

    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        match terms {
            [] => (self.noticing(value.id)?.write)(&self.world, value, None),
            [term] if term.id != value.id => {
                let write = WriteWhere(&self.world, value, term.matching);
                visit_two(value.id, term.id, write).ok_or(Status::Unsupported)
            }
            _ => Err(Status::Unsupported),
        }
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        (self.noticing(value.id)?.write)(&self.world, value, Some(handle(entity)))
    }
}
