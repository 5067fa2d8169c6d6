//! The steps of games.

mod bundles;
mod relations;
mod slots;
mod systems;

use bundles::{Parts, Staged};
use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::game::{
    Birth, Change, Descent, Family, Game, Handles, Player, Steps, Vec3, WithReserve, advance,
    advance_column, sum,
};
use hecs::{Entity, PreparedQuery, World};
use relations::Kin;
use slots::Kind;
use std::ffi::CStr;
use systems::Reader;

pub const STEPS: Option<Steps> =
    Steps::of::<Arena>().with_children().with_relations().with_reserve().offer_in_release();

#[repr(transparent)]
struct Position(Vec3);
#[repr(transparent)]
struct Velocity(Vec3);

// SAFETY: both are transparent.
unsafe impl TransparentWrapper<Vec3> for Position {}
unsafe impl TransparentWrapper<Vec3> for Velocity {}

struct Arena {
    game: &'static Game,
    world: World,
    handles: Handles<Entity>,
    kinds: Vec<Kind>,
    shapes: Vec<Parts>,
    /// Each type as a bundle of one.
    singles: Vec<Parts>,
    staged: Staged,
    movers: PreparedQuery<(&'static mut Position, &'static Velocity)>,
    systems: Vec<Reader>,
    doomed: Vec<Entity>,
    descent: Descent<Entity>,
}

/// A view makes each look-up cheaper, but first visits every archetype.
fn views_pay(world: &World, entities: &[u32]) -> bool {
    entities.len() > world.archetypes().len()
}

fn look_up_one(world: &mut World, entity: Entity) -> Option<u64> {
    world.query_one_mut::<&Position>(entity).ok().map(|position| sum(&position.0))
}

impl Player for Arena {
    const RELATIONS_NOTE: Option<&CStr> = Some(c"keeps parents and targets in components");
    const RESERVE_CODE: Option<&CStr> =
        Some(c"world.reserve::<(Position, Velocity)>(capacity.saturating_sub(world.len()));");

    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        let kinds = slots::assign(game.types())?;
        let shapes = game.shapes().iter().enumerate();
        Ok(Self {
            game,
            world: World::new(),
            handles: game.handles(Entity::DANGLING),
            shapes: shapes.map(|(number, shape)| Parts::of_shape(number, shape, &kinds)).collect(),
            singles: kinds.iter().map(Parts::of_one).collect(),
            staged: Staged::default(),
            movers: PreparedQuery::new(),
            systems: game.systems().iter().map(|system| Reader::new(system, &kinds)).collect(),
            doomed: Vec::new(),
            descent: Descent::new(game),
            kinds,
        })
    }

    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        let (parts, is_child) = (&self.shapes[shape], self.game.shapes()[shape].depth() > 0);
        for birth in births {
            let parent = is_child.then(|| self.handles[birth.parent]);
            let entity = self.world.spawn(self.staged.newborn(parts, birth, parent));
            self.handles[birth.entity] = entity;
            if let Some(parent) = parent {
                Kin(&mut self.world).adopt(parent, entity);
            }
        }
    }

    fn destroy(&mut self, parents: bool, entities: &[u32]) {
        for entity in self.handles.of(entities) {
            if self.game.depth() == 0 {
                _ = self.world.despawn(entity);
            } else {
                Kin(&mut self.world).doom(entity, parents, &mut self.doomed);
                self.doomed.drain(..).for_each(|doomed| _ = self.world.despawn(doomed));
            }
        }
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        let parts = &self.singles[kind];
        for change in values {
            _ = self.world.insert(self.handles[change.entity], self.staged.value(parts, change.to));
        }
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        let remove = self.kinds[kind].remove.expect("only a toggled type is removed");
        self.handles.of(entities).for_each(|entity| remove(&mut self.world, entity));
    }

    fn move_all(&mut self) -> u64 {
        if crate::timed::columns_are_short(&self.world) {
            let movers = self.movers.query_mut(&mut self.world);
            return movers.map(|(at, by)| advance(&mut at.0, &by.0)).count() as u64;
        }
        let visits = self.world.archetypes().filter_map(|archetype| {
            let (mut at, by) = (archetype.get::<&mut Position>()?, archetype.get::<&Velocity>()?);
            Some(advance_column(Position::peel_slice_mut(&mut at), Velocity::peel_slice(&by)))
        });
        visits.sum()
    }

    fn run_system(&mut self, system: usize) -> u64 {
        self.systems[system].run(&mut self.world)
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        if !views_pay(&self.world, entities) {
            return self
                .handles
                .of(entities)
                .filter_map(|it| look_up_one(&mut self.world, it))
                .sum();
        }
        let positions = self.world.view_mut::<&Position>();
        let found = self.handles.of(entities).filter_map(|entity| positions.get(entity));
        found.map(|position| sum(&position.0)).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        let kind = self.kinds[kind];
        let words = self.handles.of(entities).filter_map(|it| kind.read(&mut self.world, it));
        words.map(u64::from).sum()
    }
}

impl WithReserve for Arena {
    fn reserve(&mut self, capacity: u32) {
        self.world.reserve::<(Position, Velocity)>(capacity.saturating_sub(self.world.len()));
    }
}
