use crate::formats::by_name;
use crate::meshes::{ascii_stl, binary_stl, cart, cuboid, gltf, moved, obj, sphere};
use crate::{assert_refused, try_rig};
use glam::{DMat3, DVec3};

const ONE_PART: &[u8] = b"body = [{ name = 'a', mass = 9, parts = ['a.stl'] }]";

#[test]
fn duplicate_names_are_refused_by_name() {
    let mut nodes = cart();
    nodes.extend([nodes[0].clone(), nodes[3].clone()]);
    for (name, bytes) in [("a.obj", obj(&nodes, "o")), ("a.gltf", gltf(&nodes)), ("a.stl", ascii_stl(&nodes))] {
        let text = by_name(&format!("file = '{name}'"));
        assert_refused(
            &[("a.toml", text.as_bytes()), (name, &bytes)],
            &["a.toml:1", "several nodes are named `hull`, `rl`"],
        );
    }
    let shape = "[[shape]]\nname = 'nose'\nbody = 'chassis'\nfrom = [0, 0, 1]\nradius = 0.1\n";
    for (more, words) in [("[[body]]\nname = 'fl'".to_owned(), "`fl` exists already"), (shape.repeat(2), "shape.nose")]
    {
        let text = by_name("file = 'a.stl'") + &more;
        assert_refused(&[("a.toml", text.as_bytes()), ("a.stl", &ascii_stl(&cart()))], &[words, "rename one"]);
    }
}

#[test]
fn mistakes_name_their_line_and_their_remedy() {
    let (text, model) = (by_name("file = 'a.stl'"), ascii_stl(&cart()));
    let cases: [(&str, &str, &[&str]); 9] = [
        (
            "mass = 30",
            "mass = 30\nparts = ['hul']",
            &["a.toml:5", "its nodes are `hull`, `fl`, `fr`, `rl`, `rr`", "did you mean `hull`"],
        ),
        ("name = 'fl'", "name = 'front'", &["a.toml:7", "names no `parts`"]),
        ("mass = 30", "", &["`mass` or `density`"]),
        ("mass = 30", "mass = 30\nparts = [{ node = 'hull', colour = 1 }]", &["did you mean `color`"]),
        ("mass = 30", "mass = 30\nparts = [{ node = 'hull', box = [1, 1, 1] }]", &["exactly one of"]),
        ("mass = 30", "mass = 30\nparts = ['hull.dae']", &["export it as"]),
        ("mass = 30", "mass = 30\njoints = 3", &["list of tables"]),
        ("'a.stl'", "'a.stl', up = 'z', forward = '-z'", &["mesh.forward"]),
        ("'a.stl'", "'a.stl', scale = '1 mm'", &["the model's unit"]),
    ];
    for (from, to, words) in cases {
        assert_refused(&[("a.toml", text.replacen(from, to, 1).as_bytes()), ("a.stl", &model)], words);
    }
    let millimeters = binary_stl(&moved(&cart()[0].1, DMat3::IDENTITY * 1e3, DVec3::ZERO));
    assert_refused(&[("a.toml", ONE_PART), ("a.stl", &millimeters)], &["1000.000 m", "\"1 mm\""]);
    assert_eq!(try_rig(&[("my/a.toml", ONE_PART)]).map(drop).unwrap_err().needs(), Some("my/a.stl"));
}

#[test]
fn sizes_beyond_the_limits_are_refused() {
    let claim = [&[0; 80][..], &u32::MAX.to_le_bytes(), &[0; 50]].concat();
    assert_refused(&[("a.toml", ONE_PART), ("a.stl", &claim)], &["a.stl", "limit of 4000000 triangles"]);
    let many = |count| format!("body = [{{ name = 'a', mass = 9, parts = [{}] }}]", "'a.stl', ".repeat(count));
    let ball = binary_stl(&sphere(0.3, 32));
    assert_refused(&[("a.toml", many(600).as_bytes()), ("a.stl", &ball)], &["limit of 2000000 triangles"]);
    assert_refused(&[("a.toml", many(2001).as_bytes()), ("a.stl", &ball)], &["2000 parts"]);
}

#[test]
fn a_damaged_stl_is_refused_or_gives_a_finite_vehicle() {
    let block = cuboid(DVec3::ONE, DVec3::ZERO);
    let (binary, ascii) = (binary_stl(&block), ascii_stl(&[("a", block)]));
    assert_refused(&[("a.toml", ONE_PART), ("a.stl", &binary[..300])], &["cut off after 4 of 16"]);
    assert_refused(&[("a.toml", ONE_PART), ("a.stl", &ascii[..ascii.len() - 11])], &["a.stl:113", "cut off"]);
    for (bytes, stride) in [(binary, 23), (ascii, 151)] {
        for at in (0..bytes.len()).step_by(stride) {
            for damaged in [bytes[..at].to_vec(), [&bytes[..at], b"\xff", &bytes[at + 1..]].concat()] {
                match try_rig(&[("a.toml", ONE_PART), ("a.stl", &damaged)]) {
                    Ok((model, _)) => assert!(model.size.is_finite() && model.as_one_body().1.is_finite()),
                    Err(error) => assert!(error.file.is_some()),
                }
            }
        }
    }
}
