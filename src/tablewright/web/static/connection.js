// The socket that brings updates, and commands that are sent until they are answered.
import { address, page, shelf } from "./page.js";

// The server speaks at least every eight seconds.
const SILENCE_MS = 14000;
const NO_PLACE = 4403;
const unanswered = shelf("sessionStorage");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
// Replies that settle nothing: the command may or may not have been stored.
const TRY_AGAIN = [429, 502, 503, 504];
const LOST = "The connection is lost.";
const troubles = new Map();
let socket;
// Deleting the table closes its sockets, which must not turn the host's page aside on its way home.
let leaving = false;
addEventListener("submit", (event) => (leaving = !event.defaultPrevented));

function trouble(name, cause) {
  if (cause) troubles.set(name, cause);
  else troubles.delete(name);
  const notice = document.getElementById("offline");
  const told = [...troubles.values()].find((known) => known !== LOST) ?? LOST;
  const text = `${told} Trying again: nothing is saved until ${told === LOST ? "it is back" : "that is put right"}.`;
  if (notice.textContent !== text) notice.textContent = text;
  notice.hidden = !troubles.size;
}

// A message is JSON, or else a whole page's JSON, deflated.
function decode(data) {
  if (new Uint8Array(data)[0] === "{".charCodeAt(0)) return JSON.parse(new TextDecoder().decode(data));
  return new Response(new Blob([data]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

export function connect(onUpdate) {
  let silence, cause;
  let inOrder = Promise.resolve();
  // The server sends a part once, and later only the number of its slot. Lines that a region holds come as ranges.
  const [slots, held] = [[], new Map()];
  const unpack = ([id, slot, since, pieces]) => {
    if (pieces) slots[slot] = pieces.flatMap((piece) => (Array.isArray(piece) ? held.get(id).slice(...piece) : piece));
    held.set(id, slots[slot]);
    return [id, slots[slot].join(since ?? "\n")];
  };
  const own = (socket = new WebSocket(location.origin.replace("http", "ws") + address(`live?deflate=${"DecompressionStream" in window}`)));
  const lost = (event) => {
    clearTimeout(silence);
    removeEventListener("offline", lost);
    own.onmessage = own.onclose = null;
    own.close();
    if (event?.code === NO_PLACE) return leaving || location.assign(page.here);
    trouble("socket", cause ?? LOST);
    setTimeout(() => connect(onUpdate), (cause ? 3000 : 700) + Math.random() * 800);
  };
  silence = setTimeout(lost, SILENCE_MS);
  addEventListener("offline", lost);
  own.binaryType = "arraybuffer";
  own.onclose = lost;
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    inOrder = inOrder.then(async () => {
      const update = await decode(data);
      cause = update.trouble;
      if (own.onmessage) trouble("socket", cause);
      if (update.regions) onUpdate({ ...update, regions: update.regions.map(unpack) });
    }).catch(reportError);
  };
}

export function showSeat(seat) {
  if (socket.readyState === WebSocket.OPEN) socket.send(seat);
}

export function post(path, body, seat) {
  const headers = { "Content-Type": "application/json" };
  return fetch(address(path, seat), { method: "POST", headers, body: JSON.stringify(body), signal: AbortSignal.timeout(SILENCE_MS) });
}

// The key makes it safe to send again, even after a reload: the server applies a command once.
async function deliver(parcel) {
  const { key } = parcel.command;
  const others = () => (unanswered.get("commands") ?? []).filter((other) => other.command.key !== key);
  unanswered.set("commands", [...others(), parcel]);
  for (;;) {
    try {
      const response = await post("commands", parcel.command, parcel.seat);
      const reply = await response.json();
      if (!TRY_AGAIN.includes(response.status)) {
        unanswered.set("commands", others());
        trouble(key, null);
        if (response.ok) document.dispatchEvent(new CustomEvent("table:sent", { detail: parcel.command.offer }));
        return { ...reply, ok: response.ok };
      }
      trouble(key, reply.message ?? LOST);
    } catch {
      trouble(key, LOST);
    }
    await pause(1000);
  }
}

export function send(offer, answer, { seat = page.seat, version = page.version, draft } = {}) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return deliver({ seat, draft, command: { key, version: Number(version), offer, answer } });
}

export async function sendLeftovers(onReply) {
  for (const parcel of unanswered.get("commands") ?? []) onReply(await deliver(parcel), parcel.draft);
}
