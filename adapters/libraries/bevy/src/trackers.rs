//! Trackers. Each is the state of a system: its query with `Added` or `Changed`, or its place in the
//! messages that `RemovedComponents` reads.

use crate::kinds::Kind;
use crate::queries::{Filter, add_filters};
use crate::{Bevy, Stored};
use bevy_ecs::component::ComponentId;
use bevy_ecs::lifecycle::RemovedComponentEntity;
use bevy_ecs::message::MessageCursor;
use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryBuilder, QueryFilter};
use bevy_ecs::system::QueryParamBuilder;
use ecsuite::{Answer, Change, Id, Status, Term};

pub type Tracker = Box<dyn FnMut(&World) -> Vec<Entity>>;
pub type MakeTracker = fn(&mut World, &[Filter]) -> Tracker;

pub fn by_filter<F: QueryFilter + 'static>(world: &mut World, filters: &[Filter]) -> Tracker {
    let query = QueryParamBuilder::new::<Entity, F>(|builder| add_filters(builder, filters));
    let mut state = query.build_state(world);
    Box::new(move |world| state.get(world).expect("a query is always valid").iter().collect())
}

fn of_removals(world: &mut World, id: ComponentId, filters: &[Filter]) -> Tracker {
    let mut matching = (!filters.is_empty()).then(|| {
        let mut builder = QueryBuilder::<Entity>::new(world);
        add_filters(&mut builder, filters);
        builder.build()
    });
    let mut cursor = MessageCursor::<RemovedComponentEntity>::default();
    Box::new(move |world| {
        let Some(messages) = world.removed_components().get(id) else { return Vec::new() };
        let mut losers: Vec<Entity> = cursor.read(messages).cloned().map(Into::into).collect();
        // There is a message for each loss.
        losers.sort();
        losers.dedup();
        if let Some(matching) = &mut matching {
            losers.retain(|&entity| matching.get(world, entity).is_ok());
        }
        losers
    })
}

impl Bevy {
    /// A filter takes a type, and cannot ask for a relationship's target.
    pub fn tracker(&mut self, change: Change, id: Id, terms: &[Term]) -> Answer<Tracker> {
        let filters = self.filters(terms)?;
        let make = match (change, self.types.of(id)) {
            (Change::Removed, Stored::Component(kind)) => {
                return Ok(of_removals(&mut self.world, kind.id, &filters));
            }
            (Change::Added, Stored::Component(Kind { typed: Some(typed), .. })) => {
                typed.track_added
            }
            (Change::Changed, Stored::Component(Kind { typed: Some(typed), .. })) => {
                typed.track_changed
            }
            (Change::Children, Stored::Relation(relation)) => relation.track_holders,
            _ => return Err(Status::Unsupported),
        };
        Ok(make(&mut self.world, &filters))
    }
}
