//! bevy_ecs with no suite around it.

#[path = "../../rust/plain/harness.rs"]
mod harness;

use bevy_ecs::prelude::*;
use harness::{Plain, Vec3, advance};

#[derive(Component)]
struct Position(Vec3);
#[derive(Component)]
struct Velocity(Vec3);
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Health(#[allow(dead_code)] u32);

struct Game {
    world: World,
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
}

impl Plain for Game {
    type Handle = Entity;

    fn spawn(&mut self, movers: &[(Vec3, Vec3)], handles: &mut Vec<Entity>) {
        handles.extend(
            movers
                .iter()
                .map(|mover| self.world.spawn((Position(mover.0), Velocity(mover.1))).id()),
        );
    }

    fn destroy(&mut self, handles: &[Entity]) {
        handles.iter().for_each(|&entity| _ = self.world.despawn(entity));
    }

    fn add_remove(&mut self, handles: &[Entity]) {
        for (&entity, health) in handles.iter().zip(1..) {
            self.world.entity_mut(entity).insert(Health(health));
        }
        handles.iter().for_each(|&entity| _ = self.world.entity_mut(entity).remove::<Health>());
    }

    fn get_random(&mut self, handles: &[Entity]) -> u64 {
        let found = handles.iter().filter_map(|&entity| self.world.get::<Position>(entity));
        found.map(|at| u64::from(at.0[0].to_bits())).sum()
    }

    fn iterate(&mut self) {
        self.movers
            .iter_mut(&mut self.world)
            .for_each(|(mut position, velocity)| advance(&mut position.0, &velocity.0));
    }

    fn end_pass(&mut self) {
        self.world.clear_trackers();
    }
}

fn main() {
    harness::run(|| {
        let mut world = World::new();
        Game { movers: world.query(), world }
    });
}
