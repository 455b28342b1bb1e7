//! SVG, PNG and JPEG files as pictures. Opening one gives its size; drawing waits until needed.

mod links;
mod raster;

use super::Sources;
use glam::IVec2;
use resvg::tiny_skia::{Pixmap, PixmapRef, Transform};
use resvg::usvg::{self, FontData, FontFamily, FontKey, Node};
use std::borrow::Cow;
use std::io::Read;
use std::sync::{Arc, OnceLock};
use wayfarer_core::gfx::{Colour, Picture};
use wayfarer_core::{Error, Result, limits, typed};

/// A picture that can be drawn at any whole multiple of its size.
#[derive(Clone)]
pub struct Art {
    /// Where its top-left corner lies in the drawing that it was cut from.
    pub origin: IVec2,
    pub size: IVec2,
    /// A message for each part of its file that is not drawn.
    pub omissions: Arc<[String]>,
    content: Content,
}

#[derive(Clone)]
enum Content {
    /// A drawing, or the element with this id.
    Drawing(Arc<usvg::Tree>, Option<String>),
    /// A PNG or JPEG file.
    Pixels(Arc<[u8]>),
    Plain(Colour),
    /// Back to front, each stretched to the whole size.
    Layers(Vec<Art>),
}

impl Art {
    /// Opens an SVG, SVGZ, PNG or JPEG file, whichever its content shows it to be.
    pub fn read(sources: &Sources, path: &str) -> Result<Self> {
        let bytes = sources.read(path)?;
        let art = if Self::holds_pixels(&bytes) {
            Self::from_pixels(&bytes, path)
        } else {
            inflated(bytes).and_then(|bytes| Self::from_svg(&markup(&bytes)?, sources, path))
        };
        art.map_err(|error| error.within(path))
    }

    pub fn plain(size: IVec2, colour: Colour) -> Result<Self> {
        Self::new(size, Content::Plain(colour))
    }

    pub fn layered(size: IVec2, layers: Vec<Self>) -> Result<Self> {
        Self::new(size, Content::Layers(layers))
    }

    fn new(size: IVec2, content: Content) -> Result<Self> {
        if size.min_element() < 1 {
            return Err(Error::invalid("the picture has no width or height"));
        }
        Picture::check_size(size.x as u32, size.y as u32)?;
        Ok(Self { origin: IVec2::ZERO, size, omissions: Arc::default(), content })
    }

    /// Whether a file is a PNG or a JPEG.
    pub fn holds_pixels(bytes: &[u8]) -> bool {
        raster::is_png(bytes) || raster::is_jpeg(bytes)
    }

    /// From a PNG or JPEG file. A name such as `quay@2x.png` says that it has twice the pixels.
    pub fn from_pixels(bytes: &[u8], name: &str) -> Result<Self> {
        let (width, height) = raster::size(bytes)?;
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_ascii_lowercase();
        let scale = (2..=4).find(|it| stem.ends_with(&format!("@{it}x"))).unwrap_or(1);
        let size = [width, height].map(|side| side.div_ceil(scale) as i32);
        Self::new(size.into(), Content::Pixels(bytes.into()))
    }

    /// Linked pictures are looked for beside `path` in the sources, and nowhere else.
    pub fn from_svg(text: &str, sources: &Sources, path: &str) -> Result<Self> {
        let fonts = Fonts { sources: sources.clone(), own: OnceLock::new() };
        let (tree, omissions) = links::Loader::new(sources, path, &fonts).load(text)?;
        let size = tree.size().to_int_size();
        let size = [size.width(), size.height()].map(|side| side.min(1 << 30) as i32);
        let art = Self::new(size.into(), Content::Drawing(Arc::new(tree), None))?;
        Ok(Self { omissions: omissions.into(), ..art })
    }

    /// The ids of a drawing's visible elements.
    pub fn ids(&self) -> Vec<&str> {
        fn collect<'a>(group: &'a usvg::Group, ids: &mut Vec<&'a str>) {
            for node in group.children() {
                ids.extend(Some(node.id()).filter(|id| !id.is_empty()));
                if let Node::Group(group) = node {
                    collect(group, ids);
                }
            }
        }
        let mut ids = Vec::new();
        if let Content::Drawing(tree, _) = &self.content {
            collect(tree.root(), &mut ids);
        }
        ids
    }

    /// One element of a drawing, on a picture of the whole drawing's size.
    pub fn element(&self, id: &str) -> Result<Self> {
        match &self.content {
            Content::Drawing(tree, _) if tree.node_by_id(id).is_some() => Ok(Self {
                content: Content::Drawing(tree.clone(), Some(id.into())),
                ..self.clone()
            }),
            Content::Drawing(..) => {
                let help = typed::suggestion(id, self.ids());
                Err(Error::not_found(format!("the drawing shows nothing with the id `{id}`{help}")))
            }
            _ => Err(Error::invalid("only an SVG drawing has elements")),
        }
    }

    /// An element without the empty space around it. Anything else stays as it is.
    #[must_use]
    pub fn cut_out(mut self) -> Self {
        let Content::Drawing(tree, Some(id)) = &self.content else { return self };
        let bounds = tree.node_by_id(id).and_then(|node| match node {
            Node::Group(group) => group.abs_layer_bounding_box().map(|it| it.to_rect()),
            _ => node.abs_stroke_bounding_box(),
        });
        let [left, top, right, bottom] =
            bounds.map_or([0.0; 4], |it| [it.left(), it.top(), it.right(), it.bottom()]);
        let low = IVec2::new(left.floor() as i32, top.floor() as i32);
        let high = IVec2::new(right.ceil() as i32, bottom.ceil() as i32);
        self.origin = low.clamp(IVec2::ZERO, self.size - 1);
        self.size = high.clamp(self.origin + 1, self.size) - self.origin;
        self
    }

    /// Draws it at `scale` times its size.
    pub fn draw(&self, scale: u32) -> Result<Picture> {
        self.draw_at(self.size.x as u32 * scale, self.size.y as u32 * scale)
    }

    /// The pixels that it has to offer at `scale` times its size: a file of pixels is never enlarged.
    pub fn draw_up_to(&self, scale: u32) -> Result<Picture> {
        match &self.content {
            Content::Pixels(bytes) => {
                let picture = raster::decode(bytes)?;
                let (width, height) = (self.size.x as u32 * scale, self.size.y as u32 * scale);
                Ok(if picture.width() > width { picture.resized(width, height) } else { picture })
            }
            Content::Plain(_) => self.draw(1),
            _ => self.draw(scale),
        }
    }

    pub fn draw_at(&self, width: u32, height: u32) -> Result<Picture> {
        Picture::check_size(width, height)?;
        match &self.content {
            Content::Plain(colour) => Ok(Picture::filled(width, height, *colour)),
            Content::Pixels(bytes) => Ok(raster::decode(bytes)?.resized(width, height)),
            _ => {
                let mut pixmap = Pixmap::new(width, height)
                    .ok_or_else(|| Error::invalid("the picture has no width or height"))?;
                self.paint(&mut pixmap)?;
                Ok(Picture::new(width, height, pixmap.data().as_chunks().0.to_vec()))
            }
        }
    }

    /// Draws it over the whole of a pixmap.
    fn paint(&self, pixmap: &mut Pixmap) -> Result<()> {
        let (width, height) = (pixmap.width(), pixmap.height());
        match &self.content {
            Content::Layers(layers) => layers.iter().try_for_each(|it| it.paint(pixmap))?,
            Content::Drawing(tree, id) => {
                let scale = IVec2::new(width as i32, height as i32).as_vec2() / self.size.as_vec2();
                let view = Transform::from_scale(scale.x, scale.y)
                    .pre_translate(-self.origin.x as f32, -self.origin.y as f32);
                match id.as_ref().and_then(|id| tree.node_by_id(id)) {
                    Some(node) => _ = draw_element(node, view, pixmap),
                    None => resvg::render(tree, view, &mut pixmap.as_mut()),
                }
            }
            Content::Pixels(_) | Content::Plain(_) => {
                let picture = self.draw_at(width, height)?;
                if let Some(above) = PixmapRef::from_bytes(picture.bytes(), width, height) {
                    pixmap.draw_pixmap(
                        0,
                        0,
                        above,
                        &Default::default(),
                        Transform::identity(),
                        None,
                    );
                }
            }
        }
        Ok(())
    }
}

/// The text of a drawing. Any other picture is refused as that, and not for its encoding.
fn markup(bytes: &[u8]) -> Result<String> {
    let is_significant = |byte: &&u8| !byte.is_ascii_whitespace() && **byte != 0;
    let body = typed::declared_encoding(bytes).map_or(bytes, |(_, body)| body);
    match body.iter().find(is_significant) {
        Some(b'<') => typed::decode(bytes),
        _ => Err(Error::unsupported("not a PNG, JPEG or SVG picture; save it as PNG")),
    }
}

/// An SVGZ file is a drawing in gzip; any other file is returned as it is.
fn inflated(bytes: Cow<'_, [u8]>) -> Result<Cow<'_, [u8]>> {
    if !bytes.starts_with(b"\x1f\x8b") {
        return Ok(bytes);
    }
    let (mut text, limit) = (Vec::new(), limits::TYPED_FILE_BYTES);
    let read = flate2::bufread::GzDecoder::new(&*bytes).take(limit.most + 1).read_to_end(&mut text);
    limit.check(read.map_err(|cause| Error::invalid(format!("its gzip is damaged: {cause}")))?)?;
    Ok(text.into())
}

/// resvg moves a node to the origin and leaves out its ancestors' transforms; both are undone.
fn draw_element(node: &Node, view: Transform, pixmap: &mut Pixmap) -> Option<()> {
    let ancestors = match node {
        Node::Group(group) => group.abs_transform().pre_concat(group.transform().invert()?),
        _ => node.abs_transform(),
    };
    let bounds = node.abs_layer_bounding_box()?;
    let transform = view.pre_concat(ancestors).pre_translate(bounds.x(), bounds.y());
    resvg::render_node(node, transform, &mut pixmap.as_mut())
}

/// The fonts of the system are never used, so that a drawing looks the same wherever it is built.
struct Fonts {
    sources: Sources,
    own: OnceLock<Vec<OwnFont>>,
}

/// A font file among the sources.
struct OwnFont {
    families: Vec<String>,
    weight: u16,
    is_slanted: bool,
    data: FontData,
}

impl Fonts {
    fn own(&self) -> &[OwnFont] {
        let read = |path: &str| {
            let bytes = self.sources.read(path).ok()?.into_owned();
            let font = swash::FontRef::from_index(&bytes, 0)?;
            let ids = [swash::StringId::Family, swash::StringId::TypographicFamily];
            let families = font.localized_strings().filter(|it| ids.contains(&it.id()));
            Some(OwnFont {
                families: families.map(|it| it.to_string().to_lowercase()).collect(),
                weight: font.attributes().weight().0,
                is_slanted: font.attributes().style() != swash::Style::Normal,
                data: FontData::new(bytes, 0),
            })
        };
        self.own.get_or_init(|| {
            let paths = self.sources.ending(".ttf").chain(self.sources.ending(".otf"));
            std::collections::BTreeSet::from_iter(paths).into_iter().filter_map(read).collect()
        })
    }

    fn nearest(&self, family: &String, wanted: &usvg::Font) -> Option<usize> {
        let is_slanted = wanted.style() != usvg::FontStyle::Normal;
        let members = self.own().iter().enumerate().filter(|(_, it)| it.families.contains(family));
        let distance =
            |it: &OwnFont| (it.is_slanted != is_slanted, it.weight.abs_diff(wanted.weight()));
        members.min_by_key(|(_, it)| distance(it)).map(|(at, _)| at + BUILT_IN_FONTS.len())
    }
}

const BUILT_IN_FONTS: [fn() -> &'static [u8]; 4] =
    [dejavu::sans::regular, dejavu::sans::bold, dejavu::serif::regular, dejavu::sans_mono::regular];

impl usvg::FontResolver for Fonts {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let sans = usize::from(font.weight() >= 600);
        let known = font.families().iter().find_map(|family| match family {
            FontFamily::Serif => Some(2),
            FontFamily::Monospace => Some(3),
            FontFamily::Named(name) => match name.to_lowercase().as_str() {
                "dejavu serif" => Some(2),
                "dejavu sans mono" => Some(3),
                _ => self.nearest(&name.to_lowercase(), font),
            },
            _ => Some(sans),
        });
        Some(FontKey(known.unwrap_or(sans) as u64))
    }

    fn select_fallback(&self, _: char, _: &usvg::Font, used: &[FontKey]) -> Option<FontKey> {
        Some(FontKey(0)).filter(|sans| !used.contains(sans))
    }

    fn load(&self, FontKey(key): FontKey) -> Option<FontData> {
        match (key as usize).checked_sub(BUILT_IN_FONTS.len()) {
            Some(own) => Some(self.own().get(own)?.data.clone()),
            None => Some(FontData::new(BUILT_IN_FONTS[key as usize](), 0)),
        }
    }
}
