"""Where faces come from: a script first, then a seed, or else the system's randomness."""

import secrets
from collections.abc import Iterator
from hashlib import blake2b
from itertools import chain, count, repeat
from struct import unpack

from tablewright.engine.log import Record
from tablewright.engine.refusals import Illegal

_BATCH = 64


class Cup(Record):
    """A seeded face depends only on the seed and on how many came before, so a stored cup goes on where it stopped."""

    seed: int | None = None
    thrown: int = 0
    script: tuple[int, ...] = ()
    # A script kept from an action that is played again may not fit the dice that newer rules ask for.
    lenient: bool = False

    def face(self, sides: int) -> int:
        if self.script:
            face, self.script = self.script[0], self.script[1:]
            if 1 <= face <= sides:
                return face
            if not self.lenient:
                raise Illegal(f"The scripted die {face} does not fit a d{sides}.")
        if self.seed is None:
            return secrets.randbelow(sides) + 1
        self.thrown += 1
        return _numbers(self.seed, self.thrown, 1)[0] % sides + 1

    def ahead(self) -> Iterator[int]:
        """The numbers behind the faces to come, for a long run of throws. A seed's are worked out in batches."""
        script = (face - 1 for face in self.script)
        if self.seed is None:
            return chain(script, map(secrets.randbits, repeat(64)))
        batches = map(_numbers, repeat(self.seed), count(self.thrown + 1, _BATCH), repeat(_BATCH))
        return chain(script, chain.from_iterable(batches))


def _numbers(seed: int, first: int, many: int) -> tuple[int, ...]:
    """One of 64 bits for each throw."""
    seeded, digests = blake2b(b"%d:" % seed, digest_size=8), []
    for throw in range(first, first + many):
        hashed = seeded.copy()
        hashed.update(b"%d" % throw)
        digests.append(hashed.digest())
    return unpack(f">{many}Q", b"".join(digests))
