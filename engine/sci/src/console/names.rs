//! The words by which the console names variables and objects, and how it shows values.

use super::listings::rooms;
use crate::data::Data;
use crate::kernel::Kernel;
use crate::resource::Kind;
use crate::vm::{Heap, Value, global};
use wayfarer_core::{Error, Result, game, typed};

/// The longest string that is shown beside a pointer.
const LONGEST_QUOTE: usize = 80;

/// Something whose value the console can read again and again.
pub enum Variable {
    Global(u16),
    /// A property of whatever object a global holds at the time.
    InGlobal {
        index: u16,
        selector: u16,
    },
    InObject {
        object: Value,
        selector: u16,
    },
}

impl Variable {
    /// `globalN`, `room` for the room's number, or `OBJECT.PROPERTY`.
    pub fn named(data: &Data, heap: &Heap, name: &str) -> Result<Self> {
        let name = if name == "room" { "room.number" } else { name };
        let Some((owner, property)) = name.split_once('.') else {
            return global_index(heap, name)?.map(Self::Global).ok_or_else(|| {
                let kinds = "globalN, room and OBJECT.PROPERTY";
                Error::not_found(format!("`{name}` is no variable; there are {kinds}"))
            });
        };
        let selector = selector(data, property)?;
        Ok(match holding_global(heap, owner)? {
            Some(index) => Self::InGlobal { index, selector },
            None => Self::InObject { object: object(heap, owner)?, selector },
        })
    }

    pub fn read(&self, heap: &Heap) -> Option<Value> {
        match *self {
            Self::Global(index) => Some(heap.global(index)),
            Self::InGlobal { index, selector } => heap.property(heap.global(index), selector),
            Self::InObject { object, selector } => heap.property(object, selector),
        }
    }
}

/// A variable's value for steps. A pointer equals no number.
pub fn variable(data: &Data, heap: &Heap, name: &str) -> Result<game::Value> {
    Ok(match Variable::named(data, heap, name)?.read(heap) {
        Some(number) if !number.is_pointer() => game::Value::Number(number.signed().into()),
        Some(_) => game::Value::Text("pointer".into()),
        None => game::Value::Text("none".into()),
    })
}

/// The N of a word of the form `globalN`. One that the game lacks is an error.
fn global_index(heap: &Heap, word: &str) -> Result<Option<u16>> {
    let digits = word.strip_prefix("global").filter(|it| it.parse::<u64>().is_ok());
    digits.map(|digits| existing_global(heap, digits)).transpose()
}

pub fn existing_global(heap: &Heap, digits: &str) -> Result<u16> {
    let count = heap.locals(0).len();
    digits.parse().ok().filter(|&index| usize::from(index) < count).ok_or_else(|| {
        Error::not_found(format!(
            "there is no global {digits}; this game has {count}, counted from 0"
        ))
    })
}

fn holding_global(heap: &Heap, word: &str) -> Result<Option<u16>> {
    match word {
        "ego" => Ok(Some(heap.shifted_global(global::EGO))),
        "room" => Ok(Some(heap.shifted_global(global::ROOM))),
        _ => global_index(heap, word),
    }
}

/// The number and name of a room, given either.
pub fn room<'d>(data: &'d Data, word: &str) -> Result<(u16, &'d str)> {
    let (all, number) = (rooms(data), word.parse::<u16>().ok());
    let is_meant = |&&(own, name): &&(u16, &str)| match number {
        Some(number) => own == number,
        None => name.eq_ignore_ascii_case(word),
    };
    let cause = match all.iter().filter(is_meant).collect::<Vec<_>>()[..] {
        [&room] => return Ok(room),
        [] if number.is_some_and(|it| data.resources.has(Kind::Script, it)) => {
            format!("script {word} is no room, since it exports none; see `listLocations`")
        }
        [] if number.is_some() => format!("there is no room {word}; see `listLocations`"),
        [] => {
            let hint = typed::suggestion(word, all.iter().map(|(_, name)| name));
            format!("there is no room `{word}`{hint}")
        }
        _ => format!("several rooms are called `{word}`; give a number from `listLocations`"),
    };
    Err(Error::not_found(cause))
}

pub fn kernel_call(name: &str) -> Result<Kernel> {
    Kernel::ALL.iter().copied().find(|call| call.name() == name).ok_or_else(|| {
        let hint = typed::suggestion(name, Kernel::ALL.iter().map(|call| call.name()));
        Error::not_found(format!("there is no kernel call `{name}`{hint}"))
    })
}

pub fn selector(data: &Data, name: &str) -> Result<u16> {
    let selectors = data.resources.selectors();
    selectors.number(name).ok_or_else(|| {
        let hint = typed::suggestion(name, selectors.iter().map(|(_, name)| name));
        Error::not_found(format!("there is no selector `{name}`{hint}"))
    })
}

/// `ego`, `room`, `globalN`, or the name of a loaded object. ScummVM's `?NAME` is taken too.
pub fn object(heap: &Heap, word: &str) -> Result<Value> {
    if let Some(index) = holding_global(heap, word)? {
        return Ok(heap.global(index));
    }
    let name = word.strip_prefix('?').unwrap_or(word);
    heap.objects().find(|&object| heap.name(object) == name).ok_or_else(|| {
        let hint = typed::suggestion(name, heap.objects().map(|object| heap.name(object)));
        Error::not_found(format!("no loaded object is called `{name}`{hint}"))
    })
}

pub fn number(word: &str) -> Result<u16> {
    let parsed = word.parse().or_else(|_| word.parse().map(i16::cast_unsigned));
    parsed.map_err(|_| Error::invalid(format!("`{word}` is no number of 16 bits")))
}

/// A number, or an object.
pub fn value(heap: &Heap, word: &str) -> Result<Value> {
    let is_number = word.starts_with(|first: char| first == '-' || first.is_ascii_digit());
    if is_number { number(word).map(Value::from) } else { object(heap, word) }
}

/// A value, with the object's name or the string that it points to.
pub fn describe(heap: &Heap, value: Value) -> String {
    if heap.object(value).is_some() {
        return format!("{value} ({})", heap.name(value));
    }
    if !heap.has_bytes(value) {
        return value.to_string();
    }
    let text = heap.bytes_from(value).take(LONGEST_QUOTE).take_while(|&byte| byte != 0);
    format!("{value} ('{}')", text.collect::<Vec<_>>().escape_ascii())
}
