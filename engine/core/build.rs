//! Turns on the tests that need other people's files when `WAYFARER_TEST_DATA` names them.

#[allow(clippy::disallowed_methods)]
fn main() {
    println!("cargo::rerun-if-env-changed=WAYFARER_TEST_DATA");
    if std::env::var_os("WAYFARER_TEST_DATA").is_some_and(|folder| !folder.is_empty()) {
        println!("cargo::rustc-cfg=test_data");
    }
}
