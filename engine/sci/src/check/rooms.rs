//! Starts the game, and from there enters each of its rooms.

use crate::game::Sci;
use crate::state::Phase;
use std::collections::BTreeSet;
use wayfarer_core::game::{Fault, FaultKind, Game, Input, Key, Output, Report, TICK_MS};

const SECOND: u32 = 1000 / TICK_MS;
/// How long the game has to reach its first room, and to leave a room for another.
const PATIENCE: u32 = 20 * SECOND;
/// How long each room is played.
const STAY: u32 = 5 * SECOND;

fn room(game: &Sci) -> u16 {
    game.state.machine.heap.room_number()
}

/// Runs until `is_done`, closing each dialog that is in the way.
fn run_until(game: &mut Sci, mut is_done: impl FnMut(&mut Sci) -> bool) -> bool {
    for tick in 1..=PATIENCE {
        if is_done(game) {
            return true;
        }
        if tick % SECOND == 0 {
            let key = if tick % (3 * SECOND) == 0 { Key::Escape } else { Key::Enter };
            game.input(Input::KeyDown(key));
            game.input(Input::KeyUp(key));
        }
        game.tick();
    }
    false
}

fn go_to(game: &mut Sci, number: u16) -> bool {
    let is_loaded = |game: &Sci| game.state.machine.heap.loaded_scripts().any(|it| it == number);
    let was_loaded = is_loaded(game);
    let command = ["changeLocation".into(), number.to_string()];
    let arrived = run_until(game, |game| {
        // A room may send the player on within the tick.
        let is_there = room(game) == number || (is_loaded(game) && !was_loaded);
        if !is_there {
            _ = game.command(&command, &mut Output::default());
        }
        is_there
    });
    (0..STAY).for_each(|_| game.tick());
    arrived
}

pub fn enter(game: &Sci, rooms: &[u16], report: &mut Report, progress: impl Fn(usize)) {
    let mut start = match game.afresh() {
        Ok(start) => start,
        Err(error) => return report.faults.push(error.to_string()),
    };
    if !run_until(&mut start, |game| room(game) != 0) && !rooms.is_empty() {
        report.notes.push("the game does not reach a room by itself".into());
    }
    let mut seen = BTreeSet::new();
    let mut record = |report: &mut Report, fault: &Fault, room: Option<u16>| {
        if !seen.insert(fault.to_string()) {
            return;
        }
        // Sierra's own scripts make mistakes in normal play.
        match (fault.kind, room) {
            (FaultKind::Damaged | FaultKind::NotImplemented, _) | (FaultKind::Missing, None) => {
                report.faults.push(fault.to_string());
            }
            (_, None) => report.notes.push(fault.to_string()),
            (_, Some(room)) => {
                report.notes.push(format!("room {room}, when entered directly: {fault}"))
            }
        }
    };
    start.faults().iter().for_each(|fault| record(report, fault, None));
    if start.state.phase == Phase::Ended {
        report.faults.push("the game ends as soon as it starts".into());
        return;
    }
    let mut entered = 0;
    for (done, &number) in rooms.iter().enumerate() {
        progress(done);
        let mut game = start.copy();
        if go_to(&mut game, number) {
            entered += 1;
        } else {
            report.notes.push(format!("room {number}: the game does not go there when asked"));
        }
        game.faults().iter().for_each(|fault| record(report, fault, Some(number)));
    }
    report.counts.push(("rooms entered".into(), entered));
}
