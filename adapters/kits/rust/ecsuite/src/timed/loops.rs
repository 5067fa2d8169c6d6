//! The loops, for any [`Scene`].
//!
//! rustc inlines a library's long function only if it has one caller, as it has in a small program.
//! So loops that make the same call share one function, which is itself never inlined.

use super::scene::{
    Scene, WithBlocks, WithCommands, WithFrame, WithHealth, WithHierarchy, WithLastingHealth,
    WithObservers, WithTags, WithTracker,
};
use super::{BRANCHES, Job};
use std::ops::Range;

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

#[inline(never)]
fn fill<S: Scene>(job: &Job, scene: &mut S, handles: &mut [S::Handle], ticking: bool) {
    for (handle, (position, velocity)) in handles.iter_mut().zip(job.movers()) {
        *handle = scene.spawn(position, velocity);
        if ticking {
            job.tick();
        }
    }
}

#[inline(never)]
pub fn destroy_each<S: Scene>(scene: &mut S, entities: &[S::Handle]) {
    entities.iter().for_each(|&entity| scene.destroy(entity));
}

/// Gives Health i + 1 to each entity i for which that is a multiple of `every`.
#[inline(never)]
fn give_health<S: WithHealth>(scene: &mut S, entities: &[S::Handle], every: usize) {
    let mut index = every - 1;
    while let Some(&entity) = entities.get(index) {
        scene.give_health(entity, index as u32 + 1);
        index += every;
    }
}

#[inline(always)]
fn remove_health<S: WithHealth>(scene: &mut S, entities: &[S::Handle]) {
    entities.iter().for_each(|&entity| scene.remove_health(entity));
}

/// A new scene with every entity of the job, and their handles.
pub fn filled<S: Scene>(job: &Job) -> (S, &mut [S::Handle]) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    fill(job, &mut scene, handles, false);
    (scene, handles)
}

pub fn spawn_destroy<S: Scene>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    while job.next_pass() {
        change(job, &mut scene, |scene| fill(job, scene, handles, false));
        let doomed = job.in_order(handles);
        change(job, &mut scene, |scene| destroy_each(scene, &doomed));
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
        change(job, &mut scene, |scene| fill(job, scene, handles, true));
    }
}

pub fn add_remove<S: WithHealth>(job: &Job) {
    let (mut scene, handles) = filled::<S>(job);
    while job.next_pass() {
        change(job, &mut scene, |scene| give_health(scene, handles, 1));
        change(job, &mut scene, |scene| remove_health(scene, handles));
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
    give_health(&mut scene, handles, 2);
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

pub fn observed<S: WithObservers>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    let mut observers = scene.observe();
    while job.next_pass() {
        region(job, &mut scene, |scene| {
            fill(job, scene, handles, false);
            scene.take_events(&mut observers)
        });
        let doomed = job.in_order(handles);
        region(job, &mut scene, |scene| {
            destroy_each(scene, &doomed);
            scene.take_events(&mut observers)
        });
    }
}

/// A new scene in which every entity has Health 0, and their handles in the workload's order.
fn filled_with_health<S: WithLastingHealth>(job: &Job) -> (S, Vec<S::Handle>) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    for (handle, (position, velocity)) in handles.iter_mut().zip(job.movers()) {
        *handle = scene.spawn_healthy(position, velocity);
    }
    (scene, job.in_order(handles))
}

pub fn poll<S: WithTracker>(job: &Job) {
    let (mut scene, in_order) = filled_with_health::<S>(job);
    let written = &in_order[..job.writes()];
    let mut tracker = scene.track();
    scene.poll(&mut tracker, 0);
    for pass in (1..).take_while(|_| job.next_pass()) {
        region(job, &mut scene, |scene| {
            scene.write_health(&mut tracker, written, pass);
            written.len() as u64
        });
        region(job, &mut scene, |scene| scene.poll(&mut tracker, pass));
    }
}

pub fn walk<S: WithHierarchy>(job: &Job) {
    let (mut scene, nodes) = filled_with_health::<S>(job);
    (1..nodes.len()).for_each(|k| scene.attach(nodes[k], nodes[(k - 1) / BRANCHES]));
    let mut walker = scene.walker();
    for pass in (1..).take_while(|_| job.next_pass()) {
        region(job, &mut scene, |scene| scene.propagate(&mut walker, nodes[0], pass));
    }
}

pub fn owned_move<S: WithBlocks>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    for (index, (position, velocity)) in job.movers().enumerate() {
        handles[index] = scene.spawn_owner(position, velocity, Box::new(index as u32));
    }
    while job.next_pass() {
        for give in [true, false] {
            let shown = job.region(|| {
                if give {
                    give_health(&mut scene, handles, 1)
                } else {
                    remove_health(&mut scene, handles)
                }
                0
            });
            if shown {
                scene.show_owners(job);
            }
            scene.end_pass();
        }
    }
}

pub fn frame<S: WithFrame>(job: &Job) {
    let (mut scene, handles) = (S::new(), job.handles(S::NOBODY));
    let (positions, velocities) = (job.positions(), job.velocities());
    let spawn = |scene: &mut S, index: usize| {
        scene.spawn_actor(&positions[index], &velocities[index], index as u32, job.tags_of(index))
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
