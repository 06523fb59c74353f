from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def is_current() -> bool:
    """Say whether the database has every migration. After a partial `migrate`, today's models may not fit it."""
    executor = MigrationExecutor(connection)
    return not executor.migration_plan(executor.loader.graph.leaf_nodes())
