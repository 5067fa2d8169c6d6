use ecsuite::Entity;

/// freecs's first handle is all zeros, so slots are counted from 1 here.
pub fn handle(entity: Entity) -> freecs::Entity {
    freecs::Entity { id: (entity as u32).wrapping_sub(1), generation: (entity >> 32) as u32 }
}

pub fn bits(entity: freecs::Entity) -> Entity {
    u64::from(entity.generation) << 32 | u64::from(entity.id + 1)
}
