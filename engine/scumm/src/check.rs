//! Decodes all of a game and enters each room, for a report that holds none of its content.

use crate::game::Scumm;
use crate::resource::{Kind, Resources};
use crate::{export, texts};
use wayfarer_core::game::{Fault, FaultKind, Game, Output, Report};

/// About five seconds, in which a game sets itself up or a room's scripts get going.
const TICKS: usize = 150;

/// Checks a game that has yet to run.
pub fn report(mut game: Scumm, progress: &(dyn Fn(usize, usize) + Sync)) -> Report {
    let mut report = decode(&game.data);
    if let Some(translator) = &game.data.translator {
        let (texts, gaps) = (texts::catalogue(&game.data), translator.gaps(&game.data));
        translator.translation.review(&texts, gaps, &mut report);
    }
    (0..TICKS).for_each(|_| game.tick());
    report.faults.extend(game.faults().iter().map(Fault::to_string));

    let mut rooms = game.data.numbers(Kind::Room);
    rooms.retain(|&number| game.data.room(number).is_some());
    let mut seen = game.faults().to_vec();
    for (done, number) in rooms.iter().enumerate() {
        progress(done, rooms.len());
        let mut visit = game.clone();
        let command = ["changeLocation".into(), number.to_string()];
        let entered = visit.command(&command, &mut Output::default());
        report.faults.extend(entered.err().map(|error| format!("room {number}: {error}")));
        (0..TICKS).for_each(|_| visit.tick());
        for fault in visit.faults() {
            if seen.contains(fault) {
                continue;
            }
            seen.push(fault.clone());
            // A room that is entered without its story can mislead its scripts.
            match fault.kind {
                FaultKind::NotImplemented => report.faults.push(fault.to_string()),
                _ => report.notes.push(format!("when entered directly, room {number}: {fault}")),
            }
        }
    }
    report.counts.push(("rooms entered".into(), rooms.len()));
    report
}

/// Decodes every picture and disassembles every script.
fn decode(data: &Resources) -> Report {
    let mut report = Report::default();
    report.notes.extend(data.missing.iter().map(|name| format!("{name} is not in this demo")));
    for kind in Kind::ALL {
        let (listed, present) = (data.listed(kind), data.numbers(kind));
        report.counts.push((format!("{}s", kind.name()), present.len()));
        // The publisher's own indexes list resources that were left out.
        let stale = listed.iter().filter(|number| present.binary_search(number).is_err());
        let stale: Vec<_> = stale.map(i32::to_string).collect();
        if !stale.is_empty() {
            let (kind, numbers) = (kind.name(), stale.join(" "));
            report.notes.push(format!("the index lists {kind}s that are not there: {numbers}"));
        }
    }
    export::convert(data, &mut |_, content| {
        report.faults.extend(content.err().map(|error| error.to_string()));
    });
    let rooms = || data.numbers(Kind::Room).into_iter().filter_map(|number| data.room(number));
    report.counts.push(("objects".into(), rooms().map(|room| room.objects.len()).sum()));
    report.counts.push(("local scripts".into(), rooms().map(|room| room.locals.len()).sum()));
    report
}
