// What the crew builder keeps in this browser, and its calls to the server.
import { toast } from "/static/page.js";

const HOME = "/crews/drowned-earth";
const KEY = "tablewright:drowned-earth:1";

// `edits` holds the user's own versions of models, by id, so that they outlast a newer import.
export function load() {
  const empty = { crews: [], current: 0, collection: null, edits: {}, swapped: false };
  try { return { ...empty, ...JSON.parse(localStorage.getItem(KEY)) }; } catch { return empty; }
}

export function keep(store) {
  try { localStorage.setItem(KEY, JSON.stringify(store)); } catch { toast("This browser will not keep your crews. Save them as files."); }
}

export async function call(path, body) {
  const json = !(body instanceof FormData);
  const request = body && { method: "POST", body: json ? JSON.stringify(body) : body, headers: json ? { "Content-Type": "application/json" } : {} };
  const response = await fetch(`${HOME}/${path}`, request).catch(() => null);
  if (response?.ok) return response;
  throw new Error((await response?.json().catch(() => null))?.message ?? "The server cannot be reached, or the files are too large.");
}

export const ask = async (path, body) => (await call(path, body)).json();
