// What the plain programs share: five workloads timed with no suite around them, to compare with
// the adapters' times. Each prints the median nanoseconds an operation, at 10,000 entities.

use std::hint::black_box;
use std::time::Instant;

pub const COUNT: usize = 10_000;
const PASSES: usize = 101;

pub type Vec3 = [f32; 3];

/// A library's way of doing each workload, over all of its entities.
pub trait Plain {
    type Handle: Copy;
    fn spawn(&mut self, movers: &[(Vec3, Vec3)], handles: &mut Vec<Self::Handle>);
    fn destroy(&mut self, handles: &[Self::Handle]);
    fn add_remove(&mut self, handles: &[Self::Handle]);
    fn get_random(&mut self, handles: &[Self::Handle]) -> u64;
    fn iterate(&mut self);
    fn end_pass(&mut self) {}
}

pub fn advance(position: &mut Vec3, velocity: &Vec3) {
    position.iter_mut().zip(velocity).for_each(|(at, by)| *at += by);
}

fn timed(times: &mut Vec<f64>, work: impl FnOnce()) {
    let start = Instant::now();
    work();
    times.push(start.elapsed().as_secs_f64() * 1e9 / COUNT as f64);
}

fn report(name: &str, mut times: Vec<f64>, operations: f64) {
    times.sort_by(f64::total_cmp);
    println!("{name} {:.2}", times[times.len() / 2] / operations);
}

/// `new` gives a fresh world for each group of workloads, as each has a fresh process in the suite.
pub fn run<Library: Plain>(new: impl Fn() -> Library) {
    let movers: Vec<_> = (0..COUNT).map(|index| ([index as f32; 3], [1.0; 3])).collect();
    let [mut spawn, mut destroy, mut add_remove, mut get_random, mut iterate] = Default::default();
    let (mut library, mut handles) = (new(), Vec::with_capacity(COUNT));
    for _ in 0..PASSES {
        handles.clear();
        timed(&mut spawn, || library.spawn(&movers, &mut handles));
        library.end_pass();
        timed(&mut destroy, || library.destroy(&handles));
        library.end_pass();
    }

    let (mut library, mut handles) = (new(), Vec::new());
    library.spawn(&movers, &mut handles);
    let mut shuffled = handles.clone();
    let mut random = 1_u64;
    for last in (1..COUNT).rev() {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        shuffled.swap(last, (random >> 33) as usize % (last + 1));
    }
    (0..PASSES).for_each(|_| timed(&mut iterate, || library.iterate()));
    (0..PASSES)
        .for_each(|_| timed(&mut get_random, || _ = black_box(library.get_random(&shuffled))));
    for _ in 0..PASSES {
        timed(&mut add_remove, || library.add_remove(&handles));
        library.end_pass();
    }

    report("spawn", spawn, 1.0);
    report("destroy", destroy, 1.0);
    report("add_remove", add_remove, 2.0);
    report("get_random", get_random, 1.0);
    report("iterate", iterate, 1.0);
}
