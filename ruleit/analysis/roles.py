"""Both tree schemes, normalised to roles. The label tables are in rules/roles.yaml."""

from collections.abc import Sequence

from ruleit.analysis.occurrence import Annotation, Edge
from ruleit.memo import Memo
from ruleit.resources import RULES, table

_TABLE = table(RULES / "roles.yaml")
ROLES: tuple[str, ...] = tuple(_TABLE["roles"])
# A property is held as an edge from a token to itself.
PROPERTIES = ("passive", "root")
# The role of a verb's counterpart in parallel text, and what holds of each token of input that came annotated.
ALIGNED_ROLE, ANNOTATED = "aligned", "annotated"
SPACY_SCHEME_LABELS = frozenset(_TABLE["spacy_scheme"])

_IS = {name: frozenset(members) for name, members in _TABLE.items()}
_ROLE_OF_LABEL = {label: role for role, labels in _TABLE["labels"].items() for label in labels}
_BASE = Memo(lambda label: label.partition(":")[0])
_ROLE = Memo(lambda label: _ROLE_OF_LABEL.get(label) or _ROLE_OF_LABEL.get(_BASE[label], ""))
_CLAUSAL = frozenset({"clause", "infinitive", "gerund", "relative"})


class _Tree:
    """One sentence on its way to the normal form. A root's head is -1."""

    def __init__(self, words: Sequence[str], tokens: Sequence[Annotation], heads: Sequence[int]) -> None:
        self.words = words
        self.tokens = tokens
        self.heads = list(heads)
        self.labels = [_BASE[token.dep] for token in tokens]
        self.roles = [_ROLE[token.dep] for token in tokens]
        # The last list, at index -1, holds the roots.
        self.children: list[list[int]] = [[] for _ in range(len(heads) + 1)]
        for token, head in enumerate(heads):
            self.children[head].append(token)

    def move(self, token: int, head: int) -> None:
        self.children[self.heads[token]].remove(token)
        self.children[head].append(token)
        self.heads[token] = head

    def promote(self, token: int, former_role: str) -> int:
        """Put a token in its head's place, with the former head under it."""
        former = self.heads[token]
        self.move(token, self.heads[former])
        self.move(former, token)
        self.labels[token], self.roles[token] = self.labels[former], self.roles[former]
        self.labels[former], self.roles[former] = "", former_role
        return former

    def having(self, head: int, role: str) -> list[int]:
        return [child for child in self.children[head] if self.roles[child] == role]

    def labelled(self, group: str) -> list[int]:
        return [token for token, label in enumerate(self.labels) if label in _IS[group]]

    def is_verb(self, token: int) -> bool:
        return self.tokens[token].pos in _IS["verbal"]

    def raise_copulas(self) -> None:
        # "It is hard": UD hangs the copula on the predicate. Last first, for "the point is that it is hard".
        raised: dict[int, int] = {}
        for copula in reversed(self.labelled("copula")):
            predicate = self.heads[copula]
            if predicate < 0:
                continue
            if outer := predicate in raised:
                self.move(copula, raised[predicate])
                predicate = raised[predicate]
            raised[self.heads[copula]] = copula
            outer = outer or self.is_verb(predicate)
            self.promote(copula, "predicate")
            for child in list(self.children[predicate]):
                if (child < copula or not outer) and self._is_clause_level(child, copula):
                    self.move(child, copula)

    def _is_clause_level(self, child: int, copula: int) -> bool:
        if self.roles[child] == "conjunct":
            return self.is_verb(child) or bool(self.having(child, "subject"))
        if self.roles[child] == "adverbial" and child < copula:
            return True
        return self.labels[child] in _IS["clause_level"]

    def lower_prepositions(self) -> None:
        # "sat on it": spaCy's scheme has the preposition as the head.
        for token, head in enumerate(self.heads):
            if head < 0 or self.labels[token] not in _IS["heading_preposition"]:
                continue
            objects = [child for child in self.children[token] if self.labels[child] in _IS["object_of_preposition"]]
            if objects:
                self.promote(objects[0], "preposition")
                self.labels[objects[0]] = ""
                self.roles[objects[0]] = "modifier" if self.tokens[head].pos in _IS["nominal"] else "adverbial"
            elif self.tokens[token].pos == "ADP":
                self.roles[token] = "preposition"

    def strand_prepositions(self) -> None:
        # "easy to work with": UD makes the stranded preposition an oblique.
        for token, role in enumerate(self.roles):
            if role == "adverbial" and self.tokens[token].pos == "ADP" and not self.children[token]:
                self.roles[token] = "preposition"

    def place_expletives(self) -> None:
        # "I find it odd": an expletive after a verb that has a subject already, or needs none, is its object.
        for token in self.labelled("expletive"):
            head = self.heads[token]
            if not self.roles[token]:
                is_object = token > head and self.tokens[head].pos == "VERB"
                self.roles[token] = "object" if is_object else "subject"

    def mark_infinitives(self) -> None:
        for token, role in enumerate(self.roles):
            if role == "auxiliary" and self.words[token].lower() in _IS["infinitive_markers"]:
                self.roles[token] = "marker"

    def open_small_clauses(self) -> None:
        # "make it hard", "let it go": spaCy's scheme has "it" as the subject of a complement.
        for token in self.labelled("closed_complement"):
            is_bare = not self.is_verb(token) or self.tokens[token].tag in _IS["bare_verb_tags"]
            if is_bare and self.heads[token] >= 0 and not self.having(token, "auxiliary"):
                subjects = self.having(token, "subject")
                if subjects and not any(marker < subjects[0] for marker in self.having(token, "marker")):
                    self.move(subjects[0], self.heads[token])
                    self.roles[subjects[0]] = "object"
                    self.labels[token] = min(_IS["open_complement"])

    def sort_clauses(self) -> None:
        for token, role in enumerate(self.roles):
            if role in _CLAUSAL or (role == "adverbial" and self.is_verb(token)):
                self.roles[token] = self._clause_role(token)

    def _clause_role(self, token: int) -> str:
        label, role = self.labels[token], self.roles[token]
        if label in _IS["clausal_subject"] and token < self.heads[token]:
            return "subject"
        markers = {self.words[marker].lower() for marker in self.having(token, "marker")}
        is_finite = self.having(token, "subject") or self.having(token, "auxiliary")
        if not markers.isdisjoint(_IS["infinitive_markers"]):
            return "infinitive"
        if self.tokens[token].tag in _IS["gerund_tags"] and not is_finite:
            return "adverbial" if markers or self.having(token, "preposition") else "gerund"
        if label in _IS["open_complement"]:
            return "infinitive" if self.is_verb(token) else "predicate"
        return "clause" if role == "adverbial" and not markers.isdisjoint(_IS["complementisers"]) else role

    def edges(self) -> list[Edge]:
        edges = []
        for token, (role, head) in enumerate(zip(self.roles, self.heads, strict=True)):
            if head < 0:
                edges.append(Edge(token, "root", token))
                continue
            if self.tokens[token].dep in _IS["passive"]:
                edges.append(Edge(head, "passive", head))
            if role:
                edges.append(Edge(token, role, head))
            # "is hard to tell": what completes the predicate also completes its verb.
            if role in _CLAUSAL and self.roles[head] == "predicate" and not self.is_verb(head):
                edges.append(Edge(token, role, self.heads[head]))
            # "it froze and broke", "is hard and costly": conjuncts share a subject, or the predicate's role.
            elif role == "conjunct" and self.is_verb(token) and not self.having(token, "subject"):
                edges += [Edge(subject, "subject", token) for subject in self.having(head, "subject")]
            elif role == "conjunct" and self.roles[head] == "predicate":
                edges.append(Edge(token, "predicate", self.heads[head]))
        return [edge for edge in dict.fromkeys(edges) if edge.head >= 0]


def normalise(words: Sequence[str], tokens: Sequence[Annotation], heads: Sequence[int]) -> list[Edge]:
    """The roles in a dependency tree of either scheme. `heads` holds -1 for a root."""
    tree = _Tree(words, tokens, heads)
    tree.strand_prepositions()
    tree.raise_copulas()
    tree.lower_prepositions()
    tree.place_expletives()
    tree.mark_infinitives()
    tree.open_small_clauses()
    tree.sort_clauses()
    return tree.edges()
