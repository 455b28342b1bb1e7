//! Where a general rule gives one game the wrong outcome, and what is done there instead.

mod table;

use crate::resource::{Resources, Version};
use crate::vm::{Entry, Heap, ScriptFrame};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;
use std::sync::Arc;
use table::ROWS;

struct Row {
    /// Game ids, separated by spaces. With none, the row holds for every game.
    games: &'static str,
    edition: Edition,
    /// The script that holds the code, or the room or text that the remedy names.
    script: u16,
    routine: Routine,
    remedy: Remedy,
}

enum Edition {
    Any,
    Sci11,
    Cd,
    Floppy,
    /// Not in English.
    Foreign,
    Language(&'static str),
}

enum Routine {
    /// The remedy concerns no running code.
    None,
    AnyIn,
    Export(u16),
    /// The name of the receiver or of one of its classes, which may be empty, and a selector.
    Method(&'static str, &'static str),
}

pub enum Remedy {
    /// These temporaries start with these values, where there are that many.
    Temporaries(&'static [(u16, u16)]),
    /// The temporaries survive from one call to the next.
    KeepTemporaries,
    /// It makes an event in every cycle, which would take all input from the main loop.
    LeaveEvents,
    /// The object of this name is given these properties when it is loaded.
    Properties(&'static str, &'static [(&'static str, u16)]),
    GlobalIsZero(u16),
    /// A property that the object lacks reads as this.
    MissingProperty(u16),
    /// A pointer is less than any number, as its address was in the original.
    PointersAreNegative,
    /// On return, the object of this name takes the player's actor as its client.
    ClientBecomesEgo(&'static str),
    /// If this file is absent, it has these contents.
    SupplyFile(&'static str, &'static [u8]),
    /// The call that sets this flag is dropped, and the message that starts this script.
    DropTestCode {
        flag: u16,
        script: &'static str,
    },
    /// If the method has no case for this state, it is given the next.
    SkipState(u16),
    /// If the word has the first of these groups, the Said specs of the scripts that were not
    /// recompiled name each of them 1 too low.
    InsertedWord {
        word: &'static str,
        groups: RangeInclusive<u16>,
        recompiled: &'static [u16],
    },
    /// The text resource lacks these strings if it has this size.
    LostStrings {
        size: usize,
        first: u16,
        count: u16,
    },
    /// Adding two objects gives this.
    SumOfObjects(u16),
    /// A sum of -1 that is stored in a property becomes 0. A narrator takes -1 for "idle", and
    /// would wait for ever if the clock's wrap made it the end of a message.
    DeadlineIsNeverIdle,
    /// A cycle takes this many ticks in the room, unless the cast has this many members.
    SlowRoom {
        ticks: u8,
        unless_cast: u16,
    },
    /// A polygon in the room claims more points than it has.
    ShortPolygon {
        claims: u16,
        has: u16,
    },
    /// The script measures the machine's speed.
    Measures(SpeedTest),
    /// The game chooses the numbers of its saves, so gaps among them stay.
    OwnSaveNumbers,
    /// The game reads the characters that others of this group have written.
    SharedFiles(&'static str),
    /// A backslash in a message never starts a byte's code.
    NoHexEscapes,
}

/// How a script measures the machine, which decides the pace that gives it a good score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SpeedTest {
    /// It counts the cycles of one second.
    Counting,
    /// It times some dozens of cycles.
    Timing,
    /// It counts, and the score should be only just high enough.
    Alternating,
}

/// The rows that hold for one game.
pub struct Exceptions {
    resources: Arc<Resources>,
    rows: Vec<(u8, &'static Row)>,
    /// For each script, whether a row names one of its routines.
    scripts: Vec<bool>,
}

impl Exceptions {
    pub fn new(resources: Arc<Resources>) -> Self {
        let edition = resources.edition();
        let holds = |row: &Row| {
            let named = row.games.is_empty() || row.games.split(' ').any(|id| id == edition.gameid);
            named
                && match row.edition {
                    Edition::Any => true,
                    Edition::Sci11 => resources.version() == Version::Sci11,
                    Edition::Cd => edition.is_cd,
                    Edition::Floppy => !edition.is_cd,
                    Edition::Foreign => !matches!(edition.language.as_str(), "" | "en"),
                    Edition::Language(code) => edition.language == code,
                }
        };
        let rows: Vec<_> = (0..).zip(ROWS).filter(|(_, row)| holds(row)).collect();
        let mut scripts = Vec::new();
        for (_, row) in rows.iter().filter(|(_, row)| !matches!(row.routine, Routine::None)) {
            let script = usize::from(row.script);
            scripts.resize(scripts.len().max(script + 1), false);
            scripts[script] = true;
        }
        Self { resources, rows, scripts }
    }

    /// Whether a frame of this script may have an exception.
    #[inline(always)]
    pub fn concern(&self, script: u16) -> bool {
        self.scripts.get(usize::from(script)) == Some(&true)
    }

    /// The row that names a frame's routine.
    pub fn find(&self, heap: &Heap, frame: &ScriptFrame) -> Option<u8> {
        let names = |row: &Row| match (&row.routine, frame.entry) {
            (Routine::AnyIn, _) => true,
            (Routine::Export(wanted), Entry::Export(index)) => *wanted == index,
            (Routine::Method(object, name), Entry::Method(selector)) => {
                self.resources.selectors().name(selector) == Some(name)
                    && (object.is_empty()
                        || heap.ancestry(frame.receiver).any(|it| heap.name(it) == *object))
            }
            _ => false,
        };
        let found = self.rows.iter().find(|(_, it)| it.script == frame.script_number && names(it));
        found.map(|(index, _)| *index)
    }

    /// The remedy that a frame has been marked with.
    pub fn remedy(&self, frame: &ScriptFrame) -> Option<&'static Remedy> {
        ROWS.get(usize::from(frame.exception?)).map(|row| &row.remedy)
    }

    /// All the game's remedies.
    pub fn all(&self) -> impl Iterator<Item = &'static Remedy> {
        self.rows.iter().map(|(_, row)| &row.remedy)
    }

    /// The remedies for the script, room or text of this number.
    pub fn at(&self, number: u16) -> impl Iterator<Item = &'static Remedy> {
        self.rows.iter().filter(move |(_, row)| row.script == number).map(|(_, row)| &row.remedy)
    }

    /// Corrects the objects of a script that has just been loaded.
    pub fn fix_objects(&self, heap: &mut Heap, script: u16) {
        for remedy in self.at(script) {
            let Remedy::Properties(name, properties) = remedy else { continue };
            let Some(object) = heap.named_in(script, name) else { continue };
            for &(name, value) in *properties {
                if let Some(selector) = self.resources.selectors().number(name) {
                    heap.set_property(object, selector, value.into());
                }
            }
        }
    }
}
