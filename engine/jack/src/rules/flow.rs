//! The order of a game: its plan, and the cards between questions.

use super::host::slot_after;
use super::{Rules, value};
use crate::cues;
use crate::format::Tag;
use crate::format::header::{format, kind};
use crate::format::template::{ANY, Entry};
use crate::question::Question;
use crate::state::{Channel, Offer, Phase, Player, Progress, Seat};

const HIGH_SCORES: usize = 7;

/// Whether a template's entry is a numbered question, and not a step between two.
fn is_question(entry: &Entry) -> bool {
    !matches!(entry.kind, kind::ROUND_TWO | kind::FIBER_OPTIC | kind::CELEBRITY)
}

impl Rules<'_> {
    /// Starts a game of 7 or 21 questions for the players who have signed in.
    pub fn start_game(&mut self, length: u8) {
        let floors = self.library.floors.len();
        let floor = self.state.career.floor.filter(|&floor| usize::from(floor) < floors);
        self.state.floor = floor.unwrap_or_else(|| self.roll(floors) as u8);
        for &seat in self.state.seats() {
            self.name_the_nameless(seat);
            let name = std::mem::take(&mut self.state.player_mut(seat).name);
            let has_screw = !self.state.is_alone();
            *self.state.player_mut(seat) = Player { name, has_screw, ..Player::default() };
        }
        let plan = self.template(length).unwrap_or_else(|| self.plain_plan(length));
        let length = plan.iter().filter(|entry| is_question(entry)).count().min(255) as u8;
        self.state.progress = Progress { plan, length, ..Progress::default() };
        self.state.career.games = self.state.career.games.saturating_add(1);
        self.state.paused = false;

        self.hush();
        self.music(&["h20", "h22"]);
        self.say("h50");
        self.say("h51");
        let players = self.state.last_seat.index();
        self.say(&slot_after("h01", players));
        if self.state.career.games == 1 {
            self.say(&slot_after("h12", players));
        }
        if !self.state.is_alone() {
            self.say_all(&["h04", "h09", "h42"]);
        }
        self.show_card(Phase::Opening, 6000);
    }

    /// One of the install's templates: the prescribed one for its first games, later any.
    fn template(&mut self, length: u8) -> Option<Vec<Entry>> {
        let floor = self.library.floor(self.state.floor)?;
        let templates = if length == 7 { &floor.short_games } else { &floor.long_games };
        let mut games = self.state.career.games;
        let order = floor.order.iter().find(|order| {
            let is_now = games < order.games.into();
            games = games.saturating_sub(order.games.into());
            is_now
        });
        let id = order.map(|order| i32::from(if length == 7 { order.short } else { order.long }));
        let any: Vec<_> = templates.values().collect();
        id.and_then(|id| templates.get(&id)).or_else(|| self.pick(&any)).cloned()
    }

    fn plain_plan(&mut self, length: u8) -> Vec<Entry> {
        let mut plan = vec![Entry::of_kind(ANY); length.into()];
        let mut special = [kind::GIBBERISH, kind::DIS_OR_DAT];
        self.shuffle(&mut special);
        if length == 7 {
            plan[3 + self.roll(2)].kind = special[0];
        } else {
            plan[4 + self.roll(3)].kind = special[0];
            plan[13 + self.roll(2)].kind = special[1];
            plan.insert(10, Entry::of_kind(kind::ROUND_TWO));
        }
        plan.pop();
        plan.push(Entry::of_kind(kind::JACK_ATTACK));
        plan
    }

    /// Goes on to the next step of the plan.
    pub(super) fn next_entry(&mut self) {
        self.clear_question();
        if self.state.progress.plan.is_empty() {
            return self.show_results();
        }
        let entry = self.state.progress.plan.remove(0);
        if entry.kind == kind::ROUND_TWO {
            return self.start_round_two();
        }
        if !is_question(&entry) {
            return self.set_up_call(entry);
        }
        self.state.progress.number = self.state.progress.number.saturating_add(1);
        self.find_chooser();
        let is_call = matches!(entry.kind, kind::ASK_FIBER_OPTIC | kind::ASK_CELEBRITY);
        match self.state.progress.call.take_if(|_| is_call) {
            Some(question) => self.start_question(Offer { question, title: 0 }),
            None => self.offer_categories(entry),
        }
    }

    fn clear_question(&mut self) {
        let state = &mut *self.state;
        state.progress.question = None;
        (state.ask, state.sort, state.attack) = Default::default();
        state.players.iter_mut().for_each(|player| player.out = false);
        state.typed.clear();
    }

    /// The last question's winner chooses; failing that, whoever has least.
    fn find_chooser(&mut self) {
        let score = |seat: &Seat| self.state.player(*seat).score;
        let least = self.state.seats().iter().map(score).min();
        let mut last = self.state.seats().to_vec();
        last.retain(|seat| Some(score(seat)) == least);
        let chooser = self.state.progress.winner.take().or_else(|| self.pick(&last));
        self.state.progress.chooser = chooser.unwrap_or_default();
    }

    fn start_round_two(&mut self) {
        self.state.progress.round_two = true;
        self.music(&["f10"]);
        self.effect("f20");
        self.say("f01");
        if !self.state.is_alone() {
            let unused = self.state.seats().iter().all(|&seat| self.state.player(seat).has_screw);
            self.say_all(&["f02", "f21", if unused { "f04" } else { "f03" }]);
            self.state.players.iter_mut().for_each(|player| player.has_screw = true);
        }
        self.show_round();
    }

    fn show_round(&mut self) {
        self.state.progress.variant = 1 + self.whim(3) as u8;
        self.show_card(Phase::Round, if self.state.progress.round_two { 4000 } else { 1800 });
    }

    fn set_up_call(&mut self, entry: Entry) {
        let Some(question) = self.draw(&entry).first().and_then(|&name| self.load(name)) else {
            return self.enter(Phase::Call, 0);
        };
        self.state.progress.call = Some(question.header.name);
        self.state.progress.question = Some(Offer { question: question.header.name, title: 0 });
        self.stop(Channel::Music);
        let opening = if question.header.kind == kind::CELEBRITY { 25 } else { 14 };
        self.say_own(&question, &[opening, 15, 16, 20, 17, 27, 28, 29, 21, 19]);
        self.show_card(Phase::Call, 3000);
    }

    /// Plays a question in place of the present one, starting a game if none is under way.
    pub fn jump_to(&mut self, offer: Offer) {
        use Phase::*;
        if matches!(self.state.phase, Players | Name | Length | Results | HighScores | Gone) {
            let floor = self.state.floor;
            self.start_game(7);
            self.state.floor = floor;
        }
        if self.state.progress.number == 0 {
            self.next_entry();
        }
        self.state.paused = false;
        self.start_question(offer);
    }

    /// Plays a question, from its number on.
    fn start_question(&mut self, offer: Offer) {
        self.clear_question();
        self.state.sounds.retain(|sound| sound.channel == Channel::Effect);
        self.state.progress.question = Some(offer);
        self.state.progress.played.push(offer.question);
        let uses = self.state.career.uses.entry(offer.question).or_default();
        *uses = uses.saturating_add(1);
        match self.question_kind() {
            Some(kind::JACK_ATTACK) => self.show_bumper(),
            _ => self.show_number(),
        }
    }

    fn show_number(&mut self) {
        let number = i32::from(self.state.progress.number);
        let variant = 1 + self.whim(if number <= 6 { 3 } else { 2 }) as u8;
        self.state.progress.variant = variant;
        let jingle = 1000 * number + i32::from(variant) + 1;
        self.speak(self.library.key_in("QNumbers", Tag::SOUND, jingle));
        self.effect("c08");
        self.show_card(Phase::Number, 1300);
    }

    fn show_bumper(&mut self) {
        match self.question_kind() {
            Some(kind::GIBBERISH) => {
                let count = &mut self.state.progress.gibberish_count;
                *count = count.saturating_add(1);
                self.effect("d80");
                self.music(&["d40", "d41"]);
                if self.state.progress.gibberish_count == 1 || !self.say("d02") {
                    self.say("d01");
                }
                self.state.progress.variant = 1 + self.whim(4) as u8;
                self.say_take("d03", self.state.progress.variant.into());
            }
            Some(kind::DIS_OR_DAT) => {
                self.effect("b70");
                self.music(&["b71", "b72"]);
                let first = ["b01", "b05", "b02"][self.state.last_seat.index()];
                if !self.say(&slot_after(first, self.state.progress.chooser.index())) {
                    self.say("b01");
                }
            }
            Some(kind::JACK_ATTACK) => {
                self.effect("e10");
                self.music(&["e11", "e13", "e14", "e20"]);
            }
            _ => return self.show_title(),
        }
        self.show_card(Phase::Bumper, 1800);
    }

    fn show_title(&mut self) {
        let Some(question) = self.library.current(self.state) else { return self.next_entry() };
        let title = self.state.progress.question.map_or(0, |offer| offer.title);
        match question.header.kind {
            kind::GIBBERISH => drop(self.say("d04")),
            kind::DIS_OR_DAT => drop(self.say("b54")),
            kind::JACK_ATTACK => self.effect("e43"),
            kind::FIBER_OPTIC | kind::CELEBRITY => drop(self.say_own(&question, &[18, 22])),
            _ => {}
        }
        let id = match (question.header.kind, title) {
            (kind::JACK_ATTACK, _) => 2,
            (_, 0) => 1,
            _ => 17 + i32::from(title),
        };
        self.say_own(&question, &[id]);
        self.announce_value(&question);
        self.show_card(Phase::Title, 2600);
    }

    fn announce_value(&mut self, question: &Question) {
        match question.header.kind {
            kind::STANDARD => {
                self.say(&slot_after("c08", value(self.state, question) as usize / 1000));
                if question.header.format == format::GUEST {
                    self.say_own(question, &[20, 21]);
                }
                if !self.say_own(question, &[2]) {
                    self.say("c15");
                }
            }
            kind::GIBBERISH => {
                self.say(if self.state.progress.round_two { "d06" } else { "d05" });
            }
            kind::FIBER_OPTIC | kind::CELEBRITY => drop(self.say_own(question, &[23, 2])),
            _ => {}
        }
    }

    fn show_rules(&mut self, question: &Question) {
        match question.header.kind {
            kind::GIBBERISH => {
                self.say("d07");
                if !self.state.is_alone() {
                    self.say("d08");
                }
                self.say_own(question, &[2]);
            }
            kind::DIS_OR_DAT => {
                self.say_own(question, &[2, 3, 4, 5]);
                if question.offers_both() {
                    self.say("b07");
                }
                self.say("b08");
                self.say_all(if self.state.progress.round_two {
                    &["b12", "b13"]
                } else {
                    &["b10", "b11"]
                });
                self.say_all(&["b14", "b15"]);
            }
            _ if self.state.career.games > 1 && self.say("e03") => drop(self.say("e04")),
            _ => drop(self.say("e01")),
        }
        self.show_card(Phase::Rules, 6000);
    }

    /// Begins a card that lasts at least `ms`, and as long as its lines and its animation.
    fn show_card(&mut self, phase: Phase, ms: u32) {
        self.state.phase = phase;
        let question = self.library.current(self.state);
        let sequences = cues::card(self.state, question.as_deref());
        let mut art_ms = 0;
        for sequence in sequences {
            let art = self.library.art(&self.library.key_of(sequence));
            art_ms += art.and_then(|art| self.survive(art)).map_or(0, |art| art.ms(sequence.first));
        }
        self.enter(phase, ms.max(art_ms));
        self.state.until = self.state.until.max(self.state.quiet_at());
    }

    pub(super) fn leave_card(&mut self) {
        let question = self.library.current(self.state);
        match (self.state.phase, question.as_deref().map(|q| (q, q.header.kind))) {
            (Phase::Opening, _) => {
                self.say_all(&["h41", "h10"]);
                self.show_round();
            }
            (Phase::Results, _) => self.show_high_scores(),
            (Phase::Picked, _) => {
                match self.state.progress.offers.get(usize::from(self.state.progress.picked)) {
                    Some(&offer) => self.start_question(offer),
                    None => self.next_entry(),
                }
            }
            (Phase::Number, _) => self.show_bumper(),
            // A Jack Attack's title is its clue, which comes last so that it is remembered.
            (Phase::Bumper, Some((q, kind::JACK_ATTACK))) => self.show_rules(q),
            (Phase::Rules, Some((_, kind::JACK_ATTACK))) | (Phase::Bumper, _) => self.show_title(),
            (Phase::Title, Some((q, kind::JACK_ATTACK))) => self.start_attack(q),
            (Phase::Title, Some((q, kind::GIBBERISH | kind::DIS_OR_DAT))) => self.show_rules(q),
            (Phase::Rules, Some((q, kind::DIS_OR_DAT))) => self.start_sort(q),
            (Phase::Title | Phase::Rules, Some((q, _))) => self.start_ask(q),
            _ => self.next_entry(),
        }
    }

    fn show_results(&mut self) {
        self.hush();
        for id in [1, 2] {
            self.library.take("e23", id).map(|key| self.effect_of(key));
        }
        let theme = [1, 2].map(|id| self.library.take("g40", id));
        self.music_of(&theme.into_iter().filter(Option::is_some).collect::<Vec<_>>());
        let remark = self.attack_remark();
        self.say(&remark);
        for &seat in self.state.seats() {
            let Player { name, score, .. } = self.state.player(seat).clone();
            self.state.career.high_scores.push((name, score));
        }
        self.state.career.high_scores.sort_by_key(|&(_, score)| std::cmp::Reverse(score));
        self.state.career.high_scores.truncate(HIGH_SCORES);
        self.show_card(Phase::Results, 12_000);
    }

    fn attack_remark(&self) -> String {
        let seats = self.state.seats();
        let gains: Vec<_> = seats.iter().map(|&seat| self.state.player(seat).attack).collect();
        let best = gains.iter().map(|gain| gain.unwrap_or(0)).max().unwrap_or(0);
        let is_best = |gain: &&Option<i32>| gain.unwrap_or(0) == best;
        let slot = match gains[..] {
            [None] => "g30",
            [Some(12_001..)] => "g02",
            [Some(6_001..)] => "g03",
            [Some(1..)] => "g04",
            [Some(_)] => "g05",
            _ if gains.iter().all(Option::is_none) => "g24",
            _ if best < 0 => "g09",
            _ if gains.iter().filter(is_best).count() > 1 => "g14",
            _ => return slot_after("g15", gains.iter().position(|g| is_best(&g)).unwrap_or(0)),
        };
        slot.into()
    }

    fn show_high_scores(&mut self) {
        self.state.cursor = 0;
        self.say("l04");
        self.enter(Phase::HighScores, 8000);
    }

    fn say_all(&mut self, slots: &[&str]) {
        for slot in slots {
            self.say(slot);
        }
    }
}
