//! bevy_ecs 0.16.0, with as much as the cases on children need: A to H, and its own `ChildOf`.

use bevy_ecs::prelude::{ChildOf, Children, Component, EntityRef, EntityWorldMut, World};
use ecsuite::catalogue::{self, CHILD_OF};
use ecsuite::{Answer, Config, Declaration, Entity, Id, Rows, Status, Target, Term, Type, Value};

ecsuite::export!(OldBevy);

type Handle = bevy_ecs::entity::Entity;

struct OldBevy(World);

#[derive(Component)]
struct Cell<const NUMBER: u32>(i32);

/// Evaluates the body with `Letter` as the id's component.
macro_rules! with_letter {
    ($id:expr, $body:expr) => {
        with_letter!($id, $body, A B C D E F G H)
    };
    ($id:expr, $body:expr, $($name:ident)*) => {
        match $id.number {
            $(catalogue::$name => {
                type Letter = Cell<{ catalogue::$name }>;
                Ok($body)
            })*
            _ => Err(Status::Unsupported),
        }
    };
}

fn handle(entity: Entity) -> Handle {
    Handle::try_from_bits(entity).unwrap_or(Handle::PLACEHOLDER)
}

fn parent_in(pair: Id) -> Answer<Entity> {
    let Target::Entity(parent) = pair.target() else { return Err(Status::Unsupported) };
    Ok(parent)
}

impl OldBevy {
    fn entity(&self, entity: Entity) -> Answer<EntityRef<'_>> {
        self.0.get_entity(handle(entity)).or(Err(Status::Dead))
    }

    fn entity_mut(&mut self, entity: Entity) -> Answer<EntityWorldMut<'_>> {
        self.0.get_entity_mut(handle(entity)).or(Err(Status::Dead))
    }
}

impl ecsuite::World for OldBevy {
    const NAME: &str = "bevy_ecs";
    const VERSION: &str = ecsuite::version_of!("bevy_ecs");
    const FEATURES: &[&str] = &["add", "pairs", "children", "place"];
    const DECLARATIONS: &[Declaration] = &[
        Declaration::new("add-existing", "overwrites", "EntityWorldMut::insert replaces a value"),
        Declaration::new("dead-destroy", "error", "World::try_despawn gives an error"),
        Declaration::new("stale-target", "undefined", "Relationship::on_insert calls it invalid"),
    ];

    fn offers(kind: &Type) -> bool {
        matches!(kind.number, catalogue::A..=catalogue::H | CHILD_OF)
    }

    fn new(_: Config) -> Answer<Self> {
        Ok(Self(World::new()))
    }

    fn define(&mut self, _: &Type) -> Answer {
        Ok(())
    }

    fn spawn(&mut self, values: &[Value]) -> Answer<Entity> {
        let entity = self.0.spawn_empty().id().to_bits();
        values.iter().try_for_each(|&value| self.set(entity, value))?;
        Ok(entity)
    }

    fn destroy(&mut self, entity: Entity) -> Answer {
        self.0.try_despawn(handle(entity)).or(Err(Status::Dead))
    }

    fn alive(&mut self, entity: Entity) -> Answer<bool> {
        Ok(self.entity(entity).is_ok())
    }

    fn set(&mut self, entity: Entity, value: Value) -> Answer {
        let mut entity = self.entity_mut(entity)?;
        if value.id.number == CHILD_OF {
            entity.insert(ChildOf(handle(parent_in(value.id)?)));
            return Ok(());
        }
        with_letter!(value.id, _ = entity.insert::<Letter>(Cell(value.read(0))))
    }

    fn add(&mut self, entity: Entity, zeroed: Value) -> Answer {
        self.set(entity, zeroed)
    }

    fn get(&mut self, entity: Entity, id: Id, data: &mut [u8]) -> Answer {
        let entity = self.entity(entity)?;
        let value = with_letter!(id, entity.get::<Letter>().ok_or(Status::Absent)?.0)?;
        data.copy_from_slice(&value.to_ne_bytes());
        Ok(())
    }

    fn has(&mut self, entity: Entity, id: Id) -> Answer<bool> {
        let entity = self.entity(entity)?;
        if id.number == CHILD_OF {
            return Ok(entity.get() == Some(&ChildOf(handle(parent_in(id)?))));
        }
        with_letter!(id, entity.contains::<Letter>())
    }

    fn remove(&mut self, entity: Entity, id: Id) -> Answer {
        if id.number == CHILD_OF {
            if self.has(entity, id)? {
                self.entity_mut(entity)?.remove::<ChildOf>();
            }
            return Ok(());
        }
        with_letter!(id, _ = self.entity_mut(entity)?.remove::<Letter>())
    }

    fn query(&mut self, _: &[Term], _: &mut Rows) -> Answer {
        Err(Status::Unsupported)
    }

    fn children(&mut self, pair: Id) -> Answer<Vec<Entity>> {
        let children = self.entity(parent_in(pair)?)?.get::<Children>();
        Ok(children.into_iter().flatten().map(|child| child.to_bits()).collect())
    }

    fn place(&mut self, entity: Entity, pair: Id, index: usize) -> Answer {
        let child = self.entity(entity)?.id();
        self.entity_mut(parent_in(pair)?)?.insert_children(index, &[child]);
        Ok(())
    }
}
