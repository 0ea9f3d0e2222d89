//! Cargo notices a change to a file that is embedded, but not a new file in a folder that is.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
    println!("cargo::rerun-if-changed=src/web");
}
