//! A game's hierarchy is `ChildOf` with a `HierarchyIndex`. Its targets are components.

use super::Arena;
use super::kinds::CORE;
use ecsuite::game::{Change, WithChildren, WithRelations, sum};
use freecs::Entity;
use freecs::dynamic::ChildOf;

#[derive(Default)]
pub struct Target(Entity);

impl Arena {
    /// The index is the log's only reader.
    pub(super) fn sync_hierarchy(&mut self) {
        let core = &mut self.ecs.worlds[CORE];
        // A log that overflows is cleared, and the deaths in it would stay in the index.
        let unread = core.structural_sequence() - self.hierarchy.structural_cursor;
        if unread > core.structural_log.len() as u64 {
            self.hierarchy = Default::default();
        }
        self.hierarchy.sync(core);
        core.clear_structural_log();
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        let core = &mut self.ecs.worlds[CORE];
        for change in parents {
            let link = ChildOf(self.handles[change.to]);
            core.set_keyed(self.child_of, self.handles[change.entity], link);
        }
    }

    fn propagate(&mut self) -> u64 {
        self.sync_hierarchy();
        let core = &mut self.ecs.worlds[CORE];
        for (&parent, children) in &self.hierarchy.children {
            if !core.entity_has_components(parent, self.child_of.mask) {
                let root = core.get_keyed(self.position, parent).expect("a parent is alive");
                self.descent.enter(children, root[2]);
            }
        }
        let place = |child, parent_z| {
            let z = parent_z + core.get_keyed(self.velocity, child).expect("it is alive")[2];
            core.get_mut_keyed(self.position, child).expect("it is alive")[2] = z;
            z
        };
        self.descent.run(place, |parent| Some(self.hierarchy.children(parent)))
    }
}

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        let (core, key) = (&mut self.ecs.worlds[CORE], self.targets[relation]);
        for change in targets {
            core.set_keyed(key, self.handles[change.entity], Target(self.handles[change.to]));
        }
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        let (core, key) = (&self.ecs.worlds[CORE], self.targets[relation]);
        let targets = self.handles.of(entities).filter_map(|holder| core.get_keyed(key, holder));
        targets.filter_map(|target| core.get_keyed(self.position, target.0)).map(sum).sum()
    }
}
