//! The puzzle graph. States between which the player can go back and forth are one *stage*, so
//! the arrows are the moves that cannot be undone.

use super::graph::{Graph, Link, ROOT, Target};
use super::report::count;
use std::collections::{BTreeMap, BTreeSet};

const GOOD: &str = "palegreen";
const BAD: &str = "lightpink";

pub fn draw(graph: &Graph, title: &str) -> String {
    let (stages, hopeful) = (stages(graph), graph.hopeful());
    let mut members = BTreeMap::<usize, (usize, BTreeSet<&str>)>::new();
    for (node, stage) in graph.nodes.iter().zip(&stages).skip(1).filter(|it| !it.0.is_open()) {
        let (states, places) = members.entry(*stage).or_default();
        *states += 1;
        places.insert(&node.place);
    }
    let mut boxes = BTreeMap::from([(format!("s{ROOT}"), "shape=point".to_owned())]);
    for (stage, (states, places)) in &members {
        let states = count(*states, "state");
        let lines = places.iter().copied().chain([&*states]);
        let colour = if hopeful[*stage] { "white" } else { BAD };
        boxes.insert(format!("s{stage}"), format!("label={} fillcolor={colour}", label(lines)));
    }
    let mut arrows = BTreeMap::<_, BTreeSet<&str>>::new();
    for (Link(from, _), edge) in graph.links() {
        let mut end = |name: &str, colour| {
            boxes.insert(name.into(), format!("shape=ellipse fillcolor={colour}"));
            name.to_owned()
        };
        let to = match edge.to {
            Target::State(to) if stages[to] == stages[from] => continue,
            Target::State(to) if graph.nodes[to].is_open() => end("unsearched", "lightgrey"),
            Target::State(to) => format!("s{}", stages[to]),
            Target::Won => end("won", GOOD),
            Target::Lost => end("lost", BAD),
            Target::Hung(_) => end("hang", BAD),
            Target::Panicked(_) => end("panic", BAD),
        };
        arrows.entry((stages[from], to)).or_default().insert(&edge.name);
    }
    let mut text = format!(
        "digraph puzzles {{\n  label={}\n  node [shape=box style=\"rounded,filled\"]\n",
        label([title])
    );
    text.extend(boxes.iter().map(|(name, look)| format!("  {name} [{look}]\n")));
    for ((from, to), names) in arrows {
        text += &format!("  s{from} -> {to} [label={}]\n", label(names));
    }
    text + "}\n"
}

fn label<'a>(lines: impl IntoIterator<Item = &'a str>) -> String {
    let escaped = |line: &str| {
        let line = line.replace(char::is_control, " ").replace('&', "&amp;");
        line.replace('\\', "\\\\").replace('"', "\\\"")
    };
    format!("\"{}\"", lines.into_iter().map(escaped).collect::<Vec<_>>().join("\\n"))
}

/// For each node, the one that stands for its strongly connected component, by Kosaraju's method.
fn stages(graph: &Graph) -> Vec<usize> {
    let mut seen = vec![false; graph.nodes.len()];
    let (mut finished, mut stack) = (Vec::new(), vec![(ROOT, graph.nodes[ROOT].next())]);
    while let Some((node, next)) = stack.last_mut() {
        match next.find(|to| !std::mem::replace(&mut seen[*to], true)) {
            Some(to) => stack.push((to, graph.nodes[to].next())),
            None => {
                finished.push(*node);
                stack.pop();
            }
        }
    }
    let (sources, mut stages) = (graph.sources(), vec![None; graph.nodes.len()]);
    for first in finished.into_iter().rev() {
        let mut pending = vec![first];
        while let Some(node) = pending.pop() {
            if stages[node].is_none() {
                stages[node] = Some(first);
                pending.extend(&sources[node]);
            }
        }
    }
    stages.into_iter().map(|stage| stage.unwrap_or(ROOT)).collect()
}
