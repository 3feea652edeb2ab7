"""Background work: each job is a row, run by Celery or by the server's own threads."""
