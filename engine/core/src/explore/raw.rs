//! Random mouse, keyboard and gamepad input, with saves and loads, to find panics and hangs.
//!
//! The input is made as steps and played as steps, so the lines so far repeat any finding.

use super::report::{Coverage, Finding, Report, Route};
use super::script::Scribe;
use super::search::{OUT_OF_TIME, Search};
use super::{Dice, Method, Options, Supervisor, in_parallel};
use crate::catch_panic;
use crate::game::{Button, Game, Input};
use crate::steps::{Progress, Runner, Script, Session};
use crate::{ErrorKind, Result};
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

/// The ticks of one run, which keeps a steps file short. A short run is cut finer.
const LONGEST_RUN: u64 = 25_000;
const FEWEST_RUNS: u64 = 8;
/// The ticks between two looks at whether the game still draws, saves and comes to rest.
const CHECK_EVERY: u64 = 500;
/// The search for places to start from takes one state for so many ticks, up to a limit.
const TICKS_PER_STATE: u64 = 500;
const MOST_STATES: u64 = 400;

/// Keys are named as steps name them. These mostly move a game on, and the others interrupt it.
const PLAYING_KEYS: &str = "Return Return Return space 1 1 2 2 3 4 a b q s i";
const OTHER_KEYS: &str =
    "Escape Tab BackSpace Up Down Page_Up Page_Down F1 F2 F3 F4 F5 F6 F7 F9 F10 h p u x alt+x";
const HELD_KEYS: &str = "Up Down Left Right Shift";
const PAD_BUTTONS: &str = "a b x y back start up down left right lefttrigger rightshoulder";

enum Trouble {
    Hang(String),
    Fault(String),
}

pub fn play(
    game: &dyn Game,
    ticks: u64,
    options: &Options,
    supervisor: &dyn Supervisor,
) -> Result<Report> {
    let origin = game.status().started.then(|| game.snapshot());
    let scribe = Scribe::new(game, options, origin.as_deref());
    let openings = openings(game, ticks, options, supervisor)?;
    let length = (ticks / FEWEST_RUNS).clamp(1, LONGEST_RUN);
    let (source, played) = (Mutex::new(game.fork()), AtomicU64::new(0));
    let is_sensible = matches!(options.method, Method::Random(_));
    let count = ticks.div_ceil(length) as usize;
    let results = in_parallel(count, options.threads, |number| {
        let mut dice = Dice::new(options, number as u64);
        let mut game = source.lock().ok().filter(|_| !supervisor.is_out_of_time())?.fork();
        if is_sensible {
            game.start_coverage();
        }
        let opening = dice.pick(&openings[number % openings.len()]);
        let share = length.min(ticks - number as u64 * length);
        let mut run = Run::new(game, options.quest.patience, is_sensible);
        let trouble = catch_panic(|| run.play(opening, share, &mut dice));
        let done = run.ticks.min(share);
        supervisor.progress(played.fetch_add(done, Ordering::Relaxed) + done, ticks);
        let end = trouble.unwrap_or_else(|it| Err(Trouble::Fault(it)));
        let coverage = if is_sensible { run.session.game().coverage() } else { Vec::new() };
        Some((run.findings(end, &scribe), coverage))
    });
    let mut report = Report { ticks: Some(played.into_inner()), ..Report::default() };
    report.limits.extend((results.len() < count).then(|| OUT_OF_TIME.into()));
    let (findings, tallies): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let contents = tallies.first().into_iter().flatten().enumerate();
    report.coverage = Coverage::by_kind(
        contents
            .map(|(number, (content, _))| (content, tallies.iter().any(|tally| tally[number].1))),
    );
    for (is_hang, finding) in findings.into_iter().flatten() {
        let list = if is_hang { &mut report.hangs } else { &mut report.faults };
        match list.iter_mut().find(|known| known.cause == finding.cause) {
            Some(known) => known.times += 1,
            None => list.push(finding),
        }
    }
    Ok(report)
}

/// Random input seldom solves a puzzle, so runs begin all over the story: these are the steps
/// to states that random games reach, by place. The first group is the game as it stands.
fn openings(
    game: &dyn Game,
    ticks: u64,
    options: &Options,
    supervisor: &dyn Supervisor,
) -> Result<Vec<Vec<String>>> {
    let mut places = BTreeMap::from([(None, vec![String::new()])]);
    let explorer = match game.explorer(&options.quest) {
        Err(error) if error.kind() == ErrorKind::Unsupported => None,
        explorer => Some(explorer?),
    };
    if let Some(explorer) = explorer {
        let most_states = (ticks / TICKS_PER_STATE).min(MOST_STATES) as usize;
        let options = Options { method: Method::Random(1), most_states, ..options.clone() };
        let graph = Search::run(&*explorer, &options, supervisor)?.graph;
        let opening = Scribe::new(game, &options, explorer.origin()).opening;
        for node in graph.nodes.iter().filter(|node| !node.is_open()) {
            let links = node.parent.map(|last| graph.history(last));
            let Some(links) = links else { continue };
            let steps = links.into_iter().map(|link| &*graph.edge(link).steps);
            let steps = std::iter::once(&*opening).chain(steps).collect();
            places.entry(Some(node.place.clone())).or_default().push(steps);
        }
    }
    Ok(places.into_values().collect())
}

fn word<'a>(dice: &mut Dice, words: &'a str) -> &'a str {
    dice.pick::<&str>(&words.split(' ').collect::<Vec<_>>())
}

fn playing(game: &dyn Game, dice: &mut Dice, is_sensible: bool) -> String {
    let screen = game.identity().screen;
    let (x, y) = (dice.below(screen.width as u64), dice.below(screen.height as u64));
    let random = crate::hash::mix(x << 16 | y, game.status().play_ticks);
    let thirds = if is_sensible { 2 } else { 1 };
    if let Some(steps) = game.likely_steps(random).filter(|_| dice.below(3) < thirds) {
        return steps;
    }
    match dice.below(160) {
        0..60 => format!("click {x} {y}"),
        // An action menu opens around the pointer.
        60..75 => {
            let [near_x, near_y] = [x, y].map(|it| it.abs_diff(dice.below(50)));
            format!("click {x} {y}\nclick {near_x} {near_y}")
        }
        75..83 => format!("doubleclick {x} {y}"),
        83..91 => format!("rightclick {x} {y}"),
        91..94 => format!("pointer {x} {y}\npress left\nmove {y} {y}\nrelease left"),
        94..96 => {
            let (x, y) = (x as i32 * 3 - screen.width, y as i32 * 3 - screen.height);
            format!("pointer {x} {y}\nframes 1")
        }
        96..98 => format!("wheel {}", dice.below(7) as i64 - 3),
        98..128 => format!("key {}", word(dice, PLAYING_KEYS)),
        128..135 => {
            let key = word(dice, HELD_KEYS);
            format!("keydown {key}\nframes {}\nkeyup {key}", dice.below(60))
        }
        135..138 => {
            let [right, down] = [(); 2].map(|()| dice.below(3) as i64 - 1);
            format!("stick {right} {down}\nframes {}\nstick 0 0", dice.below(60))
        }
        138 => format!("type {}", word(dice, "Ada é the-end! 7")),
        _ => format!("frames {}", 1 + dice.below(90)),
    }
}

/// One game under random input. When it quits, it is rewound and goes on.
struct Run {
    session: Session,
    patience: u32,
    /// It mostly says what the game understands, and is never interrupted.
    is_sensible: bool,
    steps: String,
    /// Since the opening.
    ticks: u64,
    saved: Vec<u64>,
}

impl Run {
    fn new(game: Box<dyn Game>, patience: u32, is_sensible: bool) -> Self {
        let session = Session::new(game);
        Self { session, patience, is_sensible, steps: String::new(), ticks: 0, saved: Vec::new() }
    }

    fn play(&mut self, opening: &str, ticks: u64, dice: &mut Dice) -> Result<(), Trouble> {
        self.run(opening)?;
        self.ticks = 0;
        // Menus, loads and rewinds from the start would keep play from ever getting far.
        let steady_ticks = if self.is_sensible { u64::MAX } else { dice.below(ticks) };
        while self.ticks < ticks {
            let until = ticks.min(self.ticks + CHECK_EVERY);
            while self.ticks < until {
                let interrupts = self.ticks >= steady_ticks && dice.below(4) == 0;
                let steps = if interrupts {
                    self.interruption(dice)
                } else {
                    playing(self.session.game(), dice, self.is_sensible)
                };
                steps.lines().try_for_each(|step| self.run(step))?;
            }
            self.run("pixels")?;
            self.check_saving()?;
            self.check_rest()?;
        }
        Ok(())
    }

    fn interruption(&mut self, dice: &mut Dice) -> String {
        let (status, slot) = (self.session.game().status(), dice.below(3));
        match dice.below(50) {
            0..16 => format!("key {}", word(dice, OTHER_KEYS)),
            16..22 => format!("pad {} {}", word(dice, PAD_BUTTONS), dice.below(2)),
            22 | 23 => format!("rewind {}", dice.below(10)),
            24 | 25 if status.started => {
                self.saved.push(slot);
                format!("save {slot}")
            }
            26..29 if !self.saved.is_empty() => format!("load {}", dice.pick(&self.saved)),
            // A pause or a menu would otherwise take most of the time.
            _ if status.paused => "key p\nkey Escape".into(),
            _ => "key Escape".into(),
        }
    }

    fn run(&mut self, steps: &str) -> Result<(), Trouble> {
        self.steps.extend(steps.lines().flat_map(|line| [line, "\n"]));
        let mut runner = Runner::new(Script::typed(steps));
        let failed = |error: crate::Error| Trouble::Fault(error.to_string());
        while runner.advance(&mut self.session).map_err(failed)? == Progress::NeedsTick {
            self.session.tick();
            self.ticks += 1;
            if let Some(rule) = self.session.game().broken_rule() {
                return Err(Trouble::Fault(rule));
            }
        }
        self.session.take_events();
        if self.session.has_ended() { self.run("rewind 2") } else { Ok(()) }
    }

    fn check_saving(&self) -> Result<(), Trouble> {
        let (game, mut copy) = (self.session.game(), self.session.game().fork());
        match copy.restore(game.identity().state_version, &game.snapshot()) {
            Ok(()) if copy.hash() == game.hash() => Ok(()),
            Ok(()) => Err(Trouble::Fault("saving and loading changes the state".into())),
            Err(error) => Err(Trouble::Fault(format!("a save does not load: {error}"))),
        }
    }

    /// Leaves a copy of the game alone, but for one click, until it waits for the player.
    fn check_rest(&mut self) -> Result<(), Trouble> {
        let (mut copy, patience) = (self.session.game().fork(), self.patience);
        let rests = catch_panic(|| {
            (0..2 * u64::from(patience)).any(|tick| {
                if tick == u64::from(patience) {
                    let click = [
                        Input::Move(320, 200),
                        Input::Press(Button::Left),
                        Input::Release(Button::Left),
                    ];
                    click.into_iter().for_each(|input| copy.input(input));
                }
                copy.tick();
                copy.awaits_player()
            })
        });
        if rests == Ok(true) {
            return Ok(());
        }
        let (x, y) = self.session.game().identity().screen.to_game(320, 200);
        let click = format!("pointer {x} {y}\npress left\nrelease left");
        self.run(&format!("frames {patience}\n{click}\nframes {patience}"))?;
        Err(rests
            .map_or_else(Trouble::Fault, |_| Trouble::Hang("control does not come back".into())))
    }

    /// Each with whether it is a hang.
    fn findings(&self, end: Result<(), Trouble>, scribe: &Scribe) -> Vec<(bool, Finding)> {
        let game = self.session.game();
        let faults = game.faults().iter().map(|fault| Trouble::Fault(fault.to_string()));
        let finding = |trouble| {
            let is_hang = matches!(trouble, Trouble::Hang(_));
            let (Trouble::Hang(cause) | Trouble::Fault(cause)) = trouble;
            let steps = scribe.file(
                &cause,
                &self.steps,
                catch_panic(|| game.hash()).ok().filter(|_| is_hang),
            );
            let last_move = format!("{} ticks of random input", self.ticks);
            let route = Route { steps, ..Route::default() };
            (
                is_hang,
                Finding { cause, last_move, proven: true, times: 1, route, ..Finding::default() },
            )
        };
        faults.chain(end.err()).map(finding).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::steps::tests::Counter;

    #[test]
    fn a_panic_is_reported_with_steps_that_repeat_it() {
        let report = play(&Counter::new(1), 30_000, &Options::default(), &()).unwrap();
        let [fault] = &report.faults[..] else { panic!("{report:?}") };
        assert_eq!(fault.cause, "the engine panicked: the counter broke");
        let mut runner = Runner::new(Script::parse("fault", &fault.route.steps).unwrap());
        let replayed =
            catch_panic(|| runner.finish(&mut Session::new(Counter::boxed(1)), &mut |_| {}));
        assert_eq!(replayed, Err(fault.cause.clone()));
    }
}
