//! A client that sends exactly the bytes it is given, and reads only when asked to.

use std::time::Duration;

use nix::sys::resource::{Resource, getrlimit, setrlimit};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};

use super::{Client, Server};

/// Only keeps a failing test from hanging.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Raw(BufReader<TcpStream>);

impl Raw {
    /// Its receive buffer is small, so a reply that is not read stays with the server.
    pub async fn open(server: &Server) -> Raw {
        Raw::try_open(server).await.unwrap()
    }

    /// A full server closes a connection at once.
    pub async fn try_open(server: &Server) -> std::io::Result<Raw> {
        let socket = TcpSocket::new_v4().unwrap();
        socket.set_recv_buffer_size(4096).unwrap();
        let stream = socket.connect(server.url.trim_start_matches("http://").parse().unwrap()).await?;
        Ok(Raw(BufReader::with_capacity(256, stream)))
    }

    /// Opens a connection and sends `bytes`, or as many as the server takes before it closes the connection.
    pub async fn sending(server: &Server, bytes: impl AsRef<[u8]>) -> Raw {
        let mut raw = Raw::open(server).await;
        raw.send(bytes).await;
        raw
    }

    pub async fn send(&mut self, bytes: impl AsRef<[u8]>) {
        _ = self.0.write_all(bytes.as_ref()).await;
    }

    /// The status of the next reply, skipping whatever is before it; `None` if the connection ends first.
    pub async fn status(&mut self) -> Option<u16> {
        loop {
            let mut line = Vec::new();
            let read = tokio::time::timeout(PATIENCE, self.0.read_until(b'\n', &mut line)).await.unwrap();
            read.ok().filter(|&length| length > 0)?;
            if let Some((_, status)) = String::from_utf8_lossy(&line).split_once("HTTP/1.1 ") {
                return status[..3].parse().ok();
            }
        }
    }

    /// Everything up to the end of the connection.
    pub async fn rest(&mut self) -> String {
        let mut bytes = Vec::new();
        _ = tokio::time::timeout(PATIENCE, self.0.read_to_end(&mut bytes)).await.unwrap();
        String::from_utf8_lossy(&bytes).into_owned()
    }
}

/// The head of a request such as `GET /v1/me`, forwarded for `address`.
pub fn head(request: &str, client: &Client, address: &str, headers: &[&str]) -> String {
    let authorization = client.token.iter().map(|token| format!("authorization: Bearer {token}"));
    let lines = [format!("{request} HTTP/1.1"), "host: kotra".to_owned(), format!("x-forwarded-for: {address}")];
    let lines = lines.into_iter().chain(authorization).chain(headers.iter().map(|&header| header.to_owned()));
    lines.map(|line| line + "\r\n").collect::<String>() + "\r\n"
}

pub fn allow_many_connections() {
    let (_, most_files) = getrlimit(Resource::RLIMIT_NOFILE).unwrap();
    setrlimit(Resource::RLIMIT_NOFILE, most_files.min(100_000), most_files).unwrap();
}

/// A money session of nearly as many events as an import may have. Its record has several megabytes.
pub fn long_match_file() -> String {
    let game = |number: u32| {
        let score = format!("Ann : {}", number - 1);
        format!(
            " Game {number}\n {score:<31}Bo : 0\n{}\n{}\n{}\n{}\n      Wins 1 point\n\n",
            "  1) 31: 8/5 6/5                 31: 8/5 6/5",
            "  2) 42: 8/4 6/4                 42: 8/4 6/4",
            "  3) 61: 13/7 8/7                61: 13/7 8/7",
            "  4)  Doubles => 2                Drops",
        )
    };
    " 0 point match\n\n".to_owned() + &(1..=990).map(game).collect::<String>()
}
