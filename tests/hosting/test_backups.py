import gzip
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from django.core.management import CommandError, call_command

from config.backups import archive
from tests.hosting.sites import ENGINES, FIRST, wait_until

ODDS_AND_ENDS = """
from django.contrib.auth.models import Permission
from accounts.models import Player
from fights.models import Fight
from fights.community.notices.models import PushKey
PushKey.objects.create(private_pem="a key")
Player.objects.first().user_permissions.add(Permission.objects.first())
from rulebooks.publishing import publish
from rulesets.rulebook import starter_text
from tests import cast
book = publish(author=Player.objects.first(), text=starter_text("secret-moves"))
cast.post(cast.begun(cast.guest("A"), cast.guest("B"), ruleset=book.key), 0, {"action": "guard"}, "Sealed.")
from django.utils import timezone
from fights.community.hosting import icons
from fights.community.moderation.staff import log
from fights.community.notices.announcing.outbox import try_now
from fights.community.notices.models import Webhook
icons.draw(None, "1f5c9e")
cast.host("our-host").invitations.create(most_uses=1, expires_at=timezone.now())
log(cast.moderator(), "Dismissed.")
try_now(Webhook.objects.create(name="#arena", address="a stand-in", purposes=["pings"]))
Fight.objects.create(pk=900, options={}).delete()

from characters.models import Persona, Portrait
from fights.community.profiles.awards import give
from fights.community.profiles.faces import add_icon
art = Portrait.objects.create(webp=b"art", owner=Player.objects.first())
Persona.objects.update(art=art, biography="Born inland.")
add_icon(Persona.objects.first(), Portrait.objects.create(webp=b"a face", source=art, crop=[50.5, 0, 100]), "A grin")
give(seat=Fight.objects.first().cast[0], kind="points", text="For style", points=-3)
from fights.community.search import indexing
while indexing.has_backlog():
    indexing.index_some_backlog()
"""
SEARCH = """
from accounts.models import Player
from fights.community.search.results import Search
print([each.snippet.html for player in Player.objects.order_by("pk") for each in Search("rings", player).posts.results])
"""
NEXT_FIGHT = "from fights.models import Fight; print(Fight.objects.create(options={}).pk)"
STATES = "from fights.models import Fight; print(list(Fight.objects.order_by('pk').values_list('state')))"


def altered(folder, old, new):
    text = gzip.decompress(FIRST.backup.read_bytes())
    assert old in text
    (folder / "altered").write_bytes(gzip.compress(text.replace(old, new, 1)))
    return folder / "altered"


@pytest.mark.long
def test_a_site_moves_to_postgresql_and_back_with_nothing_changed(site, tmp_path):
    home, large, home_again = site().holding(FIRST), site("postgresql"), site()
    home.run("migrate")
    home.python(ODDS_AND_ENDS)
    rows = home.rows()
    for source, target in ((home, large), (large, home_again)):
        source.run("backup", tmp_path / "site.backup")
        target.run("restore", tmp_path / "site.backup")
        assert target.rows() == rows
    assert large.python(STATES) == home.python(STATES)  # in the same order, which == on dicts ignores
    assert "<mark>rings" in (found := home.python(SEARCH))
    assert large.python(SEARCH) == home_again.python(SEARCH) == found
    assert large.python(NEXT_FIGHT) == home_again.python(NEXT_FIGHT) == "901\n"
    assert (tmp_path / "site.backup").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.long
def test_a_running_site_is_backed_up_at_one_moment_and_put_back(site, engine, tmp_path):
    live, path = site(engine).start(), tmp_path / "site.backup"
    live.run("restore", "--replace", FIRST.backup)  # with a key that the server has yet to hear of
    live.wait_for_restart()
    assert live.knows_the_login(FIRST)

    said, enough = [], Event()

    def chatter():
        while not enough.wait(0.02) and len(said) < 2000:
            said.append(live.say(f"Remark {len(said)}")["text"])

    with ThreadPoolExecutor(1) as pool:
        talking = pool.submit(chatter)
        try:
            wait_until(lambda: said or talking.done())
            before = len(said)
            live.run("backup", path)
        finally:
            enough.set()
        talking.result()
    live.say("Afterwards")
    whole = live.thread()

    assert "add --replace" in live.refusal("restore", path)
    assert live.thread() == whole

    report = live.run("restore", "--replace", path).stdout
    live.wait_for_restart()
    restored = live.thread()
    assert restored == whole[: len(restored)]
    assert said[before - 1] in restored
    assert "Afterwards" not in restored
    assert live.say("Onwards")["number"] == len(restored) + 1  # the fight's counter agrees with its posts

    replaced = max((live.data / "backups").iterdir())
    assert str(replaced) in report
    assert b"Afterwards" in gzip.decompress(replaced.read_bytes())


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.long
def test_a_restore_that_fails_half_way_changes_nothing(site, engine, tmp_path):
    here = site(engine)
    here.run("restore", FIRST.backup)
    rows = here.rows()
    orphaned = altered(tmp_path, b'\n[1,"The bridge",', b'\n[77,"The bridge",')  # its posts are now in no fight
    assert "Nothing was changed" in here.refusal("restore", "--replace", orphaned)
    assert here.rows() == rows


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda whole: b"", "not a Riposte backup"),
        (lambda whole: FIRST.record.read_bytes(), "not a Riposte backup"),
        (lambda whole: FIRST.database.read_bytes(), "not a Riposte backup"),
        (lambda whole: whole[:-200], "damaged or cut short"),
        (lambda whole: whole[:9000] + bytes([whole[9000] ^ 1]) + whole[9001:], "damaged or cut short"),
        (lambda whole: gzip.compress(gzip.decompress(whole).rsplit(b"\n", 2)[0]), "damaged or cut short"),
    ],
)
def test_a_bad_file_is_refused_before_the_database_is_opened(tmp_path, spoil, reason):
    (tmp_path / "bad").write_bytes(spoil(FIRST.backup.read_bytes()))
    with pytest.raises(CommandError, match=reason):
        call_command("restore", tmp_path / "bad", replace=True)


@pytest.mark.parametrize(("old", "new"), [(b'"format":1', b'"format":99'), (b'"0002_house"', b'"0999_later"')])
def test_a_backup_from_a_newer_release_is_refused(tmp_path, old, new):
    with pytest.raises(CommandError, match="newer release"):
        call_command("restore", altered(tmp_path, old, new))


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot read .*absent: No such file"):
        call_command("restore", tmp_path / "absent")


def test_backing_up_no_site_keeps_the_earlier_backup(site, tmp_path):
    (path := tmp_path / "site.backup").write_bytes(FIRST.backup.read_bytes())
    assert "There is no site" in site().refusal("backup", path)
    assert path.read_bytes() == FIRST.backup.read_bytes()


def test_a_backup_is_written_over_nothing_but_a_backup(transactional_db, tmp_path):
    (novel := tmp_path / "novel.txt").write_text("Chapter one")
    for path, reason in ((novel, "is not a backup"), (tmp_path / "absent/site.backup", "Cannot write")):
        with pytest.raises(CommandError, match=reason):
            call_command("backup", path)
    assert novel.read_text() == "Chapter one"


def test_a_backup_into_a_folder_is_named_for_its_time(transactional_db, tmp_path):
    call_command("backup", tmp_path)
    [path] = tmp_path.iterdir()
    assert path.name.startswith(f"riposte-{archive.check(path).made_at:%Y-}")


def test_a_backup_that_breaks_off_keeps_the_earlier_one(tmp_path):
    def lines():
        yield ["a row"]
        raise OSError("full")

    (path := tmp_path / "site.backup").write_bytes(FIRST.backup.read_bytes())
    with pytest.raises(OSError, match="full"):
        archive.write(path, archive.check(path), lines())
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [FIRST.backup.read_bytes()]


def test_a_database_that_cannot_be_opened_is_not_written_over(site):
    broken = site().holding(FIRST)
    (database := broken.data / "riposte.sqlite3").write_text(wreck := "Not a database any more. " * 100)
    for command in (["restore", "--replace", FIRST.backup], ["backup", broken.folder], ["serve"], ["createsuperuser"]):
        assert "Cannot open the SQLite database" in broken.refusal(*command)
    assert database.read_text() == wreck
