"""The ASGI application: Django inside several wrappers. The last one added runs first."""

import os
import sys

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

from campaigns.live.hub import Hub  # noqa: E402
from campaigns.live.protocol import App  # noqa: E402
from campaigns.live.stream import StreamApp  # noqa: E402
from config.gateway.body_limit import BodyLimit  # noqa: E402
from config.gateway.concurrency_limit import ConcurrencyLimit  # noqa: E402
from config.gateway.full_disk import FullDisk  # noqa: E402
from config.gateway.lifespan import Lifespan  # noqa: E402
from config.gateway.proxies import BehindProxy  # noqa: E402
from config.gateway.static import StaticFiles  # noqa: E402
from rolls.log.updates import render_updates  # noqa: E402

# A preview sends its file back in base64, and a whole campaign is far larger than its sheets.
IMPORTS = {r"/c/\d+/import/.*": 7, r"/import/": 200}

# A roll waits for the GIL after each query. During an export, the default wait would be 5 ms.
sys.setswitchinterval(0.0005)

hub = Hub(render_updates)

application: App = BodyLimit(FullDisk(ConcurrencyLimit()), megabytes=5, larger=IMPORTS)
application = StreamApp(hub, application)
application = BehindProxy(
    application, public_url=settings.PUBLIC_URL, trusted=settings.TRUSTED_PROXIES
)
application = StaticFiles(application)
application = Lifespan(hub, application)
