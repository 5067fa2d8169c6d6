//! A game's systems. hecs has no queries by id, so this does what its `PreparedQuery` does: it
//! keeps the matching archetypes and their columns, and finds them anew when there is a new one.

use super::Position;
use super::slots::Kind;
use ecsuite::game::System;
use hecs::{Archetype, ArchetypesGeneration, Fetch, Query, World};
use std::any::TypeId;
use std::iter::once;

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
        let id_of = |kind: usize| kinds[kind].info.id();
        Self {
            reads: kinds[system.reads()],
            with: once(system.reads()).chain(system.with()).map(id_of).collect(),
            without: system.without().map(id_of).collect(),
            generation: None,
            matches: Vec::new(),
        }
    }

    fn match_of(&self, (number, archetype): (usize, &Archetype)) -> Option<Match> {
        let has = |id: &TypeId| archetype.has_dynamic(*id);
        if !self.with.iter().all(has) || self.without.iter().any(has) {
            return None;
        }
        let (positions, values) =
            (Positions::prepare(archetype)?, self.reads.column_in(archetype)?);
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
