//! HTTP: listens on loopback, and lets in only the page that it served.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use axum::Router;
use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::{Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::serve::ListenerExt;
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use tokio::task::spawn_blocking;

use super::routes::{OWN_FAULT, Refusal, Reply, Workbench};
use crate::config::catalog::Catalog;
use crate::error::{Error, Problem, Result};

pub(super) const MAX_REQUEST_MIB: usize = 32;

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
        let serve = || {
            listener.set_nonblocking(true)?;
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                // A line of progress is sent at once.
                let listener =
                    tokio::net::TcpListener::from_std(listener)?.tap_io(|it| drop(it.set_nodelay(true)));
                axum::serve(listener, Router::new().fallback(move |request| site.respond(request))).await
            })
        };
        serve().map_err(|source| Error::Io { action: "serve", path: "the page".into(), source })
    }
}

impl Site {
    async fn respond(self: Arc<Self>, request: Request) -> Response {
        let (status, Reply { kind, body }) = match self.reply(request).await {
            Ok(reply) => (StatusCode::OK, reply),
            Err(refusal) => (refusal.status, refusal.reply()),
        };
        let headers = [
            (header::CONTENT_TYPE, kind),
            (header::CONTENT_SECURITY_POLICY, POLICY),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
            (header::REFERRER_POLICY, "same-origin"),
            (header::CACHE_CONTROL, "no-store"),
        ];
        (status, headers, body).into_response()
    }

    async fn reply(&self, request: Request) -> Result<Reply, Refusal> {
        let (route, workbench) = (self.admit(&request)?, self.workbench.clone());
        let replied = match *request.method() {
            Method::GET => spawn_blocking(move || workbench.get(&route)),
            Method::POST => {
                let body =
                    to_bytes(request.into_body(), MAX_REQUEST_MIB << 20).await.map_err(|_| too_large())?;
                spawn_blocking(move || workbench.post(&route, &body))
            }
            _ => {
                return Err(Refusal::new(
                    StatusCode::METHOD_NOT_ALLOWED,
                    "the workbench takes only GET and POST",
                ));
            }
        };
        replied.await.map_err(|_| Refusal::new(StatusCode::INTERNAL_SERVER_ERROR, OWN_FAULT))?
    }

    /// The path after the token. `Host` keeps out a site whose name has been pointed at this machine, and
    /// `Origin` keeps out other pages.
    fn admit(&self, request: &Request) -> Result<String, Refusal> {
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

fn too_large() -> Refusal {
    let cause = format!("the request, with its files, is larger than the limit of {MAX_REQUEST_MIB} MiB");
    Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, cause)
}
