//! What particular games need beyond the engine's rules, as one table.
//!
//! No script is patched, and no copy protection is touched. A fan game that borrows one of these
//! games' file names gets none of this.

use crate::actor::CLOSED;
use crate::context::Context;
use crate::resource::{Class, Edition, Title};
use crate::vm::arrays::Array;
use crate::vm::scheduler;
use crate::vm::slots::{Code, Flags};
use crate::vm::variables::Variables;
use std::ops::RangeInclusive;

enum Correction {
    /// This string exists, with so many zeros, before the boot script runs.
    StringAtBoot {
        number: i32,
        length: usize,
    },
    /// This variable becomes 1 on entering any room.
    FlagOnEntry(u16),
    /// Done on entering this room, before its entry script.
    OnEntry {
        room: u8,
        cure: fn(&mut Context),
    },
    /// These variables keep their values through a scripted load.
    SurviveLoad(RangeInclusive<u16>),
    ScriptAfterLoad(i32),
    /// These objects keep their new names when the room changes.
    LastingNames(RangeInclusive<u16>),
    /// While the bit variable is set, the script's jumps over one byte go this far instead.
    Jump {
        script: u8,
        bit: u16,
        distance: isize,
    },
    /// Digits that are no verb's key stand for the keypad's.
    DigitsAreKeypad,
    ScrollingSparesSpeech,
}

const TABLE: &[(Title, Correction)] = &[
    // The boot script writes to it before creating it.
    (Title::Loom, Correction::StringAtBoot { number: 21, length: 12 }),
    // Asks the scripts to draw the staff again.
    (Title::Loom, Correction::FlagOnEntry(66)),
    (Title::Passport, Correction::DigitsAreKeypad),
    (Title::Passport, Correction::ScrollingSparesSpeech),
    (Title::Atlantis, Correction::DigitsAreKeypad),
    (Title::Atlantis, Correction::SurviveLoad(98..=98)),
    // Brings the all-time score up to date from its file.
    (Title::Atlantis, Correction::ScriptAfterLoad(145)),
    // The statue's pegs.
    (Title::Atlantis, Correction::LastingNames(336..=340)),
    (Title::Atlantis, Correction::OnEntry { room: 60, cure: close_the_lift }),
    (Title::Tentacle, Correction::SurviveLoad(120..=124)),
    (Title::Tentacle, Correction::OnEntry { room: 26, cure: free_the_teeth }),
    // Otherwise ending a talk with the party's doorman, once he has let you in, hangs the game.
    (Title::SamAndMax, Correction::Jump { script: 101, bit: 97, distance: -18 }),
];

/// The entry script starts the ego's walk before it closes these boxes, which can trap the player.
fn close_the_lift(cx: &mut Context) {
    const LIFT: i32 = 829;
    if cx.world.variables.global(224) == Some(140) && cx.world.objects.state(LIFT) == 0 {
        for number in [7, 12, 13, 14, 15] {
            cx.world.boxes.set_flags(number, CLOSED.into());
        }
        cx.world.boxes.recompute();
    }
}

/// Leaving just as the teeth are caught leaves them untouchable, and the game unwinnable.
fn free_the_teeth(cx: &mut Context) {
    const TEETH: i32 = 182;
    if cx.world.variables.bit(69) == Some(1) {
        cx.world.objects.set_classes(TEETH, cx.data.edition.class(Class::Untouchable), false);
    }
}

fn of(edition: Edition) -> impl Iterator<Item = &'static Correction> {
    TABLE.iter().filter(move |(title, _)| edition.is(*title)).map(|(_, correction)| correction)
}

pub fn before_boot(cx: &mut Context) {
    for correction in of(cx.data.edition) {
        if let Correction::StringAtBoot { number, length } = *correction {
            cx.world.arrays.put(number, Some(Array::string(&vec![0; length])));
        }
    }
}

pub fn on_entry(cx: &mut Context) {
    for correction in of(cx.data.edition) {
        match *correction {
            Correction::FlagOnEntry(variable) => cx.set(variable, 1),
            Correction::OnEntry { room, cure } if room == cx.world.room.number => cure(cx),
            _ => {}
        }
    }
}

pub fn after_scripted_load(cx: &mut Context, before: &Variables) {
    for correction in of(cx.data.edition) {
        match correction {
            Correction::SurviveLoad(numbers) => {
                numbers.clone().for_each(|number| cx.set(number, before.get(number)));
            }
            Correction::ScriptAfterLoad(script) => {
                scheduler::start_script(cx, *script, Flags::default(), &[]);
            }
            _ => {}
        }
    }
}

pub fn keeps_name(edition: Edition, object: u16) -> bool {
    of(edition).any(|it| matches!(it, Correction::LastingNames(range) if range.contains(&object)))
}

pub fn digits_are_keypad(edition: Edition) -> bool {
    of(edition).any(|it| matches!(it, Correction::DigitsAreKeypad))
}

pub fn scrolling_spares_speech(edition: Edition) -> bool {
    of(edition).any(|it| matches!(it, Correction::ScrollingSparesSpeech))
}

/// Where a jump of the running script really leads.
#[inline]
pub fn jump_target(cx: &mut Context, target: usize) -> usize {
    let Some(slot) = cx.slot_mut().filter(|slot| target.wrapping_sub(1) == slot.position as usize)
    else {
        return target;
    };
    let code = slot.code;
    let corrected = of(cx.data.edition).find_map(|correction| match *correction {
        Correction::Jump { script, bit, distance }
            if code == Code::Global(script) && cx.world.variables.bit(bit) == Some(1) =>
        {
            Some(target.wrapping_add_signed(distance - 1))
        }
        _ => None,
    });
    corrected.unwrap_or(target)
}
