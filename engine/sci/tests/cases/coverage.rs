//! Every opcode, kernel call and sub-operation has a case, and so an implementation that runs it.

use crate::RECORDED;
use crate::assembler::{Dialect, Uses};
use crate::source::{SPECIFIED, Source};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;
use std::sync::LazyLock;
use wayfarer_sci::tables::{Kernel, Opcode, mnemonic};

/// The calls whose first argument chooses what they do. DoSound numbers these in three ways.
const SUB_OPERATIONS: &[(&str, &[RangeInclusive<i32>])] = &[
    ("DeviceInfo", &[0..=8]),
    ("DoAudio", &[1..=10, 12..=13]),
    ("DoSound/sci0", &[0..=12]),
    ("DoSound/early", &[0..=15]),
    ("DoSound/late", &[0..=20]),
    ("DoSync", &[0..=2]),
    ("FileIO", &[0..=12]),
    ("GetTime", &[0..=3]),
    ("Graph", &[2..=2, 4..=4, 7..=15]),
    ("KawaHacks", &[0..=3]),
    ("Memory", &[1..=6]),
    ("MemoryInfo", &[0..=4]),
    ("MemorySegment", &[0..=1]),
    ("Message", &[0..=8]),
    ("PalVary", &[0..=6]),
    ("Palette", &[1..=8]),
    ("Platform", &[0..=0, 4..=7]),
    ("RemapColors", &[1..=2]),
];

/// What has a case in `specified.sc` alone, and why.
const NOT_RECORDED: [(&str, &str); 4] = [
    (
        "ATan InspectObj ListOps PlayBack Profiler Record ShiftScreen ShowFree ShowObjs ShowSends StackUsage",
        "ScummVM takes the call for unused, and stops",
    ),
    ("DeviceInfo:5", "ScummVM 2.7.0 gives no answer, where later versions give 0"),
    ("DeviceInfo:6", "ScummVM does not know it, and stops"),
    ("Graph:15", "ScummVM 2.7.0 stops unless the screen has a high resolution"),
];

/// The names of DoSound's sub-operations in the list of retail games, in SCI0 and in late SCI1.
const SOUND_NAMES: [&str; 2] = [
    "init play restore dispose set_sound stop pause resume volume update fade check_driver stop_all",
    "master_volume set_sound restore get_polyphony get_audio_capability suspend init dispose play stop \
     pause fade set_hold - set_volume set_priority set_loop update_cues send_midi global_reverb update",
];

static IN_RECORDED: LazyLock<Vec<Uses>> =
    LazyLock::new(|| RECORDED.iter().flat_map(|name| uses(name)).collect());

fn uses(name: &str) -> Vec<Uses> {
    Source::read(name).games.into_iter().map(|(_, assembly)| assembly.uses).collect()
}

/// Each call as `Name`, and also as `Name:first` if its first argument is a constant.
fn calls(uses: &[Uses]) -> BTreeSet<String> {
    let spell = |(name, dialect, first): &(String, Dialect, Option<i32>)| {
        let flavour = (*dialect).clamp(Dialect::Sci0, Dialect::Sci1Late).name();
        let family = if name == "DoSound" { format!("{name}/{flavour}") } else { name.clone() };
        [Some(name.clone()), first.map(|first| format!("{family}:{first}"))]
    };
    uses.iter().flat_map(|uses| &uses.kernel_calls).flat_map(spell).flatten().collect()
}

#[test]
fn every_source_is_played() {
    for entry in std::fs::read_dir(Source::folder()).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        assert!(RECORDED.contains(&name) || name == SPECIFIED, "no test plays {name}");
    }
}

#[test]
fn every_opcode_has_a_result_from_scummvm_in_both_its_forms() {
    let is_used = |byte: &u8| IN_RECORDED.iter().any(|uses| uses.opcodes.contains(byte));
    let defined = (0..=u8::MAX).filter(|&byte| Opcode::of(byte) != Opcode::Undefined);
    let lacking: Vec<_> =
        defined.filter(|byte| !is_used(byte)).map(|byte| (byte, mnemonic(byte))).collect();
    assert!(lacking.is_empty(), "{lacking:02x?}");
}

#[test]
fn every_kernel_call_and_sub_operation_has_a_result_from_scummvm() {
    let mut wanted: BTreeSet<String> =
        Kernel::ALL.iter().map(|call| call.name().to_owned()).collect();
    for (name, ranges) in SUB_OPERATIONS {
        wanted.extend(ranges.iter().cloned().flatten().map(|number| format!("{name}:{number}")));
    }
    let lacking = &wanted - &calls(&IN_RECORDED);
    let excused =
        NOT_RECORDED.iter().flat_map(|(names, _)| names.split(' ')).map(String::from).collect();
    assert_eq!(lacking, excused);
    assert_eq!(&excused - &calls(&uses(SPECIFIED)), BTreeSet::new());
}

/// Playing a case fails on "not implemented", so a call with a case has an implementation.
#[test]
#[cfg_attr(not(test_data), ignore = "needs WAYFARER_TEST_DATA")]
fn every_call_that_a_retail_game_makes_is_implemented() {
    let folder = option_env!("WAYFARER_TEST_DATA").unwrap_or_default();
    let table = std::fs::read_to_string(format!("{folder}/sci/kernel-use.tsv")).unwrap();
    let played = &calls(&IN_RECORDED) | &calls(&uses(SPECIFIED));
    let has_case = |name: &str, operation: &str| match (name, operation) {
        (_, "" | "none") => played.contains(name),
        ("DoSound", _) => ["sci0", "late"].iter().zip(SOUND_NAMES).any(|(flavour, names)| {
            let named = names.split_whitespace().position(|known| known == operation);
            let number = operation.parse().ok().or(named);
            number.is_some_and(|number| played.contains(&format!("DoSound/{flavour}:{number}")))
        }),
        _ => played.contains(&format!("{name}:{operation}")),
    };
    let (mut lacking, mut releases) = (BTreeSet::new(), 0);
    for row in table.lines().skip(1) {
        for call in row.split('\t').nth(4).unwrap().split(' ') {
            let (name, operations) = call.split_once(':').unwrap_or((call, ""));
            let absent = operations.split(',').filter(|operation| !has_case(name, operation));
            lacking.extend(absent.map(|operation| (name, operation)));
        }
        releases += 1;
    }
    assert_eq!((releases, lacking), (163, BTreeSet::new()));
}
