"""Django, with the live stream mounted beside it."""

import os

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.asgi import get_asgi_application
from servestatic import ServeStaticASGI

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django_application = get_asgi_application()

from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.stream import StreamApp  # noqa: E402
from campaigns.views.updates import render_updates  # noqa: E402

with_static = ServeStaticASGI(django_application)
for finder in finders.get_finders():
    for storage in finder.storages.values():
        with_static.add_files(storage.location, prefix=settings.STATIC_URL)

hub = Hub(render_updates)
application = StreamApp(hub, with_static)
