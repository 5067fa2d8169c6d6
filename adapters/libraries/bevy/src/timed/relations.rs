//! The loops over relationships.

use super::columns::advance_all;
use super::components::{Health, OTHER, Position, Velocity};
use super::stage::Stage;
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::prelude::*;
use ecsuite::timed::scene::Scene;
use ecsuite::timed::{Job, TARGETS, loops};

#[derive(Component)]
#[relationship(relationship_target = LikedBy)]
struct Likes(Entity);

/// A set, since removing from the default `Vec` takes time in proportion to its length.
#[derive(Component)]
#[relationship_target(relationship = Likes)]
struct LikedBy(EntityHashSet);

struct Fans<'a> {
    stage: Stage,
    handles: &'a [Entity],
    targets: [Entity; TARGETS],
}

impl<'a> Fans<'a> {
    fn new(job: &'a Job) -> Self {
        let (mut stage, handles) = loops::filled::<Stage>(job);
        let targets = std::array::from_fn(|_| stage.world.spawn_empty().id());
        Self { stage, handles, targets }
    }

    fn add_pairs(&mut self) -> u64 {
        for (&entity, &target) in self.handles.iter().zip(self.targets.iter().cycle()) {
            self.stage.world.entity_mut(entity).insert(Likes(target));
        }
        0
    }

    #[inline(always)]
    fn region(&mut self, job: &Job, work: impl FnOnce(&mut Self) -> u64) {
        if job.region(|| work(self)) {
            let number_of =
                |likes: &Likes| self.targets.iter().position(|&target| target == likes.0);
            self.stage.show_marked(job, |entity| {
                entity.get().and_then(number_of).map_or(0, |number| number as u64 + 1)
            });
        }
        self.stage.end_pass();
    }
}

pub fn pair_add(job: &Job) {
    let mut fans = Fans::new(job);
    while job.next_pass() {
        fans.region(job, Fans::add_pairs);
        fans.region(job, |fans| {
            fans.handles
                .iter()
                .for_each(|&entity| _ = fans.stage.world.entity_mut(entity).remove::<Likes>());
            0
        });
    }
}

pub fn pair_has(job: &Job) {
    let mut fans = Fans::new(job);
    fans.add_pairs();
    let shuffled = job.in_order(fans.handles);
    let mut query = fans.stage.world.query::<&Likes>();
    while job.next_pass() {
        fans.region(job, |fans| {
            let likes = query.query(&fans.stage.world);
            let holds = |(k, &entity)| {
                likes.get(entity).is_ok_and(|likes| likes.0 == fans.targets[k % TARGETS])
            };
            shuffled.iter().enumerate().map(|asked| u64::from(holds(asked))).sum()
        });
    }
}

pub fn wildcard_query(job: &Job) {
    let mut fans = Fans::new(job);
    fans.add_pairs();
    let mut movers = fans.stage.world.query_filtered::<_, With<Likes>>();
    while job.next_pass() {
        fans.region(job, |fans| advance_all(&mut movers, &mut fans.stage.world));
    }
}

#[derive(Component)]
#[relationship(relationship_target = AttackedBy)]
struct Attacks(Entity);

#[derive(Component)]
#[relationship_target(relationship = Attacks)]
struct AttackedBy(Vec<Entity>);

#[derive(Component)]
#[relationship(relationship_target = FollowedBy)]
struct Follows(Entity);

#[derive(Component)]
#[relationship_target(relationship = Follows)]
struct FollowedBy(Vec<Entity>);

fn show_targets(job: &Job, world: &mut World) {
    let mut units = world.query::<(&Position, &Velocity, &Attacks, &Follows)>();
    let health_of = |unit| world.get::<Health<OTHER>>(unit).map_or(0, |held| u64::from(held.0));
    for (position, velocity, attacks, follows) in units.iter(world) {
        job.show(&position.0, &velocity.0, health_of(attacks.0) << 32 | health_of(follows.0));
    }
}

pub fn retarget(job: &Job) {
    let (mut stage, units) = loops::filled::<Stage>(job);
    for (&unit, health) in units.iter().zip(1..) {
        stage.world.entity_mut(unit).insert(Health::<OTHER>(health));
    }
    for pass in (1..).take_while(|_| job.next_pass()) {
        let shown = job.region(|| {
            for (index, &unit) in units.iter().enumerate() {
                let attacks = Attacks(units[job.target(index, pass)]);
                let follows = Follows(units[job.target(index, 3 * pass)]);
                stage.world.entity_mut(unit).insert(attacks).insert(follows);
            }
            0
        });
        if shown {
            show_targets(job, &mut stage.world);
        }
        stage.end_pass();
        if job.region(|| stage.advance_all()) {
            show_targets(job, &mut stage.world);
        }
    }
}
