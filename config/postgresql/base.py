"""Django's PostgreSQL backend, with a connection pool that recovers at once when the server restarts."""

from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
    pool: ConnectionPool | None

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        """Take a connection from the pool, and replace the whole pool if that one is dead.

        CONN_HEALTH_CHECKS would try the dead connections one by one, with a longer pause after each.
        """
        connection = super().get_new_connection(conn_params)
        if not (pool := self.pool):
            return connection
        try:
            pool.check_connection(connection)
        except psycopg.OperationalError:
            pool.drain()
            pool.putconn(connection)
            return super().get_new_connection(conn_params)
        return connection
