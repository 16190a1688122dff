import pytest
from django.test import Client

from fights.models import Stage, Study
from fights.practice.lab import runner, studies
from rulesets import lab
from tests import cast

TWO = {"fighters": ["ready-0", "ready-1"], "fights_each": "20", "level": "easy"}


def ask(player, address="/lab/d20/", **changes):
    form = cast.inputs(cast.soup(player.client.get(address)).select_one("main form"))
    return player.client.post(address, form | changes)


def refusal(response):
    return cast.soup(response).select_one("form .error").text


def finished():
    while runner.run_a_batch():
        pass
    return Study.objects.first()


def test_a_study_gives_rates_intervals_lengths_and_stalls_in_figures(ada):
    address = ask(ada, **TWO).url
    assert cast.soup(ada.client.get(address)).select_one("[hx-trigger] progress[value='0'][max='20']")
    [tally] = finished().tallies.values()
    last_poll = ada.client.get(address, headers={"HX-Request": "true"})
    wins, rounds, stalls = (cell.text for cell in cast.soup(last_poll).select("#overall tr")[1].select("td"))
    assert last_poll.status_code == 286
    assert wins.endswith("{:.0%} {:.0f}–{:.0f}".format(tally.win_rate, *(100 * end for end in tally.interval)))
    assert (float(rounds), stalls) == (pytest.approx(tally.mean_rounds, abs=0.051), f"{tally.stall_rate:.0%}")


def test_shifts_carry_on_from_the_database_and_add_up_to_one_run(ada, monkeypatch):
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0)
    ask(ada, **TWO)
    study = finished()
    assert study.stage == Stage.DONE
    assert list(study.tallies.values()) == [lab.play(study.experiment, lab.Pairing(0, 1), range(20))]


def test_players_studies_take_turns(ada, ben, monkeypatch):
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0)
    for player in (ada, ben):
        ask(player, **TWO)
    for _ in range(4):
        runner.run_a_batch()
    assert [study.played for study in Study.objects.all()] == [2, 2]


def test_one_sheet_can_be_set_against_the_ready_made_ones(ada):
    mine = cast.fighter(ada, "pool", 2)
    mine.name = "Mine"
    mine.save()
    address = f"/lab/pool/?fighter={mine.pk}"
    assert cast.soup(ada.client.get(address)).select_one("[name=first_only][checked]")
    ask(ada, address, first_only="on")
    study = Study.objects.get()
    assert study.names == ["Mine", "Marlow Finch", "Big Odile", "Sparrow", "Brother Anselm"]
    assert study.pairings == [(0, 1), (0, 2), (0, 3), (0, 4)]


def test_a_study_and_its_fighters_are_private(ada, ben):
    address = ask(ada, **TWO).url
    for client in (ben.client, Client()):
        assert client.get(address).status_code == client.post(f"{address}stop/").status_code == 404
    assert "valid choice" in refusal(ask(ben, fighters=["ready-0", cast.fighter(ada).pk]))


@pytest.mark.parametrize(
    ("ruleset", "changes", "why"),
    [
        ("d20", {"fighters": "ready-0"}, "from 2 to"),
        ("d20", {"rules.round_limit": "51"}, "50 at most"),
        ("d100", {"fights_each": "400"}, "11,200 fights"),
        ("pool", {"rules.points.1": "1"}, "both seats"),
    ],
)
def test_a_study_out_of_bounds_is_refused(ada, ruleset, changes, why):
    assert why in refusal(ask(ada, f"/lab/{ruleset}/", **changes))


def test_a_player_has_one_study_at_a_time_and_so_many_a_day(ada, monkeypatch):
    address = ask(ada, **TWO).url
    assert "running already" in refusal(ask(ada, **TWO))
    ada.client.post(f"{address}stop/")
    assert not runner.run_a_batch()
    monkeypatch.setattr(studies, "MOST_A_DAY", 1)
    assert "in the last day" in refusal(ask(ada, **TWO))


def test_a_study_stops_at_the_time_limit_and_keeps_what_it_has(ada, monkeypatch):
    monkeypatch.setattr(runner, "BATCH_SECONDS", 0)
    ask(ada, **TWO)
    Study.objects.update(seconds=60 * studies.MOST_MINUTES)
    study = finished()
    assert (study.stage, study.played) == (Stage.OUT_OF_TIME, 1)
