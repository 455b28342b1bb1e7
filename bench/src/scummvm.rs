//! The installed ScummVM, playing the probe game or a free one.
//!
//! ScummVM starts only the editions that it lists, by the size and MD5 of two files. So a temporary
//! copy of the game has those files padded to the sizes of a listed edition, and a temporary copy
//! of the program has their checksums in place of that edition's.

use crate::desktop::{Desktop, Process};
use crate::in_checkout;
use crate::measure::output;
use anyhow::{Context, Result};
use md5::{Digest, Md5};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The English edition on four CDs, as ScummVM 2.7.0 lists it: file, size and checksum.
const LISTED: [(&str, usize, &str); 2] = [
    ("x.xarc", 3032, "a0559457126caadab0cadac02d35f26f"),
    ("chapters.ini", 485, "5b5a1f1dd2297d9ce0d3d12216d5d2c5"),
];

const COMMON: &str = "[scummvm]\nsavepath=.\ngfx_mode=surfacesdl\nvsync=false\nautosave_period=0\ngui_theme=builtin\n";

pub const PROBE: &str = "tests/probe/game";
/// Saved by ScummVM 2.7.0 in the probe's courtyard, after the introduction.
pub const COURTYARD: &str = "bench/courtyard.tlj";

#[derive(Clone, Copy, PartialEq)]
pub enum Drawing {
    Everything,
    DirtyRectangles,
    /// Through Mesa, which on Xvfb draws with the CPU.
    OpenGl,
}

/// Debian puts it in a folder that is not on every user's path.
pub fn installed() -> PathBuf {
    let path = std::env::var_os("PATH").unwrap_or_default();
    let mut places = std::env::split_paths(&path).map(|folder| folder.join("scummvm"));
    places.find(|it| it.is_file()).unwrap_or("/usr/games/scummvm".into())
}

/// Puts the two copies and the save into the desktop's folder.
pub fn install(desktop: &Desktop) -> Result<()> {
    output(Command::new("cp").arg("-R").args([in_checkout(PROBE), desktop.path("probe")]))?;
    fs::copy(in_checkout(COURTYARD), desktop.path("tlj-001.tlj"))?;
    let mut changes = Vec::new();
    for (name, size, listed) in LISTED {
        let path = desktop.path("probe").join(name);
        let mut bytes = fs::read(&path)?;
        bytes.resize(size.max(bytes.len()), b'\n');
        let checksum: String = Md5::digest(&bytes).iter().map(|it| format!("{it:02x}")).collect();
        fs::write(path, bytes)?;
        changes.push((listed, checksum));
    }
    copy_program(desktop, &changes)
}

/// ScummVM 2.7.0 detects Betrayed Alliance as `ba`, and then refuses that id. The copy lists it in
/// place of another game's.
pub fn install_classic(desktop: &Desktop) -> Result<()> {
    copy_program(desktop, &[("christmas1992", "ba\0".into())])
}

/// Copies the program into the desktop's folder, with the starts of some texts overwritten.
fn copy_program(desktop: &Desktop, changes: &[(&str, String)]) -> Result<()> {
    fs::copy(installed(), desktop.path("scummvm")).context("ScummVM is not installed")?;
    let mut program = fs::read(installed())?;
    for (old, new) in changes {
        let at = program.windows(old.len()).position(|it| it == old.as_bytes());
        let at = at.with_context(|| format!("this ScummVM does not list {old}, as 2.7.0 does"))?;
        program[at..][..new.len()].copy_from_slice(new.as_bytes());
    }
    Ok(fs::write(desktop.path("scummvm"), program)?)
}

/// Starts it in the courtyard, at 60 frames a second.
pub fn start(desktop: &Desktop, drawing: Drawing) -> Result<Process> {
    let renderer = if drawing == Drawing::OpenGl { "opengl_shaders" } else { "software" };
    let dirty = drawing == Drawing::DirtyRectangles;
    let settings = format!(
        "scale_factor=1\naspect_ratio=false\nmusic_driver=null\n\
         [tlj]\nengineid=stark\ngameid=tlj\npath=probe\nrenderer={renderer}\ndirtyrects={dirty}\n\
         engine_speed=60\nenable_assets_mod=false\nuse_linear_filtering=false\n\
         warn_about_missing_files=false\n"
    );
    run(desktop, Command::new(desktop.path("scummvm")).args(["--save-slot=1", "tlj"]), &settings)
}

/// The settings that name a game. ScummVM 2.7.0 has ids of its own for fan games.
pub fn target(desktop: &Desktop, game: &Path) -> Result<String> {
    let mut command = Command::new(installed());
    command.arg(format!("--config={}", desktop.path("detect.ini").display()));
    command.arg("--detect").arg(format!("--path={}", game.display()));
    let listing = output(&mut command)?;
    let mut ids = listing.lines().filter_map(|line| line.split(' ').next()?.split_once(':'));
    let found = ids.find(|(engine, _)| ["sci", "scumm"].contains(engine));
    let (engine, id) = found.context("ScummVM finds no game there")?;
    Ok(format!("engineid={engine}\ngameid={id}\npath={}\n", game.display()))
}

/// Starts it on the [`target`] of a game of 320x200, at 640x480 with AdLib.
pub fn start_classic(desktop: &Desktop, target: &str) -> Result<Process> {
    let settings = format!(
        "scale_factor=2\naspect_ratio=true\nmusic_driver=adlib\nopl_driver=db\n\
         [game]\n{target}subtitles=true\n"
    );
    run(desktop, Command::new(desktop.path("scummvm")).arg("game"), &settings)
}

/// `settings` continues the section for all games.
fn run(desktop: &Desktop, command: &mut Command, settings: &str) -> Result<Process> {
    // ScummVM reads this file unless it is told of another.
    fs::create_dir_all(desktop.path(".config/scummvm"))?;
    fs::write(desktop.path(".config/scummvm/scummvm.ini"), format!("{COMMON}{settings}"))?;
    // Without the first two, SDL would show software frames through Mesa, at ScummVM's expense.
    desktop.start(
        command,
        &[
            ("SDL_RENDER_DRIVER", "software"),
            ("SDL_FRAMEBUFFER_ACCELERATION", "0"),
            ("SPEECHD_CMD", "/bin/false"),
        ],
    )
}

/// Whether the screen has the orange of the logo that ScummVM starts with.
pub fn shows_logo(desktop: &Desktop) -> Result<bool> {
    let [red, green, blue, _] = desktop.pixel((4, 4))?;
    Ok(red.abs_diff(0xcc) < 16 && green.abs_diff(0x66) < 16 && blue < 16)
}
