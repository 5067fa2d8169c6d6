//! The catalogue's relations as bevy's relationships: a component on the holder that names its one
//! target, and a list of holders on that target.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use ecsuite::catalogue;

#[derive(Clone, Copy)]
pub struct Relation {
    pub id: ComponentId,
    /// Of the list on a target.
    pub holders_id: ComponentId,
    /// The number is the value of an Owes pair, and means nothing for the others.
    pub insert: fn(&mut EntityWorldMut, Entity, i32),
    pub defer_insert: fn(&mut EntityCommands, Entity, i32),
    pub read: fn(EntityRef) -> Option<(Entity, i32)>,
    pub holders: fn(EntityRef) -> Vec<Entity>,
    pub detach: fn(&mut EntityWorldMut, Entity),
    pub despawn_holders: fn(&mut EntityWorldMut),
}

macro_rules! relations {
    ($($number:ident: $relation:ident, $holders:ident in $storage:tt $(, $linked:ident)?;)*) => {
        $(
            #[derive(Component)]
            #[component(storage = $storage)]
            #[relationship(relationship_target = $holders, allow_self_referential)]
            struct $relation {
                #[relationship]
                target: Entity,
                value: i32,
            }

            #[derive(Component)]
            #[component(storage = $storage)]
            #[relationship_target(relationship = $relation $(, $linked)?)]
            struct $holders(Vec<Entity>);
        )*

        impl Relation {
            pub fn register(world: &mut World, number: u32) -> Option<Self> {
                match number {
                    $(catalogue::$number => Some(Self {
                        id: world.register_component::<$relation>(),
                        holders_id: world.register_component::<$holders>(),
                        insert: |entity, target, value| _ = entity.insert($relation { target, value }),
                        defer_insert: |entity, target, value| {
                            entity.try_insert($relation { target, value });
                        },
                        read: |entity| entity.get().map(|pair: &$relation| (pair.target, pair.value)),
                        holders: |target| {
                            target.get().map_or(Vec::new(), |holders: &$holders| holders.0.clone())
                        },
                        detach: |target, holder| _ = target.remove_related::<$relation>(&[holder]),
                        despawn_holders: |target| _ = target.despawn_related::<$holders>(),
                    }),)*
                    _ => None,
                }
            }
        }
    };
}

relations! {
    LIKES: Likes, LikedBy in "Table";
    EATS: Eats, EatenBy in "Table";
    OWES: Owes, OwedBy in "Table";
    DOCKED_AT: DockedAt, Docked in "Table";
    PART_OF: PartOf, Parts in "Table", linked_spawn;
    CHILD_OF: Parent, Offspring in "Table", linked_spawn;
    POOL_LIKES: PoolLikes, PoolLikedBy in "SparseSet";
    POOL_OWES: PoolOwes, PoolOwedBy in "SparseSet";
    POOL_CHILD_OF: PoolParent, PoolOffspring in "SparseSet", linked_spawn;
}
