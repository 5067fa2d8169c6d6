//! Timed loops, which docs/workloads.md defines. Each has this shape:
//!
//! ```text
//! while job.next_pass() {
//!     if job.region(|| the work, giving its tally) { call job.show for every entity }
//! }
//! ```
//!
//! [`loops`] has most of them ready, for a library that implements the traits of [`scene`].

mod job;
pub mod loops;
pub mod scene;
mod work;

pub use job::{Frame, Job, Loop, Outcome};
pub use work::{advance, advance_column, bits, nudge, nudge_column};

pub type Vec3 = [f32; 3];

/// The rest of a 128-byte struct, in the layout loops.
pub type Ballast = [u32; 26];

/// Targets in the pair loops.
pub const TARGETS: usize = crate::sys::ECSUITE_TIMED_TARGETS as usize;
/// Children of one parent in `cascade`.
pub const CHILDREN: usize = crate::sys::ECSUITE_TIMED_CHILDREN as usize;
/// Children of one parent in `walk` and `children`.
pub const BRANCHES: usize = crate::sys::ECSUITE_TIMED_BRANCHES as usize;
/// Entities of one world in `worlds`.
pub const WORLD_SIZE: usize = crate::sys::ECSUITE_TIMED_WORLD_SIZE as usize;
