//! The catalogue's relations as bevy's relationships: a component on the holder that names its one
//! target, and a list of holders on that target.

use crate::parts::Part;
use crate::trackers::{MakeTracker, by_filter};
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use ecsuite::catalogue::{self, Content};
use ecsuite::{Owned, Value};

/// A target, and the bytes of the value.
pub type Pair<'a> = (Entity, &'a [u8]);

#[derive(Clone, Copy)]
pub struct Relation {
    pub id: ComponentId,
    /// Of the list on a target.
    pub holders_id: ComponentId,
    pub insert: fn(&mut EntityWorldMut, Entity, Value),
    pub defer_insert: fn(&mut EntityCommands, Entity, Value),
    pub part: fn(ComponentId, Entity, Value) -> Part,
    pub read: fn(EntityRef<'_>) -> Option<Pair<'_>>,
    pub holders: fn(EntityRef) -> Vec<Entity>,
    pub detach: fn(&mut EntityWorldMut, Entity),
    pub despawn_holders: fn(&mut EntityWorldMut),
    /// Puts a holder at an index of the target's list. `insert_child` is this call on `ChildOf`.
    pub place: fn(&mut EntityWorldMut, usize, Entity),
    /// None if the root is in a cycle, where bevy's iterator is documented not to end.
    pub descendants: fn(&mut World, Entity) -> Option<Vec<Entity>>,
    pub track_holders: MakeTracker,
}

fn descendants<Holders: RelationshipTarget>(
    world: &mut World,
    root: Entity,
) -> Option<Vec<Entity>> {
    let mut lists = world.query::<&Holders>();
    let lists = lists.query(world);
    lists.iter_descendants::<Holders>(root).map(|below| (below != root).then_some(below)).collect()
}

macro_rules! relations {
    ($($number:ident: $relation:ident($value:ty), $holders:ident in $storage:tt $(, $linked:ident)?;)*) => {
        $(
            #[derive(Component)]
            #[component(storage = $storage)]
            #[relationship(relationship_target = $holders, allow_self_referential)]
            struct $relation {
                #[relationship]
                target: Entity,
                value: $value,
            }

            impl $relation {
                fn new(target: Entity, value: Value) -> Self {
                    Self { target, value: Content::read(&value, 0) }
                }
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
                        insert: |entity, target, value| _ = entity.insert($relation::new(target, value)),
                        defer_insert: |entity, target, value| {
                            entity.try_insert($relation::new(target, value));
                        },
                        // SAFETY: it is given the id above.
                        part: |id, target, value| unsafe {
                            Part::new(id, $relation::new(target, value))
                        },
                        read: |entity| {
                            entity.get().map(|pair: &$relation| (pair.target, pair.value.as_bytes()))
                        },
                        holders: |target| {
                            target.get().map_or(Vec::new(), |holders: &$holders| holders.0.clone())
                        },
                        detach: |target, holder| _ = target.remove_related::<$relation>(&[holder]),
                        despawn_holders: |target| _ = target.despawn_related::<$holders>(),
                        place: |target, index, holder| {
                            target.insert_related::<$relation>(index, &[holder]);
                        },
                        descendants: descendants::<$holders>,
                        track_holders: by_filter::<Changed<$holders>>,
                    }),)*
                    _ => None,
                }
            }
        }
    };
}

relations! {
    LIKES: Likes(()), LikedBy in "Table";
    EATS: Eats(()), EatenBy in "Table";
    OWES: Owes(i32), OwedBy in "Table";
    DOCKED_AT: DockedAt(()), Docked in "Table";
    PART_OF: PartOf(()), Parts in "Table", linked_spawn;
    CHILD_OF: Parent(()), Offspring in "Table", linked_spawn;
    POOL_LIKES: PoolLikes(()), PoolLikedBy in "SparseSet";
    POOL_OWES: PoolOwes(i32), PoolOwedBy in "SparseSet";
    POOL_CHILD_OF: PoolParent(()), PoolOffspring in "SparseSet", linked_spawn;
    KEEPS: Keeps(Owned), KeptBy in "Table";
    POOL_KEEPS: PoolKeeps(Owned), PoolKeptBy in "SparseSet";
}
