//! Builds a source folder again whenever a file that its build reads has changed.
//!
//! It asks for sizes and times, which works on every file system and however an editor saves.

use crate::building::Unbuilt;
use crate::job::Job;
use crate::{locate, start};
use anyhow::{Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use wayfarer_authoring::build::{Inputs, SourceLine, Sources};
use wayfarer_core::catch_panic;
use wayfarer_core::game::{Game, Settings};
use wayfarer_core::steps::Header;

const LOOK_EVERY: Duration = Duration::from_millis(200);

pub enum News {
    Building,
    /// The game at its start, and the folder of its build.
    Built(Box<dyn Game>, PathBuf),
    Failed(Failure),
}

/// Why there is no new game.
pub struct Failure {
    /// The first mistakes. Their files are named from the top of the sources.
    pub mistakes: Vec<(Option<SourceLine>, String)>,
    pub count: usize,
}

impl Failure {
    pub fn because(cause: String) -> Self {
        Self { mistakes: vec![(None, cause)], count: 1 }
    }
}

/// The latest news of a watcher, which ends when nobody else has its mailbox.
#[derive(Clone, Default)]
pub struct Mailbox(Arc<Mutex<Option<News>>>);

impl Mailbox {
    pub fn news(&self) -> MutexGuard<'_, Option<News>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Watcher {
    folder: PathBuf,
    header: Header,
    settings: Settings,
    /// What the last build read; `None` if it could not even list the folder.
    inputs: Option<Inputs>,
    /// Of those inputs at the last look; `None` if the folder could not be listed.
    stamp: Option<u64>,
    is_unsettled: bool,
}

impl Watcher {
    /// For the sources in `folder`, whose build in the cache is being played.
    pub fn new(folder: &Path, build: &Path, header: Header, settings: Settings) -> Self {
        let inputs = locate::inputs_of(build);
        Self { folder: folder.into(), header, settings, inputs, stamp: None, is_unsettled: true }
    }

    /// Watches on another thread.
    pub fn spawn(mut self) -> Mailbox {
        let mailbox = Mailbox::default();
        let own = mailbox.clone();
        Job::spawn(move || {
            while Arc::strong_count(&own.0) > 1 {
                self.look(&own);
                std::thread::sleep(LOOK_EVERY);
            }
            Ok(())
        });
        mailbox
    }

    /// Builds if files have changed and then stayed the same for one look, so that a file that is
    /// still being saved is not read.
    pub fn look(&mut self, mailbox: &Mailbox) {
        let sources = Sources::from_folder(&self.folder);
        let nothing = Inputs::default();
        let stamp =
            sources.as_ref().ok().map(|it| it.stamp(self.inputs.as_ref().unwrap_or(&nothing)));
        if std::mem::replace(&mut self.stamp, stamp) != stamp {
            self.is_unsettled = true;
            return;
        }
        if !std::mem::take(&mut self.is_unsettled) {
            return;
        }
        let built = match sources {
            Ok(sources) if self.inputs.as_ref().is_some_and(|it| sources.still_give(it)) => return,
            Ok(sources) => {
                *mailbox.news() = Some(News::Building);
                catch_panic(|| self.build(&sources)).unwrap_or_else(|cause| Err(anyhow!(cause)))
            }
            Err(error) => {
                self.inputs = None;
                Err(error.into())
            }
        };
        *mailbox.news() = Some(built.unwrap_or_else(|error| News::Failed(self.failure(error))));
    }

    fn build(&mut self, sources: &Sources) -> Result<News> {
        let watched = sources.watched();
        let build = locate::cached(&watched);
        // A build that the cache already had has read nothing now.
        let inputs = build.as_deref().ok().and_then(locate::inputs_of);
        self.inputs = Some(inputs.unwrap_or_else(|| watched.inputs()));
        let build = build?;
        let game = start::open(&self.folder, &build, &self.header, self.settings.clone())?;
        Ok(News::Built(game, build))
    }

    fn failure(&self, error: anyhow::Error) -> Failure {
        let Unbuilt { mut mistakes, count, .. } = match error.downcast() {
            Ok(unbuilt) => unbuilt,
            Err(error) => return Failure::because(format!("{error:#}")),
        };
        for line in mistakes.iter_mut().filter_map(|(line, _)| line.as_mut()) {
            if let Ok(path) = Path::new(&line.file).strip_prefix(&self.folder) {
                line.file = path.display().to_string();
            }
        }
        Failure { mistakes, count }
    }
}
