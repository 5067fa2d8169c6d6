//! hecs behind the adapter ABI.

mod changes;
mod game;
mod kinds;
mod queries;
mod timed;

use changes::{MakeTracker, Tracker, Write, WriteWhere};
use ecsuite::catalogue::{C0, END, WIDE_VISITED, traits, visit_named};
use ecsuite::game::Steps;
use ecsuite::shapes::{all_of_columns, visit_query, visit_two};
use ecsuite::timed::{Job, Outcome};
use ecsuite::{
    Answer, Batch, Change, Command, Config, Declaration, Entity, Flushed, Id, Placeholder,
    Recorded, Rows, Status, Term, Type, Value,
};
use hecs::{ColumnBatchType, CommandBuffer, EntityBuilder};
use kinds::{Kind, RemoveTwo};
use queries::{Compile, Runner};
use std::collections::BTreeMap;

ecsuite::export!(Hecs);

struct Hecs {
    world: hecs::World,
    kinds: Vec<Option<Kind>>,
    queries: Vec<Option<(Runner, Vec<Term>)>>,
    buffers: BTreeMap<i32, CommandBuffer>,
    reserved: Vec<Entity>,
    /// By catalogue number.
    trackers: BTreeMap<usize, Tracker>,
}

/// No handle of hecs has generation 0.
fn handle(entity: Entity) -> hecs::Entity {
    hecs::Entity::from_bits(entity).unwrap_or(hecs::Entity::DANGLING)
}

fn bits(entity: hecs::Entity) -> Entity {
    entity.to_bits().get()
}

impl Hecs {
    fn kind(&self, id: Id) -> Kind {
        self.kinds[id.number as usize].expect("the suite defines a type before it uses it")
    }

    fn bundle<'a>(&self, values: impl IntoIterator<Item = Value<'a>>) -> EntityBuilder {
        let mut builder = EntityBuilder::new();
        values.into_iter().for_each(|value| (self.kind(value.id).add_to)(&mut builder, value));
        builder
    }

    fn buffer(&mut self, system: i32) -> &mut CommandBuffer {
        self.buffers.entry(system).or_default()
    }

    fn entity(&self, entity: Entity) -> Answer<hecs::EntityRef<'_>> {
        self.world.entity(handle(entity)).or(Err(Status::Dead))
    }
}

impl ecsuite::World for Hecs {
    const NAME: &str = "hecs";
    const VERSION: &str = ecsuite::version_of!("hecs");
    const TIMED: Option<fn(&Job) -> Outcome> = Some(timed::run);
    const GAME: Option<Steps> = game::STEPS;
    const FEATURES: &[&str] = &[
        "add",
        "none-of",
        "any-of",
        "empty-queries",
        "cached-queries",
        "count",
        "add-several",
        "remove-several",
        "spawn-many",
        "list-ids",
        "addresses",
        "tables",
        "reserve",
        "reset",
        "commands",
        "several-buffers",
        "trackers",
        "track-added",
        "track-removed",
        "write-matching",
        "write-named",
        "owned-values",
    ];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new(
            "add-existing",
            "overwrites",
            "World::insert: a component that the entity has is replaced",
        ),
        Declaration::new(
            "remove-missing",
            "error",
            "World::remove gives ComponentError::MissingComponent",
        ),
        Declaration::new("query-shapes", "fixed", "World::query takes its terms as a type"),
        Declaration::new("dead-destroy", "error", "World::despawn gives NoSuchEntity"),
        Declaration::new(
            "handles-after-reset",
            "may-repeat",
            "World::clear: Entity values will repeat",
        ),
        Declaration::new(
            "deferred-spawn",
            "reserved",
            "CommandBuffer::spawn advises World::reserve_entity for a handle",
        ),
        Declaration::new(
            "slot-reuses",
            "4294967294",
            "World, under Collisions: generations are 32 bits, and never 0",
        ),
        Declaration::new(
            "first-poll",
            "all",
            "ChangeTracker: what has no stored value yet counts as added",
        ),
        Declaration::new(
            "gains",
            "added-only",
            "Changes::changed compares with a stored value, which a new component lacks",
        ),
        Declaration::new(
            "undone-changes",
            "unspecified",
            "Changes::changed goes by PartialEq with the value at the last track",
        ),
        Declaration::new(
            "dead-removals",
            "left-out",
            "Changes::removed: excluding any entities which were despawned",
        ),
        Declaration::new(
            "bookkeeping",
            "on-entities",
            "ChangeTracker inserts a private component for each entity",
        ),
    ];

    fn offers(kind: &Type) -> bool {
        kind.traits & !(traits::LINK | traits::OWNING) == 0 && kind.number < C0 + WIDE_VISITED
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: hecs::World::new(),
            kinds: vec![None; END as usize],
            queries: Vec::new(),
            buffers: BTreeMap::new(),
            reserved: Vec::new(),
            trackers: BTreeMap::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        self.kinds[kind.number as usize] = Kind::of(kind.number);
        Ok(())
    }

    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let mut bundle = self.bundle(values.iter().copied());
        Ok(bits(self.world.spawn(bundle.build())))
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.world.despawn(handle(entity)).or(Err(Status::Dead))
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.world.contains(handle(entity)))
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        self.add_several(entity, &[value])
    }

    fn add_several(&mut self, entity: Entity, values: &[Value]) -> Answer {
        let mut bundle = self.bundle(values.iter().copied());
        self.world.insert(handle(entity), bundle.build()).or(Err(Status::Dead))
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        (self.kind(id).inspect)(self.entity(entity)?, &mut |value| data.copy_from_slice(value))
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let mut address = 0;
        (self.kind(id).inspect)(self.entity(entity)?, &mut |value| {
            address = value.as_ptr().addr()
        })?;
        Ok(address)
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        Ok((self.kind(id).held_by)(&self.entity(entity)?))
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        (self.kind(id).remove)(&mut self.world, handle(entity))
    }

    fn remove_several(&mut self, entity: Entity, ids: &[Id]) -> Answer {
        let [x, y] = *ids else { return Err(Status::Unsupported) };
        visit_two(x, y, RemoveTwo(&mut self.world, handle(entity))).ok_or(Status::Unsupported)?
    }

    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        let mut run =
            visit_query(terms, Compile { is_prepared: false }).ok_or(Status::Unsupported)?;
        run(&self.world, &mut all_of_columns(terms, rows));
        Ok(())
    }

    fn query_new(&mut self, terms: &[Term]) -> Answer<usize> {
        let mut run =
            visit_query(terms, Compile { is_prepared: true }).ok_or(Status::Unsupported)?;
        // The first run fills the cache.
        run(&self.world, &mut |_, _| ());
        self.queries.push(Some((run, terms.to_vec())));
        Ok(self.queries.len() - 1)
    }

    fn query_run(&mut self, query: usize, rows: &mut Rows) -> Answer {
        let (run, terms) = self.queries[query].as_mut().ok_or(Status::Invalid)?;
        run(&self.world, &mut all_of_columns(terms, rows));
        Ok(())
    }

    fn query_free(&mut self, query: usize) -> Answer {
        self.queries[query] = None;
        Ok(())
    }

    fn count(&mut self) -> Answer<u64> {
        Ok(self.world.len().into())
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        let mut shape = ColumnBatchType::new();
        batch.values.iter().for_each(|value| _ = shape.add_dynamic(self.kind(value.id).info));
        let builder = shape.into_batch(batch.count.try_into().or(Err(Status::Limit))?);
        for &value in batch.values {
            (self.kind(value.id).write_column)(&builder, value, batch.count);
        }
        let columns = builder.build().expect("every column is full");
        Ok(self.world.spawn_column_batch(columns).map(bits).collect())
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        let number_of = |type_id| {
            self.kinds.iter().position(|kind| kind.is_some_and(|kind| kind.info.id() == type_id))
        };
        let numbers = self.entity(entity)?.component_types().filter_map(number_of);
        Ok(numbers.map(|number| Id::plain(number as u32)).collect())
    }

    fn table_of(&mut self, entity: Entity) -> Answer<u64> {
        let id = self.entity(entity)?.entity().id();
        let found = self.world.archetypes().position(|archetype| archetype.ids().contains(&id));
        // An entity that is only reserved belongs to the first archetype, the empty one.
        Ok(found.unwrap_or(0) as u64)
    }

    fn reserve(&mut self, more: u64) -> Answer {
        self.world.reserve::<()>(more.try_into().or(Err(Status::Unsupported))?);
        Ok(())
    }

    fn reset(&mut self, _: bool) -> Answer {
        self.world.clear();
        Ok(())
    }

    fn rent(&mut self, _: i32) -> Answer {
        Ok(())
    }

    /// A recorded spawn is a reserved entity, whose handle serves as its placeholder.
    fn record(&mut self, system: i32, command: &Command) -> Answer<Placeholder> {
        match *command {
            Command::Spawn(values) => {
                let entity = self.world.reserve_entity();
                let mut bundle = self.bundle(values.iter().map(|recorded| recorded.value));
                self.buffer(system).insert(entity, bundle.build());
                self.reserved.push(bits(entity));
                return Ok(bits(entity));
            }
            Command::Add(subject, recorded) | Command::Set(subject, recorded) => {
                let mut bundle = self.bundle([recorded.value]);
                self.buffer(system).insert(handle(subject.bits()), bundle.build());
            }
            Command::Remove(subject, Recorded { value, .. }) => {
                (self.kind(value.id).defer_remove)(self.buffer(system), handle(subject.bits()))
            }
            Command::Destroy(subject) => self.buffer(system).despawn(handle(subject.bits())),
            Command::Clear(_) => return Err(Status::Unsupported),
        }
        Ok(0)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.buffers.values_mut().for_each(|buffer| buffer.run_on(&mut self.world));
        Ok(Flushed::of_reserved(self.reserved.drain(..)))
    }

    /// A world may only ever have one tracker of a type. It clones each value, so one of an owning
    /// type would hold resources.
    fn track(&mut self, change: Change, id: Id, _: &[Term]) -> Answer<usize> {
        let key = id.number as usize;
        if self.trackers.contains_key(&key) {
            return Err(Status::Unsupported);
        }
        let tracker = visit_named(id.number, MakeTracker(change)).ok_or(Status::Unsupported)?;
        self.trackers.insert(key, tracker);
        Ok(key)
    }

    fn poll(&mut self, key: usize) -> Answer<Vec<Entity>> {
        let poll = self.trackers.get_mut(&key).ok_or(Status::Invalid)?;
        Ok(poll(&mut self.world).into_iter().map(bits).collect())
    }

    /// Its private components stay, so the type stays taken.
    fn untrack(&mut self, _: usize) -> Answer {
        Ok(())
    }

    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        let world = &mut self.world;
        match terms {
            [] => visit_named(value.id.number, Write(world, value, None)),
            [term] => visit_two(value.id, term.id, WriteWhere(world, value, term.matching)).map(Ok),
            _ => None,
        }
        .ok_or(Status::Unsupported)?
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        let write = Write(&mut self.world, value, Some(handle(entity)));
        visit_named(value.id.number, write).ok_or(Status::Unsupported)?
    }
}
