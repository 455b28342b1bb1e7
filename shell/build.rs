//! Turns on the tests that need other people's files, where the environment names them.

fn main() {
    for (variable, cfg) in
        [("WAYFARER_TEST_DATA", "test_data"), ("WAYFARER_TEST_GAMES", "test_games")]
    {
        println!("cargo::rerun-if-env-changed={variable}");
        if std::env::var_os(variable).is_some_and(|folder| !folder.is_empty()) {
            println!("cargo::rustc-cfg={cfg}");
        }
    }
}
