"""Indexes a stocked site for search before it is served, or the server would be doing that while it is measured.

It runs in the `riposte shell` of the code under test.
"""

from functools import cache

from django.core.management import call_command
from django.db import connection, transaction

from fights.community.search import indexing, texts

call_command("migrate", verbosity=0)

# The stock has the same few posts over and over.
terms_of = cache(indexing.terms_of)
indexing.terms_of, texts.to_plain = (lambda written: terms_of(tuple(written))), cache(texts.to_plain)

with transaction.atomic():
    while indexing.has_backlog():
        indexing.index_some_backlog()
with connection.cursor() as cursor:
    cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)" if connection.vendor == "sqlite" else "VACUUM ANALYZE")
