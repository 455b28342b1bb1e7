//! The tables against the counts of ScummVM's.

use super::{Table, Tail, of};
use crate::resource::Version;
use std::collections::BTreeSet;

#[test]
fn each_version_has_as_many_opcodes_as_in_scummvm() {
    for (version, expected) in [(Version::V4, 253), (Version::V5, 244), (Version::V6, 160)] {
        let defined = (0..=255).filter(|&opcode| of(version).row(version, opcode).is_some());
        assert_eq!(defined.count(), expected, "{version:?}");
    }
}

#[test]
fn a_name_means_one_row() {
    fn check(table: &Table, version: Version) {
        let mut names = BTreeSet::new();
        for row in table.rows.iter().filter(|row| row.is_in(version)) {
            assert!(names.insert(row.name()), "{} {}", table.form.name, row.name());
            if let Tail::One(sub) | Tail::Many(sub) = row.tail {
                check(sub, version);
            }
        }
    }
    for version in [Version::V4, Version::V5, Version::V6] {
        check(of(version), version);
    }
}
