//! specs behind the adapter ABI.

mod game;
mod kinds;

use ecsuite::catalogue::{C0, END, WIDE_VISITED, traits};
use ecsuite::game::Steps;
use ecsuite::{
    Answer, Batch, Change, Command, Config, Declaration, Entity, Flushed, Id, Match, Placeholder,
    Rows, Status, Term, Type, Value,
};
use kinds::Kind;
use specs::hibitset::BitSetNot;
use specs::storage::ComponentEvent;
use specs::{BitSet, Builder, Join, LazyUpdate, ReaderId, WorldExt};
use std::collections::HashMap;

ecsuite::export!(Specs);

struct Specs {
    world: specs::World,
    kinds: Vec<Option<Kind>>,
    /// An `Entity` cannot be made from its numbers.
    issued: HashMap<Entity, specs::Entity>,
    reserved: Vec<Entity>,
    trackers: Vec<Option<Tracker>>,
}

/// A reader of a storage's channel. An event there has an index, with no generation or value, so it
/// can tell of a live holder alone.
struct Tracker {
    change: Change,
    id: Id,
    terms: Vec<Term>,
    reader: ReaderId<ComponentEvent>,
}

/// A generation starts at 1.
fn bits(entity: specs::Entity) -> Entity {
    u64::from(entity.r#gen().id().cast_unsigned()) << 32 | u64::from(entity.id())
}

impl Specs {
    fn kind(&self, id: Id) -> Kind {
        self.kinds[id.number as usize].expect("the suite defines a type before it uses it")
    }

    fn issue(&mut self, entity: specs::Entity) -> Entity {
        self.issued.insert(bits(entity), entity);
        bits(entity)
    }

    /// specs has no null entity, so for handle 0 the caller gives the answer.
    fn handle(&self, entity: Entity, for_null: Status) -> Answer<specs::Entity> {
        self.issued.get(&entity).copied().ok_or(for_null)
    }

    /// A join of storages that are known only at run time goes by their masks.
    fn matching(&self, terms: &[Term]) -> BitSet {
        let mask = |term: &Term| (self.kind(term.id).mask)(&self.world);
        let in_one_group = |a: &Term, b: &Term| {
            a.matching == Match::AnyOf && b.matching == Match::AnyOf && a.group == b.group
        };
        let mut set: BitSet = self.world.entities().join().map(specs::Entity::id).collect();
        for group in terms.chunk_by(in_one_group) {
            let mut held = mask(&group[0]);
            group[1..].iter().for_each(|term| held |= &mask(term));
            set = match group[0].matching {
                Match::NoneOf => (&set, BitSetNot(&held)).join().map(|(id, _)| id).collect(),
                _ => (&set, &held).join().map(|(id, _)| id).collect(),
            };
        }
        set
    }
}

impl ecsuite::World for Specs {
    const NAME: &str = "specs";
    const VERSION: &str = ecsuite::version_of!("specs");
    const GAME: Option<Steps> = game::STEPS;
    const FEATURES: &[&str] = &[
        "add",
        "none-of",
        "any-of",
        "any-of-groups",
        "bare-queries",
        "empty-queries",
        "count",
        "spawn-many",
        "destroy-many",
        "remove-matching",
        "addresses",
        "reset",
        "commands",
        "trackers",
        "track-added",
        "tracker-terms",
        "write-matching",
        "write-named",
        "owned-values",
    ];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new("add-existing", "overwrites", "Storage::insert gives back the old value"),
        Declaration::new("dead-read", "ignored", "Storage::get gives an Option"),
        Declaration::new("dead-remove", "ignored", "Storage::remove gives an Option"),
        Declaration::new("dead-destroy", "error", "WorldExt::delete_entity gives WrongGeneration"),
        Declaration::new(
            "deferred-spawn",
            "reserved",
            "LazyUpdate::create_entity takes its entity from EntitiesRes::create",
        ),
        Declaration::new("slot-reuses", "2147483646", "Generation is an i32 that stays above 0"),
    ];

    /// Every storage is by entity.
    fn offers(kind: &Type) -> bool {
        kind.traits & !(traits::POOLED | traits::LINK | traits::OWNING) == 0
            && kind.number < C0 + WIDE_VISITED
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self {
            world: specs::World::new(),
            kinds: vec![None; END as usize],
            issued: HashMap::new(),
            reserved: Vec::new(),
            trackers: Vec::new(),
        })
    }

    fn define(&mut self, kind: &Type) -> Answer {
        self.kinds[kind.number as usize] = Kind::register(&mut self.world, kind.number);
        Ok(())
    }

    /// `EntityBuilder::with` is an insert too.
    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let built = self.world.create_entity().build();
        let entity = self.issue(built);
        values.iter().try_for_each(|&value| self.set(entity, value))?;
        Ok(entity)
    }

    fn spawn_many(&mut self, batch: &Batch) -> Answer<Vec<Entity>> {
        if !batch.values.is_empty() {
            return Err(Status::Unsupported);
        }
        let made: Vec<_> = self.world.create_iter().take(batch.count).collect();
        Ok(made.into_iter().map(|entity| self.issue(entity)).collect())
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.world.delete_entity(self.handle(entity, Status::Dead)?).or(Err(Status::Dead))
    }

    fn destroy_many(&mut self, entities: &[Entity]) -> Answer {
        let handles = entities.iter().map(|&entity| self.handle(entity, Status::Dead));
        self.world.delete_entities(&handles.collect::<Answer<Vec<_>>>()?).or(Err(Status::Dead))
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.issued.get(&entity).is_some_and(|&known| self.world.entities().is_alive(known)))
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        (self.kind(value.id).insert)(&self.world, self.handle(entity, Status::Dead)?, value)
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        let mut copy = |value: &[u8]| data.copy_from_slice(value);
        (self.kind(id).inspect)(&self.world, self.handle(entity, Status::Absent)?, &mut copy)
    }

    fn address(&mut self, entity: Entity, id: Id) -> Answer<usize> {
        let mut address = 0;
        let mut note = |value: &[u8]| address = value.as_ptr().addr();
        (self.kind(id).inspect)(&self.world, self.handle(entity, Status::Absent)?, &mut note)?;
        Ok(address)
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        let known = self.issued.get(&entity);
        Ok(known.is_some_and(|&known| (self.kind(id).held_by)(&self.world, known)))
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        if let Some(&known) = self.issued.get(&entity) {
            (self.kind(id).remove)(&self.world, known);
        }
        Ok(())
    }

    fn remove_matching(&mut self, terms: &[Term], id: Id) -> Answer {
        let is_whole_storage =
            matches!(terms, [only] if only.id == id && only.matching == Match::AllOf);
        is_whole_storage.then(|| (self.kind(id).clear)(&self.world)).ok_or(Status::Unsupported)
    }

    /// The first all-of term is joined as its type, and the others' values are looked up.
    fn query(&mut self, terms: &[Term], rows: &mut Rows) -> Answer {
        let lead = terms.iter().position(|term| term.matching == Match::AllOf);
        let mut give = |entity, lead_value: &[u8]| {
            let mut values = vec![Vec::new(); terms.len()];
            for (at, (term, value)) in terms.iter().zip(&mut values).enumerate() {
                let mut keep = |found: &[u8]| value.extend(found);
                if Some(at) == lead {
                    keep(lead_value);
                } else {
                    _ = (self.kind(term.id).inspect)(&self.world, entity, &mut keep);
                }
            }
            rows(&[bits(entity)], &values.iter().map(Vec::as_slice).collect::<Vec<_>>());
        };
        let set = self.matching(terms);
        match lead {
            Some(at) => (self.kind(terms[at].id).join)(&self.world, &set, &mut give),
            None => (&self.world.entities(), &set).join().for_each(|(entity, _)| give(entity, &[])),
        }
        Ok(())
    }

    fn count(&mut self) -> Answer<u64> {
        Ok(self.world.entities().join().count() as u64)
    }

    fn reset(&mut self, _: bool) -> Answer {
        self.world.delete_all();
        Ok(())
    }

    fn rent(&mut self, _: i32) -> Answer {
        Ok(())
    }

    /// A recorded spawn is an entity at once, whose handle serves as its placeholder.
    fn record(&mut self, _: i32, command: &Command) -> Answer<Placeholder> {
        if let Command::Spawn(values) = *command {
            let built = {
                let lazy = self.world.read_resource::<LazyUpdate>();
                lazy.create_entity(&self.world.entities()).build()
            };
            let entity = self.issue(built);
            self.reserved.push(entity);
            for &value in values {
                self.record(0, &Command::Set(ecsuite::Subject::Entity(entity), value))?;
            }
            return Ok(entity);
        }
        let lazy = self.world.read_resource::<LazyUpdate>();
        let handle = |subject: ecsuite::Subject| self.handle(subject.bits(), Status::Unsupported);
        match *command {
            Command::Add(subject, recorded) | Command::Set(subject, recorded) => {
                (self.kind(recorded.value.id).lazy_insert)(&lazy, handle(subject)?, recorded.value);
            }
            Command::Remove(subject, recorded) => {
                (self.kind(recorded.value.id).lazy_remove)(&lazy, handle(subject)?);
            }
            // `Entities::delete` would run before the queue, and not in its turn.
            Command::Destroy(subject) => {
                let entity = handle(subject)?;
                lazy.exec_mut(move |world| _ = world.delete_entity(entity));
            }
            Command::Spawn(_) | Command::Clear(_) => return Err(Status::Unsupported),
        }
        Ok(0)
    }

    fn flush_all(&mut self) -> Answer<Flushed> {
        self.world.maintain();
        Ok(Flushed::of_reserved(self.reserved.drain(..)))
    }

    fn track(&mut self, change: Change, id: Id, terms: &[Term]) -> Answer<usize> {
        let reader = (self.kind(id).register_reader)(&self.world);
        self.trackers.push(Some(Tracker { change, id, terms: terms.to_vec(), reader }));
        Ok(self.trackers.len() - 1)
    }

    /// As `FlaggedStorage` prescribes: the events fill a set, which is joined with the storage.
    fn poll(&mut self, key: usize) -> Answer<Vec<Entity>> {
        let mut tracker = self.trackers[key].take().ok_or(Status::Invalid)?;
        let kind = self.kind(tracker.id);
        let events = (kind.read_events)(&self.world, &mut tracker.reader).into_iter();
        let mut flagged: BitSet = events
            .filter_map(|event| match event {
                ComponentEvent::Inserted(index) => Some(index),
                ComponentEvent::Modified(index) if tracker.change == Change::Changed => Some(index),
                _ => None,
            })
            .collect();
        flagged &= &self.matching(&tracker.terms);
        self.trackers[key] = Some(tracker);
        let mut found = Vec::new();
        (kind.join)(&self.world, &flagged, &mut |entity, _| found.push(bits(entity)));
        Ok(found)
    }

    fn untrack(&mut self, key: usize) -> Answer {
        self.trackers[key] = None;
        Ok(())
    }

    fn write_matching(&mut self, value: Value, terms: &[Term]) -> Answer {
        (self.kind(value.id).write_all)(&self.world, &self.matching(terms), value);
        Ok(())
    }

    fn write_named(&mut self, entity: Entity, value: Value) -> Answer {
        (self.kind(value.id).write_one)(&self.world, self.handle(entity, Status::Absent)?, value)
    }
}
