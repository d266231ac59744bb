// The server writes times in UTC. Only the browser knows the reader's zone.
(() => {
  const language = document.documentElement.lang;
  const locale = navigator.languages.find((tag) => tag.startsWith(language)) ?? language;
  const format = (options) => new Intl.DateTimeFormat(locale, { hour: "numeric", minute: "2-digit", ...options });
  const today = format({});
  const thisYear = format({ day: "numeric", month: "short" });
  const earlier = format({ day: "numeric", month: "short", year: "numeric" });

  window.showLocalTimes = (root, which = "time[datetime]") => {
    const now = new Date();
    for (const time of root.querySelectorAll(which)) {
      const moment = new Date(time.dateTime);
      const sameYear = moment.getFullYear() === now.getFullYear() ? thisYear : earlier;
      time.textContent = (moment.toDateString() === now.toDateString() ? today : sameYear).format(moment);
      time.title = earlier.format(moment);
    }
  };

  // This script is not deferred: times are rewritten as they are parsed, so that no card shifts.
  const parsing = new MutationObserver(() => showLocalTimes(document, "time[datetime]:not([title], :empty)"));
  parsing.observe(document, { childList: true, subtree: true });
  document.addEventListener("DOMContentLoaded", () => {
    parsing.disconnect();
    showLocalTimes(document);
  });
  document.addEventListener("htmx:load", ({ target }) => showLocalTimes(target));
})();
