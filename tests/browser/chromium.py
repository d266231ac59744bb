import os
import shutil

PHONE = {"width": 360, "height": 740}
PHONES_ON_THEIR_SIDE = [{"width": 844, "height": 340}, {"width": 667, "height": 340}]
DESKTOP = {"width": 1280, "height": 800}
NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find_chromium():
    found = (shutil.which(name) for name in NAMES)
    return os.environ.get("DESTINO_CHROMIUM") or next(filter(None, found), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find_chromium(), args=QUIET)
