//! The command that adds a child to its parent's `Children` runs after those of `Add` observers, and
//! does not ask whether it is still a child.
use bevy_ecs::prelude::*;

#[derive(Component)]
struct A;

fn main() {
    let mut world = World::new();
    let parent = world.spawn_empty().id();
    world.add_observer(|added: On<Add<A>>, mut commands: Commands| {
        commands.entity(added.entity).remove::<ChildOf>();
    });
    let detached = world.spawn((A, ChildOf(parent))).id();
    world.despawn(parent);
    assert!(world.get_entity(detached).is_ok(), "it died with a parent that it had left");
}
