//! A game's systems. hecs has no queries by id, so this does what its `PreparedQuery` does: it
//! keeps the matching archetypes and their columns, and finds them anew when there is a new one.

use super::Position;
use super::slots::Kind;
use ecsuite::game::System;
use hecs::{Archetype, ArchetypesGeneration, Fetch, Query, World};
use std::any::TypeId;

type Positions = <&'static mut Position as Query>::Fetch;

struct Match {
    archetype: usize,
    positions: usize,
    values: usize,
}

pub struct Reader {
    reads: Kind,
    with: Vec<TypeId>,
    without: Vec<TypeId>,
    generation: Option<ArchetypesGeneration>,
    matches: Vec<Match>,
}

impl Reader {
    pub fn new(system: &System, kinds: &[Kind]) -> Self {
        Self {
            reads: kinds[system.reads()],
            with: system.with().map(|kind| kinds[kind].info.id()).collect(),
            without: system.without().map(|kind| kinds[kind].info.id()).collect(),
            generation: None,
            matches: Vec::new(),
        }
    }

    fn match_of(&self, (number, archetype): (usize, &Archetype)) -> Option<Match> {
        let values = self.reads.column_in(archetype)?;
        let has = |id: &TypeId| archetype.has_dynamic(*id);
        let passes = self.with.iter().all(has) && !self.without.iter().any(has);
        let positions = Positions::prepare(archetype).filter(|_| passes)?;
        Some(Match { archetype: number, positions, values })
    }

    pub fn run(&mut self, world: &mut World) -> u64 {
        let generation = Some(world.archetypes_generation());
        if self.generation != generation {
            self.generation = generation;
            self.matches =
                world.archetypes().enumerate().filter_map(|it| self.match_of(it)).collect();
        }
        let mut visits = 0;
        for found in &self.matches {
            let archetype = world.archetypes().nth(found.archetype).expect("archetypes stay");
            let positions = Positions::execute(archetype, found.positions);
            // SAFETY: the world is borrowed whole, and the columns are this archetype's.
            unsafe {
                let word_at = self.reads.word_at(archetype, found.values);
                for row in 0..archetype.len() as usize {
                    <&mut Position>::get(&[], &positions, row).0[1] += word_at(row) as f32;
                }
            }
            visits += u64::from(archetype.len());
        }
        visits
    }
}
