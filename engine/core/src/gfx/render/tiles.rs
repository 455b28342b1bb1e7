//! Finding what changed between two frames.

use super::Region;
use super::area::Area;
use super::ops::{Op, Paint};
use crate::hash;

/// The side of a tile, and the height of a band.
pub const TILE: i32 = 32;

/// For each tile, a hash of the operations that touch it, in their order.
#[derive(Clone, Debug, Default)]
pub struct Tiles {
    across: usize,
    hashes: Vec<u64>,
    /// Of all the operations.
    whole: u64,
}

/// The numbers of the tiles or bands that a range of pixels touches.
pub fn touched(pixels: std::ops::Range<i32>) -> std::ops::Range<usize> {
    if pixels.is_empty() {
        return 0..0;
    }
    (pixels.start / TILE) as usize..((pixels.end - 1) / TILE + 1) as usize
}

fn tile(column: usize, band: usize) -> Area {
    let first = Area { left: 0, top: 0, right: TILE, bottom: TILE };
    first.moved(column as i32 * TILE, band as i32 * TILE)
}

impl Tiles {
    /// `old` are those that the frame had before.
    pub fn new(frame: Area, ops: &[Op], old: &Self) -> Self {
        let whole = ops.iter().map(|op| op.hash).fold(0, hash::mix);
        if whole == old.whole && !old.is_empty() {
            return old.clone();
        }
        let across = touched(frame.columns()).len();
        let mut hashes = vec![0; across * touched(frame.rows()).len()];
        for op in ops {
            for band in touched(op.bounds.rows()) {
                let columns = match &op.paint {
                    Paint::Surface(surface) => surface.bin(band).bounds.columns(),
                    _ => op.bounds.columns(),
                };
                for column in touched(columns) {
                    let own = match &op.paint {
                        Paint::Picture(blit) => blit.hash_within(tile(column, band).and(op.bounds)),
                        _ => None,
                    };
                    let hash = &mut hashes[band * across + column];
                    *hash = hash::mix(*hash, own.unwrap_or(op.hash));
                }
            }
        }
        Self { across, hashes, whole }
    }

    pub fn is_empty(&self) -> bool {
        self.hashes.is_empty()
    }

    /// The runs of tiles that differ from `old`, cut to the view, band by band from the top.
    pub fn changes(&self, old: Option<&Self>, view: Area) -> Vec<Area> {
        let mut runs: Vec<Area> = Vec::new();
        for (index, hash) in self.hashes.iter().enumerate() {
            if old.is_some_and(|old| old.hashes[index] == *hash) {
                continue;
            }
            let tile = tile(index % self.across, index / self.across).and(view);
            match runs.last_mut() {
                _ if tile.is_empty() => {}
                Some(run) if (run.top, run.right) == (tile.top, tile.left) => {
                    run.right = tile.right
                }
                _ => runs.push(tile),
            }
        }
        runs
    }
}

/// Joins runs with those above them where that adds few pixels: each region costs the frontend a
/// call into the graphics driver.
pub fn merged(runs: &[Area]) -> Vec<Region> {
    let mut groups: Vec<(Area, usize)> = Vec::new();
    for &run in runs {
        let near = groups.iter_mut().rev().find(|(bounds, changed)| {
            bounds.bottom >= run.top && bounds.or(run).pixels() * 2 <= (changed + run.pixels()) * 3
        });
        match near {
            Some(group) => *group = (group.0.or(run), group.1 + run.pixels()),
            None => groups.push((run, run.pixels())),
        }
    }
    groups.into_iter().map(|(bounds, _)| bounds.into()).collect()
}
