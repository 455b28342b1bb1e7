//! Variables by name, and the facts by which a replay explains a state that differs.

use super::decompiler::Printer;
use super::names::{self, path_of};
use crate::Stark;
use crate::format::xrc::{self, Kind};
use crate::tree::{Knowledge, TreeId};
use crate::world::View;
use wayfarer_core::game::Value;
use wayfarer_core::{Result, hash};

/// A fact, and a variable too unless the game has one of this name.
const INVENTORY: &str = "inventory";

fn carried(view: View) -> String {
    let names: Vec<_> = view.possessions().iter().map(|it| names::name_of(view, it.node)).collect();
    names.join(", ")
}

/// The slot that a variable's subtype says it uses.
pub(super) fn value_of<'d: 's, 's>(view: View<'d, 's>, variable: Knowledge<'d>) -> Value {
    match variable.data {
        xrc::Knowledge::Boolean(_) => Value::Number(view.get(variable).boolean.into()),
        xrc::Knowledge::Integer(_) => Value::Number(view.get(variable).integer.into()),
        xrc::Knowledge::Reference(reference) => Value::Text(reference.to_string()),
    }
}

pub(super) fn printed(value: Value) -> String {
    match value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text,
    }
}

impl Stark {
    pub(crate) fn read_variable(&self, name: &str) -> Result<Value> {
        let view = self.view();
        // This is asked in every tick of a wait, so the usual case compares bytes and no more.
        let bytes = self.library.install.reading.code_page.encode_lossy(name);
        let first = names::all(view, Kind::KNOWLEDGE)
            .find(|node| node.name == bytes)
            .and_then(|node| node.typed());
        match first.map_or_else(|| names::require(view, name), Ok) {
            Err(_) if name == INVENTORY => Ok(Value::Text(carried(view))),
            variable => Ok(value_of(view, variable?)),
        }
    }

    pub(crate) fn list_facts(&self) -> Vec<(String, String)> {
        let view = self.view();
        let mut facts = Vec::new();
        if let Some(TreeId::Location(level, own)) = self.state.story.location() {
            facts.push(("location".into(), format!("{level:02x} {own:02x}")));
        }
        facts.push((INVENTORY.into(), carried(view)));
        let items = view.location().into_iter().flat_map(|location| location.all::<xrc::Item>());
        for item in items.filter(|item| item.is_model()) {
            let (name, state) = (names::name_of(view, item.node), view.get(item));
            let (x, y, heading) = (state.position.x, state.position.y, state.heading);
            facts.push((format!("position {name}"), format!("{x:.2} {y:.2} heading {heading:.1}")));
        }
        for node in view.ticked_trees().flat_map(|tree| tree.nodes()) {
            if let Some(variable) = node.typed() {
                facts.push((
                    format!("variable {}", path_of(view, node)),
                    printed(value_of(view, variable)),
                ));
            } else if let Some(script) = node.typed() {
                let code = hash::of_bytes(
                    Printer::plain(self.library.install.reading.code_page)
                        .flat_listing(script)
                        .as_bytes(),
                );
                facts.push((
                    format!("script {}", path_of(view, node)),
                    format!("{:06x}", code & 0xff_ffff),
                ));
            }
        }
        facts
    }
}
