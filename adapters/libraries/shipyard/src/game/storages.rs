//! A game's types. Each is a sparse set under a custom storage id, so one Rust type serves all that
//! have its size.

use super::filter::{Filter, each_chunk, take_leader};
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
    fn filter<'a>(&self, world: &'a World, wanted: bool) -> Filter<'a>;
    /// For a system that reads this type.
    fn run_system(&self, world: &World, filters: Vec<Filter>) -> u64;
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

    fn filter<'a>(&self, world: &'a World, wanted: bool) -> Filter<'a> {
        Filter { set: Box::new(self.view(world)), wanted }
    }

    /// The smallest storage leads, as it does in a tuple of views.
    fn run_system(&self, world: &World, mut filters: Vec<Filter>) -> u64 {
        let mut positions = world.borrow::<ViewMut<Position>>().expect(FREE);
        let values = self.view(world);
        let raise = |position: &mut Position, value: &Value<WORDS>| {
            position.0[1] += first_word(&value.0) as f32
        };
        let visits = if filters.is_empty() {
            (&mut positions, &values).iter().map(|(at, by)| raise(at, by)).count()
        } else if let Some(leader) = take_leader(&mut filters, values.len()) {
            each_chunk(&*leader.set, &filters, |chunk| {
                let raised = chunk.iter().filter_map(|&(entity, _)| {
                    values.get(entity).ok().map(|value| raise(&mut positions[entity], value))
                });
                raised.count()
            })
        } else {
            each_chunk(&values, &filters, |chunk| {
                let values = values.as_slice();
                chunk.iter().for_each(|&(it, index)| raise(&mut positions[it], &values[index]));
                chunk.len()
            })
        };
        visits as u64
    }
}
