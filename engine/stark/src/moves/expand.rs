//! Makes every move that the player has in one state.
//!
//! Where she stands is no part of a state, yet it decides what is in view and what her way
//! crosses. So a move may begin with a stroll that changes nothing, to another *stance*.

use super::Moves;
use super::reach;
use super::run::{Played, Run, words};
use super::watch::Spot;
use crate::console::path_of;
use crate::format::xrc::action;
use crate::state::Order;
use crate::tree::Id;
use crate::world::{Hotspot, Occasion, View};
use glam::{IVec2, Vec2};
use std::collections::{BTreeSet, VecDeque};
use wayfarer_core::catch_panic;
use wayfarer_core::game::{End, Expansion, Outcome};

/// How many other streams of random numbers are tried on a move that draws one.
const SEEDS: u32 = 16;
const MOST_STANCES: usize = 32;
/// Two strolls that end this close to each other, in world units, are the same.
const SAME_SPOT: f32 = 20.0;
const DIRECTIONS: [[i32; 2]; 8] =
    [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// Ticks after which something that moves may have got out of the way.
const PAUSES: [u32; 3] = [10, 45, 200];

#[derive(Clone, Copy, PartialEq)]
enum Stroll {
    Towards(IVec2),
    Pause(u32),
}

/// A hotspot, in a form that holds for every stance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Target {
    item: Id,
    ordinal: usize,
}

impl Target {
    fn of(hotspot: Hotspot) -> Self {
        Self { item: hotspot.item.id(), ordinal: hotspot.ordinal }
    }
}

pub struct Expander<'e> {
    moves: &'e Moves,
    expansion: Expansion,
    key: u64,
    stances: Vec<Run<'e>>,
    /// Strolls not yet made, each from one of the stances.
    strolls: VecDeque<(usize, Stroll)>,
    visited: Vec<Vec2>,
    /// The actions that have been made without crossing anything that scripts test.
    done: BTreeSet<(Target, i32)>,
    /// The parts of the floor that have been walked to without crossing another.
    entered: BTreeSet<Vec<bool>>,
}

impl<'e> Expander<'e> {
    pub fn new(moves: &'e Moves, run: Run<'e>) -> Self {
        let view = run.view();
        let place =
            view.location().map(|location| path_of(view, location.root())).unwrap_or_default();
        let reached = moves.survey.in_view(view).into_iter().collect();
        let towards = DIRECTIONS.into_iter().map(|it| Stroll::Towards(it.into()));
        Self {
            moves,
            expansion: Expansion { place, reached, ..Expansion::default() },
            key: run.key(),
            stances: vec![run],
            strolls: towards.chain(PAUSES.map(Stroll::Pause)).map(|it| (0, it)).collect(),
            visited: Vec::new(),
            done: BTreeSet::new(),
            entered: BTreeSet::new(),
        }
    }

    pub fn start(mut self, is_new: bool) -> Expansion {
        self.attempt(0, "start", |run| {
            if is_new {
                run.new_game()?;
            }
            run.settle()
        });
        self.expansion
    }

    pub fn expand(mut self) -> Expansion {
        let here = self.stances[0].fork();
        let view = here.view();
        if view.choices().is_empty() {
            let mut stance = 0;
            while self.act_from(stance) && self.find_stance() {
                stance += 1;
            }
            self.scan_hidden();
            let Expansion { place, hidden, reached, sampled, .. } = &mut self.expansion;
            hidden.retain(|hotspot, _| !reached.contains(hotspot));
            if !hidden.is_empty() && !self.strolls.is_empty() {
                sampled.insert(format!("{place} was seen from only {MOST_STANCES} spots"));
            }
        } else {
            self.choose(&here);
        }
        let timers = here.timers();
        let is_alert =
            |script| view.may_run(script, Occasion::Tick) && self.moves.survey.is_hazardous(script);
        if !timers.is_empty() || view.awake_scripts().any(is_alert) {
            self.attempt(0, "wait", Run::wait);
        }
        let note = |path| format!("timing: the player can act while {path} waits");
        self.expansion.sampled.extend(timers.iter().map(|script| note(path_of(view, script.node))));
        self.expansion
    }

    /// Makes a move from a stance, and says how often its way crossed something that scripts test.
    fn attempt(&mut self, stance: usize, name: &str, play: impl Fn(&mut Run<'e>) -> Played) -> u32 {
        let mut crossings = 0;
        for seed in 0..=SEEDS {
            let mut run = self.stances[stance].next_move();
            let played = guarded(&mut run, |run| {
                if seed > 0 {
                    run.command(words(["reseed", &seed.to_string()]))?;
                }
                play(run)
            });
            crossings = crossings.max(run.log.crossings);
            let used_chance = run.log.used_chance;
            self.record(run, name, played);
            if !used_chance {
                break;
            }
        }
        crossings
    }

    fn record(&mut self, mut run: Run, name: &str, played: Played) {
        self.take_log(&mut run);
        let outcome = run.finish(name.into(), played);
        let is_same = |known: &Outcome| {
            known.name == outcome.name
                && known.faults == outcome.faults
                && matches!((&known.end, &outcome.end), (End::State { key, .. }, End::State { key: own, .. }) if key == own)
        };
        if !self.expansion.outcomes.iter().any(is_same) {
            self.expansion.outcomes.push(outcome);
        }
    }

    fn take_log(&mut self, run: &mut Run) {
        self.expansion.reached.extend(std::mem::take(&mut run.log.reached));
        self.expansion.sampled.append(&mut run.log.sampled);
    }

    fn choose(&mut self, here: &Run) {
        let view = here.view();
        for (position, choice) in view.choices().iter().enumerate() {
            let caption = view.library.install.decode(view.caption(*choice));
            let line = view.caption_line(*choice);
            self.expansion
                .reached
                .extend(line.and_then(|it| self.moves.survey.atlas.number(it.id())));
            let by_text = words(["choose", &caption]);
            let command = match here.order_of(&by_text) == Some(Order::Choose(position))
                && is_one_line(&by_text)
            {
                true => by_text,
                false => words(["choose", &(position + 1).to_string()]),
            };
            self.attempt(0, &format!("say \"{caption}\""), |run| run.order(command.clone()));
        }
    }

    /// Makes the moves that are still open from a stance, and says whether any is left after that.
    fn act_from(&mut self, stance: usize) -> bool {
        let here = self.stances[stance].fork();
        let (view, survey) = (here.view(), &self.moves.survey);
        let mut is_open = false;
        let mut clickable = None;
        for (title, hotspot) in view.targets() {
            let mut actions = reach::actions(view, hotspot);
            actions.retain(|action| !self.done.contains(&(Target::of(hotspot), *action)));
            if actions.is_empty() {
                continue;
            }
            let clickable = clickable.get_or_insert_with(|| view.reachable_hotspots());
            let point = clickable.iter().find(|it| it.0 == hotspot).map(|it| it.1);
            if hotspot.item.is_inventory()
                || point.is_some_and(|it| self.moves.scanner.confirms(view, hotspot, it))
            {
                is_open |= self.act(stance, &here, (&title, hotspot), actions);
            } else {
                is_open = true;
            }
        }
        for (spots, point) in reach::zones(survey, view) {
            if !self.entered.contains(&spots) {
                let name = self.walk_name(view, &spots);
                match self.attempt(stance, &name, |run| run.order(walk_to(point))) {
                    ..=1 => _ = self.entered.insert(spots),
                    _ => is_open = true,
                }
            }
        }
        let own = survey.spots_under_player(view);
        let is_entered = |at: usize| own[at] || self.entered.iter().any(|spots| spots[at]);
        is_open || !(0..own.len()).all(is_entered)
    }

    /// Says whether one of the actions is worth making from another stance too.
    fn act(
        &mut self,
        stance: usize,
        here: &Run,
        (title, hotspot): (&str, Hotspot),
        actions: Vec<i32>,
    ) -> bool {
        let (view, target) = (here.view(), Target::of(hotspot));
        let number = hotspot.table().and_then(|table| self.moves.survey.atlas.number(table.id()));
        self.expansion.reached.extend(number);
        let mut is_open = false;
        for action in actions {
            let command = view.command_for(title, action);
            let name = match view.inventory_item(action) {
                // The number of the exit action is also that of an item.
                Some(item)
                    if action == action::EXIT && view.default_action(hotspot) != Some(action) =>
                {
                    format!("use {} on {title}", view.library.install.decode(&item.name))
                }
                _ => command.join(" "),
            };
            let order = Order::Act { item: target.item, hotspot: target.ordinal, action };
            if here.order_of(&command) != Some(order) || !is_one_line(&command) {
                self.expansion
                    .sampled
                    .insert(format!("no step can name the move `{name}`, so it was left out"));
            } else if self.attempt(stance, &name, |run| run.order(command.clone())) > 0 {
                is_open = true;
                continue;
            }
            self.done.insert((target, action));
        }
        is_open
    }

    /// Gives the hotspots that no stance has reached a closer look.
    fn scan_hidden(&mut self) {
        for stance in 0..self.stances.len() {
            let here = self.stances[stance].fork();
            let view = here.view();
            for (title, hotspot) in view.targets() {
                let number =
                    hotspot.table().and_then(|table| self.moves.survey.atlas.number(table.id()));
                let Some(number) = number.filter(|it| !self.expansion.reached.contains(it)) else {
                    continue;
                };
                let actions = reach::actions(view, hotspot);
                match (!actions.is_empty()).then(|| self.moves.scanner.scan(view, hotspot)) {
                    None => {}
                    Some(Ok(())) => _ = self.act(stance, &here, (&title, hotspot), actions),
                    Some(Err(cause)) => _ = self.expansion.hidden.entry(number).or_insert(cause),
                }
            }
        }
    }

    /// Adds a stance, and says whether there was one to add. A stroll that turns out to change
    /// the state is a move.
    fn find_stance(&mut self) -> bool {
        while self.stances.len() < MOST_STANCES
            && let Some((from, stroll)) = self.strolls.pop_front()
        {
            let mut run = self.stances[from].next_move();
            let (name, played) = match stroll {
                Stroll::Pause(ticks) => ("wait", guarded(&mut run, |run| run.linger(ticks))),
                Stroll::Towards(direction) => {
                    let point = reach::furthest(&self.moves.survey, run.view(), direction);
                    let is_new = |point: &Vec2| {
                        self.visited.iter().all(|it| it.distance(*point) > SAME_SPOT)
                    };
                    let Some(point) = point.filter(is_new) else { continue };
                    self.visited.push(point);
                    (
                        "walk about",
                        guarded(&mut run, |run| {
                            run.order(walk_to(point)).and_then(|()| run.linger(0))
                        }),
                    )
                }
            };
            if played.is_err() || run.key() != self.key {
                self.record(run, name, played);
                continue;
            }
            self.take_log(&mut run);
            let scroll = |run: &Run| run.view().location_state().map(|own| own.scroll);
            if self.stances.iter().all(|known| scroll(known) != scroll(&run)) {
                // More of the floor has come into view, so the same way may lead further.
                self.strolls.push_front((self.stances.len(), stroll));
                let towards = DIRECTIONS
                    .into_iter()
                    .map(|it| (self.stances.len(), Stroll::Towards(it.into())));
                self.strolls.extend(towards);
            }
            self.stances.push(run);
            return true;
        }
        false
    }

    /// Names a walk by the first test that it makes hold, or else by one that it ends.
    fn walk_name(&self, view: View, spots: &[bool]) -> String {
        let survey = &self.moves.survey;
        let own = survey.spots_under_player(view);
        let changes =
            survey.spots(view).zip(spots).zip(own).filter(|((_, then), now)| *then != now);
        let named = changes.map(|(change, _)| change).max_by_key(|(_, then)| **then).and_then(
            |(spot, then)| {
                let (Spot::Field(id) | Spot::Near(id, _) | Spot::On(id)) = spot;
                let name = view
                    .library
                    .install
                    .decode(&survey.atlas.tree(id.tree)?.by_key(id.key)?.entry.name);
                Some(format!("walk {} {name}", if *then { "to" } else { "away from" }))
            },
        );
        named.unwrap_or_else(|| "walk about".into())
    }
}

fn guarded<'e>(run: &mut Run<'e>, play: impl FnOnce(&mut Run<'e>) -> Played) -> Played {
    catch_panic(|| play(run)).unwrap_or_else(|message| Err(End::Panicked(message)))
}

fn walk_to(point: Vec2) -> Vec<String> {
    words(["walk", &point.x.to_string(), &point.y.to_string()])
}

fn is_one_line(command: &[String]) -> bool {
    command.iter().all(|word| !word.contains(['\n', '\r', '\0']))
}
