//! `clear_entities` takes an observer's entity, and leaves the observer registered.
use bevy_ecs::prelude::*;

#[derive(Component)]
struct A;

fn main() {
    let mut world = World::new();
    world.add_observer(|_: On<Add<A>>| ());
    world.clear_entities();
    world.spawn(A);
}
