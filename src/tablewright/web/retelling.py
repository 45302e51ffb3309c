"""A log retold as prose: the bookkeeping is left out, and what remains is reworded and run together."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from tablewright.engine.log import Entry, Kind, Ref, in_words
from tablewright.hosting.story import Line

# While a line is matched, each mention in it is a lone surrogate, which no stored text can hold.
_FIRST, _MOST = 0xD800, 2048
_MENTION = "([\ud800-\udfff])"
_CLAUSES, _SENTENCES, _RECENT = 3, 5, 16
_TIMES = {2: "twice", 3: "three times", 4: "four times"}


class Passage(NamedTuple):
    """A heading, somebody's own words, or a run of events."""

    kind: Kind
    lines: list[Line]


@dataclass
class Phrase:
    r"""What to `say` for an event that the regular expression `like` matches whole. With nothing, it is left out.

    `@` in `like` is a group that matches a mention. `say` has `\1` for a group; several are used by turns. `many` is
    said where the same follows of others, and `again` where it is repeated, with `{}` for how often. After
    a function, `again` only ends the sentence.
    """

    like: str
    say: str | Sequence[str] | Callable[[re.Match[str]], str] = ""
    many: str = ""
    again: str = ""
    kind: Kind = Kind.EVENT
    # It begins a paragraph.
    opens: bool = False
    # It changes nothing, so a repeat soon after is counted with the first, whatever came between.
    idle: bool = False
    # Of what is said in a row about somebody, a graver thing makes the lesser ones needless.
    gravity: int = 0

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        return re.compile(self.like.replace("@", _MENTION), re.DOTALL)


KEEP = r"\g<0>"
_AS_IT_IS = Phrase(".*", KEEP)


@dataclass
class _Told:
    line: Line
    phrase: Phrase
    match: re.Match[str]
    subjects: list[str] = field(default_factory=list)
    times: int = 1

    def absorbs(self, other: "_Told") -> bool:
        if other.phrase is not self.phrase:
            return False
        mine, theirs = self.match.groups() or (self.match[0],), other.match.groups() or (other.match[0],)
        if self.phrase.many and mine[1:] == theirs[1:]:
            self.subjects = list(dict.fromkeys([mine[0], *self.subjects, theirs[0]]))
        elif mine != theirs:
            return False
        self.times += 1
        return True

    def includes(self, groups: tuple[str, ...]) -> bool:
        return groups[0] in self.subjects and groups[1:] == self.match.groups()[1:]

    def words(self, turn: int) -> str:
        phrase, say = self.phrase, self.phrase.say
        if len(self.subjects) > 1:
            return self.match.expand(phrase.many.replace(r"\1", in_words(self.subjects)))
        often = _TIMES.get(self.times, "time after time")
        if callable(say):
            words = say(self.match)
            if self.times > 1 and phrase.again:
                words = words.removesuffix(".") + phrase.again.format(often)
        else:
            say = phrase.again.format(often) if self.times > 1 and phrase.again else say
            words = self.match.expand(say if isinstance(say, str) else say[turn % len(say)])
        return words + "." * (phrase.kind is Kind.EVENT and words[-1:] not in ("", *".!?…”。"))


def _add(kept: list[Line | _Told], told: _Told) -> None:
    phrase, groups = told.phrase, told.match.groups()
    while kept and isinstance(last := kept[-1], _Told) and 0 < last.phrase.gravity < phrase.gravity:
        if last.subjects[1:] or last.match[1] != groups[0]:
            break
        kept.pop()
    for earlier in reversed(kept[-_RECENT:] if phrase.idle else ()):
        if not isinstance(earlier, _Told) or earlier.phrase.opens:
            break
        if earlier.phrase is phrase and (earlier.match.groups() == groups or earlier.includes(groups)):
            earlier.times += 1
            return
    if not (kept and isinstance(kept[-1], _Told) and kept[-1].absorbs(told)):
        kept.append(told)


class _Mentions:
    def __init__(self) -> None:
        self.marks: dict[tuple[str, str], str] = {}
        self.refs: dict[str, Ref] = {}

    def hide(self, entry: Entry) -> str:
        return "".join([part if isinstance(part, str) else self._mark(part) for part in entry.parts])

    def _mark(self, ref: Ref) -> str:
        if (key := (ref.id, ref.suffix)) not in self.marks:
            if len(self.marks) == _MOST:
                return ref.name + ref.suffix
            self.marks[key] = chr(_FIRST + len(self.marks))
            self.refs[self.marks[key]] = ref
        return self.marks[key]

    def line(self, old: Line, kind: Kind, words: str) -> Line:
        parts = tuple(self.refs.get(part, part) for part in re.split(_MENTION, words) if part)
        return old._replace(entry=Entry(kind, parts, old.entry.by))


def _clause(words: str) -> bool:
    """Whether it is a short sentence about somebody, to which another can be joined."""
    return bool(re.fullmatch(f"{_MENTION} [a-z][^.,:;!?]{{1,60}}\\.", words)) and " and " not in words


def _sentences(run: Sequence[tuple[Line, str]]) -> list[tuple[Line, str]]:
    """`Bo strikes Ann. Ann is hurt. Ann falls.` becomes `Bo strikes Ann, who is hurt and falls.`"""
    found: list[tuple[Line, str]] = []
    index = 0
    while index < len(run):
        line, words = run[index]
        index += 1
        if not _clause(words):
            # No paragraph may begin with a sentence that leans on the last.
            before = found.pop()[1] if found and words.startswith("It ") else ""
            found.append((line, f"{before} {words}".lstrip()))
            continue
        who, clauses = words[0], [words[2:-1]]
        for _, more in run[index : index + _CLAUSES - 1]:
            if more[0] != who or not _clause(more) or more[2:-1] in clauses:
                break
            clauses.append(more[2:-1])
            index += 1
        if (shared := re.match(r"is |\w+ to ", clauses[0])) and all(each.startswith(shared[0]) for each in clauses):
            clauses[1:] = [clause.removeprefix(shared[0]) for clause in clauses[1:]]
        if found and found[-1][1].endswith(f" {who}.") and ", who " not in found[-1][1]:
            found[-1] = found[-1][0], f"{found[-1][1][:-1]}, who {in_words(clauses)}."
        else:
            found.append((line, f"{who} {in_words(clauses)}."))
    return found


class Retelling(NamedTuple):
    """The first of the `phrases` that matches decides. Failing that, an event is kept and a detail is left out.

    With `speech`, what is said aloud in the chat is kept, unless it begins with a bracket.
    """

    phrases: Sequence[Phrase]
    speech: bool = False

    def _match(self, line: Line, words: str) -> _Told | None:
        for phrase in (*self.phrases, _AS_IT_IS) if line.entry.kind is Kind.EVENT else self.phrases:
            if match := phrase.pattern.fullmatch(words):
                return _Told(line, phrase, match)
        return None

    def _kept(self, lines: Sequence[Line], mentions: _Mentions, news: bool) -> list[Line | _Told]:
        kept: list[Line | _Told] = []
        for line in lines:
            entry = line.entry
            if line.undone or entry.dice is not None:
                continue
            if entry.kind is Kind.CHAT:
                aloud = entry.by and entry.to is None and not entry.text().startswith(("(", "["))
                kept += [line] if news or (self.speech and aloud) else []
            elif entry.kind in (Kind.HEADING, Kind.STORY) or (news and entry.kind is Kind.CORRECTION):
                kept.append(line)
            elif entry.kind in (Kind.EVENT, Kind.DETAIL):
                told = self._match(line, mentions.hide(entry))
                if told is not None and told.phrase.say:
                    _add(kept, told)
        return kept

    def passages(self, lines: Sequence[Line], news: bool = False) -> list[Passage]:
        """`news` is for somebody who has been away, and keeps all the chat and the corrections."""
        mentions, turns = _Mentions(), Counter[str]()
        found: list[Passage] = []
        run: list[tuple[Line, str]] = []

        def close() -> None:
            sentences = [mentions.line(line, Kind.EVENT, words) for line, words in _sentences(run)]
            paragraphs = max(1, len(sentences) // _SENTENCES)
            size = -(-len(sentences) // paragraphs) or 1
            found.extend(Passage(Kind.EVENT, sentences[at : at + size]) for at in range(0, len(sentences), size))
            run.clear()

        for told in self._kept(lines, mentions, news):
            if not isinstance(told, _Told):
                close()
                found.append(Passage(told.entry.kind, [told]))
            elif words := told.words(turns[told.phrase.like]):
                turns[told.phrase.like] += 1
                if told.phrase.opens or told.phrase.kind is not Kind.EVENT:
                    close()
                if told.phrase.kind is Kind.EVENT:
                    run.append((told.line, words))
                else:
                    found.append(Passage(told.phrase.kind, [mentions.line(told.line, told.phrase.kind, words)]))
        close()
        return found
