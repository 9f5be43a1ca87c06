use skidpad_spec::Random;

/// From Vigna's splitmix64.c.
#[test]
fn it_gives_the_published_sequence() {
    let mut random = Random(1_234_567);
    let expected = [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
    assert_eq!(expected.map(|_| random.next_u64()), expected);
}

#[test]
fn purposes_do_not_run_together() {
    let streams = [["ab", "c"], ["a", "bc"], ["c", "ab"]].map(|purpose| Random::of(1, &purpose));
    assert!(streams[0] != streams[1] && streams[0] != streams[2]);
    assert_ne!(streams[0], Random::of(2, &["ab", "c"]));
}

#[test]
fn normal_numbers_have_the_moments_of_a_gaussian() {
    let mut random = Random::of(0, &["moments"]);
    let numbers = Vec::from_iter((0..100_000).map(|_| random.normal()));
    let moment = |of: fn(f64) -> f64| numbers.iter().map(|&it| of(it)).sum::<f64>() / numbers.len() as f64;
    // Four standard errors each.
    assert!(moment(|x| x).abs() < 0.013);
    assert!((moment(|x| x * x) - 1.0).abs() < 0.018);
    assert!((moment(|x| x * x * x * x) - 3.0).abs() < 0.13);
}
