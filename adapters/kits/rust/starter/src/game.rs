//! The steps that games are made of, in the library's calls.

use crate::toy::{Components, Toy};
use ecsuite::bytemuck::{Pod, bytes_of, pod_read_unaligned};
use ecsuite::game::{
    Birth, Change, Game, Handles, Player, Vec3, WithChildren, WithRelations, advance, sum,
};
use std::ffi::CStr;

// The game's own types take the numbers from 0.
const POSITION: u32 = 1 << 31;
const VELOCITY: u32 = POSITION + 1;
/// Plus the child's depth, so that a query finds one generation.
const PARENT: u32 = POSITION + 100;
/// Plus the relation's number.
const TARGET: u32 = POSITION + 200;

fn get<T: Pod>(components: &Components, number: u32) -> T {
    pod_read_unaligned(&components[&number])
}

fn set<T: Pod>(components: &mut Components, number: u32, value: T) {
    components.insert(number, bytes_of(&value).into());
}

/// 1 for a tag.
fn first_word(bytes: &[u8]) -> u32 {
    bytes.first_chunk().map_or(1, |&word| u32::from_ne_bytes(word))
}

pub struct Arena {
    game: &'static Game,
    toy: Toy,
    handles: Handles<u64>,
}

impl Arena {
    fn living(&mut self, id: u64) -> &mut Components {
        self.toy.find(id).expect("a step names only living entities")
    }

    fn entity(&mut self, number: u32) -> &mut Components {
        self.living(self.handles[number])
    }

    fn value(&self, kind: usize, value: u32) -> Vec<u8> {
        let words = (0..self.game.types()[kind].words()).map(|at| if at == 0 { value } else { 0 });
        words.flat_map(u32::to_ne_bytes).collect()
    }

    /// Changes the Position of each match, and gives their number.
    fn update(
        &mut self,
        with: &[u32],
        without: &[u32],
        change: impl Fn(&mut Vec3, &Components),
    ) -> u64 {
        let ids: Vec<u64> = self.toy.select(with, without).map(|(&id, _)| id).collect();
        for &id in &ids {
            let components = self.living(id);
            let mut position = get(components, POSITION);
            change(&mut position, components);
            set(components, POSITION, position);
        }
        ids.len() as u64
    }

    /// Each child with its parent, eldest generation first.
    fn lineage(&self) -> Vec<(u64, u64)> {
        let mut lineage = Vec::new();
        for link in (1..=self.game.depth()).map(|depth| PARENT + depth as u32) {
            let with = [link];
            let children = self.toy.select(&with, &[]);
            lineage.extend(children.map(|(&child, held)| (child, get::<u64>(held, link))));
        }
        lineage
    }
}

impl Player for Arena {
    const RELATIONS_NOTE: Option<&CStr> = Some(c"keeps parents and targets in components");

    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        Ok(Self { game, toy: Toy::default(), handles: game.handles(0) })
    }

    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        let shape = &self.game.shapes()[shape];
        for birth in births {
            let mut components: Components =
                shape.types().map(|kind| (kind as u32, self.value(kind, birth.value))).collect();
            set(&mut components, POSITION, birth.position);
            set(&mut components, VELOCITY, birth.velocity);
            if shape.depth() > 0 {
                set(&mut components, PARENT + shape.depth() as u32, self.handles[birth.parent]);
            }
            self.handles[birth.entity] = self.toy.create(components);
        }
    }

    fn destroy(&mut self, parents: bool, entities: &[u32]) {
        self.handles.of(entities).for_each(|id| self.toy.delete(id));
        if parents {
            for (child, parent) in self.lineage() {
                if self.toy.find(parent).is_none() {
                    self.toy.delete(child);
                }
            }
        }
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        for change in values {
            let value = self.value(kind, change.to);
            self.entity(change.entity).insert(kind as u32, value);
        }
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        for &entity in entities {
            self.entity(entity).remove(&(kind as u32));
        }
    }

    fn move_all(&mut self) -> u64 {
        self.update(&[VELOCITY], &[], |position, held| advance(position, &get(held, VELOCITY)))
    }

    fn run_system(&mut self, system: usize) -> u64 {
        let system = &self.game.systems()[system];
        let reads = system.reads() as u32;
        let with: Vec<_> = system.with().map(|kind| kind as u32).chain([reads]).collect();
        let without: Vec<_> = system.without().map(|kind| kind as u32).collect();
        self.update(&with, &without, |position, held| {
            position[1] += first_word(&held[&reads]) as f32
        })
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        entities.iter().map(|&entity| sum(&get(self.entity(entity), POSITION))).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        let mut word = |entity| self.entity(entity).get(&(kind as u32)).map(|it| first_word(it));
        entities.iter().filter_map(|&entity| word(entity)).map(u64::from).sum()
    }
}

impl WithChildren for Arena {
    fn reparent(&mut self, parents: &[Change]) {
        for change in parents {
            let parent = self.handles[change.to];
            let child = self.entity(change.entity);
            let (&link, _) = child.range(PARENT..TARGET).next().expect("it is a child");
            set(child, link, parent);
        }
    }

    fn propagate(&mut self) -> u64 {
        let lineage = self.lineage();
        for &(child, parent) in &lineage {
            let [.., above]: Vec3 = get(self.living(parent), POSITION);
            let child = self.living(child);
            let ([x, y, _], [.., rise]): (Vec3, Vec3) =
                (get(child, POSITION), get(child, VELOCITY));
            set(child, POSITION, [x, y, above + rise]);
        }
        lineage.len() as u64
    }
}

impl WithRelations for Arena {
    fn retarget(&mut self, relation: usize, targets: &[Change]) {
        for change in targets {
            let target = self.handles[change.to];
            set(self.entity(change.entity), TARGET + relation as u32, target);
        }
    }

    fn follow(&mut self, relation: usize, entities: &[u32]) -> u64 {
        let mut position_of_target = |entity| {
            let target = get(self.entity(entity), TARGET + relation as u32);
            get(self.living(target), POSITION)
        };
        entities.iter().map(|&entity| sum(&position_of_target(entity))).sum()
    }
}
