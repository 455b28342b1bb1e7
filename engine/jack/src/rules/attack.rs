//! The Jack Attack: buzz when the passing word matches the one that stays.

use super::{Action, Rules, value};
use crate::question::Question;
use crate::state::{Phase, State, Tick, ticks};

const ROOTS: u8 = 7;
const STAGES: u8 = 7;
const POSITIONS: Tick = 10;

/// Which tenth of the showing this is. The first has no candidate.
pub fn position(state: &State) -> usize {
    let length = state.until.saturating_sub(state.since).max(1);
    (state.elapsed() * POSITIONS / length).min(POSITIONS - 1) as usize
}

/// The word that is passing, and whether it is the root's match.
pub fn candidate<'a>(state: &State, question: &'a Question) -> Option<(&'a str, bool)> {
    let index = state.attack.candidates[position(state).checked_sub(1)?];
    let word = question.matches.iter().chain(&question.decoys).nth(index.into())?;
    (state.phase == Phase::Attack).then_some((word, index == state.attack.root))
}

impl Rules<'_> {
    pub(super) fn start_attack(&mut self, question: &Question) {
        self.state.attack.root = 0;
        self.show_root(question);
    }

    fn show_root(&mut self, question: &Question) {
        let (root, stage) = (self.state.attack.root, self.state.attack.stage.min(STAGES - 1));
        let words = (question.matches.len() + question.decoys.len()).min(256);
        let mut others: Vec<u8> = (0..words).map(|i| i as u8).filter(|&i| i != root).collect();
        self.shuffle(&mut others);
        let first = self.roll(10);
        let second = first + 3 + self.roll(3);
        let mut others = others.into_iter().cycle();
        for (candidate, position) in self.state.attack.candidates.iter_mut().zip(1..) {
            let is_match = position == first || position == second;
            *candidate = if is_match { root } else { others.next().unwrap_or(root) };
        }
        let music = self.library.take("e21", i32::from(stage) + 1);
        let loop_length = music.as_ref().and_then(|key| self.length(key));
        let loop_length = loop_length.unwrap_or(ticks(6600 - 250 * u32::from(stage)));
        self.music_of(&[music]);
        self.enter(Phase::Attack, 0);
        self.state.until += 2 * loop_length.clamp(ticks(1000), ticks(20_000)) - ticks(300);
    }

    pub(super) fn advance_attack(&mut self, question: &Question) {
        if !self.is_late() {
            return;
        }
        let was_hit = self.state.phase == Phase::Hit;
        let attack = &mut self.state.attack;
        let stage_ends = was_hit || attack.missed;
        attack.missed = !stage_ends;
        attack.stage = attack.stage.saturating_add(stage_ends.into());
        // The root that has just been missed is no next root: if it is the only one, that is all.
        let mut later = (1..ROOTS).map(|step| (attack.root % ROOTS + step) % ROOTS);
        match later.find(|&root| !attack.solved[usize::from(root)]) {
            Some(root) if attack.stage < STAGES => {
                attack.root = root;
                self.show_root(question);
            }
            _ => {
                self.library.take("e21", 8).map(|ending| self.effect_of(ending));
                self.next_entry();
            }
        }
    }

    pub(super) fn act_in_attack(&mut self, question: &Question, action: Action) {
        let Action::Buzz(seat) = action else { return };
        let Some((_, is_match)) = candidate(self.state, question) else { return };
        let amount = value(self.state, question) * if is_match { 1 } else { -1 };
        self.pay(seat, amount);
        let gain = &mut self.state.player_mut(seat).attack;
        *gain = Some(gain.unwrap_or(0).saturating_add(amount));
        self.state.seat = seat;
        if !is_match {
            self.effect("e40");
            return self.effect("e41");
        }
        let attack = &mut self.state.attack;
        attack.solved[usize::from(attack.root % ROOTS)] = true;
        let sting = self.library.take("e22", i32::from(attack.stage) + 1);
        self.music_of(&[sting, None]);
        self.effect("e42");
        self.enter(Phase::Hit, 1500);
    }
}
