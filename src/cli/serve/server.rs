//! Speaks HTTP, and leaves each answer to a function.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;
use std::{io, thread};

use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{CACHE_CONTROL, CONTENT_TYPE, HOST};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Request, Response};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;

/// Accepting fails while the process has too many files open, which passes as connections close.
const PAUSE_AFTER_FAILURE: Duration = Duration::from_millis(50);

pub(super) struct Answer {
    pub status: u16,
    pub media_type: &'static str,
    pub body: Vec<u8>,
}

/// Answers a path as it was sent. It may block.
type Handler = Arc<dyn Fn(&str) -> Answer + Send + Sync>;

/// Serves from other threads until the program ends, and returns the address that it took.
pub(super) fn start(address: SocketAddr, handler: Handler) -> io::Result<SocketAddr> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = runtime.block_on(TcpListener::bind(address))?;
    let address = listener.local_addr()?;
    thread::spawn(move || runtime.block_on(accept(listener, address.ip().is_loopback(), handler)));
    Ok(address)
}

async fn accept(listener: TcpListener, is_private: bool, handler: Handler) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(PAUSE_AFTER_FAILURE).await;
            continue;
        };
        let handler = handler.clone();
        let service = service_fn(move |request| respond(request, is_private, handler.clone()));
        // With a timer, hyper closes a connection that stays silent.
        let mut http = http1::Builder::new();
        tokio::spawn(http.timer(TokioTimer::new()).half_close(true).serve_connection(TokioIo::new(stream), service));
    }
}

async fn respond(request: Request<Incoming>, is_private: bool, handler: Handler) -> io::Result<Response<Full<Bytes>>> {
    let host = request.headers().get(HOST);
    let answer = if is_private && !host.is_none_or(|host| host.to_str().is_ok_and(is_local)) {
        Answer { status: 403, media_type: "text/plain", body: b"Open this site as localhost.".into() }
    } else {
        tokio::task::spawn_blocking(move || handler(request.uri().path())).await?
    };
    let response = Response::builder().status(answer.status).header(CONTENT_TYPE, answer.media_type);
    response.header(CACHE_CONTROL, "no-cache").body(answer.body.into()).map_err(io::Error::other)
}

/// Another site can point a name of its own at this machine, and would then be able to read the GM's edition.
fn is_local(host: &str) -> bool {
    let name = host.rsplit_once(':').filter(|(_, port)| !port.contains(']')).map_or(host, |(name, _)| name);
    name.eq_ignore_ascii_case("localhost") || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
}
