//! English words that decide what a sentence commits its writer to.

use std::sync::LazyLock;

use foldhash::HashMap;

use crate::tree::Word;

/// What a word does to the claim around it. A word may do several of these.
#[derive(Debug, Clone, Copy)]
pub enum Cue {
    /// Says that it is not so.
    Negation,
    /// Opens a clause or phrase on which it depends.
    Condition,
    /// Says that it is not sure, not exact, or not quite that.
    Hedge,
    /// Makes what it governs claim more as it gets shorter: `banned cars` says more than `banned old cars`.
    Reversal,
    /// Gives somebody's words or thoughts.
    Report,
    /// Does so as news does for facts that it accepts.
    Routine,
    /// Says that they are contested.
    Dispute,
    /// Takes a phrase that completes it, as `too` and `than` do.
    Degree,
}

#[rustfmt::skip]
const LISTS: [(Cue, &str); 8] = [
    (Cue::Negation, "not n't n’t never no nor neither none nobody nothing nowhere without hardly scarcely barely \
        rarely seldom few little non cannot"),
    (Cue::Condition, "if unless until till provided providing assuming supposing whether except excepting \
        excluding barring pending depending contingent conditional subject whenever wherever once long case \
        event condition instead rather"),
    (Cue::Hedge, "allegedly reportedly supposedly purportedly apparently seemingly ostensibly presumably \
        possibly probably perhaps maybe likely unlikely potentially arguably conceivably hopefully \
        tentatively provisionally theoretically hypothetically falsely wrongly mistakenly almost nearly roughly \
        approximately virtually partly partially somewhat slightly mostly mainly largely generally usually \
        typically normally often sometimes occasionally temporarily only otherwise formerly previously initially \
        originally alleged suspected supposed purported apparent presumed possible probable potential \
        proposed planned estimated expected projected reported rumored rumoured unconfirmed unverified \
        unproven tentative preliminary provisional attempted fake false bogus counterfeit mock hoax former \
        vice deputy acting interim most some many several certain half may might could theory principle opinion"),
    (Cue::Reversal, "all every each any only first last best worst deny refuse fail ban bar prevent prohibit forbid avoid \
        stop lack doubt reject oppose unable impossible illegal unlikely less fewer too"),
    (Cue::Report, "say tell announce report confirm state declare reveal show find write add note explain \
        according learn claim allege argue insist suggest believe think feel fear hope warn predict estimate \
        expect suspect maintain contend assert speculate accuse admit indicate seem appear suppose guess \
        testify recall ask acknowledge disclose discover emerge"),
    (Cue::Routine, "say tell announce report confirm state declare reveal show find write add note explain \
        according learn indicate admit acknowledge disclose discover emerge"),
    (Cue::Dispute, "deny denial dispute contest contradict refute rebut debunk retract disagree claim \
        allege allegation insist falsely untrue unfounded baseless unproven unverified unconfirmed rumor rumour"),
    (Cue::Degree, "too enough than more less fewer as so such same"),
];

/// The cues that a word is.
#[derive(Debug, Clone, Copy, Default)]
pub struct Cues(u8);

impl Cues {
    pub fn of(word: &Word) -> Self {
        static TABLE: LazyLock<HashMap<&str, u8>> = LazyLock::new(|| {
            let mut table = HashMap::default();
            for (cue, words) in LISTS {
                words
                    .split_whitespace()
                    .for_each(|word| *table.entry(word).or_default() |= 1 << cue as u8);
            }
            table
        });
        let listed = |text: &str| TABLE.get(&*text.to_lowercase()).copied().unwrap_or(0);
        // `May` and `First Bank` are names.
        Self(if word.upos == "PROPN" && !word.is(&["vice", "deputy"]) {
            0
        } else {
            listed(word.form) | listed(&word.lemma)
        })
    }

    pub fn has(self, cue: Cue) -> bool {
        self.0 >> cue as u8 & 1 == 1
    }
}
