//! The web board's files, embedded in the binary: the page at `/`, its service worker beside it, and all else
//! under `/web/`.
//!
//! A browser revalidates every file, or has the worker's copy of them all, so old and new modules are never mixed.

use std::sync::LazyLock;

use actix_web::http::header::{self, ETag, EntityTag};
use actix_web::web::Bytes;
use actix_web::{HttpRequest, HttpResponse, guard, web};
use include_dir::{Dir, include_dir};
use serde_json::json;
use sha2::{Digest, Sha256};

use super::request::has_current_copy;

/// Nothing inline, nothing from another origin, and no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types service-worker";

/// Every file in the folder. The build script watches it, so that a new file is noticed too.
static FOLDER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/web");

/// It only declares types, for the type checker.
const NOT_SERVED: &str = "types.js";

/// A worker serves only the pages at or under its own place.
const WORKER: &str = "service-worker.js";

static FILES: LazyLock<Vec<File>> = LazyLock::new(|| files_under(&FOLDER));

struct File {
    name: &'static str,
    content_type: &'static str,
    bytes: &'static [u8],
}

fn files_under(folder: &'static Dir) -> Vec<File> {
    let here = folder.files().filter_map(|file| {
        let name = file.path().to_str().filter(|name| *name != NOT_SERVED)?;
        Some(File { name, content_type: content_type(name)?, bytes: file.contents() })
    });
    here.chain(folder.dirs().flat_map(files_under)).collect()
}

/// A file of any other type, such as an editor's backup, is not served.
fn content_type(name: &str) -> Option<&'static str> {
    match name.rsplit_once('.')?.1 {
        "html" => Some("text/html; charset=utf-8"),
        "css" => Some("text/css; charset=utf-8"),
        "js" => Some("text/javascript; charset=utf-8"),
        "svg" => Some("image/svg+xml"),
        "png" => Some("image/png"),
        "webmanifest" => Some("application/manifest+json"),
        _ => None,
    }
}

/// One tag serves for all the files. It is weak because they may be sent compressed.
static VERSION: LazyLock<EntityTag> = LazyLock::new(|| {
    let digest = FILES.iter().fold(Sha256::new(), |hash, file| hash.chain_update(file.bytes)).finalize();
    EntityTag::new_weak(hex::encode(&digest[..12]))
});

/// What the worker is to keep. It goes before the worker's source, so a change to any file makes browsers install anew.
static BUILD: LazyLock<String> = LazyLock::new(|| {
    let paths: Vec<String> = FILES.iter().filter(|file| file.name != WORKER).map(File::path).collect();
    format!("self.BUILD = {};\n", json!({ "version": VERSION.tag(), "paths": paths }))
});

pub(super) fn register(config: &mut web::ServiceConfig) {
    for file in FILES.iter() {
        let reads = guard::Any(guard::Get()).or(guard::Head());
        config.service(web::resource(file.path()).guard(reads).to(async |request: HttpRequest| file.serve(&request)));
    }
}

impl File {
    fn path(&self) -> String {
        match self.name {
            "index.html" => "/".to_owned(),
            WORKER => format!("/{WORKER}"),
            name => format!("/web/{name}"),
        }
    }

    fn body(&self) -> Bytes {
        if self.name == WORKER { [BUILD.as_bytes(), self.bytes].concat().into() } else { self.bytes.into() }
    }

    fn serve(&self, request: &HttpRequest) -> HttpResponse {
        let unchanged = has_current_copy(request, &VERSION);
        let mut response = if unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
        response
            .insert_header(ETag(VERSION.clone()))
            .insert_header((header::CACHE_CONTROL, "no-cache"))
            .insert_header((header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY))
            .insert_header((header::REFERRER_POLICY, "no-referrer"));
        if unchanged { response.finish() } else { response.content_type(self.content_type).body(self.body()) }
    }
}
