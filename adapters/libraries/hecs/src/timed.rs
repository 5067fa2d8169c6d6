//! The timed loops. docs/timed-calls.md lists the calls that each one uses.

use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::timed::scene::{
    Scene, WithBlocks, WithCommands, WithFrame, WithHealth, WithLastingHealth, WithTags,
    WithTracker,
};
use ecsuite::timed::{
    Ballast, Job, Outcome, Vec3, advance, advance_column, bits, loops, nudge, nudge_column,
};
use hecs::{
    ChangeTracker, CommandBuffer, Entity, EntityBuilder, PreparedQuery, Satisfies, Without, World,
};

#[repr(transparent)]
struct Position(Vec3);
#[repr(transparent)]
struct Velocity(Vec3);
#[derive(Clone, PartialEq)]
struct Health(u32);
struct Block(Box<u32>);
struct Payload<const WORDS: usize>([u32; WORDS]);
struct Tag<const BIT: usize>;

// SAFETY: both are transparent.
unsafe impl TransparentWrapper<Vec3> for Position {}
unsafe impl TransparentWrapper<Vec3> for Velocity {}

pub fn run(job: &Job) -> Outcome {
    job.run(&[
        ("spawn_destroy", loops::spawn_destroy::<Stage>),
        ("spawn_bulk", loops::spawn_bulk::<Stage>),
        ("spawn_worst", loops::spawn_worst::<Stage>),
        ("add_remove", loops::add_remove::<Stage>),
        ("add_remove_table", loops::add_remove::<Stage>),
        ("get_random", loops::get_random::<Stage>),
        ("get_batch", loops::get_random::<Stage>),
        ("has", loops::has::<Stage>),
        ("iterate", loops::iterate::<Stage>),
        ("commands", loops::commands::<Stage, false>),
        ("commands_parallel", loops::commands::<Stage, true>),
        ("layout_columns", layout_columns),
        ("layout_structs", layout_structs),
        ("frame", ecsuite::frame_loop!(Stage)),
        ("poll", loops::poll::<Stage>),
        ("owned_move", loops::owned_move::<Stage>),
    ])
}

/// Whole columns vectorise, but each must be looked up; a prepared query has them ready.
pub fn columns_are_short(world: &World) -> bool {
    (world.len() as usize) < 64 * world.archetypes().len()
}

#[derive(Default)]
struct Stage<const WORDS: usize = 1> {
    world: World,
    movers: PreparedQuery<(&'static mut Position, &'static Velocity)>,
    ageing: PreparedQuery<Without<&'static mut Payload<WORDS>, &'static Tag<0>>>,
    healthy: PreparedQuery<&'static mut Health>,
    builder: EntityBuilder,
    buffers: Vec<CommandBuffer>,
}

impl<const WORDS: usize> Stage<WORDS> {
    /// Spawns what the builder holds, with the tags.
    #[inline]
    fn spawn_built(&mut self, tags: usize) -> Entity {
        macro_rules! add_tags {
            ($($bit:literal)*) => {$(if tags >> $bit & 1 == 1 { self.builder.add(Tag::<$bit>); })*};
        }
        add_tags!(0 1 2 3 4 5 6 7 8 9);
        self.world.spawn(self.builder.build())
    }
}

impl<const WORDS: usize> Scene for Stage<WORDS> {
    type Handle = Entity;
    const NOBODY: Entity = Entity::DANGLING;

    fn new() -> Self {
        Self::default()
    }

    #[inline]
    fn spawn(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
        self.world.spawn((Position(*position), Velocity(*velocity)))
    }

    fn spawn_bulk(&mut self, job: &Job) {
        self.world.spawn_batch(
            job.movers().map(|(position, velocity)| (Position(*position), Velocity(*velocity))),
        );
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        _ = self.world.despawn(entity);
    }

    fn destroy_all(&mut self) {
        self.world.clear();
    }

    fn sum_positions(&mut self, entities: &[Entity]) -> u64 {
        let view = self.world.view_mut::<&Position>();
        entities
            .iter()
            .filter_map(|&entity| view.get(entity))
            .map(|position| bits(&position.0))
            .sum()
    }

    fn advance_all(&mut self) -> u64 {
        if columns_are_short(&self.world) {
            let movers = self.movers.query_mut(&mut self.world);
            return movers.map(|(position, velocity)| advance(&mut position.0, &velocity.0)).count()
                as u64;
        }
        let mut visits = 0;
        for archetype in self.world.archetypes() {
            let (Some(mut positions), Some(velocities)) =
                (archetype.get::<&mut Position>(), archetype.get::<&Velocity>())
            else {
                continue;
            };
            visits += advance_column(
                Position::peel_slice_mut(&mut positions),
                Velocity::peel_slice(&velocities),
            );
        }
        visits
    }

    fn show(&mut self, job: &Job) {
        for (position, velocity, health) in
            self.world.query_mut::<(&Position, &Velocity, Option<&Health>)>()
        {
            job.show(&position.0, &velocity.0, health.map_or(0, |health| health.0.into()));
        }
    }
}

impl<const WORDS: usize> WithHealth for Stage<WORDS> {
    #[inline]
    fn give_health(&mut self, entity: Entity, health: u32) {
        _ = self.world.insert_one(entity, Health(health));
    }

    #[inline]
    fn remove_health(&mut self, entity: Entity) {
        _ = self.world.remove_one::<Health>(entity);
    }

    fn count_healthy(&mut self, entities: &[Entity]) -> u64 {
        let view = self.world.view_mut::<&Health>();
        entities.iter().map(|&entity| u64::from(view.contains(entity))).sum()
    }
}

impl WithTags for Stage {
    fn spawn_tagged(&mut self, position: &Vec3, velocity: &Vec3, tags: usize) {
        self.builder.add(Position(*position)).add(Velocity(*velocity));
        self.spawn_built(tags);
    }

    fn show_tagged(&mut self, job: &Job) {
        for (position, velocity, tagged) in
            self.world.query_mut::<(&Position, &Velocity, Satisfies<&Tag<0>>)>()
        {
            job.show(&position.0, &velocity.0, tagged.into());
        }
    }
}

impl WithCommands for Stage {
    fn defer_health(&mut self, job: &Job, entities: &[Entity], give: bool, parallel: bool) {
        let record = |buffer: &mut CommandBuffer, share| {
            for (entity, health) in loops::with_health(entities, share) {
                if give {
                    buffer.insert_one(entity, Health(health))
                } else {
                    buffer.remove_one::<Health>(entity)
                }
            }
        };
        self.buffers.resize_with(job.threads().max(1), CommandBuffer::new);
        if parallel {
            job.parallel(&mut self.buffers, record)
        } else {
            record(&mut self.buffers[0], 0..entities.len())
        }
        self.buffers.iter_mut().for_each(|buffer| buffer.run_on(&mut self.world));
    }
}

impl<const WORDS: usize> WithFrame for Stage<WORDS> {
    #[inline]
    fn spawn_actor(&mut self, position: &Vec3, velocity: &Vec3, word: u32, tags: usize) -> Entity {
        self.builder.add(Position(*position)).add(Velocity(*velocity)).add(Payload([word; WORDS]));
        self.spawn_built(tags)
    }

    fn age_payloads(&mut self) -> u64 {
        self.ageing.query_mut(&mut self.world).map(|payload| payload.0[0] += 1).count() as u64
    }

    fn heal_all(&mut self) -> u64 {
        let heal = |health: &mut Health| health.0 += 1;
        if columns_are_short(&self.world) {
            return self.healthy.query_mut(&mut self.world).map(heal).count() as u64;
        }
        each_column(&self.world, |healths| healths.iter_mut().for_each(heal))
    }

    fn look_up(&mut self, entities: impl Iterator<Item = Entity>) -> u64 {
        let view = self.world.view_mut::<(&Position, &Payload<WORDS>)>();
        let found = entities.filter_map(|entity| view.get(entity));
        found.map(|(position, payload)| bits(&position.0) + u64::from(payload.0[0])).sum()
    }

    #[inline]
    fn toggle_health(&mut self, entity: Entity) {
        if self.world.remove_one::<Health>(entity).is_err() {
            self.give_health(entity, 1);
        }
    }

    fn show_actors(&mut self, job: &Job) {
        for (position, velocity, payload, health) in
            self.world.query_mut::<(&Position, &Velocity, &Payload<WORDS>, Option<&Health>)>()
        {
            let health = health.map_or(0, |health| u64::from(health.0));
            job.show(&position.0, &velocity.0, u64::from(payload.0[0]) << 32 | health);
        }
    }
}

impl WithLastingHealth for Stage {
    fn spawn_healthy(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
        self.builder.add(Position(*position)).add(Velocity(*velocity)).add(Health(0));
        self.spawn_built(0)
    }
}

impl WithTracker for Stage {
    type Tracker = ChangeTracker<Health>;

    fn track(&mut self) -> Self::Tracker {
        ChangeTracker::new()
    }

    fn write_health(&mut self, _: &mut Self::Tracker, entities: &[Entity], health: u32) {
        let mut view = self.world.view_mut::<&mut Health>();
        for &entity in entities {
            if let Some(held) = view.get_mut(entity) {
                held.0 = health;
            }
        }
    }

    fn poll(&mut self, tracker: &mut Self::Tracker, health: u32) -> u64 {
        let mut changes = tracker.track(&mut self.world);
        changes.changed().map(|(_, _, held)| u64::from(held.0 == health)).sum()
    }
}

impl WithBlocks for Stage {
    fn spawn_owner(&mut self, position: &Vec3, velocity: &Vec3, block: Box<u32>) -> Entity {
        self.builder.add(Position(*position)).add(Velocity(*velocity)).add(Block(block));
        self.spawn_built(0)
    }

    fn show_owners(&mut self, job: &Job) {
        for (position, velocity, block, health) in
            self.world.query_mut::<(&Position, &Velocity, &Block, Option<&Health>)>()
        {
            let health = health.map_or(0, |health| u64::from(health.0));
            job.show(&position.0, &velocity.0, u64::from(*block.0) << 32 | health);
        }
    }
}

/// Applies `work` to the whole column of `T` in each archetype, and gives the visits.
#[inline]
fn each_column<T: hecs::Component>(world: &World, work: impl Fn(&mut [T])) -> u64 {
    let columns = world.archetypes().filter_map(|archetype| archetype.get::<&mut T>());
    columns
        .map(|mut column| {
            work(&mut column);
            column.len() as u64
        })
        .sum()
}

fn layout_columns(job: &Job) {
    let mut stage = <Stage>::new();
    stage.world.spawn_batch(job.movers().map(|(position, velocity)| {
        (Position(*position), Velocity(*velocity), Ballast::default())
    }));
    while job.next_pass() {
        loops::region(job, &mut stage, |stage| {
            each_column(&stage.world, |positions| nudge_column(Position::peel_slice_mut(positions)))
        });
    }
}

fn layout_structs(job: &Job) {
    type Whole = (Vec3, Vec3, Ballast);
    let mut world = World::new();
    world.spawn_batch(
        job.movers().map(|(position, velocity)| ((*position, *velocity, Ballast::default()),)),
    );
    let work = |wholes: &mut [Whole]| wholes.iter_mut().for_each(|whole| nudge(&mut whole.0));
    while job.next_pass() {
        if job.region(|| each_column(&world, work)) {
            world
                .query_mut::<&Whole>()
                .into_iter()
                .for_each(|whole| job.show(&whole.0, &whole.1, 0));
        }
    }
}
