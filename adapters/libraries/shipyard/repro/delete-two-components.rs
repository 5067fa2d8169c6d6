//! The deletes of a tuple are joined by `||`, so the first that succeeds is the last.
use shipyard::track::Untracked;
use shipyard::{Component, World};

struct A;
impl Component for A {
    type Tracking = Untracked;
}

struct B;
impl Component for B {
    type Tracking = Untracked;
}

fn main() {
    let mut world = World::new();
    let entity = world.add_entity((A, B));

    world.delete_component::<(A, B)>(entity);

    assert!(world.get::<&B>(entity).is_err(), "B is still held");
}
