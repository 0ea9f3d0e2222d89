//! The committed document is the program's own, and the explorer needs no other server.

use super::document::COMMITTED;
use crate::support::{Server, TestDatabase, kotra};

const HOW_TO_UPDATE: &str = "openapi/openapi.json is out of date; run: cargo run -- openapi > openapi/openapi.json";

#[test]
fn the_committed_document_is_what_the_program_prints() {
    let printed = kotra().arg("openapi").output().unwrap().stdout;
    assert!(printed == COMMITTED.as_bytes(), "{HOW_TO_UPDATE}");
}

#[tokio::test]
async fn the_committed_document_is_what_is_served() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let reply = server.anonymous().get("/openapi.json").await;
    assert_eq!((reply.status, reply.header("content-type")), (200, Some("application/json")));
    assert!(reply.text == COMMITTED, "{HOW_TO_UPDATE}");
}

#[tokio::test]
async fn the_explorer_loads_everything_from_the_server_itself() {
    let database = TestDatabase::new().await;
    let server = Server::start(&database, &[]);
    let browser = server.anonymous();
    let page = browser.get("/docs").await;
    assert_eq!((page.status, page.header("content-type")), (200, Some("text/html")));

    let links = ["src=\"", "href=\""].into_iter().flat_map(|opening| between(&page.text, opening, '"'));
    let links: Vec<_> = links.map(|link| link.trim_start_matches("./")).collect();
    assert!(links.contains(&"swagger-ui-bundle.js") && links.contains(&"swagger-ui.css"), "{links:?}");
    for link in links {
        assert!(!link.contains("//"), "the page loads {link}");
        let file = browser.get(&format!("/docs/{link}")).await;
        assert_eq!(file.status, 200, "{link}");
        if link.ends_with(".css") {
            let mut addresses = between(&file.text, "url(", ')').map(|address| address.trim_matches(['"', '\'']));
            assert!(addresses.all(|address| address.starts_with("data:")), "{link} loads another file");
        }
    }

    let settings = browser.get("/docs/swagger-initializer.js").await.text;
    assert!(settings.contains(r#""url": "/openapi.json""#), "{settings}");
    // Left to itself, Swagger UI sends the document's address to an online validator.
    assert!(settings.contains(r#""validatorUrl": "none""#), "{settings}");
}

fn between<'a>(text: &'a str, opening: &'a str, closing: char) -> impl Iterator<Item = &'a str> {
    text.split(opening).skip(1).filter_map(move |rest| rest.split(closing).next())
}
