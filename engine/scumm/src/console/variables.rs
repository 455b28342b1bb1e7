//! Variables by the names that steps use: `room`, `var5`, `bit7`, `actor2.x`, `ego.room`,
//! `object301.owner`.

use super::Outcome;
use crate::actor::Actor;
use crate::game::Scumm;
use crate::resource::Point;
use crate::vm::variables::var;
use crate::world::World;
use wayfarer_core::game::Output;
use wayfarer_core::{Error, Result};

type Field = (&'static str, fn(&Actor) -> i32);

const ACTOR_FIELDS: [Field; 5] = [
    ("x", |actor| actor.position.x),
    ("y", |actor| actor.position.y),
    ("room", |actor| actor.room.into()),
    ("costume", |actor| actor.costume.into()),
    ("moving", |actor| (actor.motion != 0).into()),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variable {
    Room,
    Global(u16),
    Bit(u16),
    Owner(u16),
    State(u16),
    /// With no number, of the ego. The field is a place in [`ACTOR_FIELDS`].
    Actor {
        number: Option<u16>,
        field: usize,
    },
}

impl Variable {
    pub fn named(name: &str) -> Result<Self> {
        Self::parse(&name.to_ascii_lowercase()).ok_or_else(|| {
            Error::not_found(format!(
                "there is no variable `{name}`; there are room, varN, bitN, objectN.owner and \
                 .state, and actorN or ego with .x, .y, .room, .costume and .moving"
            ))
        })
    }

    fn parse(name: &str) -> Option<Self> {
        let (thing, field) = name.split_once('.').unwrap_or((name, ""));
        let kind = thing.trim_end_matches(|c: char| c.is_ascii_digit());
        let number = match &thing[kind.len()..] {
            "" => None,
            digits => Some(digits.parse().ok()?),
        };
        Some(match (kind, number, field) {
            ("room", None, "") => Self::Room,
            ("var", Some(number), "") => Self::Global(number),
            ("bit", Some(number), "") => Self::Bit(number),
            ("object", Some(number), "owner") => Self::Owner(number),
            ("object", Some(number), "state") => Self::State(number),
            ("ego", None, _) | ("actor", Some(_), _) => {
                Self::Actor { number, field: ACTOR_FIELDS.iter().position(|it| it.0 == field)? }
            }
            _ => return None,
        })
    }

    /// As a signed 16-bit number. `None` if this game lacks it.
    pub fn read(self, world: &World) -> Option<i32> {
        let objects = &world.objects;
        match self {
            Self::Room => Some(world.room.number.into()),
            Self::Global(number) => world.variables.global(number).map(|it| (it as i16).into()),
            Self::Bit(number) => world.variables.bit(number),
            Self::Owner(number) | Self::State(number) if !objects.exists(number.into()) => None,
            Self::Owner(number) => Some(objects.owner(number.into()).into()),
            Self::State(number) => Some(objects.state(number.into()).into()),
            Self::Actor { number, field } => {
                let number = number.map_or(world.variables.get(var::EGO), i32::from);
                world.actors.get(number).map(ACTOR_FIELDS[field].1)
            }
        }
    }
}

pub fn lacking(name: &str) -> Error {
    Error::not_found(format!("this game has no `{name}`"))
}

pub fn value(world: &World, name: &str) -> Result<i32> {
    Variable::named(name)?.read(world).ok_or_else(|| lacking(name))
}

/// The room, the ego, and each variable that is not 0.
fn notable(world: &World) -> impl Iterator<Item = (String, i32)> {
    let named = |name: String| Some((name.clone(), value(world, &name).ok()?));
    let ego = ACTOR_FIELDS.iter().map(|(field, _)| format!("ego.{field}"));
    let globals = world.variables.globals().iter().enumerate().filter(|(_, value)| **value != 0);
    (["room".to_string()].into_iter().chain(ego))
        .chain(globals.map(|(number, _)| format!("var{number}")))
        .chain(world.variables.set_bits().map(|number| format!("bit{number}")))
        .filter_map(named)
}

pub fn names(world: &World) -> Vec<String> {
    notable(world).map(|(name, _)| name).collect()
}

pub fn facts(world: &World) -> Vec<(String, String)> {
    let actors = world.actors.iter().filter(|it| it.room != 0 && it.room == world.room.number);
    let positions = actors.map(|actor| {
        let Point { x, y } = actor.position;
        (format!("position actor{}", actor.number), format!("{x} {y} facing {}", actor.facing))
    });
    notable(world).map(|(name, value)| (name, value.to_string())).chain(positions).collect()
}

pub fn dump(game: &Scumm, output: &mut Output) {
    notable(game.world()).for_each(|(name, value)| output.line(format_args!("{name} = {value}")));
}

pub fn globals(game: &Scumm, arguments: &[&str], output: &mut Output) -> Outcome {
    let count = match arguments {
        [] => usize::MAX,
        [count] => count.parse().ok()?,
        _ => return None,
    };
    for (number, &value) in game.world().variables.globals().iter().enumerate().take(count) {
        output.line(format_args!("var{number} = {}", value as i16));
    }
    Some(Ok(()))
}

pub fn bits(game: &Scumm, output: &mut Output) {
    game.world()
        .variables
        .set_bits()
        .for_each(|number| output.line(format_args!("bit{number} = 1")));
}
