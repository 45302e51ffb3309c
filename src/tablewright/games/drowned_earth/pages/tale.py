"""How the chronicle reports a battle of The Drowned Earth."""

from tablewright.web.retelling import KEEP, Phrase, Retelling

_ALONG = r"(?:, \S+ along the path)?\."
_ATTACKS = (r"\1 turns the \2 on \3.", r"\1 goes for \3 with the \2.", r"\1 tries the \2 against \3.")
_REACTIONS = (r"\1 reacts with the \2.", r"\1 brings the \2 to bear.", r"\1 is ready with the \2.")

RETELLING = Retelling(
    (
        Phrase(r"@ moves \S+, with an? (\w+)\.", (r"\1 risks a \2.", r"\1 tries a \2.", r"\1 goes for a \2.")),
        Phrase(r"@ moves \S+", (r"\1 moves up.", r"\1 presses on.", r"\1 shifts ground."), many=r"\1 move up."),
        Phrase(r"@ gets \S+ of the \S+", (r"\1 falls short.", r"\1 does not make it.")),
        Phrase(r"@ may move .*|@ gives \d+ AP .*|@ are player B.*|.* loses 1 AP\."),
        Phrase(rf"@ (?:declares|reacts|answers): Dodge.*?{_ALONG}"),
        Phrase(rf"@ declares: (.+) at (.+?){_ALONG}", _ATTACKS, again=r"\1 turns the \2 on \3 {}."),
        Phrase(rf"@ reacts: (.+) at (.+?){_ALONG}", _REACTIONS),
        Phrase(rf"@ answers: (.+) at (.+?){_ALONG}", r"\1 answers with the \2."),
        Phrase(rf"@ Charges: .+ at (.+?){_ALONG}", r"\1 charges \2."),
        Phrase(r"@ Interacts: Pick up .*|@ falls 0″\.|It scatters .*"),
        Phrase(r"@ Interacts: (Search|Repair) (.+)\.", lambda it: f"{it[1]} tries to {it[2].lower()} {it[3]}."),
        Phrase(r"@ Interacts: First Aid for (.+)\.", r"\1 tends to \2."),
        Phrase(r"(.+), \S+ along the path\.", r"\1."),
        Phrase(r"@'s shot: Fail\.", (r"\1 misses.", r"\1's shot goes wide.")),
        Phrase(r"@ slips aside\.", KEEP, many=r"\1 slip aside."),
        Phrase(r"@ saves (\d+) of \2 Damage\.", r"\1's armour holds."),
        Phrase(r"@ loses \d+ Wounds? and has \d+ left\.", (r"\1 is hit.", r"\1 is wounded.", r"\1 staggers.")),
        Phrase(r"@'s (.+) is used up\.", r"\1 has used up the \2."),
        Phrase(r"@ loses \d+ Wounds? and is Down\.", r"\1 goes down."),
        Phrase(r"@ loses \d+ Wounds? and is Taken Out\.", r"\1 is taken out."),
        Phrase(r"@ is Stunned, .*", r"\1 is stunned."),
        Phrase(r"@ win.*|It is a draw.*", KEEP, opens=True),
    )
)
