//! Telling what one file is, and converting it in memory.

use super::kit::Kit;
use super::{Item, Options, figure, mesh, split_folder, stem};
use crate::quiz;
use wayfarer_core::audio::Sound;
use wayfarer_core::gfx::{Alpha, Picture};
use wayfarer_core::vfs::{File, Format, Srf, name};
use wayfarer_core::video::Video;
use wayfarer_core::{Error, Result};
use wayfarer_stark::format::asset::biff::{Biff, Payload};
use wayfarer_stark::format::asset::xmg::Colours;
use wayfarer_stark::format::asset::{Animation, Dds, Model, Prop, TextureSet, Xmg, iss};
use wayfarer_stark::format::xrc::{self, Xrc};

/// Files, each with what takes the place of the source's extension in its name.
type Files = Vec<(String, Vec<u8>)>;

pub enum Converted {
    Files(Files),
    Archive(File),
    Quiz(Srf),
    Video(Box<Video>),
    /// To be copied, as the options ask.
    Kept(File),
    /// To be copied, since it is of no kind that is converted.
    Unknown(File),
    Failed(Error, Option<File>),
}

pub fn convert(item: &Item, kit: &Kit, options: Options) -> Converted {
    match item.open() {
        Ok(file) => convert_file(item, file.clone(), kit, options)
            .unwrap_or_else(|error| Converted::Failed(error, Some(file))),
        Err(error) => Converted::Failed(error, None),
    }
}

fn convert_file(item: &Item, file: File, kit: &Kit, options: Options) -> Result<Converted> {
    let own = split_folder(item.name()).1;
    if Format::of(&file) == Some(Format::Srf) && !options.raw {
        return Srf::open(file).map(Converted::Quiz);
    }
    if Format::of(&file).is_some() && !is_vpk_chunk(own) {
        let nested = matches!(item, Item::Member(_));
        return Ok(if options.raw && nested {
            Converted::Kept(file)
        } else {
            Converted::Archive(file)
        });
    }
    if options.raw {
        return Ok(Converted::Unknown(file));
    }
    let (head, extension) = (file.head(4)?, own[stem(own).len()..].to_ascii_lowercase());
    if Video::recognises(&head) || matches!(&extension[..], b".sss" | b".bbb" | b".smk" | b".bik") {
        return Ok(match &extension[..] {
            _ if options.keep_videos => Converted::Kept(file),
            // Only Stark gives a colour the meaning of transparency.
            b".sss" => Converted::Video(Video::open_keyed(file)?.into()),
            _ => Converted::Video(Video::open(file)?.into()),
        });
    }

    let title = name::display(stem(own));
    let one = |ending: &str, bytes: Vec<u8>| Ok(vec![(ending.to_owned(), bytes)]);
    let conversion: &dyn Fn(&[u8]) -> Result<Files> = match (&extension[..], &head[..]) {
        (b".xmg", _) => &|bytes| one(".png", png(&Xmg::decode(bytes, Colours::default())?)?),
        (b".dds", _) => &|bytes| one(".png", png(&Dds::read(bytes)?.levels[0])?),
        (b".iss" | b".isn" | b".ssn" | b".sn" | b".ovs" | b".ogg", _) => {
            &|bytes| one(".wav", wav(&iss::sound(bytes)?)?)
        }
        (b".xrc", _) => &|bytes| {
            let code_page = options.code_page.unwrap_or_default();
            let text = xrc::text::write(&Xrc::read(bytes)?, level_of(file.name()), code_page);
            one(".txt", text.into_bytes())
        },
        (b".cir", _) => &|bytes| {
            let model = Model::read(bytes)?;
            one(".glb", figure::model(&title, &model, &kit.animations(own), &kit.textures(own))?)
        },
        (b".ani", _) => &|bytes| {
            let animation = Animation::read(bytes)?;
            if kit.is_used(own) {
                Ok(Vec::new())
            } else {
                one(".glb", figure::animation(&title, &animation)?)
            }
        },
        (b".tm", _) | (_, b"BIFF") => &|bytes| {
            if Biff::read(bytes)?.into_payloads().any(|it| matches!(it, Payload::Geometry(_))) {
                return one(".glb", mesh::prop(&title, &Prop::read(bytes)?, &kit.textures(own))?);
            }
            let set = TextureSet::read(bytes)?;
            let texture = |(name, levels): (&str, Vec<Picture>)| {
                let name = String::from_utf8_lossy(stem(name.as_bytes()));
                Ok((format!("/{name}.png"), png(&levels[0])?))
            };
            set.pictures().map(texture).collect()
        },
        _ => match quiz::extract::recognise(&file.head(8)?) {
            Some(tag) => &move |bytes| quiz::extract::loose(tag, bytes, &options.quiz),
            None => return Ok(Converted::Unknown(file)),
        },
    };
    conversion(&file.read_all()?).map(Converted::Files).map_err(|error| error.within(file.name()))
}

/// The level of a location's tree, from the folders in the name of its file.
fn level_of(file: &str) -> Option<u16> {
    let folder = file.rsplit(['/', '\\']).nth(2)?;
    u16::from_str_radix(folder.rsplit(':').next()?, 16).ok()
}

/// Such as `pak01_007.vpk`, which holds data for `pak01_dir.vpk` and has no directory.
fn is_vpk_chunk(name: &[u8]) -> bool {
    let numbered = |stem: &[u8]| matches!(stem, [.., b'_', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9']);
    name::strip_suffix(name, ".vpk").is_some_and(numbered)
}

fn png(picture: &Picture) -> Result<Vec<u8>> {
    picture.to_png(Alpha::Straight)
}

/// A WAV file of 16-bit samples.
pub fn wav(sound: &Sound) -> Result<Vec<u8>> {
    let samples = sound.samples()?;
    let format = hound::WavSpec {
        channels: sound.channels() as u16,
        sample_rate: sound.rate(),
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut file = std::io::Cursor::new(Vec::new());
    let mut write = || {
        let mut writer = hound::WavWriter::new(&mut file, format)?;
        let mut block = writer.get_i16_writer(samples.len() as u32);
        samples.iter().for_each(|&sample| block.write_sample(sample));
        block.flush()?;
        writer.finalize()
    };
    write().map_err(|cause| Error::invalid(format!("cannot make a WAV file: {cause}")))?;
    Ok(file.into_inner())
}
