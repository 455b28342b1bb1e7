//! Plays one move on the real engine, and writes down the steps that repeat it.

use super::Moves;
use super::survey::{Effect, Hazard, Survey, takes_time};
use super::watch::{Change, op_of};
use crate::Stark;
use crate::console::{describe_command, path_of};
use crate::format::opcode::Op;
use crate::format::xrc;
use crate::state::{Order, Wait};
use crate::tree::{Command, Id, Item, Script};
use crate::world::{Observer, Occasion, View, World};
use std::collections::BTreeSet;
use wayfarer_core::game::{Button, End, Game, Input, Outcome, Output, TICK_MS};

/// A player who has had control this long need not wait for the scene to fall quiet.
const BUSY_TICKS: u32 = 30_000 / TICK_MS;
/// How long she waits for something that no timer announces.
const WAITING_TICKS: u32 = 60_000 / TICK_MS;
/// Polling scripts get this many ticks to notice what has changed, and so many times over.
const NOTICE_TICKS: u32 = 3;
const NOTICES: usize = 8;

/// `Err` when the game cannot go on.
pub type Played<T = ()> = Result<T, End>;

/// What happened during a move.
#[derive(Clone)]
pub struct Log<'e> {
    survey: &'e Survey,
    /// Positions among the contents.
    pub reached: BTreeSet<u32>,
    pub sampled: BTreeSet<String>,
    /// Other random numbers might have led to something else, if only to other lines.
    pub used_chance: bool,
    /// How often the player came into or left a part of the floor that scripts test.
    pub crossings: u32,
    /// The scripts that have changed the story.
    actors: BTreeSet<Id>,
    hazards: BTreeSet<Id>,
}

impl Observer for Log<'_> {
    fn before<'d>(&mut self, world: &mut World<'d>, script: Script<'d>, command: Command<'d>) {
        let note = self.survey.note(command.id());
        self.reached.extend(note.script);
        if note.effect == Effect::Story {
            self.actors.insert(script.id());
        }
        let is_random =
            matches!(op_of(command), Op::IsRandom { .. } | Op::KnowledgeSetIntRandom { .. });
        self.used_chance |= is_random && (note.hazard.is_some() || !script.starts_by_itself());
        if let Some(hazard) = note.hazard.filter(|_| self.hazards.insert(command.id())) {
            let what = if hazard == Hazard::Chance { "chance" } else { "timing" };
            self.sampled.insert(format!("{what} in {}", describe_command(world.view(), command)));
        }
    }
}

pub struct Run<'e> {
    moves: &'e Moves,
    pub game: Stark,
    pub log: Log<'e>,
    steps: Vec<Vec<String>>,
    /// A command that has been given. As a step it runs until the game settles, so it is written
    /// once it is known whether the move lasts that long.
    given: Option<Vec<String>>,
    /// Ticks that no step accounts for yet.
    unwritten: u32,
    /// Since the move began.
    ticks: u32,
    spots: Vec<bool>,
}

pub fn words<const N: usize>(words: [&str; N]) -> Vec<String> {
    words.map(String::from).into()
}

impl<'e> Run<'e> {
    pub fn new(moves: &'e Moves, game: Stark) -> Self {
        let survey = &moves.survey;
        let (reached, sampled, actors, hazards) = Default::default();
        let log =
            Log { survey, reached, sampled, used_chance: false, crossings: 0, actors, hazards };
        let spots = survey.spots_under_player(game.view());
        Self { moves, game, log, steps: Vec::new(), given: None, unwritten: 0, ticks: 0, spots }
    }

    /// A copy that goes on from here.
    pub fn fork(&self) -> Self {
        let Self { log, steps, given, spots, .. } = self;
        let (log, steps, given, spots) = (log.clone(), steps.clone(), given.clone(), spots.clone());
        Self { game: self.game.copy(), log, steps, given, spots, ..*self }
    }

    /// A copy for a move of its own, after what has been played so far.
    pub fn next_move(&self) -> Self {
        let mut next = self.fork();
        next.write();
        next.log.actors.clear();
        (next.log.used_chance, next.log.crossings, next.ticks) = (false, 0, 0);
        next
    }

    pub fn view(&self) -> View<'_, '_> {
        self.game.view()
    }

    pub fn key(&self) -> u64 {
        self.moves.survey.key(self.view())
    }

    /// The order that a console command would give, which is how a name is known to be right.
    pub fn order_of(&self, command: &[String]) -> Option<Order> {
        let mut game = self.game.copy();
        game.command(command, &mut Output::default()).ok()?;
        game.state.story.order
    }

    /// Runs a console command that is a step of its own.
    pub fn command(&mut self, command: Vec<String>) -> Played {
        self.write();
        self.perform(&command)?;
        self.steps.push(command);
        Ok(())
    }

    pub fn new_game(&mut self) -> Played {
        self.command(words(["newGame"]))?;
        if self.game.state.story.destination.is_none() {
            return Err(End::Hung("a new game does not start".into()));
        }
        // The step runs this tick itself.
        let played = self.tick();
        self.unwritten = 0;
        played
    }

    /// Gives one of the commands that play by name, and plays until the player can move again.
    pub fn order(&mut self, command: Vec<String>) -> Played {
        self.write();
        self.perform(&command)?;
        self.given = Some(command);
        self.tick()?;
        self.rest()
    }

    /// As [`Run::rest`], written as the step `settle`.
    pub fn settle(&mut self) -> Played {
        self.write();
        self.check_goals()?;
        self.given = (!self.view().is_settled()).then(|| words(["settle"]));
        self.rest()
    }

    /// Does nothing until the story moves by itself, or it is plain that it will not.
    pub fn wait(&mut self) -> Played {
        let (key, view) = (self.key(), self.view());
        let left = |script: Script| match view.get(script).wait {
            Some(Wait::Timer(ms)) => ms.max(0) as u32 / TICK_MS,
            _ => 0,
        };
        let longest = self.timers().into_iter().map(left).max().unwrap_or(0);
        for _ in 0..(longest + WAITING_TICKS).min(self.moves.patience) {
            self.log.actors.clear();
            self.tick()?;
            if !self.view().has_control() || (!self.log.actors.is_empty() && self.key() != key) {
                break;
            }
        }
        self.ticks = 0;
        self.rest()
    }

    /// Lets some ticks pass, and more for as long as the view scrolls.
    pub fn linger(&mut self, ticks: u32) -> Played {
        (0..ticks).try_for_each(|_| self.tick())?;
        let is_following = |view: View| view.location_state().is_some_and(|it| it.follows_player);
        while is_following(self.view()) && self.ticks < self.moves.patience {
            let mut ahead = self.game.copy();
            ahead.tick();
            let scroll = |view: View| view.location_state().map(|it| it.scroll);
            if scroll(ahead.view()) == scroll(self.view()) {
                break;
            }
            (0..NOTICE_TICKS * 3).try_for_each(|_| self.tick())?;
        }
        self.rest()
    }

    /// The scripts that will have an effect once some time has passed.
    pub fn timers(&self) -> Vec<Script<'_>> {
        let (view, survey) = (self.view(), &self.moves.survey);
        let has_effect = |script: Script| {
            survey.ahead(view, script) > Effect::None
                || (script.starts_by_itself()
                    && view.is_enabled(script)
                    && survey.effect(script) > Effect::None)
        };
        view.awake_scripts().filter(|it| takes_time(view, *it) && has_effect(*it)).collect()
    }

    pub fn finish(mut self, name: String, played: Played) -> Outcome {
        self.write();
        let end = played.err().unwrap_or_else(|| End::State {
            key: self.key(),
            snapshot: self.game.bare_snapshot(),
            in_dialog: !self.view().choices().is_empty(),
        });
        let Moves { survey, goals, .. } = self.moves;
        match end {
            End::Hung(_) => self.steps.push(words(["waiting"])),
            End::Won if !goals.is_empty() => {
                let checks = goals.iter().filter_map(|goal| goal.check(&survey.atlas, &self.game));
                self.steps.extend(checks.map(Vec::from));
            }
            End::Won | End::Lost => {
                self.steps.push(words(["expect", "not been loaded", "location"]))
            }
            _ => {}
        }
        let hash = match &end {
            End::State { snapshot, .. } => Some(wayfarer_core::hash::of_bytes(snapshot)),
            End::Panicked(_) => None,
            _ => Some(self.game.hash()),
        };
        let faults = self.game.faults().iter().map(ToString::to_string).collect();
        Outcome { name, steps: self.steps, end, hash, faults }
    }

    fn perform(&mut self, command: &[String]) -> Played {
        let done = self.game.command(command, &mut Output::default());
        done.map(drop).map_err(|error| End::Hung(error.to_string()))
    }

    /// Brings the steps up to the present tick.
    fn write(&mut self) {
        if let Some(given) = self.given.take().filter(|given| given[0] != "settle") {
            self.steps.push([words(["command"]), given].concat());
        }
        if self.unwritten > 0 {
            self.steps.push(words(["frames", &std::mem::take(&mut self.unwritten).to_string()]));
        }
    }

    fn tick(&mut self) -> Played {
        (self.ticks, self.unwritten) = (self.ticks + 1, self.unwritten + 1);
        let Stark { library, state, host, .. } = &mut self.game;
        let before =
            (state.story.location(), state.story.talk.subtitle, state.story.acquired.len());
        let mut world = World::new(library, state, host);
        world.observer = Some(&mut self.log);
        world.tick();
        self.game.change(|_| ());

        let (view, survey) = (self.game.view(), &self.moves.survey);
        let story = &view.state.story;
        if self.given.is_some() && view.is_settled() {
            self.steps.extend(self.given.take());
            self.unwritten = 0;
        }
        if before != (story.location(), story.talk.subtitle, story.acquired.len()) {
            self.log.reached.extend(survey.in_view(view));
        }
        let spots = survey.spots_under_player(view);
        self.log.crossings += u32::from(spots != self.spots && before.0 == story.location());
        self.spots = spots;
        self.check_goals()
    }

    fn check_goals(&self) -> Played {
        let (view, Moves { survey, goals, .. }) = (self.view(), self.moves);
        match view.state.story.location().or(view.state.story.destination) {
            None if goals.is_empty() => Err(End::Won),
            None => Err(End::Lost),
            _ if !goals.is_empty() && goals.iter().all(|it| it.holds(&survey.atlas, view)) => {
                Err(End::Won)
            }
            _ => Ok(()),
        }
    }

    /// Plays until the player can move, and scripts that poll have seen what she did.
    fn rest(&mut self) -> Played {
        for _ in 0..NOTICES {
            self.await_player()?;
            let view = self.view();
            let polls = |script| view.may_run(script, Occasion::Tick) && !takes_time(view, script);
            if self.can_interrupt() || !view.awake_scripts().any(polls) {
                return Ok(());
            }
            let mut ahead = self.fork();
            let played = (0..NOTICE_TICKS).try_for_each(|_| ahead.tick());
            let is_as_busy = ahead.view().is_settled() == view.is_settled();
            if played.is_ok()
                && is_as_busy
                && ahead.view().awaits_player()
                && ahead.key() == self.key()
            {
                self.log = ahead.log;
                return Ok(());
            }
            *self = ahead;
            played?;
        }
        self.log.sampled.insert(
            "timing: scripts go on changing the story while the player does nothing".into(),
        );
        self.await_player()
    }

    fn await_player(&mut self) -> Played {
        let (mut in_control, mut has_clicked) = (0, false);
        loop {
            let view = self.view();
            if view.awaits_player() {
                let is_walking = view.player().is_some_and(|it| view.walk_of(it).is_some());
                let is_overdue = in_control >= BUSY_TICKS || self.ticks >= self.moves.patience;
                if (view.is_settled() && !self.has_actor_under_way())
                    || is_overdue
                    || self.can_interrupt()
                {
                    return Ok(());
                }
                in_control += u32::from(!is_walking);
            } else if self.ticks >= self.moves.patience {
                let wants_click =
                    |it: Script| matches!(view.get(it).wait, Some(Wait::TimerOrClick(_)));
                if has_clicked || !view.awake_scripts().any(wants_click) {
                    return Err(End::Hung(self.cause_of_hang()));
                }
                has_clicked = true;
                self.click_scene();
            }
            self.tick()?;
        }
    }

    /// Ends a pause that waits for a click.
    fn click_scene(&mut self) {
        self.write();
        self.steps.extend([
            words(["pointer", "320", "200"]),
            words(["press", "left"]),
            words(["release", "left"]),
        ]);
        for input in
            [Input::Move(320, 200), Input::Press(Button::Left), Input::Release(Button::Left)]
        {
            self.game.input(input);
        }
        self.ticks = 0;
    }

    /// Whether the player can act between one change of a script and its next.
    fn can_interrupt(&self) -> bool {
        let (view, survey) = (self.view(), &self.moves.survey);
        let is_halfway =
            |script| takes_time(view, script) && survey.ahead(view, script) == Effect::Story;
        view.has_control() && self.log.actors.iter().filter_map(|id| view.find(*id)).any(is_halfway)
    }

    fn has_actor_under_way(&self) -> bool {
        let (view, Survey { atlas, watch, .. }) = (self.view(), &self.moves.survey);
        let moved =
            self.game.host.trail.items.iter().filter_map(|footprint| atlas.find(footprint.item));
        moved
            .filter(|item| {
                view.find(item.id()).is_some_and(|it: Item| view.get(it).movement.is_some())
            })
            .any(|item| watch.follows(atlas, atlas.identity(item), Change::Position))
    }

    fn cause_of_hang(&self) -> String {
        let view = self.view();
        if let Some(dialog) =
            view.state.story.talk.dialog.as_ref().and_then(|(id, _)| view.find::<xrc::Dialog>(*id))
        {
            return format!(
                "the dialog {} goes on for ever without a choice",
                path_of(view, dialog.node)
            );
        }
        let is_running = |script: &Script| {
            view.is_active(*script) && self.moves.survey.effect(*script) > Effect::None
        };
        let running: Vec<_> =
            view.awake_scripts().filter(is_running).map(|it| path_of(view, it.node)).collect();
        match running.is_empty() {
            true => "control was taken, and no script is left to give it back".into(),
            false => format!("{} does not end", running.join(" and ")),
        }
    }
}

impl View<'_, '_> {
    /// Whether a click in the scene would be obeyed.
    fn has_control(self) -> bool {
        let story = &self.state.story;
        story.interactive
            && self.shows_game()
            && !story.ending
            && story.destination.is_none()
            && story.talk.dialog.is_none()
            && self.state.ui.video.is_none()
    }

    /// Whether the player could do something, though the scene may not be at rest.
    pub(crate) fn awaits_player(self) -> bool {
        self.has_control() || self.is_settled()
    }
}

impl Survey {
    /// The contents that the player has before her: the place, the line, and what she carries.
    pub fn in_view(&self, view: View) -> Vec<u32> {
        let place = view.location().map(|location| location.root().id());
        let carried = view.possessions().into_iter().map(|item| item.id());
        let lines = view.state.story.talk.speaking.iter().map(|speaking| speaking.speech);
        carried.chain(place).chain(lines).filter_map(|id| self.atlas.number(id)).collect()
    }
}
