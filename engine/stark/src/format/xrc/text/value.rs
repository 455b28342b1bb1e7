//! How each type of value is written and read.

use super::cursor::Cursor;
use crate::format::xrc::{Argument, Kind, Reference, Resource, Step, Text};
use glam::{IVec2, Vec2, Vec3};
use wayfarer_core::text::CodePage;
use wayfarer_core::{Error, Result, typed};

/// What writing a value needs to know of its tree.
pub struct Context<'a> {
    pub root: &'a Resource,
    /// The steps from the game's root to this tree's, if they are known.
    pub address: Option<Vec<Step>>,
    pub code_page: CodePage,
}

impl Context<'_> {
    /// What a reference names, if that is in this tree.
    fn resolve(&self, reference: &Reference) -> Option<&Resource> {
        let steps = reference.0.strip_prefix(self.address.as_deref()?)?;
        steps.iter().try_fold(self.root, |node, step| {
            node.children.iter().find(|child| (child.kind, child.index) == (step.kind, step.index))
        })
    }
}

pub trait Value: Sized {
    fn show(&self, context: &Context) -> String;
    fn read(line: &mut Cursor) -> Result<Self>;
}

macro_rules! integers {
    ($($type:ident)*) => {$(
        impl Value for $type {
            fn show(&self, _: &Context) -> String {
                self.to_string()
            }

            fn read(line: &mut Cursor) -> Result<Self> {
                line.number(&format!("a whole number from {} to {}", Self::MIN, Self::MAX))
            }
        }
    )*};
}

integers!(i16 u16 i32 u32);

macro_rules! vectors {
    ($($type:ident)*) => {$(
        impl Value for $type {
            fn show(&self, context: &Context) -> String {
                self.to_array().show(context)
            }

            fn read(line: &mut Cursor) -> Result<Self> {
                Value::read(line).map(Self::from_array)
            }
        }
    )*};
}

vectors!(IVec2 Vec2 Vec3);

impl Value for bool {
    fn show(&self, _: &Context) -> String {
        self.to_string()
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        match line.keyword("true") {
            is_true if is_true || line.keyword("false") => Ok(is_true),
            _ => Err(line.expected("`true` or `false`")),
        }
    }
}

/// What is not a number is given by its bits, which a decimal would lose.
impl Value for f32 {
    fn show(&self, _: &Context) -> String {
        if self.is_nan() { format!("bits {}", self.to_bits()) } else { self.to_string() }
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        if line.keyword("bits") {
            u32::read(line).map(Self::from_bits)
        } else {
            line.number("a number")
        }
    }
}

impl Value for Text {
    fn show(&self, context: &Context) -> String {
        let mut shown = String::from('"');
        for (&byte, letter) in self.iter().zip(context.code_page.decode(self).chars()) {
            match letter {
                '"' | '\\' | '\n' | '\r' | '\t' => shown.extend(letter.escape_default()),
                _ if letter.is_control() || letter == char::REPLACEMENT_CHARACTER => {
                    shown += &format!("\\x{byte:02x}");
                }
                _ => shown.push(letter),
            }
        }
        shown + "\""
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        line.text()
    }
}

impl Value for Kind {
    fn show(&self, _: &Context) -> String {
        self.name().map_or_else(|| format!("Type{}", self.0), Into::into)
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        let word = line.word();
        let numbered = || word.to_ascii_lowercase().strip_prefix("type")?.parse().ok().map(Self);
        Self::from_name(word).or_else(numbered).ok_or_else(|| {
            let near = typed::suggestion(word, (0..=u8::MAX).filter_map(|it| Self(it).name()));
            match word {
                "" => line.expected("a type of resource"),
                _ => Error::invalid(format!("`{word}` is not a type of resource{near}")),
            }
        })
    }
}

/// The name before the path is only there to be read by people.
impl Value for Reference {
    fn show(&self, context: &Context) -> String {
        if self.is_none() {
            return "none".into();
        }
        let step = |step: &Step| format!("{} {}", step.kind.show(context), step.index);
        let path = Vec::from_iter(self.0.iter().map(step)).join("/");
        match context.resolve(self).filter(|node| !node.name.is_empty()) {
            Some(node) => format!("{} at {path}", node.name.show(context)),
            None => path,
        }
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        if line.keyword("none") {
            return Ok(Self::default());
        }
        if line.peek() == Some('"') {
            line.text()?;
            if !line.keyword("at") {
                return Err(line.expected("`at` and a path"));
            }
        }
        let mut steps = Vec::new();
        while steps.is_empty() || line.eat("/") {
            steps.push(Step { kind: Kind::read(line)?, index: u16::read(line)? });
        }
        Ok(Self(steps))
    }
}

impl Value for Argument {
    fn show(&self, context: &Context) -> String {
        match self {
            Self::Zero => "zero".into(),
            Self::Integer(value) => value.to_string(),
            Self::OtherInteger(value) => format!("other {value}"),
            Self::Reference(reference) => reference.show(context),
            Self::Text(text) => text.show(context),
        }
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        match line.peek() {
            Some('-' | '0'..='9') => i32::read(line).map(Self::Integer),
            Some('"') => match line.text()? {
                _ if line.keyword("at") => Reference::read(line).map(Self::Reference),
                text => Ok(Self::Text(text)),
            },
            _ if line.keyword("zero") => Ok(Self::Zero),
            _ if line.keyword("other") => i32::read(line).map(Self::OtherInteger),
            _ => Reference::read(line).map(Self::Reference),
        }
    }
}

fn listed<T: Value>(entries: &[T], context: &Context) -> String {
    format!("[{}]", Vec::from_iter(entries.iter().map(|entry| entry.show(context))).join(", "))
}

fn exactly<T, const N: usize>(entries: Vec<T>) -> Result<[T; N]> {
    let count = entries.len();
    entries.try_into().map_err(|_| Error::invalid(format!("expected {N} values, not {count}")))
}

impl<T: Value> Value for Vec<T> {
    fn show(&self, context: &Context) -> String {
        listed(self, context)
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        line.expect("[")?;
        line.list("]", T::read)
    }
}

impl<T: Value, const N: usize> Value for [T; N] {
    fn show(&self, context: &Context) -> String {
        listed(self, context)
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        exactly(<Vec<T> as Value>::read(line)?)
    }
}

impl<A: Value, B: Value> Value for (A, B) {
    fn show(&self, context: &Context) -> String {
        format!("({}, {})", self.0.show(context), self.1.show(context))
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        line.expect("(")?;
        let first = A::read(line)?;
        line.expect(",")?;
        let second = B::read(line)?;
        line.expect(")").map(|()| (first, second))
    }
}

/// A colour.
impl Value for [u8; 4] {
    fn show(&self, _: &Context) -> String {
        format!("{self:?}")
    }

    fn read(line: &mut Cursor) -> Result<Self> {
        exactly(bytes(line)?)
    }
}

/// Bytes that are no text, as a list of numbers.
pub fn bytes(line: &mut Cursor) -> Result<Vec<u8>> {
    line.expect("[")?;
    line.list("]", |line| line.number("a whole number from 0 to 255"))
}
