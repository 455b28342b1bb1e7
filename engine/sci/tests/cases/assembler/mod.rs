//! An assembler that turns a source into a whole SCI game. `../README.md` gives the language.
//!
//! A mistake in a source is a panic that names the form.

mod code;
mod generated;
mod instruction;
mod output;
mod program;
mod script;
mod syntax;
pub mod tables;
mod volume;

use instruction::Writer;
use output::Output;
use program::Program;
use script::Layout;
use std::collections::{BTreeMap, BTreeSet};
use volume::kind;

/// The formats and kernel table of one generation of the interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Dialect {
    Sci0Early,
    Sci0,
    Sci1Early,
    Sci1Late,
    Sci11,
}

impl Dialect {
    pub const ALL: [Self; 5] =
        [Self::Sci0Early, Self::Sci0, Self::Sci1Early, Self::Sci1Late, Self::Sci11];

    pub fn name(self) -> &'static str {
        ["old", "sci0", "early", "late", "sci11"][self as usize]
    }

    pub fn named(name: &str) -> Self {
        let found = Self::ALL.into_iter().find(|dialect| dialect.name() == name);
        found.unwrap_or_else(|| panic!("{name} is no dialect"))
    }

    /// Those that a source names in its opening `(for ...)`.
    pub fn of(source: &str) -> Vec<Self> {
        let forms = syntax::read(source, Self::Sci0);
        let Some(("for", names)) = forms[0].call() else { panic!("a source opens with `for`") };
        names.iter().map(|name| Self::named(name.word())).collect()
    }

    fn has_relative_lofs(self) -> bool {
        self <= Self::Sci1Early
    }

    /// The properties that come before `name`.
    fn object_header(self) -> &'static [&'static str] {
        const HEAP: [&str; 8] = [
            "-objID-",
            "-size-",
            "-propDict-",
            "-methDict-",
            "-classScript-",
            "-script-",
            "-super-",
            "-info-",
        ];
        if self == Self::Sci11 { &HEAP } else { &["species", "superClass", "-info-"] }
    }
}

/// A procedure of script 0 whose results are recorded.
pub struct Case {
    pub name: String,
    /// The input that it waits for.
    pub steps: Vec<String>,
}

/// What a game's code contains.
#[derive(Default)]
pub struct Uses {
    /// The first byte of each instruction.
    pub opcodes: BTreeSet<u8>,
    /// Each with its first argument, if that is a constant.
    pub kernel_calls: BTreeSet<(String, Dialect, Option<i32>)>,
}

pub struct Assembly {
    pub files: BTreeMap<String, Vec<u8>>,
    pub cases: Vec<Case>,
    pub uses: Uses,
}

/// Selectors, numbered as they are met.
struct Selectors {
    names: Vec<String>,
    /// Early SCI0's scripts use twice the index.
    scale: i32,
}

impl Selectors {
    fn new(dialect: Dialect) -> Self {
        let mut names = vec![String::new(); if dialect == Dialect::Sci11 { 4096 } else { 0 }];
        names.extend(dialect.object_header().iter().map(|&name| name.to_owned()));
        Self { names, scale: if dialect == Dialect::Sci0Early { 2 } else { 1 } }
    }

    fn number(&mut self, name: &str) -> i32 {
        let place = |wanted: &str| self.names.iter().position(|known| known == wanted);
        let number = place(name).or_else(|| place("")).unwrap_or(self.names.len());
        self.names.resize(self.names.len().max(number + 1), String::new());
        name.clone_into(&mut self.names[number]);
        self.scale * number as i32
    }
}

/// The game that these sources make together.
pub fn assemble(sources: &[&str], dialect: Dialect) -> Assembly {
    let mut program = Program::default();
    sources.iter().for_each(|source| program.declare(0, &syntax::read(source, dialect)));
    let choice = |index| format!("(if (eq? index {index}) (case{index}))");
    let choices: String = (0..program.cases.len()).map(choice).collect();
    program.declare(0, &syntax::read(&format!("(procedure (runCase index) {choices})"), dialect));

    let mut resources = std::mem::take(&mut program.resources);
    let (mut selectors, mut uses) = (Selectors::new(dialect), Uses::default());
    for (&number, script) in &program.scripts {
        let parts = Output::resolve(|out| {
            let writer = Writer {
                out,
                dialect,
                uses: &mut uses,
                relocations: Vec::new(),
                strings: Vec::new(),
                said_specs: Vec::new(),
            };
            let layout = Layout { program: &program, script, writer, selectors: &mut selectors };
            if dialect == Dialect::Sci11 {
                layout.script_and_heap().into()
            } else {
                vec![layout.blocks()]
            }
        });
        resources.extend([(kind("script"), number), (kind("heap"), number)].into_iter().zip(parts));
    }

    let mut classes = Output::default();
    classes.words(program.class_scripts.iter().flat_map(|&script| [0, script]));
    let vocab = kind("vocab");
    resources.insert((vocab, 996), classes.bytes);
    resources.insert((vocab, 997), generated::name_table(&selectors.names));
    if dialect <= Dialect::Sci0 {
        // ScummVM tells SCI0 from later versions by the layout of this list of kernel calls.
        resources.insert((vocab, 999), generated::name_table(&["Load".into(), "UnLoad".into()]));
    }
    if !program.words.is_empty() {
        resources.insert((vocab, 0), generated::word_list(&program.words));
    }
    resources.insert((kind("font"), 0), generated::font(8, 5));
    resources.insert((kind("font"), 1), generated::font(12, 8));

    let mut files = program.files;
    let names = ["resource.map", "resource.000"].map(String::from);
    files.extend(names.into_iter().zip(volume::pack(&resources, dialect)));
    Assembly { files, cases: program.cases, uses }
}
