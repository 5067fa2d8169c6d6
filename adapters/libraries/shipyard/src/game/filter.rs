//! A system's further terms. A tuple of views is a type, so these are tested one by one.

use super::storages::Value;
use ecsuite::for_words;
use shipyard::sparse_set::SparseSet;
use shipyard::{EntityId, View};
use std::ptr::from_ref;

trait Borrowed {}

impl<T> Borrowed for T {}

/// A call through a trait object would double the cost of a test. `for_words` costs next to
/// nothing, since its arms compile to the same code.
pub struct Filter<'a> {
    set: *const (),
    words: usize,
    /// Whether a match has the type, or lacks it.
    wanted: bool,
    _view: Box<dyn Borrowed + 'a>,
}

/// Calls a method of a filter's sparse set.
macro_rules! ask {
    ($filter:ident.$method:ident($($argument:expr)?)) => {
        // SAFETY: the set has this type, and the view keeps it borrowed.
        for_words!($filter.words, WORDS => {
            unsafe { &*$filter.set.cast::<SparseSet<Value<WORDS>>>() }.$method($($argument)?)
        })
    };
}

impl<'a> Filter<'a> {
    pub fn new<const WORDS: usize>(view: View<'a, Value<WORDS>>, wanted: bool) -> Self {
        let set = from_ref::<SparseSet<_>>(&view).cast();
        Self { set, words: WORDS, wanted, _view: Box::new(view) }
    }

    /// Takes out the smallest set that is wanted, if it has fewer members than `limit`.
    pub fn take_leader(filters: &mut Vec<Self>, limit: usize) -> Option<Self> {
        let wanted = filters.iter().enumerate().filter(|(_, filter)| filter.wanted);
        let (count, place) = wanted.map(|(place, filter)| (ask!(filter.len()), place)).min()?;
        (count < limit).then(|| filters.remove(place))
    }

    #[inline]
    pub fn members(&self) -> impl Iterator<Item = EntityId> {
        (0..).map_while(|index| ask!(self.id_at(index)))
    }

    #[inline(always)]
    pub fn passes(&self, entity: EntityId) -> bool {
        ask!(self.contains(entity)) == self.wanted
    }
}
