//! A TCP proxy in front of a test's own PostgreSQL, whose link can be made to fail.
//!
//! It has a thread of its own, so it keeps working while a test blocks on a process.

use std::io;
use std::path::PathBuf;

use tokio::io::{AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream, UnixStream};
use tokio::sync::watch;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Up,
    /// Connections are closed, and so is each new one.
    Cut,
    /// Connections stay open, and what is sent on them is held back.
    Stalled,
    /// Statements reach PostgreSQL, and its answers are held back.
    OneWay,
}

/// Ends when dropped.
pub struct Proxy {
    pub url: String,
    link: watch::Sender<Link>,
}

impl Proxy {
    pub fn to(socket: PathBuf) -> Proxy {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let url = format!("postgres://kotra@{}/kotra?sslmode=disable", listener.local_addr().unwrap());
        let (link, watched) = watch::channel(Link::Up);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
        std::thread::spawn(move || runtime.block_on(accept(listener, socket, watched)));
        Proxy { url, link }
    }

    pub fn set(&self, link: Link) {
        self.link.send_replace(link);
    }
}

async fn accept(listener: std::net::TcpListener, socket: PathBuf, mut link: watch::Receiver<Link>) {
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        let client = tokio::select! {
            accepted = listener.accept() => accepted.unwrap().0,
            _dropped = link.wait_for(|_| false) => return,
        };
        tokio::spawn(connect(client, socket.clone(), link.clone()));
    }
}

async fn connect(mut client: TcpStream, socket: PathBuf, mut link: watch::Receiver<Link>) -> io::Result<()> {
    client.set_nodelay(true)?;
    let mut postgres = UnixStream::connect(socket).await?;
    let ((from_client, to_client), (from_postgres, to_postgres)) = (client.split(), postgres.split());
    let statements = relay(from_client, to_postgres, link.clone(), &[Link::Up, Link::OneWay]);
    let answers = relay(from_postgres, to_client, link.clone(), &[Link::Up]);
    tokio::select! {
        ended = statements => ended,
        ended = answers => ended,
        _ = link.wait_for(|link| *link == Link::Cut) => Ok(()),
    }
}

async fn relay(
    mut from: impl AsyncRead + Unpin,
    mut to: impl AsyncWrite + Unpin,
    mut link: watch::Receiver<Link>,
    passes: &[Link],
) -> io::Result<()> {
    let mut buffer = vec![0; 16 * 1024];
    loop {
        let length = from.read(&mut buffer).await?;
        // A stalled link holds back the news that one end has hung up, too.
        if link.wait_for(|link| passes.contains(link)).await.is_err() || length == 0 {
            return Ok(());
        }
        to.write_all(&buffer[..length]).await?;
    }
}
