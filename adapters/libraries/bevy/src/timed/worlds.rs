//! The loop with many worlds.

use super::components::{Position, Velocity};
use bevy_ecs::prelude::*;
use ecsuite::timed::{Job, WORLD_SIZE};

/// A bundle type of its own, so that its `spawn` has one caller.
#[derive(Bundle)]
struct Settler(Position, Velocity);

pub fn fill(job: &Job) {
    while job.next_pass() {
        let mut worlds = Vec::with_capacity(job.entities().div_ceil(WORLD_SIZE));
        let shown = job.region(|| {
            let shares =
                job.positions().chunks(WORLD_SIZE).zip(job.velocities().chunks(WORLD_SIZE));
            for (positions, velocities) in shares {
                let mut world = World::new();
                for (position, velocity) in positions.iter().zip(velocities) {
                    world.spawn(Settler(Position(*position), Velocity(*velocity)));
                }
                worlds.push(world);
            }
            0
        });
        for world in worlds.iter_mut().filter(|_| shown) {
            for (position, velocity) in world.query::<(&Position, &Velocity)>().iter(world) {
                job.show(&position.0, &velocity.0, 0);
            }
        }
    }
}
