//! The colours of a running game: the system palette, into which views and pictures bring theirs,
//! and the screen palette, to which it is sent.

mod pace;
mod remap;
mod vary;

pub use pace::Pace;
pub use remap::Remap;
pub use vary::Vary;

use super::assets::Assets;
use super::format::{Entry, Palette};
use super::shared_bytes::SharedBytes;
use serde::{Deserialize, Serialize};
use std::ops::{Range, RangeInclusive};

/// How many views are remembered before all are forgotten.
const REMEMBERED_VIEWS: usize = 50;
/// The flag of an entry that also stands for colours that are only near it.
const SHARED: u8 = 0x10;
/// The palette that a VGA game starts with.
const FIRST_PALETTE: u16 = 999;

/// For each index of a palette, the system palette's index that shows it.
pub type Mapping = SharedBytes<256>;

/// The circumstances in which colours change.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub now: u64,
    /// New colours wait for a picture that has not been shown yet.
    pub picture_shown: bool,
}

/// When a palette was last applied, and with what result.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Applied {
    stamp: u64,
    /// If none, each index is shown by itself.
    mapping: Option<Mapping>,
}

/// The palettes, and the effects that work on them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Colours {
    system: Palette,
    screen: Palette,
    /// For each entry, in per cent.
    intensity: SharedBytes<256>,
    /// Whether palettes find room among the used entries, or just overwrite them.
    merges: bool,
    /// A palette that has this stamp too need not be applied again.
    stamp: u64,
    /// Whether a colour has changed and waits to be sent.
    pending: bool,
    views: Vec<(u16, Applied)>,
    /// For the first entry of each cycling range, when it is to move next.
    cycles: Vec<(u8, u64)>,
    pub vary: Vary,
    pub pace: Pace,
    remap: Option<Remap>,
}

impl Colours {
    pub(super) fn new(assets: &Assets) -> Self {
        let vga = assets.rules.is_vga();
        let mut colours = Self {
            system: if vga { Palette::black_and_white() } else { Palette::ega() },
            screen: Palette::default(),
            intensity: SharedBytes::filled(100),
            merges: assets.rules.merges_palettes,
            stamp: 0,
            pending: false,
            views: Vec::new(),
            cycles: Vec::new(),
            vary: Vary::default(),
            pace: Pace::default(),
            remap: None,
        };
        if let Some(first) = assets.palette(FIRST_PALETTE).filter(|_| vga) {
            colours.apply(&first, true, Moment { now: 0, picture_shown: true });
        }
        colours.send();
        colours
    }

    pub fn system(&self) -> &Palette {
        &self.system
    }

    /// The colours that the player sees.
    pub fn on_screen(&self) -> &Palette {
        &self.screen
    }

    pub fn remap(&self) -> Option<&Remap> {
        self.remap.as_ref()
    }

    /// Shows `index` as the colour beneath it, at that brightness.
    pub fn remap_by_percent(&mut self, index: u8, percent: u16) {
        self.remap = Some(Remap::by_percent(index, percent, self));
    }

    /// Shows `index` as the index beneath it, plus `base` if that is in `range`.
    pub fn remap_by_range(&mut self, index: u8, range: RangeInclusive<u8>, base: u8) {
        self.remap = Some(Remap::by_range(index, range, base));
    }

    /// Brings the used entries to the screen, at their intensities.
    pub fn send(&mut self) {
        let screen = self.screen.entries_mut();
        for (index, [flags, rgb @ ..]) in self.system.used() {
            let [r, g, b] = dimmed(rgb, self.intensity[usize::from(index)]);
            screen[usize::from(index)] = [flags, r, g, b];
        }
        if let Some(remap) = self.remap.as_ref().and_then(|remap| remap.rebuilt(self)) {
            self.remap = Some(remap);
        }
    }

    /// The used entry that is most like a colour. Of equals, the last.
    pub fn nearest(&self, rgb: [u8; 3]) -> u8 {
        let difference = |a: u8, b: u8| {
            let difference = a.abs_diff(b);
            // SCI1.1 takes it as a signed byte, and Space Quest V's colours depend on that.
            u16::from(if self.merges {
                difference
            } else {
                difference.min(difference.wrapping_neg())
            })
        };
        let distance = |[_, r, g, b]: Entry| {
            difference(r, rgb[0]) + difference(g, rgb[1]) + difference(b, rgb[2])
        };
        let best = self.system.used().min_by_key(|&(index, entry)| (distance(entry), !index));
        best.map_or(255, |(index, _)| index)
    }

    /// Applies a palette that has just been read.
    pub fn apply(&mut self, palette: &Palette, forced: bool, moment: Moment) {
        self.apply_stamped(palette, &mut Applied::default(), forced, moment);
    }

    /// Notes that a view is used. Once too many have been, all their palettes apply afresh.
    pub(super) fn note_view(&mut self, view: u16) {
        if self.views.len() >= REMEMBERED_VIEWS {
            self.views.clear();
        }
        if !self.views.iter().any(|(other, _)| *other == view) {
            self.views.push((view, Applied::default()));
        }
    }

    /// Applies the palette of a view that has been noted, and returns how its indices are shown.
    pub fn apply_view(
        &mut self,
        view: u16,
        palette: &Palette,
        forced: bool,
        moment: Moment,
    ) -> Option<Mapping> {
        let index = self.views.iter().position(|(other, _)| *other == view)?;
        let mut applied = std::mem::take(&mut self.views[index].1);
        self.apply_stamped(palette, &mut applied, forced, moment);
        let mapping = applied.mapping.clone();
        self.views[index].1 = applied;
        mapping
    }

    /// Without merging, views apply their palettes once for each picture.
    pub(super) fn note_picture(&mut self) {
        if !self.merges {
            self.stamp = self.stamp.wrapping_add(1);
        }
    }

    fn apply_stamped(
        &mut self,
        palette: &Palette,
        applied: &mut Applied,
        forced: bool,
        moment: Moment,
    ) {
        if !forced && applied.stamp == self.stamp {
            return;
        }
        let before = self.system.clone();
        if self.merges {
            applied.mapping = Some(self.merge(palette, forced));
            self.stamp = moment.now.wrapping_add(1);
        } else {
            self.system.overlay(palette, self.vary.is_active().into());
        }
        applied.stamp = self.stamp;
        self.note_changes(&before);
        if self.vary.is_active() {
            self.vary.add_to_origin(palette);
            self.blend();
        }
        self.send_if_due(moment);
    }

    fn merge(&mut self, palette: &Palette, forced: bool) -> Mapping {
        let mut mapping = Mapping::from_fn(|index| index as u8);
        let shown_by = mapping.edit();
        for (index, entry) in palette.used().filter(|(index, _)| (1..255).contains(index)) {
            let [_, rgb @ ..] = entry;
            let is_free = |index: &u8| self.system.entries()[usize::from(*index)][0] == 0;
            let (place, copied) = if forced || is_free(&index) {
                (index, true)
            } else if let Some(same) = [index, 255].into_iter().find(|&i| self.system.rgb(i) == rgb)
            {
                (same, false)
            } else if let Some(free) = (1..=255).find(is_free) {
                (free, true)
            } else {
                let nearest = self.nearest(rgb);
                self.change_flags(nearest.into()..usize::from(nearest) + 1, |flags| flags | SHARED);
                (nearest, false)
            };
            if copied {
                self.system.entries_mut()[usize::from(place)] = entry;
            }
            shown_by[usize::from(index)] = place;
        }
        mapping
    }

    fn note_changes(&mut self, before: &Palette) {
        self.pending |= (0..=255).any(|index| before.rgb(index) != self.system.rgb(index));
    }

    fn send_if_due(&mut self, moment: Moment) {
        if self.pending && moment.picture_shown {
            self.send();
            self.pending = false;
        }
    }

    pub fn change_flags(&mut self, range: Range<usize>, change: impl Fn(u8) -> u8) {
        let entries = self.system.entries_mut().get_mut(range).unwrap_or_default();
        entries.iter_mut().for_each(|entry| entry[0] = change(entry[0]));
    }

    pub fn set_intensity(&mut self, range: Range<usize>, percent: u8) {
        self.intensity.edit().get_mut(range).unwrap_or_default().fill(percent);
    }

    /// Rotates a range by one entry if its time has come, and returns whether it did.
    pub fn cycle(&mut self, range: Range<u8>, speed: i16, now: u64) -> bool {
        let next = now.saturating_add(speed.unsigned_abs().into());
        let index = self.cycles.iter().position(|(first, _)| *first == range.start);
        let index = index.unwrap_or_else(|| {
            self.cycles.push((range.start, next));
            self.cycles.len() - 1
        });
        if now < self.cycles[index].1 || range.is_empty() {
            return false;
        }
        self.cycles[index].1 = next;
        let entries = &mut self.system.entries_mut()[range.start.into()..range.end.into()];
        if speed > 0 {
            entries.rotate_left(1);
        } else {
            entries.rotate_right(1);
        }
        true
    }

    fn blend(&mut self) {
        let before = self.system.clone();
        self.vary.blend_into(&mut self.system);
        self.note_changes(&before);
    }

    /// Takes the steps for which PalVary's timer has fired.
    pub fn take_vary_steps(&mut self, moment: Moment) {
        if self.vary.take_steps() {
            self.blend();
            self.send_if_due(moment);
        }
    }

    /// Changes colours that PalVary is going towards.
    pub fn add_to_vary_target(&mut self, palette: &Palette, moment: Moment) {
        if self.vary.is_active() {
            self.vary.add_to_target(palette);
            self.blend();
            self.send_if_due(moment);
        }
    }

    pub(super) fn prepare_transition(&mut self, send: bool) {
        if self.vary.is_active() {
            self.blend();
        }
        if send {
            self.send();
        }
    }

    /// Sets entries of the screen palette, past the system palette.
    pub(super) fn dim_screen(&mut self, from: &Palette, range: RangeInclusive<usize>, percent: u8) {
        let entries = self.screen.entries_mut().iter_mut().zip(from.entries());
        for (_, (entry, &[_, rgb @ ..])) in entries.enumerate().filter(|(i, _)| range.contains(i)) {
            entry[1..].copy_from_slice(&dimmed(rgb, percent));
        }
    }

    /// Makes the screen's colours the system's, as after a video.
    pub(super) fn adopt_screen(&mut self) {
        for index in 1..255 {
            self.system.entries_mut()[usize::from(index)][1..]
                .copy_from_slice(&self.screen.rgb(index));
        }
    }

    pub(super) fn restore(&mut self, saved: &Self) {
        self.intensity = saved.intensity.clone();
        self.vary = saved.vary.restored();
        self.cycles.clear();
    }
}

fn dimmed(rgb: [u8; 3], percent: u8) -> [u8; 3] {
    rgb.map(|part| (u16::from(part) * u16::from(percent) / 100).min(255) as u8)
}
