//! A game's hierarchy is `ChildOf`, and each of its relations is a relationship.

use super::{Arena, Position, Velocity};
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use ecsuite::for_relation;
use ecsuite::game::{Change, WithChildren, WithRelations, sum};

type Roots<'w, 's> = Query<'w, 's, (&'static Position, &'static Children), Without<ChildOf>>;
type Movers<'w, 's> = Query<'w, 's, (&'static mut Position, &'static Velocity), With<ChildOf>>;
type Lists<'w, 's> = Query<'w, 's, &'static Children>;

pub struct Lineage(
    SystemState<(Roots<'static, 'static>, Movers<'static, 'static>, Lists<'static, 'static>)>,
);

impl Lineage {
    pub fn new(world: &mut World) -> Self {
        Self(SystemState::new(world))
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        for change in parents {
            let link = ChildOf(self.handles[change.to]);
            self.world.entity_mut(self.handles[change.entity]).insert(link);
        }
    }

    fn propagate(&mut self) -> u64 {
        let (roots, mut movers, lists) =
            self.lineage.0.get_mut(&mut self.world).expect("a query is always valid");
        for (root, children) in &roots {
            self.descent.enter(children, root.0[2]);
        }
        let place = |child, parent_z| {
            let (mut position, velocity) = movers.get_mut(child).expect("a listed child is alive");
            position.bypass_change_detection().0[2] = parent_z + velocity.0[2];
            position.0[2]
        };
        self.descent.run(place, |parent| lists.get(parent).ok().map(|children| &children[..]))
    }
}

#[derive(Component)]
#[relationship(relationship_target = Holders<RELATION>)]
struct Target<const RELATION: usize>(Entity);

#[derive(Component)]
#[relationship_target(relationship = Target<RELATION>)]
struct Holders<const RELATION: usize>(Vec<Entity>);

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        for_relation!(relation, RELATION => for change in targets {
            let target = Target::<RELATION>(self.handles[change.to]);
            self.world.entity_mut(self.handles[change.entity]).insert(target);
        })
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        let positions = self.positions.query(&self.world);
        for_relation!(relation, RELATION => {
            let holders = self.handles.of(entities);
            let targets = holders.filter_map(|holder| self.world.get::<Target<RELATION>>(holder));
            targets.filter_map(|target| positions.get(target.0).ok()).map(|at| sum(&at.0)).sum()
        })
    }
}
