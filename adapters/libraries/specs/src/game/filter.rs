//! A system's further terms, as one bit set to join with. A tuple of storages combines their masks
//! in the same way, a word at a time, but is a type.

use specs::hibitset::{BitSet, BitSetAll, BitSetAnd, BitSetLike};
use std::marker::PhantomData;

/// A storage that has been fetched for its mask.
pub trait Members {
    fn bits(&self) -> &BitSet;
}

pub type Term<'a> = Box<dyn Members + 'a>;

/// `Reads` gives each join an iterator of its own, which rustc inlines since it has one caller.
pub struct Filter<'a, Reads> {
    with: &'a [Term<'a>],
    without: &'a [Term<'a>],
    reads: PhantomData<Reads>,
}

impl<'a, Reads> Filter<'a, Reads> {
    /// A bit set is joinable only inside one of hibitset's own.
    pub fn joinable(with: &'a [Term], without: &'a [Term]) -> BitSetAnd<Self, BitSetAll> {
        BitSetAnd(Self { with, without, reads: PhantomData }, BitSetAll)
    }

    fn in_all(&self, word: impl Fn(&BitSet) -> usize) -> usize {
        self.with.iter().fold(usize::MAX, |all, set| all & word(set.bits()))
    }
}

/// A set that is left out says nothing above the lowest layer.
impl<Reads> BitSetLike for Filter<'_, Reads> {
    fn layer3(&self) -> usize {
        self.in_all(BitSet::layer3)
    }

    fn layer2(&self, index: usize) -> usize {
        self.in_all(|set| set.layer2(index))
    }

    fn layer1(&self, index: usize) -> usize {
        self.in_all(|set| set.layer1(index))
    }

    fn layer0(&self, index: usize) -> usize {
        let wanted = self.in_all(|set| set.layer0(index));
        self.without.iter().fold(wanted, |rest, set| rest & !set.bits().layer0(index))
    }

    fn contains(&self, id: u32) -> bool {
        self.with.iter().all(|set| set.bits().contains(id))
            && !self.without.iter().any(|set| set.bits().contains(id))
    }
}
