//! From what a game chooses at run time to Rust's types.

use crate::sys::{ECSUITE_GAME_LARGEST_TYPE, ECSUITE_GAME_MOST_RELATIONS};

pub const LARGEST_WORDS: usize = ECSUITE_GAME_LARGEST_TYPE as usize / size_of::<u32>();

const _: () = assert!(LARGEST_WORDS == 1024, "`for_words` lists the sizes");
const _: () = assert!(ECSUITE_GAME_MOST_RELATIONS == 8, "`for_relation` lists the relations");

/// The value of a component.
#[inline(always)]
pub fn words<const WORDS: usize>(value: u32) -> [u32; WORDS] {
    let mut words = [0; WORDS];
    if let Some(first) = words.first_mut() {
        *first = value;
    }
    words
}

/// What a system or a read takes from a component: 1 for a tag.
#[inline(always)]
pub fn first_word(words: &[u32]) -> u32 {
    words.first().copied().unwrap_or(1)
}

#[doc(hidden)]
#[macro_export]
macro_rules! for_one_of {
    ($number:expr, $name:ident, $body:expr; $($case:literal)*) => {
        match $number {
            $($case => {
                const $name: usize = $case;
                $body
            })*
            other => unreachable!("no game has {} = {other}", stringify!($name)),
        }
    };
}

/// Evaluates an expression with a type's words as a constant:
/// `for_words!(kind.words(), WORDS => register::<WORDS>(world))`.
#[macro_export]
macro_rules! for_words {
    ($words:expr, $name:ident => $body:expr) => {
        $crate::for_one_of!($words, $name, $body; 0 1 2 4 8 16 32 64 128 256 512 1024)
    };
}

/// As [`for_words`], for a relation's number.
#[macro_export]
macro_rules! for_relation {
    ($relation:expr, $name:ident => $body:expr) => {
        $crate::for_one_of!($relation, $name, $body; 0 1 2 3 4 5 6 7)
    };
}

/// For a library whose every component needs a Rust type of its own. `pool!(make; 0 1)` is an array
/// with a row of 32 for each number, whose items are `make::<ROW, COLUMN>()`.
#[macro_export]
macro_rules! pool {
    ($make:ident; $($row:literal)*) => {
        [$($crate::pool!($make, $row;
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31
        )),*]
    };
    ($make:ident, $row:literal; $($column:literal)*) => {
        [$($make::<$row, $column>()),*]
    };
}
