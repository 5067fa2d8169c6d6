//! The suite's side of a timed loop.

use super::Vec3;
use crate::sys::{ecsuite_job, ecsuite_picks, ecsuite_vec3};
use std::ffi::{CStr, c_void};
use std::ops::Range;
use std::slice::{from_raw_parts, from_raw_parts_mut};
use std::sync::atomic::{AtomicBool, Ordering};

/// An error is the reason why the loop is `unsupported`.
pub type Outcome = Result<(), &'static CStr>;

/// A loop's name, and its code.
pub type Loop = (&'static str, fn(&Job));

/// The entity numbers that one pass of `frame` works on.
#[derive(Default)]
pub struct Frame {
    pub lookups: Vec<u32>,
    pub toggles: Vec<u32>,
    pub deaths: Vec<u32>,
}

/// The inputs of one loop, and the suite's clock.
#[repr(transparent)]
pub struct Job(ecsuite_job);

const _: () = assert!(size_of::<Vec3>() == size_of::<ecsuite_vec3>());

/// The suite fills in every function of a job, and a test for null would be timed.
macro_rules! call {
    ($job:ident.$function:ident($($argument:expr),*)) => {
        $job.0.$function.unwrap_unchecked()(&$job.0, $($argument),*)
    };
}

// SAFETY of what follows: only the suite makes a Job, and it keeps to <ecsuite/timed.h>.
impl Job {
    /// Runs the one of `loops` that the job names.
    pub fn run(&self, loops: &[Loop]) -> Outcome {
        let wanted = unsafe { CStr::from_ptr(self.0.loop_) }.to_bytes();
        let found = loops.iter().find(|(name, _)| name.as_bytes() == wanted);
        found.map(|(_, run)| run(self)).ok_or(c"the library has no such operation")
    }

    /// What is being measured. It may choose the set-up, never the work.
    pub fn workload(&self) -> &str {
        unsafe { CStr::from_ptr(self.0.workload) }.to_str().unwrap_or_default()
    }

    pub fn entities(&self) -> usize {
        self.0.entities as usize
    }

    /// A bit for each of Tag0 to Tag9 that entity `index` has.
    pub fn tags_of(&self, index: usize) -> usize {
        index % self.0.archetypes as usize
    }

    pub fn archetypes(&self) -> usize {
        self.0.archetypes as usize
    }

    /// Bytes of Payload.
    pub fn component_size(&self) -> usize {
        self.0.component_size as usize
    }

    pub fn threads(&self) -> usize {
        self.0.threads as usize
    }

    /// How many entities a pass of `poll` writes. Only a suite that has that loop gives it.
    pub fn writes(&self) -> usize {
        self.0.writes as usize
    }

    /// How many cached queries stand by in `family`. Only a suite that has that loop gives it.
    pub fn queries(&self) -> usize {
        self.0.queries as usize
    }

    /// `ecsuite_target`, which chooses the targets of `retarget`.
    pub fn target(&self, index: usize, distance: usize) -> usize {
        let count = self.0.entities;
        ((index as u32 + 1 + distance as u32 % (count - 1)) % count) as usize
    }

    pub fn positions(&self) -> &[Vec3] {
        unsafe { from_raw_parts(self.0.positions.cast(), self.entities()) }
    }

    pub fn velocities(&self) -> &[Vec3] {
        unsafe { from_raw_parts(self.0.velocities.cast(), self.entities()) }
    }

    /// Each entity's first position and velocity. By value, the pair would be copied through the
    /// stack in pieces that straddle its stores, which stalls each spawn.
    pub fn movers(&self) -> impl ExactSizeIterator<Item = (&Vec3, &Vec3)> + Clone {
        self.positions().iter().zip(self.velocities())
    }

    /// A handle for each entity, all `filler` at first, in memory that counts towards neither page
    /// faults nor the library's size. Panics if it is taken twice.
    #[allow(clippy::mut_from_ref)]
    pub fn handles<Handle: Copy>(&self, filler: Handle) -> &mut [Handle] {
        static TAKEN: AtomicBool = AtomicBool::new(false);
        const { assert!(size_of::<Handle>() <= 8 && align_of::<Handle>() <= 8) };
        assert!(!TAKEN.swap(true, Ordering::Relaxed), "the job's handles were taken before");
        let first = self.0.handles.cast::<Handle>();
        (0..self.entities()).for_each(|index| unsafe { first.add(index).write(filler) });
        unsafe { from_raw_parts_mut(first, self.entities()) }
    }

    /// The handles in the workload's order.
    pub fn in_order<Handle: Copy>(&self, handles: &[Handle]) -> Vec<Handle> {
        let order = unsafe { from_raw_parts(self.0.order, self.entities()) };
        order.iter().map(|&index| handles[index as usize]).collect()
    }

    /// A copy, since the suite changes its own in `next_pass`.
    pub fn frame(&self) -> Frame {
        let copy = |picks: &ecsuite_picks| match picks.count {
            0 => Vec::new(),
            count => unsafe { from_raw_parts(picks.numbers, count as usize) }.to_vec(),
        };
        unsafe { self.0.frame.as_ref() }.map_or_else(Frame::default, |frame| Frame {
            lookups: copy(&frame.lookups),
            toggles: copy(&frame.toggles),
            deaths: copy(&frame.deaths),
        })
    }

    pub fn next_pass(&self) -> bool {
        unsafe { call!(self.next()) }
    }

    /// Times `work`, which gives its tally. True asks for the world to be shown at once.
    #[inline(always)]
    #[must_use]
    pub fn region(&self, work: impl FnOnce() -> u64) -> bool {
        unsafe { call!(self.start()) };
        let tally = work();
        unsafe { call!(self.stop(tally)) }
    }

    pub fn show(&self, position: &Vec3, velocity: &Vec3, mark: u64) {
        unsafe { call!(self.show(position.as_ptr().cast(), velocity.as_ptr().cast(), mark)) }
    }

    /// Marks the end of one spawn, in `spawn_worst`.
    #[inline(always)]
    pub fn tick(&self) {
        unsafe { call!(self.tick()) }
    }

    /// Calls `work` on a thread for each of the first `threads()` states, with the entity numbers
    /// that are that thread's share.
    pub fn parallel<State: Send, Work>(&self, states: &mut [State], work: Work)
    where
        Work: Fn(&mut State, Range<usize>) + Sync,
    {
        struct Team<State, Work> {
            states: *mut State,
            work: Work,
            entities: usize,
            threads: usize,
        }

        unsafe extern "C" fn run<State, Work: Fn(&mut State, Range<usize>)>(
            team: *mut c_void,
            thread: u32,
        ) {
            let (team, thread) = (unsafe { &*team.cast::<Team<State, Work>>() }, thread as usize);
            let start_of = |thread| team.entities * thread / team.threads;
            (team.work)(
                unsafe { &mut *team.states.add(thread) },
                start_of(thread)..start_of(thread + 1),
            );
        }

        let states = states[..self.threads()].as_mut_ptr();
        let mut team = Team { states, work, entities: self.entities(), threads: self.threads() };
        unsafe { call!(self.parallel(Some(run::<State, Work>), (&raw mut team).cast())) }
    }
}
