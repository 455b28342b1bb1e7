//! The ways in which a source names a picture, and the files made from it.

use super::assets::{Asset, BUILT_IN, stem};
use super::compiler::Compiler;
use super::hotspot::pixel;
use super::stock;
use crate::build::document::{Field, all};
use crate::build::{Art, Report, Span};
use wayfarer_core::gfx::{Alpha, Colour};
use wayfarer_core::typed;
use wayfarer_stark::format::asset::xmg::{Quality, Xmg};

#[derive(Clone)]
pub struct Picture {
    pub art: Art,
    /// Says all that its pixels depend on.
    pub key: String,
    pub label: String,
    pub span: Span,
}

impl Picture {
    /// Warns that it does not suit its use. `trouble` goes on from "the picture is 320x200".
    pub fn warn_of_size(&self, report: &Report, trouble: &str) {
        let size = self.art.size;
        report.warning(self.span, format!("the picture is {}x{}, {trouble}", size.x, size.y));
    }

    #[must_use]
    fn cut_out(self) -> Self {
        Self { art: self.art.cut_out(), key: self.key + " cut", ..self }
    }
}

impl Compiler<'_> {
    pub fn picture(&self, field: Field) -> Option<Picture> {
        self.whole_picture(field, None).map(Picture::cut_out)
    }

    /// A picture that is not cut out of its drawing, whose `{title}` may be filled in.
    pub fn whole_picture(&self, field: Field, title: Option<&str>) -> Option<Picture> {
        if field.is_table() {
            let [r, g, b] = field.colour_or("colour", [128; 3]);
            let size = pixel(field.require("size")?)?;
            let art = field.check(Art::plain(size, Colour::rgba(r, g, b, 255)))?;
            let key = format!("{BUILT_IN}plain {size} {r} {g} {b}");
            return Some(Picture { art, key, label: "plain".into(), span: field.span() });
        }
        self.named_picture(field.text()?, title, field)
    }

    fn named_picture(&self, name: &str, title: Option<&str>, field: Field) -> Option<Picture> {
        let (path, element) =
            name.rsplit_once('#').map_or((name, None), |(path, id)| (path, Some(id)));
        let whole = self.drawing(path, title, field)?;
        let Some(id) = element else { return Some(whole) };
        let art = field.check(whole.art.element(id))?;
        Some(Picture { art, key: format!("{}#{id}", whole.key), label: id.into(), ..whole })
    }

    fn drawing(&self, path: &str, title: Option<&str>, field: Field) -> Option<Picture> {
        let own = self.locate(path);
        let built_in = stock::file(path).filter(|_| own.is_none());
        let path = if built_in.is_some() {
            path
        } else {
            own.or_else(|| field.check(self.sources.require(path)))?
        };
        let text =
            built_in.map(String::from).or_else(|| title.and_then(|_| self.sources.text(path).ok()));
        let title = title.filter(|_| text.as_ref().is_some_and(|it| it.contains("{title")));
        let key = format!("{}{path} {title:?}", if built_in.is_some() { BUILT_IN } else { "" });
        let open = || {
            let Some(text) = &text else { return Art::read(self.sources, path) };
            let title = title.unwrap_or_default();
            let size = (860 / title.chars().count().max(1)).min(54).to_string();
            let text =
                text.replace("{title_size}", &size).replace("{title}", &typed::for_xml(title));
            Art::from_svg(&text, self.sources, path).map_err(|error| error.within(path))
        };
        let art = field.check(self.assets.store(&key).art.get(&key, open))?;
        self.report_omissions(path, art.omissions.iter());
        Some(Picture { art, key, label: stem(path).into(), span: field.span() })
    }

    /// Says what is left out of a file: once, however many fields name it.
    pub fn report_omissions<'m>(&self, path: &str, omissions: impl Iterator<Item = &'m String>) {
        for omission in omissions {
            let message = format!("{}: {omission}", self.sources.shown(path));
            self.report.warning(Span::default(), message);
        }
    }

    /// A list of pictures, in which `*` stands for every match.
    pub fn pictures(&self, field: Field) -> Option<Vec<Picture>> {
        let expand = |entry: Field| match entry
            .is_text()
            .then(|| entry.text())
            .flatten()
            .filter(|it| it.contains('*'))
        {
            Some(pattern) => {
                let names = self.matches(pattern, entry)?;
                all(names
                    .iter()
                    .map(|name| self.named_picture(name, None, entry).map(Picture::cut_out)))
            }
            None => Some(vec![self.picture(entry)?]),
        };
        let entries = if field.is_list() { field.list() } else { vec![field] };
        let pictures = all(entries.into_iter().map(expand))?.concat();
        if pictures.is_empty() {
            field.error("this list needs at least one picture")
        } else {
            Some(pictures)
        }
    }

    fn matches(&self, pattern: &str, field: Field) -> Option<Vec<String>> {
        let mut names: Vec<String> = match pattern.rsplit_once('#') {
            Some((path, _)) => self
                .drawing(path, None, field)?
                .art
                .ids()
                .iter()
                .map(|id| format!("{path}#{id}"))
                .collect(),
            None => {
                // Only letters of ASCII are the same in every case.
                let pattern = pattern.replace('\\', "/");
                let start = pattern
                    .trim_start_matches("./")
                    .split(|c: char| c == '*' || !c.is_ascii())
                    .next();
                self.sources.under(start.unwrap_or_default()).map(|(path, _)| path.into()).collect()
            }
        };
        let folded = |name: &str| name.replace('\\', "/").trim_start_matches("./").to_lowercase();
        let folded_pattern = folded(pattern);
        let (before, after) = folded_pattern.split_once('*')?;
        names.retain(|name| {
            folded(name).strip_prefix(before).is_some_and(|rest| rest.ends_with(after))
        });
        // With the same start and end, the shorter name has the smaller number.
        names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        if names.is_empty() {
            field.error(format!("nothing matches `{pattern}`"))
        } else {
            Some(names)
        }
    }

    /// The XMG file of a picture and, as the job's second part, its finer PNG if it has one.
    pub fn picture_files(&self, picture: &Picture) -> Asset {
        let (art, detail, label) = (picture.art.clone(), self.notes.detail, picture.label.clone());
        let make = move || {
            let fine = art.draw_up_to(detail.unwrap_or(1)).map_err(|error| error.within(&label))?;
            let (width, height) = (art.size.x as u32, art.size.y as u32);
            let is_finer = fine.width() > width;
            let coarse = is_finer.then(|| fine.resized(width, height));
            // Beside a finer twin, the XMG is seen only by players who turn replacements off.
            let quality = if is_finer { Quality::Compact } else { Quality::Lossless };
            let mut files =
                vec![Xmg::from_picture(coarse.as_ref().unwrap_or(&fine), quality)?.write()?];
            if is_finer || (detail.is_some() && !fine.is_opaque()) {
                files.push(fine.to_quick_png(Alpha::Premultiplied)?);
            }
            Ok(files)
        };
        self.assets.job(&format!("{} {detail:?}", picture.key), &picture.label, picture.span, make)
    }
}
