import atexit
import os
import shutil
import tempfile

# Never the developer's own data.
os.environ["DESTINO_DATA_DIR"] = tempfile.mkdtemp(prefix="destino-tests-")
atexit.register(shutil.rmtree, os.environ["DESTINO_DATA_DIR"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in real use: threads and the live server share it.
    DATA_DIR.mkdir(exist_ok=True)
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
