//! Payloads that make the story: variables, scripts, commands, action tables and dialogs.

use super::super::field::{Field, Stream, record};
use super::super::{Reference, Text};
use std::ops::Range;

/// What a player can do to a hotspot. Any other number applies the inventory item of that index.
pub mod action {
    pub const USE: i32 = 1;
    pub const LOOK: i32 = 2;
    pub const TALK: i32 = 3;
    pub const FIRST_ITEM: i32 = 4;
    pub const EXIT: i32 = 7;
}

/// A variable's initial value. Its subtype says which is stored.
#[derive(Clone, Debug, PartialEq)]
pub enum Knowledge {
    Boolean(bool),
    Integer(i32),
    Reference(Reference),
}

impl Field for Knowledge {
    fn pass(&mut self, stream: &mut Stream) {
        match self {
            Self::Boolean(value) => stream.field(value),
            Self::Integer(value) => stream.field(value),
            Self::Reference(value) => stream.field(value),
        };
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Script {
    pub mode: u32,
    /// When an event script starts; any value but the three named means on every occasion.
    pub trigger: u32,
    pub first_chapter: i32,
    /// Exclusive.
    pub end_chapter: i32,
    pub ends_fast_forward: bool,
}

impl Script {
    pub const MODE_ENABLED: u32 = 0;
    pub const MODE_DISABLED: u32 = 1;
    /// An event script that only dialogs start.
    pub const MODE_DIALOG: u32 = 2;
    pub const ON_TICK: u32 = 0;
    pub const ON_ENTER: u32 = 1;
    pub const ON_EXIT: u32 = 2;

    /// The chapters in which it may start. They compare unsigned, so an end of -1 is no end.
    #[inline]
    pub fn chapters(&self) -> Range<u32> {
        self.first_chapter.cast_unsigned()..self.end_chapter.cast_unsigned()
    }
}

impl Default for Script {
    fn default() -> Self {
        Self {
            mode: Self::MODE_DISABLED,
            trigger: Self::ON_TICK,
            first_chapter: 0,
            end_chapter: 999,
            ends_fast_forward: false,
        }
    }
}

/// The leading arguments are links: the indices of the sibling commands to run next.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Command {
    pub arguments: Vec<Argument>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Argument {
    /// The integer 0, stored as a bare tag.
    #[default]
    Zero,
    Integer(i32),
    /// An integer under a second tag, whose difference is unknown. ScummVM refuses it as a link.
    OtherInteger(i32),
    Reference(Reference),
    Text(Text),
}

impl Field for Argument {
    fn pass(&mut self, stream: &mut Stream) {
        let own_tag: u32 = match self {
            Self::Zero => 0,
            Self::Integer(_) => 1,
            Self::OtherInteger(_) => 2,
            Self::Reference(_) => 3,
            Self::Text(_) => 4,
        };
        let mut tag = own_tag;
        stream.field(&mut tag);
        match tag {
            _ if tag == own_tag => {}
            1 => *self = Self::Integer(0),
            2 => *self = Self::OtherInteger(0),
            3 => *self = Self::Reference(Reference::default()),
            4 => *self = Self::Text(Text::new()),
            _ => stream.abandon(),
        }
        match self {
            Self::Zero => stream,
            Self::Integer(value) | Self::OtherInteger(value) => stream.field(value),
            Self::Reference(reference) => stream.field(reference),
            Self::Text(text) => stream.text(text),
        };
    }
}

/// The actions of one hotspot. The resource's name is the tooltip.
#[derive(Clone, Debug, PartialEq)]
pub struct PatTable {
    /// An action, and the index of the child script that performs it or -1.
    pub entries: Vec<(i32, i32)>,
    /// -1 for none.
    pub default_action: i32,
}

impl Default for PatTable {
    fn default() -> Self {
        Self { entries: Vec::new(), default_action: -1 }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Dialog {
    /// Unused.
    pub has_ask_about: u32,
    pub character: i32,
    pub topics: Vec<Topic>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Topic {
    pub drop_when_used_up: bool,
    pub replies: Vec<Reply>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub condition: u32,
    pub subject: Reference,
    pub condition_script: Reference,
    pub negate: bool,
    pub unknown: u32,
    pub first_chapter: i32,
    /// Exclusive.
    pub end_chapter: i32,
    /// The first line is the option's caption, and is spoken only if this is set.
    pub speak_caption: bool,
    /// The index of a sibling dialog; negative for none.
    pub next_dialog: i32,
    pub next_script: Reference,
    /// Speeches, stored in pairs; see [`Reply::lines`].
    pub line_pairs: Vec<[Reference; 2]>,
}

impl Reply {
    pub const ALWAYS: u32 = 0;
    pub const IF_NOTHING_ELSE: u32 = 1;
    pub const IF_ITEM_ENABLED: u32 = 3;
    pub const IF_KNOWLEDGE: u32 = 4;
    pub const IF_KNOWLEDGE_ALTERNATE: u32 = 5;
    /// Runs `condition_script`, then tests `subject`.
    pub const IF_KNOWLEDGE_AFTER_SCRIPT: u32 = 6;

    /// The chapters in which it is offered; see [`Script::chapters`].
    pub fn chapters(&self) -> Range<u32> {
        self.first_chapter.cast_unsigned()..self.end_chapter.cast_unsigned()
    }

    /// All lines in order; empty references are padding.
    pub fn lines(&self) -> &[Reference] {
        self.line_pairs.as_flattened()
    }
}

record! {
    Script { mode, trigger, first_chapter, end_chapter, ends_fast_forward }
    Command { arguments }
    PatTable { entries, default_action }
    Dialog { has_ask_about, character, topics }
    Topic { drop_when_used_up, replies }
    Reply {
        condition, subject, condition_script, negate, unknown, first_chapter, end_chapter,
        speak_caption, next_dialog, next_script, line_pairs
    }
}
