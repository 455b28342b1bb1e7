//! Questions for the buzzers: four choices, fill-in-the-blank and Whatshisname, with screws.

use super::host::slot_after;
use super::{Action, Rules, value};
use crate::format::header::{flag, format, kind};
use crate::matcher;
use crate::question::Question;
use crate::state::{Channel, Phase, Seat};

const ANSWER_MS: u32 = 10_000;
const TARGET_MS: u32 = 6_000;
/// The lead from which the host makes a player answer.
const FORCING_LEAD: i64 = 10_000;

impl Rules<'_> {
    pub(super) fn start_ask(&mut self, question: &Question) {
        self.state.ask.shown_at = self.state.now;
        self.effect("c80");
        self.read_question(question);
    }

    fn read_question(&mut self, question: &Question) {
        if question.is_gibberish() {
            let ms = self.read_out(question, 3, &question.text);
            self.say_own(question, &[4]);
            return self.enter(Phase::Reading, ms);
        }
        let bed = self.take_of("c70");
        self.state.progress.variant = bed.as_ref().map_or(1, |key| key.id as u8);
        self.music_of(&[bed]);
        let ms =
            if question.clues.is_empty() { self.read_out(question, 3, &question.text) } else { 0 };
        if question.header.format == format::AUDIO {
            self.stop(Channel::Music);
            self.say_own(question, &[20]);
        }
        self.enter(Phase::Reading, ms);
    }

    pub(super) fn advance_ask(&mut self, question: &Question) {
        match self.state.phase {
            Phase::Open if question.is_gibberish() => self.run_gibberish(question),
            Phase::Typing => self.advance_typing(question),
            Phase::Open if self.is_late() => self.nobody_buzzed(question),
            Phase::Answering if self.is_late() => self.time_out(question),
            Phase::Targeting if self.is_late() => {
                self.say("c53");
                self.screw(self.state.seat);
            }
            _ if !self.is_done() => {}
            Phase::Reading => self.read_on(question),
            Phase::Choices => self.open(question),
            Phase::Wrong | Phase::Scolding => self.reopen(question),
            Phase::Suspense => self.reveal(question),
            Phase::Right | Phase::Reveal => self.next_entry(),
            _ => {}
        }
    }

    /// Goes from the question to its next clue, its choices or the countdown.
    fn read_on(&mut self, question: &Question) {
        let shown = self.state.ask.clues_at.len();
        if let Some(clue) = question.clues.get(shown).filter(|_| !question.is_gibberish()) {
            self.state.ask.clues_at.push(self.state.now);
            let ms = self.read_out(question, 14 + shown as i32, clue);
            self.enter(Phase::Reading, ms.max(3500));
        } else if question.has_choices() {
            self.state.ask.choices_at = Some(self.state.now);
            let ms = self.read_out(question, 5, &question.choices.concat());
            self.enter(Phase::Choices, ms);
        } else {
            self.open(question);
        }
    }

    fn open(&mut self, question: &Question) {
        self.state.ask.is_read = true;
        if question.is_gibberish() {
            self.gibberish_music();
        } else {
            let jingle = self.library.take("c71", self.state.progress.variant.into());
            let jingle = jingle.or_else(|| self.take_of("c71"));
            self.music_of(&[jingle, None]);
            self.effect(if self.state.progress.round_two { "c99" } else { "c98" });
        }
        self.enter(Phase::Open, ANSWER_MS);
    }

    pub(super) fn act_in_ask(&mut self, question: &Question, action: Action) {
        let (phase, seat) = (self.state.phase, self.state.seat);
        let is_theirs = |from: Option<Seat>| from.is_none_or(|from| from == seat);
        let shows_choices = self.state.ask.choices_at.is_some();
        match (phase, action) {
            (Phase::Reading | Phase::Choices | Phase::Open, Action::Buzz(seat)) => {
                self.buzz(question, seat);
            }
            (Phase::Reading, Action::Skip) if !question.is_gibberish() => {
                self.hush();
                self.read_on(question);
            }
            (Phase::Choices | Phase::Open, Action::Number(number, _)) if shows_choices => {
                if self.state.is_alone() {
                    self.state.seat = Seat::One;
                    self.answer(question, number);
                } else if phase == Phase::Open && self.is_quiet() {
                    let again = std::mem::replace(&mut self.state.progress.was_told_to_buzz, true);
                    self.say(if again { "c60" } else { "c58" });
                }
            }
            (Phase::Answering, Action::Number(number, from)) if is_theirs(from) => {
                self.answer(question, number);
            }
            (Phase::Answering, Action::Screw(from))
                if is_theirs(from) && self.state.can_screw() =>
            {
                self.draw_screw();
            }
            (Phase::Targeting, Action::Buzz(target)) => self.screw(target),
            (Phase::Targeting, Action::Number(number @ 1..=3, from)) if is_theirs(from) => {
                self.screw(Seat::ALL[usize::from(number) - 1]);
            }
            (Phase::Typing, _) => self.act_in_typing(question, action),
            _ => {}
        }
    }

    fn buzz(&mut self, question: &Question, seat: Seat) {
        let is_early = question.has_choices() && self.state.ask.choices_at.is_none();
        if self.state.player(seat).out || (is_early && !question.allows_early_buzz()) {
            return;
        }
        self.hush();
        self.stop(Channel::Music);
        self.effect(if is_early { "c88" } else { "c82" });
        match () {
            _ if is_early => self.say_to(seat, "c49", "c50"),
            _ if question.is_gibberish() => self.say_to(seat, "d10", "d11"),
            _ => self.say_to(seat, "c16", "c17"),
        }
        self.hand_to(seat);
    }

    /// Gives a player the floor: to choose if the choices are up, and otherwise to type.
    fn hand_to(&mut self, seat: Seat) {
        self.state.ask.anyone_buzzed = true;
        self.state.ask.chosen = None;
        if self.state.ask.choices_at.is_none() {
            return self.start_typing(seat);
        }
        self.state.ask.is_read = true;
        self.state.seat = seat;
        self.state.typed.clear();
        self.enter(Phase::Answering, ANSWER_MS);
    }

    fn draw_screw(&mut self) {
        let seat = self.state.seat;
        self.state.player_mut(seat).has_screw = false;
        self.state.ask.screwer = Some(seat);
        self.hush();
        self.effect("c83");
        let mut opponents = self.state.seats_in();
        opponents.retain(|&other| other != seat);
        if let [only] = opponents[..] {
            return self.screw(only);
        }
        self.say(&slot_after("c32", seat.index()));
        self.enter(Phase::Targeting, TARGET_MS);
    }

    fn screw(&mut self, target: Seat) {
        if !self.state.seats_in().contains(&target) {
            return;
        }
        self.effect("c84");
        if target == self.state.seat {
            self.say("c41");
        } else {
            self.hush();
            self.say(&slot_after("c38", target.index()));
        }
        self.hand_to(target);
    }

    fn answer(&mut self, question: &Question, number: u8) {
        let index = usize::from(number) - 1;
        if self.state.ask.removed_at.get(index) != Some(&None) {
            return;
        }
        self.hush();
        self.effect("c87");
        self.state.ask.chosen = Some(number - 1);
        self.state.ask.is_read = true;
        let is_right = number == question.header.answer;
        if !self.say_own(question, &[6 + i32::from(number)]) {
            self.say(if is_right { "c27" } else { "c20" });
        }
        if is_right {
            self.award(question);
        } else {
            self.state.ask.removed_at[index] = Some(self.state.now);
            self.penalise(question);
        }
    }

    pub(super) fn judge_typed(&mut self, question: &Question) {
        if question.is_gibberish() {
            return self.judge_gibberish(question);
        }
        let typed = self.state.typed.clone();
        let (is_right, response) = if question.has_choices() {
            // Vowels do not count in a near miss, so a wrong choice must be ruled out first.
            let exact = question.choices.iter().position(|c| matcher::is_exactly(c, &typed));
            let right = usize::from(question.header.answer).wrapping_sub(1);
            let is_near = || {
                matcher::matches_text(&question.answer, &typed)
                    || matcher::score(&question.words, &typed) >= matcher::RIGHT
            };
            (exact.map_or_else(is_near, |index| index == right), None)
        } else {
            let wrong = |same: fn(&str, &str) -> bool| {
                question.wrong.iter().position(|wrong| same(wrong, &typed)).map(|i| 8 + i as i32)
            };
            match wrong(matcher::is_exactly) {
                None if matcher::score(&question.words, &typed) >= matcher::RIGHT => {
                    (true, Some(7))
                }
                exact => (false, exact.or_else(|| wrong(matcher::matches_text))),
            }
        };
        let early = if is_right { "c56" } else { "c59" };
        let has_responded = self.say_own(question, response.as_slice())
            || (question.has_choices() && self.say(early));
        if !has_responded {
            self.say(if is_right { "c27" } else { "c20" });
        }
        if is_right { self.award(question) } else { self.penalise(question) }
    }

    pub(super) fn time_out(&mut self, question: &Question) {
        self.hush();
        self.effect("c06");
        if !(question.is_gibberish() && self.say("d16")) {
            self.say("c29");
        }
        self.penalise(question);
    }

    pub(super) fn award(&mut self, question: &Question) {
        let (seat, value) = (self.state.seat, value(self.state, question));
        self.stop(Channel::Music);
        self.effect("c93");
        self.pay(seat, value);
        self.state.progress.winner = Some(seat);
        if let Some(screwer) = self.state.ask.screwer.filter(|&screwer| screwer != seat) {
            self.pay(screwer, -value);
            self.effect("c86");
            self.say(&slot_after("c42", screwer.index()));
        }
        if !question.is_gibberish() {
            self.say_own(question, &[6]);
        }
        self.say_farewell(question);
        self.enter(Phase::Right, 2500);
    }

    pub(super) fn penalise(&mut self, question: &Question) {
        let seat = self.state.seat;
        self.stop(Channel::Music);
        self.effect("c92");
        self.effect(if self.state.ask.screwer.is_some() { "c85" } else { "c96" });
        self.pay(seat, -value(self.state, question));
        self.state.player_mut(seat).out = true;
        self.enter(Phase::Wrong, 1400);
    }

    /// After a miss, gives the question back to those who are still in.
    fn reopen(&mut self, question: &Question) {
        let ask = &mut self.state.ask;
        (ask.screwer, ask.forced, ask.chosen) = (None, false, None);
        self.state.typed.clear();
        let remark = match (&self.state.seats_in()[..], question.is_gibberish()) {
            ([], _) => return self.give_up(question),
            ([one], true) => slot_after("d17", one.index()),
            (_, true) => "d20".into(),
            ([one], false) => slot_after("c21", one.index()),
            ([a, b, ..], false) => slot_after("c24", a.index() + b.index() - 1),
        };
        self.say(&remark);
        if self.state.ask.is_read || (question.clues.is_empty() && !question.has_choices()) {
            self.open(question);
        } else {
            self.read_question(question);
        }
    }

    fn nobody_buzzed(&mut self, question: &Question) {
        let state = &*self.state;
        let score = |seat: Seat| i64::from(state.player(seat).score);
        let leads = |&leader: &Seat| {
            let mut others = state.seats().iter().filter(|&&seat| seat != leader);
            others.all(|&seat| score(leader) - score(seat) >= FORCING_LEAD)
        };
        let may_force = state.progress.round_two
            && !state.progress.leader_was_forced
            && !state.ask.anyone_buzzed
            && !state.is_alone();
        let Some(leader) = state.seats().iter().copied().find(leads).filter(|_| may_force) else {
            self.effect("c06");
            return self.give_up(question);
        };
        self.state.progress.leader_was_forced = true;
        self.state.ask.forced = true;
        self.say(&slot_after("c45", leader.index()));
        self.say("c48");
        self.hand_to(leader);
    }

    pub(super) fn give_up(&mut self, question: &Question) {
        self.stop(Channel::Music);
        let flags = question.header.flags;
        let own = match question.is_gibberish() {
            true => vec![if flags & flag::REUSE_11 == 0 { 14 } else { 11 }, 15],
            false => remarks(question, flag::RESPONSE_BEFORE, flag::CLOSING_BEFORE, 11),
        };
        if !self.say_own(question, &own) {
            let one_is_left = self.state.ask.removed_at.iter().flatten().count() == 3;
            self.say(if one_is_left { "c57" } else { "c28" });
        }
        self.enter(Phase::Suspense, 700);
    }

    fn reveal(&mut self, question: &Question) {
        self.effect("c95");
        let flags = question.header.flags;
        if question.is_gibberish() {
            self.say_own(question, &[if flags & flag::REUSE_13 == 0 { 16 } else { 13 }]);
        } else {
            let after = remarks(question, flag::RESPONSE_AFTER, flag::CLOSING_AFTER, 12);
            if !self.say_own(question, &after) {
                let said = remarks(question, flag::RESPONSE_BEFORE, flag::CLOSING_BEFORE, 11);
                let mut usual = vec![question.right_response(), 6];
                usual.retain(|id| !said.contains(id));
                self.say_own(question, &usual);
            }
        }
        self.say_farewell(question);
        self.enter(Phase::Reveal, 3000);
    }

    fn say_farewell(&mut self, question: &Question) {
        match (question.header.kind, question.header.format) {
            (kind::STANDARD, format::GUEST) => drop(self.say_own(question, &[22])),
            (kind::CELEBRITY, _) => drop(self.say_own(question, &[26])),
            _ => {}
        }
    }
}

/// The sounds that the header's flags put in place of `usual`, on one side of the reveal.
fn remarks(question: &Question, response: u8, closing: u8, usual: i32) -> Vec<i32> {
    let flagged = [(response, question.right_response()), (closing, 6)];
    let ids: Vec<i32> = flagged
        .iter()
        .filter(|(bit, _)| question.header.flags & bit != 0)
        .map(|&(_, id)| id)
        .collect();
    if ids.is_empty() { vec![usual] } else { ids }
}
