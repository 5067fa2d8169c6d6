//! A game's types. Each is a storage under a dynamic resource id, so one Rust type serves all that
//! have its size.

use super::Position;
use super::filter::{Filter, Members, Term};
use ecsuite::for_words;
use ecsuite::game::{Birth, Change, ComponentType, Handles, first_word, words};
use specs::hibitset::BitSet;
use specs::shred::ResourceId;
use specs::storage::{AnyStorage, MaskedStorage};
use specs::{
    Component, DenseVecStorage, Entity, Join, NullStorage, ReadStorage, Storage, World, WorldExt,
    WriteStorage,
};
use std::marker::PhantomData;

trait Content: Component<Storage: Default> + Send + Sync {
    fn new(value: u32) -> Self;
    fn word(&self) -> u32;
}

struct Tag;

impl Component for Tag {
    type Storage = NullStorage<Self>;
}

impl Content for Tag {
    fn new(_: u32) -> Self {
        Self
    }

    fn word(&self) -> u32 {
        first_word(&[])
    }
}

struct Value<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Component for Value<WORDS> {
    type Storage = DenseVecStorage<Self>;
}

impl<const WORDS: usize> Content for Value<WORDS> {
    fn new(value: u32) -> Self {
        Self(words(value))
    }

    fn word(&self) -> u32 {
        first_word(&self.0)
    }
}

pub trait Kind {
    /// Gives the type to entities that have just been spawned.
    fn endow(&self, world: &World, handles: &Handles<Entity>, births: &[Birth]);
    fn add(&self, world: &World, handles: &Handles<Entity>, values: &[Change]);
    fn remove(&self, world: &World, handles: &Handles<Entity>, entities: &[u32]);
    fn read(&self, world: &World, handles: &Handles<Entity>, entities: &[u32]) -> u64;
    fn forget(&self, world: &World, dead: &[Entity]);
    fn members<'a>(&self, world: &'a World) -> Term<'a>;
    /// For a system that reads this type.
    fn run_system(&self, world: &World, with: &[Term], without: &[Term]) -> u64;
}

pub fn register(world: &mut World, number: u64, kind: ComponentType) -> Box<dyn Kind> {
    match kind.words() {
        0 => Stored::<Tag>::register(world, number),
        words => for_words!(words, WORDS => Stored::<Value<WORDS>>::register(world, number)),
    }
}

const REGISTERED: &str = "`open` inserts every storage";

struct Stored<T>(ResourceId, PhantomData<T>);

impl<T: Content> Stored<T> {
    fn register(world: &mut World, number: u64) -> Box<dyn Kind> {
        let id = ResourceId::new_with_dynamic_id::<MaskedStorage<T>>(number);
        world.insert_by_id(id.clone(), MaskedStorage::<T>::default());
        Box::new(Self(id, PhantomData))
    }

    fn fetch<'a>(&self, world: &'a World) -> ReadStorage<'a, T> {
        Storage::new(world.fetch(), world.try_fetch_by_id(self.0.clone()).expect(REGISTERED))
    }

    fn fetch_mut<'a>(&self, world: &'a World) -> WriteStorage<'a, T> {
        Storage::new(world.fetch(), world.try_fetch_mut_by_id(self.0.clone()).expect(REGISTERED))
    }

    fn insert(&self, world: &World, values: impl Iterator<Item = (Entity, u32)>) {
        let mut storage = self.fetch_mut(world);
        values.for_each(|(entity, value)| _ = storage.insert(entity, T::new(value)));
    }
}

impl<T: Component> Members for ReadStorage<'_, T> {
    fn bits(&self) -> &BitSet {
        self.mask()
    }
}

impl<T: Content> Kind for Stored<T> {
    fn endow(&self, world: &World, handles: &Handles<Entity>, births: &[Birth]) {
        self.insert(world, births.iter().map(|birth| (handles[birth.entity], birth.value)));
    }

    fn add(&self, world: &World, handles: &Handles<Entity>, values: &[Change]) {
        self.insert(world, values.iter().map(|change| (handles[change.entity], change.to)));
    }

    fn remove(&self, world: &World, handles: &Handles<Entity>, entities: &[u32]) {
        let mut storage = self.fetch_mut(world);
        handles.of(entities).for_each(|entity| _ = storage.remove(entity));
    }

    fn read(&self, world: &World, handles: &Handles<Entity>, entities: &[u32]) -> u64 {
        let storage = self.fetch(world);
        let values = handles.of(entities).filter_map(|entity| storage.get(entity));
        values.map(|value| u64::from(value.word())).sum()
    }

    fn forget(&self, world: &World, dead: &[Entity]) {
        let storage = world.try_fetch_mut_by_id::<MaskedStorage<T>>(self.0.clone());
        AnyStorage::drop(&mut *storage.expect(REGISTERED), dead);
    }

    fn members<'a>(&self, world: &'a World) -> Term<'a> {
        Box::new(self.fetch(world))
    }

    fn run_system(&self, world: &World, with: &[Term], without: &[Term]) -> u64 {
        let (mut positions, values) = (world.write_storage::<Position>(), self.fetch(world));
        let matches = (&mut positions, &values, Filter::<T>::joinable(with, without)).join();
        matches.map(|(position, value, _)| position.0[1] += value.word() as f32).count() as u64
    }
}
