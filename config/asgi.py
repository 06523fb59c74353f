import os

from django.core.asgi import get_asgi_application

from campaigns.streams import with_streams

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

application = with_streams(get_asgi_application())
