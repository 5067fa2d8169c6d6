//! Turns the suite's pointers into Rust's values, and answers into statuses.

use crate::sys::*;
use crate::{Answer, Entity, Id, Match, Target, Term, Type, Value, catalogue};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A panic must not unwind into C. Its message is on standard error by now, which the suite shows.
pub fn guard<T>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::abort())
}

pub fn status_of<T>(answer: Answer<T>) -> ecsuite_status {
    answer.err().map_or(ECSUITE_OK as ecsuite_status, |status| status as ecsuite_status)
}

/// Unlike `slice::from_raw_parts`, takes the null pointer that C gives for no items.
pub unsafe fn items<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 { &[] } else { std::slice::from_raw_parts(first, count) }
}

pub unsafe fn type_at(raw: *const ecsuite_type) -> Type {
    let ecsuite_type { number, size, alignment, traits, .. } = *raw;
    Type { number, size, alignment, traits }
}

pub unsafe fn id_at(raw: *const ecsuite_id) -> Id {
    let ecsuite_id { type_: number, form, entity, target } = *raw;
    Id { number, form, entity, target }
}

pub fn raw_id(Id { number: type_, form, entity, target }: Id) -> ecsuite_id {
    ecsuite_id { type_, form, entity, target }
}

pub unsafe fn terms_at(first: *const ecsuite_term, count: usize) -> Vec<Term> {
    let matching = |raw| match raw {
        ECSUITE_ALL_OF => Match::AllOf,
        ECSUITE_NONE_OF => Match::NoneOf,
        ECSUITE_ANY_OF => Match::AnyOf,
        ECSUITE_IS_ENABLED => Match::Enabled,
        ECSUITE_AN_ANCESTOR_HAS => Match::AnAncestorHas,
        ECSUITE_NO_ANCESTOR_HAS => Match::NoAncestorHas,
        _ => Match::Disabled,
    };
    let term = |raw: &ecsuite_term| Term {
        id: id_at(&raw.id),
        matching: matching(raw.match_),
        group: raw.group,
    };
    items(first, count).iter().map(term).collect()
}

pub unsafe fn give_ids(sink: *const ecsuite_id_sink, ids: Vec<Id>) {
    for id in ids {
        (*sink).id.unwrap()((*sink).context, &raw_id(id));
    }
}

/// For the suite to hold, until `take_back`.
pub fn hand_over<T, Opaque>(object: T) -> *mut Opaque {
    Box::into_raw(Box::new(object)).cast()
}

pub unsafe fn take_back<T, Opaque>(object: *mut Opaque) -> Box<T> {
    Box::from_raw(object.cast())
}

/// What the suite holds as a world.
pub struct Hosted<W> {
    world: RefCell<W>,
    sizes: Vec<Cell<usize>>,
}

pub type RawWorld = *mut ecsuite_world;

pub unsafe fn host<'a, W>(world: RawWorld) -> &'a Hosted<W> {
    &*world.cast()
}

impl<W> Hosted<W> {
    pub fn new(world: W) -> Self {
        Self { world: RefCell::new(world), sizes: vec![Cell::new(0); catalogue::END as usize] }
    }

    pub fn run(&self, work: impl FnOnce(&mut W) -> Answer) -> ecsuite_status {
        status_of(guard(|| work(&mut self.world.borrow_mut())))
    }

    pub unsafe fn answer<T>(
        &self,
        out: *mut T,
        work: impl FnOnce(&mut W) -> Answer<T>,
    ) -> ecsuite_status {
        self.run(|world| work(world).map(|result| out.write(result)))
    }

    /// For a call that spawns `count` entities.
    pub unsafe fn spawn(
        &self,
        out: *mut Entity,
        count: usize,
        work: impl FnOnce(&mut W) -> Answer<Vec<Entity>>,
    ) -> ecsuite_status {
        self.run(|world| {
            let entities = work(world)?;
            assert_eq!(entities.len(), count, "the number of entities spawned");
            out.copy_from(entities.as_ptr(), count);
            Ok(())
        })
    }

    /// For a call that lists entities.
    pub unsafe fn list(
        &self,
        sink: *const ecsuite_entity_sink,
        work: impl FnOnce(&mut W) -> Answer<Vec<Entity>>,
    ) -> ecsuite_status {
        let ecsuite_entity_sink { context, entity: give } = *sink;
        self.run(|world| {
            work(world)?.into_iter().for_each(|entity| give.unwrap()(context, entity));
            Ok(())
        })
    }

    pub fn note_size(&self, kind: &Type) {
        if let Some(size) = self.sizes.get(kind.number as usize) {
            size.set(kind.size as usize);
        }
    }

    pub fn size_of(&self, id: Id) -> usize {
        self.sizes.get(id.number as usize).map_or(0, Cell::get)
    }

    pub unsafe fn room<'a>(&self, id: Id, data: *mut c_void) -> &'a mut [u8] {
        std::slice::from_raw_parts_mut(data.cast(), self.size_of(id))
    }

    /// Null data, which a tag has and an add gives, stands for zeros.
    pub unsafe fn value<'a>(&self, id: Id, data: *const c_void, entities: usize) -> Value<'a> {
        static ZEROS: [u8; ECSUITE_LARGEST_SIZE as usize] = [0; ECSUITE_LARGEST_SIZE as usize];
        let size = self.size_of(id);
        let data =
            if data.is_null() { &ZEROS[..size] } else { items(data.cast(), size * entities) };
        Value { id, data }
    }

    pub unsafe fn values<'a>(
        &self,
        first: *const ecsuite_value,
        count: usize,
        entities: usize,
    ) -> Vec<Value<'a>> {
        let raw = items(first, count);
        raw.iter().map(|raw| self.value(id_at(&raw.id), raw.data, entities)).collect()
    }

    /// Checks each column's length, so that a mistake in an adapter panics and reads nothing wild.
    pub unsafe fn rows<'a>(
        &'a self,
        terms: &'a [Term],
        visitor: *const ecsuite_visitor,
    ) -> impl FnMut(&[Entity], &[&[u8]]) + 'a {
        let ecsuite_visitor { context, rows } = *visitor;
        move |entities, columns| {
            let column_of = |(at, term): (usize, &Term)| {
                let held = matches!(term.matching, Match::AllOf | Match::Enabled);
                let size =
                    if held && term.id.target() != Target::Any { self.size_of(term.id) } else { 0 };
                let column = columns.get(at).copied().unwrap_or_default();
                let wanted = size * entities.len();
                assert!(
                    wanted == 0 || column.len() == wanted,
                    "column {at} has {} bytes, not {wanted}",
                    column.len()
                );
                column.as_ptr().cast()
            };
            let columns: Vec<_> = terms.iter().enumerate().map(column_of).collect();
            rows.unwrap()(context, entities.len(), entities.as_ptr(), columns.as_ptr())
        }
    }
}
