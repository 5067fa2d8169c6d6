//! The timed loops. docs/timed-calls.md lists the calls that each one uses.
//!
//! Every table of a freecs world has a column for each of the world's types, so each group of loops
//! has a world with only the types that it needs.

use ecsuite::timed::scene::{
    Scene, WithBlocks, WithCommands, WithFrame, WithHealth, WithLastingHealth, WithObservers,
    WithTags, WithTracker,
};
use ecsuite::timed::{
    Ballast, Job, Outcome, Vec3, advance_column, bits, loops, nudge, nudge_column,
};
use freecs::Entity;

pub fn run(job: &Job) -> Outcome {
    if job.workload().starts_with("observed") && job.entities() > freecs::STRUCTURAL_LOG_CAPACITY {
        return Err(c"its log of structural changes holds fewer entries");
    }
    job.run(&[
        ("spawn_destroy", loops::spawn_destroy::<plain::World>),
        ("spawn_bulk", loops::spawn_bulk::<plain::World>),
        ("spawn_worst", loops::spawn_worst::<plain::World>),
        ("add_remove", loops::add_remove::<plain::World>),
        ("add_remove_table", loops::add_remove::<plain::World>),
        ("get_random", loops::get_random::<plain::World>),
        ("get_batch", loops::get_random::<plain::World>),
        ("has", loops::has::<plain::World>),
        ("commands", loops::commands::<deferred::World, false>),
        ("iterate", loops::iterate::<actors_16::World>),
        ("layout_columns", layout::columns),
        ("layout_structs", layout::structs),
        ("frame", frame),
        ("observed", loops::observed::<plain::World>),
        ("poll", loops::poll::<tracked::World>),
        ("owned_move", loops::owned_move::<owning::World>),
    ])
}

fn frame(job: &Job) {
    match job.component_size() {
        16 => loops::frame::<actors_16::World>(job),
        64 => loops::frame::<actors_64::World>(job),
        256 => loops::frame::<actors_256::World>(job),
        512 => loops::frame::<actors_512::World>(job),
        size => panic!("no Payload has {size} bytes"),
    }
}

#[derive(Clone, Copy)]
pub struct Payload<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Default for Payload<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

/// A world with Position, Velocity, Health and these further components.
macro_rules! scene {
    ($($name:ident: $value:ty => $mask:ident,)*) => {
        use super::*;

        freecs::ecs! {
            World {
                position: Vec3 => POSITION,
                velocity: Vec3 => VELOCITY,
                health: u32 => HEALTH,
                $($name: $value => $mask,)*
            }
            Resources {}
        }

        const MOVER: u64 = POSITION | VELOCITY;

        impl World {
            /// Hands out whole tables, through the public `tables`, and gives the visits.
            #[inline]
            fn each_table(&mut self, with: u64, without: u64, mut work: impl FnMut(&mut ComponentArrays)) -> u64 {
                let mut visits = 0;
                for table in self.tables.iter_mut().filter(|table| table.mask & (with | without) == with) {
                    work(table);
                    visits += table.entity_indices.len() as u64;
                }
                visits
            }

            #[inline]
            fn spawn_mover(&mut self, mask: u64, position: &Vec3, velocity: &Vec3) -> Entity {
                self.spawn_batch(MOVER | mask, 1, |table, row| {
                    table.position[row] = *position;
                    table.velocity[row] = *velocity;
                })[0]
            }

            fn show_marked(&self, job: &Job, mark: impl Fn(&ComponentArrays, usize) -> u64) {
                self.for_each(MOVER, 0, |_, table, row| {
                    let health = table.health.get(row).map_or(0, |&health| u64::from(health));
                    job.show(&table.position[row], &table.velocity[row], health + mark(table, row));
                });
            }
        }

        impl Scene for World {
            type Handle = Entity;
            const NOBODY: Entity = Entity { id: 0, generation: 0 };

            fn new() -> Self {
                Self::default()
            }

            #[inline]
            fn spawn(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
                self.spawn_mover(0, position, velocity)
            }

            /// The world is empty, so row i is entity i.
            fn spawn_bulk(&mut self, job: &Job) {
                let (positions, velocities) = (job.positions(), job.velocities());
                self.spawn_batch(MOVER, job.entities(), |table, row| {
                    table.position[row] = positions[row];
                    table.velocity[row] = velocities[row];
                });
            }

            #[inline]
            fn destroy(&mut self, entity: Entity) {
                self.despawn_entities(&[entity]);
            }

            fn destroy_all(&mut self) {
                let all = self.get_all_entities();
                loops::destroy_each(self, &all);
            }

            fn sum_positions(&mut self, entities: &[Entity]) -> u64 {
                entities.iter().filter_map(|&entity| self.get_position(entity)).map(bits).sum()
            }

            fn advance_all(&mut self) -> u64 {
                self.each_table(MOVER, 0, |table| {
                    advance_column(&mut table.position, &table.velocity);
                })
            }

            fn show(&mut self, job: &Job) {
                self.show_marked(job, |_, _| 0);
            }

            fn end_pass(&mut self) {
                self.clear_structural_log();
            }
        }

        impl WithHealth for World {
            #[inline]
            fn give_health(&mut self, entity: Entity, health: u32) {
                self.set_health(entity, health);
            }

            #[inline]
            fn remove_health(&mut self, entity: Entity) {
                self.remove_components(entity, HEALTH);
            }

            fn count_healthy(&mut self, entities: &[Entity]) -> u64 {
                entities.iter().map(|&entity| u64::from(self.entity_has_health(entity))).sum()
            }
        }
    };
}

mod plain {
    scene! {}

    /// The structural log is always on, and an observer is a cursor into it.
    impl WithObservers for World {
        type Observers = u64;

        fn observe(&mut self) -> u64 {
            self.structural_sequence()
        }

        fn take_events(&mut self, cursor: &mut u64) -> u64 {
            let entries = self.structural_changes_since(*cursor).iter();
            *cursor = self.structural_sequence();
            entries.filter(|entry| entry.mask & POSITION != 0).count() as u64
        }
    }
}

mod tracked {
    scene! {}

    impl WithLastingHealth for World {
        fn spawn_healthy(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
            self.spawn_mover(HEALTH, position, velocity)
        }
    }

    impl WithTracker for World {
        /// The world's own last tick serves.
        type Tracker = ();

        fn track(&mut self) {}

        fn write_health(&mut self, (): &mut (), entities: &[Entity], health: u32) {
            entities
                .iter()
                .for_each(|&entity| _ = self.modify_health(entity, |held| *held = health));
        }

        fn poll(&mut self, (): &mut (), health: u32) -> u64 {
            let mut fresh = 0;
            self.for_each_mut_changed(HEALTH, 0, |_, table, row| {
                fresh += u64::from(table.health[row] == health)
            });
            self.increment_tick();
            fresh
        }
    }
}

mod owning {
    // A move leaves a `Default` behind, which for a bare `Box` would be an allocation.
    scene! { block: Option<Box<u32>> => BLOCK, }

    impl WithBlocks for World {
        fn spawn_owner(&mut self, position: &Vec3, velocity: &Vec3, block: Box<u32>) -> Entity {
            let entity = self.spawn_mover(BLOCK, position, velocity);
            self.modify_block(entity, |held| *held = Some(block));
            entity
        }

        fn show_owners(&mut self, job: &Job) {
            self.show_marked(job, |table, row| {
                table.block[row].as_deref().map_or(0, |&number| u64::from(number) << 32)
            });
        }
    }
}

/// `apply_commands` is a second caller of every structural call. In `plain` it would keep them from
/// being inlined, and so keep the `Vec` that each despawn returns.
mod deferred {
    scene! {}

    impl WithCommands for World {
        /// The world has one queue, so there is no parallel form.
        fn defer_health(&mut self, _: &Job, entities: &[Entity], give: bool, _: bool) {
            for (entity, health) in loops::with_health(entities, 0..entities.len()) {
                if give {
                    self.queue_set_health(entity, health)
                } else {
                    self.queue_remove_components(entity, HEALTH)
                }
            }
            self.apply_commands();
        }
    }
}

/// The tags are components with no data, since freecs's own tags do not split archetypes.
macro_rules! actors {
    ($module:ident, $words:literal) => {
        mod $module {
            scene! {
                payload: Payload<$words> => PAYLOAD,
                tag0: () => TAG0, tag1: () => TAG1, tag2: () => TAG2, tag3: () => TAG3,
                tag4: () => TAG4, tag5: () => TAG5, tag6: () => TAG6, tag7: () => TAG7,
                tag8: () => TAG8, tag9: () => TAG9,
            }

            impl WithTags for World {
                fn spawn_tagged(&mut self, position: &Vec3, velocity: &Vec3, tags: usize) {
                    self.spawn_mover(tags as u64 * TAG0, position, velocity);
                }

                fn show_tagged(&mut self, job: &Job) {
                    self.show_marked(job, |table, _| u64::from(table.mask & TAG0 != 0));
                }
            }

            impl WithFrame for World {
                #[inline]
                fn spawn_actor(
                    &mut self,
                    position: &Vec3,
                    velocity: &Vec3,
                    word: u32,
                    tags: usize,
                ) -> Entity {
                    self.spawn_batch(MOVER | PAYLOAD | (tags as u64 * TAG0), 1, |table, row| {
                        table.position[row] = *position;
                        table.velocity[row] = *velocity;
                        table.payload[row] = Payload([word; $words]);
                    })[0]
                }

                fn age_payloads(&mut self) -> u64 {
                    self.each_table(PAYLOAD, TAG0, |table| {
                        table.payload.iter_mut().for_each(|payload| payload.0[0] += 1);
                    })
                }

                fn heal_all(&mut self) -> u64 {
                    self.each_table(HEALTH, 0, |table| {
                        table.health.iter_mut().for_each(|health| *health += 1);
                    })
                }

                fn look_up(&mut self, entities: impl Iterator<Item = Entity>) -> u64 {
                    let read = |entity| {
                        let word = self.get_payload(entity)?.0[0];
                        Some(bits(self.get_position(entity)?) + u64::from(word))
                    };
                    entities.filter_map(read).sum()
                }

                #[inline]
                fn toggle_health(&mut self, entity: Entity) {
                    if self.entity_has_health(entity) {
                        self.remove_components(entity, HEALTH);
                    } else {
                        self.set_health(entity, 1);
                    }
                }

                fn show_actors(&mut self, job: &Job) {
                    self.show_marked(job, |table, row| u64::from(table.payload[row].0[0]) << 32);
                }
            }
        }
    };
}

actors!(actors_16, 4);
actors!(actors_64, 16);
actors!(actors_256, 64);
actors!(actors_512, 128);

mod layout {
    scene! {
        ballast: Ballast => BALLAST,
        whole: (Vec3, Vec3, Ballast) => WHOLE,
    }

    pub fn columns(job: &Job) {
        let mut world = World::default();
        job.movers()
            .for_each(|(position, velocity)| _ = world.spawn_mover(BALLAST, position, velocity));
        while job.next_pass() {
            loops::region(job, &mut world, |world| {
                world.each_table(POSITION, 0, |table| nudge_column(&mut table.position))
            });
        }
    }

    pub fn structs(job: &Job) {
        let mut world = World::default();
        world.spawn_batch(WHOLE, job.entities(), |table, row| {
            table.whole[row] = (job.positions()[row], job.velocities()[row], Ballast::default());
        });
        let work = |table: &mut ComponentArrays| {
            table.whole.iter_mut().for_each(|whole| nudge(&mut whole.0))
        };
        while job.next_pass() {
            if job.region(|| world.each_table(WHOLE, 0, work)) {
                world.query_whole().for_each(|whole| job.show(&whole.0, &whole.1, 0));
            }
        }
    }
}
