//! Queries, built at run time with `QueryBuilder`.

use crate::{Bevy, Stored, bits, bytes_at, handle};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryBuilder, QueryData, QueryFilter};
use bevy_ecs::resource::IsResource;
use bevy_ecs::world::{FilteredEntityMut, FilteredEntityRef};
use ecsuite::catalogue::is_owning;
use ecsuite::{Answer, Match, Rows, Status, Target, Term, Value};

pub struct Built {
    state: QueryState<FilteredEntityRef<'static, 'static>>,
    terms: Vec<Term>,
}

/// One term, or an any-of group.
pub enum Filter {
    With(ComponentId),
    Without(ComponentId),
    AnyOf(Vec<ComponentId>),
}

pub fn add_filters<D: QueryData, F: QueryFilter>(
    builder: &mut QueryBuilder<D, F>,
    filters: &[Filter],
) {
    builder.without::<IsResource>();
    for filter in filters {
        match filter {
            Filter::With(id) => builder.with_id(*id),
            Filter::Without(id) => builder.without_id(*id),
            Filter::AnyOf(ids) => builder.or(|any| ids.iter().for_each(|&id| _ = any.with_id(id))),
        };
    }
}

impl Bevy {
    /// A query can ask for a relationship, but not for its target.
    pub fn filters(&self, terms: &[Term]) -> Answer<Vec<Filter>> {
        if terms.iter().any(|term| matches!(term.id.target(), Target::Entity(_))) {
            return Err(Status::Unsupported);
        }
        let id_of = |term: &Term| self.types.of(term.id).id();
        let same_group = |a: &Term, b: &Term| {
            a.matching == Match::AnyOf && b.matching == Match::AnyOf && a.group == b.group
        };
        let filter_of = |group: &[Term]| match group[0].matching {
            Match::NoneOf => Filter::Without(id_of(&group[0])),
            Match::AnyOf => Filter::AnyOf(group.iter().map(id_of).collect()),
            _ => Filter::With(id_of(&group[0])),
        };
        Ok(terms.chunk_by(same_group).map(filter_of).collect())
    }

    pub fn build(&mut self, terms: &[Term]) -> Answer<Built> {
        let filters = self.filters(terms)?;
        let mut builder = QueryBuilder::<FilteredEntityRef>::new(&mut self.world);
        add_filters(&mut builder, &filters);
        for filter in filters {
            if let Filter::With(id) = filter {
                builder.ref_id(id);
            }
        }
        Ok(Built { state: builder.build(), terms: terms.to_vec() })
    }

    /// Writes through a query: to its one match that is named, or else to all. A relationship cannot be
    /// borrowed mutably.
    pub fn write(&mut self, value: Value, terms: &[Term], named: Option<Entity>) -> Answer {
        let (Stored::Component(kind), false) =
            (self.types.of(value.id), is_owning(value.id.number))
        else {
            return Err(Status::Unsupported);
        };
        let filters = self.filters(terms)?;
        let mut builder = QueryBuilder::<FilteredEntityMut>::new(&mut self.world);
        add_filters(&mut builder, &filters);
        let mut query = builder.mut_id(kind.id).build();
        let write = |mut entity: FilteredEntityMut| {
            let cell = entity.get_mut_by_id(kind.id).expect("the query asks for it").into_inner();
            // SAFETY: both are values of this kind, which is plain bytes.
            unsafe { cell.as_ptr().copy_from(value.data.as_ptr(), kind.size) }
        };
        match named {
            Some(entity) => write(query.get_mut(&mut self.world, entity).or(Err(Status::Absent))?),
            None => query.iter_mut(&mut self.world).for_each(write),
        }
        Ok(())
    }

    /// A run is the rows that come one after another from one table. Observers are left out
    /// here, since a filter on that sparse set would keep every query from going table by table.
    pub fn run(&self, query: &mut Built, rows: &mut Rows) {
        let matches: Vec<_> =
            query.state.iter(&self.world).filter(|entity| !entity.contains::<Observer>()).collect();
        for run in matches.chunk_by(|a, b| a.location().table_id == b.location().table_id) {
            let column_of = |term: &Term| match self.types.of(term.id) {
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
            (self.types.of(term.id), term.id.target(), term.matching)
        else {
            return None;
        };
        let holders = self.world.get_entity(handle(target)).map_or(Vec::new(), relation.holders);
        for holder in holders {
            let pair = self.world.get_entity(holder).ok().and_then(relation.read);
            rows(&[bits(holder)], &[pair.map_or(&[], |(_, value)| value)]);
        }
        Some(())
    }
}
