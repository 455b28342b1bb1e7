//! One description of each payload's layout serves both reading and writing: a [`Field`] passes
//! its parts through a [`Stream`], which fills them in or copies them out.

use super::{Kind, Reference, Step};
use glam::{IVec2, Vec2, Vec3};

pub(super) struct Stream<'a> {
    /// What is left to read; `None` when writing.
    input: Option<&'a [u8]>,
    pub output: Vec<u8>,
    /// Writing what was read would give other bytes.
    pub irregular: bool,
    /// A required field was missing or unreadable; when writing, a text was too long.
    pub damaged: bool,
}

impl<'a> Stream<'a> {
    pub fn reading(input: &'a [u8]) -> Self {
        Self { input: Some(input), ..Self::writing() }
    }

    pub fn writing() -> Self {
        Self { input: None, output: Vec::new(), irregular: false, damaged: false }
    }

    pub fn is_used_up(&self) -> bool {
        self.input.is_some_and(<[u8]>::is_empty)
    }

    pub fn field(&mut self, field: &mut impl Field) -> &mut Self {
        field.pass(self);
        self
    }

    /// A field that older data leaves off the end; it then keeps its default.
    pub fn optional(&mut self, field: &mut impl Field) -> &mut Self {
        if self.is_used_up() {
            self.irregular = true;
            return self;
        }
        self.field(field)
    }

    /// A byte count of 16 bits, then the bytes.
    pub fn text(&mut self, text: &mut Vec<u8>) -> &mut Self {
        let mut length = text.len() as u16;
        self.damaged |= usize::from(length) != text.len();
        self.field(&mut length);
        match self.input {
            Some(_) => *text = self.take(length.into()).to_vec(),
            None => self.output.extend(&*text),
        }
        self
    }

    /// A count of 32 bits, then the entries. A count past the payload's end is cut to fit.
    pub fn list<T: Default>(
        &mut self,
        entries: &mut Vec<T>,
        mut entry: impl FnMut(&mut Self, &mut T),
    ) -> &mut Self {
        let mut count = entries.len() as u32;
        self.field(&mut count);
        let Some(input) = self.input else {
            entries.iter_mut().for_each(|value| entry(self, value));
            return self;
        };
        entries.reserve_exact((count as usize).min(input.len()).min(1024));
        for _ in 0..count {
            if self.is_used_up() {
                self.damaged = true;
                break;
            }
            let mut value = T::default();
            entry(self, &mut value);
            entries.push(value);
        }
        self
    }

    /// Gives up on the rest of the payload.
    pub fn abandon(&mut self) {
        self.take(usize::MAX);
    }

    fn take(&mut self, length: usize) -> &'a [u8] {
        let input = self.input.unwrap_or_default();
        self.damaged |= length > input.len();
        let (taken, rest) = input.split_at(length.min(input.len()));
        self.input = Some(rest);
        taken
    }

    fn raw<const N: usize>(&mut self, bytes: [u8; N]) -> [u8; N] {
        if self.input.is_none() {
            self.output.extend(bytes);
            return bytes;
        }
        self.take(N).try_into().unwrap_or([0; N])
    }
}

pub(super) trait Field {
    fn pass(&mut self, stream: &mut Stream);
}

macro_rules! number_fields {
    ($($type:ident)*) => {$(
        impl Field for $type {
            fn pass(&mut self, stream: &mut Stream) {
                *self = Self::from_le_bytes(stream.raw(self.to_le_bytes()));
            }
        }
    )*};
}

number_fields!(u8 u16 i16 u32 i32 f32);

/// Implements [`Field`] for a record whose named parts follow one another.
macro_rules! record {
    ($($type:ty { $($part:tt),* })*) => {$(
        impl Field for $type {
            fn pass(&mut self, stream: &mut Stream) {
                $(stream.field(&mut self.$part);)*
            }
        }
    )*};
}
pub(super) use record;

record! {
    IVec2 { x, y }
    Vec2 { x, y }
    Vec3 { x, y, z }
    Kind { 0 }
    Step { kind, index }
    Reference { 0 }
}

impl Field for bool {
    fn pass(&mut self, stream: &mut Stream) {
        let mut word = u32::from(*self);
        stream.field(&mut word);
        stream.irregular |= word > 1;
        *self = word != 0;
    }
}

impl<T: Field, const N: usize> Field for [T; N] {
    fn pass(&mut self, stream: &mut Stream) {
        self.iter_mut().for_each(|part| part.pass(stream));
    }
}

impl<A: Field, B: Field> Field for (A, B) {
    fn pass(&mut self, stream: &mut Stream) {
        stream.field(&mut self.0).field(&mut self.1);
    }
}

impl<T: Field + Default> Field for Vec<T> {
    fn pass(&mut self, stream: &mut Stream) {
        stream.list(self, |stream, entry| entry.pass(stream));
    }
}
