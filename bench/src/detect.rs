//! `wayfarer detect` beside `scummvm --detect`, as whole processes.

use crate::measure::{median, output, wayfarer};
use crate::scummvm;
use crate::table::{Table, figure};
use anyhow::{Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;
use wayfarer_core::bytes::Writer;
use wayfarer_core::hash::mix;

const FOLDERS: usize = 2000;
/// One folder in this many holds a game.
const SPACING: usize = 5;

type Files = Vec<(&'static str, Vec<u8>)>;

/// Three SCUMM games and an SCI game that both programs recognise and no table lists.
fn games() -> [Files; 4] {
    let index =
        |start: &[u8], key: u8| [start, &[0; 2000]].concat().iter().map(|it| it ^ key).collect();
    [
        vec![("tentacle.000", index(b"RNAM", 0x69))],
        vec![("00.LFL", index(&[0, 1], 0xff))],
        vec![("comi.la0", index(b"RNAM", 0))],
        sci_game(),
    ]
}

/// A view, and a script 0 that exports an object called `Bench`.
fn sci_game() -> Files {
    let mut script = Writer::default();
    script.u16(7).u16(8).u16(1).u16(20);
    script.u16(1).u16(24).u16(0x1234).u16(0).u16(10).u16(4).bytes(&[0; 6]).u16(36).u32(0);
    script.u16(5).u16(10).bytes(b"Bench\0").u16(0);
    // One loop of one cel, 10 by 10 pixels, from which ScummVM tells the kind of graphics.
    let mut view = [1u16, 0, 0, 0, 10, 1, 0, 16, 10, 10].map(u16::to_le_bytes).concat();
    view.resize(60_000, 0xa1);
    let (mut map, mut volume) = (Writer::default(), Writer::default());
    for (id, bytes) in [(0x1000, script.0), (0, view)] {
        map.u16(id).u32((1 << 26) | volume.0.len() as u32);
        volume.u16(id).u16(bytes.len() as u16 + 4).u16(bytes.len() as u16).u16(0).bytes(&bytes);
    }
    map.bytes(&[0xff; 6]);
    vec![("resource.map", map.0), ("resource.001", volume.0)]
}

/// Every folder also has ten files of noise.
fn write_library(root: &Path) -> Result<()> {
    let games = games();
    for number in 0..FOLDERS {
        let folder = root.join(format!("{number:04}"));
        fs::create_dir_all(&folder)?;
        for (at, ending) in ["txt", "png", "ogg", "bin", "dat"].repeat(2).into_iter().enumerate() {
            let noise =
                (0..128).flat_map(|word| mix((number * 10 + at) as u64, word << 32).to_le_bytes());
            fs::write(folder.join(format!("file{at}.{ending}")), noise.collect::<Vec<_>>())?;
        }
        let game = number.is_multiple_of(SPACING).then(|| &games[number / SPACING % games.len()]);
        for (name, bytes) in game.into_iter().flatten() {
            fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(())
}

/// The median milliseconds of some runs, each of which must find games in so many folders.
fn time(command: &mut Command, runs: usize, folders: usize) -> Result<f64> {
    let run = |_| {
        let start = Instant::now();
        let text = output(command)?;
        let ms = start.elapsed().as_secs_f64() * 1000.0;
        let rows = text.lines().filter(|it| it.starts_with("scumm:") || it.starts_with("sci:"));
        let found: BTreeSet<_> = rows.filter_map(|row| row.rsplit(' ').next()).collect();
        ensure!(found.len() == folders, "{command:?} found games in {} folders", found.len());
        Ok(ms)
    };
    Ok(median(&(0..runs).map(run).collect::<Result<Vec<_>>>()?))
}

pub fn run() -> Result<Table> {
    let root = tempfile::tempdir()?;
    write_library(&root.path().join("library"))?;
    let mut table = Table::new("Work | Wayfarer, ms | ScummVM, ms | Ratio");
    for (work, flags, folders, their_runs) in [
        ("One SCUMM folder", &["--path=library/0000"][..], 1, 21),
        ("One SCI folder", &["--path=library/0015"], 1, 21),
        ("2,000 folders, 400 with games", &["--path=library", "--recursive"], FOLDERS / SPACING, 1),
    ] {
        let detect = |mut command: Command, runs| {
            time(command.arg("--detect").args(flags).current_dir(root.path()), runs, folders)
        };
        let mut peer = Command::new(scummvm::installed());
        peer.arg("--config=scummvm.ini");
        let theirs = detect(peer, their_runs)?;
        let ours = detect(wayfarer()?, 21)?;
        let cells = [ours, theirs, theirs / ours].map(figure).join(" | ");
        table.row(format_args!("{work} | {cells}"));
    }
    Ok(table)
}
