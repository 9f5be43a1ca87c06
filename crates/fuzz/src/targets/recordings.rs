//! A recording, and each kind of message in it. Those are written anew, so that their checksums hold.

use super::why;
use crate::{Sample, Verdict};
use mcap::{Message, MessageStream};
use skidpad_drive::recording::{Replay, Retake};
use skidpad_record::{HtmlReport, Recording};
use skidpad_spec::Text;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::rc::Rc;

pub fn samples() -> Vec<Sample> {
    let (setup, log) = super::shared::ride();
    let (files, end) = (super::shared::files(), log.last().map_or(0, |last| last.tick));
    let retake = Retake { setup: &setup, files: &files, log: &log, end, progress: &mut |_| {} };
    let whole = retake.recording().expect("the ride is sound");
    let messages: Rc<[Message]> = MessageStream::new(&whole).expect("it is MCAP").flatten().collect();

    let last_of_topic = BTreeMap::from_iter(messages.iter().enumerate().map(|(at, it)| (&it.channel.topic, at)));
    assert!(last_of_topic.keys().any(|topic| *topic == "/peers"), "the other car was not recorded");
    let of_topic = |(topic, at): (&String, usize)| {
        let all = Rc::clone(&messages);
        Sample::new(&format!("{}.bin", topic.replace('/', "")), &*messages[at].data, move |bytes| {
            let mut changed = all.to_vec();
            changed[at].data = bytes.to_vec().into();
            play(&write(&changed).map_err(why)?)
        })
    };
    let file = Sample::new("ride.mcap", write(&messages).expect("it was read"), play);
    last_of_topic.into_iter().map(of_topic).chain([file]).collect()
}

/// Without the attachments, which are fuzzed as files.
fn write(messages: &[Message]) -> mcap::McapResult<Vec<u8>> {
    let mut writer = mcap::Writer::new(Cursor::new(Vec::new()))?;
    messages.iter().try_for_each(|message| writer.write(message))?;
    writer.finish()?;
    Ok(writer.into_inner().into_inner())
}

fn play(bytes: &[u8]) -> Verdict {
    let (recording, files) = (Recording::open("ride.mcap", bytes).map_err(why)?, super::shared::files());
    let mut replay = Replay::new(&recording, &files, None).map_err(why)?;
    replay.advance(100);
    _ = (replay.scene(), replay.frame());
    let mut report = HtmlReport::new(&recording.header);
    recording.entries().for_each(|(_, entry)| report.write(&entry));
    let (text, glossary) = (Text::load(&files, None).map_err(why)?, skidpad_drive::recording::glossary());
    _ = report.finish(&text, &glossary, &Default::default(), None);
    recording.damage.map_or(Ok(()), Err)
}
