//! What a search found, as data and as text. The field names are those of the JSON.

use crate::game::{Content, ContentKind};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::{self, Display, Formatter};

/// How many entries of a list the text shows.
const MOST_SHOWN: usize = 20;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Report {
    /// `None` if the search does not tell.
    pub winnable: Option<bool>,
    /// Every state was searched, and nothing was only sampled.
    pub complete: bool,
    /// Those whose moves were made.
    pub states: usize,
    pub unsearched_states: usize,
    pub moves: u64,
    /// Of random input.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ticks: Option<u64>,
    /// Why it is not complete.
    pub limits: Vec<String>,
    /// The walkthrough's first move.
    pub hint: Option<String>,
    pub walkthrough: Option<Route>,
    pub dead_ends: Vec<Finding>,
    pub hangs: Vec<Finding>,
    pub faults: Vec<Finding>,
    pub hidden_hotspots: Vec<Finding>,
    /// By kind of content.
    pub coverage: BTreeMap<&'static str, Coverage>,
    /// The puzzle graph, for Graphviz.
    #[serde(skip)]
    pub dot: Option<String>,
}

/// A way through the game from where the search began.
#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Route {
    pub moves: Vec<String>,
    /// The text of a steps file that plays it.
    pub steps: String,
    /// Where that has been written.
    pub file: Option<String>,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Finding {
    pub cause: String,
    pub place: String,
    /// The move that brought it about.
    #[serde(rename = "move")]
    pub last_move: String,
    /// False if chance or timing that was only sampled might undo it.
    pub proven: bool,
    /// How often the search met it.
    pub times: usize,
    #[serde(flatten)]
    pub route: Route,
}

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Coverage {
    pub reached: usize,
    pub never_reached: Vec<String>,
}

impl Coverage {
    /// Of all that play could reach, each with whether it did.
    pub(super) fn by_kind<'a>(
        contents: impl Iterator<Item = (&'a Content, bool)>,
    ) -> BTreeMap<&'static str, Self> {
        let mut kinds = BTreeMap::<_, Self>::new();
        for (content, is_reached) in contents {
            let kind = kinds.entry(match content.kind {
                ContentKind::Place => "places",
                ContentKind::Item => "items",
                ContentKind::Script => "scripts",
                ContentKind::Line => "lines",
                // Many have no action, and the others show among the scripts.
                ContentKind::Hotspot => continue,
            });
            let kind = kind.or_default();
            match is_reached {
                true => kind.reached += 1,
                false => kind.never_reached.push(content.name.clone()),
            }
        }
        kinds
    }
}

const KINDS: [&str; 4] = ["Dead end", "Hang", "Fault", "Hidden hotspot"];
const NUMBERS_A_LINE: usize = 24;
const WALKTHROUGH: &str = "walkthrough.steps";

fn stem_of(kind: &str) -> String {
    kind.to_lowercase().replace(' ', "-")
}

impl Report {
    /// Each finding, with its kind and its number among those.
    pub fn findings(&self) -> impl Iterator<Item = (&'static str, usize, &Finding)> {
        let lists = [&self.dead_ends, &self.hangs, &self.faults, &self.hidden_hotspots];
        KINDS.into_iter().zip(lists).flat_map(|(kind, list)| {
            list.iter().zip(1..).map(move |(finding, number)| (kind, number, finding))
        })
    }

    /// Each route, with a name for its file. No part of a name comes from the game.
    pub fn routes_mut(&mut self) -> impl Iterator<Item = (String, &mut Route)> {
        let Self { walkthrough, dead_ends, hangs, faults, hidden_hotspots, .. } = self;
        let lists = KINDS.into_iter().zip([dead_ends, hangs, faults, hidden_hotspots]);
        let findings = lists.flat_map(|(kind, list)| {
            let stem = stem_of(kind);
            list.iter_mut()
                .zip(1..)
                .map(move |(it, n)| (format!("{stem}-{n}.steps"), &mut it.route))
        });
        walkthrough.iter_mut().map(|route| (WALKTHROUGH.into(), route)).chain(findings)
    }

    /// Whether [`Report::routes_mut`] can give this name.
    pub fn is_file_name(name: &str) -> bool {
        let parts = name.strip_suffix(".steps").and_then(|stem| stem.rsplit_once('-'));
        let is_finding = |(stem, number): (&str, &str)| {
            number.parse::<usize>().is_ok() && KINDS.iter().any(|kind| stem_of(kind) == stem)
        };
        name == WALKTHROUGH || parts.is_some_and(is_finding)
    }

    fn write_walkthrough(&self, f: &mut Formatter) -> fmt::Result {
        let Some(Route { moves, file, .. }) = &self.walkthrough else { return Ok(()) };
        writeln!(f, "Walkthrough{}", file.as_ref().map_or(String::new(), |it| format!(" ({it})")))?;
        for (name, number) in moves.iter().zip(1..) {
            writeln!(f, "{number:>5}. {name}")?;
        }
        writeln!(f)
    }

    fn write_verdict(&self, f: &mut Formatter) -> fmt::Result {
        let tally = |list: &[Finding]| match list.len() {
            0 if self.complete => "none".into(),
            0 => "unknown; none in what was covered".into(),
            found if self.complete => found.to_string(),
            found => format!("{found} in what was covered"),
        };
        if let Some(ticks) = self.ticks {
            let (hangs, faults) =
                (count(self.hangs.len(), "hang"), count(self.faults.len(), "fault"));
            return writeln!(f, "{ticks} ticks of random input met {hangs} and {faults}.");
        }
        let (states, moves) = (count(self.states, "state"), count(self.moves as usize, "move"));
        match self.unsearched_states {
            0 if self.complete => writeln!(f, "Searched   all of the game: {states}, {moves}"),
            0 => writeln!(f, "Searched   {states}, {moves}; some outcomes were only sampled"),
            left => writeln!(f, "Searched   {states}, {moves}; {left} more found and not searched"),
        }?;
        match (&self.walkthrough, self.winnable) {
            (Some(route), _) => {
                writeln!(f, "Winnable   yes, in {}", count(route.moves.len(), "move"))
            }
            (None, Some(_)) => writeln!(f, "Winnable   no"),
            (None, None) => writeln!(f, "Winnable   unknown"),
        }?;
        self.hint.iter().try_for_each(|hint| writeln!(f, "Next move  {hint}"))?;
        writeln!(f, "Dead ends  {}", tally(&self.dead_ends))?;
        writeln!(f, "Hangs      {}", tally(&self.hangs))?;
        writeln!(f, "Faults     {}", tally(&self.faults))?;
        if !self.hidden_hotspots.is_empty() {
            writeln!(f, "Hidden     {}", count(self.hidden_hotspots.len(), "hotspot"))?;
        }
        Ok(())
    }
}

/// The verdict comes last, where a terminal leaves it in view.
impl Display for Report {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.write_walkthrough(f)?;
        for (kind, Coverage { reached, never_reached }) in &self.coverage {
            let rest = if never_reached.is_empty() { "" } else { ", but not:" };
            writeln!(f, "Reached {reached} of {} {kind}{rest}", reached + never_reached.len())?;
            // Scripts that have only numbers would fill the screen.
            let is_number = |name: &&String| name.bytes().all(|it| it.is_ascii_digit());
            let (numbers, names): (Vec<_>, Vec<_>) = never_reached.iter().partition(is_number);
            for line in numbers.chunks(NUMBERS_A_LINE) {
                writeln!(f, "  {}", Vec::from_iter(line.iter().map(|it| it.as_str())).join(" "))?;
            }
            write_list(f, &Vec::from_iter(names.into_iter().cloned()))?;
        }
        if !self.coverage.is_empty() {
            writeln!(f)?;
        }
        for (kind, number, finding) in self.findings() {
            writeln!(f, "{kind} {number}: {finding}")?;
        }
        if !self.limits.is_empty() {
            writeln!(f, "The search is not complete:")?;
            write_list(f, &self.limits)?;
            writeln!(f)?;
        }
        self.write_verdict(f)
    }
}

impl Display for Finding {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let Self { cause, place, last_move, proven, route, .. } = self;
        let doubt =
            if *proven { "" } else { ", unless chance or timing allows more than was seen" };
        writeln!(f, "{cause}{doubt}")?;
        match route.moves.len() {
            0 => writeln!(f, "  after  {last_move}"),
            number => writeln!(f, "  after  move {number}: {last_move}"),
        }?;
        if !place.is_empty() {
            writeln!(f, "  in     {place}")?;
        }
        route.file.iter().try_for_each(|file| writeln!(f, "  steps  {file}"))
    }
}

fn write_list(f: &mut Formatter, entries: &[String]) -> fmt::Result {
    for entry in entries.iter().take(MOST_SHOWN) {
        writeln!(f, "  {}", entry.replace('\n', " "))?;
    }
    match entries.len().saturating_sub(MOST_SHOWN) {
        0 => Ok(()),
        more => writeln!(f, "  ... and {more} more, which --json lists"),
    }
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
