//! Files that take work to make. The trees only name them; they are made afterwards, on all cores,
//! and once for all languages.

use super::model::Rig;
use crate::build::{Art, Report, Span, Watcher, progress};
use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, OnceLock, PoisonError};
use wayfarer_core::Result;
use wayfarer_core::hash::{self, Table};

type Make = dyn Fn() -> Result<Vec<Vec<u8>>> + Send + Sync;

/// Work that gives one or more files.
struct Job {
    make: Box<Make>,
    parts: OnceLock<Result<Vec<Vec<u8>>>>,
}

/// One file of a job.
#[derive(Clone)]
pub struct Asset {
    /// A file name without its extension, which no other job has.
    pub stem: String,
    job: Arc<Job>,
    part: usize,
    /// What a failure is reported at.
    span: Span,
}

impl Asset {
    #[must_use]
    pub fn part(&self, part: usize) -> Self {
        Self { part, ..self.clone() }
    }

    /// The file, once it is made; `None` if its job failed or had no need of this part.
    pub fn bytes(&self) -> Option<&Vec<u8>> {
        self.job.parts.get()?.as_ref().ok()?.get(self.part)
    }

    pub fn make_all<'a>(
        assets: impl Iterator<Item = &'a Self>,
        report: &Report,
        watcher: Watcher,
        stage: &str,
    ) {
        let distinct: BTreeMap<_, _> = assets.map(|it| (&it.stem, it)).collect();
        let waiting: Vec<_> = distinct.values().filter(|it| it.job.parts.get().is_none()).collect();
        // No thread waits for another's result, so builds that share a job cannot deadlock.
        progress::each(watcher, stage, &waiting, |it| _ = it.job.parts.set((it.job.make)()));
        for asset in distinct.values() {
            if let Some(Err(error)) = asset.job.parts.get() {
                report.error(asset.span, error);
            }
        }
    }
}

/// Values by a key that says all that they depend on.
pub struct Memo<T>(Mutex<Table<String, T>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    pub fn get(&self, key: &str, make: impl FnOnce() -> T) -> T {
        let table = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = table().get(key).cloned();
        known.unwrap_or_else(|| {
            let made = make();
            table().entry(key.into()).or_insert(made).clone()
        })
    }
}

#[derive(Default)]
pub struct Assets {
    pub art: Memo<Result<Art>>,
    pub rigs: Memo<Result<Arc<Rig>>>,
    /// The mouth shapes of each recorded line.
    pub lips: Memo<Result<Vec<u8>>>,
    jobs: Memo<Arc<Job>>,
}

/// Starts the key of what depends on no source file. That is kept for the life of the process,
/// so that a test which builds many games draws the menus once.
pub const BUILT_IN: &str = "built-in:";

impl Assets {
    /// Where the value with this key is kept.
    pub fn store(&self, key: &str) -> &Self {
        static SHARED: LazyLock<Assets> = LazyLock::new(Assets::default);
        if key.starts_with(BUILT_IN) { &SHARED } else { self }
    }

    /// The first file of a job. `label` only makes its name readable.
    pub fn job(
        &self,
        key: &str,
        label: &str,
        span: Span,
        make: impl Fn() -> Result<Vec<Vec<u8>>> + Send + Sync + 'static,
    ) -> Asset {
        let new = || Arc::new(Job { make: Box::new(make), parts: OnceLock::new() });
        // A PAK leaves 24 bytes for the name of a menu's loose file.
        let label: String =
            label.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').take(10).collect();
        let stem = format!("{}_{:09x}", label.to_lowercase(), hash::of_bytes(key.as_bytes()) >> 28);
        Asset { stem, job: self.store(key).jobs.get(key, new), part: 0, span }
    }
}

/// A file's name without folders and extension.
pub fn stem(path: &str) -> &str {
    let name = path.rsplit('/').next().unwrap_or(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
