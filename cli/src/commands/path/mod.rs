//! `wayfarer path`: answers pathfinding queries from a file, and draws them.

mod scenes;
mod svg;

use anyhow::Context;
use std::io::Read;
use std::path::PathBuf;
use std::process::ExitCode;
use wayfarer_core::pathfinding::{Path, Scene, StartPolicy};
use wayfarer_core::vfs::OutputFolder;
use wayfarer_core::{limits, typed};
use wayfarer_shell::out;

const AFTER_HELP: &str = r#"A scene is one line of JSON:
  {"name": "hall", "width": 320, "height": 190,
   "polygons": [{"type": "barred", "points": [[100, 60], [200, 60], [200, 120], [100, 120]]}],
   "queries": [{"start": [50, 80], "end": [250, 80], "optimization": 1}]}
The types are total, near-point, barred and contained. Optimization 0 walks straight to the first
obstacle; 1 and 2 take the shortest route.

Examples:
  wayfarer path rooms.jsonl
  wayfarer path rooms.jsonl --start-policy ignore --svg pictures"#;

/// Find walks among polygons by the rules of Sierra's SCI, and draw them
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// A file with one scene on each line, or `-` for standard input
    #[arg(value_name = "SCENES.jsonl")]
    scenes: PathBuf,
    /// What a walk does when it starts inside a barred polygon
    #[arg(long, value_enum, value_name = "POLICY", default_value_t, ignore_case = true)]
    start_policy: Policy,
    /// Let a stranded walk turn at the border, and a start just off the floor step onto it
    #[arg(long)]
    rescue: bool,
    /// Also draw each scene and its paths into this folder
    #[arg(long, value_name = "DIR")]
    svg: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Policy {
    /// Step out to the nearest point first, as newer interpreters do
    #[default]
    Leave,
    /// Disregard that polygon, as older interpreters do
    Ignore,
}

#[derive(serde::Serialize)]
struct Answer {
    paths: Vec<Vec<[i32; 2]>>,
    outcomes: Vec<&'static str>,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let (file, text) = if args.scenes.as_os_str() == "-" {
        ("standard input".to_owned(), read_stdin().context("standard input")?)
    } else {
        (args.scenes.display().to_string(), typed::read(&args.scenes)?)
    };
    let policy = match args.start_policy {
        Policy::Leave => StartPolicy::Leave,
        Policy::Ignore => StartPolicy::Ignore,
    };
    let find = if args.rescue { Scene::find_path_with_rescue } else { Scene::find_path };
    let place = |line: usize| format!("{file}: line {line}");
    // The whole file is read first, so that a mistake in it leaves no partial results.
    let rooms = (text.lines().zip(1..))
        .filter(|(line, _)| !line.trim().is_empty())
        .map(|(line, number)| Ok((number, scenes::parse(line).with_context(|| place(number))?)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    anyhow::ensure!(!rooms.is_empty(), "{file}: there are no scenes in it");

    let mut folder = args.svg.as_deref().map(OutputFolder::new);
    for (number, room) in rooms {
        let paths = (room.queries.iter())
            .map(|query| find(&room.scene, query.start, query.end, query.optimization, policy))
            .collect::<Result<Vec<Path>, _>>()
            .with_context(|| place(number))?;
        if let Some(folder) = &mut folder {
            folder.write(svg::file_name(number, &room), svg::draw(&room, &paths).as_bytes())?;
        }
        let points = |path: &Path| path.points.iter().map(|point| [point.x, point.y]).collect();
        out::line(serde_json::to_string(&Answer {
            paths: paths.iter().map(points).collect(),
            outcomes: paths.iter().map(|path| path.outcome.name()).collect(),
        })?)?;
    }
    Ok(ExitCode::SUCCESS)
}

fn read_stdin() -> anyhow::Result<String> {
    let mut bytes = Vec::new();
    std::io::stdin().take(limits::TYPED_FILE_BYTES.most + 1).read_to_end(&mut bytes)?;
    Ok(typed::decode(&bytes)?)
}
