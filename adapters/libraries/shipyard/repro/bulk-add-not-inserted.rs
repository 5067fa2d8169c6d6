//! `bulk_add_entity` of a tuple stamps its components as inserted at time 0.
use shipyard::track::Insertion;
use shipyard::{Component, IntoIter, View, World};

struct A;
impl Component for A {
    type Tracking = Insertion;
}

struct B;
impl Component for B {
    type Tracking = Insertion;
}

fn main() {
    let mut world = World::new();
    world.add_entity((A, B));
    world.bulk_add_entity([(A, B)]);
    assert_eq!(world.run(|a: View<A>| a.inserted().iter().count()), 2);
}
