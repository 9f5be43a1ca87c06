//! Accepts connections, each with a handshake of its own, so that a silent visitor holds nobody up.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::Listener;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::{TlsAcceptor, server::TlsStream};

const PATIENCE: Duration = Duration::from_secs(10);
/// The first byte of every TLS connection.
const HANDSHAKE: u8 = 0x16;
/// For whoever types the address without its scheme.
const TO_HTTPS: &str = "HTTP/1.1 400 Bad Request\r\nContent-Type: text/html\r\nConnection: close\r\n\r\n\
    <p>This Skidpad speaks HTTPS. Begin its address with https://\
    <script>location.replace(location.href.replace('http:', 'https:'))</script>\n";

pub struct Secured {
    ready: mpsc::Receiver<(TlsStream<TcpStream>, SocketAddr)>,
    address: SocketAddr,
}

impl Secured {
    pub fn new(mut listener: TcpListener, config: Arc<ServerConfig>) -> io::Result<Self> {
        let (address, (sender, ready)) = (listener.local_addr()?, mpsc::channel(64));
        tokio::spawn(async move {
            loop {
                let (stream, from) = Listener::accept(&mut listener).await;
                let (acceptor, sender) = (TlsAcceptor::from(Arc::clone(&config)), sender.clone());
                tokio::spawn(async move {
                    if let Ok(Ok(stream)) = tokio::time::timeout(PATIENCE, shake_hands(acceptor, stream)).await {
                        _ = sender.send((stream, from)).await;
                    }
                });
            }
        });
        Ok(Self { ready, address })
    }
}

async fn shake_hands(acceptor: TlsAcceptor, mut stream: TcpStream) -> io::Result<TlsStream<TcpStream>> {
    stream.set_nodelay(true)?;
    let mut first = [0];
    if stream.peek(&mut first).await? == 0 || first == [HANDSHAKE] {
        return acceptor.accept(stream).await;
    }
    stream.write_all(TO_HTTPS.as_bytes()).await?;
    stream.shutdown().await?;
    // Closing with the request unread would reset the connection, and lose the answer.
    while stream.read(&mut [0; 1024]).await? > 0 {}
    Err(io::ErrorKind::InvalidData.into())
}

impl Listener for Secured {
    type Io = TlsStream<TcpStream>;
    type Addr = SocketAddr;

    async fn accept(&mut self) -> (Self::Io, SocketAddr) {
        match self.ready.recv().await {
            Some(ready) => ready,
            None => std::future::pending().await,
        }
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}
