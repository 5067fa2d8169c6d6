//! specs has no relations, so parents, children and targets are components.

use super::{Arena, Position, Velocity};
use ecsuite::for_relation;
use ecsuite::game::{Change, Family, Game, WithChildren, WithRelations, sum};
use specs::{Component, DenseVecStorage, Entity, Join, World, WorldExt, WriteStorage};

struct Parent(Entity);
struct Children(Vec<Entity>);
struct Target<const RELATION: usize>(Entity);

impl Component for Parent {
    type Storage = DenseVecStorage<Self>;
}

impl Component for Children {
    type Storage = DenseVecStorage<Self>;
}

impl<const RELATION: usize> Component for Target<RELATION> {
    type Storage = DenseVecStorage<Self>;
}

/// Only those that the game uses, since a death visits every storage.
pub fn register(world: &mut World, game: &Game) {
    if game.depth() > 0 {
        world.register::<Parent>();
        world.register::<Children>();
    }
    for relation in 0..game.relations() {
        for_relation!(relation, RELATION => world.register::<Target<RELATION>>());
    }
}

pub struct Kin<'a> {
    parents: WriteStorage<'a, Parent>,
    lists: WriteStorage<'a, Children>,
}

impl<'a> Kin<'a> {
    pub fn fetch(world: &'a World) -> Self {
        Self { parents: world.write_storage(), lists: world.write_storage() }
    }

    pub fn bear(&mut self, parent: Entity, child: Entity) {
        _ = self.parents.insert(child, Parent(parent));
        self.adopt(parent, child);
    }
}

impl Family for Kin<'_> {
    type Handle = Entity;

    fn parent_of(&mut self, child: Entity) -> Option<&mut Entity> {
        self.parents.get_mut(child).map(|parent| &mut parent.0)
    }

    fn children_of(&mut self, parent: Entity) -> Option<&mut Vec<Entity>> {
        self.lists.get_mut(parent).map(|children| &mut children.0)
    }

    fn give_children(&mut self, parent: Entity, children: Vec<Entity>) {
        _ = self.lists.insert(parent, Children(children));
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        let mut kin = Kin::fetch(&self.world);
        for change in parents {
            kin.move_child(self.handles[change.entity], self.handles[change.to]);
        }
    }

    fn propagate(&mut self) -> u64 {
        let Kin { parents, lists } = Kin::fetch(&self.world);
        let mut positions = self.world.write_storage::<Position>();
        let velocities = self.world.read_storage::<Velocity>();
        for (root, children, ()) in (&positions, &lists, !&parents).join() {
            self.descent.enter(&children.0, root.0[2]);
        }
        let place = |child, parent_z| {
            let mover = positions.get_mut(child).zip(velocities.get(child));
            let (position, velocity) = mover.expect("a listed child is alive");
            position.0[2] = parent_z + velocity.0[2];
            position.0[2]
        };
        self.descent.run(place, |parent| lists.get(parent).map(|children| &children.0[..]))
    }
}

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        for_relation!(relation, RELATION => {
            let mut held = self.world.write_storage::<Target<RELATION>>();
            for change in targets {
                _ = held.insert(self.handles[change.entity], Target(self.handles[change.to]));
            }
        })
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        let positions = self.world.read_storage::<Position>();
        for_relation!(relation, RELATION => {
            let held = self.world.read_storage::<Target<RELATION>>();
            let targets = self.handles.of(entities).filter_map(|holder| held.get(holder));
            targets.filter_map(|target| positions.get(target.0)).map(|at| sum(&at.0)).sum()
        })
    }
}
