//! Reads the report off the graph.

use super::graph::{Edge, Graph, Link, Node, ROOT, Target, lines_of};
use super::report::{Coverage, Finding, Report, Route};
use super::script::Scribe;
use super::search::Search;
use crate::Result;
use crate::game::{End, Explorer, Outcome};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

pub fn report(search: &Search, scribe: &Scribe) -> Result<Report> {
    let Search { explorer, graph, stop, .. } = search;
    let reader = Reader {
        graph,
        scribe,
        has_ending: explorer.has_ending(),
        hopeful: graph.hopeful(),
        free: graph.leading_to(|node| node.is_open() || !node.in_dialog || ends_game(node)),
        doubtful: graph.leading_to(|node| node.is_sampled),
    };
    let complete = graph.is_exhausted() && graph.sampled.is_empty();
    let walkthrough = graph.shortest_win().map(|links| reader.walkthrough(*explorer, &links));
    let walkthrough = walkthrough.transpose()?;
    let is_lost = complete || !reader.has_ending;
    let faults = graph.faults.iter().map(|(fault, link)| reader.finding(*link, fault, true));
    let panics = reader.gather(|_, edge| match &edge.to {
        Target::Panicked(message) => Some((message.to_string(), true)),
        _ => None,
    });
    Ok(Report {
        winnable: if walkthrough.is_some() { Some(true) } else { is_lost.then_some(false) },
        complete,
        states: graph.expanded - 1,
        unsearched_states: graph.nodes.len() - graph.expanded,
        moves: graph.moves,
        limits: stop.map(String::from).into_iter().chain(graph.sampled.iter().cloned()).collect(),
        hint: walkthrough.as_ref().and_then(|route| route.moves.first().cloned()),
        walkthrough,
        dead_ends: reader.gather(|from, edge| reader.dead_end(from, edge)),
        hangs: reader.gather(|from, edge| reader.hang(from, edge)),
        faults: faults.chain(panics).collect(),
        hidden_hotspots: reader.hidden_hotspots(*explorer),
        coverage: Coverage::by_kind(
            explorer.contents().iter().zip((0..).map(|it| graph.reached.contains(&it))),
        ),
        ..Report::default()
    })
}

fn ends_game(node: &Node) -> bool {
    node.edges.iter().any(|edge| edge.state().is_none())
}

/// What is wrong with a move, and whether that is proven.
type Verdict = Option<(String, bool)>;

struct Reader<'a> {
    graph: &'a Graph,
    scribe: &'a Scribe,
    has_ending: bool,
    hopeful: Vec<bool>,
    /// For each node, whether it is outside a dialog or may get out of it.
    free: Vec<bool>,
    /// For each node, whether chance or timing may lead on from it in a way that was not seen.
    doubtful: Vec<bool>,
}

impl Reader<'_> {
    fn dead_end(&self, from: usize, edge: &Edge) -> Verdict {
        if !self.has_ending {
            let cause = "no script ends the game, and no goal was given";
            return (from == ROOT).then(|| (cause.into(), true));
        }
        match edge.to {
            _ if from != ROOT && !self.hopeful[from] => None,
            Target::Lost => Some(("the game ends short of the goal".into(), true)),
            Target::State(to) if !self.hopeful[to] && self.free[to] => {
                Some(("the game cannot be won from here".into(), !self.doubtful[to]))
            }
            _ => None,
        }
    }

    fn hang(&self, from: usize, edge: &Edge) -> Verdict {
        match edge.to {
            Target::Hung(ref cause) => Some((cause.to_string(), true)),
            Target::State(to) if self.free[from] && !self.free[to] => {
                Some(("no choice leads out of the dialog".into(), !self.doubtful[to]))
            }
            _ => None,
        }
    }

    /// One finding for each move that is wrong in some states, from the first of them.
    fn gather(&self, judge: impl Fn(usize, &Edge) -> Verdict) -> Vec<Finding> {
        let (mut findings, mut positions) = (Vec::<Finding>::new(), BTreeMap::new());
        for (link, edge) in self.graph.links() {
            let Some((cause, proven)) = judge(link.0, edge) else { continue };
            match positions.entry((&self.graph.nodes[link.0].place, &edge.name, cause.clone())) {
                Entry::Vacant(entry) => {
                    entry.insert(findings.len());
                    findings.push(self.finding(link, &cause, proven));
                }
                Entry::Occupied(entry) => findings[*entry.get()].times += 1,
            }
        }
        findings
    }

    fn finding(&self, last: Link, cause: &str, proven: bool) -> Finding {
        let (edge, links) = (self.graph.edge(last), self.graph.history(last));
        Finding {
            cause: cause.into(),
            place: self.graph.nodes[last.0].place.to_string(),
            last_move: edge.name.to_string(),
            proven,
            times: 1,
            route: self.route(&format!("{}: {cause}", edge.name), &links, edge.hash),
        }
    }

    fn route(&self, about: &str, links: &[Link], hash: Option<u64>) -> Route {
        let edges = || links.iter().map(|link| self.graph.edge(*link));
        let steps: String = edges().map(|edge| &*edge.steps).collect();
        let moves = edges().skip(1).map(|edge| edge.name.to_string()).collect();
        Route { moves, steps: self.scribe.file(about, &steps, hash), file: None }
    }

    /// Steps repeat to the tick only along the way that was played, so a short cut that random
    /// games have opened is played first.
    fn walkthrough(&self, explorer: &dyn Explorer, links: &[Link]) -> Result<Route> {
        const ABOUT: &str = "A walkthrough.";
        let played = links.last().map(|last| self.graph.history(*last)).unwrap_or_default();
        let mut route = self.route(ABOUT, &played, None);
        if played.len() > links.len()
            && let Some(outcomes) = self.retrace(explorer, links)?
        {
            let steps: String = outcomes.iter().map(lines_of).collect();
            route.steps = self.scribe.file(ABOUT, &steps, None);
            route.moves = outcomes.into_iter().skip(1).map(|outcome| outcome.name).collect();
        }
        Ok(route)
    }

    /// Plays through the states that some edges lead to, unless chance now has it otherwise.
    fn retrace(&self, explorer: &dyn Explorer, links: &[Link]) -> Result<Option<Vec<Outcome>>> {
        let mut played: Vec<Outcome> = Vec::new();
        for link in links {
            let expansion = match played.last().map(|outcome| &outcome.end) {
                Some(End::State { snapshot, .. }) => explorer.expand(snapshot)?,
                _ => explorer.start()?,
            };
            let wanted = self.graph.edge(*link).state().map(|to| self.graph.nodes[to].key);
            let found = expansion.outcomes.into_iter().find(|outcome| match outcome.end {
                End::State { key, .. } => wanted == Some(key),
                End::Won => wanted.is_none(),
                _ => false,
            });
            let Some(outcome) = found else { return Ok(None) };
            played.push(outcome);
        }
        Ok(Some(played))
    }

    /// Until every state is searched, one might yet uncover them.
    fn hidden_hotspots(&self, explorer: &dyn Explorer) -> Vec<Finding> {
        let graph = self.graph;
        let never = graph.hidden.iter().filter(|(number, _)| !graph.reached.contains(number));
        let finding = |(number, (node, why)): (&u32, &(usize, String))| {
            let (node, name) = (&graph.nodes[*node], &explorer.contents()[*number as usize].name);
            let cause = format!("{name} can never be clicked: {why}");
            let finding = self.finding(node.parent?, &cause, graph.sampled.is_empty());
            Some(Finding { place: node.place.to_string(), ..finding })
        };
        never.filter(|_| graph.is_exhausted()).filter_map(finding).collect()
    }
}
