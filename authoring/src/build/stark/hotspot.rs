//! What can be clicked: action tables, their scripts, and the polygons that pictures carry for them.

use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::names::{Scope, Sort, Word};
use super::script::{Body, Expression, Pending, Statement};
use crate::build::Span;
use crate::build::document::{Field, all};
use glam::IVec2;
use wayfarer_stark::format::xrc::{Kind, PatTable, Payload, Script, action, subtype};

pub const VERBS: [(&str, i32); 4] =
    [("use", action::USE), ("look", action::LOOK), ("talk", action::TALK), ("exit", action::EXIT)];

/// Whatever has an action table.
pub const CLICKABLE: &[Sort] =
    &[Sort::Hotspot, Sort::Thing, Sort::Actor, Sort::Item, Sort::Character];

#[derive(Default)]
pub struct Spot {
    /// In the pixels of the layer. Without one, the whole picture.
    polygon: Option<(Vec<IVec2>, Span)>,
    /// Where the player goes first.
    walk: Option<Word>,
    starts_disabled: bool,
}

impl Compiler<'_> {
    /// The action table that covers the whole of an item.
    pub fn own_hotspot(
        &mut self,
        scope: Scope,
        item: Node,
        title: &(String, Span),
        table: Option<Field>,
    ) {
        let node = self.add(
            item,
            &Id::at(0, &title.0),
            Kind::PAT_TABLE,
            0,
            Payload::PatTable(PatTable::default()),
        );
        self.hotspot_keys(scope, node, title, table, Spot::default());
    }

    pub fn hotspot(&mut self, scope: Scope, backdrop: Node, table: Field) {
        let thing = table
            .get("thing")
            .and_then(Word::of)
            .and_then(|it| self.require(scope, &it, &[Sort::Thing]));
        let (id, payload) = (Id::of(table), Payload::PatTable(PatTable::default()));
        let node = self.add(thing.map_or(backdrop, |it| it.node), &id, Kind::PAT_TABLE, 0, payload);
        self.names.define(scope, &id.key, Sort::Hotspot, node);
        let polygon = Some((outline(table).unwrap_or_default(), id.span));
        let spot = Spot { polygon, starts_disabled: !table.flag_or("enabled", true), walk: None };
        self.hotspot_keys(scope, node, &id.title(), Some(table), spot);
    }

    fn hotspot_keys(
        &mut self,
        scope: Scope,
        node: Node,
        title: &(String, Span),
        table: Option<Field>,
        mut spot: Spot,
    ) {
        let word = |key| table?.get(key).and_then(Word::of);
        spot.walk = word("walk");
        self.forest[node].name = self.encode(&title.0, None);
        self.notes.titles.insert(node, title.clone());
        self.notes.spots.insert(node, spot);
        let look = word("look").map(|text| {
            (action::LOOK, Statement::call("say", text.span, [Expression::Text(text)]))
        });
        let exit = word("exit").map(|place| match place.text.as_str() {
            "back" => (action::EXIT, Statement::call("back", place.span, [])),
            _ => (action::EXIT, Statement::call("go", place.span, [Expression::Name(place)])),
        });
        for (action, statement) in look.into_iter().chain(exit) {
            let (verb, _) = VERBS.into_iter().find(|it| it.1 == action).unwrap_or_default();
            let (id, settings) = (
                Id::at(action as usize, verb),
                Script { mode: Script::MODE_ENABLED, ..Script::default() },
            );
            let (script, body) = self.action(node, action, &id, settings, vec![statement]);
            self.notes.pending.push(Pending { script, scope, body, once: false });
        }
        if let Some(default) =
            table.and_then(|it| it.get("default")).and_then(|it| it.choice(&VERBS))
        {
            self.actions(node).default_action = default;
        }
    }

    /// The action table of a hotspot, or an item's own.
    pub fn table_of(&self, node: Node) -> Node {
        self.forest.children(node, Kind::PAT_TABLE).next().unwrap_or(node)
    }

    pub fn actions(&mut self, table: Node) -> &mut PatTable {
        match self.forest.payload(table) {
            Payload::PatTable(actions) => actions,
            _ => unreachable!("whatever is clickable has an action table"),
        }
    }

    /// Adds the script of an action, and gives it with its whole body.
    pub fn action(
        &mut self,
        table: Node,
        action: i32,
        id: &Id,
        mut settings: Script,
        mut body: Vec<Statement>,
    ) -> (Node, Body) {
        let spot = &self.notes.spots[&table];
        if let Some(marker) = spot.walk.clone().filter(|_| action != action::LOOK) {
            body.insert(0, Statement::call("walk", marker.span, [Expression::Name(marker)]));
        }
        if spot.starts_disabled {
            settings.mode = Script::MODE_DISABLED;
        }
        let script =
            self.add(table, id, Kind::SCRIPT, subtype::SCRIPT_ACTION, Payload::Script(settings));
        let index = self.forest[script].index.into();
        let actions = self.actions(table);
        actions.entries.push((action, index));
        if action == action::EXIT && actions.default_action == -1 {
            actions.default_action = action;
        }
        (script, Body::Plain(body))
    }

    /// Once all actions are known: decides what is clickable, and gives pictures their polygons.
    pub fn finish_hotspots(&mut self) {
        let mut items: Vec<_> =
            self.notes.spots.keys().filter_map(|&it| self.forest.owner(it)).collect();
        items.sort();
        items.dedup();
        for item in items {
            let tables: Vec<_> = self.forest.children(item, Kind::PAT_TABLE).collect();
            let templates: Vec<_> = std::iter::successors(self.notes.templates.get(&item), |it| {
                self.notes.templates.get(it)
            })
            .copied()
            .collect();
            let inherits =
                templates.into_iter().any(|it| !self.actions(self.table_of(it)).entries.is_empty());
            let mut acts = self.forest[item].subtype == subtype::ITEM_INVENTORY || inherits;
            for &table in &tables {
                let is_idle = self.actions(table).entries.is_empty();
                acts |= !is_idle;
                if let (true, Some((_, span))) = (is_idle, &self.notes.spots[&table].polygon) {
                    let help = "give it `look`, `exit` or a script such as `on use ID { }`";
                    self.report.warning(
                        *span,
                        format!("this hotspot has no action, so players never see it; {help}"),
                    );
                }
            }
            self.warn_of_cover(&tables);
            // Translators are spared the names of mere scenery.
            for table in tables.iter().filter(|_| acts) {
                self.entitle(*table, &self.notes.titles[table].clone());
            }
            let Payload::Item(payload) = self.forest.payload(item) else { continue };
            payload.clickable = self.notes.clickable.get(&item).copied().unwrap_or(acts);
            let position = payload.position;
            for node in self.forest.descendants(item, Kind::IMAGE) {
                let size = self.notes.image_sizes.get(&node).copied().unwrap_or_default();
                let Payload::Image(image) = self.forest.payload(node) else { continue };
                let corner = position - image.anchor;
                // The engine counts crossings on a line to (-100, -100), and miscounts where that
                // line meets a corner: so nothing reaches so far, and no corner is on the diagonal.
                let polygon = |table| match &self.notes.spots[table].polygon {
                    Some((points, _)) => {
                        points.iter().map(|&it| (it - corner).max(IVec2::new(-98, -99))).collect()
                    }
                    None => rectangle(IVec2::new(-1, -2), size + 1),
                };
                image.polygons = tables.iter().map(polygon).collect();
            }
        }
    }

    /// The engine finds a hotspot by its polygon, whether its scripts are on or off.
    fn warn_of_cover(&self, tables: &[Node]) {
        let outlined = |table| {
            let Spot { polygon, starts_disabled, .. } = &self.notes.spots[table];
            let (points, span) = polygon.as_ref()?;
            let low = points.iter().copied().reduce(IVec2::min)?;
            let high = points.iter().copied().reduce(IVec2::max)?;
            Some((&self.notes.titles[table].0, low, high, starts_disabled.then_some(*span)))
        };
        let spots: Vec<_> = tables.iter().filter_map(outlined).collect();
        for (at, &(_, low, high, disabled)) in spots.iter().enumerate() {
            let covered =
                spots[..at].iter().find(|it| low.cmple(it.1).all() && high.cmpge(it.2).all());
            if let (Some(span), Some((title, ..))) = (disabled, covered) {
                let help = "put it on a hidden `thing`, or use one hotspot and `rename` it";
                let message = format!("this hides `{title}` even while it is disabled; {help}");
                self.report.warning(span, message);
            }
        }
    }
}

pub fn pixel(field: Field) -> Option<IVec2> {
    Some(field.numbers::<2>()?.map(|it| it.round() as i32).into())
}

fn outline(table: Field) -> Option<Vec<IVec2>> {
    match (table.get("rect"), table.get("polygon")) {
        (Some(rect), None) => match rect.numbers::<4>()?.map(|it| it.round() as i32) {
            [left, top, right, bottom] if left < right && top < bottom => {
                Some(rectangle(IVec2::new(left, top), IVec2::new(right, bottom)))
            }
            _ => rect.error("this rectangle is empty; it is [left, top, right, bottom]"),
        },
        (None, Some(polygon)) => {
            let points = all(polygon.list().into_iter().map(pixel))?;
            if points.len() < 3 {
                polygon.error("a polygon needs three points or more")
            } else {
                Some(points)
            }
        }
        _ => table.error("a hotspot needs either `rect` or `polygon`"),
    }
}

fn rectangle(low: IVec2, high: IVec2) -> Vec<IVec2> {
    vec![low, IVec2::new(high.x, low.y), high, IVec2::new(low.x, high.y)]
}
