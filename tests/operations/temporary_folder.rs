//! Batches of imports wait in a temporary folder.

use crate::cluster::assert_says;
use crate::support::kotra;

#[test]
fn a_server_that_cannot_write_to_it_says_so_and_does_not_start() {
    let mut server = kotra();
    server.env("TMPDIR", "/no/such/folder").args(["--database-url", "postgres://127.0.0.1:1/kotra"]);
    let output = server.output().unwrap();
    assert!(!output.status.success());
    assert_says(&String::from_utf8_lossy(&output.stderr), "cannot write to /no/such/folder");
}
