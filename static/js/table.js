// The table page: its panes on a phone, what waits for you, who is here and what is unread.
(() => {
  const READ_AFTER_MS = 3000;
  const table = document.getElementById("table");
  const log = document.getElementById("log");
  const title = document.title;
  let present = [];
  let reported = 0;

  function show(pane) {
    table.dataset.pane = pane;
    for (const tab of table.querySelectorAll(".table__bar button")) {
      tab.setAttribute("aria-pressed", tab.dataset.show === pane);
    }
  }

  function countWaiting() {
    const waiting = Number(document.getElementById("pinned").dataset.waiting);
    document.title = waiting ? `(${waiting}) ${title}` : title;
    document.getElementById("waiting-count").textContent = waiting || "";
  }

  function showPresent() {
    for (const person of table.querySelectorAll("[data-member]")) {
      person.classList.toggle("is-present", present.includes(person.dataset.member));
    }
  }

  function markUnread() {
    const readUpTo = Number(log.dataset.readUpTo);
    const firstRead = [...log.children].find((card) => Number(card.dataset.entry) <= readUpTo);
    if (!firstRead || log.querySelector(".log__unread")) return;
    firstRead.before(Object.assign(document.createElement("p"), { className: "log__unread", textContent: `↑ ${log.dataset.unreadLabel}` }));
  }

  function reportRead() {
    const newest = Number(log.querySelector("[data-entry]")?.dataset.entry);
    if (!(newest > reported)) return;
    reported = newest;
    const body = new URLSearchParams({ entry: newest, csrfmiddlewaretoken: document.body.dataset.csrf });
    fetch(log.dataset.read, { method: "POST", body, keepalive: true }).catch(() => (reported = 0));
  }

  table.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-show]");
    if (!button) return;
    const isOpenAlready = button.matches(".table__roll") && table.dataset.pane === "roller";
    show(isOpenAlready ? "log" : button.dataset.show);
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show("log"));

  // On a phone the form makes way for the card that it has just made.
  document.getElementById("roller").addEventListener("acted", ({ target }) => {
    if (target.id !== "roll-form") return;
    show("log");
    scrollTo({ top: 0 });
  });

  // The chosen character may have been retired or handed over.
  document.addEventListener("htmx:afterSettle", () => {
    const picker = document.getElementById("rolling-as");
    const form = document.querySelector("[data-rolling-as]");
    if (picker.value !== form.dataset.rollingAs) htmx.trigger(picker, "change");
    markUnread();
  });

  document.addEventListener("live-update", () => {
    countWaiting();
    showPresent();
  });
  document.addEventListener("live-presence", ({ detail }) => {
    present = detail.split(",");
    showPresent();
  });

  setTimeout(() => document.hidden || reportRead(), READ_AFTER_MS);
  setInterval(() => document.hidden || reportRead(), 10 * READ_AFTER_MS);
  document.addEventListener("visibilitychange", () => document.hidden && reportRead());
  countWaiting();
  markUnread();
  if (location.hash === "#roller") show("roller"); // A link from a sheet.
})();
