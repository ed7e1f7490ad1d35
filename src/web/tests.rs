//! The guards and the limits, against a server that each test starts on a free port of loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::queue::MAX_QUEUED;
use super::server::{MAX_REQUEST_MIB, Server};
use crate::CATALOG;
use crate::config::catalog::Catalog;

pub(crate) struct Client {
    host: String,
    token: String,
}

struct Response {
    status: u16,
    rest: BufReader<TcpStream>,
}

impl Response {
    fn text(mut self) -> String {
        let mut text = String::new();
        self.rest.read_to_string(&mut text).unwrap();
        text
    }

    /// The next line that is a JSON object and has one of these fields.
    fn event(&mut self, fields: &[&str]) -> Value {
        let lines = self.rest.by_ref().lines().map(Result::unwrap).filter(|line| line.starts_with('{'));
        let mut events = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
        events.find(|event| fields.iter().any(|field| event.get(field).is_some())).unwrap()
    }
}

const END: &[&str] = &["done", "problems"];

fn comparison(game: &str, with: &str, games: u64) -> Value {
    json!({
        "question": {"compare": {"explain": false, "across": []}},
        "rules": {"names": [game], "with": [with]},
        "length": {"games": games},
    })
}

/// It would take hours.
fn endless() -> Value {
    json!({"rules": {"names": ["tower-fall"], "strategy": "steady"}, "length": {"games": 5_000_000_000_u64}})
}

fn brief() -> Value {
    json!({"rules": {"names": ["ice-lich"], "strategy": "steady"}, "length": {"games": 100}})
}

impl Client {
    pub(crate) fn of(catalog: &'static Catalog) -> Self {
        let server = Server::bind(catalog, None, 0, Some(1)).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run());
        let parts: Vec<&str> = address.split('/').collect();
        Self { host: parts[2].to_owned(), token: parts[3].to_owned() }
    }

    /// `head` is the first line and any headers.
    fn send(&self, head: &str, body: &[u8]) -> Response {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream
            .write_all(
                &[
                    format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len())
                        .as_bytes(),
                    body,
                ]
                .concat(),
            )
            .unwrap();
        let (mut rest, mut line) = (BufReader::new(stream), String::new());
        rest.read_line(&mut line).unwrap();
        Response { status: line.split(' ').nth(1).unwrap().parse().unwrap(), rest }
    }

    fn head(&self, method: &str, route: &str) -> String {
        format!("{method} /{}/{route} HTTP/1.1\r\nHost: {}", self.token, self.host)
    }

    fn post(&self, route: &str, request: &Value, asker: &str) -> Response {
        self.send(
            &self.head("POST", route),
            json!({"request": request, "asker": asker}).to_string().as_bytes(),
        )
    }

    pub(crate) fn json(&self, route: &str, request: &Value) -> Value {
        serde_json::from_str(self.post(route, request, "").text().split_once("\r\n\r\n").unwrap().1).unwrap()
    }

    /// The last event of a live comparison.
    pub(crate) fn glance(&self, game: &str, with: &str, games: u64) -> Value {
        self.post("live", &comparison(game, with, games), "").event(END)
    }
}

#[test]
fn every_request_needs_the_token_the_host_and_no_other_origin() {
    let client = Client::of(&CATALOG);
    let Client { host, token } = &client;
    assert!(host.starts_with("127.0.0.1:") && token.len() >= 24 && *token != Client::of(&CATALOG).token);
    let (port, body) = (host.split_once(':').unwrap().1, json!({"request": brief()}).to_string());
    for (method, route) in
        [("GET", ""), ("GET", "main.js"), ("GET", "start"), ("POST", "form"), ("POST", "live")]
    {
        let status = |token: &str, headers: &str| {
            let body = if method == "POST" { body.as_bytes() } else { &[] };
            client.send(&format!("{method} /{token}/{route} HTTP/1.1\r\n{headers}"), body).status
        };
        let own = format!("Host: {host}");
        assert_eq!(status(token, &format!("{own}\r\nOrigin: http://{host}")), 200, "{route}");
        assert_eq!(status(token, &format!("Host: localhost:{port}")), 200, "{route}");
        for wrong in ["", &token[1..], &"A".repeat(token.len())] {
            assert_eq!(status(wrong, &own), 403, "{route}");
        }
        for headers in [
            "Accept: */*".to_owned(),
            format!("Host: other.test:{port}"),
            format!("Host: localhost.other.test:{port}"),
            format!("{own}\r\nOrigin: http://other.test"),
            format!("{own}\r\nOrigin: http://127.0.0.1:1"),
            format!("{own}\r\nOrigin: null"),
        ] {
            assert_eq!(status(token, &headers), 403, "{route} with {headers}");
        }
    }
}

#[test]
fn a_file_on_the_disk_is_as_absent_as_one_that_is_not_there() {
    let (client, folder) = (Client::of(&CATALOG), tempfile::tempdir().unwrap());
    let files = [
        ("rules.toml", "extends = 'ice-lich'"),
        ("cards.csv", "id,target\npit,5"),
        ("player.toml", "extends = 'steady'"),
        ("player.rhai", "fn reroll(s) { true }"),
    ];
    let path = |name: &str| folder.path().join("inner").join(name).display().to_string();
    let set = |key: &str, name: &str| json!({"rules": {"names": ["ice-lich"], "set": [format!("{key}='{}'", path(name))]}});
    let asking = |question: Value| json!({"rules": {"names": ["ice-lich"]}, "question": question});
    let extending = BASE64_STANDARD.encode(format!("extends = '{}'", path("rules.toml")));
    let requests = [
        json!({"rules": {"names": [path("rules.toml")]}}),
        json!({"rules": {"names": [path("rules")]}}),
        json!({"rules": {"names": ["ice-lich", path("")]}}),
        json!({"rules": {"names": ["mine.toml"]}, "uploads": {"mine.toml": extending}}),
        json!({"rules": {"names": ["ice-lich"], "strategy": path("player.toml")}, "uploads": null}),
        set("add_cards", "cards.csv"),
        set("cards_file", "cards.csv"),
        set("strategy.script", "player.rhai"),
        asking(json!({"sweep": {"vary": [format!("strategy=steady,'{}'", path("player.toml"))]}})),
        asking(json!({"playtests": {"log": path("cards.csv"), "strategies": [], "games": 10}})),
        asking(json!({"calibrate": {"log": path("cards.csv")}})),
    ];
    let replies =
        || requests.each_ref().map(|it| (client.post("ask", it, "").event(END), client.json("check", it)));
    let without = replies();
    std::fs::create_dir(path("")).unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(path(name), text).unwrap());
    assert_eq!(replies(), without);
    assert!(without.iter().all(|(end, _)| end["problems"].is_array()), "{without:?}");
}

#[test]
fn a_bad_request_gets_a_message_and_the_server_goes_on() {
    let client = Client::of(&CATALOG);
    let too_large = vec![b' '; (MAX_REQUEST_MIB << 20) + 1];
    for (method, route, body, status, words) in [
        ("POST", "live", &too_large[..], 413, "limit of 32 MiB"),
        ("POST", "live", b"{", 400, "cannot be read"),
        ("POST", "live", br#"{"request": {"sead": 1}}"#, 400, "unknown field `sead`"),
        ("POST", "form", br#"{"request": {"uploads": {"a": "?"}}}"#, 400, "cannot be read"),
        ("POST", "form", br#"{"request": {}}"#, 422, "no rules are named"),
        ("GET", "../Cargo.toml", b"", 404, "nothing at this address"),
        ("GET", "answers/1/page.html", b"", 404, "no longer kept"),
        ("PUT", "start", b"", 405, "only GET and POST"),
    ] {
        let response = client.send(&client.head(method, route), body);
        assert_eq!(response.status, status, "{route}");
        assert!(response.text().contains(words), "{words}");
    }
    for (field, value) in [
        ("length", json!({"games": 0})),
        ("length", json!({"precision": -1})),
        ("matters", json!(-1)),
        ("question", json!({"replay": {"game": 0}})),
        ("question", json!({"sweep": {"vary": []}})),
        ("question", json!({"tune": {"goals": [], "vary": ["floors"], "across": []}})),
    ] {
        let mut request = brief();
        request[field] = value;
        let cause = client.post("ask", &request, "").event(END)["problems"][0]["cause"].take();
        assert!(cause.as_str().is_some_and(|cause| !cause.contains("fault of its own")), "{request}");
    }
    assert_eq!(client.post("live", &brief(), "").event(END)["done"]["games"], 100);
}

#[test]
fn twenty_quick_edits_leave_one_run_going() {
    let client = Client::of(&CATALOG);
    let earlier: Vec<Response> = (0..20).map(|_| client.post("live", &endless(), "one page")).collect();
    assert_eq!(client.post("live", &brief(), "one page").event(END)["done"]["games"], 100);
    for mut response in earlier {
        assert_eq!(response.event(END)["problems"][0]["cause"], "the run was cancelled");
    }
}

#[test]
fn the_queue_has_a_limit_and_closing_a_tab_ends_its_run() {
    let client = Client::of(&CATALOG);
    let tabs: Vec<Response> =
        (0..MAX_QUEUED - 1).map(|tab| client.post("ask", &endless(), &tab.to_string())).collect();
    let (mut last, refused) =
        (client.post("ask", &brief(), "last"), client.post("ask", &brief(), "one more"));
    assert_eq!(refused.status, 429);
    assert!(refused.text().contains("which is the limit"));
    assert!(
        client.post("live", &brief(), "").event(END)["done"].is_object(),
        "live figures have their own queue"
    );
    drop(tabs);
    assert_eq!(last.event(END)["done"]["games"], 100);
}

#[test]
fn rough_figures_come_first_and_have_no_downloads() {
    let client = Client::of(&CATALOG);
    let mut response = client.post("live", &endless(), "");
    let [first, second] = [(); 2].map(|()| response.event(&["rough"])["rough"].take());
    assert!(first["games"].as_u64() < second["games"].as_u64() && first["id"].is_null());
    assert_eq!(first["html"].as_str().unwrap().matches("<figure").count(), 2);
}

#[test]
fn a_busy_port_is_named() {
    let port = Client::of(&CATALOG).host.split_once(':').unwrap().1.parse().unwrap();
    let error = Server::bind(&CATALOG, None, port, Some(1)).err().unwrap().to_string();
    assert!(error.contains(&format!("port {port} is in use")) && error.contains("--port 0"), "{error}");
}
