//! The INI dialect of `chapters.ini`, `language.ini` and `gui.ini`.

/// Sections and their entries in file order. Names ignore case and the first duplicate wins.
#[derive(Clone, Debug, Default)]
pub struct Ini(Vec<Section>);

#[derive(Clone, Debug, Default)]
pub struct Section {
    name: String,
    entries: Vec<(String, String)>,
}

impl Ini {
    /// Lines that are neither a section nor an entry are skipped.
    pub fn parse(text: &str) -> Self {
        let mut sections: Vec<Section> = Vec::new();
        for line in text.split(['\n', '\r']).map(str::trim) {
            if line.starts_with([';', '#', '(']) || line.starts_with("//") {
                continue;
            }
            if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
                sections.push(Section { name: name.trim().into(), entries: Vec::new() });
            } else if let (Some((key, value)), Some(section)) =
                (line.split_once('='), sections.last_mut())
            {
                section.entries.push((key.trim().into(), value.trim().into()));
            }
        }
        Self(sections)
    }

    /// For `language.ini`, which opens with prose that ends at a line of dashes.
    pub fn parse_after_preamble(text: &str) -> Self {
        let mut rest = text;
        while let Some((line, after)) = rest.split_once(['\n', '\r']) {
            if line.starts_with("--") && line.len() >= 3 {
                return Self::parse(after);
            }
            rest = after;
        }
        Self::parse(text)
    }

    pub fn first_section(&self) -> Option<&Section> {
        self.0.first()
    }

    pub fn section(&self, name: &str) -> Option<&Section> {
        self.0.iter().find(|section| section.name.eq_ignore_ascii_case(name))
    }
}

impl Section {
    pub fn get(&self, key: &str) -> Option<&str> {
        self.entries
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(key))
            .map(|(_, value)| &**value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_case_spaces_and_duplicates() {
        let ini = Ini::parse(
            "; a\r\n[ Main ]\r\n(b=1\r\n// c=2\r\njunk\r\n Key = a=b \r\nkey=second\r\n",
        );
        let main = ini.section("MAIN").unwrap();
        assert_eq!((main.get("KEY"), main.get("(b"), main.get("// c")), (Some("a=b"), None, None));
    }

    #[test]
    fn the_preamble_is_not_read_as_entries() {
        let ini = Ini::parse_after_preamble("[Language]\n358=Prose\n--\n---\n[Language]\n358=Ja\n");
        assert_eq!(ini.section("language").unwrap().get("358"), Some("Ja"));
    }
}
