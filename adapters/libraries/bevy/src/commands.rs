//! Recorded commands and reactions, as calls on `Commands`.

use crate::parts::insert_parts;
use crate::{Stored, Types, bits, handle, target_of};
use bevy_ecs::prelude::{Commands, EntityWorldMut};
use bevy_ecs::system::{EntityCommands, entity_command};
use ecsuite::{Answer, Command, Placeholder, Status, Target, Value};

/// No command removes a relationship only if it has some target, or clears all but a list of holders.
pub fn can_defer(command: &Command) -> bool {
    match command {
        Command::Remove(_, recorded) => !matches!(recorded.value.id.target(), Target::Entity(_)),
        Command::Clear(_) => false,
        _ => true,
    }
}

/// A recorded spawn has its handle at once, which serves as its placeholder. `queue_silenced` is for
/// the commands that have no `try_` form, and would otherwise panic on a dead entity.
pub fn defer(commands: &mut Commands, types: &Types, command: &Command) -> Answer<Placeholder> {
    match *command {
        Command::Spawn(values) => {
            let parts = types.parts(values.iter().map(|recorded| recorded.value))?;
            let mut entity = commands.spawn_empty();
            entity.queue_silenced(|mut entity: EntityWorldMut| insert_parts(&mut entity, parts));
            return Ok(bits(entity.id()));
        }
        Command::Add(subject, recorded) | Command::Set(subject, recorded) => {
            defer_insert(&mut commands.entity(handle(subject.bits())), types, recorded.value)?
        }
        Command::Destroy(subject) => {
            commands.entity(handle(subject.bits())).queue_silenced(entity_command::despawn());
        }
        Command::Remove(subject, recorded) if can_defer(command) => {
            let remove = entity_command::remove_by_id(types.of(recorded.value.id).id());
            commands.entity(handle(subject.bits())).queue_silenced(remove);
        }
        Command::Remove(..) | Command::Clear(_) => return Err(Status::Unsupported),
    }
    Ok(0)
}

fn defer_insert(entity: &mut EntityCommands, types: &Types, value: Value) -> Answer {
    match types.of(value.id) {
        Stored::Component(kind) => (kind.defer_insert)(entity, kind.id, value),
        Stored::Relation(relation) => (relation.defer_insert)(entity, target_of(value.id)?, value),
    }
    Ok(())
}
