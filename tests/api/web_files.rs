//! The web board's files, as the server has them. tests/browser plays on it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::kit::*;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[tokio::test]
async fn every_file_in_the_folder_is_served_but_the_type_declarations() {
    let world = World::new().await;
    let (visitor, folder) = (world.server.anonymous(), Path::new("src/web"));
    for file in files_under(folder) {
        let name = file.strip_prefix(folder).unwrap().to_str().unwrap();
        let reply = visitor.get(&if name == "index.html" { "/".to_owned() } else { format!("/web/{name}") }).await;
        if name == "types.js" {
            reply.expect(404);
        } else {
            assert_eq!((reply.status, reply.text), (200, fs::read_to_string(&file).unwrap()), "{name}");
        }
    }
}
