//! What an SVG drawing takes from elsewhere. resvg passes over all that it cannot use, so each
//! link is examined here.

use super::{inflated, markup, raster};
use crate::build::Sources;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, FontResolver, ImageHrefResolver, ImageKind, roxmltree};
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};
use wayfarer_core::gfx::Picture;
use wayfarer_core::{Error, Result};

const SVG: &str = "http://www.w3.org/2000/svg";
/// How deep drawings may lie inside drawings.
const DEEPEST: usize = 4;

/// Reads one drawing, with the pictures in it.
pub struct Loader<'a> {
    sources: &'a Sources,
    path: &'a str,
    fonts: &'a dyn FontResolver,
    omissions: Mutex<BTreeSet<String>>,
}

impl<'a> Loader<'a> {
    pub fn new(sources: &'a Sources, path: &'a str, fonts: &'a dyn FontResolver) -> Self {
        Self { sources, path, fonts, omissions: Mutex::default() }
    }

    /// The drawing, and a message for each part of it that is left out.
    pub fn load(self, text: &str) -> Result<(usvg::Tree, Vec<String>)> {
        let tree = self.drawing(text, 0)?;
        let omissions = self.omissions.into_inner().unwrap_or_else(PoisonError::into_inner);
        Ok((tree, omissions.into_iter().collect()))
    }

    fn drawing(&self, text: &str, depth: usize) -> Result<usvg::Tree> {
        let failure = Mutex::new(None);
        let keep = |picture: Result<ImageKind>| match picture {
            Ok(picture) => Some(picture),
            Err(error) => {
                failure.lock().ok()?.get_or_insert(error);
                None
            }
        };
        let image_href = ImageHrefResolver {
            // The content decides, since editors get the stated type wrong.
            resolve_data: Box::new(|_, bytes, _, _| {
                keep(self.picture(bytes, depth).map_err(|it| it.within("an embedded picture")))
            }),
            resolve_string: Box::new(|link, _, _| keep(self.linked(link, depth))),
        };
        let tree = parse(text, &usvg::Resolvers { image_href, font: self.fonts })?;
        if let Some(error) = failure.lock().ok().and_then(|mut it| it.take()) {
            return Err(error);
        }
        let found = omissions(text);
        self.omissions.lock().unwrap_or_else(PoisonError::into_inner).extend(found);
        Ok(tree)
    }

    fn linked(&self, link: &str, depth: usize) -> Result<ImageKind> {
        if depth > 0 {
            return Err(Error::unsupported(format!(
                "a drawing inside another cannot link to `{link}`; embed that picture"
            )));
        }
        let bytes = self.sources.read_linked(self.path, link)?;
        self.picture(Arc::new(bytes.into_owned()), depth).map_err(|error| error.within(link))
    }

    fn picture(&self, bytes: Arc<Vec<u8>>, depth: usize) -> Result<ImageKind> {
        if raster::is_png(&bytes) {
            raster::decode(&bytes)?;
            Ok(ImageKind::PNG(bytes))
        } else if raster::is_jpeg(&bytes) {
            raster::decode(&bytes)?;
            Ok(ImageKind::JPEG(bytes))
        } else if bytes.starts_with(b"GIF8") {
            visible(ImageKind::GIF(bytes))
        } else if bytes.get(8..12) == Some(b"WEBP") {
            visible(ImageKind::WEBP(bytes))
        } else if depth < DEEPEST {
            let text = markup(&inflated(bytes.as_slice().into())?)?;
            Ok(ImageKind::SVG(self.drawing(&text, depth + 1)?))
        } else {
            Err(Error::limit(format!("drawings lie more than {DEEPEST} deep in one another")))
        }
    }
}

fn parse(text: &str, resolvers: &usvg::Resolvers) -> Result<usvg::Tree> {
    let options = usvg::Options { font_family: "sans-serif".into(), ..Default::default() };
    usvg::Tree::from_str(text, &options, resolvers)
        .map_err(|cause| Error::invalid(format!("not a valid SVG file: {cause}")))
}

/// Only resvg decodes GIF and WebP, and it tells of a failure only by drawing nothing.
fn visible(picture: ImageKind) -> Result<ImageKind> {
    let image_href = ImageHrefResolver {
        resolve_string: Box::new(|_, _, _| Some(picture.clone())),
        ..Default::default()
    };
    let text = format!("<svg xmlns='{SVG}'><image href='picture'/></svg>");
    let tree = parse(&text, &usvg::Resolvers { image_href, ..Default::default() })?;
    let size = tree.size().to_int_size();
    Picture::check_size(size.width(), size.height())?;
    let shows = Pixmap::new(size.width(), size.height()).is_some_and(|mut pixmap| {
        resvg::render(&tree, Transform::identity(), &mut pixmap.as_mut());
        pixmap.data().iter().any(|&it| it != 0)
    });
    match shows {
        true => Ok(picture),
        false => Err(Error::invalid("the picture is damaged or blank; save it as PNG")),
    }
}

/// What a browser or an editor would show of a drawing, or its author meant to, and resvg does not.
fn omissions(text: &str) -> BTreeSet<String> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let Ok(document) = roxmltree::Document::parse_with_options(text, options) else {
        return BTreeSet::new();
    };
    let ids: BTreeSet<_> = document.descendants().filter_map(|it| it.attribute("id")).collect();
    let broken = |link: &str| match link.strip_prefix('#') {
        Some(id) if ids.contains(id) => None,
        Some(id) => Some(format!("nothing has the id `{id}`, to which a link leads")),
        None if link.is_empty() || link.starts_with("data:") => None,
        None => Some(format!("the link to `{link}` is not followed; copy that into this drawing")),
    };
    let mut found = BTreeSet::new();
    for node in document.descendants() {
        if node.pi().is_some_and(|it| it.target == "xml-stylesheet") {
            found.insert("a linked style sheet is not read; copy it into `<style>`".into());
        }
        if !node.is_element() || node.tag_name().namespace().is_some_and(|it| it != SVG) {
            continue;
        }
        let link = node.attributes().find(|it| it.name() == "href").map(|it| it.value().trim());
        let has_stand_in = node.parent().is_some_and(|it| it.tag_name().name() == "switch");
        let content = node.text().unwrap_or_default();
        found.extend(match node.tag_name().name() {
            "image" | "feImage" => link
                .is_none_or(is_bad_base64)
                .then(|| "a picture has no link, or its embedded data is damaged".into()),
            "flowRoot" if node.descendants().any(has_words) => {
                Some("flowed text is not drawn; convert it to plain text or to paths".into())
            }
            "foreignObject" if !has_stand_in => {
                Some("`<foreignObject>` is not drawn; convert it to paths".into())
            }
            "style" if content.contains("@import") => {
                Some("`@import` is not read; copy the styles into this drawing".into())
            }
            "a" | "script" => None,
            _ => link.and_then(broken),
        });
        let values = node.attributes().filter(|it| it.namespace().is_none()).map(|it| it.value());
        for rest in values.flat_map(|it| it.split("url(").skip(1)) {
            let link = rest.split(')').next().unwrap_or_default();
            found.extend(broken(link.trim_matches([' ', '"', '\''])));
        }
    }
    found
}

fn has_words(node: roxmltree::Node) -> bool {
    node.is_text() && node.text().is_some_and(|it| !it.trim().is_empty())
}

fn is_bad_base64(link: &str) -> bool {
    let data = link.strip_prefix("data:").and_then(|it| it.split_once(";base64,"));
    let Some((_, data)) = data else { return false };
    let data = crate::build::sources::unescape(data);
    let digits =
        || data.trim_end().trim_end_matches('=').bytes().filter(|it| !it.is_ascii_whitespace());
    digits().count() % 4 == 1
        || !digits().all(|it| it.is_ascii_alphanumeric() || b"+/".contains(&it))
}
