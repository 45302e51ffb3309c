"""From bytes to trees: zips, encodings, XML and New Recruit's JSON. The content decides, never the name."""

import codecs
import io
import json
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError, SubElement

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import iterparse

from tablewright.engine.refusals import Illegal

MOST_BYTES = 8_000_000
MOST_UNPACKED = 16_000_000
MOST_FILES = 500
MOST_ZIP_DEPTH = 3
MOST_DEPTH = 60
MOST_ELEMENTS = 100_000
SYSTEM, CATALOGUE, ROSTER = "gameSystem", "catalogue", "roster"
_OWN_NAME = re.compile(r"\.(gst|cat|ros)z?$", re.IGNORECASE)
_WIDE = ((codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"))


class Document(NamedTuple):
    """The tags in `root` have no namespaces."""

    source: str
    root: Element


class _Foreign(Illegal):
    """Not BattleScribe's at all, like the README in a repository's zip."""


def _foreign(source: str) -> _Foreign:
    return _Foreign(f"{source} is not a BattleScribe game system, catalogue or roster, nor a New Recruit export.")


def decode(data: bytes) -> str:
    encoding = next((name for mark, name in _WIDE if data.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in data[:2]:
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        # Either a download stopped in mid-letter, which the parser will report, or Windows saved it.
        cut = encoding != "utf-8-sig" or error.reason == "unexpected end of data"
        return data.decode(encoding if cut else "cp1252", errors="replace")


class Unpacker:
    """Reads several files within one allowance. `skipped` names what zips held besides."""

    def __init__(self) -> None:
        self.skipped: list[str] = []
        self._bytes = self._files = self._elements = 0

    def read(self, files: Iterable[tuple[str, bytes]]) -> list[Document]:
        documents, given = list[Document](), 0
        for source, data in files:
            if (given := given + len(data)) > MOST_BYTES:
                raise Illegal(f"{source} is too large: one import takes {MOST_BYTES // 10**6} MB of files.")
            documents += self._open(source, data, 0)
        return documents

    def _open(self, source: str, data: bytes, depth: int) -> list[Document]:
        if data.startswith(b"PK"):
            if found := list(self._unzip(source, data, depth + 1)):
                return found
            raise _Foreign(f"{source} is a zip with no BattleScribe file in it.")
        text = decode(data).lstrip("\ufeff \t\r\n").rstrip("\0\x1a")
        if not text:
            raise _Foreign(f"{source} is empty.")
        if re.match(r"<(!doctype html|html)", text, re.IGNORECASE):
            raise _Foreign(f"{source} is a web page. Download the raw file, or the whole repository as a zip.")
        if text[0] == "<" and re.search(rf"[<:]({SYSTEM}|{CATALOGUE}|{ROSTER})\b", text[:100_000]):
            return [Document(source, self._xml(source, text))]
        if text[0] == "{" and re.search(r'"(roster|option_id)"', text):
            return [Document(source, self._json(source, text))]
        raise _foreign(source)

    def _unzip(self, source: str, data: bytes, depth: int) -> Iterator[Document]:
        if depth > MOST_ZIP_DEPTH:
            raise Illegal(f"{source}: zips may lie at most {MOST_ZIP_DEPTH} deep.")
        for name, content in self._members(source, data):
            try:
                yield from self._open(f"{name} in {source}", content, depth)
            except _Foreign as error:
                if _OWN_NAME.search(name):
                    raise Illegal(error.message) from error
                self.skipped.append(name)

    def _members(self, source: str, data: bytes) -> Iterator[tuple[str, bytes]]:
        try:
            archive = zipfile.ZipFile(io.BytesIO(data))
            members = [m for m in archive.infolist() if not m.is_dir() and not m.filename.startswith("__MACOSX/")]
            self._files += len(members)
            self._bytes += sum(member.file_size for member in members)
            if self._files > MOST_FILES:
                raise Illegal(f"{source} holds too many files: one import takes {MOST_FILES}.")
            if self._bytes > MOST_UNPACKED:
                raise Illegal(f"{source} unpacks to more than {MOST_UNPACKED // 10**6} MB.")
            for member in members:
                if member.flag_bits & 1:
                    raise Illegal(f"{source} has a password. Unzip it, and import the files.")
                # Only these two are unpacked a piece at a time, and so stop at the size that they declare.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise Illegal(f"{source} is packed in an unusual way. Unzip it, and import the files.")
                with archive.open(member) as file:
                    yield member.filename.rpartition("/")[2], file.read(member.file_size + 1)
        except Illegal:
            raise
        except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError) as error:
            raise Illegal(f"{source} is a damaged or cut-off zip. Download it again.") from error

    def _count(self, source: str, depth: int) -> None:
        self._elements += 1
        if depth > MOST_DEPTH:
            raise Illegal(f"{source} is nested more than {MOST_DEPTH} deep.")
        if self._elements > MOST_ELEMENTS:
            raise Illegal(f"{source} is too large: one import takes {MOST_ELEMENTS:,} elements.")

    def _xml(self, source: str, text: str) -> Element:
        depth = 0
        try:
            for event, element in iterparse(io.StringIO(text), ("start", "end")):
                depth += 1 if event == "start" else -1
                if event == "start":
                    self._count(source, depth)
                    element.tag = element.tag.rpartition("}")[2]
        except DefusedXmlException as error:
            raise Illegal(f"{source} declares XML entities, which BattleScribe files never do.") from error
        except ParseError as error:
            raise Illegal(f"{source} is damaged or cut off ({error}). Download it again.") from error
        root: Element = element
        if root.tag not in (SYSTEM, CATALOGUE, ROSTER):
            raise _foreign(source)
        return root

    def _json(self, source: str, text: str) -> Element:
        try:
            plain = json.loads(text, parse_int=str, parse_float=str)
        except RecursionError as error:
            raise Illegal(f"{source} is nested more than {MOST_DEPTH} deep.") from error
        except ValueError as error:
            raise Illegal(f"{source} is damaged or cut off ({error}). Export it again.") from error
        if isinstance(plain.get(ROSTER), dict):
            return self._grow(source, Element(ROSTER), plain[ROSTER], 1)
        if '"option_id"' in text:
            raise Illegal(f"{source} is New Recruit's own save. Export the list as .rosz or JSON.")
        raise _foreign(source)

    def _grow(self, source: str, element: Element, plain: dict[str, object], depth: int) -> Element:
        self._count(source, depth)
        for key, value in plain.items():
            if isinstance(value, list):
                group, tag = SubElement(element, key), re.sub("ies$", "y", key).removesuffix("s")
                for item in value:
                    if isinstance(item, dict):
                        self._grow(source, SubElement(group, tag), item, depth + 2)
            elif isinstance(value, str | bool):
                # JSON can spell half of a surrogate pair, which no encoder takes.
                text = str(value).lower() if isinstance(value, bool) else value.encode(errors="replace").decode()
                if key == "$text":
                    element.text = text
                elif key in ("description", "customNotes"):
                    SubElement(element, key).text = text
                else:
                    element.set(key, text)
        return element
