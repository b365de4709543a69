"""Random rules, each with its text and a matcher that simply tries every binding."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from ruleit.analysis.occurrence import NO_ANNOTATION, Edge, Occurrence, Parse

WORDS = ["a", "b", "c", "it", ","]
ROLES = ["subject", "object", "infinitive"]
HEADER = 'list AB = "a", "b"\nlist PAIRS = "a b", "c c", "b"\n'


class Part(NamedTuple):
    text: str
    # A token test takes a word. A pattern takes (scene, start) and gives the ends. A claim takes a scene.
    run: Callable


class Scene(NamedTuple):
    words: list
    edges: set
    names: dict


def random_occurrences(chance):
    """Each "it" of a random sentence, which has two more often than not."""
    words = chance.choices(WORDS, weights=[3, 3, 3, 1, 1], k=chance.randint(0, 8))
    for _ in range(chance.randint(1, 2)):
        words.insert(chance.randint(0, len(words)), "it")
    pairs = [(chance.randrange(len(words)), chance.randrange(len(words))) for _ in range(2 * len(words))]
    edges = [Edge(dependent, chance.choice(ROLES), head) for dependent, head in pairs if dependent != head]
    parse = Parse([NO_ANNOTATION] * len(words), edges)
    return [Occurrence(words, at, 0, "it", "", parse=parse) for at, word in enumerate(words) if word == "it"]


class RuleMaker:
    def __init__(self, chance):
        self.chance = chance
        self.captures = []

    def token(self, depth=2):
        word = self.chance.choice(WORDS)
        pick = self.chance.randrange(7 if depth else 4)
        if pick < 4:
            return [
                Part(f'"{word}"', lambda w: w == word),
                Part("AB", lambda w: w in "ab"),
                Part("/^[bc]$/", lambda w: w in "bc"),
                Part("ANY", lambda w: True),
            ][pick]
        one, other = self.token(depth - 1), self.token(depth - 1)
        return [
            Part(f"!{one.text}", lambda w: not one.run(w)),
            Part(f"({one.text} & {other.text})", lambda w: one.run(w) and other.run(w)),
            Part(f"({one.text} | {other.text})", lambda w: one.run(w) or other.run(w)),
        ][pick - 4]

    def step(self, token):
        return Part(token.text, lambda s, at: {at + 1} if at < len(s.words) and token.run(s.words[at]) else set())

    def named(self, name, token=None):
        step = self.step(token or Part("", lambda w: True))
        text = f"{name}:{token.text}" if token else name
        return Part(text, lambda s, at: step.run(s, at) if s.names[name] == at else set())

    def chain(self, parts):
        def run(scene, at):
            ends = {at}
            for part in parts:
                ends = {end for start in ends for end in part.run(scene, start)}
            return ends

        return Part(" ".join(part.text for part in parts), run)

    def either(self, one, other):
        return Part(f"({one.text} | {other.text})", lambda s, at: one.run(s, at) | other.run(s, at))

    def repeated(self, text, inner, least, most):
        def run(scene, at):
            return set().union(*[self.chain([inner] * count).run(scene, at) for count in range(least, most + 1)])

        return Part(text, run)

    def pattern(self, depth=2):
        chance = self.chance
        least = chance.randint(0, 2)
        most = least + chance.randint(0, 6)
        match chance.randrange(10 if depth else 6):
            case 0 | 1:
                return self.step(self.token())
            case 2:
                return self.repeated(f"...({least}-{most})", self.step(Part("", lambda w: True)), least, most)
            case 3:
                banned = self.token()
                allowed = self.step(Part("", lambda w: not banned.run(w)))
                return self.repeated(f"...({least}-{most}, no {banned.text})", allowed, least, most)
            case 4:
                phrases = [["a", "b"], ["c", "c"], ["b"]]
                return Part("PAIRS", lambda s, at: {at + len(p) for p in phrases if s.words[at : at + len(p)] == p})
            case 5:
                return chance.choice(
                    [
                        Part("^", lambda s, at: {at} if set(s.words[:at]) <= {","} else set()),
                        Part("$", lambda s, at: {at} if set(s.words[at:]) <= {","} else set()),
                    ]
                )
            case 6:
                return self.either(self.pattern(depth - 1), self.pattern(depth - 1))
        inner = self.chain([self.pattern(0) for _ in range(chance.randint(1, 2))])
        mark, low, high = chance.choice([("?", 0, 1), ("*", 0, 10), ("+", 1, 10), (f"{{{least},{most}}}", least, most)])
        return self.repeated(f"({inner.text}){mark}", inner, low, high)

    def sequence(self, named):
        chance = self.chance
        parts = [*named, *(self.pattern() for _ in range(chance.randint(0, 2)))]
        chance.shuffle(parts)
        whole = self.chain(parts)
        if chance.random() < 0.15:
            whole = self.either(whole, self.chain(chance.sample(parts, len(parts))))
        limit = chance.randint(2, 6) if chance.random() < 0.25 else None
        return Part(
            whole.text + (f" within {limit}" if limit else ""),
            lambda s: any(end - at <= (limit or 99) for at in range(len(s.words) + 1) for end in whole.run(s, at)),
        )

    def node(self, depth):
        """A test on a position."""
        pick = self.chance.randrange(3 if depth else 2)
        if pick == 0:
            name = self.chance.choice(["IT", *self.captures])
            return Part(name, lambda s, at: s.names[name] == at)
        token = self.token(1)
        if pick == 1:
            return Part(token.text, lambda s, at: token.run(s.words[at]))
        said = self.predicate(depth - 1)
        return Part(f"({token.text} that {said.text})", lambda s, at: token.run(s.words[at]) and said.run(s, at))

    def predicate(self, depth=1):
        chance = self.chance
        role, other, negated = chance.choice(ROLES), self.node(depth), chance.random() < 0.3
        mark, order = self.node(0), chance.choice(["", "", "before", "after"])
        suffix = f" {order} {mark.text}" if order else ""

        def in_order(s, at):
            return not order or any(
                mark.run(s, n) for n in range(len(s.words)) if (at < n if order == "before" else n < at)
            )

        def chained(s, head):
            reached = {head}
            for _ in s.words:
                reached |= {d for d, r, h in s.edges if r == "infinitive" and h in reached and s.words[h] in "ab"}
            return reached

        def heads(s, at, follow):
            return {end for d, r, h in s.edges if (d, r) == (at, role) for end in follow(s, h)}

        def dependents(s, at):
            return {d for d, r, h in s.edges if (h, r) == (at, role)}

        text, ends = chance.choice(
            [
                (f"is {'not ' * negated}{role} of {other.text}", lambda s, at: heads(s, at, lambda s, h: {h})),
                (f"is {'not ' * negated}{role} of {other.text} through AB", lambda s, at: heads(s, at, chained)),
                (f"has {'no ' * negated}{role} {other.text}", dependents),
            ]
        )
        return Part(
            text + suffix, lambda s, at: any(other.run(s, n) and in_order(s, n) for n in ends(s, at)) != negated
        )

    def claim(self):
        name, said = self.chance.choice(["IT", *self.captures]), self.predicate()
        one = Part(f"{name} {said.text}", lambda s: said.run(s, s.names[name]))
        if self.chance.random() < 0.8:
            return one
        other = self.claim()
        return Part(f"{one.text} or {other.text}", lambda s: one.run(s) or other.run(s))

    def rule(self):
        """The rule's lines, and a test on an occurrence."""
        chance = self.chance
        self.captures = ["x", "y"][: chance.randint(0, 2)]
        named = [self.named("IT"), *(self.named(name, self.token(1)) for name in self.captures)]
        lines = [("match", self.sequence(named))]
        for _ in range(chance.randint(0, 2)):
            anchors = chance.sample(["IT", *self.captures], chance.choice([1, 1, min(2, len(self.captures) + 1)]))
            veto = self.sequence([*map(self.named, anchors), self.step(self.token(0))])
            lines.append(chance.choice([("where", self.claim()), ("unless", self.claim()), ("unless", veto)]))
        captures = self.captures

        def matches(occurrence):
            for positions in product(range(len(occurrence.words)), repeat=len(captures)):
                names = dict(zip(captures, positions, strict=True)) | {"IT": occurrence.index}
                scene = Scene(occurrence.words, set(occurrence.parse.edges), names)
                if all(part.run(scene) != (keyword == "unless") for keyword, part in lines):
                    return True
            return False

        return Part("\n".join(f"  {keyword} {part.text}" for keyword, part in lines), matches)
