//! Several components in one insert. A bundle is a type, so those that are chosen at run time go by id.

use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::EntityWorldMut;
use bevy_ecs::ptr::OwningPtr;
use std::mem::ManuallyDrop;
use std::ptr::NonNull;

/// A value that is made and not yet stored.
pub struct Part {
    id: ComponentId,
    value: Box<dyn Send>,
}

impl Part {
    /// # Safety
    ///
    /// In the world that takes the part, the id must be that of the value's type.
    pub unsafe fn new(id: ComponentId, value: impl Send + 'static) -> Self {
        Self { id, value: Box::new(value) }
    }
}

/// A later part replaces an earlier one of the same component, which a bundle cannot hold twice.
pub fn insert_parts(entity: &mut EntityWorldMut, parts: Vec<Part>) {
    let (mut ids, mut values) = (Vec::new(), Vec::new());
    for Part { id, value } in parts.into_iter().rev() {
        if !ids.contains(&id) {
            ids.insert(0, id);
            // SAFETY: `ManuallyDrop` has the layout of what it wraps.
            values.insert(0, unsafe {
                Box::from_raw(Box::into_raw(value) as *mut ManuallyDrop<dyn Send>)
            });
        }
    }
    // SAFETY: each value has its id's type, and is dropped by bevy alone.
    unsafe {
        let owned =
            values.iter_mut().map(|value| OwningPtr::new(NonNull::from(&mut **value).cast()));
        entity.insert_by_ids(&ids, owned);
    }
}
