// The table editor. Every change goes to the server, which checks it and draws it.
import { post, send } from "/static/connection.js";
import { all, element, shelf, toast } from "/static/page.js";
import { clamp, pointIn } from "/static/gestures.js";

const NEW = {
  ruin: [400, 300, 300], wall: [400, 40, 200], floor: [400, 400, 300, 280], walkway: [600, 130, 300, 280], crate: [140, 110, 100],
  tree: [110, 110, 500], impassable: [250, 200, 400], foliage: [280, 200, 180], rough: [400, 300, 0], water: [900, 400, 0],
};
const drafts = shelf("localStorage");

function holds({ x, y, length, width, turn = 0 }, point) {
  const local = new DOMMatrix().rotate(-turn).translate(-x, -y).transformPoint(point);
  return Math.abs(local.x) <= Math.max(length / 2, 40) && Math.abs(local.y) <= Math.max(width / 2, 40);
}

export async function edit(root) {
  const find = (selector) => root.querySelector(selector);
  const [handles, list, refusal] = ["[data-handles]", "[data-chosen]", ".refusal"].map(find);
  const earlier = [];
  let text = "";
  let table = null;
  let chosen = -1;
  let queue = Promise.resolve();

  function outline(piece) {
    const { x, y, length, width, turn = 0 } = piece ?? { x: 0, y: 0, length: 0, width: 0 };
    const shape = { x: -length / 2, y: -width / 2, width: length, height: width, transform: `translate(${x} ${y}) rotate(${turn})`, visibility: "visible" };
    for (const [name, value] of Object.entries(shape)) handles.firstChild.setAttribute(name, value);
  }

  function choose(number) {
    const piece = table.pieces[number];
    list.value = chosen = piece ? number : -1;
    if (!piece && find("fieldset").contains(document.activeElement)) list.focus();
    find("fieldset").disabled = !piece;
    for (const input of all("[data-figure]", root)) input.value = piece ? (piece[input.dataset.figure] ?? 0) / 100 : "";
    outline(piece);
  }

  async function ask(query, remember = true) {
    const response = await post("panel/draft", query).catch(() => null);
    const reply = element("template", { innerHTML: response?.ok ? await response.text() : "" }).content;
    const drawing = reply.querySelector("svg");
    refusal.textContent = drawing ? "" : reply.querySelector("[data-refusal]")?.textContent ?? "The server did not take that table.";
    if (drawing) {
      if (text && remember) earlier.push(text);
      text = reply.querySelector("[data-text]").textContent;
      if (Object.keys(query).length) drafts.set("table", text);
      handles.setAttribute("viewBox", drawing.getAttribute("viewBox"));
      find("[data-drawing]").replaceChildren(drawing);
      find("[data-advice]").replaceChildren(...reply.querySelector("[data-advice]").children);
    }
    if (!text) return;
    table = JSON.parse(text);
    list.replaceChildren(new Option("No piece is chosen", -1), ...table.pieces.map(({ kind }, n) => new Option(`Piece ${n + 1}: ${kind}`, n)));
    choose(chosen);
  }

  // Changes wait their turn, so that quick taps build on each other.
  const inTurn = (work) => (queue = queue.then(work).catch(() => (refusal.textContent = "That did not work. Try again.")));
  const change = (alter) => inTurn(() => {
    alter(table.pieces[chosen]);
    return ask({ text: JSON.stringify(table) });
  });
  const lift = (by) => change((piece) => {
    piece.top = (piece.top ?? 0) + by;
    if (piece.bottom) piece.bottom = Math.max(0, piece.bottom + by);
  });

  const edits = {
    add: () => change(() => {
      const kind = find("[data-kind]").value;
      const [length, width, top, bottom = 0] = NEW[kind];
      chosen = table.pieces.push({ kind, x: table.width >> 1, y: table.depth >> 1, length, width, top, bottom }) - 1;
    }),
    turn: () => change((piece) => (piece.turn = ((piece.turn ?? 0) + 15) % 360)),
    raise: () => lift(50),
    lower: () => lift(-50),
    copy: () => change((piece) => (chosen = table.pieces.push({ ...piece, x: Math.min(table.width, piece.x + 100) }) - 1)),
    remove: () => change((piece) => {
      table.pieces = table.pieces.filter((other) => other !== piece);
      chosen = -1;
    }),
    clear: () => change(() => Object.assign(table, { pieces: [], name: "" })),
    undo: () => inTurn(() => earlier.length && ask({ text: earlier.pop() }, false)),
    generate: () => inTurn(() => ask({ seed: String(Math.floor(Math.random() * 1e9)) })),
    save: () => inTurn(() => {
      const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
      element("a", { href, download: `${table.name || "table"}.json` }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    }),
    use: (button) => inTurn(async () => {
      const reply = await send(button.dataset.offer, text);
      if (!reply.ok) return (refusal.textContent = reply.message);
      drafts.drop("table");
      root.closest("dialog").close();
      toast("Sent to the table");
    }),
  };

  root.addEventListener("click", ({ target }) => edits[target.dataset.edit]?.(target));
  root.addEventListener("change", ({ target }) => {
    const { value, files, dataset } = target;
    if (target === list) choose(Number(value));
    else if (dataset.figure) change((piece) => (piece[dataset.figure] = Math.round(Number(value) * 100)));
    else if (files?.length) inTurn(async () => ask({ text: await files[0].text() }).finally(() => (target.value = "")));
  });

  handles.addEventListener("pointerdown", (down) => {
    if (!table) return;
    const start = pointIn(handles, down.clientX, down.clientY);
    const height = (number) => table.pieces[number].top ?? 0;
    const under = [...table.pieces.keys()].filter((number) => holds(table.pieces[number], start)).sort((a, b) => height(b) - height(a));
    const again = under.includes(chosen);
    if (!again) choose(under[0] ?? -1);
    const piece = table.pieces[chosen];
    if (!piece) return;
    let moved = null;
    handles.setPointerCapture(down.pointerId);
    handles.onpointermove = (event) => {
      if (!moved && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < 5) return;
      const now = pointIn(handles, event.clientX, event.clientY);
      const shifted = (axis, most) => clamp(Math.round((piece[axis] + now[axis] - start[axis]) / 10) * 10, 0, most);
      moved = { x: shifted("x", table.width), y: shifted("y", table.depth) };
      outline({ ...piece, ...moved });
    };
    handles.onlostpointercapture = () => {
      handles.onpointermove = null;
      if (moved) change((current) => Object.assign(current, moved));
      else if (again) choose(under[(under.indexOf(chosen) + 1) % under.length]);
    };
  });

  // The table in play comes first, so that Undo leads back to it from a draft.
  const kept = drafts.get("table");
  await inTurn(() => ask({}));
  if (kept && kept !== text) await inTurn(() => ask({ text: kept }));
}
