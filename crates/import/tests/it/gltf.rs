use base64::Engine;
use serde_json::{Value, json};
use skidpad_import::read_terrain;

use crate::{assert_near, assert_refused, assert_survives_damage, files, mesh, read};

/// A level square of 1 m, y up: four vertices, then six indices.
fn buffer() -> Vec<u8> {
    let positions = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, -1.0, 1.0, 0.0, -1.0].map(f32::to_le_bytes);
    [positions.concat(), [0_u16, 1, 2, 1, 3, 2].map(u16::to_le_bytes).concat()].concat()
}

fn model() -> Value {
    json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
        "materials": [{ "name": "road", "pbrMetallicRoughness": { "baseColorFactor": [0, 0.214, 1, 1] } }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR" },
        ],
        "bufferViews": [{ "buffer": 0, "byteLength": 60 }],
        "buffers": [{ "byteLength": 60 }],
    })
}

fn glb(change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let mut model = model();
    change(&mut model);
    let mut json = model.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let word = |number: usize| (number as u32).to_le_bytes();
    [b"glTF", &word(2)[..], &word(88 + json.len()), &word(json.len()), b"JSON", &json, &word(60), b"BIN\0", &buffer()]
        .concat()
}

fn gltf(uri: &str) -> String {
    let mut model = model();
    model["buffers"][0]["uri"] = uri.into();
    model.to_string()
}

#[test]
fn buffers_may_be_inside_inline_or_beside() {
    let inline = format!("data:application/octet-stream;base64,{}", base64::prelude::BASE64_STANDARD.encode(buffer()));
    let beside = gltf("my%20data.bin");
    assert_eq!(read("m/a.gltf", &beside).unwrap_err().needs(), Some("m/my data.bin"));
    let files = files(&[("m/a.gltf", beside.as_bytes()), ("m/my data.bin", &buffer())]);
    for terrain in
        [read("a.glb", glb(|_| ())), read("a.gltf", gltf(&inline)), read_terrain("m/a.gltf", &files, None, 1.0)]
    {
        let mesh = mesh(terrain);
        assert_eq!((mesh.triangles, mesh.positions[3].to_array()), (vec![[0, 1, 2], [1, 3, 2]], [1.0, 1.0, 0.0]));
        assert_eq!(mesh.materials[mesh.material_of[1] as usize].color, Some([0, 127, 255]));
    }
}

#[test]
fn nodes_place_and_reuse_meshes() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let mesh = mesh(read(
        "a.glb",
        glb(|model| {
            model["nodes"] = json!([
                { "translation": [10, 2, 0], "rotation": [0, half, 0, half], "children": [1, 2] },
                { "mesh": 0, "scale": [3, 1, 5] },
                { "mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 7, 0, 0, 1] },
                { "mesh": 0, "name": "not in the scene" },
            ]);
        }),
    ));
    // The parent turns east to north.
    assert_eq!(mesh.triangles.len(), 4);
    assert_near(mesh.positions[3].to_array(), [5.0, 3.0, 2.0], 1e-12);
    assert_near(mesh.positions[4].to_array(), [10.0, 7.0, 2.0], 1e-12);
}

#[test]
fn strips_need_no_indices_and_z_up_exports_are_noticed() {
    let half = std::f64::consts::FRAC_1_SQRT_2;
    let mesh = mesh(read(
        "a.glb",
        glb(|model| {
            model["meshes"][0]["primitives"][0] = json!({ "attributes": { "POSITION": 0 }, "mode": 5 });
            model["nodes"][0]["rotation"] = json!([half, 0, 0, half]);
        }),
    ));
    assert_eq!(mesh.triangles, [[0, 1, 2], [1, 3, 2]]);
    assert_near(mesh.positions[3].to_array(), [1.0, 1.0, 0.0], 1e-12);
}

#[test]
fn bad_files_are_refused_with_their_place() {
    let whole = glb(|_| ());
    assert_refused("a.glb", &whole[..whole.len() - 1], "cut off");
    assert_refused("a.gltf", &gltf("a.bin")[..100], "cut off");
    assert_refused("a.gltf", gltf("../private.bin"), "outside the model's folder");
    assert_refused("a.glb", glb(|model| model["accessors"][0]["count"] = 3.into()), "accessors[1] names a vertex");
    assert_refused("a.glb", glb(|model| model["accessors"][0]["count"] = 6.into()), "accessors[0] does not fit");
    assert_refused("a.glb", glb(|model| model["accessors"][0]["count"] = u32::MAX.into()), "limit");
    assert_refused("a.glb", glb(|model| model["nodes"][0]["children"] = json!([0])), "its own ancestor");
    assert_refused("a.glb", glb(|model| model["nodes"][0]["mesh"] = 9.into()), "meshes[9]");
    assert_refused("a.glb", glb(|model| model["nodes"][0]["rotation"] = json!([0, 0, 0, 0])), "not a finite number");
    assert_refused("a.glb", glb(|model| model["extensionsRequired"] = json!(["KHR_draco_mesh_compression"])), "draco");
    assert_survives_damage("a.glb", &whole);
}
