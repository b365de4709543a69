"""What every part of a compiled rule has in common."""

from collections.abc import Iterator, Sequence

from ruleit.analysis.occurrence import Layers


class Node:
    """Nodes are compared by identity, so a batch can remember what each one denotes."""

    def __init__(self, parts: Sequence["Node"] = (), needs: Layers = frozenset(), repeats: int = 1) -> None:
        self.parts = parts
        self.needs: Layers = needs.union(*[part.needs for part in parts])
        # About how many set operations it takes, and how deep it goes. The compiler limits both.
        self.cost: int = 1 + repeats * sum([part.cost for part in parts])
        self.depth: int = 1 + max([part.depth for part in parts], default=0)

    def walk(self) -> Iterator["Node"]:
        """This node and each one under it, once."""
        seen, waiting = {self}, [self]
        while waiting:
            node = waiting.pop()
            yield node
            fresh = [part for part in dict.fromkeys(node.parts) if part not in seen]
            seen.update(fresh)
            waiting += reversed(fresh)
