"""Small labelled corpora, made from patterns."""

import json

ADJECTIVES = ["important", "difficult", "necessary", "useful", "easy", "possible"]
THINGS = ["cup", "lamp", "box", "chair", "book", "clock"]


def document(name, marked, label, kinds=(), **fields):
    """`marked` has the occurrence in brackets."""
    start, end = marked.index("["), marked.index("]") - 1
    occurrence = {"start": start, "end": end, "label": label, "kinds": list(kinds)} | fields
    text = marked.replace("[", "").replace("]", "")
    return json.dumps({"id": name, "corpus": "toy", "text": text, "its": [occurrence]}) + "\n"


def corpus():
    cases = []
    for adjective, thing in zip(ADJECTIVES, THINGS, strict=True):
        for verb in ("rest", "leave", "wait"):
            cases.append((f"[It] is {adjective} to {verb}.", "pleonastic", ["extraposition"]))
        for verb in ("dropped", "sold", "cleaned", "moved"):
            cases.append((f"She took the {thing} and {verb} [it].", "referential", ["nominal"]))
    return "".join(document(f"d{number}", *case) for number, case in enumerate(cases))
