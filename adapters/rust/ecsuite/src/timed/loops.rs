//! The loops, over traits. They are compiled inside the adapter for its own types, so mark the
//! methods that handle one entity `#[inline]` and no call of the suite's remains in them.

use super::{Job, Vec3};
use std::ops::Range;

/// A library's world with Position and Velocity.
pub trait Scene: Sized {
    type Handle: Copy + Send + Sync;
    /// Any handle, to fill an array with.
    const NOBODY: Self::Handle;

    /// An empty world that knows its types, with its cached queries.
    fn new() -> Self;
    fn spawn(&mut self, position: Vec3, velocity: Vec3) -> Self::Handle;
    /// Spawns [`Job::movers`] with the library's bulk call.
    fn spawn_bulk(&mut self, job: &Job);
    fn destroy(&mut self, entity: Self::Handle);
    /// Keeps capacity. Not timed.
    fn destroy_all(&mut self);

    /// Adds up [`bits`](super::bits) of each one's Position, with a call that would notice a dead handle.
    fn sum_positions(&mut self, entities: &[Self::Handle]) -> u64;
    /// Moves every match of a query for Position and Velocity, and gives the visits.
    fn advance_all(&mut self) -> u64;

    /// Calls [`Job::show`] for every entity, with its Health or 0 as the mark.
    fn show(&mut self, job: &Job);

    /// Between passes and untimed: what a game does once a frame, such as trimming logs.
    fn end_pass(&mut self) {}
}

pub trait WithHealth: Scene {
    fn give_health(&mut self, entity: Self::Handle, health: u32);
    fn remove_health(&mut self, entity: Self::Handle);
    fn count_healthy(&mut self, entities: &[Self::Handle]) -> u64;
}

pub trait WithTags: Scene {
    /// `tags` has a bit for each of Tag0 to Tag9. Not timed.
    fn spawn_tagged(&mut self, position: Vec3, velocity: Vec3, tags: usize);
    /// As `show`, with a mark of 1 for Tag0.
    fn show_tagged(&mut self, job: &Job);
}

pub trait WithCommands: Scene {
    /// Records that entity i gets Health i + 1, or else that it loses it; then flushes.
    /// If `parallel`, each of [`Job::parallel`]'s threads records its share in its own buffer.
    fn defer_health(&mut self, job: &Job, entities: &[Self::Handle], give: bool, parallel: bool);
}

/// A scene whose entities have a Payload, of a size that the adapter chose from the job's.
pub trait WithFrame: WithHealth {
    fn spawn_actor(
        &mut self,
        position: Vec3,
        velocity: Vec3,
        word: u32,
        tags: usize,
    ) -> Self::Handle;
    /// Adds 1 to `words[0]` where there is no Tag0, and gives the visits.
    fn age_payloads(&mut self) -> u64;
    /// Adds 1 to every Health, and gives the visits.
    fn heal_all(&mut self) -> u64;
    /// Adds up the bits of Position and `words[0]` of each.
    fn look_up(&mut self, entities: impl Iterator<Item = Self::Handle>) -> u64;
    /// Removes Health, or gives Health 1.
    fn toggle_health(&mut self, entity: Self::Handle);
    /// As `show`, with `words[0]` in the high half of the mark.
    fn show_actors(&mut self, job: &Job);
}

/// One region, and the show that may follow it.
#[inline(always)]
pub fn region<S: Scene>(job: &Job, scene: &mut S, work: impl FnOnce(&mut S) -> u64) {
    if job.region(|| work(scene)) {
        scene.show(job);
    }
    scene.end_pass();
}

/// A region whose tally is 0.
#[inline(always)]
fn change<S: Scene>(job: &Job, scene: &mut S, work: impl FnOnce(&mut S)) {
    region(job, scene, |scene| {
        work(scene);
        0
    });
}

#[inline(always)]
fn fill<S: Scene>(job: &Job, scene: &mut S, handles: &mut [S::Handle]) {
    for (handle, (position, velocity)) in handles.iter_mut().zip(job.movers()) {
        *handle = scene.spawn(position, velocity);
    }
}

/// A new scene with every entity of the job, and their handles.
pub fn filled<S: Scene>(job: &Job) -> (S, &mut [S::Handle]) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    fill(job, &mut scene, handles);
    (scene, handles)
}

pub fn spawn_destroy<S: Scene>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    while job.next_pass() {
        change(job, &mut scene, |scene| fill(job, scene, handles));
        let doomed = job.in_order(handles);
        change(job, &mut scene, |scene| doomed.iter().for_each(|&entity| scene.destroy(entity)));
    }
}

pub fn spawn_bulk<S: Scene>(job: &Job) {
    let mut scene = S::new();
    while job.next_pass() {
        change(job, &mut scene, |scene| scene.spawn_bulk(job));
        scene.destroy_all();
        scene.end_pass();
    }
}

pub fn spawn_worst<S: Scene>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    while job.next_pass() {
        change(job, &mut scene, |scene| {
            for (handle, (position, velocity)) in handles.iter_mut().zip(job.movers()) {
                *handle = scene.spawn(position, velocity);
                job.tick();
            }
        });
    }
}

pub fn add_remove<S: WithHealth>(job: &Job) {
    let (mut scene, handles) = filled::<S>(job);
    while job.next_pass() {
        change(job, &mut scene, |scene| {
            handles.iter().zip(1..).for_each(|(&entity, health)| scene.give_health(entity, health));
        });
        change(job, &mut scene, |scene| {
            handles.iter().for_each(|&entity| scene.remove_health(entity))
        });
    }
}

/// Also `get_batch`, for a library with no batch call.
pub fn get_random<S: Scene>(job: &Job) {
    let (mut scene, handles) = filled::<S>(job);
    let shuffled = job.in_order(handles);
    while job.next_pass() {
        region(job, &mut scene, |scene| scene.sum_positions(&shuffled));
    }
}

pub fn has<S: WithHealth>(job: &Job) {
    let (mut scene, handles) = filled::<S>(job);
    for (&entity, health) in handles.iter().zip(1..).skip(1).step_by(2) {
        scene.give_health(entity, health);
    }
    let shuffled = job.in_order(handles);
    while job.next_pass() {
        region(job, &mut scene, |scene| scene.count_healthy(&shuffled));
    }
}

pub fn iterate<S: WithTags>(job: &Job) {
    let mut scene = S::new();
    for (index, (position, velocity)) in job.movers().enumerate() {
        scene.spawn_tagged(position, velocity, job.tags_of(index));
    }
    while job.next_pass() {
        if job.region(|| scene.advance_all()) {
            scene.show_tagged(job);
        }
    }
}

/// `commands`, or `commands_parallel`.
pub fn commands<S: WithCommands, const PARALLEL: bool>(job: &Job) {
    let (mut scene, handles) = filled::<S>(job);
    while job.next_pass() {
        for give in [true, false] {
            change(job, &mut scene, |scene| scene.defer_health(job, handles, give, PARALLEL));
        }
    }
}

/// For `defer_health`: each entity in `share`, with the Health that it is to get.
#[inline(always)]
pub fn with_health<Handle: Copy>(
    entities: &[Handle],
    share: Range<usize>,
) -> impl Iterator<Item = (Handle, u32)> {
    let first = share.start as u32 + 1;
    entities[share].iter().copied().zip(first..)
}

pub fn frame<S: WithFrame>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    let (positions, velocities) = (job.positions(), job.velocities());
    let spawn = |scene: &mut S, index: usize| {
        scene.spawn_actor(positions[index], velocities[index], index as u32, job.tags_of(index))
    };
    for (index, handle) in handles.iter_mut().enumerate() {
        *handle = spawn(&mut scene, index);
    }
    while job.next_pass() {
        let picks = job.frame();
        let shown = job.region(|| {
            let visits = scene.advance_all() + scene.age_payloads() + scene.heal_all();
            let found = scene.look_up(picks.lookups.iter().map(|&index| handles[index as usize]));
            picks.toggles.iter().for_each(|&index| scene.toggle_health(handles[index as usize]));
            picks.deaths.iter().for_each(|&index| scene.destroy(handles[index as usize]));
            for &index in &picks.deaths {
                handles[index as usize] = spawn(&mut scene, index as usize);
            }
            visits + found
        });
        if shown {
            scene.show_actors(job);
        }
        scene.end_pass();
    }
}

/// What `layout_structs` and `layout_columns` do to each position.
#[inline(always)]
pub fn nudge(position: &mut Vec3) {
    super::advance(position, &[1.0; 3]);
}

/// The rest of a 128-byte struct, in the layout loops.
pub type Ballast = [u32; 26];

/// The `frame` loop, for a scene whose last generic parameter is the number of words in its Payload.
#[macro_export]
macro_rules! frame_loop {
    ($scene:ident $(, $first:ty)?) => {
        |job: &$crate::timed::Job| match job.component_size() {
            16 => $crate::timed::loops::frame::<$scene<$($first,)? 4>>(job),
            64 => $crate::timed::loops::frame::<$scene<$($first,)? 16>>(job),
            256 => $crate::timed::loops::frame::<$scene<$($first,)? 64>>(job),
            512 => $crate::timed::loops::frame::<$scene<$($first,)? 128>>(job),
            size => panic!("no Payload has {size} bytes"),
        }
    };
}
