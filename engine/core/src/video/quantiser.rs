//! Reducing pictures to a palette, by splitting the box of colours that has the most error.

use crate::hash::Table;

/// A palette that was fitted to some colours.
pub struct Quantiser {
    pub colours: Vec<[u8; 3]>,
    known: Table<u32, u8>,
}

/// A colour and how many pixels have it.
type Counted = ([u8; 3], u64);

impl Quantiser {
    /// Chooses up to `most` (1 to 256) colours. If that many suffice, every colour is kept exactly.
    pub fn fit(pixels: impl IntoIterator<Item = [u8; 3]>, most: usize) -> Self {
        let mut counts = Table::<u32, Counted>::default();
        for colour in pixels {
            counts.entry(packed(colour)).or_insert((colour, 0)).1 += 1;
        }
        let mut all = Vec::from_iter(counts.into_values());
        all.sort_unstable();
        let mut boxes = vec![Group::new(all)];
        while boxes.len() < most.min(256) {
            let worst = (0..boxes.len()).max_by_key(|&index| boxes[index].error).unwrap_or(0);
            if boxes[worst].error == 0 {
                break;
            }
            let Group { members, axis, .. } = boxes.swap_remove(worst);
            let (sum, count) = sum(&members, axis);
            let (low, high) = members.iter().partition(|(c, _)| u64::from(c[axis]) * count <= sum);
            boxes.extend([low, high].map(Group::new));
        }
        Self { colours: boxes.iter().map(|group| group.mean).collect(), known: Table::default() }
    }

    /// The nearest colour of the palette.
    pub fn index(&mut self, colour: [u8; 3]) -> u8 {
        let distance =
            |entry: &[u8; 3]| (0..3).map(|at| square(entry[at], colour[at])).sum::<u64>();
        *self.known.entry(packed(colour)).or_insert_with(|| {
            let entries = self.colours.iter().zip(0..=u8::MAX);
            entries.min_by_key(|(entry, _)| distance(entry)).map_or(0, |(_, index)| index)
        })
    }
}

struct Group {
    members: Vec<Counted>,
    mean: [u8; 3],
    /// The channel with the largest squared error, and that error.
    axis: usize,
    error: u64,
}

impl Group {
    fn new(members: Vec<Counted>) -> Self {
        let mean = [0, 1, 2].map(|axis| {
            let (sum, count) = sum(&members, axis);
            ((sum + count / 2) / count.max(1)) as u8
        });
        let error =
            |axis: usize| members.iter().map(|(c, n)| square(c[axis], mean[axis]) * n).sum();
        let (error, axis) = (0..3).map(|axis| (error(axis), axis)).max().unwrap_or_default();
        Self { members, mean, axis, error }
    }
}

/// The sum of a channel over all pixels, and their count.
fn sum(members: &[Counted], axis: usize) -> (u64, u64) {
    members.iter().fold((0, 0), |(sum, all), (c, n)| (sum + u64::from(c[axis]) * n, all + n))
}

fn square(a: u8, b: u8) -> u64 {
    u64::from(a.abs_diff(b)).pow(2)
}

fn packed([r, g, b]: [u8; 3]) -> u32 {
    u32::from_be_bytes([0, r, g, b])
}
