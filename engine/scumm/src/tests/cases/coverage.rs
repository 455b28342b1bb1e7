//! Every code of every table is run by a case whose results come from ScummVM.

use super::assembler::Code;
use super::play;
use super::source::{self, CaseGame, SPECIFIED, version_name};
use super::syntax::{hex, split};
use crate::resource::Version;
use crate::vm::opcodes::{self, Table, Tail};
use std::collections::BTreeSet;

fn label(version: Version, (table, code): Code) -> String {
    format!("{} {table} {code:02X}", version_name(version))
}

fn defined(version: Version, table: &Table, labels: &mut BTreeSet<String>) {
    for row in table.rows.iter().filter(|row| row.is_in(version)) {
        labels.extend(row.codes.iter().map(|&code| label(version, (table.form.name, code))));
        if let Tail::One(sub) | Tail::Many(sub) = row.tail {
            defined(version, sub, labels);
        }
    }
}

/// What the game's global scripts really run, by the debugger's trace.
fn run_by(game: &CaseGame) -> BTreeSet<String> {
    let mut session = play::session(game);
    session.run("trace on").unwrap();
    let trace = play::transcript(&mut session, game);
    let codes = trace.lines().filter_map(|line| {
        let mut words = line.split(' ');
        let script = game.scripts.get(&words.next()?.parse().ok()?)?;
        script.codes.get(&usize::from_str_radix(words.next()?, 16).ok()?)
    });
    let codes: BTreeSet<_> = codes.flatten().collect();
    codes.into_iter().map(|&code| label(game.source.version, code)).collect()
}

/// From lines of `VERSIONS, TABLE, CODES, REASON`.
fn unrecorded() -> BTreeSet<String> {
    let mut labels = BTreeSet::new();
    for line in source::read("unrecorded.csv").lines().skip(1) {
        let [versions, table, codes, _, ..] = split(line, ',')[..] else { panic!("{line}: why?") };
        for version in versions.split(' ') {
            labels.extend(codes.split(' ').map(|it| format!("{version} {table} {:02X}", hex(it))));
        }
    }
    labels
}

#[test]
fn every_opcode_and_sub_opcode_is_run() {
    let (mut recorded, mut specified) = (BTreeSet::new(), BTreeSet::new());
    for name in source::names() {
        let run = if name == SPECIFIED { &mut specified } else { &mut recorded };
        run.extend(source::games(&name).iter().flat_map(run_by));
    }
    let mut all = BTreeSet::new();
    for version in [Version::V4, Version::V5, Version::V6] {
        defined(version, opcodes::of(version), &mut all);
    }
    let (missing, excused) = (&all - &recorded, unrecorded());
    assert_eq!(&missing - &excused, BTreeSet::new(), "no recorded case runs these");
    assert_eq!(&excused - &missing, BTreeSet::new(), "these need no excuse");
    assert_eq!(&excused - &specified, BTreeSet::new(), "no case at all runs these");
    println!("{} of {} codes are run by recorded cases", recorded.len(), all.len());
}
