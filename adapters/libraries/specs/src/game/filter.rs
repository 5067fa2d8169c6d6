//! A system's further terms, as one bit set to join with. A tuple of storages combines their masks
//! in the same way, a word at a time, but is a type.

use specs::hibitset::{BitSet, BitSetLike};

/// A storage that has been fetched for its mask.
pub trait Members {
    fn bits(&self) -> &BitSet;
}

pub struct Filter<'a> {
    with: Vec<Box<dyn Members + 'a>>,
    without: Vec<Box<dyn Members + 'a>>,
}

impl<'a> Filter<'a> {
    /// None if there are no terms.
    pub fn new(
        with: impl Iterator<Item = Box<dyn Members + 'a>>,
        without: impl Iterator<Item = Box<dyn Members + 'a>>,
    ) -> Option<Self> {
        let (with, without): (Vec<_>, Vec<_>) = (with.collect(), without.collect());
        (with.len() + without.len() > 0).then_some(Self { with, without })
    }

    fn in_all(&self, word: impl Fn(&BitSet) -> usize) -> usize {
        self.with.iter().fold(usize::MAX, |all, set| all & word(set.bits()))
    }
}

/// A set that is left out says nothing above the lowest layer.
impl BitSetLike for Filter<'_> {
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
