//! Chooses a form for each branch and lays the statements out.

use super::Statement;
use super::graph::{Exits, Graph};

const DEEPEST: usize = 200;

struct Builder<'g> {
    graph: &'g Graph,
    opens_loop: Vec<bool>,
    shared: Vec<bool>,
    printed: Vec<bool>,
}

pub(super) fn find(graph: &Graph) -> Result<Vec<Statement>, String> {
    let unset = vec![false; graph.exits.len()];
    let mut builder = Builder {
        graph,
        opens_loop: unset.clone(),
        shared: graph.shared_endings(),
        printed: unset,
    };
    for start in graph.run_starts() {
        let loops_back = |next| {
            graph.walk(next, |_, _| true).contains(&start) && builder.always_returns(next, start)
        };
        let opens_loop = !matches!(graph.exits[start], Exits::None)
            && graph.exits[start].targets().all(loops_back);
        builder.opens_loop[start] = opens_loop;
    }
    builder.statements(graph.entry, None, 0)
}

impl Builder<'_> {
    /// Whether no path from one command ends, or enters an endless loop, before it meets another.
    fn always_returns(&self, from: usize, to: usize) -> bool {
        let escapes = |command: usize| {
            matches!(self.graph.exits[command], Exits::None) || self.opens_loop[command]
        };
        self.graph
            .walk(from, |command, _| command != to)
            .into_iter()
            .all(|command| command == to || !escapes(command))
    }

    /// The first command on the true side that the false side can reach within its endless loop.
    fn rejoin(&self, yes: usize, no: usize) -> Option<usize> {
        let mut from_no = vec![false; self.graph.exits.len()];
        self.graph
            .walk(no, |_, next| !self.opens_loop[next])
            .into_iter()
            .for_each(|command| from_no[command] = true);
        self.graph.walk(yes, |_, _| true).into_iter().find(|&command| from_no[command])
    }

    /// The statements from one command up to `stop`, or up to one that is printed already.
    fn statements(
        &mut self,
        from: usize,
        mut stop: Option<usize>,
        depth: usize,
    ) -> Result<Vec<Statement>, String> {
        if depth > DEEPEST {
            return Err(format!("The script nests more than {DEEPEST} deep"));
        }
        // Each endless loop takes in all that follows it.
        let mut enclosing = Vec::new();
        let (mut list, mut next) = (Vec::new(), Some(from));
        while let Some(command) = next {
            if std::mem::replace(&mut self.printed[command], true) && !self.shared[command] {
                break;
            }
            if self.opens_loop[command] {
                enclosing.push(std::mem::take(&mut list));
                stop = None;
            }
            let (statement, following) = match self.graph.exits[command] {
                Exits::None => (Statement::Call(command), None),
                Exits::Next(following) => (Statement::Call(command), Some(following)),
                Exits::Branch { yes, no } => {
                    self.branch(command, [yes, no], depth + enclosing.len() + 1)?
                }
            };
            list.push(statement);
            next = following.filter(|_| following != stop);
        }
        Ok(enclosing.into_iter().rev().fold(list, |body, mut outer| {
            outer.push(Statement::Loop(body));
            outer
        }))
    }

    /// A branch's statement, and the command that follows it.
    fn branch(
        &mut self,
        test: usize,
        [yes, no]: [usize; 2],
        depth: usize,
    ) -> Result<(Statement, Option<usize>), String> {
        for (negated, inside, after) in [(true, no, yes), (false, yes, no)] {
            if !self.opens_loop[test] && self.always_returns(inside, test) {
                return Ok((
                    Statement::While {
                        test,
                        negated,
                        body: self.statements(inside, Some(test), depth)?,
                    },
                    Some(after),
                ));
            }
        }
        let rejoin = self.rejoin(yes, no);
        let negated = rejoin == Some(yes);
        let then = self.statements(if negated { no } else { yes }, rejoin, depth)?;
        let otherwise = (!negated && rejoin != Some(no))
            .then(|| self.statements(no, rejoin, depth))
            .transpose()?;
        Ok((Statement::If { test, negated, then, otherwise }, rejoin))
    }
}
