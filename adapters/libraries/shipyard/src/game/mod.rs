//! The steps of games.

mod filter;
mod relations;
mod storages;

use ecsuite::game::{
    Birth, Change, Descent, Family, Game, Handles, Player, Steps, Vec3, WithReserve, advance, sum,
};
use relations::Kin;
use shipyard::track::Untracked;
use shipyard::{Component, EntitiesViewMut, EntityId, Get, IntoIter, View, ViewMut, World};
use std::ffi::CStr;
use storages::Kind;

pub const STEPS: Option<Steps> =
    Steps::of::<Arena>().with_children().with_relations().with_reserve().offer_in_release();

const FREE: &str = "no view outlasts a step";

struct Position(Vec3);
struct Velocity(Vec3);

impl Component for Position {
    type Tracking = Untracked;
}

impl Component for Velocity {
    type Tracking = Untracked;
}

struct Arena {
    game: &'static Game,
    world: World,
    handles: Handles<EntityId>,
    kinds: Vec<Box<dyn Kind>>,
    doomed: Vec<EntityId>,
    descent: Descent<EntityId>,
}

impl Player for Arena {
    const RELATIONS_NOTE: Option<&CStr> = Some(c"keeps parents and targets in components");
    const RESERVE_CODE: Option<&CStr> = Some(
        c"world.run(|mut positions: ViewMut<Position>, mut velocities: ViewMut<Velocity>| {
    let more = capacity.saturating_sub(positions.len());
    positions.reserve(more);
    velocities.reserve(more);
});",
    );

    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        let world = World::new();
        let types = game.types().iter().zip(0..);
        Ok(Self {
            game,
            handles: game.handles(EntityId::dead()),
            kinds: types.map(|(&kind, number)| storages::register(&world, number, kind)).collect(),
            doomed: Vec::new(),
            descent: Descent::new(game),
            world,
        })
    }

    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        let (mut entities, mut positions, mut velocities) = self
            .world
            .borrow::<(EntitiesViewMut, ViewMut<Position>, ViewMut<Velocity>)>()
            .expect(FREE);
        for birth in births {
            let mover = (Position(birth.position), Velocity(birth.velocity));
            self.handles[birth.entity] =
                entities.add_entity((&mut positions, &mut velocities), mover);
        }
        let shape = &self.game.shapes()[shape];
        shape.types().for_each(|kind| self.kinds[kind].endow(&self.world, &self.handles, births));
        if shape.depth() > 0 {
            let mut kin = Kin::borrow(&self.world);
            for birth in births {
                kin.bear(self.handles[birth.parent], self.handles[birth.entity]);
            }
        }
    }

    fn destroy(&mut self, parents: bool, entities: &[u32]) {
        if self.game.depth() == 0 {
            return self.handles.of(entities).for_each(|it| _ = self.world.delete_entity(it));
        }
        let mut kin = Kin::borrow(&self.world);
        self.handles.of(entities).for_each(|entity| kin.doom(entity, parents, &mut self.doomed));
        drop(kin);
        self.doomed.drain(..).for_each(|entity| _ = self.world.delete_entity(entity));
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        self.kinds[kind].add(&self.world, &self.handles, values);
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        self.kinds[kind].remove(&self.world, &self.handles, entities);
    }

    fn move_all(&mut self) -> u64 {
        let (mut positions, velocities) =
            self.world.borrow::<(ViewMut<Position>, View<Velocity>)>().expect(FREE);
        let movers = (&mut positions, &velocities).iter();
        movers.map(|(position, velocity)| advance(&mut position.0, &velocity.0)).count() as u64
    }

    fn run_system(&mut self, system: usize) -> u64 {
        let system = &self.game.systems()[system];
        let with = system.with().map(|kind| self.kinds[kind].filter(&self.world, true));
        let without = system.without().map(|kind| self.kinds[kind].filter(&self.world, false));
        self.kinds[system.reads()].run_system(&self.world, with.chain(without).collect())
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        let positions = self.world.borrow::<View<Position>>().expect(FREE);
        let found = self.handles.of(entities).filter_map(|entity| positions.get(entity).ok());
        found.map(|position| sum(&position.0)).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        self.kinds[kind].read(&self.world, &self.handles, entities)
    }
}

impl WithReserve for Arena {
    fn reserve(&mut self, capacity: u32) {
        self.world.run(|mut positions: ViewMut<Position>, mut velocities: ViewMut<Velocity>| {
            let more = (capacity as usize).saturating_sub(positions.len());
            positions.reserve(more);
            velocities.reserve(more);
        });
    }
}
