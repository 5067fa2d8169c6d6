//! A game's types. One Rust type serves all that have its size, since a registry is public data.

use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::for_words;
use ecsuite::game::{ComponentType, Game, Handles, Vec3, first_word, words};
use freecs::Entity;
use freecs::dynamic::{
    ComponentInfo, ComponentKey, ComponentRegistry, DynComponentArrays, DynEcs, DynWorld,
};
use std::rc::Rc;

/// The world of the group that has Position.
pub const CORE: usize = 0;

/// Registers a new component, even if another has this Rust type.
pub fn declare<T: Send + Sync + Default + 'static>(world: &mut DynWorld) -> ComponentKey<T> {
    let (mut scratch, registry) = (ComponentRegistry::new(), &mut world.registry);
    let mut key = scratch.register::<T>();
    key.component_index = registry.components.len() as u32;
    key.mask = 1 << key.component_index;
    key.registry_id = registry.registry_id;
    registry.components.push(ComponentInfo { mask: key.mask, ..scratch.components[0] });
    key
}

#[repr(transparent)]
struct Value<const WORDS: usize>([u32; WORDS]);

// SAFETY: it is transparent.
unsafe impl<const WORDS: usize> TransparentWrapper<[u32; WORDS]> for Value<WORDS> {}

impl<const WORDS: usize> Default for Value<WORDS> {
    fn default() -> Self {
        Self([0; WORDS])
    }
}

/// The calls that need a component's Rust type.
pub trait Keyed {
    fn set(&self, world: &mut DynWorld, entity: Entity, value: u32);
    fn word_of(&self, world: &DynWorld, entity: Entity) -> Option<u32>;
    fn read(&self, world: &DynWorld, handles: &Handles<Entity>, entities: &[u32]) -> u64;
    fn column<'a>(&self, table: &'a DynComponentArrays) -> Words<'a>;
    /// For a table of the core world.
    fn columns<'a>(
        &self,
        table: &'a mut DynComponentArrays,
        position: ComponentKey<Vec3>,
    ) -> (&'a mut [Vec3], Words<'a>);
}

/// A column of any size.
pub struct Words<'a> {
    all: &'a [u32],
    stride: usize,
}

impl<'a> Words<'a> {
    fn of<const WORDS: usize>(values: &'a [Value<WORDS>]) -> Self {
        match WORDS {
            0 => Self { all: &[1], stride: 0 },
            _ => Self { all: Value::peel_slice(values).as_flattened(), stride: WORDS },
        }
    }

    /// Every row of a tag reads the same 1.
    #[inline(always)]
    pub fn first_of(&self, row: usize) -> u32 {
        self.all[row * self.stride]
    }
}

impl<const WORDS: usize> Keyed for ComponentKey<Value<WORDS>> {
    fn set(&self, world: &mut DynWorld, entity: Entity, value: u32) {
        world.set_keyed(*self, entity, Value(words(value)));
    }

    fn word_of(&self, world: &DynWorld, entity: Entity) -> Option<u32> {
        world.get_keyed(*self, entity).map(|value| first_word(&value.0))
    }

    fn read(&self, world: &DynWorld, handles: &Handles<Entity>, entities: &[u32]) -> u64 {
        handles.of(entities).filter_map(|entity| self.word_of(world, entity)).map(u64::from).sum()
    }

    fn column<'a>(&self, table: &'a DynComponentArrays) -> Words<'a> {
        Words::of(table.column(*self))
    }

    fn columns<'a>(
        &self,
        table: &'a mut DynComponentArrays,
        position: ComponentKey<Vec3>,
    ) -> (&'a mut [Vec3], Words<'a>) {
        let (positions, values) = table.columns_pair(position, *self);
        (positions, Words::of(values))
    }
}

#[derive(Clone)]
pub enum Kind {
    /// One of the group's sparse sets, which are for markers that come and go.
    Tag(usize),
    Component {
        world: usize,
        mask: u64,
        key: Rc<dyn Keyed>,
    },
}

/// The core world is filled first with the types that systems filter by, and that are toggled.
pub fn register(ecs: &mut DynEcs, game: &Game) -> Vec<Kind> {
    let mut is_busy: Vec<_> = game.types().iter().map(|kind| kind.is_toggled()).collect();
    let filters = game.systems().iter().flat_map(|system| system.with().chain(system.without()));
    filters.for_each(|kind| is_busy[kind] = true);
    let (busy, quiet): (Vec<_>, Vec<_>) = (0..is_busy.len()).partition(|&kind| is_busy[kind]);
    let mut kinds = vec![None; is_busy.len()];
    for number in busy.into_iter().chain(quiet) {
        kinds[number] = Some(Kind::register(ecs, game.types()[number]));
    }
    kinds.into_iter().flatten().collect()
}

impl Kind {
    fn register(ecs: &mut DynEcs, kind: ComponentType) -> Self {
        if kind.words() == 0 && (kind.is_toggled() || kind.churns()) {
            return Self::Tag(ecs.register_tag());
        }
        let with_room = ecs.worlds.iter().position(|world| world.remaining_bits() > 0);
        let world = with_room.unwrap_or_else(|| ecs.add_world(ComponentRegistry::new()));
        for_words!(kind.words(), WORDS => {
            let key = declare::<Value<WORDS>>(&mut ecs.worlds[world]);
            Self::Component { world, mask: key.mask, key: Rc::new(key) }
        })
    }

    /// 0 if it is no component of that world.
    pub fn mask_in(&self, member: usize) -> u64 {
        match *self {
            Self::Component { world, mask, .. } if world == member => mask,
            _ => 0,
        }
    }

    #[inline]
    pub fn set(&self, ecs: &mut DynEcs, entity: Entity, value: u32) {
        match self {
            Self::Tag(tag) => ecs.add_tag(*tag, entity),
            Self::Component { world, key, .. } => key.set(&mut ecs.worlds[*world], entity, value),
        }
    }

    #[inline]
    pub fn remove(&self, ecs: &mut DynEcs, entity: Entity) {
        match *self {
            Self::Tag(tag) => ecs.remove_tag(tag, entity),
            Self::Component { world, mask, .. } => {
                ecs.worlds[world].remove_components(entity, mask)
            }
        };
    }

    pub fn read(&self, ecs: &DynEcs, handles: &Handles<Entity>, entities: &[u32]) -> u64 {
        match self {
            Self::Tag(tag) => {
                handles.of(entities).filter(|&it| ecs.has_tag(*tag, it)).count() as u64
            }
            Self::Component { world, key, .. } => key.read(&ecs.worlds[*world], handles, entities),
        }
    }
}
