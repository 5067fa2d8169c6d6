//! `bulk_add_entity` takes the first of its new entities without asking whether there is one.
use shipyard::track::Untracked;
use shipyard::{Component, World};

struct A;
impl Component for A {
    type Tracking = Untracked;
}

fn main() {
    let mut world = World::new();
    let added = world.bulk_add_entity(std::iter::empty::<(A,)>()).count();
    assert_eq!(added, 0);
}
