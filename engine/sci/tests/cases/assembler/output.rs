//! Bytes with labels, and the directives that spell out a resource.

use super::syntax::Form;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Output {
    pub bytes: Vec<u8>,
    labels: BTreeMap<String, i32>,
    /// The labels of the first pass, once that is over.
    known: Option<BTreeMap<String, i32>>,
}

impl Output {
    /// Writes twice, so that a label can be used before its place.
    pub fn resolve<T>(mut write: impl FnMut(&mut Self) -> T) -> T {
        let mut first = Self::default();
        write(&mut first);
        write(&mut Self { known: Some(first.labels), ..Self::default() })
    }

    pub fn is_final(&self) -> bool {
        self.known.is_some()
    }

    pub fn here(&self) -> i32 {
        self.bytes.len() as i32
    }

    pub fn label(&mut self, name: &str) {
        let earlier = self.labels.insert(name.to_owned(), self.here());
        assert!(earlier.is_none(), "the label {name} stands twice");
    }

    pub fn address(&self, name: &str) -> i32 {
        let Some(known) = &self.known else { return 0 };
        *known.get(name).unwrap_or_else(|| panic!("there is no label {name}"))
    }

    pub fn byte(&mut self, value: i32) {
        self.bytes.push(value as u8);
    }

    pub fn word(&mut self, value: i32) {
        self.bytes.extend((value as u16).to_le_bytes());
    }

    pub fn words(&mut self, values: impl IntoIterator<Item = i32>) {
        values.into_iter().for_each(|value| self.word(value));
    }

    /// The address of a label.
    pub fn pointer(&mut self, name: &str) {
        self.word(self.address(name));
    }

    pub fn align(&mut self) {
        self.bytes.resize(self.bytes.len().next_multiple_of(2), 0);
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.bytes)
    }

    fn value(&self, form: &Form) -> i32 {
        match (form, form.call()) {
            (Form::Word(label), _) => self.address(label),
            (_, Some(("-", [a, b]))) => self.value(a) - self.value(b),
            _ => form.number(),
        }
    }

    fn directive(&mut self, form: &Form) {
        if let Some(name) = form.label() {
            return self.label(name);
        }
        match (form, form.call()) {
            (Form::Text(text), _) => self.bytes.extend(text),
            (_, Some(("words", values))) => values.iter().for_each(|v| self.word(self.value(v))),
            (_, Some(("longs", values))) => {
                values.iter().for_each(|v| self.bytes.extend(self.value(v).to_le_bytes()));
            }
            (_, Some(("repeat", [count, body @ ..]))) => {
                (0..count.number()).flat_map(|_| body).for_each(|form| self.directive(form));
            }
            (_, Some(("xy", [x, y]))) => {
                let [x, y] = [x.number(), y.number()];
                self.bytes.extend([x >> 8 << 4 | y >> 8, x, y].map(|byte| byte as u8));
            }
            _ => self.byte(self.value(form)),
        }
    }
}

/// The bytes that a list of directives spells.
pub fn data(directives: &[Form]) -> Vec<u8> {
    Output::resolve(|out| {
        directives.iter().for_each(|form| out.directive(form));
        out.take()
    })
}
