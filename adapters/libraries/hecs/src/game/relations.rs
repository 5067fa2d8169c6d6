//! hecs has no relations, so parents, children and targets are components.

use super::{Arena, Position, Velocity, look_up_one, views_pay};
use ecsuite::for_relation;
use ecsuite::game::{Change, Family, WithChildren, WithRelations, sum};
use hecs::{Entity, With, Without, World};

pub struct Parent(pub Entity);
struct Children(Vec<Entity>);
struct Target<const RELATION: usize>(Entity);

pub struct Kin<'a>(pub &'a mut World);

impl Family for Kin<'_> {
    type Handle = Entity;

    fn parent_of(&mut self, child: Entity) -> Option<&mut Entity> {
        self.0.query_one_mut::<&mut Parent>(child).ok().map(|parent| &mut parent.0)
    }

    fn children_of(&mut self, parent: Entity) -> Option<&mut Vec<Entity>> {
        self.0.query_one_mut::<&mut Children>(parent).ok().map(|children| &mut children.0)
    }

    fn give_children(&mut self, parent: Entity, children: Vec<Entity>) {
        _ = self.0.insert_one(parent, Children(children));
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        for change in parents {
            Kin(&mut self.world).move_child(self.handles[change.entity], self.handles[change.to]);
        }
    }

    fn propagate(&mut self) -> u64 {
        let roots = self.world.query_mut::<Without<(&Position, &Children), &Parent>>();
        roots.into_iter().for_each(|(root, children)| self.descent.enter(&children.0, root.0[2]));
        let mut movers = self.world.view::<With<(&mut Position, &Velocity), &Parent>>();
        let lists = self.world.view::<&Children>();
        let place = |child, parent_z| {
            let (position, velocity) = movers.get_mut(child).expect("a listed child is alive");
            position.0[2] = parent_z + velocity.0[2];
            position.0[2]
        };
        self.descent.run(place, |parent| lists.get(parent).map(|children| &children.0[..]))
    }
}

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        for_relation!(relation, RELATION => for change in targets {
            let target = Target::<RELATION>(self.handles[change.to]);
            _ = self.world.insert_one(self.handles[change.entity], target);
        })
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        for_relation!(relation, RELATION => {
            let holders = self.handles.of(entities);
            if views_pay(&self.world, entities) {
                let view = self.world.view_mut::<(&Position, Option<&Target<RELATION>>)>();
                let targets = holders.filter_map(|holder| view.get(holder)?.1);
                targets.filter_map(|target| view.get(target.0)).map(|(at, _)| sum(&at.0)).sum()
            } else {
                let tallies = holders.filter_map(|holder| {
                    let target = self.world.query_one_mut::<&Target<RELATION>>(holder).ok()?.0;
                    look_up_one(&mut self.world, target)
                });
                tallies.sum()
            }
        })
    }
}
