//! Safe code reads past the end of a storage, when an Or has one that is empty.
use shipyard::track::Untracked;
use shipyard::{Component, IntoIter, View, World};

struct A;
impl Component for A {
    type Tracking = Untracked;
}

struct B;
impl Component for B {
    type Tracking = Untracked;
}

fn main() {
    let world = World::new();
    let matches = world.run(|a: View<A>, b: View<B>| {
        (&a | &b).iter().with_id().map(|(entity, _)| entity).collect::<Vec<_>>()
    });
    assert_eq!(matches, []);
}
