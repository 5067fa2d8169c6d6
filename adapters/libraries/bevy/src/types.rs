//! What each catalogue type is in one world.

use crate::kinds::Kind;
use crate::parts::Part;
use crate::relations::Relation;
use crate::target_of;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::World;
use ecsuite::{Answer, Id, Type, Value};
use std::collections::BTreeMap;

#[derive(Clone, Copy)]
pub enum Stored {
    Component(Kind),
    Relation(Relation),
}

impl Stored {
    pub fn id(&self) -> ComponentId {
        match self {
            Self::Component(kind) => kind.id,
            Self::Relation(relation) => relation.id,
        }
    }
}

#[derive(Clone, Default)]
pub struct Types(BTreeMap<u32, Stored>);

impl Types {
    pub fn define(&mut self, world: &mut World, kind: &Type) {
        let relation = Relation::register(world, kind.number).map(Stored::Relation);
        let stored = relation.unwrap_or_else(|| Stored::Component(Kind::register(world, kind)));
        self.0.insert(kind.number, stored);
    }

    pub fn of(&self, id: Id) -> Stored {
        *self.0.get(&id.number).expect("the suite defines a type before it uses it")
    }

    /// With their catalogue numbers.
    pub fn all(&self) -> impl Iterator<Item = (u32, Stored)> {
        self.0.iter().map(|(&number, &stored)| (number, stored))
    }

    pub fn parts<'a>(&self, values: impl Iterator<Item = Value<'a>>) -> Answer<Vec<Part>> {
        let part_of = |value: Value| match self.of(value.id) {
            Stored::Component(kind) => Ok((kind.part)(kind.id, value)),
            Stored::Relation(relation) => {
                Ok((relation.part)(relation.id, target_of(value.id)?, value))
            }
        };
        values.map(part_of).collect()
    }
}
