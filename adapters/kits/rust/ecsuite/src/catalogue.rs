//! The suite's component types: their numbers, and a Rust type for each one's value.

use crate::{Value, sys};
use bytemuck::{Pod, Zeroable};

/// A catalogue entry.
#[non_exhaustive]
pub struct Type {
    pub number: u32,
    pub size: u32,
    pub alignment: u32,
    pub traits: u32,
}

/// Bits of [`Type::traits`]. A type that has any other bit belongs to transactions.
pub mod traits {
    pub const POOLED: u32 = crate::sys::ECSUITE_POOLED;
    pub const STABLE: u32 = crate::sys::ECSUITE_STABLE;
    pub const RELATION: u32 = crate::sys::ECSUITE_RELATION;
    pub const CASCADING: u32 = crate::sys::ECSUITE_CASCADING;
    pub const EXCLUSIVE: u32 = crate::sys::ECSUITE_EXCLUSIVE;
    pub const LINK: u32 = crate::sys::ECSUITE_LINK;
    pub const OWNING: u32 = crate::sys::ECSUITE_OWNING;
}

/// The first of C0 to C299, which are 32-bit integers.
pub const C0: u32 = sys::ECSUITE_TYPE_C0;
/// Every type's number is below this.
pub const END: u32 = sys::ECSUITE_TYPE_END;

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

/// The type of a catalogue value that owns nothing.
pub trait Plain: Pod + Send + Sync {}
impl<V: Pod + Send + Sync> Plain for V {}

/// The type of any catalogue value: a [`Plain`] one, or [`Owned`](crate::Owned).
pub trait Content: Clone + Send + Sync + 'static {
    /// Makes the value of entity `index` of a batch; 0 for a single value.
    fn read(value: &Value, index: usize) -> Self;
    /// All zeros.
    fn blank() -> Self;
    fn column_bytes(column: &[Self]) -> &[u8];

    fn as_bytes(&self) -> &[u8] {
        Self::column_bytes(std::slice::from_ref(self))
    }
}

impl<V: Plain> Content for V {
    fn read(value: &Value, index: usize) -> Self {
        value.read(index)
    }

    fn blank() -> Self {
        Self::zeroed()
    }

    fn column_bytes(column: &[Self]) -> &[u8] {
        bytemuck::cast_slice(column)
    }
}

/// Turns a catalogue number into a compile-time type: `visit` is called with the number and the type
/// of its value, from which an adapter makes its component, such as `Cell<NUMBER, V>`.
pub trait Visitor {
    type Output;
    fn visit<const NUMBER: u32, V: Plain>(self) -> Self::Output;
}

macro_rules! named_types {
    ($($name:ident = $number:ident: $value:ty,)*) => {
        $(pub const $name: u32 = sys::$number;)*

        /// Visits any named type but the owning ones and those of transactions.
        pub fn visit_named<Visit: Visitor>(number: u32, visitor: Visit) -> Option<Visit::Output> {
            match number {
                $($name => Some(visitor.visit::<$name, $value>()),)*
                _ => None,
            }
        }
    };
}

named_types! {
    A = ECSUITE_TYPE_A: i32,
    B = ECSUITE_TYPE_B: i32,
    C = ECSUITE_TYPE_C: i32,
    D = ECSUITE_TYPE_D: i32,
    E = ECSUITE_TYPE_E: i32,
    F = ECSUITE_TYPE_F: i32,
    G = ECSUITE_TYPE_G: i32,
    H = ECSUITE_TYPE_H: i32,
    T = ECSUITE_TYPE_T: (),
    U = ECSUITE_TYPE_U: (),
    V = ECSUITE_TYPE_V: (),
    BYTE = ECSUITE_TYPE_BYTE: u8,
    ODD = ECSUITE_TYPE_ODD: [u8; 3],
    LONG = ECSUITE_TYPE_LONG: i64,
    VEC = ECSUITE_TYPE_VEC: [u32; 3],
    BIG = ECSUITE_TYPE_BIG: [u64; 64],
    ALIGN16 = ECSUITE_TYPE_ALIGN16: Align16,
    ALIGN64 = ECSUITE_TYPE_ALIGN64: Align64,
    ALIGN64B = ECSUITE_TYPE_ALIGN64B: Align64,
    ALIGN64C = ECSUITE_TYPE_ALIGN64C: Align64,
    ALIGN32_TAG = ECSUITE_TYPE_ALIGN32_TAG: Align32Tag,
    P = ECSUITE_TYPE_P: i32,
    Q = ECSUITE_TYPE_Q: i32,
    POOL_VEC = ECSUITE_TYPE_POOL_VEC: [u32; 3],
    POOL_TAG = ECSUITE_TYPE_POOL_TAG: (),
    S = ECSUITE_TYPE_S: i32,
    LIKES = ECSUITE_TYPE_LIKES: (),
    EATS = ECSUITE_TYPE_EATS: (),
    PART_OF = ECSUITE_TYPE_PART_OF: (),
    CHILD_OF = ECSUITE_TYPE_CHILD_OF: (),
    OWES = ECSUITE_TYPE_OWES: i32,
    DOCKED_AT = ECSUITE_TYPE_DOCKED_AT: (),
    LINK = ECSUITE_TYPE_LINK: u64,
    POOL_LIKES = ECSUITE_TYPE_POOL_LIKES: (),
    POOL_OWES = ECSUITE_TYPE_POOL_OWES: i32,
    POOL_CHILD_OF = ECSUITE_TYPE_POOL_CHILD_OF: (),
    POOL_TAG_B = ECSUITE_TYPE_POOL_TAG_B: (),
}

/// As [`Visitor`], for a type whose value is an [`Owned`](crate::Owned).
pub trait OwningVisitor {
    type Output;
    fn visit_owning<const NUMBER: u32>(self) -> Self::Output;
}

pub const OWN: u32 = sys::ECSUITE_TYPE_OWN;
pub const OWN_B: u32 = sys::ECSUITE_TYPE_OWN_B;
pub const POOL_OWN: u32 = sys::ECSUITE_TYPE_POOL_OWN;
pub const KEEPS: u32 = sys::ECSUITE_TYPE_KEEPS;
pub const POOL_KEEPS: u32 = sys::ECSUITE_TYPE_POOL_KEEPS;

pub const fn is_owning(number: u32) -> bool {
    matches!(number, OWN | OWN_B | POOL_OWN | KEEPS | POOL_KEEPS)
}

/// Visits any owning type but that of transactions.
pub fn visit_owning<Visit: OwningVisitor>(number: u32, visitor: Visit) -> Option<Visit::Output> {
    match number {
        OWN => Some(visitor.visit_owning::<OWN>()),
        OWN_B => Some(visitor.visit_owning::<OWN_B>()),
        POOL_OWN => Some(visitor.visit_owning::<POOL_OWN>()),
        KEEPS => Some(visitor.visit_owning::<KEEPS>()),
        POOL_KEEPS => Some(visitor.visit_owning::<POOL_KEEPS>()),
        _ => None,
    }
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
