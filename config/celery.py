from celery import Celery

app = Celery("banneret")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
# Celery's current app is per thread, and requests are served by many.
app.set_default()
