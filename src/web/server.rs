//! HTTP: listens on loopback, and lets in only the page that it served.

use std::convert::Infallible;
use std::io::{self, Read};
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use touche::{Body, HttpBody, Method, Request, Response, StatusCode, header};

use super::routes::{Content, Refusal, Reply, Workbench};
use crate::config::catalog::Catalog;
use crate::error::{Error, Problem, Result};

pub(super) const MAX_REQUEST_MIB: u64 = 32;
const MAX_CONNECTIONS: usize = 32;
/// A connection that is silent for this long is closed.
const PATIENCE: Duration = Duration::from_secs(10);

/// The page can reach nothing but this server, and no other page can frame it. Charts style their own parts.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; connect-src 'self'; \
    img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(crate) struct Server {
    listener: TcpListener,
    site: Arc<Site>,
}

struct Site {
    port: u16,
    /// The first part of every path.
    token: String,
    workbench: Arc<Workbench>,
}

impl Server {
    /// `rules` are opened in the page, with every file that they name. Port 0 is any free one.
    pub(crate) fn bind(
        catalog: &'static Catalog,
        rules: Option<&str>,
        port: u16,
        threads: Option<usize>,
    ) -> Result<Self> {
        let workbench = Arc::new(Workbench::new(catalog, rules, threads)?);
        let refused = |source| Error::Io { action: "listen on", path: format!("port {port}").into(), source };
        let listener =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
                io::ErrorKind::AddrInUse => Problem::new(format!(
                    "port {port} is in use, perhaps by another `towerlab serve`"
                ))
                .fix("Stop that program, or name another port with --port. --port 0 takes any free one.")
                .into(),
                _ => refused(error),
            })?;
        let (port, mut secret) = (listener.local_addr().map_err(refused)?.port(), [0; 18]);
        getrandom::fill(&mut secret).map_err(|error| refused(io::Error::other(error.to_string())))?;
        let token = BASE64_URL_SAFE_NO_PAD.encode(secret);
        Ok(Self { listener, site: Arc::new(Site { port, token, workbench }) })
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.site.port, self.site.token)
    }

    /// Answers requests until the process ends.
    pub(crate) fn run(self) -> Result<()> {
        let Self { listener, site } = self;
        touche::Server::builder()
            .max_threads(MAX_CONNECTIONS)
            .read_timeout(PATIENCE)
            .nodelay(true)
            .from_connections(listener.incoming().flatten())
            .serve(move |request| Ok::<_, Infallible>(site.respond(request)))
            .map_err(|source| Error::Io { action: "serve", path: "the page".into(), source })
    }
}

impl Site {
    fn respond(&self, request: Request<Body>) -> Response<Body> {
        let (status, Reply { kind, content }) = match self.reply(request) {
            Ok(reply) => (StatusCode::OK, reply),
            Err(refusal) => (refusal.status, refusal.reply()),
        };
        let body = match content {
            Content::Whole(bytes) => Body::from(bytes),
            Content::Lines(lines) => Body::from_iter(lines),
        };
        Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, kind)
            .header(header::CONTENT_SECURITY_POLICY, POLICY)
            .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
            .header(header::REFERRER_POLICY, "same-origin")
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::CONNECTION, "close")
            .body(body)
            .expect("the headers are legal")
    }

    fn reply(&self, request: Request<Body>) -> Result<Reply, Refusal> {
        let route = self.admit(&request)?;
        match *request.method() {
            Method::GET => self.workbench.get(&route),
            Method::POST => self.workbench.post(&route, &read(request.into_body())?),
            _ => Err(Refusal::new(StatusCode::METHOD_NOT_ALLOWED, "the workbench takes only GET and POST")),
        }
    }

    /// The path after the token. `Host` keeps out a site whose name has been pointed at this machine, and
    /// `Origin` keeps out other pages.
    fn admit(&self, request: &Request<Body>) -> Result<String, Refusal> {
        let text = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
        let host = text(header::HOST).unwrap_or_default();
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        let is_local = ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string();
        if !is_local || text(header::ORIGIN).is_some_and(|origin| origin != format!("http://{host}")) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "only the workbench's own page may ask this"));
        }
        match request.uri().path().trim_start_matches('/').split_once('/') {
            Some((token, route)) if is_same_secret(token, &self.token) => Ok(route.to_owned()),
            _ => Err(Refusal::new(
                StatusCode::FORBIDDEN,
                "this address is incomplete or out of date. Open the whole one that `towerlab serve` printed; your work will be there",
            )),
        }
    }
}

/// Takes as long wherever they differ.
fn is_same_secret(given: &str, secret: &str) -> bool {
    given.len() == secret.len() && given.bytes().zip(secret.bytes()).fold(0, |all, (a, b)| all | (a ^ b)) == 0
}

fn read(body: Body) -> Result<Vec<u8>, Refusal> {
    let Some(length) = body.len() else {
        return Err(Refusal::new(StatusCode::LENGTH_REQUIRED, "a request must say how long it is"));
    };
    if length > MAX_REQUEST_MIB << 20 {
        let cause = format!("the request, with its files, is larger than the limit of {MAX_REQUEST_MIB} MiB");
        return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause));
    }
    let mut bytes = Vec::new();
    body.into_reader().read_to_end(&mut bytes).map_err(Refusal::unreadable)?;
    Ok(bytes)
}
