//! Writing the site as one file. That it rides is tested in the browser.

use std::fs;
use std::path::{Path, PathBuf};

use skidpad_host::{Error, site};

fn empty_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("single-file").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn it_goes_into_a_folder_or_under_a_name_and_replaces_an_earlier_one() {
    let folder = empty_folder("names");
    let file = site::write_single(&folder.join("stick")).unwrap();
    assert_eq!(file, folder.join("stick").join("skidpad.html"));
    assert_eq!(site::write_single(&file).unwrap(), file);

    let named = site::write_single(&folder.join("Rider course.HTML")).unwrap();
    assert_eq!(named, folder.join("Rider course.HTML"));
    assert!(fs::read(named).unwrap() == fs::read(file).unwrap());
}

#[test]
fn it_replaces_nobody_elses_file() {
    let folder = empty_folder("others");
    for name in ["index.html", "notes.txt"] {
        let path = folder.join(name);
        fs::write(&path, "mine").unwrap();
        let error = site::write_single(&path).unwrap_err();
        assert!(matches!(error, Error::Input(_)) && error.to_string().contains(name), "{error}");
        assert_eq!(fs::read_to_string(path).unwrap(), "mine");
    }
}
