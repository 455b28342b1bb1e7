//! The slots of the scripts that are under way.

use crate::resource::Resources;
use serde::{Deserialize, Serialize};

const SLOTS: usize = 80;
pub const LOCALS: usize = 25;
/// The numbers from here up belong to the current room.
pub const FIRST_LOCAL_SCRIPT: i32 = 200;
const EXIT_OBJECT: i32 = 10001;
const ENTRY_OBJECT: i32 = 10002;
/// Freezing with this value or more does not spare the unfreezable.
pub const FREEZE_ALL: i32 = 128;

/// Where byte code is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Code {
    Global(u8),
    Local { room: u8, number: u8 },
    Entry { room: u8 },
    Exit { room: u8 },
    Object { room: u8, number: u16 },
}

impl Code {
    /// What a script number means while this room's data is in use.
    pub fn of_script(number: i32, room: u8) -> Option<Self> {
        let is_local = number >= FIRST_LOCAL_SCRIPT;
        let number = u8::try_from(number).ok()?;
        Some(if is_local { Self::Local { room, number } } else { Self::Global(number) })
    }

    pub fn bytes(self, data: &Resources) -> Option<&[u8]> {
        let room = |number: u8| data.room(number.into());
        Some(match self {
            Self::Global(number) => data.script(number.into())?,
            Self::Local { room: home, number } => room(home)?.locals.get(&number)?,
            Self::Entry { room: home } => room(home)?.entry.as_ref()?,
            Self::Exit { room: home } => room(home)?.exit.as_ref()?,
            Self::Object { room: home, number } => &room(home)?.object(number.into())?.code,
        })
    }

    /// Scripts and objects are numbered apart.
    pub fn name(self) -> Name {
        match self {
            Self::Global(number) | Self::Local { number, .. } => Name::Script(number.into()),
            Self::Entry { .. } => Name::Object(ENTRY_OBJECT),
            Self::Exit { .. } => Name::Object(EXIT_OBJECT),
            Self::Object { number, .. } => Name::Object(number.into()),
        }
    }
}

impl std::fmt::Display for Code {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Global(number) => write!(f, "script {number}"),
            Self::Local { room, number } => write!(f, "script {number} of room {room}"),
            Self::Entry { room } => write!(f, "entry of room {room}"),
            Self::Exit { room } => write!(f, "exit of room {room}"),
            Self::Object { room, number } => write!(f, "object {number} of room {room}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Name {
    Script(i32),
    Object(i32),
}

/// What a script belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Global,
    Local,
    /// Also a room's entry and exit script.
    RoomObject,
    FloatingObject,
    InventoryObject,
}

impl Kind {
    pub fn ends_with_room(self) -> bool {
        !matches!(self, Self::Global | Self::InventoryObject)
    }
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Flags {
    pub unfreezable: bool,
    /// Starting it leaves other slots of the same script alone.
    pub recursive: bool,
}

impl Flags {
    pub const UNFREEZABLE: Self = Self { unfreezable: true, recursive: false };

    pub fn from_bits(bits: i32) -> Self {
        Self { unfreezable: bits & 1 != 0, recursive: bits & 2 != 0 }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Slot {
    pub code: Code,
    pub kind: Kind,
    pub flags: Flags,
    pub position: u32,
    pub locals: [i32; LOCALS],
    /// It sleeps until this has gone below 0.
    pub delay: Option<i32>,
    /// The script passes that it still sits out.
    pub frames_left: u16,
    pub freezes: u8,
    /// The cutscenes that it has open.
    pub cutscenes: u8,
    pub has_run: bool,
    /// The key that closed its system message, for variable 0.
    pub key: Option<i32>,
    /// It is in the middle of a slice. A caller that finds this clear has lost its slot.
    #[serde(skip)]
    pub in_slice: bool,
    /// The script that starts its cutscene is running, and must not freeze it.
    #[serde(skip)]
    pub begins_cutscene: bool,
}

impl Slot {
    pub fn new(code: Code, kind: Kind, flags: Flags, arguments: &[i32]) -> Self {
        let mut locals = [0; LOCALS];
        locals.iter_mut().zip(arguments).for_each(|(local, argument)| *local = *argument);
        Self {
            code,
            kind,
            flags,
            position: 0,
            locals,
            delay: None,
            frames_left: 0,
            freezes: 0,
            cutscenes: 0,
            has_run: false,
            key: None,
            in_slice: false,
            begins_cutscene: false,
        }
    }
}

/// Slot 0 is never used.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Slots(Vec<Option<Slot>>);

impl Slots {
    /// One more than the highest slot that has been used.
    pub fn end(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&Slot> {
        self.0.get(index)?.as_ref()
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> Option<&mut Slot> {
        self.0.get_mut(index)?.as_mut()
    }

    pub fn iter(&self) -> impl Iterator<Item = (usize, &Slot)> {
        self.0.iter().enumerate().filter_map(|(index, slot)| Some((index, slot.as_ref()?)))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Slot> {
        self.0.iter_mut().flatten()
    }

    pub fn named(&self, name: Name) -> impl Iterator<Item = &Slot> {
        self.0.iter().flatten().filter(move |slot| slot.code.name() == name)
    }

    /// Takes the lowest free slot, if there is one.
    pub fn add(&mut self, slot: Slot) -> Option<usize> {
        let index = (1..SLOTS).find(|&index| self.get(index).is_none())?;
        if self.0.len() <= index {
            self.0.resize(index + 1, None);
        }
        self.0[index] = Some(slot);
        Some(index)
    }

    pub fn remove(&mut self, index: usize) -> Option<Slot> {
        self.0.get_mut(index)?.take()
    }

    pub fn pass_time(&mut self, jiffies: i32) {
        for slot in self.iter_mut().filter(|slot| slot.freezes == 0) {
            let left = slot.delay.map(|delay| delay.saturating_sub(jiffies));
            slot.delay = left.filter(|&left| left >= 0);
        }
    }

    pub fn freeze(&mut self, strength: i32, running: usize) {
        for (index, slot) in self.0.iter_mut().enumerate() {
            let Some(slot) = slot else { continue };
            if slot.begins_cutscene {
                slot.freezes = 0;
            } else if index != running && (!slot.flags.unfreezable || strength >= FREEZE_ALL) {
                slot.freezes = slot.freezes.saturating_add(1);
            }
        }
    }

    pub fn thaw(&mut self) {
        self.iter_mut().for_each(|slot| slot.freezes = slot.freezes.saturating_sub(1));
    }
}
