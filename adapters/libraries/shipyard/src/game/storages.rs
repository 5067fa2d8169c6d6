//! A game's types. Each is a sparse set under a custom storage id, so one Rust type serves all that
//! have its size.

use super::{FREE, Position};
use ecsuite::for_words;
use ecsuite::game::{Birth, Change, ComponentType, Handles, first_word, words};
use shipyard::advanced::StorageId;
use shipyard::sparse_set::SparseSet;
use shipyard::track::Untracked;
use shipyard::{AddComponent, Component, Delete, EntityId, Get, IntoIter, View, ViewMut, World};

struct Value<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Component for Value<WORDS> {
    type Tracking = Untracked;
}

pub trait Kind {
    /// Gives the type to entities that have just been spawned.
    fn endow(&self, world: &World, handles: &Handles<EntityId>, births: &[Birth]);
    fn add(&self, world: &World, handles: &Handles<EntityId>, values: &[Change]);
    fn remove(&self, world: &World, handles: &Handles<EntityId>, entities: &[u32]);
    fn read(&self, world: &World, handles: &Handles<EntityId>, entities: &[u32]) -> u64;
    fn members<'a>(&self, world: &'a World) -> Filter<'a>;
    /// For a system that reads this type.
    fn run_system(&self, world: &World, with: &[Filter], without: &[Filter]) -> u64;
}

/// A tuple of views is a type, so a system's further terms are tested through this.
pub type Filter<'a> = Box<dyn Members + 'a>;

pub trait Members {
    fn count(&self) -> usize;
    fn has(&self, entity: EntityId) -> bool;
    fn at(&self, index: usize) -> Option<EntityId>;
}

impl<T: Component> Members for View<'_, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn has(&self, entity: EntityId) -> bool {
        self.contains(entity)
    }

    fn at(&self, index: usize) -> Option<EntityId> {
        self.id_at(index)
    }
}

pub fn register(world: &World, number: u64, kind: ComponentType) -> Box<dyn Kind> {
    let id = StorageId::Custom(number);
    for_words!(kind.words(), WORDS => {
        world.add_custom_storage(id, SparseSet::<Value<WORDS>>::new_custom_storage()).expect(FREE);
        Box::new(Stored::<WORDS>(id))
    })
}

struct Stored<const WORDS: usize>(StorageId);

impl<const WORDS: usize> Stored<WORDS> {
    fn view<'a>(&self, world: &'a World) -> View<'a, Value<WORDS>> {
        View::new_for_custom_storage(self.0, world.all_storages().expect(FREE)).expect(FREE)
    }

    fn view_mut<'a>(&self, world: &'a World) -> ViewMut<'a, Value<WORDS>> {
        ViewMut::new_for_custom_storage(self.0, world.all_storages().expect(FREE)).expect(FREE)
    }

    fn insert(&self, world: &World, values: impl Iterator<Item = (EntityId, u32)>) {
        let mut view = self.view_mut(world);
        values
            .for_each(|(entity, value)| view.add_component_unchecked(entity, Value(words(value))));
    }
}

impl<const WORDS: usize> Kind for Stored<WORDS> {
    fn endow(&self, world: &World, handles: &Handles<EntityId>, births: &[Birth]) {
        self.insert(world, births.iter().map(|birth| (handles[birth.entity], birth.value)));
    }

    fn add(&self, world: &World, handles: &Handles<EntityId>, values: &[Change]) {
        self.insert(world, values.iter().map(|change| (handles[change.entity], change.to)));
    }

    fn remove(&self, world: &World, handles: &Handles<EntityId>, entities: &[u32]) {
        let mut view = self.view_mut(world);
        handles.of(entities).for_each(|entity| _ = view.delete(entity));
    }

    fn read(&self, world: &World, handles: &Handles<EntityId>, entities: &[u32]) -> u64 {
        let view = self.view(world);
        let values = handles.of(entities).filter_map(|entity| view.get(entity).ok());
        values.map(|value| u64::from(first_word(&value.0))).sum()
    }

    fn members<'a>(&self, world: &'a World) -> Filter<'a> {
        Box::new(self.view(world))
    }

    /// The smallest storage leads, as it does in a tuple of views.
    fn run_system(&self, world: &World, with: &[Filter], without: &[Filter]) -> u64 {
        let mut positions = world.borrow::<ViewMut<Position>>().expect(FREE);
        let values = self.view(world);
        let raise = |position: &mut Position, value: &Value<WORDS>| {
            position.0[1] += first_word(&value.0) as f32
        };
        let passes = |entity, leader: Option<usize>| {
            let mut followers = with.iter().enumerate().filter(|&(place, _)| Some(place) != leader);
            followers.all(|(_, set)| set.has(entity)) && !without.iter().any(|set| set.has(entity))
        };
        let smallest = (0..with.len()).min_by_key(|&place| with[place].count());
        let visits = match smallest.filter(|&place| with[place].count() < values.len()) {
            Some(leader) => (0..)
                .map_while(|index| with[leader].at(index))
                .filter(|&entity| passes(entity, Some(leader)))
                .filter_map(|entity| {
                    let (mut position, value) = (&mut positions, &values).get(entity).ok()?;
                    raise(&mut position, value);
                    Some(())
                })
                .count(),
            None if with.is_empty() && without.is_empty() => {
                (&mut positions, &values).iter().map(|(at, value)| raise(at, value)).count()
            }
            None => (&mut positions, &values)
                .iter()
                .with_id()
                .filter(|&(entity, _)| passes(entity, None))
                .map(|(_, (position, value))| raise(position, value))
                .count(),
        };
        visits as u64
    }
}
