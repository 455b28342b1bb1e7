//! DisOrDat: the chooser sorts seven items in thirty seconds.

use super::host::slot_after;
use super::{Action, Rules, value};
use crate::question::Question;
use crate::state::{Channel, Phase};

const BOTH: u8 = 3;
const SKIP: u8 = 4;

impl Rules<'_> {
    pub(super) fn start_sort(&mut self, question: &Question) {
        self.state.seat = self.state.progress.chooser;
        self.state.sort.queue = (0..7).collect();
        self.effect("b81");
        // Four loops take turns after the opening; these rounds of them outlast the clock.
        let loops = ["b74", "b75", "b76", "b77"];
        let mut music: Vec<_> = ["b73"]
            .iter()
            .chain(loops.iter().cycle().take(16))
            .map(|slot| self.take_of(slot))
            .collect();
        music.retain(Option::is_some);
        self.music_of(&music);
        self.read_item(question);
        self.enter(Phase::Sorting, 30_000);
    }

    fn read_item(&mut self, question: &Question) {
        let sort = &self.state.sort;
        let Some(&item) = sort.queue.first() else { return };
        let was_skipped = |item: u8| sort.skipped.get(usize::from(item)) == Some(&true);
        let first_to_return =
            was_skipped(item) && sort.last.is_some_and(|(_, last, _)| last > item);
        match sort.queue.len() {
            1 if was_skipped(item) => drop(self.say("b24")),
            2.. if first_to_return => {
                self.say("b22");
                self.say("b23");
            }
            _ => {}
        }
        self.say_own(question, &[6 + i32::from(item)]);
    }

    pub(super) fn advance_sort(&mut self, question: &Question) {
        match self.state.phase {
            Phase::Sorting if self.is_late() => {
                self.hush();
                self.effect("b78");
                self.effect("b86");
                let take = self.whim(5);
                self.say(&slot_after("p01", take));
                self.finish_sort(question);
            }
            Phase::Sorted if self.is_done() => self.next_entry(),
            _ => {}
        }
    }

    pub(super) fn act_in_sort(&mut self, question: &Question, action: Action) {
        let Action::Number(key @ 1..=SKIP, from) = action else { return };
        let Some(&item) = self.state.sort.queue.first().filter(|&&item| item < 7) else { return };
        if from.is_some_and(|seat| seat != self.state.seat)
            || (key == BOTH && !question.offers_both())
        {
            return;
        }
        self.hush();
        if key == SKIP && self.state.sort.queue.len() == 1 {
            self.say("b21");
            return;
        }
        let sort = &mut self.state.sort;
        sort.last = Some((key, item, self.state.now));
        sort.queue.remove(0);
        if key == SKIP {
            sort.skipped[usize::from(item)] = true;
            sort.queue.push(item);
            self.effect("c87");
        } else {
            let is_right = question.key.get(usize::from(item)) == Some(&key);
            self.mark(question, item, is_right);
            self.effect(if is_right { "b84" } else { "b85" });
        }
        if self.state.sort.queue.is_empty() {
            self.effect("b79");
            self.finish_sort(question);
        } else {
            self.read_item(question);
        }
    }

    fn mark(&mut self, question: &Question, item: u8, is_right: bool) {
        let value = value(self.state, question);
        let sort = &mut self.state.sort;
        sort.total = sort.total.saturating_add(if is_right { value } else { -value });
        if let Some(mark) = sort.marks.get_mut(usize::from(item)) {
            *mark = Some(is_right);
        }
    }

    fn finish_sort(&mut self, question: &Question) {
        for item in std::mem::take(&mut self.state.sort.queue) {
            self.mark(question, item, false);
        }
        let (seat, total) = (self.state.seat, self.state.sort.total);
        self.stop(Channel::Music);
        self.effect(if total > 0 { "c93" } else { "c92" });
        self.pay(seat, total);
        self.state.progress.winner = (total > 0).then_some(seat);
        let right = self.state.sort.marks.iter().filter(|&&mark| mark == Some(true)).count();
        self.say(&slot_after("p00", 28 - 2 * right));
        self.say(&slot_after("p00", 29 - 2 * right));
        self.enter(Phase::Sorted, 5000);
    }
}
