//! `drive` and `site`.

mod class;

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::Value;

use crate::{Desk, slope};

/// A running `skidpad drive` on a free loopback port.
struct Server {
    process: Child,
    /// `127.0.0.1:PORT`.
    address: String,
    /// The rest of the address that it printed.
    path: String,
    /// What it printed after that.
    output: BufReader<ChildStdout>,
}

struct Reply {
    status: u16,
    /// In lower case.
    headers: String,
    body: Vec<u8>,
}

impl Server {
    fn start(desk: &Desk, arguments: &str) -> Self {
        Self::of(desk, &format!("drive free {arguments}"))
    }

    fn of(desk: &Desk, arguments: &str) -> Self {
        let mut command = desk.command(&format!("{arguments} --port 0"));
        // On Linux this also shows that it keeps serving with no display.
        if cfg!(target_os = "linux") {
            command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("WSL_DISTRO_NAME");
        } else {
            command.arg("--no-open");
        }
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap());
        let mut server = Self { process, address: String::new(), path: String::new(), output };
        let mut line = String::new();
        server.output.read_line(&mut line).unwrap();
        let url = line.trim().split_once("http://").expect("an address").1;
        let (address, path) = url.split_at(url.find('/').unwrap());
        (server.address, server.path) = (address.into(), path.into());
        server
    }

    fn get(&self, path: &str, headers: &str) -> Reply {
        self.get_as(&self.address, path, headers)
    }

    fn get_as(&self, host: &str, path: &str, headers: &str) -> Reply {
        self.ask(&format!("GET {path} HTTP/1.1\r\nHost: {host}\r\nConnection: close\r\n{headers}\r\n"))
    }

    fn ask(&self, request: &str) -> Reply {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        stream.write_all(request.as_bytes()).unwrap();
        let mut bytes = Vec::new();
        stream.read_to_end(&mut bytes).unwrap();
        let end = bytes.windows(4).position(|window| window == b"\r\n\r\n").unwrap();
        let headers = String::from_utf8_lossy(&bytes[..end]).to_lowercase();
        Reply { status: headers[9..12].parse().unwrap(), headers, body: bytes[end + 4..].to_vec() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}

#[test]
fn the_server_and_the_static_site_hold_the_same_page() {
    let desk = Desk::new();
    desk.output("site public");
    let server = Server::start(&desk, "");
    assert!(server.address.starts_with("127.0.0.1:"));
    assert_eq!(server.get("/", "").body, desk.read("public/index.html").as_bytes());

    let assets = std::fs::read_dir(desk.path("public/assets")).unwrap().map(|entry| entry.unwrap().path());
    let module = assets.into_iter().find(|path| path.extension().is_some_and(|e| e == "wasm")).unwrap();
    let path = format!("/assets/{}", module.file_name().unwrap().display());
    let (plain, packed) = (server.get(&path, ""), server.get(&path, "Accept-Encoding: br, gzip\r\n"));
    assert!(plain.headers.contains("application/wasm") && plain.body == std::fs::read(module).unwrap());
    assert!(packed.headers.contains("content-encoding: gzip") && packed.body.len() < plain.body.len() / 2);
    assert!(desk.read("public/launch.json").contains("\"files\":[]"));
}

#[test]
fn a_site_replaces_an_earlier_one_but_no_other_page() {
    let desk = Desk::new();
    desk.output("site public");
    desk.output("site public");
    desk.write("blog/index.html", "mine");
    desk.assert_refuses("site blog", &["blog", "another web page"]);
    assert_eq!(desk.read("blog/index.html"), "mine");
}

#[test]
fn only_the_files_of_the_setup_are_served() {
    let desk = Desk::new();
    desk.write("maps/world.toml", "[ground]\nfile = \"slope.asc\"\n");
    desk.write("maps/slope.asc", slope());
    desk.write("maps/notes.txt", "private");
    let server = Server::start(&desk, "--world maps/world.toml --set start.speed=1");
    let launch: Value = serde_json::from_slice(&server.get("/launch.json", "").body).unwrap();
    assert!(launch["setup"]["world"] == "maps/world.toml" && launch["setup"]["set"][0] == "start.speed=1");
    let files = launch["files"].as_array().unwrap();
    assert!(files.iter().map(|file| &file["name"]).eq(["maps/slope.asc", "maps/world.toml"]));
    for [name, url] in files.iter().map(|file| ["name", "url"].map(|key| file[key].as_str().unwrap())) {
        assert_eq!(server.get(&format!("/{url}"), "").body, desk.read(name).as_bytes());
    }
    for path in ["/files/2", "/maps/notes.txt", "/files/../maps/notes.txt", "/files/maps%2Fnotes.txt"] {
        assert_eq!(server.get(path, "").status, 404, "{path}");
    }
}

#[test]
fn without_a_token_only_loopback_names_are_answered() {
    let server = Server::start(&Desk::new(), "");
    let status = |host| server.get_as(host, "/launch.json", "").status;
    assert_eq!(["localhost:7543", "127.0.0.1", "[::1]:80", "[::1]"].map(status), [200; 4]);
    assert_eq!(["other.test:7543", "localhost.other.test", "127.0.0.1.other.test"].map(status), [403; 3]);
}

#[test]
fn a_token_is_wanted_and_then_kept_in_a_cookie() {
    let server = Server::start(&Desk::new(), "--token open-sesame");
    assert_eq!(["/", "/launch.json", "/?token=open-sesamE"].map(|path| server.get(path, "").status), [403; 3]);
    let first = server.get_as("classroom.test", &server.path, "");
    let cookie = first.headers.split_once("set-cookie: ").unwrap().1.split(';').next().unwrap();
    assert_eq!([first.status, server.get("/launch.json", &format!("Cookie: a=b; {cookie}\r\n")).status], [200; 2]);
}

#[test]
fn nothing_is_served_for_a_bad_setup() {
    let desk = Desk::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    desk.assert_refuses(&format!("drive free --no-open --port {port}"), &[&port, "in use", "--port"]);
    desk.assert_refuses("drive free --no-open --listen 0.0.0.0", &["--token"]);
    desk.assert_refuses("--no-open --world missing.tif", &["missing.tif", "no such file"]);
}

#[test]
fn a_certificate_that_will_not_do_is_refused_with_the_reason() {
    let desk = Desk::new();
    let make = |home: &str| {
        let mut command = desk.command("drive free --no-open --port 0 --https");
        let mut process =
            command.env("SKIDPAD_HOME", home).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let line = BufReader::new(process.stdout.take().unwrap()).lines().next();
        _ = (process.kill(), process.wait());
        assert!(line.unwrap().unwrap().contains("https://127.0.0.1:"));
        desk.read(&format!("{home}/https.pem"))
    };
    let (own, _) = (make("one"), make("other"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(std::fs::metadata(desk.path("one/https.pem")).unwrap().permissions().mode() & 0o777, 0o600);
    }
    desk.write("public.pem", own.split_once("-----BEGIN PRIVATE").unwrap().0);
    desk.write("cut.pem", &own[..200]);
    let refuses =
        |options: &str, words| desk.assert_refuses(&format!("drive free --no-open --port 0 {options}"), words);
    refuses("--certificate missing.pem", &["missing.pem", "no such file"]);
    refuses("--certificate cut.pem", &["cut.pem", "no whole certificate"]);
    refuses("--certificate public.pem", &["public.pem", "--key"]);
    refuses("--certificate public.pem --key other/https.pem", &["other/https.pem", "not the key of public.pem"]);
}
