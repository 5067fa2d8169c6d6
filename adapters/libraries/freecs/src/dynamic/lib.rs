//! freecs's `DynWorld` behind the adapter ABI. PoolTag is one of its sparse-set tags.
//!
//! It claims no pairs: its `ChildOf` is plain data, which no query can match by target, and which stays
//! when the parent is despawned.

#[path = "../common.rs"]
mod common;
#[path = "../handles.rs"]
mod handles;
mod kinds;
#[path = "../logged.rs"]
mod logged;

use ecsuite::catalogue::{C0, END, POOL_TAG, WIDE_VISITED, traits};
use ecsuite::{
    Answer, Batch, Change, Command, Config, Declaration, Entity, Event, EventKind, Flushed, Id,
    Match, Placeholder, Reaction, Recorded, Rows, Status, Term, Type, Value,
};
use freecs::dynamic::DynWorld;
use handles::{bits, handle};
use kinds::Kind;
use logged::Cursor;

ecsuite::export!(Dynamic);
logged::impl_logging!(DynWorld);

struct PoolTag;

struct Dynamic {
    world: DynWorld,
    /// None for PoolTag.
    kinds: Vec<Option<Kind>>,
    queries: Vec<Vec<Term>>,
    cursors: Vec<Cursor>,
    reserved: Vec<Entity>,
}

impl Dynamic {
    fn kind(&self, id: Id) -> Option<Kind> {
        self.kinds[id.number as usize]
    }

    /// Turns on the log and the ticks, which are opt-in. A despawn does not log the loss of PoolTag.
    fn logged_kind(&mut self, id: Id) -> Answer<Kind> {
        let kind = self.kind(id).ok_or(Status::Unsupported)?;
        self.world.structural_logging = true;
        self.world.set_change_detection(true);
        Ok(kind)
    }

    /// The calls that take a mask do not take a tag.
    fn mask(&self, numbers: impl IntoIterator<Item = u32>) -> Answer<u64> {
        let add =
            |mask, number| Ok(mask | self.kind(Id::plain(number)).ok_or(Status::Unsupported)?.mask);
        numbers.into_iter().try_fold(0, add)
    }

    fn term_masks(&self, terms: &[Term]) -> Answer<(u64, u64)> {
        let of = |matching| {
            self.mask(
                terms.iter().filter(|term| term.matching == matching).map(|term| term.id.number),
            )
        };
        Ok((of(Match::AllOf)?, of(Match::NoneOf)?))
    }
}

impl ecsuite::World for Dynamic {
    const NAME: &str = "freecs, DynWorld";
    const VERSION: &str = ecsuite::version_of!("freecs");
    const FEATURES: &[&str] = &[
        "add",
        "none-of",
        "bare-queries",
        "empty-queries",
        "cached-queries",
        "count",
        "remove-several",
        "spawn-many",
        "destroy-many",
        "destroy-matching",
        "list-ids",
        "addresses",
        "tables",
        "masks",
        "commands",
        "observers",
        "trackers",
        "track-added",
        "track-removed",
        "write-matching",
        "write-named",
        "owned-values",
    ];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new("dead-read", "ignored", "DynWorld::get gives an Option, and has a bool"),
        Declaration::new(
            "dead-write",
            "ignored",
            "DynWorld::insert_bundle: a no-op on a dead entity",
        ),
        Declaration::new(
            "deferred-spawn",
            "reserved",
            "DynWorld::queue_spawn: alive with no components",
        ),
        Declaration::new(
            "granularity",
            "table",
            "README, Change Detection: a migration marks the components that it moves",
        ),
        Declaration::new("component-types", "64", "DynWorld::remaining_bits: a mask is one u64"),
        Declaration::new("mask-bits", "64", "DynWorld::remaining_bits: a mask is one u64"),
        Declaration::new("slot-reuses", "4294967295", "Entity::generation is a u32 that wraps"),
    ];

    common::common_calls!();

    fn offers(kind: &Type) -> bool {
        let is_plain = kind.traits & !(traits::LINK | traits::OWNING) == 0;
        (is_plain && kind.number < C0 + WIDE_VISITED) || kind.number == POOL_TAG
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: DynWorld::new(),
            kinds: vec![None; END as usize],
            queries: Vec::new(),
            cursors: Vec::new(),
            reserved: Vec::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        if kind.number != POOL_TAG {
            self.kinds[kind.number as usize] = Kind::register(&mut self.world, kind.number);
        }
        Ok(())
    }

    /// A bundle is a type, so the values after the first are set one by one.
    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let first = values.first().and_then(|&value| Some((self.kind(value.id)?, value)));
        let entity = bits(match first {
            Some((kind, value)) => (kind.spawn)(&mut self.world, value),
            None => self.world.spawn_entities(0, 1)[0],
        });
        for &value in &values[usize::from(first.is_some())..] {
            self.set(entity, value)?;
        }
        Ok(entity)
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        let mask = self.mask(batch.values.iter().map(|value| value.id.number))?;
        let entities = self.world.spawn_entities(mask, batch.count);
        for &value in batch.values {
            let write = self.kind(value.id).ok_or(Status::Unsupported)?.write;
            (0..)
                .zip(&entities)
                .for_each(|(at, &entity)| write(&mut self.world, entity, value, at));
        }
        Ok(entities.into_iter().map(bits).collect())
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.world.despawn_recursive(handle(entity));
        Ok(())
    }

    fn destroy_matching(&mut self, terms: &[Term]) -> Answer {
        let [Term { id, matching: Match::AllOf, .. }] = *terms else {
            return Err(Status::Unsupported);
        };
        (self.kind(id).ok_or(Status::Unsupported)?.despawn_holders)(&mut self.world);
        Ok(())
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        match self.kind(value.id) {
            Some(kind) => (kind.set)(&mut self.world, handle(entity), value),
            None => self.world.add_tag_type::<PoolTag>(handle(entity)),
        }
        Ok(())
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        let Some(kind) = self.kind(zeroed.id) else { return self.set(entity, zeroed) };
        self.world.add_components(handle(entity), kind.mask);
        Ok(())
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        let kind = self.kind(id).ok_or(Status::Invalid)?;
        data.copy_from_slice((kind.get)(&self.world, handle(entity)).ok_or(Status::Absent)?);
        Ok(())
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let kind = self.kind(id).ok_or(Status::Unsupported)?;
        Ok((kind.get)(&self.world, handle(entity)).ok_or(Status::Absent)?.as_ptr().addr())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        Ok(match self.kind(id) {
            Some(kind) => (kind.has)(&self.world, handle(entity)),
            None => self.world.has_tag_type::<PoolTag>(handle(entity)),
        })
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        match self.kind(id) {
            Some(kind) => (kind.remove)(&mut self.world, handle(entity)),
            None => self.world.remove_tag_type::<PoolTag>(handle(entity)),
        };
        Ok(())
    }

    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        if let [Term { id: Id { number: POOL_TAG, .. }, matching: Match::AllOf, .. }] = terms {
            rows(&self.world.query_tag_type::<PoolTag>().map(bits).collect::<Vec<_>>(), &[]);
            return Ok(());
        }
        let (include, exclude) = self.term_masks(terms)?;
        self.world.for_each_tables(include, exclude, |table| {
            let column_of = |term: &Term| match (self.kind(term.id), term.matching) {
                (Some(kind), Match::AllOf) => (kind.column)(&self.world, table),
                _ => Vec::new(),
            };
            let columns: Vec<_> = terms.iter().map(column_of).collect();
            let entities: Vec<_> = table.entity_indices.iter().copied().map(bits).collect();
            rows(&entities, &columns.iter().map(Vec::as_slice).collect::<Vec<_>>());
        });
        Ok(())
    }

    /// A mutable iteration is what puts a mask in the world's query cache.
    fn query_new(&mut self, terms: &[Term]) -> Answer<usize> {
        let (include, exclude) = self.term_masks(terms)?;
        self.world.for_each_tables_mut(include, exclude, |_| ());
        self.queries.push(terms.to_vec());
        Ok(self.queries.len() - 1)
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        let mask = self.world.component_mask(handle(entity)).unwrap_or(0);
        let is_tagged = self.world.has_tag_type::<PoolTag>(handle(entity));
        let is_held = |&number: &u32| match self.kind(Id::plain(number)) {
            Some(kind) => mask & kind.mask != 0,
            None => number == POOL_TAG && is_tagged,
        };
        Ok((0..END).filter(is_held).map(Id::plain).collect())
    }

    fn mask_read(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        if self.world.has_tag_type::<PoolTag>(handle(entity)) {
            return Err(Status::Unsupported);
        }
        self.list_ids(entity)
    }

    /// A queued spawn is an entity at once, whose handle serves as its placeholder.
    fn record(&mut self, _: i32, command: &Command) -> Answer<Placeholder> {
        match *command {
            Command::Spawn([first, others @ ..]) => {
                let kind = self.kind(first.value.id).ok_or(Status::Unsupported)?;
                let entity = bits((kind.queue_spawn)(&mut self.world, first.value));
                self.reserved.push(entity);
                for &value in others {
                    self.record(0, &Command::Set(ecsuite::Subject::Entity(entity), value))?;
                }
                return Ok(entity);
            }
            Command::Spawn([]) | Command::Clear(_) => return Err(Status::Unsupported),
            Command::Destroy(subject) => self.world.queue_despawn_entity(handle(subject.bits())),
            Command::Set(subject, Recorded { value, .. }) => match self.kind(value.id) {
                Some(kind) => (kind.queue_set)(&mut self.world, handle(subject.bits()), value),
                None => self.world.queue_add_tag_type::<PoolTag>(handle(subject.bits())),
            },
            Command::Add(subject, Recorded { value, .. }) => match self.kind(value.id) {
                Some(kind) => self.world.queue_add_components(handle(subject.bits()), kind.mask),
                None => self.world.queue_add_tag_type::<PoolTag>(handle(subject.bits())),
            },
            Command::Remove(subject, Recorded { value, .. }) => match self.kind(value.id) {
                Some(kind) => self.world.queue_remove_components(handle(subject.bits()), kind.mask),
                None => self.world.queue_remove_tag_type::<PoolTag>(handle(subject.bits())),
            },
        }
        Ok(0)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.world.apply_commands();
        Ok(Flushed::of_reserved(self.reserved.drain(..)))
    }

    /// The queries that stamp change ticks take their terms as types.
    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        let kind = self.kind(value.id).filter(|_| terms.is_empty()).ok_or(Status::Unsupported)?;
        (kind.write_all)(&mut self.world, value);
        Ok(())
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        let kind = self.kind(value.id).ok_or(Status::Invalid)?;
        (kind.write)(&mut self.world, handle(entity), value, 0);
        Ok(())
    }
}
