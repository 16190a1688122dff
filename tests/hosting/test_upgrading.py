from concurrent.futures import ThreadPoolExecutor

import pytest

from config.backups import archive
from tests.hosting.sites import FIRST, RELEASED
from tests.services import free_port

LATER = ("fights", "0002_public_and_hidden")


@pytest.mark.long
def test_serve_backs_up_before_it_migrates_and_only_then(site):
    old = site().holding(FIRST)
    old.run("migrate", "fights", "0001")
    old.start().stop()
    [backup] = (old.data / "backups").iterdir()
    assert LATER not in archive.check(backup).migrations
    assert f"Backed up to {backup}" in old.log

    old.start()
    assert old.log.count("Backed up") == 1

    new = site("postgresql")
    new.run("restore", backup)  # and takes it through the later migrations
    assert new.start().thread() == old.thread() == FIRST.contents["fights"]["d20"]["posts"]


@pytest.mark.long
def test_staff_who_could_change_the_site_settings_under_their_old_name_still_can(site):
    old = site().holding(RELEASED)
    old.sql("UPDATE accounts_player SET is_staff = true")
    old.sql("""
        INSERT INTO accounts_player_user_permissions (player_id, permission_id)
        SELECT player.id, permission.id FROM accounts_player player, auth_permission permission
        WHERE player.name = 'Ada' AND codename = 'change_house'
    """)
    old.start()
    ada, ben = (
        old.get("/admin/accounts/sitesettings/1/change/", cookies={"sessionid": login}, allow_redirects=False)
        for login in ("loginofada", "loginofben")
    )
    assert (ada.status_code, ben.status_code) == (200, 403)
    assert 'name="_save"' in ada.text


@pytest.mark.long
def test_the_admins_log_becomes_the_staffs(site):
    old = site().holding(RELEASED)
    [(ada,), (ben,)] = old.sql("SELECT id FROM accounts_player WHERE name IN ('Ada', 'Ben') ORDER BY name")
    old.sql("DELETE FROM django_admin_log")
    old.sql(
        "INSERT INTO django_admin_log"
        " (user_id, object_id, object_repr, action_flag, change_message, action_time, content_type_id)"
        " SELECT ?, ?, 'Ben', 2, 'Banned.', '2026-01-01 00:00:00', id FROM django_content_type WHERE model = 'player'",
        ada,
        ben,
    )
    old.run("migrate")
    moved = old.sql("SELECT maker_id, player_id, subject, text, made_at FROM moderation_decision")
    assert moved == [(ada, ben, "", "Banned.", "2026-01-01 00:00:00")]


def test_nothing_is_migrated_if_the_backup_cannot_be_written(site):
    old = site().holding(FIRST)
    old.run("migrate", "fights", "0001")
    had = old.sql("SELECT * FROM django_migrations")
    (old.data / "backups").write_text("not a folder")
    assert "Cannot write" in old.refusal("serve", "--port", "0")
    assert old.sql("SELECT * FROM django_migrations") == had


@pytest.mark.long
def test_processes_that_start_at_once_migrate_once(site, postgresql):
    database = postgresql.new_database()
    processes = [site(DATABASE_URL=database) for _ in range(3)]  # as if on three machines
    with ThreadPoolExecutor(len(processes)) as pool:
        list(pool.map(lambda each: each.start(), processes))
    assert [each.get("/healthz").status_code for each in processes] == [200] * 3
    assert sum(each.log.count("Migrating") for each in processes) == 1


def test_a_database_from_a_newer_release_is_left_alone(site):
    newer = site().holding(FIRST)
    newer.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('fights', '0999_later', '2030-01-01')")
    assert "fights.0999_later" in newer.refusal("serve", "--port", "0")


def test_a_database_that_does_not_answer_is_named_without_its_password(site):
    said = site(DATABASE_URL=f"postgresql://riposte:hush@127.0.0.1:{free_port()}/club").refusal("serve", "--port", "0")
    assert "Cannot open the PostgreSQL database club" in said
    assert "hush" not in said


@pytest.mark.long
def test_the_admin_can_be_made_before_the_first_start(site):
    new = site(DJANGO_SUPERUSER_PASSWORD="a long enough phrase")
    new.run("createsuperuser", "--no-input", "--username", "host", "--email", "host@example.org")
    assert new.sql("SELECT username FROM accounts_player WHERE is_superuser") == [("host",)]


@pytest.mark.long
def test_migrating_marks_names_never_chosen_and_deleted_webhooks(site):
    old = site().holding(RELEASED)
    [(sparrer,), (other,)] = old.sql("SELECT player_id FROM fights_seat WHERE fight_id = 1")
    old.sql("UPDATE accounts_player SET name = 'Newcomer'")
    old.sql("UPDATE fights_fight SET is_sparring = (id = 1)")
    old.sql("UPDATE fights_seat SET player_id = NULL WHERE fight_id = 1 AND player_id = ?", other)
    old.sql("DELETE FROM notices_destination")
    old.sql(
        "INSERT INTO notices_destination (player_id, channel, is_on, address, rests_until, push_keys, session_key,"
        " discord_id, origin, unsubscribe_secret) VALUES (?, 'discord', 0, '', '2026-01-01', '{}', '', '', '', '')",
        other,
    )
    old.run("migrate")
    assert old.sql("SELECT id FROM accounts_player WHERE NOT has_chosen_name") == [(sparrer,)]
    assert old.sql("SELECT health FROM notices_destination") == [("gone",)]


@pytest.mark.long
def test_no_migration_copies_the_table_of_posts(site):
    old = site().holding(FIRST)
    old.sql("CREATE INDEX marker ON fights_post (number)")  # a copy has only the indexes that Django knows of
    old.run("migrate")
    assert old.sql("SELECT tbl_name FROM sqlite_master WHERE name = 'marker'") == [("fights_post",)]
