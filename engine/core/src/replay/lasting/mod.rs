//! Turns a recording into a test that lasts: checks on what changed in place of hashes, and moves
//! by name where the engine has them. What it gives has been played, and passes.

mod by_name;
mod checks;

use super::recording::{Recording, frames_of, is_checkpoint, step_of, with_frames_joined};
use super::{Create, OPTIONS, STEPS, folder_of, listing};
use crate::game::Settings;
use crate::steps::{Header, Script, Session, quote, with_setting};
use crate::{Error, Result, saves};
use checks::{Restless, Watcher};
use std::path::{Path, PathBuf};

/// The longest wait that an `until` stands for, which is half of its time limit.
const LONGEST_UNTIL: u64 = 900;
/// Checks go before an input that follows a pause of this many ticks.
const PAUSE: u64 = 15;

/// How the test that was written plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moves {
    ByName,
    ByInput,
}

/// Writes the test into a folder, which must be new or empty.
pub fn to_test(path: &Path, folder: &Path, create: Create) -> Result<Moves> {
    if folder.exists() && !listing(folder)?.is_empty() {
        return Err(Error::invalid("a new test needs an empty folder").within(folder.display()));
    }
    let recording = Recording::open(path, create)?;
    if let Some((_, error)) = recording.failure() {
        return Err(error.within("the recording must pass first; `--bless` renews its hashes"));
    }
    let body = recording.script.body().iter().filter(|line| !is_checkpoint(line)).cloned();
    let lines = with_frames_joined(body);
    let restless = Restless::of(recording.session(), &lines)?;
    let by_input = with_checks(recording.session(), &lines, &restless)?;
    let by_name = by_name::steps(&recording, &lines, &restless)?;
    let direct = without_hovering(&by_input);
    let by_name = by_name.or_else(|| by_name::pointing(recording.session(), &direct));
    let candidates = (by_name.map(|steps| (Moves::ByName, steps)).into_iter())
        .chain([(Moves::ByInput, direct), (Moves::ByInput, by_input)]);
    let passes = |steps: &String| {
        Script::typed(steps).checks_anything() && recording.session().run(steps).is_ok()
    };
    let mut texts = candidates.map(|(moves, lines)| (moves, lines.join("\n") + "\n"));
    let (moves, steps) = texts.find(|(_, steps)| passes(steps)).ok_or_else(|| {
        Error::invalid("nothing changes in it that a test could check").within(path.display())
    })?;

    let header = &recording.script.header;
    saves::make_folder(folder)?;
    saves::write(&folder.join(STEPS), (head(header) + &steps).as_bytes())?;
    saves::write(&folder.join(OPTIONS), options(header, folder_of(path), folder).as_bytes())?;
    Ok(moves)
}

/// The recorded inputs, with a wait for each change of location and checks between them.
fn with_checks(mut session: Session, lines: &[String], restless: &Restless) -> Result<Vec<String>> {
    let mut watcher = Watcher::new(session.game(), restless);
    let mut place = checks::location(session.game());
    let (mut steps, mut quiet) = (Vec::new(), 0);
    for line in lines {
        let Some(ticks) = frames_of(line) else {
            let is_press = matches!(step_of(line).as_str(), "press" | "keydown" | "paddown");
            if is_press && std::mem::take(&mut quiet) >= PAUSE {
                steps.extend(watcher.checks(session.game()));
            }
            session.run(line)?;
            place = checks::location(session.game());
            steps.push(line.clone());
            continue;
        };
        quiet += ticks;
        let mut unwritten: u64 = 0;
        for _ in 0..ticks {
            session.run("frames 1")?;
            unwritten += 1;
            let now = checks::location(session.game());
            if let Some(pattern) = now.as_ref().filter(|_| now != place) {
                steps.extend(frames(std::mem::take(&mut unwritten).saturating_sub(LONGEST_UNTIL)));
                steps.push(format!("until {pattern} location"));
            }
            place = now;
        }
        steps.extend(frames(unwritten));
    }
    steps.extend(watcher.checks(session.game()));
    Ok(steps)
}

fn frames(ticks: u64) -> Option<String> {
    (ticks > 0).then(|| format!("frames {ticks}"))
}

/// Leaves out each move of the pointer that only leads to another.
fn without_hovering(lines: &[String]) -> Vec<String> {
    let mut kept = Vec::new();
    let mut moves_next = false;
    for line in lines.iter().rev() {
        let step = step_of(line);
        if step != "pointer" || !moves_next {
            kept.push(line.clone());
        }
        if !matches!(step.as_str(), "frames" | "until" | "expectvar") {
            moves_next = step == "pointer";
        }
    }
    with_frames_joined(kept.into_iter().rev())
}

/// The hints, and the settings that are not the usual ones.
fn head(header: &Header) -> String {
    let usual = Settings::default();
    let hints = header.hints.iter().map(|(name, value)| format!("hint {name} {}\n", quote(value)));
    let settings = (header.settings.iter())
        .filter(|(key, value)| with_setting(&usual, key, value).is_ok_and(|it| it != usual))
        .map(|(key, value)| format!("set {key} {}\n", quote(value)));
    hints.chain(settings).collect()
}

fn options(header: &Header, recorded_in: &Path, folder: &Path) -> String {
    let name = header.game.clone().unwrap_or_default();
    let paths = recorded_in.join(&name).canonicalize().ok().zip(folder.canonicalize().ok());
    let game = paths.map_or(name, |(game, folder)| {
        way(&folder, &game).display().to_string().replace(std::path::MAIN_SEPARATOR, "/")
    });
    // TOML's numbers end at 2^63, and a seed may be a text.
    let seed = header.seed.map(|seed| match i64::try_from(seed) {
        Ok(seed) => format!("seed = {seed}\n"),
        Err(_) => format!("seed = \"{seed}\"\n"),
    });
    format!("version = 1\ngame = {}\n{}", toml::Value::from(game), seed.unwrap_or_default())
}

/// A relative path, unless the two have only the root in common.
fn way(from: &Path, to: &Path) -> PathBuf {
    let common = from.iter().zip(to).take_while(|(a, b)| a == b).count();
    if common <= 1 {
        return to.into();
    }
    let up = from.iter().skip(common).map(|_| "..".as_ref());
    up.chain(to.iter().skip(common)).collect()
}
