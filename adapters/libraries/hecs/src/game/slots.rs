//! A game's types. hecs knows a component by its `TypeId`, so each takes that of an empty `Slot`
//! from a pool, and is given its real size by `TypeInfo::from_parts`.
//!
//! A typed reference would step through such a column by the slot's size. So columns are reached
//! through `Fetch`, the hidden trait beneath every query, which is why hecs's version is pinned.

use ecsuite::game::ComponentType;
use hecs::{Access, Archetype, Entity, EntityMeta, Fetch, Query, TypeInfo, World};
use std::alloc::Layout;
use std::any::TypeId;
use std::ffi::CStr;
use std::ptr::from_ref;

/// It has the alignment of words, by which hecs orders types.
struct Slot<const ROW: u8, const COLUMN: u8>([u32; 0]);

#[derive(Clone, Copy)]
struct Pooled {
    id: fn() -> TypeId,
    start: unsafe fn(&Archetype, usize) -> *const u32,
}

const fn pooled<const ROW: u8, const COLUMN: u8>() -> Pooled {
    Pooled {
        id: TypeId::of::<Slot<ROW, COLUMN>>,
        start: |archetype, column| {
            let fetch = <&Slot<ROW, COLUMN> as Query>::Fetch::execute(archetype, column);
            unsafe { from_ref(<&Slot<ROW, COLUMN>>::get(&[], &fetch, 0)).cast() }
        },
    }
}

type Remove = fn(&mut World, Entity);

const fn remover<const ROW: u8, const COLUMN: u8>() -> Remove {
    |world, entity| _ = world.remove_one::<Slot<ROW, COLUMN>>(entity)
}

const POOL: &[[Pooled; 32]] = &ecsuite::pool!(pooled;
    0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
    32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63
);

/// For the first slots only: hecs has no removal by id, and each of these is slow to compile.
const REMOVERS: &[[Remove; 32]] = &ecsuite::pool!(remover; 0 1 2 3 4);

/// An id that no other number has, while the pool lasts.
pub fn distinct_id(number: usize) -> Option<TypeId> {
    POOL.as_flattened().get(number).map(|pooled| (pooled.id)())
}

#[derive(Clone, Copy)]
pub struct Kind {
    pub info: TypeInfo,
    pub remove: Option<Remove>,
    start: unsafe fn(&Archetype, usize) -> *const u32,
}

/// Toggled types take slots from the front, and the others from the back.
pub fn assign(types: &[ComponentType]) -> Result<Vec<Kind>, &'static CStr> {
    let (mut pool, mut removers) = (POOL.as_flattened().iter(), REMOVERS.as_flattened().iter());
    let kind_of = |kind: &ComponentType| {
        let (pooled, remove) = if kind.is_toggled() {
            let remove = removers.next().ok_or(c"the adapter compiles in 160 toggled types")?;
            (pool.next(), Some(*remove))
        } else {
            (pool.next_back(), None)
        };
        let Pooled { id, start } = *pooled.ok_or(c"the adapter compiles in 2,048 types")?;
        let layout = Layout::array::<u32>(kind.words()).expect("a type is small");
        Ok(Kind { info: TypeInfo::from_parts(id(), layout, |_| ()), remove, start })
    };
    types.iter().map(kind_of).collect()
}

impl Kind {
    pub fn column_in(&self, archetype: &Archetype) -> Option<usize> {
        archetype.component_types().position(|id| id == self.info.id())
    }

    /// The first word of each row. Every row of a tag reads the same 1.
    ///
    /// # Safety
    ///
    /// The column is from `column_in`, and the rows exist.
    #[inline]
    pub unsafe fn word_at(&self, archetype: &Archetype, column: usize) -> impl Fn(usize) -> u32 {
        let stride = self.info.layout().size() / size_of::<u32>();
        let first = if stride == 0 { &1 } else { unsafe { (self.start)(archetype, column) } };
        move |row| unsafe { *first.add(row * stride) }
    }

    #[inline]
    pub fn read(&self, world: &mut World, entity: Entity) -> Option<u32> {
        let (archetype, row) = world.query_one_mut::<Place>(entity).ok()?;
        // SAFETY: hecs has just given the row.
        self.column_in(archetype).map(|column| unsafe { self.word_at(archetype, column)(row) })
    }
}

/// A query for an entity's archetype and row.
#[derive(Clone)]
struct Place(*const Archetype);

impl Query for Place {
    type Item<'a> = (&'a Archetype, usize);
    type Fetch = Self;

    unsafe fn get<'a>(_: &[EntityMeta], fetch: &Self, row: usize) -> Self::Item<'a> {
        (unsafe { &*fetch.0 }, row)
    }
}

// SAFETY: it borrows no column.
unsafe impl Fetch for Place {
    type State = ();

    fn dangling() -> Self {
        Self(std::ptr::dangling())
    }

    fn access(_: &Archetype) -> Option<Access> {
        Some(Access::Iterate)
    }

    fn prepare(_: &Archetype) -> Option<()> {
        Some(())
    }

    fn execute(archetype: &Archetype, (): ()) -> Self {
        Self(from_ref(archetype))
    }

    fn borrow(_: &Archetype, (): ()) {}
    fn release(_: &Archetype, (): ()) {}
    fn for_each_borrow(_: impl FnMut(TypeId, bool)) {}
}
