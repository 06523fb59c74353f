"""Background jobs: rows in the database that Celery delivers."""
