"""How the pool connects to PostgreSQL."""

from typing import Any, Self

import psycopg


class Connection(psycopg.Connection[Any]):
    @classmethod
    def connect(cls, *args: Any, **kwargs: Any) -> Self:
        """On a large site, PostgreSQL would spend seconds compiling a query that runs in milliseconds.

        This is not an option in the address, because a pooler would refuse that.
        """
        connection = super().connect(*args, **kwargs)
        connection.execute("SET jit = off")
        return connection
