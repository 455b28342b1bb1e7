//! The codings of a cel's pixels. Runs go on across the ends of rows.

use super::at;
use wayfarer_core::bytes::Reader;
use wayfarer_core::{Error, Result};

/// How a cel's pixels are stored, and at which offsets.
#[derive(Clone, Copy)]
pub enum Coding {
    Raw(usize),
    Ega(usize),
    /// With no stream of literals, the colours follow their codes.
    Vga {
        runs: usize,
        literals: Option<usize>,
    },
}

/// Fills `pixels`, except for those that are skipped, which keep their value.
pub fn decode(data: &[u8], coding: Coding, pixels: &mut [u8]) -> Result<()> {
    match coding {
        Coding::Raw(start) => copy(&mut at(data, "a cel's pixels", start)?, pixels),
        Coding::Ega(start) => ega(at(data, "a cel's runs", start)?, pixels),
        Coding::Vga { runs, literals } => {
            let literals = literals.map(|start| at(data, "a cel's colours", start)).transpose()?;
            vga(at(data, "a cel's runs", runs)?, literals, pixels)
        }
    }
}

/// Copies as many as there are before it fails.
fn copy(from: &mut Reader, pixels: &mut [u8]) -> Result<()> {
    let present = pixels.len().min(from.rest().len());
    pixels[..present].copy_from_slice(&from.rest()[..present]);
    from.bytes("a cel's pixels", pixels.len()).map(drop)
}

fn next_run<'a>(pixels: &mut &'a mut [u8], length: u8) -> &'a mut [u8] {
    pixels.split_off_mut(..pixels.len().min(length.into())).unwrap_or_default()
}

/// Runs of no pixels are allowed, but not so many that a small cel takes long.
fn most_runs(pixels: &[u8]) -> usize {
    2 * pixels.len() + 64
}

fn too_many_runs() -> Error {
    Error::invalid("a cel's runs are nearly all empty")
}

fn ega(mut runs: Reader, mut pixels: &mut [u8]) -> Result<()> {
    for _ in 0..most_runs(pixels) {
        if pixels.is_empty() {
            return Ok(());
        }
        let code = runs.u8("a run")?;
        next_run(&mut pixels, code >> 4).fill(code & 15);
    }
    Err(too_many_runs())
}

fn vga<'a>(
    mut runs: Reader<'a>,
    mut literals: Option<Reader<'a>>,
    mut pixels: &mut [u8],
) -> Result<()> {
    for _ in 0..most_runs(pixels) {
        if pixels.is_empty() {
            return Ok(());
        }
        let code = runs.u8("a run")?;
        let colours = literals.as_mut().unwrap_or(&mut runs);
        let run = next_run(&mut pixels, if code < 0x80 { code } else { code & 63 });
        match code {
            0x00..0x80 => copy(colours, run)?,
            0x80..0xC0 => run.fill(colours.u8("a run's colour")?),
            _ => {}
        }
    }
    Err(too_many_runs())
}
