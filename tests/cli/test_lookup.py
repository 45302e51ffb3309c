def test_a_game_with_no_catalogue_gives_its_rules(run):
    found = run("lookup", "change", "--json").json()
    assert {entry["kind"] for entry in found} == {"rule"}
    assert run("lookup", "change", found[0]["name"].upper(), "--json").json()[0] == found[0]


def test_an_unknown_kind_is_refused_and_an_unknown_name_finds_nothing(run):
    assert "the kinds are rule" in run("lookup", "change", "--kind", "spell").complaint()
    assert run("lookup", "change", "xylophone", "--json").json() == []
