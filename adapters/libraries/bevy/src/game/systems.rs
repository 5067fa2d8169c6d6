//! A game's systems. bevy matches the query, whose rows are then read as a typed query reads them:
//! `FilteredEntityMut` would check its access and find the column again for every entity.

use super::Position;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::storage::{Table, TableRow};
use ecsuite::game::{Game, System};
use std::cell::UnsafeCell;

pub struct Reader {
    query: QueryState<&'static mut Position>,
    position: ComponentId,
    reads: ComponentId,
    words: usize,
    /// Whether no term is in a sparse set, so that whole tables match.
    is_dense: bool,
}

impl Reader {
    pub fn new(world: &mut World, game: &Game, ids: &[ComponentId], system: &System) -> Self {
        let position = world.register_component::<Position>();
        let mut builder = QueryBuilder::new(world);
        builder.ref_id(ids[system.reads()]);
        system.with().for_each(|kind| _ = builder.with_id(ids[kind]));
        system.without().for_each(|kind| _ = builder.without_id(ids[kind]));
        let mut terms = system.with().chain(system.without()).chain([system.reads()]);
        Self {
            query: builder.build(),
            position,
            reads: ids[system.reads()],
            words: game.types()[system.reads()].words(),
            is_dense: terms.all(|kind| !game.types()[kind].churns()),
        }
    }

    /// Change detection is bypassed, as in the timed loops.
    pub fn run(&mut self, world: &mut World) -> u64 {
        self.query.update_archetypes(world);
        // SAFETY: the world is borrowed whole, and what matches has Position and `reads`.
        unsafe { if self.is_dense { self.by_tables(world) } else { self.by_archetypes(world) } }
    }

    unsafe fn by_tables(&self, world: &mut World) -> u64 {
        let tables = self.query.matched_tables().map(|id| &world.storages().tables[id]);
        let visits = tables.filter(|table| !table.is_empty()).map(|table| {
            let (positions, word_at) = unsafe { (self.positions(table), self.word_at(table)) };
            for (row, position) in positions.iter().enumerate() {
                unsafe { raise(position, word_at(row)) };
            }
            positions.len() as u64
        });
        visits.sum()
    }

    unsafe fn by_archetypes(&self, world: &mut World) -> u64 {
        let set = world.storages().sparse_sets.get(self.reads).filter(|_| self.words > 0);
        let archetypes = self.query.matched_archetypes().map(|id| &world.archetypes()[id]);
        let visits = archetypes.filter(|archetype| !archetype.is_empty()).map(|archetype| {
            let table = &world.storages().tables[archetype.table_id()];
            let rows = archetype.entities().iter().map(|it| (it.id(), it.table_row().index()));
            unsafe {
                let positions = self.positions(table);
                if let Some(set) = set {
                    for (entity, row) in rows {
                        let word = *set.get(entity).unwrap_unchecked().deref::<u32>();
                        raise(positions.get_unchecked(row), word);
                    }
                } else {
                    let word_at = self.word_at(table);
                    rows.for_each(|(_, row)| raise(positions.get_unchecked(row), word_at(row)));
                }
            }
            u64::from(archetype.len())
        });
        visits.sum()
    }

    unsafe fn positions<'a>(&self, table: &'a Table) -> &'a [UnsafeCell<Position>] {
        unsafe { table.get_data_slice_for(self.position).unwrap_unchecked() }
    }

    /// The first word of `reads` in a row of the table, which is not empty. Every row of a tag
    /// reads the same 1.
    unsafe fn word_at(&self, table: &Table) -> impl Fn(usize) -> u32 {
        let stride = self.words;
        let first: *const u32 = match stride {
            0 => &1,
            _ => unsafe {
                let row = TableRow::new(Default::default());
                table.get_component(self.reads, row).unwrap_unchecked().as_ptr().cast()
            },
        };
        move |row| unsafe { *first.add(row * stride) }
    }
}

unsafe fn raise(position: &UnsafeCell<Position>, word: u32) {
    unsafe { (*position.get()).0[1] += word as f32 };
}
