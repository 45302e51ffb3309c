"""Where faces come from: a script first, then a seed, or else the system's randomness."""

import secrets
from hashlib import blake2b

from tablewright.engine.log import Record
from tablewright.engine.refusals import Illegal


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
        return int.from_bytes(blake2b(b"%d:%d" % (self.seed, self.thrown), digest_size=8).digest()) % sides + 1
