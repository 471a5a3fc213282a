//! Which messages belong together: those that refer to each other, and those that share a subject.

use std::collections::{BTreeMap, HashMap};

use super::message::Message;

/// Within this many seconds, a message with the same subject goes on with a thread, even unmarked.
const WEEK: u64 = 7 * 24 * 3600;

/// The threads, in order of their first messages in the file.
pub fn group(messages: &[Message]) -> Vec<Vec<&Message>> {
    let mut parents: Vec<_> = (0..messages.len()).collect();
    let (mut by_id, mut by_subject) = (HashMap::new(), HashMap::new());
    for (index, message) in messages.iter().enumerate() {
        let continues = |&earlier: &usize| {
            let earlier = &messages[earlier];
            let soon = message.sent.zip(earlier.sent).is_none_or(|(a, b)| a.abs_diff(b) < WEEK);
            !message.subject.is_empty()
                && (soon || message.is_reply || earlier.is_reply && message.sent < earlier.sent)
        };
        let same_subject =
            by_subject.insert(message.subject.to_lowercase(), index).filter(continues);
        for other in message.ids.iter().filter_map(|id| by_id.insert(id, index)).chain(same_subject)
        {
            let (a, b) = (root(&mut parents, index), root(&mut parents, other));
            parents[a.max(b)] = a.min(b);
        }
    }
    let mut threads = BTreeMap::<_, Vec<_>>::new();
    for (index, message) in messages.iter().enumerate() {
        threads.entry(root(&mut parents, index)).or_default().push(message);
    }
    for thread in
        threads.values_mut().filter(|thread| thread.iter().all(|message| message.sent.is_some()))
    {
        thread.sort_by_key(|message| message.sent);
    }
    threads.into_values().collect()
}

fn root(parents: &mut [usize], mut index: usize) -> usize {
    while parents[index] != index {
        parents[index] = parents[parents[index]];
        index = parents[index];
    }
    index
}
