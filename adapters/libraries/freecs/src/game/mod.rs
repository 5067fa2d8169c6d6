//! The steps of games, in the dynamic worlds that its README advises: `ecs!` fixes the types when it
//! is compiled. A world has 64 types, so a game with more is a group of worlds.

mod kinds;
mod relations;
mod systems;

use ecsuite::game::{
    Birth, Change, Descent, Game, Handles, Player, Shape, Steps, Vec3, advance_column, sum,
};
use freecs::Entity;
use freecs::dynamic::{ChildOf, ComponentKey, DynEcs, HierarchyIndex};
use kinds::{CORE, Kind};
use relations::Target;
use std::ffi::CStr;
use systems::Reader;

pub const STEPS: Option<Steps> =
    Steps::of::<Arena>().with_children().with_relations().offer_in_release();

struct Arena {
    game: &'static Game,
    ecs: DynEcs,
    handles: Handles<Entity>,
    position: ComponentKey<Vec3>,
    velocity: ComponentKey<Vec3>,
    child_of: ComponentKey<ChildOf>,
    targets: Vec<ComponentKey<Target>>,
    kinds: Vec<Kind>,
    systems: Vec<Reader>,
    hierarchy: HierarchyIndex,
    descent: Descent<Entity>,
}

impl Arena {
    /// The components that a shape has in one world of the group.
    fn mask_in(&self, world: usize, shape: &Shape) -> u64 {
        shape.types().fold(0, |mask, kind| mask | self.kinds[kind].mask_in(world))
    }
}

impl Player for Arena {
    const RELATIONS_NOTE: Option<&CStr> = Some(c"keeps targets in components");

    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        let mut ecs = DynEcs::new();
        ecs.add_world(Default::default());
        let core = &mut ecs.worlds[CORE];
        let child_of = core.register();
        let (position, velocity) = (kinds::declare(core), kinds::declare(core));
        let targets = (0..game.relations()).map(|_| kinds::declare(core)).collect();
        // Without these two, each sync of the hierarchy's index would build it anew.
        core.set_change_detection(game.depth() > 0);
        core.structural_logging = game.depth() > 0;
        let kinds = kinds::register(&mut ecs, game);
        Ok(Self {
            game,
            ecs,
            handles: game.handles(Entity::default()),
            position,
            velocity,
            child_of,
            targets,
            systems: game.systems().iter().map(|system| Reader::new(system, &kinds)).collect(),
            kinds,
            hierarchy: HierarchyIndex::new(),
            descent: Descent::new(game),
        })
    }

    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        let shape = &self.game.shapes()[shape];
        let link = if shape.depth() > 0 { self.child_of.mask } else { 0 };
        let mask = self.position.mask | self.velocity.mask | link | self.mask_in(CORE, shape);
        for birth in births {
            let entity = self.ecs.spawn();
            let core = &mut self.ecs.worlds[CORE];
            core.add_components(entity, mask);
            core.set_keyed(self.position, entity, birth.position);
            core.set_keyed(self.velocity, entity, birth.velocity);
            if link != 0 {
                core.set_keyed(self.child_of, entity, ChildOf(self.handles[birth.parent]));
            }
            for kind in shape.types() {
                self.kinds[kind].set(&mut self.ecs, entity, birth.value);
            }
            self.handles[birth.entity] = entity;
        }
    }

    /// The index's own `despawn_recursive` serves one world, and not a group.
    fn destroy(&mut self, parents: bool, entities: &[u32]) {
        if parents {
            self.sync_hierarchy();
        }
        for entity in self.handles.of(entities) {
            if parents {
                self.ecs.despawn_entities(&self.hierarchy.descendants(entity));
            }
            self.ecs.despawn(entity);
        }
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        let kind = &self.kinds[kind];
        values.iter().for_each(|it| kind.set(&mut self.ecs, self.handles[it.entity], it.to));
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        let kind = &self.kinds[kind];
        self.handles.of(entities).for_each(|entity| kind.remove(&mut self.ecs, entity));
    }

    fn move_all(&mut self) -> u64 {
        let (position, velocity, mut visits) = (self.position, self.velocity, 0);
        self.ecs.worlds[CORE].for_each_tables_mut(position.mask | velocity.mask, 0, |table| {
            let (positions, velocities) = table.columns_pair(position, velocity);
            visits += advance_column(positions, velocities);
        });
        visits
    }

    fn run_system(&mut self, system: usize) -> u64 {
        self.systems[system].run(&mut self.ecs, self.position)
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        let core = &self.ecs.worlds[CORE];
        self.handles.of(entities).filter_map(|it| core.get_keyed(self.position, it)).map(sum).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        self.kinds[kind].read(&self.ecs, &self.handles, entities)
    }

    fn end_frame(&mut self) {
        self.ecs.step();
    }
}
