//! One `[[question]]` table to a header and the resources of its archive.

use super::art;
use super::resources::{Archives, words};
use crate::build::document::{Field, all};
use wayfarer_core::typed;
use wayfarer_jack::format::header::{Header, Name, flag, format, kind};
use wayfarer_jack::format::sound::Codec;
use wayfarer_jack::format::{Tag, text};
use wayfarer_jack::matcher;

const KINDS: [(&str, (u8, u8)); 6] = [
    ("choice", (kind::STANDARD, format::CHOICES)),
    ("blank", (kind::STANDARD, format::BLANK)),
    ("whatshisname", (kind::STANDARD, format::WHATSHISNAME)),
    ("gibberish", (kind::GIBBERISH, 0)),
    ("disordat", (kind::DIS_OR_DAT, 0)),
    ("attack", (kind::JACK_ATTACK, 0)),
];
const USUAL_ID: i32 = 128;

pub struct Compiled<'a> {
    pub header: Header,
    pub entry: Field<'a>,
    pub id: Field<'a>,
}

struct Compiler<'a, 'b, 's> {
    entry: Field<'a>,
    header: Header,
    archive: String,
    archives: &'b mut Archives<'s>,
}

pub fn compile<'a>(
    entry: Field<'a>,
    folder: &str,
    archives: &mut Archives,
) -> Option<Compiled<'a>> {
    let id = entry.require("id")?;
    let name = Name::parse(id.text()?.trim())
        .or_else(|| id.error("an id is three letters or digits, such as \"OCT\""))?;
    // Windows would take the archive for a device.
    if ["AUX", "CON", "NUL", "PRN"].contains(&&*name.to_string()) {
        return id.error(format!("`{name}` cannot be an id; Windows reserves that file name"));
    }
    let (kind, format) = entry.get("kind").map_or(Some(KINDS[0].1), |it| it.choice(&KINDS))?;
    let header =
        Header { format, path: format!(":{folder}:{name}.srf"), ..Header::new(name, kind) };
    let mut compiler = Compiler { entry, header, archive: format!("{folder}/{name}"), archives };
    let title = compiler.title();
    let body = match kind {
        kind::GIBBERISH => compiler.gibberish(),
        kind::DIS_OR_DAT => compiler.dis_or_dat(),
        kind::JACK_ATTACK => compiler.attack(),
        _ => compiler.standard(),
    };
    title.and(body).map(|()| Compiled { header: compiler.header, entry, id })
}

impl<'a> Compiler<'a, '_, '_> {
    fn title(&mut self) -> Option<()> {
        let field = self.entry.require("title")?;
        self.header.title = words(field)?;
        field.check(self.header.write())?;
        self.voice("title", if self.header.kind == kind::JACK_ATTACK { 2 } else { 1 });
        match self.header.kind {
            kind::STANDARD => self.string(Tag::STRING, 1, field),
            kind::GIBBERISH => self.string(Tag(*b"Gory"), USUAL_ID, field),
            _ => {}
        }
        Some(())
    }

    fn standard(&mut self) -> Option<()> {
        self.header.level = self.entry.integer_or("level", 1..=3, 1) as u8;
        if self.header.format == format::WHATSHISNAME {
            for (clue, index) in self.list("clues", 4).unwrap_or_default().into_iter().zip(0..) {
                self.string(Tag::STRING, 7 + index, clue);
                self.voice(&format!("clue{}", index + 1), 14 + index);
            }
        } else {
            self.text("text", Tag::STRING, 2, 3);
        }
        for (key, id) in [("lead_in", 2), ("closing", 6)] {
            self.remark(key, id);
        }
        let done =
            if self.header.format == format::CHOICES { self.choices() } else { self.typed() };
        self.mark_sounds(&[2, 6, 7, 8, 9, 10, 11, 12]);
        done
    }

    fn choices(&mut self) -> Option<()> {
        self.voice("choices", 5);
        if let Some(picture) = self.entry.get("picture") {
            self.header.format = format::PICTURE;
            self.archives.add(
                &self.archive,
                Tag::OFF4,
                21500,
                art::still(picture, self.archives.sources),
            );
        }
        if let Some(clip) = self.entry.get("clip") {
            self.header.format = format::AUDIO;
            if let Some(path) =
                clip.text().and_then(|path| clip.check(self.archives.sources.require(path)))
            {
                self.archives.add_sound(&self.archive, Tag::SOUND, 20, path, Codec::Ima4);
            }
        }
        let (answer, responses) = (self.entry.require("answer"), self.responses());
        let has_spellings = self.entry.get("spellings").is_some();
        let fields = self.list("choices", 4)?;
        let choices = distinct(&fields)?;
        for (&field, id) in fields.iter().zip(3..) {
            self.string(Tag::STRING, id, field);
        }
        for response in responses {
            if let Some(index) = one_of(response, response.key(), &choices) {
                self.response(response, index, 7);
            }
        }
        self.header.answer = 1 + one_of(answer?, answer?.text()?, &choices)? as u8;
        if has_spellings {
            self.spellings(answer?)?;
        }
        Some(())
    }

    fn typed(&mut self) -> Option<()> {
        let responses = self.responses();
        let spellings = self.answer(Tag::STRING, 3)?;
        for (index, response) in responses.into_iter().enumerate() {
            if index == 3 {
                return response.error("a question has at most 3 responses to wrong answers");
            }
            if matcher::score(&spellings, response.key()) == 100 {
                return response.error(format!("`{}` counts as the right answer", response.key()));
            }
            let wrong = response.check(text::write_string(response.key().trim()));
            self.archives.add(&self.archive, Tag::STRING, 4 + index as i32, wrong);
            self.response(response, index, 8);
        }
        Some(())
    }

    fn gibberish(&mut self) -> Option<()> {
        self.text("phrase", Tag(*b"Gibr"), USUAL_ID, 3);
        for (hint, index) in self.list("hints", 3).unwrap_or_default().into_iter().zip(0..) {
            self.string(Tag([b'H', b'n', b't', b'1' + index]), USUAL_ID, hint);
            self.voice(&format!("hint{}", index + 1), 5 + 2 * i32::from(index));
        }
        self.remark("lead_in", 2);
        // The last remark after a right answer also follows the solution when nobody finds it.
        self.remark("closing", 13);
        self.header.flags = flag::REUSE_13;
        self.mark_sounds(&[2]);
        self.answer(Tag(*b"Ansr"), USUAL_ID).map(drop)
    }

    fn dis_or_dat(&mut self) -> Option<()> {
        self.text("text", Tag::STRING, 2, 2);
        (1..=7).for_each(|number| self.voice(&format!("item{number}"), 5 + number));
        let (labels, items) = (self.list("labels", 2), self.pairs("items"));
        let mut strings = distinct(&labels?)?;
        let labels = [&strings[..], &["both".into()]].concat();
        let (items, answers): (Vec<_>, Vec<_>) = items?.into_iter().unzip();
        let key = all(answers.iter().map(|&it| Some(1 + one_of(it, it.text()?, &labels)? as u8)));
        strings.extend(distinct(&items)?);
        self.archives.add(
            &self.archive,
            Tag(*b"STR#"),
            3,
            self.entry.check(text::write_counted_strings(&strings)),
        );
        self.archives.add(&self.archive, Tag(*b"ANS#"), 4, Some(text::write_answers(&key?)));
        Some(())
    }

    fn attack(&mut self) -> Option<()> {
        let (pairs, decoys) = (self.pairs("pairs"), self.list("decoys", 20));
        let (roots, matches): (Vec<_>, Vec<_>) = pairs?.into_iter().unzip();
        // A decoy that is also a match would cost a player money for a right buzz.
        let (roots, passing) = (distinct(&roots), distinct(&[matches, decoys?].concat())?);
        for (tag, list) in
            [(b"Root", &roots?[..]), (b"Mtch", &passing[..7]), (b"Dcoy", &passing[7..])]
        {
            self.archives.add(
                &self.archive,
                Tag(*tag),
                USUAL_ID,
                self.entry.check(text::write_strings(list)),
            );
        }
        Some(())
    }

    /// Stores the answer as it is shown, and its table of spellings.
    fn answer(&mut self, tag: Tag, id: i32) -> Option<text::Words> {
        // Asking for a key marks it as known, even if the answer is missing.
        let (field, _) = (self.entry.require("answer"), self.entry.get("spellings"));
        let table = self.spellings(field?)?;
        self.string(tag, id, field?);
        Some(table)
    }

    /// Stores the ways in which the answer in `field` may be typed.
    fn spellings(&mut self, field: Field) -> Option<text::Words> {
        let (spellings, answer) = (self.entry.get("spellings"), words(field)?);
        // A comma inside a stored spelling would split it in two.
        let spelling = |text: &str| text.trim().replace(',', "");
        let table: text::Words = match spellings {
            Some(list) => all(list
                .list()
                .into_iter()
                .map(|it| Some(words(it)?.split('|').map(spelling).collect())))?,
            None => answer.split_whitespace().map(|word| vec![spelling(word)]).collect(),
        };
        let blamed = spellings.unwrap_or(field);
        if matcher::score(&table, &answer) < matcher::RIGHT {
            return blamed.error(format!("a player who types `{answer}` would be judged wrong"));
        }
        self.archives.add(
            &self.archive,
            Tag(*b"Wrds"),
            USUAL_ID,
            blamed.check(text::write_words(&table)),
        );
        Some(table)
    }

    fn responses(&self) -> Vec<Field<'a>> {
        self.entry.get("responses").map(Field::values).unwrap_or_default()
    }

    fn response(&mut self, field: Field, index: usize, first_id: i32) {
        self.string(Tag::SOUND.captions(), first_id + index as i32, field);
        self.voice(&format!("response{}", index + 1), first_id + index as i32);
    }

    /// A required text that is shown, and its reading.
    fn text(&mut self, key: &'static str, tag: Tag, id: i32, sound: i32) {
        if let Some(field) = self.entry.require(key) {
            self.string(tag, id, field);
        }
        self.voice(key, sound);
    }

    /// An optional line of the host's, as a caption, a sound or both.
    fn remark(&mut self, key: &'static str, id: i32) {
        if let Some(field) = self.entry.get(key) {
            self.string(Tag::SOUND.captions(), id, field);
        }
        self.voice(key, id);
    }

    fn string(&mut self, tag: Tag, id: i32, field: Field) {
        self.archives.add_text(&self.archive, tag, id, field);
    }

    fn voice(&mut self, part: &str, id: i32) {
        let stem = format!("{}/{part}", self.header.name);
        self.archives.claim_sound(&self.archive, Tag::SOUND, id, &stem, Codec::Ima4);
    }

    /// Sets the header's bit for each of these optional sounds, from the highest down.
    fn mark_sounds(&mut self, ids: &[i32]) {
        for (&id, bit) in ids.iter().zip((0..8).rev()) {
            self.header.sounds |= u8::from(self.archives.has(&self.archive, Tag::SOUND, id)) << bit;
        }
    }

    fn list(&self, key: &'static str, count: usize) -> Option<Vec<Field<'a>>> {
        counted(self.entry.require(key)?, count, &format!("`{key}`"))
    }

    fn pairs(&self, key: &'static str) -> Option<Vec<(Field<'a>, Field<'a>)>> {
        let pair = |it| counted(it, 2, &format!("each of `{key}`")).map(|pair| (pair[0], pair[1]));
        all(self.list(key, 7)?.into_iter().map(pair))
    }
}

fn counted<'a>(field: Field<'a>, count: usize, what: &str) -> Option<Vec<Field<'a>>> {
    let list = if field.is_list() { field.list() } else { vec![field] };
    if list.len() == count {
        Some(list)
    } else {
        field.error(format!("{what} must list {count}, not {}", list.len()))
    }
}

/// The texts of some fields, no two of which may be alike.
fn distinct(fields: &[Field]) -> Option<Vec<String>> {
    let texts = all(fields.iter().copied().map(words))?;
    match (1..texts.len()).find(|&index| texts[..index].contains(&texts[index])) {
        Some(index) => fields[index].error(format!("`{}` is given twice", texts[index])),
        None => Some(texts),
    }
}

/// Which of `among` the writer meant, in any letter case.
fn one_of(field: Field, meant: &str, among: &[String]) -> Option<usize> {
    let meant = meant.trim();
    let exact = among.iter().position(|it| it == meant);
    exact.or_else(|| among.iter().position(|it| it.to_lowercase() == meant.to_lowercase())).or_else(
        || {
            field.error(format!(
                "`{meant}` is not one of {}{}",
                among.join(", "),
                typed::suggestion(meant, among)
            ))
        },
    )
}
