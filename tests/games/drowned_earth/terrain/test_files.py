import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.drowned_earth.terrain import Kind, Piece, Table, generate, read_table, write_table

WALL = '[[pieces]]\nkind = "wall"\nx = 500\ny = 600\nlength = 300\nwidth = 40\ntop = 200\n'


def test_a_saved_table_is_read_back():
    assert read_table(write_table(generate(3)).encode()) == generate(3)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_is_read_even_as_windows_saves_it(encoding):
    quay = Table(pieces=(Piece(Kind.WALL, 500, 600, 300, 40, 200),), name="Café Quay")
    for text in f'name = "Café Quay"\n{WALL}', write_table(quay):
        assert read_table(text.replace("\n", "\r\n").encode(encoding)) == quay


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (WALL + WALL.replace("wall", "lava"), "piece 2, kind: .*the kinds are ruin"),
        (WALL.replace("500", "5.5"), "piece 1, x: expected a whole number"),
        (WALL.replace("500", "4000"), "piece 1: its middle, 40 by 6, is off a table 36 by 36"),
        (WALL + "bottom = 200", "piece 1: the top of the wall must be above its bottom"),
        (WALL.replace("wall", "water"), "piece 1: water lies on the ground"),
        (WALL + "colour = 1", "piece 1: .*unknown field `colour`"),
        (WALL.replace("y = 600", "y ="), "line 4"),
        ('{"width": 3600,\n "depth": }', "line 2"),
        ('{"width": 3600, "width": 4800}', "'width' is given twice"),
        ('{"width": 36}', "width: .*>= 1200"),
        ('{"name": "\\ud800"}', "character"),
        ('{"a":' * 5000, "nested too deeply"),
        (b"\xff\xfe{", "not a text file"),
        ("", "empty"),
        (" " * 600_000, "larger than"),
    ],
    ids=lambda value: repr(value[-20:]),
)
def test_a_broken_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(Illegal, match=message):
        read_table(text)


def test_json_as_a_chat_or_a_script_writes_it():
    table = read_table('```json\n// My yard\n{"width": 1600.0, "depth": 1800.0, "pieces": []}\n```\n')
    assert (table.width, table.depth) == (1600, 1800)
