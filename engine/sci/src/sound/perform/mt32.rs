//! MT-32 music on a General MIDI synthesiser: a table that is derived from the game's MT-32 bank.

use super::table::{AS_DRUM, SILENT, Table};
use super::timbres::{Likeness, NAMED_TIMBRES, PRESETS, RHYTHM_TIMBRES};
use wayfarer_core::bytes::Reader;

const PATCHES_AT: usize = 107;
const PATCH_LIST: usize = 48 * 8;
const TIMBRE_SIZE: usize = 246;
const MORE_PATCHES: &[u8] = &[0xAB, 0xCD];
const RHYTHM_KEYS: &[u8] = &[0xDC, 0xBA];
const FIRST_RHYTHM_KEY: usize = 24;

/// The first games have no bank, and keep their patches in `mt32.drv`.
pub fn table(bank: Option<&[u8]>, driver: impl FnOnce() -> Option<Vec<u8>>) -> Table {
    let mut table = Table { reverses_pan: true, ..Table::unchanged(12) };
    for (entry, preset) in table.programs.iter_mut().zip(PRESETS) {
        entry.program = preset;
    }
    for (key, drum) in table.drums.iter_mut().enumerate() {
        if !matches!(key, 35..=51 | 54 | 56 | 60..=73 | 75) {
            drum.0 = SILENT;
        }
    }
    for (velocity, louder) in (0..).zip(&mut table.curves[0][1..64]) {
        *louder = 32 + velocity / 2;
    }
    match bank {
        // What a short bank has is used.
        Some(bank) => read_bank(&mut table, bank).unwrap_or_default(),
        None => read_driver(&mut table, &driver().unwrap_or_default()),
    }
    table
}

fn read_driver(table: &mut Table, driver: &[u8]) {
    match driver.len() {
        1747 | 1759 | 1773 => {
            for (entry, preset) in table.programs.iter_mut().zip(&driver[41..][..48]) {
                entry.program = PRESETS[usize::from(preset & 0x7F)];
            }
        }
        2771 => {
            let start = if driver[41..43] == [0, 0] { 43 } else { 41 };
            apply_patches(table, 0, &driver[start + PATCHES_AT + 2235..][..PATCH_LIST], &[]);
        }
        _ => {}
    }
}

fn read_bank(table: &mut Table, bank: &[u8]) -> wayfarer_core::Result<()> {
    let mut reader = Reader::new(bank);
    reader.seek("the patches", PATCHES_AT)?;
    let patches = reader.bytes("the patches", PATCH_LIST)?;
    let count = usize::from(reader.u8("the number of timbres")?);
    let timbres = reader.bytes("the timbres", count * TIMBRE_SIZE)?.chunks(TIMBRE_SIZE);
    let timbres = Vec::from_iter(timbres.map(|timbre| by_name(&timbre[..10])));
    apply_patches(table, 0, patches, &timbres);
    if reader.rest().starts_with(MORE_PATCHES) {
        apply_patches(table, 48, &reader.bytes("more patches", 2 + PATCH_LIST)?[2..], &timbres);
    }
    if reader.rest().starts_with(RHYTHM_KEYS) {
        let keys = reader.bytes("the rhythm keys", 2 + 64 * 4)?[2..].chunks(4);
        for (drum, key) in table.drums[FIRST_RHYTHM_KEY..].iter_mut().zip(keys) {
            let likeness = match usize::from(key[0]) {
                own @ 0..64 => timbres.get(own).copied().flatten(),
                preset => RHYTHM_TIMBRES.get(preset - 64).copied(),
            };
            *drum = match likeness {
                Some(Likeness::Key(own) | Likeness::Both(_, own)) => (own, key[1].min(100)),
                _ => (SILENT, 0),
            };
        }
    }
    Ok(())
}

fn apply_patches(table: &mut Table, first: usize, patches: &[u8], timbres: &[Option<Likeness>]) {
    let as_instrument = |likeness| match likeness {
        Some(Likeness::Tone(program) | Likeness::Both(program, _)) => program,
        Some(Likeness::Key(key)) => AS_DRUM + key,
        None => SILENT,
    };
    for (entry, patch) in table.programs[first..].iter_mut().zip(patches.as_chunks::<8>().0) {
        let &[group, number, key_shift, _, bend_range, ..] = patch;
        let number = usize::from(number & 63);
        entry.program = match group {
            0 | 1 => PRESETS[64 * usize::from(group) + number],
            2 => as_instrument(timbres.get(number).copied().flatten()),
            3 => as_instrument(RHYTHM_TIMBRES.get(number).copied()),
            _ => SILENT,
        };
        entry.transposition = key_shift.min(48) as i8 - 24;
        entry.bend_range = Some(bend_range.min(24));
    }
}

fn by_name(name: &[u8]) -> Option<Likeness> {
    let name = String::from_utf8_lossy(name);
    let name = name.trim_end_matches([' ', '\0']).replace(' ', "_");
    let has = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(&name));
    NAMED_TIMBRES.iter().find(|(_, names)| has(names)).map(|&(likeness, _)| likeness)
}
