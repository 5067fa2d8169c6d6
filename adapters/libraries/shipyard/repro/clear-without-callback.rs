//! Emptying a storage does not call `on_removal`, "the on removal and deletion callback".
use shipyard::track::Untracked;
use shipyard::{Component, ViewMut, World};
use std::sync::mpsc::channel;

struct A;
impl Component for A {
    type Tracking = Untracked;
}

fn main() {
    let mut world = World::new();
    let (sender, deleted) = channel();
    world.run(|mut a: ViewMut<A>| a.on_removal(move |entity, _| _ = sender.send(entity)));
    let first = world.add_entity(A);
    world.add_entity(A);
    world.delete_entity(first);
    world.run(|mut a: ViewMut<A>| a.clear());
    assert_eq!(deleted.try_iter().count(), 2);
}
