//! The web board's files, embedded in the binary: the page at `/`, and all else under `/web/`.
//!
//! Browsers revalidate every file on each visit, so an upgrade never leaves old and new modules mixed.

use std::sync::LazyLock;

use actix_web::http::header::{self, ETag, EntityTag, IfNoneMatch};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, guard, web};
use sha2::{Digest, Sha256};

/// Nothing inline, nothing from another origin, and no way to turn a string into markup.
const CONTENT_SECURITY_POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

struct File {
    name: &'static str,
    text: &'static str,
}

macro_rules! embed {
    ($($name:literal,)+) => { &[$(File { name: $name, text: include_str!(concat!("../web/", $name)) }),+] };
}

const FILES: &[File] = embed![
    "index.html",
    "board/board.js",
    "board/checkers.js",
    "board/dice.js",
    "board/geometry.js",
    "board/gestures.js",
    "board/motion.js",
    "board/surface.js",
    "core/api.js",
    "core/dom.js",
    "core/i18n.js",
    "core/inbox.js",
    "core/notices.js",
    "core/session.js",
    "core/storage.js",
    "core/stream.js",
    "core/variants.js",
    "core/widgets.js",
    "css/base.css",
    "css/board.css",
    "css/match.css",
    "css/pages.css",
    "css/widgets.css",
    "icon.svg",
    "main.js",
    "match/clock.js",
    "match/controls.js",
    "match/draft.js",
    "match/fairness.js",
    "match/hints.js",
    "match/invitation.js",
    "match/live.js",
    "match/log.js",
    "match/menu.js",
    "match/page.js",
    "match/record.js",
    "match/replay.js",
    "match/sha256.js",
    "match/table.js",
    "match/words.js",
    "pages/account.js",
    "pages/charts.js",
    "pages/history.js",
    "pages/home.js",
    "pages/match-list.js",
    "pages/new-match.js",
    "pages/preferences.js",
    "pages/rules.js",
    "pages/stats.js",
    "text/en.js",
    "text/ru.js",
    "text/rules.js",
];

/// One tag serves for all the files. It is weak because they may be sent compressed.
static VERSION: LazyLock<EntityTag> = LazyLock::new(|| {
    let digest = FILES.iter().fold(Sha256::new(), |hash, file| hash.chain_update(file.text)).finalize();
    EntityTag::new_weak(hex::encode(&digest[..12]))
});

pub(super) fn register(config: &mut web::ServiceConfig) {
    for file in FILES {
        let path = if file.name == "index.html" { "/".to_owned() } else { format!("/web/{}", file.name) };
        let reads = guard::Any(guard::Get()).or(guard::Head());
        config.service(web::resource(path).guard(reads).to(async |request: HttpRequest| file.serve(&request)));
    }
}

impl File {
    fn serve(&self, request: &HttpRequest) -> HttpResponse {
        let unchanged = match request.get_header() {
            Some(IfNoneMatch::Items(tags)) => tags.iter().any(|tag| tag.weak_eq(&VERSION)),
            Some(IfNoneMatch::Any) => true,
            None => false,
        };
        let mut response = if unchanged { HttpResponse::NotModified() } else { HttpResponse::Ok() };
        response
            .insert_header(ETag(VERSION.clone()))
            .insert_header((header::CACHE_CONTROL, "no-cache"))
            .insert_header((header::CONTENT_SECURITY_POLICY, CONTENT_SECURITY_POLICY))
            .insert_header((header::REFERRER_POLICY, "no-referrer"));
        if unchanged { response.finish() } else { response.content_type(self.content_type()).body(self.text) }
    }

    fn content_type(&self) -> &'static str {
        match self.name.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("css") => "text/css; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/javascript; charset=utf-8",
        }
    }
}
