//! The world of the timed loops, with its cached queries.

use super::columns::{Movers, advance_all, each_column};
use super::components::{FRAME, Health, OTHER, Payload, Position, Tag, Velocity, mover};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::OwningPtr;
use bevy_ecs::world::CommandQueue;
use ecsuite::timed::scene::{Scene, WithCommands, WithFrame, WithHealth, WithTags};
use ecsuite::timed::{Job, Vec3, bits, loops};
use std::ptr::NonNull;

pub struct Stage<const LOOP: u8 = OTHER, const WORDS: usize = 1> {
    pub world: World,
    movers: Movers,
    positions: QueryState<&'static Position>,
    actors: QueryState<(&'static Position, &'static Payload<WORDS>)>,
    ageing: QueryState<&'static mut Payload<WORDS>, Without<Tag<0>>>,
    healing: QueryState<&'static mut Health<LOOP>>,
    healthy: QueryState<(), With<Health<LOOP>>>,
    pub tags: [ComponentId; 10],
    queues: Vec<CommandQueue>,
}

impl<const LOOP: u8, const WORDS: usize> Stage<LOOP, WORDS> {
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

    pub fn show_marked(&mut self, job: &Job, mark: impl Fn(EntityRef) -> u64) {
        for (entity, position, velocity) in
            self.world.query::<(EntityRef, &Position, &Velocity)>().iter(&self.world)
        {
            let health = entity.get::<Health<LOOP>>().map_or(0, |health| u64::from(health.0));
            job.show(&position.0, &velocity.0, health + mark(entity));
        }
    }
}

impl<const LOOP: u8, const WORDS: usize> Scene for Stage<LOOP, WORDS> {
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
    fn spawn(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
        self.world.spawn(mover::<LOOP>(position, velocity)).id()
    }

    fn spawn_bulk(&mut self, job: &Job) {
        self.world.spawn_batch(
            job.movers().map(|(position, velocity)| (Position(*position), Velocity(*velocity))),
        );
    }

    /// The two steps of `despawn`, which has too many callers here to be inlined.
    #[inline]
    fn destroy(&mut self, entity: Entity) {
        let slot = self.world.entity_mut(entity).despawn_no_free();
        self.world.entity_allocator_mut().free(slot);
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

impl<const LOOP: u8, const WORDS: usize> WithHealth for Stage<LOOP, WORDS> {
    #[inline]
    fn give_health(&mut self, entity: Entity, health: u32) {
        self.world.entity_mut(entity).insert(Health::<LOOP>(health));
    }

    /// `remove` ends in a function that all types share, and which is therefore not inlined.
    #[inline]
    fn remove_health(&mut self, entity: Entity) {
        _ = self.world.entity_mut(entity).take::<Health<LOOP>>();
    }

    fn count_healthy(&mut self, entities: &[Entity]) -> u64 {
        let healthy = self.healthy.query(&self.world);
        entities.iter().map(|&entity| u64::from(healthy.contains(entity))).sum()
    }
}

impl WithTags for Stage {
    fn spawn_tagged(&mut self, position: &Vec3, velocity: &Vec3, tags: usize) {
        self.spawn_with_tags((Position(*position), Velocity(*velocity)), tags);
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
                    entity.insert(Health::<OTHER>(health))
                } else {
                    entity.remove::<Health<OTHER>>()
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

impl<const WORDS: usize> WithFrame for Stage<FRAME, WORDS> {
    #[inline]
    fn spawn_actor(&mut self, position: &Vec3, velocity: &Vec3, word: u32, tags: usize) -> Entity {
        self.spawn_with_tags(
            (Position(*position), Velocity(*velocity), Payload([word; WORDS])),
            tags,
        )
    }

    fn age_payloads(&mut self) -> u64 {
        each_column(&mut self.ageing, &mut self.world, |payloads| {
            payloads.iter_mut().for_each(|payload| payload.0[0] += 1)
        })
    }

    fn heal_all(&mut self) -> u64 {
        let healths = self.healing.iter_mut(&mut self.world);
        healths.map(|mut health| health.bypass_change_detection().0 += 1).count() as u64
    }

    fn look_up(&mut self, entities: impl Iterator<Item = Entity>) -> u64 {
        let actors = self.actors.query(&self.world);
        let found = entities.filter_map(|entity| actors.get(entity).ok());
        found.map(|(position, payload)| bits(&position.0) + u64::from(payload.0[0])).sum()
    }

    #[inline]
    fn toggle_health(&mut self, entity: Entity) {
        let mut entity = self.world.entity_mut(entity);
        if entity.contains::<Health<FRAME>>() {
            entity.remove::<Health<FRAME>>()
        } else {
            entity.insert(Health::<FRAME>(1))
        };
    }

    fn show_actors(&mut self, job: &Job) {
        self.show_marked(job, |entity| {
            entity.get::<Payload<WORDS>>().map_or(0, |payload| u64::from(payload.0[0]) << 32)
        });
    }
}
