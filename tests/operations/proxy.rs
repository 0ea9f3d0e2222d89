//! A TCP proxy in front of a test's own PostgreSQL, whose link can be made to fail.
//!
//! It has a thread of its own, so it keeps working while a test blocks on a process.

use std::io;
use std::path::PathBuf;

use reqwest::Url;
use sqlx::postgres::PgConnectOptions;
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

/// Where PostgreSQL listens.
#[derive(Clone)]
enum Address {
    Socket(PathBuf),
    Tcp(String),
}

/// Ends when dropped.
pub struct Proxy {
    pub url: String,
    link: watch::Sender<Link>,
    postgres: watch::Sender<Address>,
}

impl Proxy {
    pub fn to(socket: PathBuf) -> Proxy {
        Proxy::start(Address::Socket(socket), "postgres://kotra@localhost/kotra?sslmode=disable".parse().unwrap())
    }

    pub fn in_front_of(url: &str) -> Proxy {
        let options: PgConnectOptions = url.parse().unwrap();
        let postgres = match options.get_socket() {
            Some(folder) => Address::Socket(folder.join(format!(".s.PGSQL.{}", options.get_port()))),
            None => Address::Tcp(format!("{}:{}", options.get_host(), options.get_port())),
        };
        Proxy::start(postgres, url.parse().unwrap())
    }

    fn start(postgres: Address, mut url: Url) -> Proxy {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let own = listener.local_addr().unwrap();
        url.set_ip_host(own.ip()).and(url.set_port(Some(own.port()))).unwrap();
        let proxy =
            Proxy { url: url.into(), link: watch::Sender::new(Link::Up), postgres: watch::Sender::new(postgres) };
        let accepting = accept(listener, proxy.postgres.subscribe(), proxy.link.subscribe());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build().unwrap();
        std::thread::spawn(move || runtime.block_on(accepting));
        proxy
    }

    pub fn set(&self, link: Link) {
        self.link.send_replace(link);
    }

    /// Sends new connections elsewhere. Those that are open stay where they are, as when a name is repointed.
    pub fn switch_to(&self, socket: PathBuf) {
        self.postgres.send_replace(Address::Socket(socket));
    }
}

async fn accept(listener: std::net::TcpListener, postgres: watch::Receiver<Address>, mut link: watch::Receiver<Link>) {
    let listener = TcpListener::from_std(listener).unwrap();
    loop {
        let client = tokio::select! {
            accepted = listener.accept() => accepted.unwrap().0,
            _dropped = link.wait_for(|_| false) => return,
        };
        tokio::spawn(connect(client, postgres.borrow().clone(), link.clone()));
    }
}

async fn connect(client: TcpStream, postgres: Address, link: watch::Receiver<Link>) -> io::Result<()> {
    client.set_nodelay(true)?;
    match postgres {
        Address::Socket(path) => join(client, UnixStream::connect(path).await?, link).await,
        Address::Tcp(address) => {
            let postgres = TcpStream::connect(address).await?;
            postgres.set_nodelay(true)?;
            join(client, postgres, link).await
        }
    }
}

async fn join(
    mut client: TcpStream,
    postgres: impl AsyncRead + AsyncWrite,
    mut link: watch::Receiver<Link>,
) -> io::Result<()> {
    let ((from_client, to_client), (from_postgres, to_postgres)) = (client.split(), tokio::io::split(postgres));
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
