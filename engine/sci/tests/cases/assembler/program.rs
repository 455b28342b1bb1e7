//! What a source declares: scripts with their variables, objects and routines, and other resources.

use super::output::data;
use super::syntax::Form;
use super::volume::{self, Kind};
use super::{Case, Dialect};
use std::collections::BTreeMap;

pub struct Routine {
    pub name: String,
    pub parameters: Vec<String>,
    pub temporaries: Vec<String>,
    pub body: Vec<Form>,
}

pub struct Object {
    pub name: String,
    pub parent: Option<String>,
    /// Its number, if it is a class.
    pub class: Option<i32>,
    /// All that follow the header, inherited ones first.
    pub properties: Vec<(String, Form)>,
    pub methods: Vec<Routine>,
}

#[derive(Default)]
pub struct Script {
    /// Each name with the index of its first value.
    pub variables: BTreeMap<String, i32>,
    pub values: Vec<Form>,
    pub objects: Vec<Object>,
    pub procedures: Vec<Routine>,
    /// Its instances and procedures, in the source's order.
    pub exports: Vec<String>,
    pub synonyms: Vec<Form>,
}

/// A word that the parser knows.
pub struct Word {
    pub class: i32,
    pub group: i32,
}

#[derive(Default)]
pub struct Program {
    pub scripts: BTreeMap<i32, Script>,
    /// The script of each class, by the class's number.
    pub class_scripts: Vec<i32>,
    pub words: BTreeMap<String, Word>,
    pub resources: BTreeMap<(Kind, i32), Vec<u8>>,
    pub files: BTreeMap<String, Vec<u8>>,
    pub cases: Vec<Case>,
}

impl Program {
    /// Takes in forms that belong to a script.
    pub fn declare(&mut self, number: i32, forms: &[Form]) {
        for form in forms {
            let script = self.scripts.entry(number).or_default();
            match form.call().unwrap_or_else(|| panic!("{form:?} declares nothing")) {
                ("for", _) => {}
                ("script", [number, forms @ ..]) => self.declare(number.number(), forms),
                ("variable", [name, values @ ..]) => script.add_variable(name, values),
                ("array", [name, size]) => {
                    script.add_variable(name, &vec![Form::Number(0); size.number() as usize]);
                }
                ("procedure", definition) => script.add_procedure(routine(definition)),
                ("synonyms", words) => script.synonyms.extend_from_slice(words),
                (kind @ ("class" | "instance"), definition) => {
                    let class = (kind == "class").then_some(self.class_scripts.len() as i32);
                    let object = self.object(class, definition);
                    self.class_scripts.extend(class.map(|_| number));
                    let script = self.scripts.entry(number).or_default();
                    script.exports.extend(class.is_none().then(|| object.name.clone()));
                    script.objects.push(object);
                }
                ("case", [name, body @ ..]) => {
                    let (steps, body) = match body.first().and_then(Form::call) {
                        Some(("steps", steps)) => {
                            (steps.iter().map(Form::text).collect(), &body[1..])
                        }
                        _ => (Vec::new(), body),
                    };
                    let header = Form::List(vec![Form::Word(format!("case{}", self.cases.len()))]);
                    script.add_procedure(routine(&[&[header], body].concat()));
                    self.cases.push(Case { name: name.word().to_owned(), steps });
                }
                ("word", [word, class, group]) => {
                    let reading = Word { class: class.number(), group: group.number() };
                    self.words.insert(word.word().to_owned(), reading);
                }
                ("resource", [kind, number, bytes @ ..]) => {
                    self.resources
                        .insert((volume::kind(kind.word()), number.number()), data(bytes));
                }
                ("file", [name, bytes @ ..]) => drop(self.files.insert(name.text(), data(bytes))),
                _ => panic!("{form:?} declares nothing"),
            }
        }
    }

    pub fn class(&self, name: &str) -> Option<&Object> {
        let mut objects = self.scripts.values().flat_map(|script| &script.objects);
        objects.find(|object| object.class.is_some() && object.name == name)
    }

    /// The number of an object's class or of a class's parent, and -1 for none.
    pub fn parent_number(&self, object: &Object) -> i32 {
        object.parent.as_ref().and_then(|name| self.class(name)?.class).unwrap_or(-1)
    }

    pub fn group(&self, word: &str) -> i32 {
        self.words.get(word).unwrap_or_else(|| panic!("the parser has no word {word}")).group
    }

    fn object(&self, class: Option<i32>, definition: &[Form]) -> Object {
        let [name, parent, values, methods @ ..] = definition else {
            panic!("{definition:?} lacks a name, a parent or properties")
        };
        let parent = (parent.word() != "-").then(|| {
            self.class(parent.word()).unwrap_or_else(|| panic!("there is no class {parent:?}"))
        });
        let mut properties = parent.map_or(Vec::new(), |parent| parent.properties.clone());
        for pair in values.list().chunks(2) {
            match properties.iter_mut().find(|(known, _)| known == pair[0].word()) {
                Some((_, value)) => *value = pair[1].clone(),
                None if class.is_some() => {
                    properties.push((pair[0].word().into(), pair[1].clone()))
                }
                None => panic!("the class of {name:?} has no {:?}", pair[0]),
            }
        }
        Object {
            name: name.word().to_owned(),
            parent: parent.map(|parent| parent.name.clone()),
            class,
            properties,
            methods: methods.iter().map(|method| routine(&method.list()[1..])).collect(),
        }
    }
}

impl Script {
    fn add_variable(&mut self, name: &Form, values: &[Form]) {
        self.variables.insert(name.word().to_owned(), self.values.len() as i32);
        self.values.extend_from_slice(values);
    }

    fn add_procedure(&mut self, procedure: Routine) {
        self.exports.push(procedure.name.clone());
        self.procedures.push(procedure);
    }
}

impl Object {
    /// The selectors of all its properties, the header's too.
    pub fn selectors(&self, dialect: Dialect) -> impl Iterator<Item = &str> {
        let own = self.properties.iter().map(|(name, _)| name.as_str());
        dialect.object_header().iter().copied().chain(["name"]).chain(own)
    }
}

/// From `(name parameters... &tmp temporaries...) body...`.
fn routine(definition: &[Form]) -> Routine {
    let names: Vec<String> = definition[0].list().iter().map(|f| f.word().to_owned()).collect();
    let mut groups = names[1..].split(|name| name == "&tmp").map(<[String]>::to_vec);
    Routine {
        name: names[0].clone(),
        parameters: groups.next().unwrap_or_default(),
        temporaries: groups.next().unwrap_or_default(),
        body: definition[1..].to_vec(),
    }
}
