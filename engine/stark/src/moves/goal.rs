//! Conditions on a variable or on the player's place, which stand in for the game's ending.

use super::atlas::Atlas;
use crate::Stark;
use crate::console::path_of;
use crate::format::xrc;
use crate::state::{KnowledgeState, Part};
use crate::tree::{Id, Knowledge, TreeId};
use crate::world::View;
use std::cmp::Ordering::{self, Equal, Greater, Less};
use wayfarer_core::game::{Game, Value};
use wayfarer_core::{Error, Result, typed};

/// Longer signs first, since they hold the shorter ones.
const SIGNS: [(&str, &[Ordering]); 7] = [
    ("<=", &[Less, Equal]),
    (">=", &[Greater, Equal]),
    ("!=", &[Less, Greater]),
    ("==", &[Equal]),
    ("=", &[Equal]),
    ("<", &[Less]),
    (">", &[Greater]),
];

pub enum Goal {
    Place(TreeId),
    Variable { id: Id, accepted: &'static [Ordering], value: i32 },
}

impl Goal {
    /// Reads `NAME`, `NAME >= 3` and the like, or `place = NAME`.
    pub fn parse(atlas: &Atlas, view: View, text: &str) -> Result<Self> {
        let split =
            SIGNS.iter().find_map(|(sign, accepted)| Some((text.split_once(sign)?, *accepted)));
        let Some(((name, value), accepted)) = split else {
            let set = |id| Self::Variable { id, accepted: &[Less, Greater], value: 0 };
            return variable(atlas, view, text.trim())
                .map(set)
                .or_else(|error| place(atlas, view, text.trim()).map_err(|_| error));
        };
        let (name, value) = (name.trim(), value.trim());
        if ["place", "location"].contains(&&*name.to_lowercase()) && accepted == [Equal] {
            return place(atlas, view, value);
        }
        let value = match &*value.to_lowercase() {
            "true" => 1,
            "false" => 0,
            number => number.parse().map_err(|_| {
                Error::invalid(format!("`{value}` is not a whole number, true or false"))
            })?,
        };
        Ok(Self::Variable { id: variable(atlas, view, name)?, accepted, value })
    }

    /// The variable that it tests, and the least value from which all are alike to it.
    pub fn tested(&self) -> Option<(Id, i32)> {
        match *self {
            Self::Place(_) => None,
            Self::Variable { id, value, .. } => Some((id, value.saturating_add(1))),
        }
    }

    pub fn holds(&self, atlas: &Atlas, view: View) -> bool {
        match *self {
            Self::Place(place) => view.state.story.location() == Some(place),
            Self::Variable { id, accepted, value } => {
                atlas.find(id).is_some_and(|it| accepted.contains(&value_of(view, it).cmp(&value)))
            }
        }
    }

    /// A step that fails unless the goal is met as it is now, if steps can see that from here.
    pub fn check(&self, atlas: &Atlas, game: &Stark) -> Option<[String; 3]> {
        match *self {
            Self::Place(TreeId::Location(level, own)) => {
                Some(["expect".into(), format!("{level:02x} {own:02x}"), "location".into()])
            }
            Self::Place(_) => None,
            Self::Variable { id, .. } => {
                let variable = atlas.find(id)?;
                let (name, value) =
                    (game.library.install.decode(&variable.name), value_of(game.view(), variable));
                (game.variable(&name).ok()? == Value::Number(value.into()))
                    .then(|| ["expectvar".into(), name, value.to_string()])
            }
        }
    }
}

/// A variable's value, whether its tree is resident, stored or not yet visited.
fn value_of(view: View, variable: Knowledge) -> i32 {
    let id = variable.id();
    let stored = || {
        Some(view.state.story.stored.get(&id.tree)?.knowledge.iter().find(|it| it.0 == id.key)?.1)
    };
    let resident = view.find::<xrc::Knowledge>(id).map(|own| *view.get(own));
    let state = resident.or_else(stored).unwrap_or_else(|| KnowledgeState::initial(variable));
    match variable.data {
        xrc::Knowledge::Boolean(_) => state.boolean.into(),
        _ => state.integer,
    }
}

fn variable(atlas: &Atlas, view: View, name: &str) -> Result<Id> {
    let suffix = format!("/{}", name.to_lowercase());
    let path = |variable: &Knowledge| path_of(view, variable.node);
    let found: Vec<_> = atlas
        .all()
        .filter(|it| format!("/{}", path(it).to_lowercase()).ends_with(&suffix))
        .collect();
    match found[..] {
        [variable] => Ok(variable.id()),
        [] => {
            let names = atlas.all().map(|it: Knowledge| view.library.install.decode(&it.name));
            Err(Error::not_found(format!(
                "the game has no variable `{name}`{}",
                typed::suggestion(name, names)
            )))
        }
        _ => {
            let paths: String =
                found.iter().take(12).map(|it| format!("\n  {}", path(it))).collect();
            Err(Error::invalid(format!("`{name}` is ambiguous; give a longer path:{paths}")))
        }
    }
}

fn place(atlas: &Atlas, view: View, name: &str) -> Result<Goal> {
    let named = atlas.trees().filter_map(|tree| {
        let TreeId::Location(level, own) = tree.id else { return None };
        Some((
            tree.id,
            [
                view.library.install.decode(&tree.root().entry.name),
                format!("{level:02x} {own:02x}"),
            ],
        ))
    });
    let named: Vec<_> = named.collect();
    let found = named
        .iter()
        .find(|(_, names)| names.iter().any(|it| it.to_lowercase() == name.to_lowercase()));
    found.map(|(id, _)| Goal::Place(*id)).ok_or_else(|| {
        let hint = typed::suggestion(name, named.iter().map(|(_, [name, _])| name));
        Error::not_found(format!("the game has no place `{name}`{hint}"))
    })
}
