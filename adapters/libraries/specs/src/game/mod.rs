//! The steps of games.

mod filter;
mod relations;
mod storages;

use ecsuite::game::{
    Birth, Change, Descent, Family, Game, Handles, Player, Steps, Vec3, advance, sum,
};
use filter::Filter;
use relations::Kin;
use specs::hibitset::BitSet;
use specs::world::EntitiesRes;
use specs::{Component, Entity, Join, VecStorage, World, WorldExt};
use std::ffi::CStr;
use storages::Kind;

pub const STEPS: Option<Steps> =
    Steps::of::<Arena>().with_children().with_relations().offer_in_release();

/// Its bit sets have four layers.
const MOST_ENTITIES: usize = BitSet::BITS_PER_USIZE.pow(4);

struct Position(Vec3);
struct Velocity(Vec3);

impl Component for Position {
    type Storage = VecStorage<Self>;
}

impl Component for Velocity {
    type Storage = VecStorage<Self>;
}

struct Arena {
    game: &'static Game,
    world: World,
    handles: Handles<Entity>,
    kinds: Vec<Box<dyn Kind>>,
    /// Those that have been deleted since the last `maintain`.
    doomed: Vec<Entity>,
    descent: Descent<Entity>,
}

impl Player for Arena {
    const RELATIONS_NOTE: Option<&CStr> = Some(c"keeps parents and targets in components");

    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        if game.entities() > MOST_ENTITIES {
            return Err(c"its bit sets hold 16,777,216 entities");
        }
        let mut world = World::new();
        world.register::<Position>();
        world.register::<Velocity>();
        relations::register(&mut world, game);
        let types = game.types().iter().zip(0..);
        Ok(Self {
            game,
            handles: game.handles(EntitiesRes::default().create()),
            kinds: types.map(|(&kind, id)| storages::register(&mut world, id, kind)).collect(),
            doomed: Vec::new(),
            descent: Descent::new(game),
            world,
        })
    }

    /// `create_entity` would fetch each storage anew for every entity.
    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        for (birth, entity) in births.iter().zip(self.world.create_iter()) {
            self.handles[birth.entity] = entity;
        }
        let (mut positions, mut velocities) =
            (self.world.write_storage(), self.world.write_storage());
        for birth in births {
            let entity = self.handles[birth.entity];
            _ = positions.insert(entity, Position(birth.position));
            _ = velocities.insert(entity, Velocity(birth.velocity));
        }
        let shape = &self.game.shapes()[shape];
        shape.types().for_each(|kind| self.kinds[kind].endow(&self.world, &self.handles, births));
        if shape.depth() > 0 {
            let mut kin = Kin::fetch(&self.world);
            for birth in births {
                kin.bear(self.handles[birth.parent], self.handles[birth.entity]);
            }
        }
    }

    fn destroy(&mut self, parents: bool, entities: &[u32]) {
        let first = self.doomed.len();
        if self.game.depth() == 0 {
            self.doomed.extend(self.handles.of(entities));
        } else {
            let mut kin = Kin::fetch(&self.world);
            self.handles.of(entities).for_each(|it| kin.doom(it, parents, &mut self.doomed));
        }
        let living = self.world.entities();
        self.doomed[first..].iter().for_each(|&entity| _ = living.delete(entity));
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        self.kinds[kind].add(&self.world, &self.handles, values);
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        self.kinds[kind].remove(&self.world, &self.handles, entities);
    }

    /// The empty filter is there to have the iterator inlined.
    fn move_all(&mut self) -> u64 {
        let mut positions = self.world.write_storage::<Position>();
        let velocities = self.world.read_storage::<Velocity>();
        let movers = (&mut positions, &velocities, Filter::<Velocity>::joinable(&[], &[])).join();
        movers.map(|(position, velocity, _)| advance(&mut position.0, &velocity.0)).count() as u64
    }

    fn run_system(&mut self, system: usize) -> u64 {
        let system = &self.game.systems()[system];
        let members = |kind: usize| self.kinds[kind].members(&self.world);
        let with: Vec<_> = system.with().map(members).collect();
        let without: Vec<_> = system.without().map(members).collect();
        self.kinds[system.reads()].run_system(&self.world, &with, &without)
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        let positions = self.world.read_storage::<Position>();
        let found = self.handles.of(entities).filter_map(|entity| positions.get(entity));
        found.map(|position| sum(&position.0)).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        self.kinds[kind].read(&self.world, &self.handles, entities)
    }

    /// `maintain` finds storages by their Rust types, so those with dynamic ids are cleared here,
    /// by the calls that it would make.
    fn end_frame(&mut self) {
        self.world.maintain();
        if !self.doomed.is_empty() {
            self.kinds.iter().for_each(|kind| kind.forget(&self.world, &self.doomed));
            self.doomed.clear();
        }
    }
}
