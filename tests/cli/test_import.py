from tablewright.games.drowned_earth import crews
from tests.games.drowned_earth.test_community import pick, synthetic_roster


def test_the_catalogues_are_kept_for_later_rosters(run, samples, tmp_path):
    files = [path for path in (samples / "battlescribe" / "drowned-earth").iterdir() if path.suffix != ".md"]
    command = "import", "--game", "drowned-earth", "--data", tmp_path, "--json"
    found = run(*command, *files).json()
    assert len(found["models"]) == 95
    assert {"name": "Magnasor", "points": 14} in found["models"]
    assert any(warning.startswith("Kalhana") for warning in found["warnings"])
    (roster := tmp_path / "roster").write_bytes(synthetic_roster(pick("Nix Mounted", 36))[1])
    assert run(*command, roster, "--out", tmp_path / "crew").json()["models"] == [{"name": "Nix Mounted", "points": 36}]
    assert crews.parse_crew((tmp_path / "crew").read_bytes(), legal=False).models[0].mount.name == "Nix's Yuttaraptor"


def test_bad_input_is_one_line(run, tmp_path):
    (junk := tmp_path / "junk.cat").write_text("junk")
    assert "not a BattleScribe" in run("import", "--game", "drowned-earth", "--data", tmp_path, junk).complaint()
    assert "nothing to import" in run("import", "--game", "change", "--data", tmp_path, junk).complaint()
    assert "No such file" in run("import", "--game", "drowned-earth", "--data", tmp_path, tmp_path / "x").complaint()
