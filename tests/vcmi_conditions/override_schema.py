"""What the engine demands of an entry of mapOverrides.json, as a JSON schema."""

STRING, NUMBER = {"type": "string"}, {"type": "number"}


def record(required, **optional):
    properties = required | optional
    return {
        "type": "object",
        "properties": properties,
        "required": [*required],
        "additionalProperties": False,
    }


EFFECT = record({"type": STRING, "messageToSend": STRING})
EVENT = record({"condition": {"type": "array"}, "effect": EFFECT, "message": STRING}, description=STRING)
ENTRY = record(
    {"victoryIconIndex": NUMBER, "victoryString": STRING, "defeatIconIndex": NUMBER, "defeatString": STRING},
    triggeredEvents={"type": "object", "additionalProperties": EVENT},
)
