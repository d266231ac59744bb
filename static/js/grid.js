// Editing the GM's grid in place. A cell's `data-stored` is the server's value as last heard.
// An edit is sent with the value that it was typed over, so that the server can tell a clash.
(() => {
  const adjustable = document.getElementById("found").dataset.adjustable.split(" ");
  const typedOver = new WeakMap();
  let sending = Promise.resolve();

  const cellsIn = (element) => [...element.querySelectorAll("[data-cell]")];
  const onCell = (name, handler) =>
    document.addEventListener(name, (event) => event.target.matches?.("[data-cell]") && handler(event.target, event));

  function showStored(cell) {
    typedOver.delete(cell);
    cell.setCustomValidity("");
    if (cell.value === cell.dataset.stored) return;
    cell.value = cell.dataset.stored;
    if (cell === document.activeElement) cell.select();
  }

  // One request at a time, in the order typed.
  function inTurn(work) {
    sending = sending.then(work).catch(() => {});
  }

  async function post(cell, address, values) {
    let reply;
    cell.addEventListener("htmx:beforeSend", ({ detail }) => (reply = detail.xhr), { once: true });
    values.field = cell.dataset.cell;
    await htmx.ajax("POST", cell.closest("tr").dataset[address], { source: cell, target: "#dialog-body", values });
    return reply;
  }

  async function save(cell) {
    if (!typedOver.has(cell) || !cell.validity.valid) return;
    const [seen, value] = [typedOver.get(cell), cell.value];
    if (value === seen) return showStored(cell);
    const reply = await post(cell, "set", { seen, value, trait_id: cell.dataset.trait ?? "" });
    if (reply.status === 409) return showStored(cell); // The dialog holds both values now.
    if (reply.status === 204) {
      if (cell.value !== value) return typedOver.set(cell, value);
      if (cell.dataset.stored === seen) cell.dataset.stored = Number(value);
      showStored(cell);
    } else if (reply.status === 422 && cell.value === value) {
      cell.setCustomValidity(reply.responseText);
    }
  }

  function neighbour(cell, rows, columns) {
    const row = cell.closest("tr");
    const column = cellsIn(row).indexOf(cell) + columns;
    if (!rows) return cellsIn(row)[column];
    const other = rows > 0 ? row.nextElementSibling : row.previousElementSibling;
    return other && (cellsIn(other)[column] ?? cellsIn(other).at(-1));
  }

  const MOVES = { ArrowUp: [-1, 0], ArrowDown: [1, 0], Enter: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const STEPS = { "+": 1, "-": -1 };

  onCell("keydown", (cell, event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") {
      showStored(cell);
    } else if (event.key in MOVES) {
      inTurn(() => save(cell));
      neighbour(cell, ...MOVES[event.key])?.focus();
    } else if (event.key in STEPS && adjustable.includes(cell.dataset.cell) && !typedOver.has(cell)) {
      inTurn(() => post(cell, "adjust", { by: STEPS[event.key] }));
    } else {
      return;
    }
    event.preventDefault();
  });
  onCell("focusin", (cell) => cell.select());
  onCell("focusout", (cell) => inTurn(() => save(cell)));
  onCell("input", (cell) => {
    if (!typedOver.has(cell)) typedOver.set(cell, cell.dataset.stored);
    cell.setCustomValidity("");
  });

  // Morphing keeps what every input shows. Only the cells being edited should keep it.
  for (const name of ["htmx:afterSwap", "patched"]) {
    document.addEventListener(name, ({ target }) => {
      for (const cell of cellsIn(target)) if (!typedOver.has(cell)) showStored(cell);
    });
  }
})();
