from tablewright.engine.log import Entry, Kind
from tablewright.hosting.story import Line
from tablewright.web.chronicle import passages


def test_sentences_that_run_together_each_get_a_stop_and_quotations_stay_as_typed():
    told = [(Kind.EVENT, "A Dream: bring the sea home"), (Kind.EVENT, "Did it rain?"), (Kind.STORY, "It did")]
    found = passages([Line(1, 0, "", Entry(kind, (text,)), False) for kind, text in told], "")
    texts = [[line.entry.text() for line in passage.lines] for passage in found]
    assert texts == [["A Dream: bring the sea home.", "Did it rain?"], ["It did"]]
