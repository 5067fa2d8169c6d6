//! bevy_ecs behind the adapter ABI.

mod commands;
mod kinds;
mod queries;
mod relations;
mod timed;

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::{EntityRef, EntityWorldMut, Without, World};
use bevy_ecs::ptr::{OwningPtr, Ptr};
use bevy_ecs::resource::IsResource;
use bevy_ecs::world::CommandQueue;
use ecsuite::catalogue::{self, END, traits};
use ecsuite::timed::{Job, Outcome};
use ecsuite::{
    Answer, Batch, Command, Config, Declaration, Entity, Flushed, Id, Match, Placeholder, Rows,
    Status, Target, Term, Type, Value,
};
use kinds::Kind;
use relations::Relation;
use std::collections::BTreeMap;

ecsuite::export!(Bevy);

type Handle = bevy_ecs::entity::Entity;

#[derive(Clone, Copy)]
enum Stored {
    Component(Kind),
    Relation(Relation),
}

impl Stored {
    fn id(&self) -> ComponentId {
        match self {
            Self::Component(kind) => kind.id,
            Self::Relation(relation) => relation.id,
        }
    }
}

struct Bevy {
    world: World,
    types: Vec<Option<Stored>>,
    queries: Vec<Option<queries::Built>>,
    queues: BTreeMap<i32, CommandQueue>,
    reserved: Vec<Entity>,
}

fn handle(entity: Entity) -> Handle {
    Handle::try_from_bits(entity).unwrap_or(Handle::PLACEHOLDER)
}

fn bits(entity: Handle) -> Entity {
    entity.to_bits()
}

fn bytes_at<'a>(data: Ptr<'a>, kind: &Kind) -> &'a [u8] {
    // SAFETY: `data` is a value of this kind, and every kind is plain bytes.
    unsafe { std::slice::from_raw_parts(data.as_ptr(), kind.size) }
}

/// The target of a pair that is being added, and its value if it has one.
fn pair_of(value: Value) -> Answer<(Handle, i32)> {
    let Target::Entity(target) = value.id.target() else { return Err(Status::Unsupported) };
    Ok((handle(target), if value.data.is_empty() { 0 } else { value.read(0) }))
}

impl Bevy {
    fn stored(&self, id: Id) -> Stored {
        self.types[id.number as usize].expect("the suite defines a type before it uses it")
    }

    fn entity(&self, entity: Entity) -> Answer<EntityRef<'_>> {
        self.world.get_entity(handle(entity)).or(Err(Status::Dead))
    }

    fn entity_mut(&mut self, entity: Entity) -> Answer<EntityWorldMut<'_>> {
        self.world.get_entity_mut(handle(entity)).or(Err(Status::Dead))
    }

    fn relations(&self) -> impl Iterator<Item = (u32, Relation)> {
        (0..).zip(&self.types).filter_map(|(number, stored)| match stored {
            Some(Stored::Relation(relation)) => Some((number, *relation)),
            _ => None,
        })
    }

    /// The entity's pair that matches the id, and its value.
    fn pair(&self, entity: Entity, relation: Relation, id: Id) -> Answer<Option<(Handle, i32)>> {
        let wanted = |(target, _): &(Handle, i32)| {
            [Target::Any, Target::Entity(bits(*target))].contains(&id.target())
        };
        Ok((relation.read)(self.entity(entity)?).filter(wanted))
    }

    /// A pair is no id to bevy.
    fn component_ids(&self, ids: impl Iterator<Item = Id>) -> Answer<Vec<ComponentId>> {
        ids.map(|id| match self.stored(id) {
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
            | traits::LINK;
        kind.traits & !known == 0
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: World::new(),
            types: vec![None; END as usize],
            queries: Vec::new(),
            queues: BTreeMap::new(),
            reserved: Vec::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        let relation = Relation::register(&mut self.world, kind.number).map(Stored::Relation);
        let stored =
            relation.unwrap_or_else(|| Stored::Component(Kind::register(&mut self.world, kind)));
        self.types[kind.number as usize] = Some(stored);
        Ok(())
    }

    /// A bundle is a type, so the values are inserted one by one.
    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let entity = bits(self.world.spawn_empty().id());
        values.iter().try_for_each(|&value| self.set(entity, value))?;
        Ok(entity)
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
        let Stored::Component(Kind { typed: Some(typed), .. }) = self.stored(last.id) else {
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
        let Stored::Component(Kind { typed: Some(typed), .. }) = self.stored(id) else {
            return Err(Status::Unsupported);
        };
        (typed.despawn_all)(&mut self.world);
        Ok(())
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.entity(entity).is_ok())
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        let stored = self.stored(value.id);
        let entity = &mut self.entity_mut(entity)?;
        match stored {
            Stored::Component(kind) => (kind.insert)(entity, kind.id, value),
            Stored::Relation(relation) => {
                pair_of(value).map(|(target, value)| (relation.insert)(entity, target, value))?
            }
        }
        Ok(())
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn add_several(&mut self, entity: Entity, values: &[Value]) -> Answer {
        let ids = self.component_ids(values.iter().map(|value| value.id))?;
        // SAFETY: each pointer is to a value of that id's type, aligned for it. The types are plain
        // bytes, so to move from one only reads it.
        unsafe {
            let owned = values.iter().map(|value| OwningPtr::new(value.pointer()));
            self.entity_mut(entity)?.insert_by_ids(&ids, owned);
        }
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
        match self.stored(id) {
            Stored::Component(kind) => data.copy_from_slice(self.component(entity, kind)?),
            Stored::Relation(relation) => data.copy_from_slice(
                &self.pair(entity, relation, id)?.ok_or(Status::Absent)?.1.to_ne_bytes(),
            ),
        }
        Ok(())
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let Stored::Component(kind) = self.stored(id) else { return Err(Status::Unsupported) };
        Ok(self.component(entity, kind)?.as_ptr().addr())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        match self.stored(id) {
            Stored::Component(kind) => Ok(self.entity(entity)?.contains_id(kind.id)),
            Stored::Relation(relation) => Ok(self.pair(entity, relation, id)?.is_some()),
        }
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        match (self.stored(id), id.target()) {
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
        if self.relations().any(|(_, relation)| found.contains_id(relation.holders_id)) {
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
        self.queries.push(Some(query));
        Ok(self.queries.len() - 1)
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
        Ok(self.world.query_filtered::<(), Without<IsResource>>().iter(&self.world).count() as u64)
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        let found = self.entity(entity)?;
        let held = (0..).zip(&self.types).filter_map(|(number, stored)| match (*stored)? {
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
        let Stored::Relation(relation) = self.stored(pattern) else { return Err(Status::Invalid) };
        let pair = self.pair(entity, relation, pattern)?;
        Ok(pair.iter().map(|&(target, _)| Id::pair(pattern.number, bits(target))).collect())
    }

    fn destroy_children(&mut self, pair: Id) -> Answer {
        let (Stored::Relation(relation), Target::Entity(parent)) =
            (self.stored(pair), pair.target())
        else {
            return Err(Status::Invalid);
        };
        (relation.despawn_holders)(&mut self.entity_mut(parent)?);
        Ok(())
    }

    fn reset(&mut self, _: bool) -> Answer {
        self.world.clear_entities();
        Ok(())
    }

    fn rent(&mut self, _: i32) -> Answer {
        Ok(())
    }

    fn record(&mut self, system: i32, command: &Command) -> Answer<Placeholder> {
        self.defer(system, command)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.queues.values_mut().for_each(|queue| queue.apply(&mut self.world));
        Ok(Flushed::of_reserved(self.reserved.drain(..)))
    }
}
