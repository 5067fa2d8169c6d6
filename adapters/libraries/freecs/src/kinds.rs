//! A world with as many catalogue types as freecs's 64 bits hold, and its generated calls on each.

use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::catalogue::{self, Align16, Align32Tag, Align64, Content};
use ecsuite::{Owned, Value};
use freecs::Entity;
use freecs::paste::paste;

/// freecs makes new values with `Default`, which long arrays lack.
#[derive(Clone)]
#[repr(transparent)]
pub struct Cell<V>(V);

impl<V: Content> Default for Cell<V> {
    fn default() -> Self {
        Self(V::blank())
    }
}

// SAFETY: it is transparent.
unsafe impl<V> TransparentWrapper<V> for Cell<V> {}

fn cell<V: Content>(value: Value, index: usize) -> Cell<V> {
    Cell(V::read(&value, index))
}

pub struct Kind {
    pub number: u32,
    pub mask: u64,
    pub get: fn(&World, Entity) -> Option<&[u8]>,
    pub has: fn(&World, Entity) -> bool,
    pub set: fn(&mut World, Entity, Value),
    pub queue_set: fn(&mut World, Entity, Value),
    pub column: fn(&ComponentArrays) -> &[u8],
    /// Stores the value of a batch's entity in a row.
    pub write: fn(&mut ComponentArrays, usize, Value, usize),
    pub is_tag: bool,
    /// To the holders that have all of the mask, in the form that stamps change ticks.
    pub write_all: fn(&mut World, u64, Value),
    pub write_one: fn(&mut World, Entity, Value) -> Option<()>,
}

macro_rules! world_of {
    (named { $($name:ident: $value:ty => $mask:ident,)* } wide { $($wide:ident $wide_mask:ident $index:literal,)* }) => {
        world_of! {
            $($name: $value => $mask = catalogue::$mask,)*
            $($wide: i32 => $wide_mask = catalogue::C0 + $index,)*
        }
    };
    ($($name:ident: $value:ty => $mask:ident = $number:expr,)*) => {
        freecs::ecs! {
            World { $($name: Cell<$value> => $mask,)* }
            Tags { pool_tag => POOL_TAG, }
            Resources {}
        }

        pub const KINDS: &[Kind] = paste! { &[$(Kind {
            number: $number,
            mask: $mask,
            get: |world, entity| world.[<get_ $name>](entity).map(|cell| cell.0.as_bytes()),
            has: World::[<entity_has_ $name>],
            set: |world, entity, value| world.[<set_ $name>](entity, cell(value, 0)),
            queue_set: |world, entity, value| world.[<queue_set_ $name>](entity, cell(value, 0)),
            column: |table| Content::column_bytes(Cell::peel_slice(&table.$name)),
            write: |table, row, value, index| table.$name[row] = cell(value, index),
            is_tag: size_of::<$value>() == 0,
            write_all: |world, mask, value| {
                world.[<query_ $name _mut>](mask, |_, held| *held = cell(value, 0))
            },
            write_one: |world, entity, value| {
                world.[<modify_ $name>](entity, |held| *held = cell(value, 0))
            },
        },)*] };
    };
}

world_of! {
    named {
        a: i32 => A,
        b: i32 => B,
        c: i32 => C,
        d: i32 => D,
        e: i32 => E,
        f: i32 => F,
        g: i32 => G,
        h: i32 => H,
        t: () => T,
        u: () => U,
        v: () => V,
        byte: u8 => BYTE,
        odd: [u8; 3] => ODD,
        long: i64 => LONG,
        vec: [u32; 3] => VEC,
        big: [u64; 64] => BIG,
        align16: Align16 => ALIGN16,
        align64: Align64 => ALIGN64,
        align64b: Align64 => ALIGN64B,
        align64c: Align64 => ALIGN64C,
        align32_tag: Align32Tag => ALIGN32_TAG,
        link: u64 => LINK,
        own: Owned => OWN,
    }
    wide {
        c0 C0 0, c1 C1 1, c2 C2 2, c3 C3 3, c4 C4 4, c5 C5 5, c6 C6 6,
        c7 C7 7, c8 C8 8, c9 C9 9, c10 C10 10, c11 C11 11, c12 C12 12, c13 C13 13,
        c14 C14 14, c15 C15 15, c16 C16 16, c17 C17 17, c18 C18 18, c19 C19 19, c20 C20 20,
        c21 C21 21, c22 C22 22, c23 C23 23, c24 C24 24, c25 C25 25, c26 C26 26, c27 C27 27,
        c28 C28 28, c29 C29 29, c30 C30 30, c31 C31 31, c32 C32 32, c33 C33 33, c34 C34 34,
        c35 C35 35, c36 C36 36, c37 C37 37, c38 C38 38, c39 C39 39,
    }
}
