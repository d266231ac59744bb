"""Poor networks between a browser and the server."""

import random
import re
from collections import Counter
from urllib.parse import urlsplit

DELAY_MS = 200
FATES = ["lose the request", "lose the reply", "deliver"]

# The person on a lossy link does as the page says: told that there was no answer, they try again.
# So a test passes only if every loss is reported and no retry counts twice.
TRY_AGAIN_WHEN_TOLD = """
document.addEventListener("htmx:sendError", ({ detail: { requestConfig: request } }) => {
  const { elt, triggeringEvent: event } = request;
  const retry = () => {
    if (elt.hasAttribute("data-busy")) return setTimeout(retry, 50);
    if (!elt.isConnected) return;
    if (event.type === "submit") elt.requestSubmit(event.submitter?.form ? event.submitter : null);
    else elt.click();
  };
  if (!["click", "submit"].includes(event?.type)) return;
  setTimeout(() => document.querySelector("#toasts .note--error") && retry());
});
"""


class Link:
    """A good link is left alone, a slow one delays every request, a lossy one also drops some."""

    def __init__(self, quality, seed):
        self.quality, self.seed = quality, seed
        self.sent = Counter()
        self.lost = []

    def carry(self, page):
        if self.quality == "good":
            return
        devtools = page.context.new_cdp_session(page)
        devtools.send("Network.enable")
        unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
        devtools.send("Network.emulateNetworkConditions", unlimited | {"latency": DELAY_MS})
        if self.quality == "lossy":
            page.add_init_script(TRY_AGAIN_WHEN_TOLD)
            page.context.route(re.compile(r"^(?!.*/static/)"), self._deliver_or_lose)

    def _deliver_or_lose(self, route):
        request = route.request
        fate = self._fate_of(request) if request.resource_type in ("xhr", "fetch") else "deliver"
        if fate == "deliver":
            return route.continue_()
        if fate == "lose the reply":
            route.fetch()
        self.lost.append((request.method, fate))
        return route.abort()

    def _fate_of(self, request):
        """Each address has its own run of luck, so the order of requests does not change it."""
        address = request.method + re.sub(r"\d+", "", urlsplit(request.url).path)
        self.sent[address] += 1
        if self.sent[address] % 3 == 0:
            return "deliver"  # No run of losses outlasts a test's patience.
        luck = random.Random(f"{self.seed} {address} {self.sent[address]}")
        return luck.choices(FATES, [1, 1, 2 if request.method == "POST" else 8])[0]
