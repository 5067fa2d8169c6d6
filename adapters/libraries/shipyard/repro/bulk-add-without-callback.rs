//! `bulk_add_entity` extends the storage without calling `on_insertion`.
use shipyard::track::Untracked;
use shipyard::{Component, ViewMut, World};
use std::sync::mpsc::channel;

struct A;
impl Component for A {
    type Tracking = Untracked;
}

fn main() {
    let mut world = World::new();
    let (sender, inserted) = channel();
    world.run(|mut a: ViewMut<A>| a.on_insertion(move |entity, _| _ = sender.send(entity)));
    world.add_entity(A);
    world.bulk_add_entity([A]);
    assert_eq!(inserted.try_iter().count(), 2);
}
