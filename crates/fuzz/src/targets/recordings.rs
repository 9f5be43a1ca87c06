//! A recording, and each kind of message in it. Those are written anew, so that their checksums hold.

use super::why;
use crate::{Sample, Verdict};
use mcap::{Message, MessageStream};
use skidpad_drive::recording::{Replay, Retake};
use skidpad_drive::{Command, Input, Setup, Stamped};
use skidpad_record::{HtmlReport, Recording};
use skidpad_spec::Text;
use std::collections::BTreeMap;
use std::io::Cursor;
use std::rc::Rc;

pub fn samples() -> Vec<Sample> {
    let setup = Setup { scenario: Some("free".to_owned()), person: true, ..Setup::default() };
    let log = [Stamped { tick: 0, command: Command::Input { input: Input { forward: 1.0, ..Input::default() } } }];
    let retake = Retake { setup: &setup, files: &skidpad_content::files(), log: &log, end: 100, progress: &mut |_| {} };
    let whole = retake.recording().expect("the ride is sound");
    let messages: Rc<[Message]> = MessageStream::new(&whole).expect("it is MCAP").flatten().collect();

    let last_of_topic = BTreeMap::from_iter(messages.iter().enumerate().map(|(at, it)| (&it.channel.topic, at)));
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

/// Without the attachments, which are built-in files.
fn write(messages: &[Message]) -> mcap::McapResult<Vec<u8>> {
    let mut writer = mcap::Writer::new(Cursor::new(Vec::new()))?;
    messages.iter().try_for_each(|message| writer.write(message))?;
    writer.finish()?;
    Ok(writer.into_inner().into_inner())
}

fn play(bytes: &[u8]) -> Verdict {
    let (recording, files) = (Recording::open("ride.mcap", bytes).map_err(why)?, skidpad_content::files());
    let mut replay = Replay::new(&recording, &files, None).map_err(why)?;
    replay.advance(100);
    _ = (replay.scene(), replay.frame());
    let mut report = HtmlReport::new(&recording.header);
    recording.entries().for_each(|(_, entry)| report.write(&entry));
    let (text, glossary) = (Text::load(&files, None).map_err(why)?, skidpad_drive::recording::glossary());
    _ = report.finish(&text, &glossary, &Default::default(), None);
    recording.damage.map_or(Ok(()), Err)
}
