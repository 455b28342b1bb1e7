//! Playing a game in the window, for `play` and for the launcher.

use crate::commands::{console, play};
use crate::config::{self, Config};
use crate::{game, out, terminal};
use anyhow::{Context, Result, bail};
use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{Seek, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use wayfarer_core::steps::{Event, Recorder, Script, Session};
use wayfarer_core::{Error, saves};
use wayfarer_sdl::{Exit, Host, Options, Player, Window};

pub fn open(config: &Config) -> Result<Window> {
    let host = &config.host;
    Ok(Window::open(Options {
        fullscreen: host.fullscreen,
        size: (host.window_width.into(), host.window_height.into()),
        stretch: host.stretch,
        vsync: host.vsync,
        max_fps: host.max_fps.into(),
        mute: host.mute,
        pad_pointer_speed: host.pad_pointer_speed.into(),
    })?)
}

/// A game that is ready to be shown. All that can be refused is refused before a window opens.
pub struct Sitting {
    session: Session,
    script: Option<Script>,
    tape: Tape,
    record: Option<PathBuf>,
}

impl Sitting {
    pub fn prepare(args: &play::Args, config: &Config) -> Result<Self> {
        let script = args.script.as_deref().map(Script::read).transpose()?;
        let mut header =
            args.game.over(&script.as_ref().map(|it| it.header.clone()).unwrap_or_default());
        let chance = RandomState::new().hash_one(0) >> 32;
        header.seed.get_or_insert(if script.is_some() { game::SEED } else { chance });
        let name = &args.game.name;
        let mut session = Session::new(game::create(name, &header, config.game.clone())?);

        header.game = Some(name.canonicalize().as_deref().unwrap_or(name).to_string_lossy().into());
        let tape = Tape::default();
        session.record(Recorder::new(Box::new(tape.clone()), &header, session.game()));
        session.set_save_folder(game::save_folder(config, true)?);
        session.set_files(console::files(args.out.as_deref(), args.script.as_deref())?);
        if !args.load.apply(&mut session)? && script.is_none() {
            session.start_intro();
        }
        let real =
            |path: &Option<PathBuf>| path.as_deref().and_then(|path| path.canonicalize().ok());
        if real(&args.record)
            .is_some_and(|it| [&args.script, &args.load.load].map(real).contains(&Some(it)))
        {
            bail!("--record would overwrite the file that is being played; give it another name");
        }
        Ok(Self { session, script, tape, record: args.record.clone() })
    }

    /// Plays until the game quits or the window is closed.
    pub fn play(self, window: &mut Window, config: &Config) -> Result<Exit> {
        let Self { mut session, script, tape, record } = self;
        // Every game is recorded, if only to a nameless file, so that a panic can be repeated.
        match &record {
            Some(path) => {
                tape.wind_onto(Some(out::create(path)?)).context(path.display().to_string())?
            }
            None => tape.wind_onto(tempfile::tempfile().ok())?,
        }
        let identity = session.game().identity().clone();
        let played = catch_unwind(AssertUnwindSafe(move || {
            let observe = |event: &Event| {
                observe(event).map_err(|error| Error::invalid(format!("{error:#}")))
            };
            let host = Host {
                autosave_period: config.host.autosave_period,
                screenshot_folder: config.screenshot_folder()?,
                clock: game::now,
                history: terminal::history(),
                remember: &terminal::remember,
                observe: &observe,
            };
            let title = format!("{} - Wayfarer", session.game().identity().title);
            let mut player = Player::new(&mut session, host);
            script.into_iter().for_each(|script| player.play(script));
            let exit = window.show(&title, &mut player);
            let (left, failure) = (player.leave(), player.failure);
            session.stop_recording();
            session.take_events().iter().try_for_each(console::show)?;
            failure.map_or(left, Err)?;
            Ok(exit?)
        }));
        played.unwrap_or_else(|_| {
            let path = record.map_or_else(|| tape.keep(config, &identity.gameid), Ok);
            let path = path.context("Wayfarer has crashed, and left no recording")?;
            bail!(
                "Wayfarer has crashed. This repeats it; please attach the file to a bug report:\n  \
                 wayfarer replay {}",
                shlex::try_quote(&path.to_string_lossy())?
            )
        })
    }
}

fn observe(event: &Event) -> Result<()> {
    match event {
        Event::Store(changes) => config::store(changes).context("The settings were not stored"),
        other => Ok(console::show(other)?),
    }
}

/// Appends all the lines or none, so that a recording that fills the disk still replays.
fn append_whole(file: &mut File, lines: &[u8]) -> std::io::Result<()> {
    let before = file.stream_position();
    // A pipe has no position, and cannot be cut back.
    file.write_all(lines).inspect_err(|_| drop(before.and_then(|length| file.set_len(length))))
}

/// Where a recording goes: into memory until the window is open, so that a start that fails
/// overwrites nothing, and then into a file.
#[derive(Clone, Default)]
struct Tape(Arc<Mutex<Reel>>);

enum Reel {
    Memory(Vec<u8>),
    File(File),
    Nowhere,
}

impl Default for Reel {
    fn default() -> Self {
        Self::Memory(Vec::new())
    }
}

impl Tape {
    fn reel(&self) -> std::sync::MutexGuard<'_, Reel> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wind_onto(&self, file: Option<File>) -> std::io::Result<()> {
        let before = std::mem::replace(&mut *self.reel(), file.map_or(Reel::Nowhere, Reel::File));
        if let Reel::Memory(start) = before { self.clone().write_all(&start) } else { Ok(()) }
    }

    /// Copies the nameless file into the save folder.
    fn keep(&self, config: &Config, gameid: &str) -> Result<PathBuf> {
        let Reel::File(file) = &mut *self.reel() else { bail!("there was no temporary folder") };
        let stem = format!("crash-{}", saves::dated_stem(gameid, game::now()));
        let path = saves::unused_path(&config.save_folder()?, &stem, "steps");
        file.rewind()?;
        std::io::copy(file, &mut out::create(&path)?)?;
        Ok(path)
    }
}

impl Write for Tape {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        match &mut *self.reel() {
            Reel::Memory(memory) => memory.write(bytes),
            Reel::File(file) => append_whole(file, bytes).map(|()| bytes.len()),
            Reel::Nowhere => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
