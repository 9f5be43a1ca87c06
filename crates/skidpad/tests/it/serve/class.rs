//! What `hub` keeps of a class, and for whom.

use super::*;
use serde_json::json;

const YARD: &str = "kind = \"scenario\"\nworld = \"flat\"\nlessons = [\"hop.toml\"]\n";
const HOP: &str =
    "kind = \"scenario\"\nworld = \"flat\"\n[[goal]]\nname = \"there\"\nat = [7, 40]\n[arrow]\nat = [0, 40]\n";

fn hub(desk: &Desk, arguments: &str) -> Server {
    desk.write("yard.toml", YARD);
    desk.write("hop.toml", HOP);
    Server::of(desk, &format!("hub yard.toml --zenoh-port 0 {arguments}"))
}

/// A rider's file, with one visit of so many attempts.
fn progress(id: &str, name: &str, visit: &str, attempts: u32) -> String {
    let lessons = json!({ "hop": { "title": "Hop", "attempts": attempts, "passes": 1, "best_stars": 3 } });
    let rider =
        json!({ "id": id, "name": name, "visits": [{ "id": visit, "date": "2026-05-04", "lessons": lessons }] });
    json!({ "kind": "progress", "version": 1, "riders": [rider] }).to_string()
}

impl Server {
    fn hand_in(&self, file: &str, headers: &str) -> Reply {
        let headers =
            format!("Host: {}\r\nConnection: close\r\nContent-Length: {}\r\n{headers}", self.address, file.len());
        self.ask(&format!("POST /class/riders HTTP/1.1\r\n{headers}\r\n{file}"))
    }

    fn json(&self, path: &str) -> Value {
        serde_json::from_slice(&self.get(path, "").body).unwrap()
    }

    /// In each of a rider's visits.
    fn attempts(&self, id: &str) -> Vec<u64> {
        let file = self.json(&format!("/class/riders/{id}"));
        let visits = file["riders"][0]["visits"].as_array().unwrap();
        visits.iter().map(|visit| visit["lessons"]["hop"]["attempts"].as_u64().unwrap()).collect()
    }
}

#[test]
fn progress_outlasts_a_killed_hub_and_nothing_overwrites_it() {
    let desk = Desk::new();
    desk.write("skidpad-progress/rider-sam.json", "{ \"kind\": \"progr");
    desk.write("skidpad-progress/exported.json", progress("zoe", "Zoe", "home", 7));
    let server = hub(&desk, "");
    // A later copy, an earlier one, another computer, a namesake, and one whose file has the same name.
    for (id, visit, attempts) in
        [("sam", "a", 1), ("sam", "a", 3), ("sam", "a", 2), ("sam", "b", 4), ("two", "a", 5), ("SAM", "a", 6)]
    {
        assert_eq!(server.hand_in(&progress(id, "Sam", visit, attempts), "").status, 200);
    }
    for bad in [progress("../up", "Sam", "a", 1), progress("sam", "Sam", "a", 0), "{".to_owned(), String::new()] {
        assert_eq!(server.hand_in(&bad, "").status, 400, "{bad}");
    }
    drop(server);

    let server = hub(&desk, "");
    let kept = ["sam", "two", "SAM", "zoe"].map(|id| server.attempts(id));
    assert_eq!(kept, [vec![3, 4], vec![5], vec![6], vec![7]]);
    assert_eq!(server.json("/class/riders")["known"].as_array().unwrap().len(), 4);
    assert_eq!(desk.read("skidpad-progress/rider-sam.json"), "{ \"kind\": \"progr");
    assert_eq!(desk.json("check skidpad-progress/rider-two.json")["kind"], "progress");
    assert_eq!(desk.names(), ["hop.toml", "skidpad-progress", "yard.toml"]);
}

#[test]
fn progress_that_cannot_be_written_is_reported_and_written_later() {
    let desk = Desk::new();
    let server = hub(&desk, "--progress kept");
    desk.write("kept", "in the way");
    let failed = server.hand_in(&progress("sam", "Sam", "a", 1), "");
    assert!(failed.status == 500 && String::from_utf8(failed.body).unwrap().contains("cannot write"));
    desk.assert_refuses("hub yard.toml --no-open --port 0 --zenoh-port 0 --progress kept", &["kept", "folder"]);
    std::fs::remove_file(desk.path("kept")).unwrap();
    assert_eq!(server.hand_in(&progress("sam", "Sam", "a", 1), "").status, 200);
    assert!(desk.read("kept/rider-sam.json").contains("Sam"));
}

#[test]
fn the_class_wants_the_token_and_the_own_page_and_the_table_the_instructors_link() {
    let desk = Desk::new();
    let mut server = hub(&desk, "--token open-sesame");
    let (file, cookie) = (progress("sam", "Sam", "a", 1), "Cookie: skidpad_token=open-sesame\r\n");
    let foreign = format!("{cookie}Origin: http://other.test\r\n");
    assert_eq!(["", &foreign, cookie].map(|headers| server.hand_in(&file, headers).status), [403, 403, 200]);
    assert_eq!(["", &foreign].map(|headers| server.get("/hub", headers).status), [403; 2]);

    let mut line = String::new();
    server.output.read_line(&mut line).unwrap();
    let query = line.trim().split_once('?').unwrap().1;
    assert_eq!(["/class/all", "/class/all?instructor=0"].map(|path| server.get(path, cookie).status), [401; 2]);
    let all = server.json(&format!("/class/all?{query}"));
    assert!(all["files"][0].as_str().unwrap().contains("Sam"));
    assert!(server.json(&format!("/class/all?{query}&since={}", all["revision"]))["files"].is_null());
}
