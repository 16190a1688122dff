"""A tournament's words are copied into each of its fights, and can be hidden from either side."""

import pytest
from django.apps import apps
from django.test import Client

from characters.models import Character
from fights.community.moderation import hiding, rulebooks, words
from fights.community.moderation.models import HiddenWords, Report
from fights.community.tournaments import entering
from fights.core.following import follow_changes
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
from tests.fights.community.moderation.test_any_words import ADDRESS, report
from tests.fights.community.tournaments.cups import Cup


def tables_with(text):
    follow_changes()
    return {model.__name__ for model in apps.get_models() if text in str(list(model.objects.values()))}


def decide(host, case, decision):
    assert host.client.get(case).status_code == 200
    assert host.client.post(case, {"do": decision}).status_code == 302


def test_its_reporter_is_told_what_staff_will_read(db):
    assert "will read the words that you choose" in Client().get(f"{Cup(2).path}report/").text


@pytest.mark.parametrize("reported_in", ["bracket", "fight"])
def test_its_title_is_hidden_everywhere_and_shown_again(host, reported_in):
    cup = Cup(3, title=ADDRESS, scene=f"At {ADDRESS}.").start()
    fight = cup.win(2, 3)
    cup.win(1, 2)
    before = tables_with(ADDRESS)
    assert {"Tournament", "Fight", "Award", "Notice"} <= before
    case = report(Client(), f"{cup.path if reported_in == 'bracket' else fight.watch_path}report/", subject="setup")
    assert Report.objects.get().writer == cup.organiser
    assert ADDRESS in host.client.get("/staff/reports/").text
    decide(host, case, "hide")
    assert tables_with(ADDRESS) == {"HiddenWords"}
    for hidden in HiddenWords.objects.all():
        hiding.restore_words(hidden)
    assert (tables_with(ADDRESS), cup.row.award.text) == (before, f"Champion of {ADDRESS}")


def test_an_entrant_is_hidden_and_banned_before_any_fight_though_they_withdraw(host, ada):
    cup, character = Cup(0), cast.fighter(ada)
    character.name = ADDRESS
    character.save()
    entry = entering.enter(tournament_id=cup.pk, character=character)
    case = report(Client(), f"{cup.path}report/", subject=f"entry-{entry.pk}")
    entering.withdraw(tournament_id=cup.pk, player=ada)
    decide(host, case, "hide-and-ban")
    assert tables_with(ADDRESS) == {"HiddenWords"}


def test_a_name_that_is_hidden_in_one_fight_does_not_come_back_in_the_next(host):
    cup = Cup(3)
    for rows in (Character.objects.filter(owner=cup.players[1]), cup.players[1].entries):
        rows.update(name=ADDRESS)
    fight = cup.start().begin(2, 3)
    decide(host, report(Client(), f"{fight.watch_path}report/", subject="seat-0"), "hide")
    cup.win(2, 3), cup.win(2, 1)
    assert (cup.champion, tables_with(ADDRESS)) == (2, {"HiddenWords"})


def test_nor_do_words_in_its_house_rules(host, verify):
    cup = Cup(3, ruleset="open-table", options={"counters": [{"name": ADDRESS, "start": 1}]}).start()
    cup.begin(2, 3)
    [phrase] = [each for each in words.in_tournament(cup.row) if each.kind == "phrase"]
    decide(host, report(Client(), f"{cup.path}report/", subject="setup"), f"hide:{phrase.key}")
    fights = cup.win(2, 3), cup.win(1, 2)
    assert (tables_with(ADDRESS), [*map(verify, fights)]) == ({"HiddenWords"}, [0, 0])


def test_it_makes_no_more_fights_by_a_rulebook_that_is_hidden(ada):
    book = publish(author=ada, text=starter_text("first-to-three"))
    cup = Cup(4, ruleset=book.key).start()
    rulebooks.hide(book)
    assert (cup.fights, cup.row.phase) == ({}, "called_off")
    assert book.name not in Client().get(cup.path).text
