//! Drawing pictures, and the cache of those that are drawn again and again.

use super::area::{Area, Band};
use super::ops::{Op, Paint};
use super::rows;
use super::scale::{self, Scaler};
use super::tiles::TILE;
use crate::gfx::{Filter, Look, Picture};
use crate::hash::{self, Table, mix};
use fearless_simd::Level;
use rayon::prelude::*;
use std::ops::Range;
use std::sync::{Arc, Weak};

/// The cache holds at most this many frames' worth of pixels.
const CACHE_FRAMES: usize = 12;
/// A picture is cached once the pixels painted of it come to this many times its size. So a video's
/// frame, painted once, never is.
const PAYING_USES: usize = 2;

/// A picture on its way to a rectangle.
pub struct Blit<'a> {
    picture: &'a Arc<Picture>,
    to: Area,
    filter: Filter,
    /// In 255ths, like the next.
    brightness: i16,
    opacity: u8,
    /// The picture, its size in the frame and its filter.
    key: u64,
    /// A hash of all but the picture's pixels, if it is enlarged pixel art. That is a game's whole
    /// screen, of which little changes at a time.
    placement: Option<u64>,
    ready: Ready,
}

/// The work on a picture that need not be done again.
#[derive(Clone, Default)]
struct Ready {
    /// The picture at its final size, or on its way down to it.
    copy: Option<Arc<Picture>>,
    /// For each row at the final size, the columns outside which it is clear.
    inked: Option<Arc<[Range<u32>]>>,
}

#[derive(Default)]
pub struct Scratch {
    scaler: Scaler,
    row: Vec<[u8; 4]>,
}

impl<'a> Blit<'a> {
    pub fn op(picture: &'a Arc<Picture>, to: Area, look: Look, filter: Filter) -> Option<Op<'a>> {
        let brightness = (look.brightness.clamp(-1.0, 1.0) * 255.0).round() as i16;
        let opacity = (look.opacity * 255.0).round() as u8;
        let sound = Picture::check_size(picture.width(), picture.height()).is_ok();
        if opacity == 0 || picture.pixels().is_empty() || !sound {
            return None;
        }
        let (width, height) = to.size();
        let size = u64::from(width) << 32 | u64::from(height) << 2 | filter as u64;
        let key = mix(picture.hash(), size);
        let manner = mix(to.hash(), u64::from(brightness as u16) << 8 | u64::from(opacity));
        let is_enlarged = picture.width() <= width && picture.height() <= height;
        let placement = (look.filter == Some(Filter::Sharp) && is_enlarged).then(|| {
            mix(mix(manner, size), u64::from(picture.width()) << 32 | u64::from(picture.height()))
        });
        let ready = Ready::default();
        let blit = Self { picture, to, filter, brightness, opacity, key, placement, ready };
        Some(Op {
            bounds: to,
            opaque: opacity == 255 && picture.is_opaque(),
            hash: mix(key, manner),
            paint: Paint::Picture(blit),
        })
    }

    /// For pixel art, a hash of just what is painted in a part of its bounds.
    pub fn hash_within(&self, area: Area) -> Option<u64> {
        let start = mix(self.placement?, area.hash());
        let (part, (width, height)) = (area.moved(-self.to.left, -self.to.top), self.to.size());
        let columns = scale::sources(self.picture.width(), width, self.filter, part.columns());
        let rows = scale::sources(self.picture.height(), height, self.filter, part.rows());
        let rows = rows.map(|y| self.picture.row(y as u32)[columns.clone()].as_flattened());
        Some(rows.map(hash::of_bytes).fold(start, mix))
    }

    pub fn paint(&self, level: Level, band: &mut Band, area: Area, scratch: &mut Scratch) {
        let Scratch { scaler, row } = scratch;
        let source = self.source();
        let part = area.moved(-self.to.left, -self.to.top);
        let scaling = (source.width(), source.height()) != self.to.size();
        if scaling {
            scaler.start(source, self.to.size(), self.filter, part.left as u32..part.right as u32);
        }
        let plain = (self.brightness, self.opacity) == (0, 255);
        let replacing = plain && self.picture.is_opaque();
        for y in part.rows() {
            let mut columns = part.columns();
            if let Some(inked) = &self.ready.inked {
                let inked = &inked[y as usize];
                columns = columns.start.max(inked.start as i32)..columns.end.min(inked.end as i32);
                if columns.is_empty() {
                    continue;
                }
            }
            let out =
                band.row(y + self.to.top, columns.start + self.to.left..columns.end + self.to.left);
            let stored = || &source.row(y as u32)[columns.start as usize..columns.end as usize];
            match (replacing, scaling) {
                (true, false) => out.copy_from_slice(stored()),
                (true, true) => scaler.row(level, source, y as u32, out),
                (false, false) if plain => rows::over(level, out, stored()),
                (false, _) => {
                    row.resize(out.len(), [0; 4]);
                    if scaling {
                        scaler.row(level, source, y as u32, row);
                    } else {
                        row.copy_from_slice(stored());
                    }
                    if !plain {
                        rows::adjust(level, row, self.brightness, self.opacity);
                    }
                    rows::over(level, out, row);
                }
            }
        }
    }

    fn source(&self) -> &Picture {
        self.ready.copy.as_ref().unwrap_or(self.picture)
    }

    fn is_at_size(&self) -> bool {
        (self.source().width(), self.source().height()) == self.to.size()
    }

    /// Scales the whole picture and finds its clear margins.
    fn finish(&mut self, level: Level, threads: bool) {
        let (width, height) = self.to.size();
        if !self.is_at_size() {
            let mut pixels = vec![[0; 4]; self.to.pixels()];
            let scale_band = |(number, band): (usize, &mut [[u8; 4]])| {
                let mut scaler = Scaler::default();
                scaler.start(self.source(), (width, height), self.filter, 0..width);
                for (y, row) in (number as u32 * TILE as u32..).zip(band.chunks_mut(width as usize))
                {
                    scaler.row(level, self.source(), y, row);
                }
            };
            let band_size = width as usize * TILE as usize;
            if threads {
                pixels.par_chunks_mut(band_size).enumerate().for_each(scale_band);
            } else {
                pixels.chunks_mut(band_size).enumerate().for_each(scale_band);
            }
            self.ready.copy = Some(Arc::new(Picture::new(width, height, pixels)));
        }
        let inked = (0..height).map(|y| {
            let row = self.source().row(y);
            let end = row.iter().rposition(|pixel| *pixel != [0; 4]).map_or(0, |x| x + 1);
            row[..end].iter().position(|pixel| *pixel != [0; 4]).unwrap_or(0) as u32..end as u32
        });
        self.ready.inked = Some(inked.collect());
    }
}

#[derive(Default)]
pub struct PictureCache {
    entries: Table<u64, Entry>,
    frame: u64,
}

#[derive(Default)]
struct Entry {
    source: Weak<Picture>,
    ready: Ready,
    painted: usize,
    last_frame: u64,
}

impl Entry {
    fn pixels(&self) -> usize {
        let rows = self.ready.inked.as_ref().map_or(0, |inked| inked.len());
        self.ready.copy.as_ref().map_or(0, |copy| copy.pixels().len())
            + 2 * rows
            + size_of::<Self>()
    }
}

impl PictureCache {
    /// Gives each picture that `changed` touches what is cached of it, caches those for which that
    /// now pays, and drops those whose source is gone.
    pub fn supply(
        &mut self,
        level: Level,
        ops: &mut [Op],
        changed: &[Area],
        frame_pixels: usize,
        threads: bool,
    ) {
        self.frame += 1;
        let budget = CACHE_FRAMES * frame_pixels;
        let mut in_use = 0;
        for op in ops {
            let Paint::Picture(blit) = &mut op.paint else { continue };
            let entry = self.entries.entry(blit.key).or_default();
            entry.source = Arc::downgrade(blit.picture);
            let painted: usize = changed.iter().map(|area| area.and(op.bounds).pixels()).sum();
            blit.ready = entry.ready.clone();
            if painted > 0 && blit.ready.inked.is_none() {
                if blit.filter != Filter::Nearest && blit.ready.copy.is_none() {
                    blit.ready.copy =
                        scale::reduced(level, blit.picture, blit.to.size()).map(Arc::new);
                }
                entry.painted = entry.painted.saturating_add(painted);
                let size = blit.to.pixels();
                if entry.painted / PAYING_USES > size && size <= budget.saturating_sub(in_use) {
                    blit.finish(level, threads && size >= super::THREADED_CHANGE_PIXELS);
                }
                entry.ready = blit.ready.clone();
            }
            if std::mem::replace(&mut entry.last_frame, self.frame) != self.frame {
                in_use += entry.pixels();
            }
        }
        self.entries.retain(|_, entry| entry.source.strong_count() > 0);
        self.trim(budget);
    }

    pub fn pixels(&self) -> usize {
        self.entries.values().map(Entry::pixels).sum()
    }

    /// Drops the entries that have gone unused for longest, and never those of this frame.
    fn trim(&mut self, budget: usize) {
        let mut held = self.pixels();
        if held <= budget {
            return;
        }
        let ages = self.entries.iter().map(|(&key, entry)| (entry.last_frame, key));
        let mut unused: Vec<_> = ages.filter(|&(frame, _)| frame < self.frame).collect();
        unused.sort_unstable();
        for (_, key) in unused {
            if held > budget {
                held -= self.entries.remove(&key).map_or(0, |entry| entry.pixels());
            }
        }
    }
}
