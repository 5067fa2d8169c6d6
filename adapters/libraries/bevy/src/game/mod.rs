//! The steps of games. A game's types are registered by descriptor, and reached by id.

mod relations;
mod systems;

use bevy_ecs::component::{ComponentCloneBehavior, ComponentDescriptor, ComponentId, StorageType};
use bevy_ecs::prelude::*;
use bevy_ecs::ptr::OwningPtr;
use ecsuite::bytemuck::TransparentWrapper;
use ecsuite::game::{
    Birth, Change, ComponentType, Descent, Game, Handles, LARGEST_WORDS, Player, Shape, Steps,
    Vec3, advance_column, sum,
};
use relations::Lineage;
use std::alloc::Layout;
use std::ffi::CStr;
use std::iter::repeat;
use std::ptr::NonNull;
use systems::Reader;

pub const STEPS: Option<Steps> =
    Steps::of::<Arena>().with_children().with_relations().offer_in_release();

#[derive(Component)]
#[repr(transparent)]
struct Position(Vec3);

#[derive(Component)]
#[repr(transparent)]
struct Velocity(Vec3);

// SAFETY: both are transparent.
unsafe impl TransparentWrapper<Vec3> for Position {}
unsafe impl TransparentWrapper<Vec3> for Velocity {}

struct Arena {
    game: &'static Game,
    world: World,
    handles: Handles<Entity>,
    ids: Vec<ComponentId>,
    /// For each shape: Position, Velocity, `ChildOf` if it is a child's, and then its types.
    bundles: Vec<Vec<ComponentId>>,
    /// Any type's value is the start of this.
    value: [u32; LARGEST_WORDS],
    movers: QueryState<(&'static mut Position, &'static Velocity)>,
    positions: QueryState<&'static Position>,
    systems: Vec<Reader>,
    lineage: Lineage,
    descent: Descent<Entity>,
}

fn register(world: &mut World, number: usize, kind: ComponentType) -> ComponentId {
    // SAFETY: words need no drop, and are Send and Sync.
    world.register_component_with_descriptor(unsafe {
        ComponentDescriptor::new_with_layout(
            format!("Type{number}"),
            if kind.churns() { StorageType::SparseSet } else { StorageType::Table },
            Layout::array::<u32>(kind.words()).expect("a type is small"),
            None,
            true,
            false,
            ComponentCloneBehavior::Default,
            None,
        )
    })
}

fn bundle(world: &mut World, ids: &[ComponentId], shape: &Shape) -> Vec<ComponentId> {
    let mover = [world.register_component::<Position>(), world.register_component::<Velocity>()];
    let link = (shape.depth() > 0).then(|| world.register_component::<ChildOf>());
    mover.into_iter().chain(link).chain(shape.types().map(|kind| ids[kind])).collect()
}

fn address<T>(value: &mut T) -> NonNull<u8> {
    NonNull::from(value).cast()
}

impl Player for Arena {
    fn open(game: &'static Game) -> Result<Self, &'static CStr> {
        let mut world = World::new();
        let (movers, positions) = (world.query(), world.query());
        let types = game.types().iter().enumerate();
        let ids: Vec<_> = types.map(|(number, &kind)| register(&mut world, number, kind)).collect();
        let systems = game.systems().iter();
        Ok(Self {
            game,
            handles: game.handles(Entity::PLACEHOLDER),
            bundles: game.shapes().iter().map(|shape| bundle(&mut world, &ids, shape)).collect(),
            value: [0; _],
            movers,
            positions,
            systems: systems.map(|system| Reader::new(&mut world, game, &ids, system)).collect(),
            lineage: Lineage::new(&mut world),
            descent: Descent::new(game),
            ids,
            world,
        })
    }

    /// A bundle is a type, so a shape that is chosen at run time is inserted into an empty entity.
    fn spawn(&mut self, shape: usize, births: &[Birth]) {
        let (ids, is_child) = (&self.bundles[shape], self.game.shapes()[shape].depth() > 0);
        if ids.len() == 2 {
            for birth in births {
                let mover = (Position(birth.position), Velocity(birth.velocity));
                self.handles[birth.entity] = self.world.spawn(mover).id();
            }
            return;
        }
        for birth in births {
            self.value[0] = birth.value;
            let (mut position, mut velocity) = (Position(birth.position), Velocity(birth.velocity));
            let mut link = is_child.then(|| ChildOf(self.handles[birth.parent]));
            let value = address(&mut self.value);
            let typed = [
                address(&mut position),
                address(&mut velocity),
                link.as_mut().map_or(value, address),
            ];
            let values = typed.into_iter().chain(repeat(value));
            let mut entity = self.world.spawn_empty();
            // SAFETY: the values are in the order of the ids, and none needs a drop.
            unsafe { entity.insert_by_ids(ids, values.map(|value| OwningPtr::new(value))) };
            self.handles[birth.entity] = entity.id();
        }
    }

    fn destroy(&mut self, _parents: bool, entities: &[u32]) {
        self.handles.of(entities).for_each(|entity| _ = self.world.despawn(entity));
    }

    fn add(&mut self, kind: usize, values: &[Change]) {
        let id = self.ids[kind];
        for change in values {
            self.value[0] = change.to;
            let mut entity = self.world.entity_mut(self.handles[change.entity]);
            // SAFETY: the id is this world's, and its type is no larger than `value`.
            unsafe { entity.insert_by_id(id, OwningPtr::new(address(&mut self.value))) };
        }
    }

    fn remove(&mut self, kind: usize, entities: &[u32]) {
        let id = self.ids[kind];
        for entity in self.handles.of(entities) {
            self.world.entity_mut(entity).remove_by_id(id);
        }
    }

    fn move_all(&mut self) -> u64 {
        let tables = self.movers.contiguous_iter_mut(&mut self.world).expect("both are in tables");
        let visits = tables.map(|(mut positions, velocities)| {
            let positions = Position::peel_slice_mut(positions.bypass_change_detection());
            advance_column(positions, Velocity::peel_slice(velocities))
        });
        visits.sum()
    }

    fn run_system(&mut self, system: usize) -> u64 {
        self.systems[system].run(&mut self.world)
    }

    fn look_up(&mut self, entities: &[u32]) -> u64 {
        let positions = self.positions.query(&self.world);
        let found = self.handles.of(entities).filter_map(|entity| positions.get(entity).ok());
        found.map(|position| sum(&position.0)).sum()
    }

    fn read(&mut self, kind: usize, entities: &[u32]) -> u64 {
        let (id, is_tag) = (self.ids[kind], self.game.types()[kind].words() == 0);
        let found = self.handles.of(entities).filter_map(|it| self.world.get_entity(it).ok());
        let values = found.filter_map(|entity| entity.get_by_id(id).ok());
        // SAFETY: any type but a tag starts with a word.
        values.map(|value| if is_tag { 1 } else { unsafe { *value.deref::<u32>() }.into() }).sum()
    }

    fn end_frame(&mut self) {
        self.world.clear_trackers();
    }
}
