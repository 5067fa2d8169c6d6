//! The command that adds a child to its parent's `Children` runs after those of `Add` observers, and
//! panics if the parent is gone by then.
use bevy_ecs::prelude::*;

#[derive(Component)]
struct A;

fn main() {
    let mut world = World::new();
    let parent = world.spawn_empty().id();
    world.add_observer(move |_: On<Add<A>>, mut commands: Commands| {
        commands.entity(parent).despawn();
    });
    world.spawn((A, ChildOf(parent)));
}
