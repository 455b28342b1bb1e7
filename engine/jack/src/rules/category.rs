//! Filling the three categories, and choosing one.

use super::{Action, Rules};
use crate::format::header::{Header, Name, kind};
use crate::format::template::{ANY, Entry, SPECIAL};
use crate::state::{Offer, Phase};

const OFFERS: usize = 3;

/// The kind of question that an entry asks for.
fn wanted_kind(entry: &Entry) -> u8 {
    match entry.kind {
        ANY => kind::STANDARD,
        kind::ASK_FIBER_OPTIC => kind::FIBER_OPTIC,
        kind::ASK_CELEBRITY => kind::CELEBRITY,
        other => other,
    }
}

/// Whether a question passes an entry's filters. `previous` is the last question's special format.
fn passes(entry: &Entry, header: &Header, previous: Option<u8>) -> bool {
    let fits = |filter: u8, value: u8| filter == ANY || filter == value;
    let is_standard = header.kind == kind::STANDARD;
    let repeats_format = header.has_special_format() && previous == Some(header.format);
    let format_fits = match entry.format {
        _ if !is_standard => true,
        ANY => !repeats_format,
        SPECIAL => header.has_special_format() && !repeats_format,
        format => format == header.format,
    };
    let has_no_level = header.kind == kind::GIBBERISH || header.is_call();
    header.kind == wanted_kind(entry)
        && format_fits
        && fits(entry.set, header.set)
        && fits(entry.intro, header.intro)
        && fits(entry.topic, header.topic)
        && (has_no_level || fits(entry.level, header.level))
}

impl Rules<'_> {
    pub(super) fn offer_categories(&mut self, entry: Entry) {
        let mut offers = self.follow_up().unwrap_or_else(|| {
            let names = self.draw_or_make_do(entry);
            names.into_iter().map(|question| Offer { question, title: 0 }).collect()
        });
        let Some(&first) = offers.first() else {
            // Nothing at all can be asked; the next tick goes on with the plan.
            return self.enter(Phase::Call, 0);
        };
        offers.resize(OFFERS, first);
        self.state.progress.offers = offers;

        // Each groove's archive holds an opening and the loop that goes with it.
        let groove = self.take_of("j19");
        let openings = self.library.takes("j18").iter();
        let mut openings =
            openings.filter(|key| groove.as_ref().is_none_or(|g| g.source == key.source));
        self.music_of(&[openings.next().cloned(), groove.clone()]);
        self.effect("j23");
        self.effect("j21");
        self.say_to(self.state.progress.chooser, "c01", "c02");
        self.state.seat = self.state.progress.chooser;
        self.enter(Phase::Category, 10_000);
    }

    /// The three titles of a question that must follow the last one.
    fn follow_up(&mut self) -> Option<Vec<Offer>> {
        let question = self.last_header()?.next?;
        self.load(question).filter(|next| next.header.can_be_staged())?;
        Some((0..OFFERS as u8).map(|title| Offer { question, title }).collect())
    }

    fn last_header(&self) -> Option<&Header> {
        self.library.floor(self.state.floor)?.headers.get(self.state.progress.played.last()?)
    }

    /// Loosens an entry until something passes, so that a small or damaged install still plays.
    fn draw_or_make_do(&mut self, entry: Entry) -> Vec<Name> {
        if entry.kind == kind::THREE_WAY || entry.level == 4 {
            let what = if entry.level == 4 { "an Impossible Question" } else { "a ThreeWay" };
            let text = format!("passed over {what}, whose rules are not known");
            self.faults.record(wayfarer_core::Error::unsupported(text));
        }
        let others = [ANY, kind::GIBBERISH, kind::DIS_OR_DAT, kind::JACK_ATTACK];
        let looser = [entry.kind].into_iter().chain(others).map(Entry::of_kind);
        for (attempt, entry) in [entry].into_iter().chain(looser).enumerate() {
            let mut names = self.draw(&entry);
            // Standard questions come round again before another kind is tried.
            if names.is_empty() && attempt >= 2 {
                let played = std::mem::take(&mut self.state.progress.played);
                names = self.draw(&entry);
                self.state.progress.played = played;
            }
            if !names.is_empty() {
                return names;
            }
        }
        Vec::new()
    }

    /// Up to three questions for an entry: its fixed ones, then the least used that pass.
    pub(super) fn draw(&mut self, entry: &Entry) -> Vec<Name> {
        let Some(floor) = self.library.floor(self.state.floor) else { return Vec::new() };
        let header = |name: &Name| floor.headers.get(name);
        let previous = self.last_header().filter(|h| h.has_special_format()).map(|h| h.format);
        let next_kind = self.state.progress.plan.first().map(wanted_kind);
        let played = self.state.progress.played.iter().filter_map(header);
        let mut titles: Vec<&str> = played.map(|header| &*header.title).collect();

        let uses = |&(name, before): &(Name, u32)| {
            before.saturating_add(self.state.career.uses.get(&name).copied().unwrap_or(0))
        };
        let mut pool: Vec<(u32, &Header)> =
            floor.pool.iter().filter_map(|entry| Some((uses(entry), header(&entry.0)?))).collect();
        pool.retain(|(_, h)| {
            let link_fits = h.next.is_none_or(|next| header(&next).map(|n| n.kind) == next_kind);
            h.kind == wanted_kind(entry) && h.before.is_none() && link_fits
        });
        self.shuffle(&mut pool);
        pool.sort_by_key(|&(uses, _)| uses);
        let fresh = &pool[..pool.partition_point(|&(uses, _)| uses == pool[0].0)];

        let mut filter = *entry;
        let mut picks = Vec::new();
        let fixed: Vec<_> =
            entry.fixed.iter().flatten().filter_map(header).map(|h| (0, h)).collect();
        for (pass, candidates) in [&fixed[..], fresh, fresh, &pool].into_iter().enumerate() {
            if pass == 2 {
                filter.intro = ANY;
            }
            for &(_, header) in candidates {
                if picks.len() < OFFERS
                    && (pass == 0 || passes(&filter, header, previous))
                    && header.can_be_staged()
                    && !titles.contains(&&*header.title)
                    && self.load(header.name).is_some()
                {
                    if picks.is_empty() && header.kind == kind::STANDARD {
                        filter.level = header.level;
                    }
                    titles.push(&header.title);
                    picks.push(header.name);
                }
            }
        }
        picks
    }

    pub(super) fn advance_category(&mut self) {
        if self.is_late() {
            let index = self.roll(OFFERS) as u8;
            self.pick_category(index);
            self.effect("c97");
            self.say("c05");
        }
    }

    pub(super) fn act_in_category(&mut self, action: Action) {
        if let Action::Number(number @ 1..=3, from) = action
            && from.is_none_or(|seat| seat == self.state.progress.chooser)
        {
            self.pick_category(number - 1);
        }
    }

    fn pick_category(&mut self, index: u8) {
        self.hush();
        self.effect("j22");
        self.state.progress.picked = index;
        self.enter(Phase::Picked, 700);
    }
}
