from django.db import connection


def test_every_worker_is_on_the_database_that_was_asked_for(db, pytestconfig):
    assert connection.vendor == ("postgresql" if pytestconfig.option.postgresql else "sqlite")
