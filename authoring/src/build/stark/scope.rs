//! What the game, a level and a place can all hold: variables, sounds, films and raw resources.

use super::assets::Asset;
use super::compiler::Compiler;
use super::forest::{Id, Node};
use super::names::{Scope, Sort, Word};
use super::sound::Role;
use crate::build::document::{Field, all};
use wayfarer_stark::format::xrc::{Fmv, Kind, Knowledge, Payload, Reference, subtype};

impl<'a> Compiler<'a> {
    pub fn inner_scope(&mut self, scope: Scope, table: Field<'a>) {
        let root = self.names.root(scope);
        let set =
            self.append(root, "Variables", Kind::KNOWLEDGE_SET, subtype::SET_STATE, Payload::None);
        self.scope(scope, table, set);
    }

    pub fn scope(&mut self, scope: Scope, table: Field<'a>, variables: Node) {
        let root = self.names.root(scope);
        self.variables(scope, variables, table, "");
        let standing =
            [("music", Role::Music), ("ambience", Role::Ambience), ("footsteps", Role::Stock)];
        let standing = standing.into_iter().filter_map(|(key, role)| Some((table.get(key)?, role)));
        for (field, role) in
            standing.chain(table.entries("sounds").into_iter().map(|it| (it, Role::Effect)))
        {
            let role = if field.flag_or("stock", false) { Role::Stock } else { role };
            let parent = match role {
                Role::Stock => self.folder(scope, "Stock sounds", subtype::CONTAINER_STOCK_SOUNDS),
                _ => root,
            };
            let node = self.sound(parent, &Id::of(field), field, role);
            self.names.define(scope, field.key(), Sort::Sound, node);
        }
        table.entries("films").into_iter().for_each(|it| self.film(scope, it));
        table.entries("lines").into_iter().for_each(|it| self.named_line(scope, it));
        table.tables("dialogs").into_iter().for_each(|it| self.declare_dialog(scope, it));
        self.raw_nodes(scope, root, table, "");
        self.notes.scripts.extend(table.get("script").map(|it| (scope, it)));
    }

    fn variables(&mut self, scope: Scope, parent: Node, table: Field, prefix: &str) {
        for field in table.entries("variables") {
            let name = format!("{prefix}{}", field.key());
            if ["chapter", "true", "false", "not", "and", "or"].contains(&name.as_str()) {
                self.report
                    .error(field.key_span(), format!("`{name}` is built in; choose another id"));
            }
            let target = field.get("refers_to").and_then(Word::of);
            let value = if target.is_some() { None } else { field.main("value") };
            let (sort, value, subtypes) = match value {
                _ if target.is_some() => {
                    (Sort::Other, Knowledge::Reference(Reference::default()), [4, 4])
                }
                Some(value) if !value.is_flag() => {
                    let number = match value.is_text() {
                        true => value.error(
                            "a variable holds `true`, `false` or a whole number, without quotes",
                        ),
                        false => value.integer(i32::MIN..=i32::MAX),
                    };
                    (Sort::Number, Knowledge::Integer(number.unwrap_or(0)), [2, 3])
                }
                _ => {
                    let subtypes = if field.get("variables").is_some() { [5, 0] } else { [0, 5] };
                    (
                        Sort::Flag,
                        Knowledge::Boolean(value.and_then(Field::flag) == Some(true)),
                        subtypes,
                    )
                }
            };
            let node = self.add(
                parent,
                &Id::of(field),
                Kind::KNOWLEDGE,
                chosen_subtype(field, &subtypes),
                Payload::Knowledge(value),
            );
            self.names.define(scope, &name, sort, node);
            self.notes.references.extend(target.map(|it| (node, scope, it)));
            self.variables(scope, node, field, &format!("{name}."));
        }
    }

    pub fn resolve_references(&mut self) {
        for (variable, scope, word) in std::mem::take(&mut self.notes.references) {
            if let Some(target) = self.require(scope, &word, Sort::ALL) {
                let reference = Knowledge::Reference(self.forest.address(target.node));
                *self.forest.payload(variable) = Payload::Knowledge(reference);
            }
        }
    }

    fn film(&mut self, scope: Scope, field: Field) {
        let film = field.main("file").and_then(|it| self.bink(it));
        let file = film.map(|it| self.beside(self.names.root(Scope::default()), it, "bbb"));
        let payload = Payload::Fmv(Fmv {
            file: file.unwrap_or_default(),
            add_to_diary: field.flag_or("diary", true),
            disc: field.integer_or("disc", 1..=9, 1) as u32,
        });
        let id = Id::of(field);
        let node = self.add(self.names.root(scope), &id, Kind::FMV, 0, payload);
        self.entitle(node, &id.title());
        self.names.define(scope, &id.key, Sort::Film, node);
    }

    pub fn bink(&self, field: Field) -> Option<Asset> {
        self.video_file(field, b"BIK", "Bink 1")
    }

    pub fn video_file(&self, field: Field, signature: &[u8], format: &str) -> Option<Asset> {
        let path = self.file(field)?;
        if !field.check(self.sources.read(path))?.starts_with(signature) {
            return field.error(format!("`{path}` is not a {format} video"));
        }
        Some(self.copy(path, field.span()))
    }

    fn raw_nodes(&mut self, scope: Scope, parent: Node, table: Field, prefix: &str) {
        for field in table.tables("nodes") {
            let kind = field.require("type").and_then(|it| match it.is_text() {
                true => Kind::from_name(it.text()?)
                    .or_else(|| it.error("no type has this name; give its number")),
                false => Some(Kind(it.integer(0..=255)? as u8)),
            });
            let subtype = field.integer_or("subtype", 0..=255, 0) as u8;
            let bytes = field.get("bytes").and_then(|it| {
                from_hex(it.text()?)
                    .or_else(|| it.error("`bytes` must be pairs of hexadecimal digits"))
            });
            let payload = Payload::Unknown(bytes.unwrap_or_default());
            let node = self.add(parent, &Id::of(field), kind.unwrap_or_default(), subtype, payload);
            let name = format!("{prefix}{}", field.key());
            self.names.define(scope, &name, Sort::Other, node);
            self.raw_nodes(scope, node, field, &format!("{name}."));
        }
    }
}

/// The first of some subtypes that are stored alike, unless the table's `subtype` picks another.
pub fn chosen_subtype(table: Field, subtypes: &[u8]) -> u8 {
    let chosen = table.get("subtype").and_then(|field| match field.integer(0..=255)? as u8 {
        subtype if subtypes.contains(&subtype) => Some(subtype),
        _ => field.error(format!("the subtypes that fit here are {subtypes:?}")),
    });
    chosen.unwrap_or(subtypes[0])
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    let digits = all(text.chars().filter(|c| !c.is_whitespace()).map(|c| c.to_digit(16)))?;
    let (pairs, rest) = digits.as_chunks();
    rest.is_empty().then(|| pairs.iter().map(|[high, low]| (high * 16 + low) as u8).collect())
}
