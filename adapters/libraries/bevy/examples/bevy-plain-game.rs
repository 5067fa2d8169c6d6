//! plain-game.yaml in bevy_ecs, with no suite around it. Prints the mean frame in microseconds.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemState;
use ecsuite::bytemuck::TransparentWrapper;
use std::collections::VecDeque;
use std::hint::black_box;
use std::time::{Duration, Instant};

const FRAMES: u32 = 600;
const PROPS: usize = 12_000;
const BULLETS: usize = 3_000;
const BULLETS_A_FRAME: usize = BULLETS / 60;
const SQUADS: usize = 500;
const SOLDIERS: usize = 5 * SQUADS;
const LIVE: usize = PROPS + BULLETS + SQUADS + SOLDIERS;

#[derive(Component)]
#[repr(transparent)]
struct Position([f32; 3]);
#[derive(Component)]
#[repr(transparent)]
struct Velocity([f32; 3]);
#[derive(Component)]
struct Sprite([u32; 8]);
#[derive(Component)]
struct Armour(#[allow(dead_code)] [u32; 4]);
#[derive(Component)]
#[component(storage = "SparseSet")]
struct Burning(u32);

// SAFETY: both are transparent.
unsafe impl TransparentWrapper<[f32; 3]> for Position {}
unsafe impl TransparentWrapper<[f32; 3]> for Velocity {}

fn mover() -> (Position, Velocity) {
    black_box((Position([1.0, 2.0, 3.0]), Velocity([1.0; 3])))
}

fn sprite() -> Sprite {
    Sprite([1, 0, 0, 0, 0, 0, 0, 0])
}

struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.0 >> 33) as usize % limit
    }

    fn distinct(&mut self, count: usize, limit: usize) -> Vec<usize> {
        let mut taken = vec![false; limit];
        let draws = std::iter::repeat_with(|| self.below(limit));
        draws.filter(|&draw| !std::mem::replace(&mut taken[draw], true)).take(count).collect()
    }
}

/// One frame's random choices, as places in `Game::entities`.
struct Picks {
    reparented: Vec<(usize, usize)>,
    looked_up: Vec<usize>,
    doused: Vec<usize>,
    lit: Vec<usize>,
    expired: Vec<usize>,
}

/// Places run through the props, the bullets, the squads and the soldiers.
fn draw_frames() -> Vec<Picks> {
    let (mut random, mut burning) = (Random(1), vec![false; LIVE]);
    let mut bullets: VecDeque<_> = (PROPS..PROPS + BULLETS).collect();
    let draw = |_| {
        let soldiers = random.distinct(SOLDIERS / 200, SOLDIERS).into_iter();
        let reparented = soldiers
            .map(|soldier| (LIVE - SOLDIERS + soldier, PROPS + BULLETS + random.below(SQUADS)))
            .collect();
        let toggled = random.distinct(LIVE / 50, LIVE);
        let (doused, lit) = toggled.iter().partition(|&&place| burning[place]);
        toggled.iter().for_each(|&place| burning[place] ^= true);
        let expired: Vec<_> = bullets.iter().copied().take(BULLETS_A_FRAME).collect();
        bullets.rotate_left(BULLETS_A_FRAME);
        expired.iter().for_each(|&place| burning[place] = false);
        Picks { reparented, looked_up: random.distinct(LIVE / 10, LIVE), doused, lit, expired }
    };
    (0..FRAMES).map(draw).collect()
}

type Squads = Query<'static, 'static, (&'static Position, &'static Children), Without<ChildOf>>;
type Soldiers = Query<'static, 'static, (&'static mut Position, &'static Velocity), With<ChildOf>>;

struct Game {
    world: World,
    entities: Vec<Entity>,
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
    unlit: QueryState<(&'static mut Position, &'static Sprite), Without<Burning>>,
    alight: QueryState<(&'static mut Position, &'static Burning), With<Sprite>>,
    ranks: SystemState<(Squads, Soldiers)>,
    positions: QueryState<&'static Position>,
}

impl Game {
    fn load() -> Self {
        let mut world = World::new();
        let mut entities = Vec::new();
        entities.extend((0..PROPS).map(|_| world.spawn((mover(), sprite(), Armour([1; 4]))).id()));
        entities.extend((0..BULLETS).map(|_| world.spawn((mover(), sprite())).id()));
        entities.extend((0..SQUADS).map(|_| world.spawn(mover()).id()));
        for soldier in 0..SOLDIERS {
            let squad = entities[PROPS + BULLETS + soldier * SQUADS / SOLDIERS];
            entities.push(world.spawn((mover(), sprite(), ChildOf(squad))).id());
        }
        Self {
            entities,
            movers: world.query(),
            unlit: world.query_filtered(),
            alight: world.query_filtered(),
            ranks: SystemState::new(&mut world),
            positions: world.query(),
            world,
        }
    }

    fn run_systems(&mut self) {
        let tables = self.movers.contiguous_iter_mut(&mut self.world).expect("both are in tables");
        for (mut positions, velocities) in tables {
            let positions = Position::peel_slice_mut(positions.bypass_change_detection());
            let steps = Velocity::peel_slice(velocities).as_flattened();
            positions.as_flattened_mut().iter_mut().zip(steps).for_each(|(at, by)| *at += by);
        }
        self.unlit.iter_mut(&mut self.world).for_each(|(mut position, sprite)| {
            position.bypass_change_detection().0[1] += sprite.0[0] as f32
        });
        self.alight.iter_mut(&mut self.world).for_each(|(mut position, burning)| {
            position.bypass_change_detection().0[1] += burning.0 as f32
        });
    }

    fn regroup(&mut self, picks: &Picks) {
        for &(soldier, squad) in &picks.reparented {
            self.world.entity_mut(self.entities[soldier]).insert(ChildOf(self.entities[squad]));
        }
        let (squads, mut soldiers) = self.ranks.get_mut(&mut self.world).expect("they are valid");
        for (squad, children) in &squads {
            for child in children.iter() {
                if let Ok((mut position, velocity)) = soldiers.get_mut(child) {
                    position.bypass_change_detection().0[2] = squad.0[2] + velocity.0[2];
                }
            }
        }
    }

    fn look_up(&mut self, picks: &Picks) -> u64 {
        let positions = self.positions.query(&self.world);
        let found = picks.looked_up.iter().filter_map(|&at| positions.get(self.entities[at]).ok());
        found.map(|Position([x, y, z])| u64::from((x + y + z) as u32)).sum()
    }

    fn toggle(&mut self, picks: &Picks) {
        for &place in &picks.doused {
            self.world.entity_mut(self.entities[place]).remove::<Burning>();
        }
        for &place in &picks.lit {
            self.world.entity_mut(self.entities[place]).insert(Burning(1));
        }
    }

    fn renew_bullets(&mut self, picks: &Picks) {
        picks.expired.iter().for_each(|&place| _ = self.world.despawn(self.entities[place]));
        for &place in &picks.expired {
            self.entities[place] = self.world.spawn((mover(), sprite())).id();
        }
    }

    #[inline(never)]
    fn play_frame(&mut self, picks: &Picks) {
        self.run_systems();
        self.regroup(picks);
        black_box(self.look_up(picks));
        self.toggle(picks);
        self.renew_bullets(picks);
        self.world.clear_trackers();
    }
}

fn main() {
    let (frames, mut game) = (draw_frames(), Game::load());
    let start = Instant::now();
    frames.iter().for_each(|picks| game.play_frame(picks));
    let mean: Duration = start.elapsed() / FRAMES;
    println!("plain-game {:.1}", mean.as_secs_f64() * 1e6);
}
