//! Clients that break the rules.

use super::*;

/// `offend` is given a client that has entered as `bad`. Gives the reason that it is told.
fn refusal(offend: impl Fn(&mut Room, usize)) -> String {
    let mut room = Room::new(lockstep(2));
    let [good, bad] = [room.join(&[("good", 0.0)]), room.join(&[("bad", 9.0)])];
    offend(&mut room, bad);
    let Some(Ending::Refused(why)) = room.clients.last().unwrap().ending.clone() else { panic!("it was not refused") };
    let tick = room.hub.tick();
    room.pass(0.1, &[good, bad]);
    assert!(room.hub.tick() >= tick + 190 && room.clients[good].ending.is_none(), "{why}: the others go on");
    assert!(room.heard(good, "good").peers.iter().all(|peer| peer.position.x == 9.0));
    why
}

#[test]
fn each_offense_is_refused_with_its_reason_and_disturbs_nobody() {
    let said = |bytes: Vec<u8>| refusal(|room, bad| room.say(bad, &bytes));
    assert!(said(b"GET / HTTP/1.1".to_vec()).contains("malformed"));
    assert!(said(vec![b'S', b'K', VERSION, 0, 255, 255]).contains("malformed"));
    assert!(said(vec![b'S', b'K', VERSION + 1, 1]).contains("version 2, and not 1"));
    assert!(said(vec![0; MOST_BYTES + 1]).contains("the limit is 16777216"));

    let mut hello = Guest::new(Hello::default()).hello();
    hello[5] = b'9';
    assert!(said(hello).contains("use the same release"));

    let changed = |change: fn(&mut Turn)| {
        refusal(|room, bad| {
            change(&mut room.clients[bad].turns[0]);
            room.step(bad);
        })
    };
    assert!(changed(|turn| turn.state.position.x = f64::NAN).contains("out of range"));
    assert!(changed(|turn| turn.state.rotation = DQuat::from_xyzw(0.0, 0.0, 0.0, 0.0)).contains("out of range"));
    assert!(changed(|turn| turn.state.name = "good".into()).contains("not this client's"));
    assert!(changed(|turn| turn.state.kit = 1).contains("without its vehicle"));
    assert!(refusal(|room, bad| room.report(bad, 500)).contains("10 ms is due"));
    for (name, why) in [("good", "already"), ("", "1 to 40"), ("a\u{1b}[2J", "one line")] {
        assert!(refusal(|room, _| _ = room.join(&[(name, 0.0)])).contains(why));
    }
}

#[test]
fn no_damage_to_a_report_stops_the_hub() {
    let whole =
        Guest::default().report(10, vec![Turn { kit: Some(Arc::new(Kit::new("", vec![]))), ..turn("bad", 9.0) }]);
    for place in 0..whole.len() {
        let flipped =
            |bits: u8| Vec::from_iter(whole.iter().enumerate().map(|(at, it)| it ^ (bits * u8::from(at == place))));
        for bytes in [whole[..place].to_vec(), flipped(0xff), flipped(0x80)] {
            let mut room = Room::new(Rules::default());
            let [good, bad] = [room.join(&[("good", 0.0)]), room.join(&[("bad", 9.0)])];
            room.say(bad, &bytes);
            room.pass(0.02, &[good]);
            assert!(room.clients[good].ending.is_none() && room.hub.tick() >= 20);
            assert!(room.heard(good, "good").peers.iter().all(|peer| peer.position.is_finite()));
        }
    }
}
