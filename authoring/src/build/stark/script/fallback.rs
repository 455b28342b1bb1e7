//! Actions that apply only where no block gives that action itself.

use super::{Body, Expression, Options, Statement};
use crate::build::stark::compiler::Compiler;
use crate::build::stark::forest::Node;
use crate::build::stark::names::{Scope, Sort, Word};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use wayfarer_stark::format::xrc::{Kind, Payload, Script, subtype};

/// In the order in which they get their turn.
#[derive(Default)]
pub struct Fallbacks {
    /// `on use A with B`, for B used on A.
    pub reversed: Vec<Fallback>,
    /// `on use any with X`.
    pub any_item: Vec<Fallback>,
    /// `on use ITEM with any` and `on use any with any`.
    pub any_target: Vec<CatchAll>,
}

pub struct Fallback {
    pub table: Node,
    pub actions: Vec<i32>,
    pub scope: Scope,
    pub key: String,
    pub(super) options: Options,
    pub body: Vec<Statement>,
}

/// A block that everything in a scope can call.
pub struct CatchAll {
    scope: Scope,
    /// Without one, every item.
    item: Option<Node>,
    key: String,
    /// The name of its script.
    script: Word,
}

impl Compiler<'_> {
    /// Compiles the block once, so that its lines and voices are stored once.
    pub(super) fn catch_all(
        &mut self,
        scope: Scope,
        (word, item): (&Word, Option<Node>),
        options: &Options,
        body: &[Statement],
    ) -> CatchAll {
        let key = format!("use {} with any", word.text);
        let payload = Payload::Script(options.settings.clone());
        let (root, id) = (self.names.root(scope), options.id(&key));
        let node = self.add(root, &id, Kind::SCRIPT, subtype::SCRIPT_SUBROUTINE, payload);
        self.declare(scope, node, Body::Plain(body.into()), options);
        // No author can write this name, and no inner scope's block hides it.
        let depth = self.names.chain(scope).count();
        let script = Word::new(format!("{key} {depth}"), word.span);
        if self.names.own(scope, &script.text, &[Sort::Script]).is_some() {
            self.report.error(word.span, format!("there is already a block `on {key}` here"));
        }
        self.names.define(scope, &script.text, Sort::Script, node);
        CatchAll { scope, item, key, script }
    }

    pub(super) fn add_fallbacks(&mut self, fallbacks: Fallbacks) {
        let Fallbacks { reversed, any_item, mut any_target } = fallbacks;
        reversed.into_iter().chain(any_item).for_each(|it| self.fall_back(it));
        any_target
            .sort_by_key(|it| (it.item.is_none(), Reverse(self.names.chain(it.scope).count())));
        let targets = self.names.symbols().map(|(scope, _, node)| (node, scope));
        let targets = BTreeMap::from_iter(targets);
        for block in &any_target {
            for (&target, &home) in &targets {
                if self.names.chain(home).any(|it| it == block.scope) {
                    self.call_from(block, target, home);
                }
            }
        }
    }

    /// Has a target call a block for each item that it has no answer to. Scenery stays scenery,
    /// and a character's actors call it themselves.
    fn call_from(&mut self, block: &CatchAll, target: Node, home: Scope) {
        let (table, templates) = (self.table_of(target), &self.notes.templates);
        if !self.notes.spots.contains_key(&table) || templates.values().any(|&it| it == target) {
            return;
        }
        let lineage = std::iter::successors(Some(target), |it| templates.get(it).copied());
        let tables = Vec::from_iter(lineage.map(|it| self.table_of(it)));
        let mut answered = Vec::new();
        for table in tables {
            answered.extend(self.actions(table).entries.iter().map(|entry| entry.0));
        }
        let is_item = self.forest[target].kind == Kind::ITEM
            && self.forest[target].subtype == subtype::ITEM_INVENTORY;
        // A click takes the default action whatever the player holds.
        if !is_item && (answered.is_empty() || self.actions(table).default_action != -1) {
            return;
        }
        let items = self.names.all(Scope::default(), Sort::Item);
        let items = items.filter(|&it| it != target && block.item.is_none_or(|only| only == it));
        let actions = items.map(|it| i32::from(self.forest[it].index));
        let actions = actions.filter(|it| !answered.contains(it)).collect();
        let span = block.script.span;
        let options = Options {
            id: None,
            name: None,
            index: None,
            once: false,
            settings: Script { mode: Script::MODE_ENABLED, ..Script::default() },
            heading: Word::new(format!("on {}", block.key), span),
        };
        let body = vec![Statement::call("call", span, [Expression::Name(block.script.clone())])];
        self.fall_back(Fallback {
            table,
            actions,
            scope: home,
            key: block.key.clone(),
            options,
            body,
        });
    }

    fn fall_back(&mut self, Fallback { table, mut actions, scope, key, options, body }: Fallback) {
        actions.retain(|action| self.actions(table).entries.iter().all(|it| it.0 != *action));
        let Some((&first, others)) = actions.split_first() else { return };
        let (script, body) =
            self.action(table, first, &options.id(&key), options.settings.clone(), body);
        let index = self.forest[script].index.into();
        self.actions(table).entries.extend(others.iter().map(|&action| (action, index)));
        self.declare(scope, script, body, &options);
    }
}
