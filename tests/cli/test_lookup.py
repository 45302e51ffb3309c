def test_a_game_with_no_catalogue_gives_its_rules(run):
    found = run("lookup", "change", "--json").json()
    assert {entry["kind"] for entry in found} == {"rule"}
    assert run("lookup", "change", found[0]["name"].upper(), "--json").json()[0] == found[0]


def test_an_unknown_kind_is_refused_and_an_unknown_name_finds_nothing(run):
    assert "the kinds are rule" in run("lookup", "change", "--kind", "spell").complaint()
    assert run("lookup", "change", "xylophone", "--json").json() == []


def test_a_catalogue_forgives_slips_and_marks_doubtful_figures(run):
    assert "impact 11?" in run("lookup", "knights-and-rifles", "LASER", "pistl", "1st").out


def test_a_pack_is_looked_up_with_the_book_and_a_faulty_or_missing_one_is_refused(run, tmp_path):
    pack, command = tmp_path / "pack.toml", ("lookup", "knights-and-rifles", "staff", "--json", "--with")
    assert "pack.toml" in run(*command, pack).complaint()
    pack.write_text('[[weapon]]\nname = "Staff"\ndamage = 9\n')
    assert run(*command, pack).json()[0]["damage"] == 9
    pack.write_text('[[weapon]]\nname = "Staff"\ndamage = "much"\n')
    assert "pack.toml, line 3" in run(*command, pack).complaint()
