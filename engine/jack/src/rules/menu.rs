//! Signing in, the pause menu and the screen after a game.

use super::{Action, Rules, Wish};
use crate::format::Tag;
use crate::state::{Channel, Phase, Seat, State};
use wayfarer_core::game::Slot;

const LONGEST_NAME: usize = 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Players(Seat),
    Questions(u8),
    Resume,
    PlayAgain,
    NewGame,
    Ask(Wish),
}

/// The rows of the menu on the screen; none during play.
pub fn menu(state: &State, slots: &[Slot]) -> Vec<(&'static str, Choice)> {
    let load = (!slots.is_empty()).then_some(("Load the last save", Choice::Ask(Wish::Load)));
    let quit = ("Quit", Choice::Ask(Wish::Quit));
    match state.phase {
        _ if state.paused => [("Resume", Choice::Resume), ("Save", Choice::Ask(Wish::Save))]
            .into_iter()
            .chain(load)
            .chain([("New game", Choice::NewGame), quit])
            .collect(),
        Phase::Players => ["One player", "Two players", "Three players"]
            .into_iter()
            .zip(Seat::ALL.map(Choice::Players))
            .chain(load)
            .chain([quit])
            .collect(),
        Phase::Length => {
            vec![
                ("Seven questions", Choice::Questions(7)),
                ("Twenty-one questions", Choice::Questions(21)),
            ]
        }
        Phase::HighScores => {
            vec![("Play again", Choice::PlayAgain), ("New players", Choice::NewGame), quit]
        }
        _ => Vec::new(),
    }
}

impl Rules<'_> {
    /// Handles an action if a menu or the name box has the screen.
    pub(super) fn act_in_menu(&mut self, action: Action) -> bool {
        let rows = menu(self.state, self.slots);
        let cursor = usize::from(self.state.cursor).min(rows.len().saturating_sub(1));
        match (action, self.state.phase) {
            (Action::Pause, phase) if phase.is_sign_in() || phase == Phase::HighScores => {
                self.back_to_title();
            }
            (Action::Pause, _) => (self.state.paused, self.state.cursor) = (!self.state.paused, 0),
            (Action::Confirm, Phase::Name) if rows.is_empty() => self.sign(),
            (_, Phase::Name) if rows.is_empty() => drop(self.edit(action, LONGEST_NAME)),
            _ if rows.is_empty() => return false,
            (Action::Step(step), _) => {
                self.state.cursor = (cursor as i8 + step).rem_euclid(rows.len() as i8) as u8;
            }
            (Action::Confirm, _) => self.choose(rows[cursor].1),
            (Action::Number(number, _), _) => {
                if let Some(&(_, choice)) = rows.get(usize::from(number) - 1) {
                    self.choose(choice);
                }
            }
            _ => {}
        }
        true
    }

    pub(super) fn advance_menu(&mut self) {
        let has_music = self.state.sounds.iter().any(|sound| sound.channel == Channel::Music);
        match self.state.phase {
            Phase::Players if !has_music => self.music(&["h22"]),
            Phase::HighScores if self.is_done() => {
                self.state.until = self.state.now + crate::state::ticks(5000);
                let adverts = self.library.keys_in("Comrcial", Tag::SOUND);
                if let Some(advert) = adverts.get(self.whim(adverts.len())) {
                    self.stop(Channel::Music);
                    self.speak(advert.clone());
                }
            }
            Phase::Gone if self.is_done() => {
                self.wishes.push(Wish::Quit);
                self.back_to_title();
            }
            _ => {}
        }
    }

    fn choose(&mut self, choice: Choice) {
        self.state.cursor = 0;
        self.state.paused = false;
        match choice {
            Choice::Players(last) => {
                self.state.last_seat = last;
                self.state.players = Default::default();
                self.ask_name(Seat::One);
            }
            Choice::Questions(length) => self.start_game(length),
            Choice::Resume => {}
            Choice::PlayAgain => self.enter(Phase::Length, 0),
            Choice::NewGame => self.back_to_title(),
            Choice::Ask(wish) => self.wishes.push(wish),
        }
        self.effect("j22");
    }

    fn back_to_title(&mut self) {
        if !self.state.phase.is_sign_in() {
            self.state.sounds.clear();
        }
        self.state.cursor = 0;
        self.state.progress = Default::default();
        self.enter(Phase::Players, 0);
    }

    fn ask_name(&mut self, seat: Seat) {
        self.state.seat = seat;
        self.state.typed.clear();
        self.enter(Phase::Name, 0);
    }

    fn sign(&mut self) {
        let seat = self.state.seat;
        self.state.player_mut(seat).name = self.state.typed.trim().to_owned();
        self.name_the_nameless(seat);
        self.effect("c94");
        match self.state.seats().get(seat.index() + 1) {
            Some(&next) => self.ask_name(next),
            None => self.enter(Phase::Length, 0),
        }
    }

    pub(super) fn name_the_nameless(&mut self, seat: Seat) {
        let name = &mut self.state.player_mut(seat).name;
        if name.is_empty() {
            *name = format!("Player {}", seat.index() + 1);
        }
    }
}
