//! The least HTTP/1.1 that talks to Kotra. The client shares its cores with the server and
//! PostgreSQL, so whatever a full library spent would come out of the result.

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;

use crate::support::Server;

pub struct Connection {
    socket: BufReader<TcpStream>,
    buffer: Vec<u8>,
}

impl Connection {
    pub async fn open(server: &Server) -> Connection {
        let socket = TcpStream::connect(server.url.trim_start_matches("http://")).await.unwrap();
        socket.set_nodelay(true).unwrap();
        Connection { socket: BufReader::with_capacity(4096, socket), buffer: Vec::new() }
    }

    /// Sends a request with a fresh idempotency key.
    pub async fn send(&mut self, method: &str, path: &str, token: &str, body: &str) {
        let (key, length) = (rand::random::<u128>(), body.len());
        let request = format!(
            "{method} {path} HTTP/1.1\r\nhost: kotra\r\nauthorization: Bearer {token}\r\nidempotency-key: {key:x}\r\n\
             content-type: application/json\r\ncontent-length: {length}\r\n\r\n{body}"
        );
        self.socket.write_all(request.as_bytes()).await.unwrap();
    }

    /// The body of a successful reply.
    pub async fn call(&mut self, method: &str, path: &str, token: &str, body: &str) -> &[u8] {
        self.send(method, path, token, body).await;
        let succeeded = self.line().await.starts_with("HTTP/1.1 2");
        let mut length = 0;
        while let header = self.line().await
            && !header.is_empty()
        {
            length = header.strip_prefix("content-length: ").map_or(length, |value| value.parse().unwrap());
        }
        self.buffer.resize(length, 0);
        self.socket.read_exact(&mut self.buffer).await.unwrap();
        assert!(succeeded, "{method} {path}: {}", String::from_utf8_lossy(&self.buffer));
        &self.buffer
    }

    /// Reads a stream up to the end of a line that begins with `start`.
    pub async fn skip_past(&mut self, start: &str) {
        while !self.line().await.starts_with(start) {}
    }

    async fn line(&mut self) -> &str {
        self.buffer.clear();
        assert!(self.socket.read_until(b'\n', &mut self.buffer).await.unwrap() > 0, "the server hung up");
        str::from_utf8(&self.buffer).unwrap().trim_end()
    }
}
