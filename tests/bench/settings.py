from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.bench.baseline"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
