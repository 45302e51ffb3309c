// A shared screen: the codes that let people in, and a board shrunk until all of it shows.
import { address } from "./page.js";

const main = document.querySelector("main");
const board = document.getElementById("board");
const ways = document.getElementById("ways-in");
let seats = "";

function fit() {
  board.style.zoom = 1;
  for (let zoom = 0.95; zoom > 0.5 && (main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth); zoom -= 0.05) board.style.zoom = zoom;
}

async function refresh() {
  fit();
  const now = document.querySelector(".seats").textContent.replaceAll(" · to move", "");
  if (now === seats) return;
  seats = now;
  const response = await fetch(address("ways-in"), { method: "POST" }).catch(() => null);
  if (response?.ok) ways.innerHTML = await response.text();
}

addEventListener("resize", fit);
document.addEventListener("table:update", refresh);
navigator.wakeLock?.request().catch(() => {});
refresh();
