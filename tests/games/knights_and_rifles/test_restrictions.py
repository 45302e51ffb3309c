"""Every restriction at work. The tables serve the strengths too."""

import pytest

from tablewright.engine.refusals import Illegal
from tablewright.games.knights_and_rifles.catalogue.periods import Period
from tablewright.games.knights_and_rifles.characters import legality
from tablewright.games.knights_and_rifles.characters.qualities import book_qualities
from tablewright.games.knights_and_rifles.state import GM, Condition, Side
from tablewright.games.knights_and_rifles.tasks.reckoning import applying
from tests.games.knights_and_rifles.situations import DEC, FAIL, QUAL, Table, person, sheet

SWORD, PISTOL = "melee/sword-3rd", "small-arms/revolver"


def having(qualities, **more):
    return Table(person(has=qualities), **more)


def breakdowns(table):
    return table.story.count("Resist Breakdown.")


def test_there_are_86_restrictions_and_93_strengths():
    kinds = [each.restriction for each in book_qualities().values()]
    assert (kinds.count(True), kinds.count(False)) == (86, 93)


def test_what_they_cost():
    dear = {
        2: "cowardice big-spender gloominess guilt-complex loose-cannon borrowed-time crippled-arm crippled-eye"
        " crippled-leg dazed disease inner-bleeding malignant-cancer malnutrition difficult-to-control weapon-destroyed"
        " master physician two-weapon-combat inventor techie explosive-breath flight immune mind-shield super-quick"
        " super-strong vacuum-proof",
        3: "blind cant-walk no-rest no-weapons radiation-sickness unreliable charisma additional-melee-attack amorphous"
        " invisibility pass-through regeneration uncanny-appearance",
        4: "immobilized poisoned additional-action brick-mind raise-dead",
        6: "immanent-organ-failure serious-injury immanent-structural-failure multiplying-heads",
    }
    expected = {key: cost for cost, keys in dear.items() for key in keys.split()}
    assert {key: each.cost for key, each in book_qualities().items() if each.cost != 1} == expected


# All that changes on the sheet of somebody with Valor 3, Wits 2, Spirit 1 and Ward 2, but for what follows from it.
VALUES = {
    "bootlicker": "presence -2",
    "dense": "resolve -1 caution -1 sentry -1 shadow -1",
    "feeble": "resolve -1 sentry -1",
    "cant-walk": "move -7 defense -1 parry -1 weave -1",
    "fragile": "armor -2",
    "heavy": "own_load +1",
    "low-encumbrance": "max_lift -1 max_load -1",
    "slow": "defense -1 move -1 weave -1",
    "sluggish": "defense -1 caution -1 weave -1 shadow -1",
    "poor::2": "wealth -2",
    "unattractive::3": "impression -3",
    "crippled-eye": "caution -1 shadow -1",
    "crippled-leg": "move -3 defense -1 parry -1 weave -1",
    "crippled-leg::2": "move -7 defense -1 parry -1 weave -1",
    "immobilized": "move -7 defense -7 parry -7 weave -7",
    "reduced-speed": "move -2",
    "reduced-speed::3": "move -6",
    "camouflage": "caution +1 shadow +1",
    "rich::2": "wealth +2",
    "runner": "move +3",
    "scholar:history": "languages +2",
    "field-medic": "move +1",
    "attractive::2": "impression +2",
    "carousing": "presence +1",
    "charisma": "impression +2 presence +2",
    "graceful": "impression +1",
    "implacable": "resolve +1 sentry +1",
    "might-makes-me-right": "presence +1",
    "reputation::2": "presence +4",
    "elusive-target": "defense +1 parry +1 move +1 weave +1",
    "endurance": "stamina +3",
    "armor::2": "armor +4",
    "elemental-earth": "weave +1",
    "elemental-fire": "blast_impact +2",
    "extreme-speed::2": "move +21",
    "flight": "flight +2",
    "flight::3": "flight +8",
    "mind-shield": "resolve +2",
    "powers-of-light": "sentry +1",
    "powers-of-darkness": "shadow +1",
    "strong-fields::2": "bubble_armor +6",
    "super-strong::2": "max_lift +4 max_load +4 stamina +4 serious_wound +4 critical_wound +4 wrestling_size +2",
    "supernatural-protection": "armor +2 defense +2 parry +2",
    "explosion": "explosion_step +3",
}
FOLLOWING = ("sprint", "natural_resistance")


@pytest.mark.parametrize("quality", VALUES)
def test_derived_values(quality):
    plain, changed = (sheet(person(3, 2, 1, has=has, ward=2)) for has in ("", quality))
    changes = {name: changed.values[name] - plain.values[name] for name in plain.terms if name not in FOLLOWING}
    words = VALUES[quality].split()
    assert {name: by for name, by in changes.items() if by} == dict(zip(words[::2], map(int, words[1::2]), strict=True))


# Every task that it changes, and by how much. Those after `?` need the player's word that it applies.
LINES = {
    "greed!": "+1 sell-item",
    "narrow-minded": "-2 diagnose entertain invent-item medical-research research-topic ? assess-situation",
    "careless": "-2 avoid-losing-control avoid-falling avoid-getting-lost avoid-legal-trouble",
    "impulsiveness": "-1 investigate-the-area plan-route research-topic indoctrinate",
    "indecisive": "-1 assess-situation diagnose identify plan-route resist-apathy",
    "colorblind": "-2 diagnose identify investigate-the-area medical-research piloting plan-route",
    "hard-of-hearing": "-1 assess-situation ask-the-locals",
    "near-sighted::2": "-4 ranged-attack locate piloting",
    "inept:climb": "-1 climb",
    "weird": "-2 ask-the-locals blend-in-with-the-crowd",
    "old-fool::2": "-2 persuade indoctrinate",
    "malnutrition": "-1 resist-contagion resist-disease resist-fatigue resist-hunger resist-radiation resist-thirst",
    "difficult-to-control::2": "-4 turn-the-vehicle",
    "administrator": "+2 acquire-item avoid-legal-trouble ? identify",
    "area-knowledge:home": "+2 ? ask-the-locals investigate-the-area locate march walk",
    "camouflage": "+2 ambush locate sneak",
    "contortionist": "+2 drop-down pull-yourself-up +1 break-in-or-out climb grapple entertain",
    "expert:swim": "+1 swim",
    "master:swim": "+2 swim",
    "explorer": "+2 climb go-foraging parachute plan-route set-up-camp swim",
    "fearless": "+2 resist-fear",
    "free-falling": "+2 avoid-falling",
    "knowledgeable:spies": "+2 ? ask-the-locals indoctrinate investigate-the-area recall-information sell-item",
    "pilot:air": "+2 ? avoid-losing-control march outmaneuver piloting turn-the-vehicle",
    "pilot:all": "+2 avoid-losing-control march outmaneuver piloting turn-the-vehicle",
    "rider:horse": "+2 ? avoid-losing-control walk march avoid-falling",
    "scholar:law": "+2 ? recall-information research-topic",
    "trailblazer:desert": "+2 ? avoid-getting-lost gather-food-and-water go-foraging hunt investigate-the-area march"
    " plan-route",
    "field-medic": "+2 diagnose first-aid resist-fear",
    "pathologist": "+2 medical-aid ? assemble identify medical-research",
    "physician": "+2 diagnose first-aid medical-aid medical-research remove-a-temporary-restriction"
    " ? assemble identify",
    "surgeon": "+2 first-aid",
    "animal-empathy": "+2 ? persuade avoid-losing-control",
    "implacable": "+2 assess-situation",
    "rank:army": "+3 ? persuade indoctrinate",
    "rhetoric": "+2 assess-situation persuade indoctrinate",
    "status:court": "+2 ? entertain indoctrinate persuade",
    "daredevil": "+1 high-jump long-jump pull-yourself-up",
    "gunslinger": "+2 draw-weapon",
    "martial-artist": "+2 grapple push unarmed-attack",
    "weapon-master:rapier": "+2 ? repair",
    "artisan:mechanical": "+2 ? assemble break-in-or-out disable hack identify invent-item jam keep-it-running repair",
    "inventor": "+4 invent-item",
    "recipe:soup": "+2 ? invent-item",
    "techie": "+2 assemble break-in-or-out disable hack identify repair",
    "elemental-fire": "+1 blast",
    "elemental-earth": "+1 protect",
    "elemental-water": "+1 shove",
    "powers-of-light": "+2 heal",
    "powers-of-darkness": "+2 kill",
}


def own_lines(table, claiming):
    """What strengths and restrictions add to each task."""
    found = {}
    for key in table.state.all_tasks():
        attempt = table.attempt(key, "foe")
        bonuses = attempt.sheet.lines(attempt.task).bonuses
        attempt.plan.claims = [claim for _, _, claim in bonuses if claiming]
        found[key] = sum(attempt.value(bonus.add) for _, bonus in applying(attempt, bonuses))
    return {key: add for key, add in found.items() if add}


@pytest.mark.parametrize("quality", LINES)
def test_task_modifiers(quality):
    always, claimed, add, claiming = {}, {}, 0, False
    for word in LINES[quality].split():
        if word[0] in "+-":
            add = int(word)
        elif word == "?":
            claiming = True
        else:
            (claimed if claiming else always)[word] = add
    table = having(quality)
    assert (own_lines(table, False), own_lines(table, True)) == (always, always | claimed)


@pytest.mark.parametrize(
    ("quality", "deed", "wealth"),
    [
        ("crawler", "entertained", 3),
        ("know-it-all", "put them right", 3),
        ("big-spender", "two hours", 2),
        ("compulsion:chess", "spend the time", 3),
        ("gourmet", "dine", 2),
        ("kleptomania", "stolen", 3),
        ("pyromania", "burnt", 3),
        ("spread-the-truth:peace", "preached", 3),
    ],
)
def test_daily_obligations(quality, deed, wealth):
    urged = having(quality)
    assert (urged.check("resist-stun").bonus, urged.check("climb").bonus) == (1, -1)
    assert (urged.deed(deed).check("resist-stun").bonus, urged.values()["wealth"]) == (2, wealth)
    assert not breakdowns(urged.end_day())
    tried = having(f"{quality}!")
    assert tried.check("resist-stun").bonus == 2
    assert breakdowns(tried.end_day(*DEC)) == 1
    assert not breakdowns(having(f"{quality}!").deed(deed).end_day())


def test_an_urge_comes_back_each_day_and_urges_add_up():
    table = having("pyromania gourmet")
    assert table.check("resist-stun").bonus == 0
    assert table.deed("burnt").end_day().check("resist-stun").bonus == 0


def test_compulsion_takes_two_hours_a_level():
    table = having("compulsion:chess:2")
    began = table.state.clock
    assert table.deed("spend the time").state.clock - began == 4 * 36_000


def test_a_crawler_entertains_without_the_urge_and_is_then_rid_of_it():
    table = having("crawler")
    assert table.check("entertain", "foe").bonus == having("").check("entertain", "foe").bonus
    table.task("entertain", 6, 6, on="foe")
    assert table.hero.due == []


def test_a_kleptomaniac_is_satisfied_by_a_picked_pocket():
    assert having("kleptomania").task("pick-pocket", 5, 5, on="foe").hero.due == []


def test_a_know_it_all_is_satisfied_by_trying():
    table = having("know-it-all").task("assess-situation", 5, 5, on="foe")
    assert table.hero.due
    assert table.follow("persuade", *FAIL).hero.due == []


@pytest.mark.parametrize(
    ("die", "words"), [(1, "easily pays Expense 1"), (4, "easily pays Expense 2"), (6, "Wealth 2")]
)
def test_the_charitable_give_by_a_die(die, words):
    assert words in having("charitable").deed("alms", die).story


def test_an_addict_is_poisoned_by_the_dose_and_earns_its_expense():
    table = having("addiction:alcohol").deed("dose")
    assert ("~poisoned" in table.has(), table.hero.due) == (True, [])
    build = person(has="addiction:strong-recreational-drug")
    assert legality.picks_of(build, build.qualities[0]) > 1


def test_greed_wants_more_each_session():
    table = having("greed")
    assert table.check("resist-stun").bonus == 1
    assert table.check("acquire-item").bonus == having("").check("acquire-item").bonus
    assert breakdowns(having("greed!").session(*DEC)) == 1


@pytest.mark.parametrize(
    ("quality", "cue", "amends"),
    [
        ("honest", "lie", "confessed"),
        ("loyal:crown", "against", "amends"),
        ("prejudice:elves", "succeeds", "witnesses"),
    ],
)
def test_obligations_with_an_occasion(quality, cue, amends):
    table = having(quality)
    assert table.check("resist-stun").bonus == 2
    assert table.deed(cue).end_day().check("resist-stun").bonus == 1
    assert table.deed(amends).check("resist-stun").bonus == 2
    assert breakdowns(having(f"{quality}!").deed(cue, *DEC)) == 1


def test_the_honest_break_down_when_the_deceived_die():
    assert breakdowns(having("honest").deed("lie").deed("dies", *DEC)) == 1


def test_the_selfish_want_paying_by_nightfall():
    assert breakdowns(having("selfish!").deed("helped").end_day(*DEC)) == 1
    assert breakdowns(having("selfish!").deed("helped").deed("paid").end_day()) == 0


def test_fanatic():
    assert breakdowns(having("fanatic:king").deed("obey", *DEC)) == 1


@pytest.mark.parametrize(("quality", "cue"), [("tree-hugger", "tree"), ("protective:children", "badly hurt")])
def test_a_success_holds_for_the_day(quality, cue):
    table = having(quality).deed(cue, *FAIL).answer("Resist unconsciousness", *QUAL).deed(cue, *DEC)
    assert "deed" not in table.offers()
    assert "deed" in table.end_day().offers()


def test_the_protective_notice_a_comrades_wound():
    table = having("protective:comrades", friend=person()).hurt(7, whom="p2")
    assert breakdowns(table.hurt(8, 1, 1, 1, *DEC, whom="p2")) == 1


def test_phobia_strikes_once_a_day():
    table = having("phobia:rats").deed("upon it", *QUAL)
    assert (table.hero.lost, "deed" in table.offers()) == (4, False)


def test_cowardice_flinches_once_a_turn():
    table = Table(person(1, has="cowardice"), person(3, has="additional-melee-attack"), person()).battle()
    table.attack(*FAIL, *DEC, arm="unarmed", by="foe", on="p2").attack(*FAIL, arm="unarmed", by="foe", on="p2")
    assert table.story.count("Resist Fear.") == 1


def test_the_narrow_minded_and_the_weird():
    table = Table(person(has="narrow-minded loose-cannon"), person(has="weird"))
    assert table.check("assess-situation", "foe").bonus == table.check("persuade", "p1", by="foe").bonus == 0
    assert Condition.RAMPAGING in table.deed("Weird", *FAIL).hero.conditions


def test_the_weird_can_pass_for_some_hours():
    table = having("weird").deed("pass", 2)
    assert table.check("ask-the-locals").bonus == 2
    assert (breakdowns(table.wait(2, "hour", *DEC)), table.check("ask-the-locals").bonus) == (1, 0)


def test_bloodlust_must_attack_or_resist():
    table = Table(person(3, has="bloodlust")).battle()
    assert {"end_turn", "move", "task"}.isdisjoint(table.offers())
    assert "end_turn" in table.play("p1", "hold_back", None, DEC).offers()
    assert "end_turn" in Table(person(3, has="bloodlust"), apart=20).battle().offers()


def test_chummy():
    assert having("chummy").deed("alone").check("resist-stun").bonus == 1
    assert breakdowns(having("chummy!").deed("alone").wait(59, "minute").wait(5, "hour", *DEC)) == 1
    assert breakdowns(having("chummy!").deed("alone").deed("company").wait(5, "hour")) == 0


def test_loner():
    table = having("loner")
    assert (table.check("resist-stun").bonus, table.deed("by myself").check("resist-stun").bonus) == (1, 2)
    table = having("loner!", friend=person()).play("p2", "task", {"task": "free-form"}).play("p1", "join:p2")
    assert breakdowns(table.play("p2", "roll", {}, (*QUAL, *DEC))) == 1


def test_easy_to_read():
    check = Table(foe=person(has="easy-to-read")).check("assess-situation", "foe")
    assert (check.bonus, check.read((3, 2))) == (4, ("decisive", 2))


def test_gloominess():
    table = having("gloominess").task("free-form", *QUAL, 2, 4, 4)
    assert "8 against 7" in table.story
    table.task("free-form", 4, 4).wait(3, "minute").task("free-form", *FAIL, 2)
    assert "task" not in table.wait(59, "minute").offers()
    assert "task" in table.wait(2, "minute").offers()


def test_guilt_complex():
    assert breakdowns(having("guilt-complex").hurt(1, whom="foe").end_day(*DEC).end_day()) == 1


def test_the_impulsive_neither_feint_nor_aim_at_attackers():
    table = Table(person(has="impulsiveness", holds=PISTOL), apart=9)
    with pytest.raises(Illegal, match="forbids"):
        table.task("feint")
    table.task("aim", on="foe").foe.marks["battle_attacked"] = 10**9
    with pytest.raises(Illegal, match="impulsive"):
        table.task("aim", on="foe")


def test_the_indecisive_act_last():
    assert Table(person(4, 4, has="indecisive"), person(1, 1, 1)).battle().state.battle.queue == ["foe", "p1"]


def test_loose_cannon():
    table = having("~loose-cannon").task("free-form", *FAIL, *DEC).task("free-form", *FAIL).call("resist-stun", *DEC)
    assert table.story.count("Rampage.") == 1
    assert Condition.RAMPAGING in table.gain("loose-cannon", *FAIL).hero.conditions


def test_masochism():
    assert having("masochism").session(3, 2).hero.lost == 5
    assert having("masochism").hurt(1).session().session(1, 1).hero.lost == 3


def test_miserliness():
    assert breakdowns(having("miserliness").hurt(2, what="pay").hurt(3, *DEC, what="pay")) == 1


def test_an_old_fool_still_sways_the_old():
    table = having("old-fool::2")
    table.foe.age = 30
    assert table.check("persuade", "foe").bonus == 2


def test_an_old_jesters_joke_lands_once_a_session():
    table = having("old-jester::2 straight-to-the-point")
    assert table.check("persuade", "foe").bonus == 0
    assert "12 against 9" in table.task("persuade", 6, 2, on="foe", claims=["old-jester:#1"]).story
    with pytest.raises(Illegal):
        table.task("persuade", 6, 2, on="foe", claims=["old-jester:#1"])
    table.play("p1", "cancel").session().task("persuade", 6, 2, on="foe", claims=["old-jester:#1"])


def test_paranoia():
    among_friends = having("paranoia")
    among_friends.foe.side = Side.BYSTANDERS
    assert among_friends.end_day(*QUAL).hero.lost == 0
    assert having("paranoia").end_day(*QUAL, *QUAL).hero.lost == 4
    assert having("paranoia").deed("somebody new", *FAIL, *QUAL).hero.lost == 4


def test_a_perfectionist_minds_only_chosen_tasks_of_the_trait():
    table = Table(person(3, 3, has="perfectionist:wits straight-to-the-point"))
    table.task("climb", *FAIL).call("avoid-illusion", *FAIL, on="foe").task("persuade", *FAIL, *DEC, on="foe")
    assert breakdowns(table) == 1


def test_shell_shock():
    assert breakdowns(having("shell-shock").battle().play(GM, "end_battle", None, DEC)) == 1


def test_a_pacifist_may_only_strike_back():
    assert breakdowns(Table(person(3, has="pacifist")).battle().attack(*FAIL, *DEC, arm="unarmed")) == 1
    table = Table(person(1, has="pacifist")).battle().attack(*FAIL, arm="unarmed", by="foe", on="p1").end_turn()
    assert breakdowns(table.attack(*FAIL, arm="unarmed")) == 0
    table = Table(person(has="pacifist", holds="small-arms/destroyer-pistol"))
    assert "10 against 9" in table.attack(*QUAL, *QUAL, 6, 6).story
    assert table.foe.dead


def test_allergy():
    table = having("allergy:cats").deed("close")
    assert table.deed("get away", 2).wait(119, "minute").check("resist-stun").bonus == 1
    assert table.wait(2, "minute").check("resist-stun").bonus == 2
    assert "deed" not in Table(person(has="allergy:cats", wears="armour/diving-suit")).offers()


@pytest.mark.parametrize("qualities", ["blind", "blind wide-spectrum-vision", "crippled-eye::2"])
def test_the_blind_are_in_darkness(qualities):
    assert having(qualities).check("locate", "foe").target == 9 + 5


def test_borrowed_time():
    assert having("borrowed-time").call("resist-unconsciousness", *FAIL, 1).hero.dead


def test_the_hard_of_hearing_miss_things_in_the_dark():
    table = having("hard-of-hearing")
    table.state.levels["illumination"] = "illumination/weak"
    assert table.check("locate", "foe").bonus == 0


def test_the_heavy_pay_more_for_armour():
    light, heavy = (Table(person(has=has, wears="armour/cloth", packs=SWORD)) for has in ("", "heavy"))
    assert [legality.budget(table.state, table.hero).gear for table in (light, heavy)] == [3 + 81, 9 + 81]


def test_glasses_help_until_they_break():
    build = person(has="near-sighted", packs="optical-aids/glasses-1st")
    table = Table(build, hit_locations=True)
    assert (table.check("locate", "foe").bonus, table.values()["impression"]) == (2, 1)
    table.attack(*QUAL, 6, *QUAL, 1, arm="unarmed", by="foe", on="p1")
    assert table.check("locate", "foe").bonus == 0


def test_lenses_can_hurt():
    table = Table(person(has="near-sighted", packs="optical-aids/contact-lenses-1st"))
    assert (table.values()["impression"], table.deed("too long", 2).end_day(1, 1, 1, 3).hero.lost) == (2, 5)


def test_oversensitive():
    table = having("oversensitive").hurt(3, what="fatigue")
    assert (table.hero.conditions[:], table.hurt(1).hero.conditions) == ([], [Condition.WEAKENED])


def test_the_inept_are_never_decisive():
    assert having("inept:climb").check("climb", levels={}).read((6, 6)) == ("qualified", 0)


def test_non_starter():
    table = having("non-starter").end_day(1)
    assert (table.check("resist-stun").bonus, table.end_day(2).check("resist-stun").bonus) == (1, 2)


def test_technical_dinosaur():
    build = person(has="technical-dinosaur", holds=PISTOL)
    old, new = (Table(build, period=period) for period in (Period.LATE_ATOMIC, build.gear[0].item.period))
    assert [table.check("ranged-attack", "foe", subject="g1").bonus for table in (old, new)] == [3, 1]


def test_gaining_unattractive_costs_a_level_of_attractive():
    assert having("attractive::2").gain("unattractive").has() == {"attractive"}


def test_an_ectotherm_needs_exactly_the_right_clothes():
    tables = [Table(person(has=has, wears="clothing/winter")) for has in ("", "ectotherm")]
    for table in tables:
        table.state.levels["temperature"] = "temperature/cold"
    assert [table.check("swim").target for table in tables] == [7, 9]


def test_no_rest():
    table = having("no-rest")
    assert table.check("resist-sleep", days=9).read(FAIL).grade == "decisive"
    for task in ("rest", "sleep"):
        with pytest.raises(Illegal, match="forbids"):
            table.task(task)


def test_no_weapons_leaves_only_fists():
    offers = Table(person(has="no-weapons", holds=f"{SWORD} {PISTOL}")).offers()
    assert [key for key in offers if key.startswith("attack")] == ["attack:unarmed"]


@pytest.mark.parametrize(
    ("qualities", "ranks", "problem"),
    [
        ("bootlicker charisma", {}, "does not go with"),
        ("perfectionist:wits", {}, "rank 3"),
        ("inept:climb", {"valor": 1}, "rank 2"),
        ("low-encumbrance", {}, "encumbrance option"),
        ("restricted-bless:runner", {"might": 4}, "Flow 3"),
        ("restricted-curse:slow", {"flow": 4}, "Might 3"),
        ("restricted-transformation:self-into-animal", {}, "Might 3"),
        ("rich poor", {}, "does not go with"),
        ("attractive unattractive", {}, "does not go with"),
        ("blank reputation", {}, "does not go with"),
        ("master:swim expert:swim", {}, "takes the place"),
        ("physician surgeon", {}, "takes the place"),
        ("reliable-bless:brick-mind", {}, "at most 3"),
        ("reliable-curse:blind", {}, "at most 2"),
        ("reliable-curse:slow restricted-curse:feeble", {"might": 3}, "Restricted choice"),
        ("reliable-transformation:self-into-person restricted-transformation:self-into-animal", {}, "Restricted"),
    ],
)
def test_prerequisites(qualities, ranks, problem):
    table = Table(person(has=qualities, **ranks))
    first = table.hero.build.qualities[0]
    assert problem in " ".join(each.text for each in legality.quality_problems(table.state, table.hero, first))


def test_burning_hurts_each_turn_and_grows():
    table = Table(person(printed={"stamina": 200})).gain("burning", 1).wait(2, "turn", 3, 4)
    assert table.hero.lost == 7
    assert table.wait(15, "turn", *[1] * 14, 1, 1).has() == {"~burning::2"}
    assert Table(person(wears="armour/diving-suit")).gain("burning", 6).wait(1, "turn", 6).hero.lost == 1


def test_serious_fire_lights_and_then_kills():
    table = Table(person(printed={"stamina": 99})).hurt(2, 4, 4, 6, what="burn")
    assert table.has() == {"~burning"}
    assert table.hurt(2, 4, 4, 1, 1, 1, what="burn").has() == {"~burning", "~immanent-organ-failure"}


def test_crippled_arms():
    table = Table(person(has="crippled-arm", holds="melee/great-axe-3rd"))
    assert [table.check(key, "foe").bonus for key in ("resist-fatigue", "resist-stun", "locate")] == [0, 0, 2]
    assert "attack:g1" not in table.offers()
    assert "attack:g1" in Table(person(has="crippled-arm", holds=SWORD)).offers()
    assert "attack:g1" not in Table(person(has="crippled-arm::2", holds=SWORD)).offers()


def test_a_crippled_eye_hinders_mundane_tasks():
    table = Table(person(has="crippled-eye", might=2))
    assert [table.check(key, "foe").bonus for key in ("resist-fatigue", "resist-stun", "locate", "kill")] == [
        1,
        1,
        1,
        2,
    ]


def test_the_dazed_resist_stun_first():
    table = having("dazed").task("free-form", *DEC, *QUAL).task("free-form", *QUAL).call("resist-fatigue", *QUAL)
    assert (table.story.count("Resist Stun."), table.story.count("against 7")) == (2, 1)


def test_organ_failure():
    table = Table().gain("immanent-organ-failure", 1, 6, 2)
    assert (table.hero.build.qualities[0].figures, table.timer("sinks")) == ({"caution": 7, "defense": 12}, 20)
    table.gain("immanent-organ-failure", *DEC, 5)
    assert (table.hero.out, table.timer("sinks")) == (False, 50)


def test_serious_injury():
    table = Table().gain("serious-injury", 1, 6, 2).gain("serious-injury")
    assert (table.hero.build.qualities[0].figures, table.timer("sinks")) == ({"caution": 5, "defense": 12}, 20)
    table.wait(20, "minute", *QUAL, 1)
    assert (Condition.COMATOSE in table.hero.conditions, table.timer("resist-death")) == (True, 360)
    assert Table(person(adjusted={"size": -3})).gain("serious-injury", 1, 1, 1).timer("sinks") == 10


def test_inner_bleeding():
    assert having("~inner-bleeding").end_day(3, 4).hero.lost == 7
    assert having("~inner-bleeding").end_day(4, 4).has() == {"~inner-bleeding::2"}


def test_malignant_cancer():
    assert having("~malignant-cancer").end_day(6, 5).has() == {"~malignant-cancer"}
    assert having("~malignant-cancer").end_day(6, 6).has() == {"~malignant-cancer::2"}
    assert "~inner-bleeding" in having("~malignant-cancer::2").end_day(4, 4).has()


@pytest.mark.parametrize(
    ("dice", "option", "gained"),
    [
        ((1, 1), False, "dazed"),
        ((1, 2), False, "inner-bleeding"),
        ((2, 2), False, "~malignant-cancer"),
        ((1, 1), True, "~dazed"),
        ((2, 2), True, "malignant-cancer"),
    ],
)
def test_radiation_sickness(dice, option, gained):
    assert having("radiation-sickness", lasting_cancer=option).end_day(*dice).has() == {"radiation-sickness", gained}


def test_only_temporary_radiation_sickness_ends():
    assert [len(having(key).end_day(5, 5).has()) for key in ("radiation-sickness", "~radiation-sickness")] == [1, 0]


def test_structural_failure_comes_in_tens_of_minutes():
    table = Table()
    table.add("door", person(thing=True, adjusted={"size": 1}), Side.BYSTANDERS)
    table.gain("immanent-structural-failure", 2, whom="door").wait(29, "minute")
    assert (table.state.cast["door"].dead, table.wait(1, "minute").state.cast["door"].dead) == (False, True)


def test_unreliable():
    assert "deed" not in having("unreliable").deed("used", 2, 1, 1).offers()
    table = having("unreliable").deed("used", 1, 3, 1, 2, 2)
    assert (table.hero.lost, "task" in table.offers(), "task" in table.wait(4, "turn").offers()) == (4, False, True)


def test_a_permanent_and_a_temporary_one_are_kept_apart():
    table = having("slow").gain("slow")
    assert (table.has(), table.values()["move"]) == ({"slow", "~slow"}, 4)
