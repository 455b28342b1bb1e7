//! A game's grammar, and the search for a sentence's tree.
//!
//! Most sentences have several trees, and scripts depend on the choice. A word's *chain* is the
//! rules of all nodes that begin with it, from the outermost down to its leaf. At the first word
//! whose chains differ, the shorter chain wins, and then the one with the earlier rules. So the
//! chains of each symbol are prepared in that order, and the first tree found is the answer.

use super::tree::{Node, Tree, role};
use super::words::Reading;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const RECORD: usize = 20;
const CLASS_TAG: u16 = 0x146;
const GROUP_TAG: u16 = 0x14D;
/// Its meaning is unknown, and a rule that has it takes no part in a parse.
const IDLE_TAG: u16 = 0x154;

/// Sierra's grammars need a few hundred chains of up to seven rules.
const MOST_CHAINS: usize = 20_000;
const LONGEST_CHAIN: usize = 32;
/// A sentence past one of these limits is a syntax error.
const MOST_WORDS: usize = 256;
const MOST_STEPS: u32 = 100_000;

/// A phrase that a rule asks for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub role: u16,
    pub symbol: u16,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    /// One word whose class shares a bit with this.
    Class(u16),
    /// One word whose group shares a bit with this.
    Group(u16),
    /// At least one part.
    Phrases(Vec<Part>),
}

#[derive(Clone, Debug)]
pub(super) struct Rule {
    /// Its place in the resource.
    pub number: usize,
    pub symbol: u16,
    pub body: Body,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Grammar {
    root_label: u16,
    start: u16,
    rules: Vec<Rule>,
    /// For each symbol, best first: indices of phrase rules, and then of one word rule.
    chains: BTreeMap<u16, Vec<Vec<usize>>>,
}

impl Body {
    fn from_pairs(pairs: &[Part]) -> Option<Self> {
        let is_phrase = |tag| tag >= role::HEAD && tag != CLASS_TAG && tag != GROUP_TAG;
        match *pairs {
            [] => None,
            [Part { role: CLASS_TAG, symbol: mask }] => Some(Self::Class(mask)),
            [Part { role: GROUP_TAG, symbol: mask }] => Some(Self::Group(mask)),
            _ => pairs.iter().all(|pair| is_phrase(pair.role)).then(|| Self::Phrases(pairs.into())),
        }
    }

    fn accepts(&self, reading: Reading) -> bool {
        match self {
            Self::Class(mask) => reading.class & mask != 0,
            Self::Group(mask) => reading.group & mask != 0,
            Self::Phrases(_) => false,
        }
    }
}

impl Grammar {
    /// Reads what can be used of a grammar, and adds the rest to `problems`.
    pub fn read(resource: &[u8], problems: &mut Vec<String>) -> Self {
        let mut grammar = Self::default();
        for (number, record) in resource.chunks_exact(RECORD).enumerate() {
            let field =
                |index: usize| u16::from_le_bytes([record[2 * index], record[2 * index + 1]]);
            let symbol = field(0);
            let pairs = [1, 3, 5, 7].map(|at| Part { role: field(at), symbol: field(at + 1) });
            let pairs = &pairs[..pairs.iter().take_while(|pair| pair.role != 0).count()];
            if number == 0 {
                grammar.root_label = symbol;
                grammar.start = field(2);
            } else if symbol != 0 && pairs.iter().all(|pair| pair.role != IDLE_TAG) {
                match Body::from_pairs(pairs) {
                    Some(body) => grammar.rules.push(Rule { number, symbol, body }),
                    None => problems.push(format!("rule {number} is neither a word nor phrases")),
                }
            }
        }
        if !grammar.prepare_chains() {
            problems.push(format!("the rules combine in more than {MOST_CHAINS} ways"));
        }
        grammar
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The best tree that covers the whole sentence.
    pub fn parse(&self, sentence: &[Vec<Reading>]) -> Option<Tree> {
        if sentence.len() > MOST_WORDS {
            return None;
        }
        let mut search =
            Search { grammar: self, nodes: Vec::new(), dead_ends: BTreeSet::new(), steps: 0 };
        let whole = Owed { part: Part { role: role::HEAD, symbol: self.start }, depth: 0 };
        if !search.cover(sentence, &[whole]) {
            return None;
        }
        search.nodes[0].symbol = self.root_label;
        Some(Tree(search.nodes))
    }

    /// Breadth first and in the rules' order, which is best first. False if it had to give up.
    fn prepare_chains(&mut self) -> bool {
        let mut rules_of = BTreeMap::<u16, Vec<usize>>::new();
        for (index, rule) in self.rules.iter().enumerate() {
            rules_of.entry(rule.symbol).or_default().push(index);
        }
        let mut queue: VecDeque<Vec<usize>> =
            (0..self.rules.len()).map(|rule| vec![rule]).collect();
        let mut made = queue.len();
        while let Some(chain) = queue.pop_front() {
            let Body::Phrases(parts) = &self.rules[chain[chain.len() - 1]].body else {
                self.chains.entry(self.rules[chain[0]].symbol).or_default().push(chain);
                continue;
            };
            let next = parts[0].symbol;
            let is_left_recursive = chain.iter().any(|&rule| self.rules[rule].symbol == next);
            if is_left_recursive || chain.len() == LONGEST_CHAIN || made > MOST_CHAINS {
                continue;
            }
            for &rule in rules_of.get(&next).into_iter().flatten() {
                queue.push_back([&chain[..], &[rule]].concat());
                made += 1;
            }
        }
        made <= MOST_CHAINS
    }
}

/// A phrase that the rest of the sentence has yet to supply.
#[derive(Clone, Copy)]
struct Owed {
    part: Part,
    depth: u16,
}

struct Search<'a> {
    grammar: &'a Grammar,
    nodes: Vec<Node>,
    /// The number of words left, and the symbols that they cannot supply.
    dead_ends: BTreeSet<(usize, Vec<u16>)>,
    steps: u32,
}

impl Search<'_> {
    /// Adds the nodes by which `words` supply exactly the phrases of `owed`, its last one first.
    fn cover(&mut self, words: &[Vec<Reading>], owed: &[Owed]) -> bool {
        let (Some((word, later_words)), Some((&next, later))) =
            (words.split_first(), owed.split_last())
        else {
            return words.is_empty() && owed.is_empty();
        };
        let place = (words.len(), owed.iter().map(|owed| owed.part.symbol).collect());
        if owed.len() > words.len() || self.dead_ends.contains(&place) {
            return false;
        }
        let grammar = self.grammar;
        let nodes_before = self.nodes.len();
        for chain in grammar.chains.get(&next.part.symbol).into_iter().flatten() {
            let leaf = &grammar.rules[chain[chain.len() - 1]].body;
            let accepted = word.iter().filter(|&&reading| leaf.accepts(reading));
            let groups: Vec<u16> = accepted.map(|reading| reading.group).collect();
            if groups.is_empty() {
                continue;
            }
            self.steps += 1;
            if self.steps > MOST_STEPS {
                return false;
            }
            let mut still_owed = later.to_vec();
            self.descend(next, chain, groups, &mut still_owed);
            if self.cover(later_words, &still_owed) {
                return true;
            }
            self.nodes.truncate(nodes_before);
        }
        self.dead_ends.insert(place);
        false
    }

    /// Adds a chain's nodes, and owes the phrases that follow the first in each of its rules.
    fn descend(&mut self, top: Owed, chain: &[usize], groups: Vec<u16>, owed: &mut Vec<Owed>) {
        let Owed { mut part, mut depth } = top;
        for &rule in chain {
            let Body::Phrases(parts) = &self.grammar.rules[rule].body else { break };
            self.nodes.push(Node { depth, role: part.role, symbol: part.symbol, groups: vec![] });
            depth += 1;
            owed.extend(parts[1..].iter().rev().map(|&part| Owed { part, depth }));
            part = parts[0];
        }
        self.nodes.push(Node { depth, role: part.role, symbol: part.symbol, groups });
    }
}
