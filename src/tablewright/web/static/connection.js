// The socket that brings updates, and commands that are sent until they are answered.
import { address, page, shelf } from "./page.js";

// The server speaks at least every five seconds.
const SILENCE_MS = 12000;
const NO_PLACE = 4403;
const unanswered = shelf("sessionStorage");
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const troubles = new Set();
let socket;

function trouble(name, present) {
  troubles[present ? "add" : "delete"](name);
  document.getElementById("offline").hidden = !troubles.size;
}

export function connect(onUpdate) {
  let silence;
  const own = (socket = new WebSocket(location.origin.replace("http", "ws") + address("live")));
  const lost = (event) => {
    clearTimeout(silence);
    removeEventListener("offline", lost);
    own.onmessage = own.onclose = null;
    own.close();
    if (event?.code === NO_PLACE) return location.assign(page.here);
    trouble("socket", true);
    setTimeout(() => connect(onUpdate), 700 + Math.random() * 800);
  };
  silence = setTimeout(lost, SILENCE_MS);
  addEventListener("offline", lost);
  own.onclose = lost;
  own.onmessage = ({ data }) => {
    clearTimeout(silence);
    silence = setTimeout(lost, SILENCE_MS);
    trouble("socket", false);
    const update = JSON.parse(data);
    if (update.regions) onUpdate(update);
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
      unanswered.set("commands", others());
      trouble(key, false);
      return { ...reply, ok: response.ok };
    } catch {
      trouble(key, true);
      await pause(1000);
    }
  }
}

export function send(offer, answer, { seat = page.seat, version = page.version, draft } = {}) {
  const key = crypto.getRandomValues(new Uint32Array(3)).join("-");
  return deliver({ seat, draft, command: { key, version: Number(version), offer, answer } });
}

export async function sendLeftovers(onReply) {
  for (const parcel of unanswered.get("commands") ?? []) onReply(await deliver(parcel), parcel.draft);
}
