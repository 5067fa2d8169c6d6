//! The scenes with observers, a tracker, a hierarchy or values that own something.

use super::components::{Health, OBSERVED, OTHER, OWNED_MOVE, Position, Velocity};
use super::stage::Stage;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use ecsuite::timed::scene::{
    WithBlocks, WithHierarchy, WithLastingHealth, WithObservers, WithTracker,
};
use ecsuite::timed::{Job, Vec3};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A process runs one job, on one thread. A resource would cost a look-up for each event.
static EVENTS: AtomicU64 = AtomicU64::new(0);

fn count_event() {
    EVENTS.store(EVENTS.load(Relaxed) + 1, Relaxed);
}

impl WithObservers for Stage<OBSERVED> {
    type Observers = ();

    fn observe(&mut self) {
        self.world.add_observer(|_: On<Add<Position>>| count_event());
        self.world.add_observer(|_: On<Remove<Position>>| count_event());
    }

    fn take_events(&mut self, (): &mut ()) -> u64 {
        EVENTS.swap(0, Relaxed)
    }
}

type Lasting = Health<OTHER>;

impl WithLastingHealth for Stage {
    fn spawn_healthy(&mut self, position: &Vec3, velocity: &Vec3) -> Entity {
        self.world.spawn((Position(*position), Velocity(*velocity), Health::<OTHER>(0))).id()
    }
}

pub struct HealthTracker {
    writer: QueryState<&'static mut Lasting>,
    reader: SystemState<Query<'static, 'static, &'static Lasting, Changed<Lasting>>>,
}

impl WithTracker for Stage {
    type Tracker = HealthTracker;

    fn track(&mut self) -> HealthTracker {
        HealthTracker { writer: self.world.query(), reader: SystemState::new(&mut self.world) }
    }

    fn write_health(&mut self, tracker: &mut HealthTracker, entities: &[Entity], health: u32) {
        let mut healths = tracker.writer.query_mut(&mut self.world);
        for &entity in entities {
            if let Ok(mut held) = healths.get_mut(entity) {
                held.0 = health;
            }
        }
    }

    fn poll(&mut self, tracker: &mut HealthTracker, health: u32) -> u64 {
        let changed = tracker.reader.get(&self.world).expect("a query is always valid");
        changed.iter().map(|held| u64::from(held.0 == health)).sum()
    }
}

type Nodes<'w, 's> = (Query<'w, 's, &'static Children>, Query<'w, 's, &'static mut Lasting>);

/// As bevy hands transforms down: by recursion through `Children`, with the parent's value in hand.
/// `iter_descendants` would take two more look-ups for each entity, to find that value.
fn hand_down(
    lists: &Query<&Children>,
    healths: &mut Query<&mut Lasting>,
    node: Entity,
    health: u32,
) -> u64 {
    let Ok(mut held) = healths.get_mut(node) else { return 0 };
    held.bypass_change_detection().0 = health;
    let Ok(children) = lists.get(node) else { return 1 };
    1 + children.iter().map(|child| hand_down(lists, healths, child, health + 1)).sum::<u64>()
}

impl WithHierarchy for Stage {
    type Walker = SystemState<Nodes<'static, 'static>>;

    fn attach(&mut self, child: Entity, parent: Entity) {
        self.world.entity_mut(parent).add_child(child);
    }

    fn walker(&mut self) -> Self::Walker {
        SystemState::new(&mut self.world)
    }

    fn propagate(&mut self, walker: &mut Self::Walker, root: Entity, health: u32) -> u64 {
        let (lists, mut healths) =
            walker.get_mut(&mut self.world).expect("a query is always valid");
        hand_down(&lists, &mut healths, root, health)
    }
}

#[derive(Component)]
struct Block(Box<u32>);

impl WithBlocks for Stage<OWNED_MOVE> {
    fn spawn_owner(&mut self, position: &Vec3, velocity: &Vec3, block: Box<u32>) -> Entity {
        self.world.spawn((Position(*position), Velocity(*velocity), Block(block))).id()
    }

    fn show_owners(&mut self, job: &Job) {
        self.show_marked(job, |entity| {
            entity.get::<Block>().map_or(0, |block| u64::from(*block.0) << 32)
        });
    }
}
