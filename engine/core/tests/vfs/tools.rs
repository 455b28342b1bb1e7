//! Archives as other programs write them. `made-by-tools.zip` holds the same three files as packed
//! by Info-ZIP 3.0, 7-Zip and genisoimage.

use wayfarer_core::vfs::{Archive, File, Format};

fn archive(name: &str) -> Archive {
    let all = File::from_bytes("tools", include_bytes!("made-by-tools.zip").into());
    Archive::open(Archive::open(all).unwrap().open_member(name).unwrap().unwrap()).unwrap()
}

fn numbers() -> Vec<u8> {
    (1..=3000).flat_map(|number| format!("{number}\n").into_bytes()).collect()
}

fn names(archive: &Archive) -> Vec<String> {
    let names = archive.members().map(|it| String::from_utf8_lossy(it.name()).into_owned());
    let mut names: Vec<_> = names.collect();
    names.sort();
    names
}

#[test]
fn every_usual_kind_of_zip_and_a_joliet_disc_read_alike() {
    for name in ["zip64.zip", "bzip2.zip", "deflate64.zip", "joliet.iso"] {
        let archive = archive(name);
        assert_eq!(names(&archive), ["NOEXT", "Sub Folder/A longer name.text", "numbers.txt"]);
        assert_eq!(archive.read_member("numbers.txt").unwrap(), numbers(), "{name}");
        assert!(archive.members().all(|member| member.verify().is_ok()), "{name}");
    }
    assert_eq!(archive("streamed.zip").read_member("-").unwrap(), numbers());
}

#[test]
fn a_disc_without_joliet_has_its_short_names_without_versions() {
    let disc = archive("plain.iso");
    assert_eq!(disc.format(), Format::Iso);
    assert_eq!(names(&disc), ["NOEXT", "NUMBERS.TXT", "SUB_FOLD/A_LONGER.TEX"]);
    assert_eq!(disc.read_member("numbers.txt").unwrap(), numbers());
}

#[test]
fn a_method_that_we_lack_is_named_with_what_to_do() {
    let error = archive("ppmd.zip").read_member("numbers.txt").unwrap_err().to_string();
    assert!(error.ends_with("with PPMd, which is not supported; unpack the ZIP first"), "{error}");
}
