//! Queries, built at run time with `QueryBuilder`.

use crate::{Bevy, Stored, bits, bytes_at, handle};
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryBuilder;
use bevy_ecs::resource::IsResource;
use bevy_ecs::world::FilteredEntityRef;
use ecsuite::bytemuck::bytes_of;
use ecsuite::{Answer, Match, Rows, Status, Target, Term};

pub struct Built {
    state: QueryState<FilteredEntityRef<'static, 'static>>,
    terms: Vec<Term>,
}

impl Bevy {
    /// A query can ask for a relationship, but not for its target.
    pub fn build(&mut self, terms: &[Term]) -> Answer<Built> {
        if terms.iter().any(|term| matches!(term.id.target(), Target::Entity(_))) {
            return Err(Status::Unsupported);
        }
        let ids: Vec<_> = terms.iter().map(|term| (term, self.stored(term.id).id())).collect();
        let mut builder = QueryBuilder::<FilteredEntityRef>::new(&mut self.world);
        builder.without::<IsResource>();
        let same_group = |(a, _): &(&Term, _), (b, _): &(&Term, _)| {
            a.matching == Match::AnyOf && b.matching == Match::AnyOf && a.group == b.group
        };
        for group in ids.chunk_by(same_group) {
            let (term, id) = group[0];
            match term.matching {
                Match::NoneOf => builder.without_id(id),
                Match::AnyOf => {
                    builder.or(|any| group.iter().for_each(|&(_, id)| _ = any.with_id(id)))
                }
                _ => builder.ref_id(id),
            };
        }
        Ok(Built { state: builder.build(), terms: terms.to_vec() })
    }

    /// A run is the rows that come one after another from one table.
    pub fn run(&self, query: &mut Built, rows: &mut Rows) {
        let matches: Vec<_> = query.state.iter(&self.world).collect();
        for run in matches.chunk_by(|a, b| a.location().table_id == b.location().table_id) {
            let column_of = |term: &Term| match self.stored(term.id) {
                Stored::Component(kind) if term.matching == Match::AllOf => {
                    let values = run.iter().filter_map(|entity| entity.get_by_id(kind.id));
                    values.flat_map(|data| bytes_at(data, &kind)).copied().collect()
                }
                _ => Vec::new(),
            };
            let columns: Vec<_> = query.terms.iter().map(column_of).collect();
            let entities: Vec<_> = run.iter().map(|entity| bits(entity.id())).collect();
            rows(&entities, &columns.iter().map(Vec::as_slice).collect::<Vec<_>>());
        }
    }

    /// The holders of one pair are a list on its target.
    pub fn holders(&self, term: &Term, rows: &mut Rows) -> Option<()> {
        let (Stored::Relation(relation), Target::Entity(target), Match::AllOf) =
            (self.stored(term.id), term.id.target(), term.matching)
        else {
            return None;
        };
        let holders = self.world.get_entity(handle(target)).map_or(Vec::new(), relation.holders);
        for holder in holders {
            let pair = self.world.get_entity(holder).ok().and_then(relation.read);
            rows(&[bits(holder)], &[bytes_of(&pair.map_or(0, |(_, value)| value))]);
        }
        Some(())
    }
}
