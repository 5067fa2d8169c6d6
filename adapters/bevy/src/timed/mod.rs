//! The timed loops. docs/benchmarks.md lists the calls that each one uses.

mod relations;

use bevy_ecs::component::{ComponentId, Mutable};
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::OwningPtr;
use bevy_ecs::world::CommandQueue;
use ecsuite::timed::loops::{
    self, Ballast, Scene, WithCommands, WithFrame, WithHealth, WithTags, nudge,
};
use ecsuite::timed::{Job, Outcome, Vec3, advance, bits};
use std::ops::DerefMut;
use std::ptr::NonNull;

#[derive(Component)]
struct Position(Vec3);
#[derive(Component)]
struct Velocity(Vec3);
#[derive(Component)]
struct Payload<const WORDS: usize>([u32; WORDS]);
#[derive(Component)]
struct Tag<const BIT: usize>;

trait Health: Component<Mutability = Mutable> + DerefMut<Target = u32> + From<u32> {}

macro_rules! health {
    ($name:ident, $storage:literal) => {
        #[derive(Component)]
        #[component(storage = $storage)]
        struct $name(u32);
        impl Health for $name {}
        impl From<u32> for $name {
            fn from(health: u32) -> Self {
                Self(health)
            }
        }
        impl std::ops::Deref for $name {
            type Target = u32;
            fn deref(&self) -> &u32 {
                &self.0
            }
        }
        impl DerefMut for $name {
            fn deref_mut(&mut self) -> &mut u32 {
                &mut self.0
            }
        }
    };
}

health!(Dense, "Table");
health!(Sparse, "SparseSet");

pub fn run(job: &Job) -> Outcome {
    job.run(&[
        ("spawn_destroy", loops::spawn_destroy::<Stage>),
        ("spawn_bulk", loops::spawn_bulk::<Stage>),
        ("spawn_worst", loops::spawn_worst::<Stage>),
        ("add_remove", loops::add_remove::<Stage<Sparse>>),
        ("add_remove_table", loops::add_remove::<Stage>),
        ("get_random", loops::get_random::<Stage>),
        ("get_batch", loops::get_random::<Stage>),
        ("has", loops::has::<Stage>),
        ("iterate", loops::iterate::<Stage>),
        ("commands", loops::commands::<Stage, false>),
        ("commands_parallel", loops::commands::<Stage, true>),
        ("layout_columns", layout_columns),
        ("layout_structs", layout_structs),
        ("frame", ecsuite::frame_loop!(Stage, Dense)),
        ("pair_add", relations::pair_add),
        ("pair_has", relations::pair_has),
        ("wildcard_query", relations::wildcard_query),
        ("cascade", relations::cascade),
    ])
}

type Movers<Filter = ()> = QueryState<(&'static mut Position, &'static Velocity), Filter>;

struct Stage<H: Health = Dense, const WORDS: usize = 1> {
    world: World,
    movers: Movers,
    positions: QueryState<&'static Position>,
    actors: QueryState<(&'static Position, &'static Payload<WORDS>)>,
    ageing: QueryState<&'static mut Payload<WORDS>, Without<Tag<0>>>,
    healing: QueryState<&'static mut H>,
    healthy: QueryState<(), With<H>>,
    tags: [ComponentId; 10],
    queues: Vec<CommandQueue>,
}

/// Whole columns, without the change ticks that the other libraries do not keep.
fn advance_all<Filter: bevy_ecs::query::ArchetypeFilter>(
    movers: &mut Movers<Filter>,
    world: &mut World,
) -> u64 {
    let mut visits = 0;
    for (mut positions, velocities) in movers.contiguous_iter_mut(world).expect("all are in tables")
    {
        let movers = positions.bypass_change_detection().iter_mut().zip(velocities);
        movers.for_each(|(position, velocity)| advance(&mut position.0, &velocity.0));
        visits += velocities.len() as u64;
    }
    visits
}

#[inline]
fn each<T: Component<Mutability = Mutable>, Filter: bevy_ecs::query::ArchetypeFilter>(
    query: &mut QueryState<&'static mut T, Filter>,
    world: &mut World,
    work: impl Fn(&mut T),
) -> u64 {
    let columns = query.contiguous_iter_mut(world).expect("it is in tables");
    columns
        .map(|mut column| {
            column.bypass_change_detection().iter_mut().for_each(&work);
            column.len() as u64
        })
        .sum()
}

impl<H: Health, const WORDS: usize> Stage<H, WORDS> {
    /// A bundle is a type, so tags that are chosen at run time follow in one more move.
    #[inline]
    fn spawn_with_tags(&mut self, bundle: impl Bundle, tags: usize) -> Entity {
        let (mut ids, mut count) = (self.tags, 0);
        for bit in (0..ids.len()).filter(|bit| tags >> bit & 1 == 1) {
            ids[count] = self.tags[bit];
            count += 1;
        }
        let mut entity = self.world.spawn(bundle);
        if count > 0 {
            // SAFETY: the ids are this world's tags, whose values have no bytes.
            unsafe {
                entity.insert_by_ids(
                    &ids[..count],
                    (0..count).map(|_| OwningPtr::new(NonNull::dangling())),
                )
            };
        }
        entity.id()
    }

    fn show_marked(&mut self, job: &Job, mark: impl Fn(EntityRef) -> u64) {
        for (entity, position, velocity) in
            self.world.query::<(EntityRef, &Position, &Velocity)>().iter(&self.world)
        {
            let health = entity.get::<H>().map_or(0, |health| u64::from(**health));
            job.show(&position.0, &velocity.0, health + mark(entity));
        }
    }
}

impl<H: Health, const WORDS: usize> Scene for Stage<H, WORDS> {
    type Handle = Entity;
    const NOBODY: Entity = Entity::PLACEHOLDER;

    fn new() -> Self {
        let mut world = World::new();
        macro_rules! tags {
            ($($bit:literal)*) => { [$(world.register_component::<Tag<$bit>>()),*] };
        }
        Self {
            movers: world.query(),
            positions: world.query(),
            actors: world.query(),
            ageing: world.query_filtered(),
            healing: world.query(),
            healthy: world.query_filtered(),
            tags: tags!(0 1 2 3 4 5 6 7 8 9),
            queues: Vec::new(),
            world,
        }
    }

    #[inline]
    fn spawn(&mut self, position: Vec3, velocity: Vec3) -> Entity {
        self.world.spawn((Position(position), Velocity(velocity))).id()
    }

    fn spawn_bulk(&mut self, job: &Job) {
        self.world.spawn_batch(
            job.movers().map(|(position, velocity)| (Position(position), Velocity(velocity))),
        );
    }

    #[inline]
    fn destroy(&mut self, entity: Entity) {
        self.world.despawn(entity);
    }

    fn destroy_all(&mut self) {
        self.world.despawn_all::<With<Position>>();
    }

    fn sum_positions(&mut self, entities: &[Entity]) -> u64 {
        let positions = self.positions.query(&self.world);
        entities
            .iter()
            .filter_map(|&entity| positions.get(entity).ok())
            .map(|position| bits(&position.0))
            .sum()
    }

    fn advance_all(&mut self) -> u64 {
        advance_all(&mut self.movers, &mut self.world)
    }

    fn show(&mut self, job: &Job) {
        self.show_marked(job, |_| 0);
    }

    fn end_pass(&mut self) {
        self.world.clear_trackers();
    }
}

impl<H: Health, const WORDS: usize> WithHealth for Stage<H, WORDS> {
    #[inline]
    fn give_health(&mut self, entity: Entity, health: u32) {
        self.world.entity_mut(entity).insert(H::from(health));
    }

    #[inline]
    fn remove_health(&mut self, entity: Entity) {
        self.world.entity_mut(entity).remove::<H>();
    }

    fn count_healthy(&mut self, entities: &[Entity]) -> u64 {
        let healthy = self.healthy.query(&self.world);
        entities.iter().map(|&entity| u64::from(healthy.contains(entity))).sum()
    }
}

impl WithTags for Stage {
    fn spawn_tagged(&mut self, position: Vec3, velocity: Vec3, tags: usize) {
        self.spawn_with_tags((Position(position), Velocity(velocity)), tags);
    }

    fn show_tagged(&mut self, job: &Job) {
        self.show_marked(job, |entity| entity.contains::<Tag<0>>().into());
    }
}

impl WithCommands for Stage {
    fn defer_health(&mut self, job: &Job, entities: &[Entity], give: bool, parallel: bool) {
        let record = |queue: &mut CommandQueue, share| {
            let mut commands = Commands::new(queue, &self.world);
            for (entity, health) in loops::with_health(entities, share) {
                let mut entity = commands.entity(entity);
                if give {
                    entity.insert(Dense(health))
                } else {
                    entity.remove::<Dense>()
                };
            }
        };
        self.queues.resize_with(job.threads().max(1), CommandQueue::default);
        if parallel {
            job.parallel(&mut self.queues, record)
        } else {
            record(&mut self.queues[0], 0..entities.len())
        }
        self.queues.iter_mut().for_each(|queue| queue.apply(&mut self.world));
    }
}

impl<const WORDS: usize> WithFrame for Stage<Dense, WORDS> {
    #[inline]
    fn spawn_actor(&mut self, position: Vec3, velocity: Vec3, word: u32, tags: usize) -> Entity {
        self.spawn_with_tags((Position(position), Velocity(velocity), Payload([word; WORDS])), tags)
    }

    fn age_payloads(&mut self) -> u64 {
        each(&mut self.ageing, &mut self.world, |payload| payload.0[0] += 1)
    }

    fn heal_all(&mut self) -> u64 {
        each(&mut self.healing, &mut self.world, |health| health.0 += 1)
    }

    fn look_up(&mut self, entities: impl Iterator<Item = Entity>) -> u64 {
        let actors = self.actors.query(&self.world);
        let found = entities.filter_map(|entity| actors.get(entity).ok());
        found.map(|(position, payload)| bits(&position.0) + u64::from(payload.0[0])).sum()
    }

    #[inline]
    fn toggle_health(&mut self, entity: Entity) {
        let mut entity = self.world.entity_mut(entity);
        if entity.contains::<Dense>() {
            entity.remove::<Dense>()
        } else {
            entity.insert(Dense(1))
        };
    }

    fn show_actors(&mut self, job: &Job) {
        self.show_marked(job, |entity| {
            entity.get::<Payload<WORDS>>().map_or(0, |payload| u64::from(payload.0[0]) << 32)
        });
    }
}

fn layout_columns(job: &Job) {
    let mut stage = <Stage>::new();
    stage.world.spawn_batch(job.movers().map(|(position, velocity)| {
        (Position(position), Velocity(velocity), Payload(Ballast::default()))
    }));
    let mut query = stage.world.query::<&mut Position>();
    while job.next_pass() {
        loops::region(job, &mut stage, |stage| {
            each(&mut query, &mut stage.world, |position| nudge(&mut position.0))
        });
    }
}

fn layout_structs(job: &Job) {
    #[derive(Component)]
    struct Whole(Vec3, Vec3, #[allow(dead_code)] Ballast);
    let mut world = World::new();
    world.spawn_batch(
        job.movers().map(|(position, velocity)| Whole(position, velocity, Ballast::default())),
    );
    let mut query = world.query::<&mut Whole>();
    while job.next_pass() {
        if job.region(|| each(&mut query, &mut world, |whole| nudge(&mut whole.0))) {
            query.iter(&world).for_each(|whole| job.show(&whole.0, &whole.1, 0));
        }
    }
}
