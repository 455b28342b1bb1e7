//! `wayfarer vfs`: the search order of a game, and the files in it or in any archive.

mod target;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::process::ExitCode;
use target::Target;
use wayfarer_core::typed;
use wayfarer_core::vfs::{Format, Found, State, Step, Vfs, name};
use wayfarer_shell::out;

/// Show where a game's files come from, and read any archive
#[derive(clap::Args)]
#[command(after_help = "Examples:
  wayfarer vfs which ~/games/tlj 45/00/00.xarc     why is my mod not loading?
  wayfarer vfs order hl2/gameinfo.txt --language de
  wayfarer vfs ls pak01_dir.vpk materials/
  wayfarer vfs cat game.pak 45/45.xarc:45.xrc > 45.xrc")]
pub struct Args {
    #[command(subcommand)]
    action: Box<Action>,
    /// Print JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// List the layers in search order, with those that are absent or skipped
    #[command(after_help = "Examples:
  wayfarer vfs order ~/games/tlj
  wayfarer vfs order hl2/gameinfo.txt --language de")]
    Order {
        #[command(flatten)]
        target: Target,
    },
    /// List the files, each with its size and the layer that supplies it
    #[command(after_help = "Examples:
  wayfarer vfs ls ~/games/tlj 45/00
  wayfarer vfs ls pak01_dir.vpk materials/")]
    Ls {
        #[command(flatten)]
        target: Target,
        /// Only this folder or file, or the members of this archive
        name: Option<OsString>,
    },
    /// Show which layer supplies a file, and every copy that it shadows
    #[command(after_help = "Examples:
  wayfarer vfs which ~/games/tlj 45/00/00.xarc")]
    Which {
        #[command(flatten)]
        target: Target,
        /// A file's name; ARCHIVE:MEMBER reaches into an archive
        name: OsString,
    },
    /// Write a file's bytes to standard output
    #[command(after_help = "Examples:
  wayfarer vfs cat game.pak 45/45.xarc:45.xrc > 45.xrc")]
    Cat {
        #[command(flatten)]
        target: Target,
        /// A file's name; ARCHIVE:MEMBER reaches into an archive
        name: OsString,
    },
    /// Read every file of every layer and compare all checksums
    #[command(after_help = "Examples:
  wayfarer vfs verify ~/games/tlj
  wayfarer vfs verify pak01_dir.vpk --json")]
    Verify {
        #[command(flatten)]
        target: Target,
        /// Only this folder or archive, or this file
        name: Option<OsString>,
    },
}

pub fn run(Args { action, json }: Args) -> Result<ExitCode> {
    let succeeded = match &*action {
        Action::Order { target } => order(&target.mount()?, json)?,
        Action::Ls { target, name } => ls(&warned(target.mount()?), name.as_deref(), json)?,
        Action::Which { target, name } => which(target, name, json)?,
        Action::Cat { target, name } => cat(target, name)?,
        Action::Verify { target, name } => verify(&target.mount()?, name.as_deref(), json)?,
    };
    Ok(if succeeded { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn warned(vfs: Vfs) -> Vfs {
    vfs.warnings().iter().for_each(|warning| out::note(format_args!("warning: {warning}")));
    vfs
}

fn order(vfs: &Vfs, json: bool) -> Result<bool> {
    let (mut text, mut rows, mut rank) = (String::new(), Vec::new(), 0);
    for Step { label, role, state } in vfs.plan() {
        let (word, reason) = match state {
            State::Mounted => ("mounted", None),
            State::Absent => ("absent", None),
            State::Unused(reason) => ("unused", Some(*reason)),
            State::Skipped(reason) => ("skipped", Some(&**reason)),
            State::Warning(warning) => {
                out::note(format_args!("warning: {label}: {warning}"));
                continue;
            }
        };
        let role = role.name();
        rows.push(json!({"layer": label, "role": role, "state": word, "reason": reason}));
        if *state == State::Mounted {
            rank += 1;
            writeln!(text, "{rank:3}  {role:8}  {label}")?;
        } else {
            let reason = reason.map(|reason| format!(": {reason}")).unwrap_or_default();
            writeln!(text, "  -  {role:8}  {label}  ({word}{reason})")?;
        }
    }
    out::text(&if json { crate::json::text(&rows.into()) } else { text })?;
    Ok(true)
}

fn ls(vfs: &Vfs, only: Option<&OsStr>, json: bool) -> Result<bool> {
    let (vfs, only) = narrowed(vfs, only)?;
    let mut listing = vfs.files_under(&only);
    let sizes: Vec<Option<u64>> = (listing.files.iter())
        .map(|found| found.size().map_err(|fault| listing.faults.push(fault)).ok())
        .collect();
    let files = listing.files.iter().zip(sizes);
    if json {
        out::text(&crate::json::text(&files.map(|(found, size)| describe(found, size)).collect()))?;
    } else {
        let several = vfs.plan().iter().filter(|step| step.state == State::Mounted).count() > 1;
        let mut text = String::new();
        for (found, size) in files {
            let size = size.map_or_else(|| "?".into(), |size| size.to_string());
            let layer = if several { format!("  [{}]", found.layer()) } else { String::new() };
            writeln!(text, "{size:>10}  {}{layer}", name::display(&found.name))?;
        }
        out::text(&text)?;
    }
    listing.faults.iter().for_each(|fault| out::note(format_args!("error: {fault}")));
    Ok(listing.faults.is_empty())
}

fn which(target: &Target, typed: &OsStr, json: bool) -> Result<bool> {
    let game = target.mount()?;
    let full = stored_name(&game, typed);
    let game = target.with_own_map(game, &full)?;
    let (vfs, inner) = game.descend(&full)?;
    let copies = vfs.which(inner);
    let hints = target.hints(&game, &full)?;
    if json {
        out::report(&crate::json::text(
            &copies.iter().map(|it| describe(it, it.size().ok())).collect(),
        ))?;
        vfs.hints(inner)
            .iter()
            .chain(&hints)
            .for_each(|hint| out::note(format_args!("note: {hint}")));
        return Ok(!copies.is_empty());
    }
    let mut text = String::new();
    // A member comes from whichever copy of its archive wins, so that contest is shown first.
    if let Some(archive) = outer_archive(&game, &full, inner) {
        text += &game.explain(archive);
        writeln!(text, "inside it:")?;
    }
    text += &vfs.explain(inner);
    hints.iter().try_for_each(|hint| writeln!(text, "note: {hint}"))?;
    if copies.is_empty()
        && let Some(near) = nearest(&vfs, inner)
    {
        writeln!(text, "note: did you mean `{near}`?")?;
    }
    out::report(&text)?;
    Ok(!copies.is_empty())
}

/// The start of `full` that names an archive, if the name was followed into one to get `inner`.
fn outer_archive<'a>(game: &Vfs, full: &'a [u8], inner: &[u8]) -> Option<&'a [u8]> {
    let ends = (0..full.len() - inner.len()).filter(|&at| b"/\\:".contains(&full[at]));
    ends.map(|at| &full[..at]).find(|start| game.exists(start))
}

fn cat(target: &Target, typed: &OsStr) -> Result<bool> {
    let game = warned(target.mount()?);
    let full = stored_name(&game, typed);
    let (vfs, inner) = target.with_own_map(game, &full)?.descend(&full)?;
    let Some(file) = vfs.open(inner)? else { bail!(missing(&vfs, inner)) };
    std::io::copy(
        &mut std::io::BufReader::with_capacity(1 << 20, file.reader()),
        &mut std::io::stdout(),
    )?;
    out::bytes(&[])?;
    Ok(true)
}

fn verify(vfs: &Vfs, only: Option<&OsStr>, json: bool) -> Result<bool> {
    let (vfs, only) = narrowed(vfs, only)?;
    let bar = out::progress("verifying", 0);
    let verdict = vfs.verify(&only, &mut |done, known| {
        bar.update(|state| {
            state.set_len(known);
            state.set_pos(done);
        })
    });
    bar.finish_and_clear();
    let (files, checksummed) = (verdict.files, verdict.checksummed);
    let faults: Vec<String> = verdict.faults.iter().map(ToString::to_string).collect();
    let report = if json {
        crate::json::text(&json!({"files": files, "checksummed": checksummed, "faults": faults}))
    } else {
        let lines: String = wayfarer_core::causes::grouped(&faults)
            .iter()
            .map(|fault| format!("{fault}\n"))
            .collect();
        let count = faults.len();
        format!("{lines}files read: {files} ({checksummed} with checksums); faults: {count}\n")
    };
    out::report(&report)?;
    Ok(faults.is_empty())
}

/// The layers and the folder or file in them that an optional name stands for. An archive's name
/// stands for its members.
fn narrowed(vfs: &Vfs, typed: Option<&OsStr>) -> Result<(Vfs, Vec<u8>)> {
    let Some(typed) = typed else { return Ok((vfs.clone(), Vec::new())) };
    let full = stored_name(vfs, typed);
    let (vfs, inner) = vfs.descend(&full)?;
    match vfs.open(inner) {
        Ok(None) if !vfs.has_folder(inner) => bail!(missing(&vfs, inner)),
        Ok(Some(file)) if Format::of(&file).is_some() => {
            Ok((vfs.open_archive(inner)?.map(Vfs::archive).unwrap_or_default(), Vec::new()))
        }
        _ => Ok((vfs, name::key(inner)?.into())),
    }
}

/// The bytes of a typed name. Listings show odd bytes as `%XX`, so that form finds them too.
fn stored_name(vfs: &Vfs, typed: &OsStr) -> Vec<u8> {
    let exists = |name: &[u8]| vfs.descend(name).is_ok_and(|(vfs, inner)| vfs.exists(inner));
    let (literal, decoded) = (typed.as_encoded_bytes(), name::unescape(typed.as_encoded_bytes()));
    if decoded != literal && !exists(literal) && exists(&decoded) {
        decoded
    } else {
        literal.into()
    }
}

fn missing(vfs: &Vfs, name: &[u8]) -> String {
    let (shown, layers) = (name::display(name), vfs.plan());
    let place = if let [only] = layers { &only.label } else { "any layer" };
    let near = nearest(vfs, name).map(|near| format!("; did you mean `{near}`?"));
    format!("there is no file {shown} in {place}{}", near.unwrap_or_default())
}

/// The nearest name of a file in the same folder.
fn nearest(vfs: &Vfs, name: &[u8]) -> Option<String> {
    let (folder, file) =
        name.split_at(name.iter().rposition(|b| b"/\\".contains(b)).map_or(0, |at| at + 1));
    let entries = vfs.list(folder);
    let files =
        entries.iter().filter(|entry| !entry.is_folder).map(|entry| name::display(&entry.name));
    Some(format!("{}{}", name::display(folder), typed::nearest(&name::display(file), files)?))
}

fn describe(found: &Found, size: Option<u64>) -> Value {
    let (name, role) = (name::display(&found.name), found.role.name());
    json!({"name": name, "size": size, "layer": found.layer(), "role": role})
}
