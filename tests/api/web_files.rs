//! The web board's files, as the server has them. tests/browser plays on it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::kit::*;

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[tokio::test]
async fn every_file_in_the_folder_is_served_and_listed_for_the_worker_but_the_type_declarations() {
    let world = World::new().await;
    let (visitor, folder) = (world.server.anonymous(), Path::new("src/web"));
    let worker = visitor.get("/service-worker.js").await.text;
    let (build, source) = worker.split_once(";\n").unwrap();
    assert_eq!(source, fs::read_to_string(folder.join("service-worker.js")).unwrap());
    let build: Value = serde_json::from_str(build.strip_prefix("self.BUILD = ").unwrap()).unwrap();

    for file in files_under(folder) {
        let name = file.strip_prefix(folder).unwrap().to_str().unwrap();
        let path = if name == "index.html" { "/".to_owned() } else { format!("/web/{name}") };
        let reply = visitor.request(Method::GET, &path).send().await.unwrap();
        let is_served = !["types.js", "service-worker.js"].contains(&name);
        assert_eq!(list(&build["paths"]).contains(&json!(path)), is_served, "{name}");
        assert_eq!(reply.status(), if is_served { 200 } else { 404 }, "{name}");
        if is_served {
            assert_eq!(reply.headers()["etag"], format!("W/{}", build["version"]));
            assert!(reply.bytes().await.unwrap() == fs::read(&file).unwrap(), "{name}");
        }
    }
}
