from tablewright.engine.log import Entry, Kind, Ref, Term, counted, in_words, latest_names, total, working


def test_a_sum_shows_its_working():
    terms = [Term(7, ""), Term(1, "aim"), Term(-2, "cover")]
    assert (total(terms), working(terms)) == (6, "7 + 1 aim − 2 cover")
    assert (working(terms[2:]), working([])) == ("− 2 cover", "0")


def test_an_entry_reaches_everybody_or_only_those_listed():
    def readers(to):
        return [seat for seat in ("ada", "bo", None) if Entry(Kind.EVENT, (), to=to).reaches(seat)]

    assert (readers(None), readers(("bo",)), readers(())) == (["ada", "bo", None], ["bo"], [])


def test_an_old_entry_reads_with_the_latest_name():
    old, new = Entry(Kind.EVENT, (Ref("t1", "Bold", "+"), " wins")), Entry(Kind.EDIT, (Ref("t1", "Rash"),))
    assert (old.text(), old.text(latest_names([old, new]))) == ("Bold+ wins", "Rash+ wins")


def test_lists_and_counts_read_as_english():
    assert [in_words("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]
    assert [counted(1, "die", "dice"), counted(2, "die", "dice"), counted(0, "turn")] == ["1 die", "2 dice", "0 turns"]
