//! A quick, seeded stand-in for fuzzing: each target reads damaged copies of its seeds, and the
//! inputs in `regressions/TARGET/`, each of which once made it panic or hang.

use libtest_mimic::{Arguments, Trial};
use std::path::Path;
use wayfarer_core::hash;
use wayfarer_fuzz::{TARGETS, Target};

fn rounds() -> u64 {
    std::env::var("WAYFARER_MUTATIONS").map_or(200, |count| count.parse().expect("a number"))
}

fn damaged(seed: &[u8], round: u64) -> Vec<u8> {
    let (mut bytes, mut random) = (seed.to_vec(), round);
    let mut below = |bound: usize| {
        random = hash::mix(random, 1);
        random as usize % bound
    };
    for _ in 0..=below(3) {
        // Counts and offsets crowd at the start of a file.
        let reach = if below(2) == 0 { bytes.len() } else { bytes.len().min(64) };
        let at = below(reach);
        match below(8) {
            0 => bytes.truncate(at + 1),
            1 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0xff),
            2 => bytes[at..].iter_mut().take(4).for_each(|byte| *byte = 0),
            3 => bytes.insert(at, bytes[below(reach)]),
            _ => bytes[at] ^= 1 << below(8),
        }
    }
    bytes
}

/// The largest and least numbers: four in the variable-length form of saves, then fixed ones.
const EXTREMES: [&[u8]; 10] = [
    b"\xff\xff\x03",
    b"\xff\xff\xff\xff\x0f",
    b"\xfe\xff\xff\xff\x0f",
    b"\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01",
    b"\xff",
    b"\xff\xff\xff\xff",
    b"\xff\xff\xff\x7f",
    b"\x00\x00\x00\x80",
    b"\xff\xff\x7f\x7f",
    b"\x00\x00\x80\xff",
];

/// A copy with one extreme number at one offset. Enough rounds try each at every offset.
fn extreme(seed: &[u8], choice: usize) -> Vec<u8> {
    let (at, kind) = (choice / EXTREMES.len(), choice % EXTREMES.len());
    let variable_length = 1 + seed[at..].iter().take_while(|&&byte| byte >= 0x80).count();
    let replaced = if kind < 4 { variable_length } else { EXTREMES[kind].len() };
    [&seed[..at], EXTREMES[kind], seed.get(at + replaced..).unwrap_or_default()].concat()
}

fn run(target: &Target) {
    let seeds = (target.seeds)();
    seeds.iter().for_each(|seed| (target.read)(seed).expect("a seed is sound"));
    let inputs = (0..rounds()).zip(seeds.iter().cycle()).map(|(round, seed)| damaged(seed, round));
    let extremes = seeds.iter().flat_map(|seed| {
        let choices = seed.len() * EXTREMES.len();
        let stride = choices * seeds.len() / rounds() as usize;
        // A stride of 1 modulo the number of kinds takes each kind in turn.
        let stride = stride - stride % EXTREMES.len() + 1;
        (0..choices).step_by(stride).map(|choice| extreme(seed, choice))
    });
    // Every panic is shown, since one fault often hides its like.
    let read = |input: Vec<u8>| std::panic::catch_unwind(|| (target.read)(&input).is_ok()).ok();
    let outcomes = Vec::from_iter(inputs.chain(extremes).map(read));
    assert!(!outcomes.contains(&None), "an input made it panic");
    assert!(outcomes.contains(&Some(false)), "no damage was noticed");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("regressions").join(target.name);
    for entry in folder.read_dir().into_iter().flatten() {
        let _ = (target.read)(&std::fs::read(entry.unwrap().path()).unwrap());
    }
}

fn main() -> std::process::ExitCode {
    let trial = |target: &'static Target| {
        Trial::test(target.name, move || {
            run(target);
            Ok(())
        })
    };
    libtest_mimic::run(&Arguments::from_args(), TARGETS.iter().map(trial).collect()).exit_code()
}
