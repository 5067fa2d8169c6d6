//! A system's further terms. A tuple of views is a type, so these go through a trait object, a
//! chunk of entities at a time: a call for each would double the cost of a system.

use shipyard::{Component, EntityId, View};
use std::ops::Range;

const CHUNK: usize = 256;

/// An entity, and its index in the storage that leads.
pub type Candidate = (EntityId, usize);

pub trait Members {
    fn count(&self) -> usize;
    fn list(&self, indexes: Range<usize>, candidates: &mut Vec<Candidate>);
    fn sift(&self, wanted: bool, candidates: &mut Vec<Candidate>);
}

impl<T: Component> Members for View<'_, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn list(&self, indexes: Range<usize>, candidates: &mut Vec<Candidate>) {
        let indexes = indexes.start..indexes.end.min(self.len());
        candidates.extend(indexes.map(|index| (self.id_at(index).unwrap_or_default(), index)));
    }

    fn sift(&self, wanted: bool, candidates: &mut Vec<Candidate>) {
        let set = &**self;
        candidates.retain(|&(entity, _)| set.contains(entity) == wanted);
    }
}

pub struct Filter<'a> {
    pub set: Box<dyn Members + 'a>,
    /// Whether a match has the type, or lacks it.
    pub wanted: bool,
}

/// Takes out the smallest set that is wanted, if it has fewer members than `limit`.
pub fn take_leader<'a>(filters: &mut Vec<Filter<'a>>, limit: usize) -> Option<Filter<'a>> {
    let wanted = filters.iter().enumerate().filter(|(_, filter)| filter.wanted);
    let (count, place) = wanted.map(|(place, filter)| (filter.set.count(), place)).min()?;
    (count < limit).then(|| filters.remove(place))
}

/// Sums `visit` over chunks of the leader's members that pass every filter.
pub fn each_chunk(
    leader: &dyn Members,
    filters: &[Filter],
    mut visit: impl FnMut(&[Candidate]) -> usize,
) -> usize {
    let mut candidates = Vec::new();
    let visits = (0..leader.count()).step_by(CHUNK).map(|first| {
        candidates.clear();
        leader.list(first..first + CHUNK, &mut candidates);
        filters.iter().for_each(|filter| filter.set.sift(filter.wanted, &mut candidates));
        visit(&candidates)
    });
    visits.sum()
}
