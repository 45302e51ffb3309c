"""An import: all of it, or none."""

from collections.abc import Iterable
from typing import NamedTuple

from tablewright.engine.log import in_words
from tablewright.games.drowned_earth.community import catalogues, rosters
from tablewright.games.drowned_earth.community.collection import Collection, Report
from tablewright.games.drowned_earth.community.files import ROSTER, Unpacker
from tablewright.games.drowned_earth.profiles import Crew

# The name under which a server keeps the collection that the command line gave it.
SHELF = "drowned-earth.collection"


class Imported(NamedTuple):
    """`collection` is None when only rosters were given."""

    collection: Collection | None
    crews: list[Crew]
    report: Report


def import_files(files: Iterable[tuple[str, bytes]], known: Collection | None = None) -> Imported:
    """Rosters take their models from the catalogues given with them, or else from `known`, or else from themselves."""
    unpacker, report, collection = Unpacker(), Report(), None
    documents = unpacker.read(files)
    if skipped := sorted(unpacker.skipped):
        report.add(
            "unknown", in_words(skipped[:5] + ["others"] * (len(skipped) > 5)), "not BattleScribe's, and skipped"
        )
    if data := [document for document in documents if document.root.tag != ROSTER]:
        collection = catalogues.collect(data, report)
        collection.report = list(report)
    lists = [document for document in documents if document.root.tag == ROSTER]
    return Imported(collection, [rosters.crew_of(one, collection or known, report) for one in lists], report)
