//! Turns the suite's pointers into slices, and answers into statuses.

use crate::{Answer, Entity, Id, Match, Target, Term, Value, catalogue};
use std::cell::{Cell, RefCell};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};

const LARGEST_SIZE: usize = 512;

/// A panic must not unwind into C. Its message is on standard error by now, which the suite shows.
pub fn guard<T>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| std::process::abort())
}

/// Unlike `slice::from_raw_parts`, takes the null pointer that C gives for no items.
pub unsafe fn items<'a, T>(first: *const T, count: usize) -> &'a [T] {
    if count == 0 { &[] } else { unsafe { std::slice::from_raw_parts(first, count) } }
}

pub type Out<'a, T> = &'a mut MaybeUninit<T>;

#[repr(C)]
pub struct RawValue {
    id: Id,
    data: *const u8,
}

/// A function of the suite's, with the first argument that it wants.
#[repr(C)]
pub struct Callback<F> {
    pub context: *mut c_void,
    pub call: F,
}

pub type Visitor =
    Callback<unsafe extern "C" fn(*mut c_void, usize, *const Entity, *const *const u8)>;
pub type IdSink = Callback<unsafe extern "C" fn(*mut c_void, &Id)>;

impl IdSink {
    pub fn take(&self, ids: Vec<Id>) {
        ids.iter().for_each(|id| unsafe { (self.call)(self.context, id) });
    }
}

/// What the suite holds as a world.
pub struct Hosted<W> {
    world: RefCell<W>,
    sizes: Vec<Cell<usize>>,
}

impl<W> Hosted<W> {
    pub fn new(world: W) -> Self {
        Self { world: RefCell::new(world), sizes: vec![Cell::new(0); catalogue::END as usize] }
    }

    pub fn run(&self, work: impl FnOnce(&mut W) -> Answer) -> i32 {
        guard(|| work(&mut self.world.borrow_mut())).err().map_or(0, |status| status as i32)
    }

    pub fn answer<T>(&self, out: Out<T>, work: impl FnOnce(&mut W) -> Answer<T>) -> i32 {
        self.run(|world| work(world).map(|result| _ = out.write(result)))
    }

    /// For a call that spawns `count` entities.
    pub unsafe fn spawn(
        &self,
        out: *mut Entity,
        count: usize,
        work: impl FnOnce(&mut W) -> Answer<Vec<Entity>>,
    ) -> i32 {
        self.run(|world| {
            let entities = work(world)?;
            assert_eq!(entities.len(), count, "the number of entities spawned");
            unsafe { out.copy_from(entities.as_ptr(), count) };
            Ok(())
        })
    }

    pub fn note_size(&self, kind: &catalogue::Type) {
        if let Some(size) = self.sizes.get(kind.number as usize) {
            size.set(kind.size as usize);
        }
    }

    pub fn size_of(&self, id: Id) -> usize {
        self.sizes.get(id.number as usize).map_or(0, Cell::get)
    }

    /// Null data, which a tag has and an add gives, stands for zeros.
    pub unsafe fn value<'a>(&self, id: Id, data: *const u8, entities: usize) -> Value<'a> {
        static ZEROS: [u8; LARGEST_SIZE] = [0; LARGEST_SIZE];
        let size = self.size_of(id);
        Value {
            id,
            data: if data.is_null() {
                &ZEROS[..size]
            } else {
                unsafe { items(data, size * entities) }
            },
        }
    }

    pub unsafe fn values<'a>(
        &self,
        first: *const RawValue,
        count: usize,
        entities: usize,
    ) -> Vec<Value<'a>> {
        let raw = unsafe { items(first, count) };
        raw.iter().map(|raw| unsafe { self.value(raw.id, raw.data, entities) }).collect()
    }

    /// Checks each column's length, so that a mistake in an adapter panics and reads nothing wild.
    pub fn rows<'a>(
        &'a self,
        terms: &'a [Term],
        visitor: &'a Visitor,
    ) -> impl FnMut(&[Entity], &[&[u8]]) + 'a {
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
                column.as_ptr()
            };
            let columns: Vec<_> = terms.iter().enumerate().map(column_of).collect();
            unsafe {
                (visitor.call)(visitor.context, entities.len(), entities.as_ptr(), columns.as_ptr())
            }
        }
    }
}
