//! Reads server-sent events.

use std::time::Duration;

use super::*;

pub struct Stream {
    response: reqwest::Response,
    unread: Vec<u8>,
}

#[derive(Debug)]
pub struct Message {
    pub kind: String,
    pub id: Option<String>,
    pub data: Value,
}

impl Stream {
    /// It accepts gzip as browsers do, since a compressor would hold messages back.
    pub async fn open(client: &Client, path: &str) -> Stream {
        let response = client.request(Method::GET, path).header("accept-encoding", "gzip").send().await.unwrap();
        assert_eq!(response.status(), 200);
        assert_eq!(response.headers()["content-type"], "text/event-stream");
        assert_eq!(response.headers().get("content-encoding"), None);
        Stream { response, unread: Vec::new() }
    }

    /// The next message; `None` once the server has ended the stream.
    pub async fn next(&mut self) -> Option<Message> {
        tokio::time::timeout(Duration::from_secs(60), self.read()).await.expect("gave up waiting for a message")
    }

    async fn read(&mut self) -> Option<Message> {
        loop {
            let Some(end) = self.unread.windows(2).position(|pair| pair == b"\n\n") else {
                self.unread.extend(self.response.chunk().await.unwrap()?);
                continue;
            };
            let block = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
            let field = |name| block.lines().find_map(|line| line.strip_prefix(name)).map(|it| it.trim().to_owned());
            if let Some(data) = field("data:") {
                let data = serde_json::from_str(&data).unwrap();
                return Some(Message { kind: field("event:").unwrap(), id: field("id:"), data });
            }
        }
    }

    /// The next `match` message's Match.
    pub async fn next_match(&mut self) -> Value {
        loop {
            let message = self.next().await.expect("the stream is open");
            if message.kind == "match" {
                assert_eq!(message.id, None);
                return message.data;
            }
        }
    }

    pub async fn until_closed(mut self) -> Vec<Message> {
        let mut messages = Vec::new();
        while let Some(message) = self.next().await {
            messages.push(message);
        }
        messages
    }
}
