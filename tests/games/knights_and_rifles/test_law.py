from tests.games.knights_and_rifles.expeditions import BEST, HIGH, Expedition
from tests.games.knights_and_rifles.situations import FAIL, person


def test_the_fine_follows_the_offence():
    table = Expedition().call("avoid-legal-trouble", *HIGH, offense="offense/robbery").answer("Pay it")
    assert (table.rolled("Avoid Legal Trouble"), table.values()["wealth"]) == ([(12, 12)], 2)


def on_trial():
    table = Expedition(person(wits=4))
    return table.call("avoid-legal-trouble", *FAIL, offense="offense/theft").answer("Go quietly")


def test_whoever_does_not_sway_the_court_goes_to_prison():
    table = on_trial()
    table.begun("p1", "task", {"task": "indoctrinate", "targets": ["foe"]}).begun("p1", "roll", {}, (*FAIL, 4, 4, 4))
    assert "guilty of theft, and gets 4 months in prison" in table.story


def test_whoever_does_is_acquitted():
    assert "is acquitted" in on_trial().task("indoctrinate", *BEST, on="foe").story
