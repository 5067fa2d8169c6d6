//! Bundles of a game's types. Unlike an `EntityBuilder`, they have a key, by which hecs remembers
//! their archetype as it does a tuple's.

use super::relations::Parent;
use super::slots::{Kind, distinct_id};
use super::{Position, Velocity};
use ecsuite::game::{Birth, LARGEST_WORDS, Shape};
use hecs::{DynamicBundle, Entity, TypeInfo};
use std::any::TypeId;
use std::mem::offset_of;
use std::ptr::from_mut;

/// The values of the next bundle.
pub struct Staged {
    position: Position,
    velocity: Velocity,
    parent: Parent,
    /// Any type's value is the start of this.
    value: [u32; LARGEST_WORDS],
}

impl Default for Staged {
    fn default() -> Self {
        Self {
            position: Position([0.0; 3]),
            velocity: Velocity([0.0; 3]),
            parent: Parent(Entity::DANGLING),
            value: [0; LARGEST_WORDS],
        }
    }
}

impl Staged {
    #[inline]
    pub fn value<'a>(&'a mut self, parts: &'a Parts, value: u32) -> impl DynamicBundle {
        self.value[0] = value;
        Bundle(parts, self)
    }

    #[inline]
    pub fn newborn<'a>(
        &'a mut self,
        parts: &'a Parts,
        birth: &Birth,
        parent: Option<Entity>,
    ) -> impl DynamicBundle + use<'a> {
        (self.position.0, self.velocity.0) = (birth.position, birth.velocity);
        self.parent.0 = parent.unwrap_or(Entity::DANGLING);
        self.value(parts, birth.value)
    }
}

/// The types of a bundle, in hecs's order, each with the offset of its value in `Staged`.
pub struct Parts {
    key: Option<TypeId>,
    ids: Vec<TypeId>,
    fields: Vec<(TypeInfo, usize)>,
}

impl Parts {
    fn new(key: Option<TypeId>, mut fields: Vec<(TypeInfo, usize)>) -> Self {
        fields.sort_unstable();
        Self { key, ids: fields.iter().map(|(info, _)| info.id()).collect(), fields }
    }

    pub fn of_one(kind: &Kind) -> Self {
        Self::new(Some(kind.info.id()), vec![(kind.info, offset_of!(Staged, value))])
    }

    /// hecs keeps the keys of spawns apart from those of inserts, so the two may share ids.
    pub fn of_shape(number: usize, shape: &Shape, kinds: &[Kind]) -> Self {
        let mut fields = vec![
            (TypeInfo::of::<Position>(), offset_of!(Staged, position)),
            (TypeInfo::of::<Velocity>(), offset_of!(Staged, velocity)),
        ];
        if shape.depth() > 0 {
            fields.push((TypeInfo::of::<Parent>(), offset_of!(Staged, parent)));
        }
        fields.extend(shape.types().map(|kind| (kinds[kind].info, offset_of!(Staged, value))));
        Self::new(distinct_id(number), fields)
    }
}

struct Bundle<'a>(&'a Parts, &'a mut Staged);

// SAFETY: the types are sorted, each offset has a value of its type, and none needs a drop.
unsafe impl DynamicBundle for Bundle<'_> {
    fn key(&self) -> Option<TypeId> {
        self.0.key
    }

    fn with_ids<T>(&self, take: impl FnOnce(&[TypeId]) -> T) -> T {
        take(&self.0.ids)
    }

    fn type_info(&self) -> Vec<TypeInfo> {
        self.0.fields.iter().map(|&(info, _)| info).collect()
    }

    unsafe fn put(self, mut store: impl FnMut(*mut u8, TypeInfo)) {
        let staged = from_mut(self.1).cast::<u8>();
        self.0.fields.iter().for_each(|&(info, offset)| store(unsafe { staged.add(offset) }, info));
    }
}
