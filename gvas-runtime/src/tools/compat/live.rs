//! Verdicts on actions against a running game. Nothing here opens a connection.

use super::{Judgement, Verdict};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

/// What an in-game agent says about itself. Each fact is independent, and `None` means unknown.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Hello {
    /// The version of the protocol.
    pub protocol_version: Option<i64>,
    /// The version of the agent.
    pub agent_version: Option<String>,
    /// The game's full build label.
    pub game_build: Option<String>,
    /// What the agent can do. An unknown list is not an empty one.
    pub capabilities: Option<BTreeSet<String>>,
    /// The version of the mod loader.
    pub ue4ss_version: Option<String>,
}

/// The agent's whole reply to `hello`, to be read with serde.
#[derive(Clone, Debug, Deserialize)]
pub struct HelloReply {
    ok: bool,
    result: Option<Hello>,
    error: Option<String>,
}

impl HelloReply {
    /// The facts, if the handshake succeeded.
    pub fn handshake(&self) -> Option<&Hello> {
        self.result.as_ref().filter(|_| self.ok)
    }

    /// The agent's reason for refusing.
    pub fn error(&self) -> Option<&str> {
        self.error.as_deref()
    }
}

/// Whether an action relies on how the game behaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Behaviour {
    /// It does not.
    Independent,
    /// It does, and someone has recorded that behaviour as verified.
    Verified,
    /// It does, and nobody has.
    Unverified,
}

/// What an action needs from a running game.
///
/// ```
/// use gvas_runtime::compat::{Behaviour, Hello, LiveAction, Verdict};
///
/// let mut hello = Hello::default();
/// hello.protocol_version = Some(1);
/// let validated = hello.clone();
///
/// let heal = LiveAction::new(["player.heal"], Behaviour::Verified);
/// assert_eq!(heal.judge(None, &validated).verdict(), Verdict::Unsupported);
/// assert_eq!(heal.judge(Some(&hello), &validated).verdict(), Verdict::Unverified);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LiveAction {
    needs: BTreeSet<String>,
    behaviour: Behaviour,
}

impl LiveAction {
    /// An action that needs these capabilities.
    pub fn new(needs: impl IntoIterator<Item = impl Into<String>>, behaviour: Behaviour) -> Self {
        Self { needs: needs.into_iter().map(Into::into).collect(), behaviour }
    }

    /// Compares a handshake with the facts that the action was validated under. The agent's version
    /// must be known, but need not be the validated one.
    pub fn judge(&self, handshake: Option<&Hello>, validated: &Hello) -> Judgement {
        let unsupported = |reason: String| Judgement::new(Verdict::Unsupported, reason);
        let Some((hello, protocol)) = handshake.and_then(|hello| Some((hello, hello.protocol_version?)))
        else {
            return unsupported("there was no handshake".to_owned());
        };
        if validated.protocol_version != Some(protocol) {
            return unsupported(format!(
                "the agent speaks protocol {protocol}, which is not the validated one"
            ));
        }
        if let Some(lacking) =
            hello.capabilities.as_ref().and_then(|offered| self.needs.difference(offered).next())
        {
            return unsupported(format!("the agent lacks the capability `{lacking}`"));
        }
        let doubts = [
            doubt("game build", &hello.game_build, &validated.game_build),
            doubt("capability list", &hello.capabilities, &validated.capabilities),
            doubt("UE4SS version", &hello.ue4ss_version, &validated.ue4ss_version),
            hello.agent_version.is_none().then(|| "the agent version is unknown".to_owned()),
            (self.behaviour == Behaviour::Unverified)
                .then(|| "nobody has verified the in-game behaviour".to_owned()),
        ];
        let doubts: Vec<_> = doubts.into_iter().flatten().collect();
        if doubts.is_empty() {
            Judgement::new(Verdict::Supported, "every fact is known and compatible")
        } else {
            Judgement::new(Verdict::Unverified, doubts.join("; "))
        }
    }
}

fn doubt<T: PartialEq>(fact: &str, found: &Option<T>, validated: &Option<T>) -> Option<String> {
    match (found, validated) {
        (None, _) => Some(format!("the {fact} is unknown")),
        (_, None) => Some(format!("no {fact} has been validated")),
        _ => (found != validated).then(|| format!("the {fact} differs from the validated one")),
    }
}
