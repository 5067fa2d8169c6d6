//! bevy_ecs behind the adapter ABI.

mod commands;
mod game;
mod kinds;
mod observers;
mod parts;
mod queries;
mod relations;
mod timed;
mod trackers;
mod types;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::{Commands, EntityRef, EntityWorldMut, Observer, Without, World};
use bevy_ecs::ptr::Ptr;
use bevy_ecs::resource::IsResource;
use bevy_ecs::world::CommandQueue;
use ecsuite::catalogue::{self, traits};
use ecsuite::game::Steps;
use ecsuite::timed::{Job, Outcome};
use ecsuite::{
    Answer, Batch, Change, Command, Config, Declaration, Entity, Event, EventKind, Flushed, Id,
    Match, Placeholder, Reaction, Rows, Status, Target, Term, Type, Value,
};
use kinds::Kind;
use observers::Watcher;
use parts::insert_parts;
use relations::{Pair, Relation};
use std::collections::BTreeMap;
use trackers::Tracker;
use types::{Stored, Types};

ecsuite::export!(Bevy);

type Handle = bevy_ecs::entity::Entity;

struct Bevy {
    world: World,
    types: Types,
    queries: Vec<Option<queries::Built>>,
    queues: BTreeMap<i32, CommandQueue>,
    reserved: Vec<Entity>,
    observers: Vec<Option<Watcher>>,
    trackers: Vec<Option<Tracker>>,
}

fn handle(entity: Entity) -> Handle {
    Handle::try_from_bits(entity).unwrap_or(Handle::PLACEHOLDER)
}

fn bits(entity: Handle) -> Entity {
    entity.to_bits()
}

fn bytes_at<'a>(data: Ptr<'a>, kind: &Kind) -> &'a [u8] {
    // SAFETY: `data` is a value of this kind, and no kind has padding.
    unsafe { std::slice::from_raw_parts(data.as_ptr(), kind.size) }
}

fn target_of(pair: Id) -> Answer<Handle> {
    let Target::Entity(target) = pair.target() else { return Err(Status::Unsupported) };
    Ok(handle(target))
}

/// Puts the item in the first free place, and gives that as its key.
fn keep<T>(places: &mut Vec<Option<T>>, item: T) -> usize {
    let key = places.iter().position(Option::is_none).unwrap_or(places.len());
    places.resize_with(places.len().max(key + 1), || None);
    places[key] = Some(item);
    key
}

impl Bevy {
    fn entity(&self, entity: Entity) -> Answer<EntityRef<'_>> {
        self.world.get_entity(handle(entity)).or(Err(Status::Dead))
    }

    fn entity_mut(&mut self, entity: Entity) -> Answer<EntityWorldMut<'_>> {
        self.world.get_entity_mut(handle(entity)).or(Err(Status::Dead))
    }

    /// The relation of a pair, and its target.
    fn parent(&self, pair: Id) -> Answer<(Relation, Entity)> {
        match (self.types.of(pair), pair.target()) {
            (Stored::Relation(relation), Target::Entity(parent)) => Ok((relation, parent)),
            _ => Err(Status::Invalid),
        }
    }

    /// The entity's pair that matches the id, and its value.
    fn pair(&self, entity: Entity, relation: Relation, id: Id) -> Answer<Option<Pair<'_>>> {
        let wanted = |(target, _): &(Handle, _)| {
            [Target::Any, Target::Entity(bits(*target))].contains(&id.target())
        };
        Ok((relation.read)(self.entity(entity)?).filter(wanted))
    }

    /// A pair is no id to bevy.
    fn component_ids(&self, ids: impl Iterator<Item = Id>) -> Answer<Vec<ComponentId>> {
        ids.map(|id| match self.types.of(id) {
            Stored::Component(kind) => Ok(kind.id),
            Stored::Relation(_) => Err(Status::Unsupported),
        })
        .collect()
    }

    fn component(&self, entity: Entity, kind: Kind) -> Answer<&[u8]> {
        Ok(bytes_at(self.entity(entity)?.get_by_id(kind.id).or(Err(Status::Absent))?, &kind))
    }
}

impl ecsuite::World for Bevy {
    const NAME: &str = "bevy_ecs";
    const VERSION: &str = ecsuite::version_of!("bevy_ecs");
    const TIMED: Option<fn(&Job) -> Outcome> = Some(timed::run);
    const GAME: Option<Steps> = game::STEPS;
    const FEATURES: &[&str] = &[
        "add",
        "none-of",
        "any-of",
        "any-of-groups",
        "bare-queries",
        "empty-queries",
        "cached-queries",
        "count",
        "clear",
        "add-several",
        "remove-several",
        "spawn-many",
        "destroy-matching",
        "list-ids",
        "addresses",
        "tables",
        "reset",
        "pairs",
        "any-target",
        "wildcard-remove",
        "list-pairs",
        "destroy-children",
        "pooled-pairs",
        "commands",
        "several-buffers",
        "observers",
        "set-events",
        "reactions",
        "trackers",
        "track-added",
        "track-removed",
        "tracker-terms",
        "write-matching",
        "write-named",
        "children",
        "place",
        "track-children",
        "descendants",
        "owned-values",
    ];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new(
            "add-existing",
            "overwrites",
            "EntityWorldMut::insert replaces a value of the same type",
        ),
        Declaration::new("dead-destroy", "error", "World::try_despawn gives EntityDespawnError"),
        Declaration::new(
            "handles-after-reset",
            "may-repeat",
            "World::clear_entities restarts the entity allocator",
        ),
        Declaration::new(
            "relation-targets",
            "one",
            "A Relationship is a component that holds one Entity",
        ),
        Declaration::new(
            "pair-tables",
            "unspecified",
            "A Relationship is one component whatever its target, and puts another on the target",
        ),
        Declaration::new(
            "stale-target",
            "undefined",
            "Relationship::on_insert calls it invalid, warns, and removes the relationship",
        ),
        Declaration::new(
            "wildcard-add",
            "undefined",
            "A Relationship cannot be made without a target",
        ),
        Declaration::new(
            "first-set",
            "always",
            "lifecycle: Insert is triggered whenever a component is added",
        ),
        Declaration::new(
            "reset-events",
            "silent",
            "World::clear_entities empties the storages, and despawns nothing singly",
        ),
        Declaration::new(
            "first-poll",
            "all",
            "Added: it holds for all that was added before the query first ran",
        ),
        Declaration::new(
            "bookkeeping",
            "on-entities",
            "A RelationshipTarget, such as Children, is a component of the parent",
        ),
        Declaration::new(
            "slot-reuses",
            "4294967295",
            "EntityGeneration, under Aliasing: it is 32 bits and wraps",
        ),
    ];

    fn offers(kind: &Type) -> bool {
        let known = traits::POOLED
            | traits::RELATION
            | traits::CASCADING
            | traits::EXCLUSIVE
            | traits::LINK
            | traits::OWNING;
        kind.traits & !known == 0
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: World::new(),
            types: Types::default(),
            queries: Vec::new(),
            queues: BTreeMap::new(),
            reserved: Vec::new(),
            observers: Vec::new(),
            trackers: Vec::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        self.types.define(&mut self.world, kind);
        Ok(())
    }

    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let parts = self.types.parts(values.iter().copied())?;
        let mut entity = self.world.spawn_empty();
        insert_parts(&mut entity, parts);
        Ok(bits(entity.id()))
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        let last = match batch.values {
            [] => {
                return Ok(self
                    .world
                    .spawn_batch((0..batch.count).map(|_| ()))
                    .map(bits)
                    .collect());
            }
            [only] => only,
            [first, second] if first.id.number == catalogue::A => second,
            _ => return Err(Status::Unsupported),
        };
        let Stored::Component(Kind { typed: Some(typed), .. }) = self.types.of(last.id) else {
            return Err(Status::Unsupported);
        };
        Ok((typed.spawn_batch)(&mut self.world, batch).into_iter().map(bits).collect())
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.world.try_despawn(handle(entity)).or(Err(Status::Dead))
    }

    fn destroy_matching(&mut self, terms: &[Term]) -> Answer {
        let [Term { id, matching: Match::AllOf, .. }] = *terms else {
            return Err(Status::Unsupported);
        };
        let Stored::Component(Kind { typed: Some(typed), .. }) = self.types.of(id) else {
            return Err(Status::Unsupported);
        };
        (typed.despawn_all)(&mut self.world);
        Ok(())
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.entity(entity).is_ok())
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        let stored = self.types.of(value.id);
        let entity = &mut self.entity_mut(entity)?;
        match stored {
            Stored::Component(kind) => (kind.insert)(entity, kind.id, value),
            Stored::Relation(relation) => (relation.insert)(entity, target_of(value.id)?, value),
        }
        Ok(())
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn add_several(&mut self, entity: Entity, values: &[Value]) -> Answer {
        let parts = self.types.parts(values.iter().copied())?;
        insert_parts(&mut self.entity_mut(entity)?, parts);
        Ok(())
    }

    fn remove_several(&mut self, entity: Entity, ids: &[Id]) -> Answer {
        let ids = self.component_ids(ids.iter().copied())?;
        self.entity_mut(entity)?.remove_by_ids(&ids);
        Ok(())
    }

    fn table_of(&mut self, entity: Entity) -> Answer<u64> {
        Ok(self.entity(entity)?.location().table_id.as_u32().into())
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        match self.types.of(id) {
            Stored::Component(kind) => data.copy_from_slice(self.component(entity, kind)?),
            Stored::Relation(relation) => {
                data.copy_from_slice(self.pair(entity, relation, id)?.ok_or(Status::Absent)?.1)
            }
        }
        Ok(())
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let Stored::Component(kind) = self.types.of(id) else { return Err(Status::Unsupported) };
        Ok(self.component(entity, kind)?.as_ptr().addr())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        match self.types.of(id) {
            Stored::Component(kind) => Ok(self.entity(entity)?.contains_id(kind.id)),
            Stored::Relation(relation) => Ok(self.pair(entity, relation, id)?.is_some()),
        }
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        match (self.types.of(id), id.target()) {
            (Stored::Relation(relation), Target::Entity(target)) => {
                let holder = self.entity(entity)?.id();
                (relation.detach)(&mut self.entity_mut(target)?, holder);
            }
            (stored, _) => _ = self.entity_mut(entity)?.remove_by_id(stored.id()),
        }
        Ok(())
    }

    /// A target's list of holders is one of its components, so clearing a target is another operation.
    fn clear(&mut self, entity: Entity) -> Answer {
        let found = self.entity(entity)?;
        let has_holders = |(_, stored)| matches!(stored, Stored::Relation(relation) if found.contains_id(relation.holders_id));
        if self.types.all().any(has_holders) {
            return Err(Status::Unsupported);
        }
        self.entity_mut(entity)?.clear();
        Ok(())
    }

    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        if let [only] = terms
            && self.holders(only, rows).is_some()
        {
            return Ok(());
        }
        let mut query = self.build(terms)?;
        self.run(&mut query, rows);
        Ok(())
    }

    fn query_new(&mut self, terms: &[Term]) -> Answer<usize> {
        let query = self.build(terms)?;
        Ok(keep(&mut self.queries, query))
    }

    fn query_run(&mut self, key: usize, rows: &mut Rows) -> Answer {
        let mut query = self.queries[key].take().ok_or(Status::Invalid)?;
        self.run(&mut query, rows);
        self.queries[key] = Some(query);
        Ok(())
    }

    fn query_free(&mut self, key: usize) -> Answer {
        self.queries[key] = None;
        Ok(())
    }

    fn count(&mut self) -> Answer<u64> {
        let mut ordinary =
            self.world.query_filtered::<(), (Without<IsResource>, Without<Observer>)>();
        Ok(ordinary.iter(&self.world).count() as u64)
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        let found = self.entity(entity)?;
        let held = self.types.all().filter_map(|(number, stored)| match stored {
            Stored::Component(kind) => {
                found.archetype().contains(kind.id).then(|| Id::plain(number))
            }
            Stored::Relation(relation) => {
                (relation.read)(found).map(|(target, _)| Id::pair(number, bits(target)))
            }
        });
        Ok(held.collect())
    }

    fn list_pairs(&mut self, entity: Entity, pattern: Id) -> Answer<Vec<Id>> {
        let Stored::Relation(relation) = self.types.of(pattern) else {
            return Err(Status::Invalid);
        };
        let pair = self.pair(entity, relation, pattern)?;
        Ok(pair.iter().map(|&(target, _)| Id::pair(pattern.number, bits(target))).collect())
    }

    fn destroy_children(&mut self, pair: Id) -> Answer {
        let (relation, parent) = self.parent(pair)?;
        (relation.despawn_holders)(&mut self.entity_mut(parent)?);
        Ok(())
    }

    /// An observer is an entity, so none can outlast `clear_entities`.
    fn reset(&mut self, _: bool) -> Answer {
        if self.observers.iter().any(Option::is_some) {
            return Err(Status::Unsupported);
        }
        self.world.clear_entities();
        Ok(())
    }

    fn rent(&mut self, _: i32) -> Answer {
        Ok(())
    }

    fn record(&mut self, system: i32, command: &Command) -> Answer<Placeholder> {
        let queue = self.queues.entry(system).or_insert_with(CommandQueue::silent);
        let spawned =
            commands::defer(&mut Commands::new(queue, &self.world), &self.types, command)?;
        if let Command::Spawn(_) = command {
            self.reserved.push(spawned);
        }
        Ok(spawned)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.queues.values_mut().for_each(|queue| queue.apply(&mut self.world));
        Ok(Flushed::of_reserved(self.reserved.drain(..)))
    }

    fn observe(&mut self, kind: EventKind, id: Id, reaction: Option<Reaction>) -> Answer<usize> {
        let watcher = self.watch(kind, id, reaction)?;
        Ok(keep(&mut self.observers, watcher))
    }

    fn drain(&mut self, key: usize) -> Answer<Vec<Event>> {
        Ok(self.observers[key].as_ref().ok_or(Status::Invalid)?.log.take())
    }

    fn unobserve(&mut self, key: usize) -> Answer {
        self.world.despawn(self.observers[key].take().ok_or(Status::Invalid)?.entity);
        Ok(())
    }

    fn track(&mut self, change: Change, id: Id, terms: &[Term]) -> Answer<usize> {
        let tracker = self.tracker(change, id, terms)?;
        Ok(keep(&mut self.trackers, tracker))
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
        self.write(value, terms, None)
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        self.write(value, &[], Some(handle(entity)))
    }

    fn children(&mut self, pair: Id) -> Answer<Vec<Entity>> {
        let (relation, parent) = self.parent(pair)?;
        Ok((relation.holders)(self.entity(parent)?).into_iter().map(bits).collect())
    }

    fn place(&mut self, entity: Entity, pair: Id, index: usize) -> Answer {
        let ((relation, parent), child) = (self.parent(pair)?, self.entity(entity)?.id());
        (relation.place)(&mut self.entity_mut(parent)?, index, child);
        Ok(())
    }

    fn descendants(&mut self, pair: Id) -> Answer<Vec<Entity>> {
        let (relation, parent) = self.parent(pair)?;
        let root = self.entity(parent)?.id();
        let below = (relation.descendants)(&mut self.world, root).ok_or(Status::Unsupported)?;
        Ok(below.into_iter().map(bits).collect())
    }
}
