//! The steps that games are made of, which `<ecsuite/game.h>` defines. Implement [`Player`] and
//! such of the `With` traits as the library allows, and name them in `World::GAME`:
//!
//! ```text
//! const GAME: Option<Steps> = Steps::of::<Arena>().with_children().offer();
//! ```

mod description;
mod family;
mod handles;
mod player;
mod statics;
mod steps;

pub use crate::timed::{Vec3, advance, advance_column};
pub use description::{Birth, Change, ComponentType, Game, Shape, System};
pub use family::{Descent, Family};
pub use handles::Handles;
pub use player::{Player, WithChildren, WithRelations, WithReserve};
pub use statics::{LARGEST_WORDS, first_word, words};
pub use steps::{Offer, Steps};

/// What a position that was looked up adds to a tally.
#[inline(always)]
pub fn sum(position: &Vec3) -> u64 {
    ((position[0] + position[1] + position[2]) as u32).into()
}
