//! Verdicts on actions against a running game.

use gvas_runtime::compat::{Behaviour, Hello, HelloReply, LiveAction, Verdict};
use serde_json::{Value, json};

fn facts() -> Value {
    json!({"protocolVersion": 1, "agentVersion": "0.3", "gameBuild": "b1", "capabilities": ["heal", "warp"], "ue4ssVersion": "3.0"})
}

fn judge(reply: &Value, validated: Value, behaviour: Behaviour) -> (Verdict, String) {
    let reply: HelloReply = serde_json::from_value(reply.clone()).unwrap();
    let validated: Hello = serde_json::from_value(validated).unwrap();
    let judgement = LiveAction::new(["heal"], behaviour).judge(reply.handshake(), &validated);
    (judgement.verdict(), judgement.reason().to_owned())
}

#[test]
fn every_rule_in_order_of_precedence() {
    use Verdict::{Supported, Unsupported, Unverified};
    let (verified, unverified) = (Behaviour::Verified, Behaviour::Unverified);
    let table = [
        (json!({}), verified, Supported, "every fact"),
        (json!({}), Behaviour::Independent, Supported, "every fact"),
        (
            json!({"capabilities": ["warp", "heal"], "agentVersion": "9", "later": 1}),
            verified,
            Supported,
            "every",
        ),
        (json!({}), unverified, Unverified, "behaviour"),
        (json!({"agentVersion": null}), verified, Unverified, "agent version is unknown"),
        (json!({"gameBuild": null}), verified, Unverified, "game build is unknown"),
        (json!({"gameBuild": "b2"}), verified, Unverified, "game build differs"),
        (json!({"ue4ssVersion": null}), verified, Unverified, "UE4SS version is unknown"),
        (json!({"ue4ssVersion": "4"}), verified, Unverified, "UE4SS version differs"),
        (json!({"capabilities": null}), verified, Unverified, "capability list is unknown"),
        (json!({"capabilities": ["heal"]}), verified, Unverified, "capability list differs"),
        (json!({"capabilities": []}), verified, Unsupported, "lacks the capability `heal`"),
        (json!({"capabilities": ["warp"], "gameBuild": null}), unverified, Unsupported, "lacks"),
        (json!({"protocolVersion": 2}), verified, Unsupported, "protocol 2"),
        (json!({"protocolVersion": 2, "capabilities": []}), unverified, Unsupported, "protocol 2"),
        (json!({"protocolVersion": null}), verified, Unsupported, "no handshake"),
    ];
    for (changes, behaviour, verdict, reason) in table {
        let mut result = facts();
        result.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
        let found = judge(&json!({"id": "1", "ok": true, "result": result}), facts(), behaviour);
        assert!(found.0 == verdict && found.1.contains(reason), "{changes}: {found:?}");
    }
}

#[test]
fn a_refusal_is_no_handshake() {
    let refusal = json!({"id": "1", "ok": false, "error": "bad token"});
    assert_eq!(serde_json::from_value::<HelloReply>(refusal.clone()).unwrap().error(), Some("bad token"));
    for reply in [refusal, json!({"ok": false, "result": facts()}), json!({"ok": true, "result": null})] {
        assert_eq!(judge(&reply, facts(), Behaviour::Verified).0, Verdict::Unsupported, "{reply}");
    }
}

#[test]
fn a_published_protocol_1_reply_is_never_supported() {
    let published = json!({"protocolVersion": 1, "agentVersion": "0.3"});
    let reply = json!({"id": "1", "ok": true, "result": published});
    for validated in [facts(), published] {
        assert_eq!(judge(&reply, validated, Behaviour::Independent).0, Verdict::Unverified);
    }
}
