"""Where faces come from: a script first, then a seed, or else the system's randomness."""

import secrets
from collections.abc import Callable
from hashlib import blake2b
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

    def ahead(self) -> Callable[[int], int]:
        """`face` for a long run of throws. It works the seed's numbers out in batches, which is quicker."""
        if (seed := self.seed) is None or self.script:
            return self.face
        numbers: list[int] = []

        def face(sides: int) -> int:
            if not numbers:
                numbers.extend(reversed(_numbers(seed, self.thrown + 1, _BATCH)))
            self.thrown += 1
            return numbers.pop() % sides + 1

        return face


def _numbers(seed: int, first: int, count: int) -> tuple[int, ...]:
    """One of 64 bits for each throw."""
    seeded, digests = blake2b(b"%d:" % seed, digest_size=8), []
    for throw in range(first, first + count):
        hashed = seeded.copy()
        hashed.update(b"%d" % throw)
        digests.append(hashed.digest())
    return unpack(f">{count}Q", b"".join(digests))
