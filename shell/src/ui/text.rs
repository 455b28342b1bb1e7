//! Names and paths from outside, cut to fit and in a font that has their letters.

use std::path::Path;
use std::sync::LazyLock;
use wayfarer_core::text::{Align, Font, Layout};
use wayfarer_core::typed;

/// More than this never fits, so it is not laid out.
const MOST_CHARACTERS: usize = 2000;

/// Fonts with Chinese, Japanese and Korean letters, where the usual systems keep them.
const CJK_FONTS: [&str; 14] = [
    "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-cjk/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-fonts/NotoSansCJK-Regular.ttc",
    "/usr/share/fonts/google-noto-sans-cjk-vf-fonts/NotoSansCJK-VF.ttc",
    "/usr/share/fonts/truetype/droid/DroidSansFallbackFull.ttf",
    "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc",
    "/usr/share/fonts/truetype/wqy/wqy-zenhei.ttc",
    "/usr/share/fonts/opentype/ipafont-gothic/ipag.ttf",
    "/System/Library/Fonts/Hiragino Sans GB.ttc",
    "/System/Library/Fonts/Supplemental/Arial Unicode.ttf",
    r"C:\Windows\Fonts\msyh.ttc",
    r"C:\Windows\Fonts\YuGothR.ttc",
    r"C:\Windows\Fonts\msgothic.ttc",
];

/// The font itself, or one of the system's if the text has letters that no bundled font has.
pub fn font_for(font: &Font, text: &str) -> Font {
    static CJK: LazyLock<Option<Font>> = LazyLock::new(|| {
        CJK_FONTS.iter().find_map(|path| Font::from_bytes(std::fs::read(path).ok()?, 16.0).ok())
    });
    let is_cjk = |c: char| matches!(c, '\u{2e80}'..='\u{d7af}' | '\u{f900}'..='\u{faff}' | '\u{ff00}'..='\u{ffef}');
    let system = text.contains(is_cjk).then(|| CJK.as_ref()).flatten();
    // Their lines are higher, so their letters would come out too small.
    system.map_or_else(|| font.clone(), |system| system.sized(font.height() * 1.2))
}

/// A path on one line, without its start if that does not fit.
pub fn path(font: &Font, path: &Path, width: f32) -> Layout {
    let home = etcetera::home_dir().ok().filter(|home| home.parent().is_some());
    let text = match home.and_then(|home| path.strip_prefix(home).ok()) {
        Some(rest) => format!("~{}{}", std::path::MAIN_SEPARATOR, rest.display()),
        None => path.display().to_string(),
    };
    let text = plain(&text).replace('\n', " ");
    let font = font_for(font, &text);
    if font.width(&text) <= width {
        return font.line(&text);
    }
    let starts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let tail = |start: usize| format!("…{}", &text[start..]);
    let first = starts.partition_point(|&start| font.width(&tail(start)) > width);
    font.line(&tail(starts.get(first).copied().unwrap_or(text.len())))
}

/// As much of the text as fits in so many lines.
pub fn fitted(font: &Font, text: &str, width: f32, lines: usize, align: Align) -> Layout {
    let text = plain(text);
    let font = font_for(font, &text);
    let whole = font.layout(&text, width, align);
    if whole.lines().len() <= lines {
        return whole;
    }
    let ends: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    let head = |end: usize| font.layout(&format!("{}…", text[..end].trim_end()), width, align);
    let fitting = ends.partition_point(|&end| head(end).lines().len() <= lines);
    head(ends[fitting.saturating_sub(1)])
}

fn plain(text: &str) -> String {
    let start: String = text.trim().chars().take(MOST_CHARACTERS).collect();
    typed::for_terminal(&start).replace('\t', " ")
}
