//! shipyard has no relations, so parents, children and targets are components.

use super::{Arena, FREE, Position, Velocity};
use ecsuite::for_relation;
use ecsuite::game::{Change, Family, WithChildren, WithRelations, sum};
use shipyard::track::Untracked;
use shipyard::{AddComponent, Component, EntityId, Get, IntoIter, View, ViewMut, World};

struct Parent(EntityId);
struct Children(Vec<EntityId>);
struct Target<const RELATION: usize>(EntityId);

impl Component for Parent {
    type Tracking = Untracked;
}

impl Component for Children {
    type Tracking = Untracked;
}

impl<const RELATION: usize> Component for Target<RELATION> {
    type Tracking = Untracked;
}

pub struct Kin<'a> {
    parents: ViewMut<'a, Parent>,
    lists: ViewMut<'a, Children>,
}

impl<'a> Kin<'a> {
    pub fn borrow(world: &'a World) -> Self {
        let (parents, lists) = world.borrow::<(ViewMut<Parent>, ViewMut<Children>)>().expect(FREE);
        Self { parents, lists }
    }

    pub fn bear(&mut self, parent: EntityId, child: EntityId) {
        self.parents.add_component_unchecked(child, Parent(parent));
        self.adopt(parent, child);
    }
}

impl Family for Kin<'_> {
    type Handle = EntityId;

    fn parent_of(&mut self, child: EntityId) -> Option<&mut EntityId> {
        self.parents.contains(child).then(|| &mut self.parents[child].0)
    }

    fn children_of(&mut self, parent: EntityId) -> Option<&mut Vec<EntityId>> {
        self.lists.contains(parent).then(|| &mut self.lists[parent].0)
    }

    fn give_children(&mut self, parent: EntityId, children: Vec<EntityId>) {
        self.lists.add_component_unchecked(parent, Children(children));
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        let mut kin = Kin::borrow(&self.world);
        for change in parents {
            kin.move_child(self.handles[change.entity], self.handles[change.to]);
        }
    }

    fn propagate(&mut self) -> u64 {
        let (mut positions, velocities, parents, lists) = self
            .world
            .borrow::<(ViewMut<Position>, View<Velocity>, View<Parent>, View<Children>)>()
            .expect(FREE);
        for (root, children, ()) in (&positions, &lists, !&parents).iter() {
            self.descent.enter(&children.0, root.0[2]);
        }
        let place = |child: EntityId, parent_z| {
            let z = parent_z + velocities[child].0[2];
            positions[child].0[2] = z;
            z
        };
        self.descent.run(place, |parent| lists.get(parent).ok().map(|children| &children.0[..]))
    }
}

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        for_relation!(relation, RELATION => {
            let mut held = self.world.borrow::<ViewMut<Target<RELATION>>>().expect(FREE);
            for change in targets {
                let target = Target(self.handles[change.to]);
                held.add_component_unchecked(self.handles[change.entity], target);
            }
        })
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        let positions = self.world.borrow::<View<Position>>().expect(FREE);
        for_relation!(relation, RELATION => {
            let held = self.world.borrow::<View<Target<RELATION>>>().expect(FREE);
            let targets = self.handles.of(entities).filter_map(|holder| held.get(holder).ok());
            targets.filter_map(|target| positions.get(target.0).ok()).map(|at| sum(&at.0)).sum()
        })
    }
}
