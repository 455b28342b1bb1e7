//! Runs one test.

use super::compare::compare;
use super::options::Options;
use super::{Coverage, OPTIONS, STEPS, Test, child, folder_of, listing};
use crate::game::Game;
use crate::gfx::Alpha;
use crate::steps::{Files, Header, Runner, Script, Session, screen};
use crate::{Error, Result, limits, saves, typed};
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

/// Marks a folder of failure files as ours to clear, and keeps it out of version control.
const MARK: (&str, &[u8]) = (".gitignore", b"# Written by a failed replay test.\n*\n");
const MOST_FAULTS: usize = 5;

/// Starts the game that a header names; a relative path is relative to the folder given.
pub type Create<'a> = &'a (dyn Fn(&Header, &Path) -> Result<Box<dyn Game>> + Sync);

type FileSet = BTreeMap<String, Vec<u8>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Check,
    /// Make the expected files and the checkpoints what the game now gives.
    Bless,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Passed,
    /// Files were rewritten, and these expected files removed.
    Blessed {
        removed: Vec<String>,
    },
    Failed(String),
}

impl Outcome {
    pub fn failure(&self) -> Option<&str> {
        if let Self::Failed(text) = self { Some(text) } else { None }
    }
}

/// A test's files, read.
struct Plan {
    folder: PathBuf,
    steps: PathBuf,
    script: Script,
    options: Options,
    /// None for a recording.
    expected_folder: Option<PathBuf>,
    expected: FileSet,
}

impl Test {
    /// Runs the test. A failure leaves its files in `actual`, in the test's folder, or beside a
    /// recording in `NAME.actual`.
    pub fn run(&self, create: Create, mode: Mode) -> Outcome {
        self.run_covering(create, mode, None)
    }

    /// The same, and adds what the test has reached to a tally.
    pub fn run_covering(&self, create: Create, mode: Mode, tally: Option<&Coverage>) -> Outcome {
        let outcome = catching(|| self.try_run(create, mode, tally));
        outcome.unwrap_or_else(|error| Outcome::Failed(error.to_string()))
    }

    fn try_run(&self, create: Create, mode: Mode, tally: Option<&Coverage>) -> Result<Outcome> {
        let plan = Plan::read(&self.path)?;
        let evidence_folder = match plan.expected_folder {
            Some(_) => self.path.join("actual"),
            None => self.path.with_extension("actual"),
        };
        if std::fs::read(evidence_folder.join(MARK.0)).is_ok_and(|mark| mark == MARK.1) {
            std::fs::remove_dir_all(&evidence_folder).ok();
        }
        let blessing = mode == Mode::Bless && !plan.options.frozen;
        let mut game = create(&plan.script.header, &plan.folder)?;
        if tally.is_some() {
            game.start_coverage();
        }
        let mut session = Session::new(game);
        let mut files = Files::in_memory();
        files.beside = Some(plan.folder.clone());
        session.set_files(files);
        if let Some(save) = &plan.options.load {
            session.load_file(&plan.folder.join(save))?;
        }
        let script = plan.script.clone();
        let mut runner = if blessing { Runner::blessing(script) } else { Runner::new(script) };
        let played = catching(|| Ok(runner.finish(&mut session, &mut |it| drop(it.take_events()))))
            .unwrap_or_else(|panic| Err(runner.locate(&session, panic)));
        tally.inspect(|tally| tally.add(session.game()));

        let mut evidence = session.files().written().clone();
        let mut failures = match played {
            Ok(()) if blessing => return plan.bless(&evidence, &runner),
            Ok(()) => plan.differences(&mut evidence)?,
            Err(error) => {
                let png = catching(|| screen(session.game(), 1).to_png(Alpha::Straight));
                evidence.extend(png.map(|png| ("failure.png".into(), png)));
                vec![error.to_string()]
            }
        };
        if failures.is_empty() {
            plan.require_a_check(!plan.expected.is_empty())?;
            return Ok(Outcome::Passed);
        }
        if mode == Mode::Bless && !blessing {
            failures.push(format!("not blessed, because {OPTIONS} says `bless = false`"));
        }
        let faults = session.game().faults().iter().take(MOST_FAULTS);
        failures.extend(faults.map(|fault| format!("fault in the game's data: {fault}")));
        failures.push(match leave(&evidence_folder, &evidence) {
            Ok(()) => format!("the files of this run are in {}", evidence_folder.display()),
            Err(error) => format!("the files of this run could not be written: {error}"),
        });
        Ok(Outcome::Failed(failures.join("\n")))
    }
}

impl Plan {
    fn read(path: &Path) -> Result<Self> {
        let is_folder = path.is_dir();
        let folder = if is_folder { path } else { folder_of(path) };
        let steps = if is_folder { child(folder, STEPS) } else { path.into() };
        let mut script = Script::read(&steps)?;
        let (mut options, mut expected) = (Options::default(), FileSet::new());
        let expected_folder = is_folder.then(|| child(folder, "expected"));
        if let Some(expected_folder) = &expected_folder {
            let file = child(folder, OPTIONS);
            options = Options::parse(&typed::read(&file)?, &mut script.header)
                .map_err(|error| error.within(file.display()))?;
            if expected_folder.exists() {
                read_tree(expected_folder, "", &mut expected)?;
            }
        }
        if script.header.game.is_none() {
            return Err(Error::invalid(match is_folder {
                true => {
                    format!("{}: it needs a line `game = \"GAME\"`", folder.join(OPTIONS).display())
                }
                false => format!(
                    "{}: not a recording: no line `game GAME` is at its head",
                    path.display()
                ),
            }));
        }
        Ok(Self { folder: folder.into(), steps, script, options, expected_folder, expected })
    }

    fn require_a_check(&self, has_files: bool) -> Result<()> {
        if has_files || self.script.checks_anything() {
            return Ok(());
        }
        Err(Error::invalid(
            "the test checks nothing: it has no file in `expected` and no expect, until or checkpoint step",
        ))
    }

    /// Says how each expected file differs from the one written, and adds difference pictures.
    fn differences(&self, written: &mut FileSet) -> Result<Vec<String>> {
        let mut failures = Vec::new();
        for (name, expected) in &self.expected {
            let Some(actual) = written.get(name) else {
                let hint = typed::suggestion(name, written.keys());
                failures.push(format!("expected/{name} was not written by any step{hint}"));
                continue;
            };
            let difference = compare(name, expected, actual, self.options.tolerance);
            if let Some(difference) =
                difference.map_err(|e| e.within(format!("expected/{name}")))?
            {
                failures.push(format!("{name} differs from expected/{name} {}", difference.text));
                let stem = name.trim_end_matches(".png");
                written.extend(difference.png.map(|png| (format!("{stem}.difference.png"), png)));
            }
        }
        Ok(failures)
    }

    fn bless(&self, written: &FileSet, runner: &Runner) -> Result<Outcome> {
        let mut has_changed = false;
        let is_kept = |name: &String| {
            name.ends_with(".txt") || name.ends_with(".png") || self.expected.contains_key(name)
        };
        self.require_a_check(self.expected_folder.is_some() && written.keys().any(is_kept))?;
        if let Some(text) = runner.blessed_text() {
            saves::write(&self.steps, &typed::encode_like(&saves::read(&self.steps)?, &text))?;
            has_changed = true;
        }
        let outcome = |has_changed, removed| {
            Ok(if has_changed { Outcome::Blessed { removed } } else { Outcome::Passed })
        };
        let Some(folder) = &self.expected_folder else { return outcome(has_changed, Vec::new()) };
        for (name, actual) in written.iter().filter(|(name, _)| is_kept(name)) {
            let same = |old: &Vec<u8>| {
                matches!(compare(name, old, actual, self.options.tolerance), Ok(None))
            };
            if !self.expected.get(name).is_some_and(same) {
                let bytes = match self.expected.get(name).zip(str::from_utf8(actual).ok()) {
                    Some((old, text)) if name.ends_with(".txt") => typed::encode_like(old, text),
                    _ => actual.clone(),
                };
                saves::write(&folder.join(name), &bytes)?;
                has_changed = true;
            }
        }
        let mut removed = Vec::new();
        for stale in self.expected.keys().filter(|name| !written.contains_key(*name)) {
            let path = folder.join(stale);
            std::fs::remove_file(&path).map_err(|cause| Error::io(&path, &cause))?;
            removed.push(stale.clone());
        }
        outcome(has_changed || !removed.is_empty(), removed)
    }
}

/// Reads every file below a folder, except people's notes and what file managers and Git leave.
fn read_tree(folder: &Path, prefix: &str, files: &mut FileSet) -> Result<()> {
    limits::FOLDER_DEPTH.check(prefix.matches('/').count())?;
    for path in listing(folder)? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let lower = name.to_lowercase();
        let is_note = lower.ends_with(".md") || ["readme", "readme.txt"].contains(&&*lower);
        if is_note || name.starts_with('.') || name == "Thumbs.db" || name == "desktop.ini" {
            continue;
        } else if path.is_dir() {
            read_tree(&path, &format!("{prefix}{name}/"), files)?;
        } else {
            files.insert(format!("{prefix}{name}"), saves::read(&path)?);
        }
    }
    Ok(())
}

fn leave(folder: &Path, files: &FileSet) -> Result<()> {
    // Made afresh, so that the mark never lands among someone's own files.
    std::fs::create_dir(folder).map_err(|cause| Error::io(folder, &cause))?;
    saves::write(&folder.join(MARK.0), MARK.1)?;
    files.iter().try_for_each(|(name, bytes)| saves::write(&folder.join(name), bytes))
}

/// Turns a panic into an error, so that one test cannot end the others.
fn catching<T>(run: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or("no message");
        Err(Error::invalid(format!("Wayfarer panicked: {text}")))
    })
}
