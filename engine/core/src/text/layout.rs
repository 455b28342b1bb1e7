//! Wrapping, ordering and placing the glyphs of a text.

use super::typeface::Measures;
use super::{Face, Font};
use std::ops::Range;
use std::sync::Arc;
use unicode_bidi::ParagraphBidiInfo;

/// Where a line sits in the wrap width or, with no wrapping, in the width of the widest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    #[default]
    Left,
    Centre,
    Right,
}

/// Text that is ready to measure and draw. Cloning one is cheap.
#[derive(Clone, Debug)]
pub struct Layout(pub(super) Arc<Laid>);

#[derive(Debug)]
pub(super) struct Laid {
    pub font: Font,
    pub lines: Vec<Line>,
    text: String,
    hash: u64,
}

#[derive(Debug)]
pub(super) struct Line {
    /// From left to right, without spaces.
    pub glyphs: Vec<Glyph>,
    pub left: f32,
    width: f32,
    ink: Range<f32>,
    bytes: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Glyph {
    pub id: u16,
    /// Whether it comes from [`Face::Regular`] because the font lacks the character.
    pub borrowed: bool,
    /// The pen's distance from the start of the line.
    pub x: f32,
}

impl Layout {
    pub(super) fn new(font: &Font, text: &str, width: f32, align: Align) -> Self {
        let setter = Setter {
            faces: [font.typeface.measures(), Face::Regular.typeface().measures()],
            em: font.em() * font.stretch,
        };
        let mut lines = Vec::new();
        let mut start = 0;
        while start < text.len() {
            let rest = &text[start..];
            let paragraph = &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
            let has_hebrew_or_later = paragraph.chars().any(|c| c >= '\u{590}');
            let bidi = has_hebrew_or_later.then(|| ParagraphBidiInfo::new(paragraph, None));
            for bytes in setter.wrap(paragraph, width) {
                let place = start + bytes.start..start + bytes.end;
                lines.push(
                    match bidi.as_ref().filter(|bidi| bidi.has_rtl() && !bytes.is_empty()) {
                        Some(bidi) => setter.set(&in_display_order(bidi, bytes), place),
                        None => setter.set(&paragraph[bytes], place),
                    },
                );
            }
            start += paragraph.len() + 1 + usize::from(rest[paragraph.len()..].starts_with("\r\n"));
        }
        let room = if width.is_finite() { width } else { widest(&lines) };
        for line in &mut lines {
            line.left = (room - line.width) * f32::from(align as u8) / 2.0;
        }
        let hash = font.layout_hash(text, width, align);
        Self(Arc::new(Laid { font: font.clone(), lines, text: text.into(), hash }))
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// The text of each line, in reading order. Empty text has no lines.
    pub fn lines(&self) -> impl ExactSizeIterator<Item = &str> {
        self.0.lines.iter().map(|line| &self.0.text[line.bytes.clone()])
    }

    /// The width of the widest line, rounded up to whole pixels.
    pub fn width(&self) -> f32 {
        widest(&self.0.lines).ceil()
    }

    /// The number of lines times the font's height.
    pub fn height(&self) -> f32 {
        self.0.lines.len() as f32 * self.0.font.height()
    }

    /// The whole pixels across which there is ink, counted from the left of the text's box.
    pub fn ink(&self) -> Range<i32> {
        let inked = self.0.lines.iter().filter(|line| !line.glyphs.is_empty());
        inked
            .map(|line| (line.left + line.ink.start, line.left + line.ink.end))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
            .map_or(0..0, |(left, right)| left.floor() as i32..right.ceil() as i32)
    }

    /// A number that is equal for layouts that draw alike.
    pub fn hash(&self) -> u64 {
        self.0.hash
    }
}

fn widest(lines: &[Line]) -> f32 {
    lines.iter().map(|line| line.width).fold(0.0, f32::max)
}

/// One line of a paragraph from left to right, with brackets turned round where it is reversed.
fn in_display_order(bidi: &ParagraphBidiInfo, line: Range<usize>) -> String {
    const PAIRS: [char; 10] = ['(', ')', '[', ']', '{', '}', '<', '>', '«', '»'];
    let mirrored = |c| PAIRS.iter().position(|&one| one == c).map_or(c, |at| PAIRS[at ^ 1]);
    let (levels, runs) = bidi.visual_runs(line);
    let mut shown = String::new();
    for run in runs {
        if levels[run.start].is_rtl() {
            shown.extend(bidi.text[run].chars().rev().map(mirrored));
        } else {
            shown += &bidi.text[run];
        }
    }
    shown
}

/// Measures characters in a font, or failing that in the fallback.
struct Setter<'a> {
    faces: [Measures<'a>; 2],
    /// The width of an em in pixels.
    em: f32,
}

/// The place of the next glyph in a line.
#[derive(Default)]
struct Pen {
    x: f32,
    last: Option<Glyph>,
}

impl Setter<'_> {
    /// Places a character and moves past it. Control characters take no room.
    fn put(&self, pen: &mut Pen, c: char) -> Option<Glyph> {
        let c = if c.is_whitespace() { ' ' } else { c };
        if c.is_control() || matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{feff}') {
            return None;
        }
        let own = self.faces[0].glyph(c);
        let (id, borrowed) = (own.or_else(|| self.faces[1].glyph(c)).unwrap_or(0), own.is_none());
        let face = &self.faces[usize::from(borrowed)];
        if let Some(last) = pen.last.filter(|last| last.borrowed == borrowed) {
            pen.x += face.kerning(last.id, id) * self.em;
        }
        pen.last = Some(Glyph { id, borrowed, x: pen.x });
        pen.x += face.advance(id) * self.em;
        pen.last.filter(|_| c != ' ')
    }

    /// The bytes of each line of a paragraph, without the spaces at which it was broken.
    fn wrap(&self, paragraph: &str, width: f32) -> Vec<Range<usize>> {
        const SPACES: [char; 2] = [' ', '\t'];
        let mut lines = Vec::new();
        let mut rest = paragraph;
        loop {
            let (mut pen, mut last_space, mut seen_ink) = (Pen::default(), None, false);
            let mut end = rest.len();
            for (at, c) in rest.char_indices().take_while(|_| width.is_finite()) {
                self.put(&mut pen, c);
                if SPACES.contains(&c) {
                    last_space = seen_ink.then_some(at);
                } else if pen.x > width && seen_ink {
                    end = last_space.unwrap_or(at);
                    break;
                } else {
                    seen_ink = true;
                }
            }
            let start = paragraph.len() - rest.len();
            lines.push(start..start + rest[..end].trim_end_matches(SPACES).len());
            rest = rest[end..].trim_start_matches(SPACES);
            if rest.is_empty() {
                return lines;
            }
        }
    }

    fn set(&self, shown: &str, bytes: Range<usize>) -> Line {
        let mut pen = Pen::default();
        let glyphs: Vec<_> = shown.chars().filter_map(|c| self.put(&mut pen, c)).collect();
        let ink = |glyph: &Glyph| self.faces[usize::from(glyph.borrowed)].ink(glyph.id);
        let left = glyphs.first().map_or(0.0, |glyph| glyph.x + ink(glyph).start * self.em);
        let right = glyphs.last().map_or(0.0, |glyph| glyph.x + ink(glyph).end * self.em);
        Line { glyphs, left: 0.0, width: pen.x, ink: left..right, bytes }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    /// DejaVu Sans Mono has a cell of 2384 units and an advance of 1233.
    const LETTER: f32 = 20.0 * 1233.0 / 2384.0;

    fn wrapped(text: &str, letters: f32) -> Vec<String> {
        let font = Font::bundled(Face::Mono, 20.0);
        font.layout(text, letters * LETTER + 0.1, Align::Left).lines().map(Into::into).collect()
    }

    #[test]
    fn lines_break_at_spaces_and_line_ends() {
        assert_eq!(wrapped("one two  three", 7.0), ["one two", "three"]);
        assert_eq!(wrapped("a\r\n\n  b\rc\n", 7.0), ["a", "", "  b", "c"]);
        assert_eq!(wrapped("a lighthouse", 4.0), ["a", "ligh", "thou", "se"]);
        assert_eq!(wrapped("ab", 0.0), ["a", "b"]);
        assert_eq!(wrapped("a b\u{a0}c", 4.0), ["a", "b\u{a0}c"]);
        assert!(wrapped("", 7.0).is_empty());
    }

    #[test]
    fn size_and_alignment_follow_the_cell() {
        let font = Font::bundled(Face::Mono, 20.0);
        let layout = font.layout("WWWW\nW", 100.0, Align::Right);
        assert_eq!((layout.width(), layout.height()), ((4.0 * LETTER).ceil(), 40.0));
        assert_eq!(layout.ink(), 58..100);
        assert_eq!(font.layout("WWWW", 100.0, Align::Centre).ink(), 29..71);
        assert_eq!(font.stretched(0.5).width("WWWW"), (2.0 * LETTER).ceil());
    }

    #[test]
    fn pairs_are_kerned() {
        let font = Font::bundled(Face::Regular, 100.0);
        assert!(font.width("AV") + 3.0 < font.width("A") + font.width("V"));
    }

    #[test]
    fn hebrew_runs_from_the_right_around_numbers() {
        let text = "אב (12) גד!";
        let shown = in_display_order(&ParagraphBidiInfo::new(text, None), 0..text.len());
        assert_eq!(shown, "!דג (12) בא");
    }

    #[test]
    fn every_letter_of_every_code_page_has_a_glyph() {
        let bytes: Vec<u8> = (0x21..=0xff).collect();
        for page in crate::text::CodePage::ALL {
            // The Apple logo is a private character.
            let text = page.decode(&bytes).replace('\u{f8ff}', "");
            let layout = Font::bundled(Face::Serif, 12.0).line(&text);
            let missing = layout.0.lines[0].glyphs.iter().filter(|glyph| glyph.id == 0);
            assert_eq!(missing.count(), 0, "{page:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 100,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..Default::default()
        })]

        #[test]
        fn wrapping_loses_nothing_and_fits(text in "[a-zWא-ה().1 \n]{0,80}", width in 20f32..200.0) {
            let layout = Font::bundled(Face::Regular, 14.0).layout(&text, width, Align::Centre);
            let bare = |text: &str| text.replace([' ', '\n'], "");
            prop_assert_eq!(bare(&layout.lines().collect::<String>()), bare(&text));
            prop_assert!(layout.width() <= width.ceil() + 2.0);
        }
    }
}
