//! Playing a game in the window, for `play` and for the launcher.

use crate::config::{self, Config, Overrides};
use crate::output::{self, Output};
use crate::player::{Host, Leaving, Player, Reloading};
use crate::recording::RecordingFile;
use crate::start::{self, Launch};
use crate::watcher::Watcher;
use crate::{Exit, Frontend, autosave, history, locate, out};
use anyhow::{Context, Result, bail};
use std::hash::{BuildHasher, RandomState};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use wayfarer_core::game::Game;
use wayfarer_core::steps::{Event, Header, Recorder, Script, Session};
use wayfarer_core::vfs::inside_archive;

/// A game that is ready to be shown. All that can be refused is refused before a window opens.
pub struct Play {
    session: Session,
    script: Option<Script>,
    recording: RecordingFile,
    record: Option<PathBuf>,
    header: Header,
    /// Of a game that is played from its sources.
    watcher: Option<Watcher>,
    files: Overrides,
    /// What those give for this game.
    config: Config,
}

impl Play {
    pub fn prepare(launch: Launch, files: Overrides) -> Result<Self> {
        let Launch { game, mut header, save, script, out, record } = launch;
        record.iter().try_for_each(|path| output::check(path, Output::RECORDING))?;
        let (script, script_file) = script.unzip();
        let chance = RandomState::new().hash_one(0) >> 32;
        header.seed.get_or_insert(if script.is_some() { start::SEED } else { chance });
        let all = files.load()?;
        let path = locate::locate(&game)?;
        let mut created = start::open(&game, &path, &header, all.game.clone())?;
        // Only a game can say which it is, and some settings act only at its start.
        let config = all.for_game(&created.identity().save_name)?;
        if config.game != all.game {
            created = start::open(&game, &path, &header, config.game.clone())?;
        }
        let mut session = Session::new(created);
        // A recording that is to be kept must be of one build.
        let watcher = (locate::is_sources(&game) && record.is_none())
            .then(|| Watcher::new(&game, &path, header.clone(), config.game.clone()));

        header.game = Some(absolute(game).to_string_lossy().into());
        let recording = RecordingFile::default();
        session.record(Recorder::new(Box::new(recording.clone()), &header, session.game()));
        session.set_save_folder(start::save_folder(&config, true)?);
        session.set_files(start::files(out.as_deref(), script_file.as_deref())?);
        match &save {
            Some(save) => save.load(&mut session)?,
            None if script.is_none() => session.start_intro(),
            None => {}
        }
        let real = |path: &Option<PathBuf>| path.as_deref().map(Path::canonicalize)?.ok();
        if real(&record).is_some_and(|it| real(&script_file) == Some(it)) {
            bail!("--record would overwrite the file that is being played; give it another name");
        }
        Ok(Self { session, script, recording, record, header, watcher, files, config })
    }

    /// The settings with which to open a window for it.
    pub fn options(&self) -> &config::Host {
        &self.config.host
    }

    /// Plays until the game quits, which gives `None`, or the player leaves.
    pub fn run(self, window: &mut dyn Frontend) -> Result<Option<Leaving>> {
        let Self { mut session, script, recording, record, header, watcher, files, config } = self;
        // Every game is recorded, if only to a nameless file, so that a panic can be repeated.
        match &record {
            Some(path) => {
                output::keep_old(path)?;
                recording
                    .move_to(Some(output::create(path)?))
                    .context(path.display().to_string())?
            }
            None => recording.move_to(tempfile::tempfile().ok())?,
        }
        let identity = session.game().identity().clone();
        let (own_config, own_recording) = (config.clone(), recording.clone());
        let played = catch_unwind(AssertUnwindSafe(move || {
            let host = Host {
                files,
                config: own_config,
                clock: start::now,
                history: history::lines(),
                remember: &history::remember,
                observe: &|event: &Event| Ok(out::event(event)?),
            };
            let title = format!("{} - Wayfarer", session.game().identity().title);
            let record_afresh = |game: &dyn Game| {
                own_recording.move_to(tempfile::tempfile().ok()).ok()?;
                Some(Recorder::new(Box::new(own_recording.clone()), &header, game))
            };
            let mut player = Player::new(&mut session, host);
            script.into_iter().for_each(|script| player.play(script));
            player.reloading = watcher.map(|it| Reloading::new(it.spawn(), &record_afresh));
            let exit = window.show(&title, &mut player);
            let (left, leaving) = (player.leave(), player.leaving);
            session.stop_recording();
            session.take_events().iter().try_for_each(out::event)?;
            left?;
            Ok(if exit? == Exit::Closed { Some(Leaving::ForGood) } else { leaving })
        }));
        played.unwrap_or_else(|_| {
            match autosave::after_crash() {
                Ok(true) => out::note("The game was autosaved as it stood just before the crash."),
                Ok(false) => {}
                Err(error) => out::note(format_args!("error: {error}")),
            }
            let path = record.map_or_else(|| recording.keep(&config, &identity.gameid), Ok);
            let path = path.context("Wayfarer has crashed, and left no recording")?;
            bail!(
                "Wayfarer has crashed. This repeats it; please attach the file to a bug report:\n  \
                 wayfarer replay {}",
                shlex::try_quote(&path.to_string_lossy())?
            )
        })
    }
}

/// A bundled game's id stays as it is.
fn absolute(game: PathBuf) -> PathBuf {
    match inside_archive(&game) {
        Some(_) => std::path::absolute(&game).unwrap_or(game),
        None => game.canonicalize().unwrap_or(game),
    }
}
