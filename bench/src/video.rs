//! Smacker and Bink decoding beside FFmpeg on one thread.
//!
//! Each side decodes every frame and all sound from the file, first to the codec's own planes and
//! then to RGBA. FFmpeg's figure is the CPU time that `-benchmark` reports, which leaves out its
//! start-up. The best of five runs counts.

use crate::measure::{cpu_ms, output};
use crate::scummvm::PROBE;
use crate::table::{Table, figure};
use crate::{in_checkout, test_data};
use anyhow::{Context, Result};
use std::hint::black_box;
use std::path::Path;
use std::process::Command;
use wayfarer_core::vfs::File;
use wayfarer_core::video::Video;

const RUNS: usize = 5;

pub fn run() -> Result<Table> {
    let folder = test_data("video").unwrap_or(in_checkout(PROBE).join("global/xarc"));
    let mut paths: Vec<_> = folder.read_dir()?.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| open(path).is_ok());
    paths.sort();
    let mut table =
        Table::new("File | Frames | To planes, ms | FFmpeg | Ratio | To RGBA, ms | FFmpeg | Ratio");
    for path in &paths {
        let (video, name) = (open(path)?, path.file_name().unwrap_or_default().display());
        let planes = (best(|| ours(path, Video::planes))?, best(|| ffmpeg(path, &[]))?);
        let rgba =
            (best(|| ours(path, Video::frame))?, best(|| ffmpeg(path, &["-pix_fmt", "rgba"]))?);
        let cells = [planes, rgba]
            .map(|(ours, theirs)| format!("{} | {theirs:.0} | {:.2}", figure(ours), ours / theirs));
        let (frames, width, height) = (video.frames(), video.width(), video.height());
        let cells = cells.join(" | ");
        table.row(format_args!("{name} | {frames} of {width}x{height} | {cells}"));
    }
    Ok(table)
}

fn open(path: &Path) -> Result<Video> {
    Ok(Video::open(File::open(path)?)?)
}

fn best(run: impl Fn() -> Result<f64>) -> Result<f64> {
    (0..RUNS).try_fold(f64::INFINITY, |best, _| Ok(best.min(run()?)))
}

fn ours<T>(path: &Path, frame: fn(&Video, u32) -> wayfarer_core::Result<T>) -> Result<f64> {
    let (decoded, ms) = cpu_ms(|| {
        let video = open(path)?;
        for number in 0..video.frames() {
            black_box(frame(&video, number)?);
        }
        anyhow::Ok(video.sound()?.map(|sound| sound.samples()).transpose()?)
    });
    decoded.map(|_| ms)
}

fn ffmpeg(path: &Path, options: &[&str]) -> Result<f64> {
    let mut command = Command::new("ffmpeg");
    command.args("-nostdin -nostats -benchmark -filter_threads 1 -threads 1 -i".split(' '));
    let log = output(command.arg(path).args(options).args(["-f", "null", "-"]))?;
    let seconds = |key: &str| log.rsplit_once(key)?.1.split_once('s')?.0.parse::<f64>().ok();
    let (user, system) =
        seconds("utime=").zip(seconds("stime=")).context("ffmpeg gave no times")?;
    Ok((user + system) * 1000.0)
}
