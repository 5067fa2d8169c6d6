//! The suite's component types: their numbers, and a Rust type for each one's value.

use bytemuck::{Pod, Zeroable};
use std::ffi::c_char;

/// A catalogue entry.
#[repr(C)]
pub struct Type {
    name: *const c_char,
    pub number: u32,
    pub size: u32,
    pub alignment: u32,
    pub traits: u32,
}

/// Bits of [`Type::traits`]. A type that has any other bit belongs to transactions.
pub mod traits {
    pub const POOLED: u32 = 1 << 0;
    pub const STABLE: u32 = 1 << 1;
    pub const RELATION: u32 = 1 << 2;
    pub const CASCADING: u32 = 1 << 3;
    pub const EXCLUSIVE: u32 = 1 << 4;
    pub const LINK: u32 = 1 << 5;
}

/// The first of C0 to C299, which are 32-bit integers.
pub const C0: u32 = 128;
/// Every type's number is below this.
pub const END: u32 = C0 + 300;

macro_rules! aligned {
    ($name:ident, $size:literal, $alignment:literal) => {
        #[derive(Clone, Copy)]
        #[repr(C, align($alignment))]
        pub struct $name([u8; $size]);
        // SAFETY: plain bytes, and a size that is a multiple of the alignment leaves no padding.
        unsafe impl Zeroable for $name {}
        unsafe impl Pod for $name {}
    };
}

aligned!(Align16, 16, 16);
aligned!(Align64, 64, 64);
aligned!(Align32Tag, 0, 32);

/// The type of a catalogue value.
pub trait Plain: Pod + Send + Sync {}
impl<V: Pod + Send + Sync> Plain for V {}

/// Turns a catalogue number into a compile-time type: `visit` is called with the number and the type
/// of its value, from which an adapter makes its component, such as `Cell<NUMBER, V>`.
pub trait Visitor {
    type Output;
    fn visit<const NUMBER: u32, V: Plain>(self) -> Self::Output;
}

macro_rules! named_types {
    ($($name:ident = $number:literal: $value:ty,)*) => {
        $(pub const $name: u32 = $number;)*

        /// Visits any type from A to Link.
        pub fn visit_named<Visit: Visitor>(number: u32, visitor: Visit) -> Option<Visit::Output> {
            match number {
                $($number => Some(visitor.visit::<$number, $value>()),)*
                _ => None,
            }
        }
    };
}

named_types! {
    A = 0: i32,
    B = 1: i32,
    C = 2: i32,
    D = 3: i32,
    E = 4: i32,
    F = 5: i32,
    G = 6: i32,
    H = 7: i32,
    T = 8: (),
    U = 9: (),
    V = 10: (),
    BYTE = 11: u8,
    ODD = 12: [u8; 3],
    LONG = 13: i64,
    VEC = 14: [u32; 3],
    BIG = 15: [u64; 64],
    ALIGN16 = 16: Align16,
    ALIGN64 = 17: Align64,
    ALIGN64B = 18: Align64,
    ALIGN64C = 19: Align64,
    ALIGN32_TAG = 20: Align32Tag,
    P = 21: i32,
    Q = 22: i32,
    POOL_VEC = 23: [u32; 3],
    POOL_TAG = 24: (),
    S = 25: i32,
    LIKES = 26: (),
    EATS = 27: (),
    PART_OF = 28: (),
    CHILD_OF = 29: (),
    OWES = 30: i32,
    DOCKED_AT = 31: (),
    LINK = 32: u64,
}

/// How many of C0 to C299 [`visit_wide`] reaches. Each costs up to half a second of compiling.
pub const WIDE_VISITED: u32 = 70;

/// Visits any of C0 to C69.
pub fn visit_wide<Visit: Visitor>(number: u32, visitor: Visit) -> Option<Visit::Output> {
    macro_rules! ones {
        ($tens:literal: $($one:literal)*) => {$(
            if number == C0 + $tens * 10 + $one {
                return Some(visitor.visit::<{ C0 + $tens * 10 + $one }, i32>());
            }
        )*};
    }
    macro_rules! tens {
        ($($tens:literal)*) => {$(ones!($tens: 0 1 2 3 4 5 6 7 8 9);)*};
    }
    tens!(0 1 2 3 4 5 6);
    None
}
