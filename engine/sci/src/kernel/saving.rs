//! The calls behind a game's own dialogs for saving, restoring and restarting.
//!
//! The game's save number N is the host's slot 100 + N, clear of the host's own first saves.

use super::{Call, Resume, Step};
use crate::exceptions::Remedy;
use crate::resource::Version;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::sync::Arc;
use wayfarer_core::game::{Request, Slot};
use wayfarer_core::saves::SLOTS;

const FIRST_SLOT: u32 = 100;
/// Numbers from here up are their own slots. Some fan games keep an autosave as number 999.
const FIRST_HIGH_NUMBER: u32 = SLOTS - FIRST_SLOT;
/// The most saves that a dialog lists.
const MAX_LISTED: u16 = 20;
const DESCRIPTION_FIELD: usize = 36;
/// The ticks after which a host that has not answered is taken to have failed.
const PATIENCE: u8 = 10;
pub const CATALOGUE_ENDING: &str = "sg.dir";

/// The game's own saves, as its scripts see them.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Catalogue {
    /// They live outside the game, so the host tells of them again after a load.
    #[serde(skip)]
    pub slots: Arc<[Slot]>,
    /// The slots of the first numbers, where gaps among them have been closed.
    renumbered: Vec<u32>,
    answer: Option<bool>,
    is_restoring: bool,
}

/// A save that a script has asked for.
pub struct SaveEntry {
    pub slot: u32,
    pub name: String,
}

impl Catalogue {
    /// Takes the host's answer to the last request.
    pub fn answered(&mut self, ok: bool) {
        self.answer = Some(ok);
    }

    /// Whether RestoreGame waits for the host.
    pub fn is_restoring(&self) -> bool {
        self.is_restoring
    }

    pub(super) fn abandon_request(&mut self) {
        self.answer = None;
        self.is_restoring = false;
    }

    fn slot(&self, number: u16) -> Option<u32> {
        let usual = match u32::from(number) {
            number @ FIRST_HIGH_NUMBER..SLOTS => Some(number),
            number => Some(FIRST_SLOT + number).filter(|&slot| slot < FIRST_HIGH_NUMBER),
        };
        self.renumbered.get(usize::from(number)).copied().or(usual)
    }

    fn is_occupied(&self, slot: u32) -> bool {
        self.slots.iter().any(|known| known.number == slot)
    }

    fn occupied_slot(&self, number: u16) -> Option<u32> {
        self.slot(number).filter(|&slot| self.is_occupied(slot))
    }

    fn number(&self, slot: u32) -> Option<u16> {
        let usual = if slot < FIRST_HIGH_NUMBER { slot.checked_sub(FIRST_SLOT)? } else { slot };
        let renumbered = self.renumbered.iter().position(|&known| known == slot);
        Some(renumbered.map_or(usual as u16, |number| number as u16))
    }

    /// Early dialogs give a new save the count as its number, which must not be in use.
    fn close_gaps(&mut self) {
        let mut slots: Vec<_> = (FIRST_SLOT..FIRST_SLOT + u32::from(MAX_LISTED)).collect();
        slots.sort_by_key(|&slot| !self.is_occupied(slot));
        self.renumbered = slots;
    }

    /// Numbers and saves, newest first.
    fn listed(&self) -> Vec<(u16, &Slot)> {
        let numbered = self.slots.iter().filter_map(|it| Some((self.number(it.number)?, it)));
        let mut entries: Vec<_> = numbered.collect();
        entries.sort_by_key(|(_, slot)| Reverse((slot.saved_at, slot.play_ms)));
        entries.truncate(MAX_LISTED.into());
        entries
    }
}

/// A call waits for the host to save, load or delete.
#[derive(Clone, Serialize, Deserialize)]
pub struct Asking {
    ticks: u8,
}

fn ask(call: &mut Call) -> Asking {
    call.services.catalogue.answer = None;
    Asking { ticks: 0 }
}

impl Resume for Asking {
    fn resume(self, call: &mut Call) -> Step {
        let catalogue = &mut call.services.catalogue;
        if catalogue.answer.is_none() && self.ticks < PATIENCE {
            return Step::wait(Self { ticks: self.ticks + 1 });
        }
        // RestoreGame returns only when it has failed, and then with 1.
        let answer = catalogue.answer == Some(true) || catalogue.is_restoring;
        catalogue.abandon_request();
        Step::answer(answer)
    }
}

fn description(call: &Call, slot: &Slot) -> Vec<u8> {
    let mut bytes = call.data.code_page.encode_lossy(&slot.name);
    bytes.truncate(DESCRIPTION_FIELD - 1);
    bytes
}

pub fn get_save_files(call: &mut Call) -> Step {
    let mut remedies = call.data.library.exceptions.all();
    if call.data.version <= Version::Sci1Early
        && !remedies.any(|remedy| matches!(remedy, Remedy::OwnSaveNumbers))
    {
        call.services.catalogue.close_gaps();
    }
    let (mut names, mut numbers) = (call.args.value(1), call.args.value(2));
    let entries = call.services.catalogue.listed();
    for &(number, slot) in &entries {
        call.heap.set_string(names, &description(call, slot));
        call.heap.set_word(numbers, number);
        names = names.moved(DESCRIPTION_FIELD as i32);
        numbers = numbers.moved(2);
    }
    call.heap.set_byte(names, 0);
    Step::answer(entries.len())
}

pub fn save_game(call: &mut Call) -> Step {
    let number = call.args.unsigned(1);
    let Some(slot) = call.services.catalogue.slot(number) else {
        call.fault(format_args!("no save can have the number {number}"));
        return Step::answer(false);
    };
    let mut description = call.heap.string(call.args.value(2));
    description.truncate(DESCRIPTION_FIELD - 1);
    let name = call.data.code_page.decode(&description);
    Step::Save(SaveEntry { slot, name }, ask(call).into())
}

pub fn check_save_game(call: &mut Call) -> Step {
    Step::answer(call.services.catalogue.occupied_slot(call.args.unsigned(1)).is_some())
}

pub fn restore_game(call: &mut Call) -> Step {
    let Some(slot) = call.services.catalogue.occupied_slot(call.args.unsigned(1)) else {
        return Step::answer(1);
    };
    call.services.catalogue.is_restoring = true;
    call.requests.push(Request::Load { slot });
    Step::wait(ask(call))
}

pub fn restart_game(_: &mut Call) -> Step {
    Step::Restart
}

/// Scripts delete a save by deleting what they take to be its file.
pub fn delete(call: &mut Call, number: u16) -> Step {
    let Some(slot) = call.services.catalogue.occupied_slot(number) else {
        return Step::answer(false);
    };
    call.requests.push(Request::DeleteSave { slot });
    Step::wait(ask(call))
}

/// The number of the save that Sierra's interpreter kept in a file of this name.
pub fn number_of_file(name: &str) -> Option<u16> {
    let (_, digits) = name.rsplit_once("sg.")?;
    let is_number = digits.len() == 3 && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| is_number)
}

pub fn is_save_file(name: &str) -> bool {
    name.ends_with(CATALOGUE_ENDING) || number_of_file(name).is_some()
}

/// The file in which Sierra's interpreter listed the saves, if there are any.
pub fn catalogue_file(call: &Call) -> Option<Vec<u8>> {
    let mut file = Vec::new();
    for (number, slot) in call.services.catalogue.listed() {
        file.extend([&number.to_le_bytes()[..], &description(call, slot), b"\n"].concat());
    }
    (!file.is_empty()).then(|| [&file[..], &[0xFF, 0xFF]].concat())
}
