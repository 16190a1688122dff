import os

import django
from channels.routing import ProtocolTypeRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django must be ready.
from accounts.sockets import SocketGuard  # noqa: E402
from config.bodies import BodyLimit  # noqa: E402
from config.handler import pages_and_static_files  # noqa: E402
from fights.live.routing import sockets  # noqa: E402

application = ProtocolTypeRouter({"http": BodyLimit(pages_and_static_files()), "websocket": SocketGuard(sockets)})
