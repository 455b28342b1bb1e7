//! Deduces a game's version and features by reading its resources as data.

use super::message::{Messages, until_nul};
use super::packed::Header;
use super::script::has_old_header;
use super::selectors::listed_name;
use super::store::Store;
use super::survey::{self, Clue, MOTION, ROOM, SOUND, Survey, all_clues};
use super::unpack::Numbering;
use super::{
    Edition, Features, Kind, Layout, Lofs, Selectors, SoundFlavour, Version, ViewFormat, word,
};
use std::slice;

// Kernel calls, as they are numbered from SCI01 on.
const IS_OBJECT: u16 = 0x06;
const DRAW_PIC: u16 = 0x08;
const DO_SOUND: u16 = 0x2d;
const NEW_LIST: u16 = 0x2e;
const ABS: u16 = 0x3d;
const DO_BRESEN: u16 = 0x50;

// Vocabs.
const FAN_EXTENSIONS: u16 = 184;
const LATER_WORDS: u16 = 900;
const KERNEL_NAMES: u16 = 999;

/// The script of the collections.
const SYSTEM: u16 = 999;
/// `ldi 0`, then a store to the global of the fast cast.
const CLEARS_FAST_CAST: [u8; 4] = [0x35, 0x00, 0xa1, 0x54];

pub fn version(store: &Store, classes: &[u16]) -> Version {
    if store.has(Kind::Heap, 0) || store.volumes.header == Header::Sci11 {
        return Version::Sci11;
    }
    match store.volumes.layout {
        Layout::Flat26 if store.views != ViewFormat::Ega => Version::Sci1Early,
        Layout::Flat26 if store.bytes(Kind::Script, 0).is_some_and(has_old_header) => {
            Version::Sci0Early
        }
        Layout::Flat26 => by_scripts(store, classes),
        Layout::Flat28 => Version::Sci1Middle,
        _ => Version::Sci1Late,
    }
}

/// Tells apart the four versions that store a game of 16 colours alike.
fn by_scripts(store: &Store, classes: &[u16]) -> Version {
    let Some(system) = survey::read(store, SYSTEM, Version::Sci0Late) else {
        return by_vocabs(store);
    };
    // In SCI0 that number is `RestoreGame`, for which collections have no use.
    if !all_clues(&system.code, &system.objects).any(|clue| clue.calls(NEW_LIST)) {
        return Version::Sci0Late;
    }
    if !store.has(Kind::Vocab, LATER_WORDS) {
        return Version::Sci1Early;
    }
    let scripts_end_moves = || {
        let selectors = Selectors::listed(store, Version::Sci01)?;
        let doit =
            Survey::new(store, Version::Sci01, classes, &selectors).method(MOTION, "doit")?;
        Some(doit.contains(&Clue::Push(selectors.number("moveDone")?)))
    };
    match scripts_end_moves() {
        Some(true) => Version::Sci01,
        Some(false) => Version::Sci1Ega,
        None => by_vocabs(store).max(Version::Sci01),
    }
}

/// ScummVM's test, for a game whose scripts do not tell.
fn by_vocabs(store: &Store) -> Version {
    let kernel_names = store.bytes(Kind::Vocab, KERNEL_NAMES);
    let is_indexed = |list: &[u8]| {
        word(list, 0).is_some_and(|count| (0..count).all(|it| listed_name(list, it).is_some()))
    };
    let has_later_words = store.bytes(Kind::Vocab, LATER_WORDS).is_some_and(is_later_word_list);
    match store.volumes.numbering() {
        _ if kernel_names.is_some_and(is_indexed) => Version::Sci0Late,
        Numbering::Old if kernel_names.is_some() || has_later_words => Version::Sci01,
        Numbering::Old => Version::Sci0Late,
        Numbering::New if has_later_words => Version::Sci1Ega,
        Numbering::New => Version::Sci1Early,
    }
}

/// After an index, each word is one byte, a string and three bytes.
fn is_later_word_list(list: &[u8]) -> bool {
    let mut at = 510;
    while at < list.len() {
        at += 1 + until_nul(&list[at + 1..]).len() + 1 + 3;
    }
    at == list.len()
}

pub fn features(store: &Store, edition: &Edition, version: Version, survey: &Survey) -> Features {
    use Version::*;
    let first_messages = store.list(Kind::Message).next();
    let first_messages = first_messages.and_then(|it| store.bytes(Kind::Message, it));
    let game_script = survey.game_class().map(|(script, _)| &*script.code).unwrap_or_default();
    let characters = store.bytes(Kind::Font, 0).and_then(|font| word(font, 2));
    let is_laura_on_floppy = edition.gameid == "laurabow2" && !edition.is_cd && !edition.is_demo;
    Features {
        version,
        views: store.views,
        lofs: match version {
            Sci0Early | Sci0Late | Sci01 => Lofs::Relative,
            Sci11 => Lofs::Heap,
            _ => lofs(store, version, survey),
        },
        sound: sound_flavour(store, version, survey),
        cant_be_here: survey.selectors.number("cantBeHere").is_some(),
        kernel_counts_moves: version <= Sci01 || (version < Sci11 && !scripts_count_moves(survey)),
        old_graphics: version == Sci0Early || (version == Sci0Late && has_old_graphics(survey)),
        early_wrap: match version {
            Sci0Early | Sci0Late | Sci1Ega => true,
            Sci01 => matches!(&*edition.gameid, "kq1sci" | "qfg1"),
            Sci1Early => edition.gameid == "kq5",
            _ => false,
        },
        fast_cast: version == Sci11
            || (version >= Sci1Early && game_script.windows(4).any(|it| it == CLEARS_FAST_CAST)),
        view_cursors: version == Sci11 || (version == Sci1Late && has_view_cursors(survey)),
        message_call: version == Sci11
            && first_messages.is_none_or(|first| Messages::new(first).format != 2),
        adds_direction: version > Sci1Early
            || (version == Sci1Early && survey.object("PseudoMouse").is_some()),
        parser: version <= Sci1Ega,
        accented_input: characters.is_some_and(|count| count > 128),
        palettes_merge: version < Sci11 || is_laura_on_floppy || has_old_palette(store),
        fan_extensions: version == Sci11 && store.has(Kind::Vocab, FAN_EXTENSIONS),
    }
}

/// An absolute operand must be listed for relocation, and a relative one is not.
fn lofs(store: &Store, version: Version, survey: &Survey) -> Lofs {
    let (mut listed, mut all) = (0, 0);
    for number in [0, ROOM.1, SYSTEM] {
        let Some(script) = survey::read(store, number, version) else { continue };
        for clue in all_clues(&script.code, &script.objects) {
            if let Clue::Lofs { operand, .. } = clue {
                all += 1;
                listed += usize::from(script.relocations.binary_search(&operand).is_ok());
            }
        }
    }
    if all > 0 {
        return if 2 * listed > all { Lofs::Absolute } else { Lofs::Relative };
    }
    let by_range = survey.game_class().and_then(|(script, class)| {
        let is_outside = |address: u16| usize::from(address) >= script.code.len();
        all_clues(&script.code, slice::from_ref(class)).find_map(|clue| match clue {
            Clue::Lofs { value, .. } if is_outside(value) => Some(Lofs::Relative),
            Clue::Lofs { value, next, .. } if is_outside(next.wrapping_add(value)) => {
                Some(Lofs::Absolute)
            }
            _ => None,
        })
    });
    by_range.unwrap_or(if version >= Version::Sci1Middle { Lofs::Absolute } else { Lofs::Relative })
}

fn sound_flavour(store: &Store, version: Version, survey: &Survey) -> SoundFlavour {
    if version == Version::Sci0Early {
        // Larry 2 has the early scripts and the late sounds.
        let header_end = store.bytes(Kind::Sound, 1).and_then(|sound| sound.get(31..34));
        let is_late = header_end == Some(&[0; 3]);
        return if is_late { SoundFlavour::Sci0Late } else { SoundFlavour::Sci0Early };
    }
    if survey.selectors.number("nodePtr").is_none() {
        return SoundFlavour::Sci0Late;
    }
    if version >= Version::Sci1Late {
        return SoundFlavour::Sci1Late;
    }
    let play = survey.method(SOUND, "play").unwrap_or_default();
    let is_late = match play.iter().position(|clue| clue.calls(DO_SOUND)).map(|at| &play[..at]) {
        Some(before) => match before.iter().rfind(|clue| matches!(clue, Clue::Push(_))) {
            Some(Clue::Push(1)) => return SoundFlavour::Sci0Late,
            Some(Clue::Push(7)) => false,
            Some(Clue::Push(8)) => true,
            _ => before.iter().any(|clue| clue.calls(IS_OBJECT)),
        },
        None => version >= Version::Sci1Middle,
    };
    if is_late { SoundFlavour::Sci1Late } else { SoundFlavour::Sci1Early }
}

fn scripts_count_moves(survey: &Survey) -> bool {
    let doit = survey.method(MOTION, "doit").unwrap_or_default();
    let step = doit.iter().position(|clue| clue.calls(DO_BRESEN));
    step.is_some_and(|at| doit[..at].iter().any(|clue| clue.calls(ABS)))
}

/// The later `DrawPic` has one argument more.
fn has_old_graphics(survey: &Survey) -> bool {
    let is_old = |clue| match clue {
        Clue::Kernel { call: DRAW_PIC, arguments: count @ (3 | 4) } => Some(count == 3),
        _ => None,
    };
    if let Some(overlay) = survey.method(ROOM, "overlay") {
        let by_selector = || survey.selectors.number("motionCue").is_none();
        return overlay.into_iter().find_map(is_old).unwrap_or_else(by_selector);
    }
    let room = survey.class(ROOM, "overlay");
    room.and_then(|(script, room)| all_clues(&script.code, slice::from_ref(room)).find_map(is_old))
        .unwrap_or(true)
}

fn has_view_cursors(survey: &Survey) -> bool {
    let hand = survey.object("handCursor").and_then(|(_, it)| survey.property(it, "number"));
    survey.object("Cursor").is_some() && hand.unwrap_or(0) == 0
}

fn has_old_palette(store: &Store) -> bool {
    let palette = store.bytes(Kind::Palette, 999).filter(|palette| palette.len() > 30);
    palette.is_some_and(|it| {
        it.starts_with(&[0, 1]) || (it.starts_with(&[0, 0]) && word(it, 29) == Some(0))
    })
}
