//! The loops over parents and their children.

use super::components::{Position, Velocity};
use super::stage::Stage;
use bevy_ecs::prelude::*;
use ecsuite::timed::scene::{Scene, WithHierarchy};
use ecsuite::timed::{BRANCHES, CHILDREN, Job, bits, loops};

#[inline(never)]
fn raise_and_destroy(job: &Job, children: usize) {
    let mut stage = <Stage>::new();
    let mut parents = Vec::new();
    while job.next_pass() {
        loops::region(job, &mut stage, |stage| {
            parents = stage
                .world
                .spawn_batch((0..job.entities().div_ceil(children)).map(|_| ()))
                .collect();
            stage.world.spawn_batch(job.movers().enumerate().map(
                |(index, (position, velocity))| {
                    (Position(*position), Velocity(*velocity), ChildOf(parents[index / children]))
                },
            ));
            0
        });
        loops::region(job, &mut stage, |stage| {
            loops::destroy_each(stage, &parents);
            0
        });
    }
}

pub fn cascade(job: &Job) {
    raise_and_destroy(job, CHILDREN);
}

pub fn brood(job: &Job) {
    raise_and_destroy(job, job.entities());
}

fn idle_query(stage: &mut Stage, tag_bits: usize) -> QueryState<()> {
    let mut builder = QueryBuilder::<()>::new(&mut stage.world);
    for (_, &tag) in stage.tags.iter().enumerate().filter(|(bit, _)| tag_bits >> bit & 1 == 1) {
        builder.with_id(tag);
    }
    builder.build()
}

pub fn family(job: &Job) {
    let mut stage = <Stage>::new();
    let _idle: Vec<_> =
        (1..=job.queries()).map(|tag_bits| idle_query(&mut stage, tag_bits)).collect();
    while job.next_pass() {
        loops::region(job, &mut stage, |stage| {
            let mut tally = 0;
            for (position, velocity) in job.movers() {
                let parent = stage.world.spawn_empty().id();
                let child =
                    stage.world.spawn((Position(*position), Velocity(*velocity), ChildOf(parent)));
                tally += child.get::<Position>().map_or(0, |position| bits(&position.0));
                loops::destroy_each(stage, &[parent]);
            }
            tally
        });
    }
}

pub fn children(job: &Job) {
    let (mut stage, handles) = loops::filled::<Stage>(job);
    let nodes = job.in_order(handles);
    (1..nodes.len()).for_each(|k| stage.attach(nodes[k], nodes[(k - 1) / BRANCHES]));
    let mut lists = stage.world.query::<&Children>();
    while job.next_pass() {
        loops::region(job, &mut stage, |stage| {
            let lists = lists.query(&stage.world);
            let mut tally = 0;
            for (&parent, attached) in nodes.iter().zip(nodes[1..].chunks(BRANCHES)) {
                let Ok(listed) = lists.get(parent) else { continue };
                tally += listed.iter().zip(attached).filter(|&(a, &b)| a == b).count() as u64;
            }
            tally
        });
    }
}
