"""How the chronicle tells the episodes of To Serve the Earth."""

from tablewright.engine.log import Kind
from tablewright.web.retelling import KEEP, Phrase, Retelling

RETELLING = Retelling(
    (
        Phrase(r"Scene \d+\. (.+)", r"\1", kind=Kind.STORY),
        Phrase(r"@: success\.", (r"\1 succeeds.", r"\1 sees it through.")),
        Phrase(r"@: failure\.", (r"\1 fails.", r"It is too much for \1.")),
        Phrase(r"@: (\w+ (?:success|failure))\.", r"For \1 it is a \2."),
        Phrase(r"A challenge overcome: .*|Episode \d+ ends\.|@: \+\d+ .*|@ (?:earns|takes) \d+ \w+ Consequences?\."),
        Phrase(r"@ has \d+ net Problems? to bear\.|.* roll for the GM's seat\.|@ wants no faction turn.*"),
        Phrase(r"@ takes the GM's seat.*", r"\1 tells this episode."),
        Phrase(r"@ has quiet land.*", r"All is quiet in the land of \1.", many=r"All is quiet in the lands of \1."),
        Phrase(r"@: (.+) gains (.+), and has value \d+\.", r"\1 improves its \2."),
        Phrase(r"@: (\w+) rises to \d+\.", r"\1 grows in \2."),
        Phrase(r"@: (.+) is destroyed\.", r"\1 loses its \2."),
        Phrase(r"@: an? \w+ Trouble die on (\w+)\.", r"\1 comes away with its \2 impaired."),
        Phrase(r"(.+?): ([a-z].*)\. It comes to nothing\.", r"\1 tries to \2, but it comes to nothing."),
        Phrase(r"(.+?): (.*)\. It comes to nothing\.", r"\1 sets out to “\2”, but it comes to nothing."),
        Phrase(r"(.+) succeeds at @: (.+)", r"\1 sets out to “\3” at \2, and succeeds."),
        Phrase(r"@ spends [^.]+\. (.+)", r"\1: \2"),
        Phrase(r"@ \(\w+\) reports for work at @\.", r"\1 reports for work at \2."),
        Phrase(r"@ surveys its land: .*", r"\1 surveys its land.", many=r"\1 survey their lands."),
        Phrase(r"The Oracles turn to @.*", r"The mission at \1", kind=Kind.HEADING),
        Phrase(r"Threat \d+ at @: @", r"Trouble at \1: \2."),
        Phrase(r"Resolved at @: @", r"That is the end of “\2” at \1."),
        Phrase(r"@ attacks .*|@ is founded.*", KEEP, opens=True),
    ),
    speech=True,
)
