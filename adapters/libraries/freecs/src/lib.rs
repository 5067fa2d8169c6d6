//! freecs's `ecs!` worlds behind the adapter ABI. PoolTag is one of its sparse-set tags; every other
//! type is a component.

mod common;
mod game;
mod handles;
#[allow(dead_code, reason = "`ecs!` generates more than is called")]
mod kinds;
mod logged;
#[allow(dead_code, reason = "`ecs!` generates more than is called")]
mod timed;

use ecsuite::Subject::Pending;
use ecsuite::game::Steps;
use ecsuite::timed::{Job, Outcome};
use ecsuite::{
    Answer, Batch, Change, Command, Config, Declaration, Entity, Event, EventKind, Flushed, Id,
    Match, Placeholder, Reaction, Recorded, Rows, Status, Term, Type, Value, catalogue,
};
use handles::{bits, handle};
use kinds::{KINDS, Kind, POOL_TAG, World};
use logged::Cursor;

ecsuite::export!(Freecs);
logged::impl_logging!(World);

#[derive(Default)]
struct Freecs {
    world: World,
    queries: Vec<Vec<Term>>,
    cursors: Vec<Cursor>,
}

/// None for PoolTag.
fn kind(number: u32) -> Option<&'static Kind> {
    KINDS.iter().find(|kind| kind.number == number)
}

fn term_mask(terms: &[Term], matching: Match) -> u64 {
    let wanted = terms.iter().filter(|term| term.matching == matching);
    wanted.fold(0, |mask, term| mask | kind(term.id.number).map_or(POOL_TAG, |kind| kind.mask))
}

impl Freecs {
    /// A despawn does not log the loss of PoolTag.
    fn logged_kind(&self, id: Id) -> Answer<&'static Kind> {
        kind(id.number).ok_or(Status::Unsupported)
    }

    /// The calls that take a mask alone are documented not to take a tag's bit.
    fn mask(&self, numbers: impl IntoIterator<Item = u32>) -> Answer<u64> {
        let add = |mask, number| Ok(mask | kind(number).ok_or(Status::Unsupported)?.mask);
        numbers.into_iter().try_fold(0, add)
    }

    fn component_ids(&self, entity: Entity) -> Vec<Id> {
        let mask = self.world.component_mask(handle(entity)).unwrap_or(0);
        KINDS
            .iter()
            .filter(|kind| mask & kind.mask != 0)
            .map(|kind| Id::plain(kind.number))
            .collect()
    }
}

impl ecsuite::World for Freecs {
    const NAME: &str = "freecs";
    const VERSION: &str = ecsuite::version_of!("freecs");
    const TIMED: Option<fn(&Job) -> Outcome> = Some(timed::run);
    const GAME: Option<Steps> = game::STEPS;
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
        Declaration::new("dead-read", "ignored", "get_* gives an Option, and entity_has_* a bool"),
        Declaration::new(
            "dead-write",
            "ignored",
            "set_* and add_* give no result, and pass over a stale handle",
        ),
        Declaration::new("flush-map", "none", "queue_spawn_entities gives no handle"),
        Declaration::new(
            "component-types",
            "64",
            "README, Sparse Set Tags: components and tags share one u64",
        ),
        Declaration::new(
            "mask-bits",
            "64",
            "README, Sparse Set Tags: components and tags share one u64",
        ),
        Declaration::new("slot-reuses", "4294967295", "Entity::generation is a u32 that wraps"),
        Declaration::new(
            "granularity",
            "table",
            "README, Change Detection: a migration marks the components that it moves",
        ),
    ];

    common::common_calls!();

    fn offers(offered: &Type) -> bool {
        kind(offered.number).is_some() || offered.number == catalogue::POOL_TAG
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self::default())
    }

    fn define(&mut self, _: &Type) -> Answer {
        Ok(())
    }

    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        Ok(self.spawn_many(&Batch { count: 1, values, uniform: true })?[0])
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        let components: Vec<_> = batch
            .values
            .iter()
            .filter_map(|&value| Some((kind(value.id.number)?, value)))
            .collect();
        let mask = components.iter().fold(0, |mask, (kind, _)| mask | kind.mask);
        let mut index = 0;
        let entities = self.world.spawn_batch(mask, batch.count, |table, row| {
            components.iter().for_each(|&(kind, value)| (kind.write)(table, row, value, index));
            index += 1;
        });
        if components.len() < batch.values.len() {
            entities.iter().for_each(|&entity| self.world.add_pool_tag(entity));
        }
        Ok(entities.into_iter().map(bits).collect())
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.destroy_many(&[entity])
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        (kind(value.id.number).ok_or(Status::Invalid)?.set)(&mut self.world, handle(entity), value);
        Ok(())
    }

    fn add(&mut self, entity: Entity, Value { id, .. }: Value) -> Answer {
        match kind(id.number) {
            Some(kind) => _ = self.world.add_components(handle(entity), kind.mask),
            None => self.world.add_pool_tag(handle(entity)),
        }
        Ok(())
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        let kind = kind(id.number).ok_or(Status::Invalid)?;
        data.copy_from_slice((kind.get)(&self.world, handle(entity)).ok_or(Status::Absent)?);
        Ok(())
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let kind = kind(id.number).ok_or(Status::Unsupported)?;
        Ok((kind.get)(&self.world, handle(entity)).ok_or(Status::Absent)?.as_ptr().addr())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        let has =
            kind(id.number).map_or(World::has_pool_tag as fn(&World, _) -> bool, |kind| kind.has);
        Ok(has(&self.world, handle(entity)))
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        match kind(id.number) {
            Some(kind) => self.world.remove_components(handle(entity), kind.mask),
            None => self.world.remove_pool_tag(handle(entity)),
        };
        Ok(())
    }

    /// freecs calls back for each row. With no tag to filter by, a table's first row stands for all.
    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        let (include, exclude) = (term_mask(terms, Match::AllOf), term_mask(terms, Match::NoneOf));
        let by_row = (include | exclude) & POOL_TAG != 0;
        self.world.for_each(include, exclude, |entity, table, row| {
            let columns = terms
                .iter()
                .map(|term| kind(term.id.number).map_or(&[][..], |kind| (kind.column)(table)));
            if by_row {
                let values = columns.map(|column| {
                    let size = column.len() / table.entity_indices.len();
                    &column[row * size..][..size]
                });
                rows(&[bits(entity)], &values.collect::<Vec<_>>());
            } else if row == 0 {
                let entities: Vec<_> = table.entity_indices.iter().copied().map(bits).collect();
                rows(&entities, &columns.collect::<Vec<_>>());
            }
        });
        Ok(())
    }

    /// A mutable iteration is what puts a mask in the world's query cache.
    fn query_new(&mut self, terms: &[Term]) -> Answer<usize> {
        self.world.for_each_mut(
            term_mask(terms, Match::AllOf),
            term_mask(terms, Match::NoneOf),
            |_, _, _| (),
        );
        self.queries.push(terms.to_vec());
        Ok(self.queries.len() - 1)
    }

    fn list_ids(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        let mut ids = self.component_ids(entity);
        ids.extend(self.world.has_pool_tag(handle(entity)).then(|| Id::plain(catalogue::POOL_TAG)));
        Ok(ids)
    }

    fn mask_read(&mut self, entity: Entity) -> Answer<Vec<Id>> {
        if self.world.has_pool_tag(handle(entity)) {
            return Err(Status::Unsupported);
        }
        Ok(self.component_ids(entity))
    }

    fn record(&mut self, _: i32, command: &Command) -> Answer<Placeholder> {
        match *command {
            // A queued spawn takes a mask, and no values.
            Command::Spawn(values) if values.iter().all(|one| one.value.data.is_empty()) => {
                let mask = self.mask(values.iter().map(|one| one.value.id.number))?;
                self.world.queue_spawn_entities(mask, 1);
                return Ok(self.world.command_count() as Placeholder);
            }
            // Nothing stands for an entity whose spawn is queued.
            Command::Spawn(_)
            | Command::Clear(_)
            | Command::Destroy(Pending(_))
            | Command::Set(Pending(_), _)
            | Command::Add(Pending(_), _)
            | Command::Remove(Pending(_), _) => return Err(Status::Unsupported),
            Command::Destroy(subject) => self.world.queue_despawn_entity(handle(subject.bits())),
            Command::Set(subject, Recorded { value, .. }) => {
                let kind = kind(value.id.number).ok_or(Status::Invalid)?;
                (kind.queue_set)(&mut self.world, handle(subject.bits()), value);
            }
            Command::Add(subject, Recorded { value, .. }) => match kind(value.id.number) {
                Some(kind) => self.world.queue_add_components(handle(subject.bits()), kind.mask),
                None => self.world.queue_add_pool_tag(handle(subject.bits())),
            },
            Command::Remove(subject, Recorded { value, .. }) => match kind(value.id.number) {
                Some(kind) => self.world.queue_remove_components(handle(subject.bits()), kind.mask),
                None => self.world.queue_remove_pool_tag(handle(subject.bits())),
            },
        }
        Ok(0)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.world.apply_commands();
        Ok(Flushed::default())
    }

    /// The form that stamps change ticks takes no none-of mask.
    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        if term_mask(terms, Match::NoneOf) != 0 {
            return Err(Status::Unsupported);
        }
        let kind = kind(value.id.number).ok_or(Status::Invalid)?;
        (kind.write_all)(&mut self.world, term_mask(terms, Match::AllOf), value);
        Ok(())
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        let kind = kind(value.id.number).ok_or(Status::Invalid)?;
        (kind.write_one)(&mut self.world, handle(entity), value).ok_or(Status::Absent)
    }
}
