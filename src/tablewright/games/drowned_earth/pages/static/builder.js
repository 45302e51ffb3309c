// The crew builder's page. Every rule is the server's: this only shows what it says of the crew.
import { all, element, holdFocus, on, page, toast } from "/static/page.js";
import { editCard, properties } from "./card.js";
import { ask, call, keep, load } from "./workshop.js";

const $ = (id) => document.getElementById(id);
const NEUTRAL = ["Wayfarers", "Beasts"];
const KINDS = { doubt: "To settle", unknown: "Not understood", repair: "Repaired" };
const store = load();
const start = await ask("start");
const collection = () => store.collection ?? start.collection ?? {};
const crew = () => store.crews[store.current];
const sentence = (words) => `${words[0].toUpperCase()}${words.slice(1)}.`;
const button = (label, onclick, more = {}) => element("button", { type: "button", onclick, ...more }, label);
const plain = (name) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
let asked = 0;
let lastReport = null;

const exchanged = (card) => card && { ...card, agility: card.marksmanship, marksmanship: card.agility, rider: exchanged(card.rider) };

function listings() {
  const imported = (collection().models ?? []).map((one) => {
    const swap = store.swapped && !one.swapped && one.profile.agility && one.profile.marksmanship;
    return swap ? { ...one, profile: exchanged(one.profile) } : one;
  });
  const known = [...imported, ...start.stock];
  const invented = Object.values(store.edits).filter((edit) => !known.some((one) => one.id === edit.id));
  return [...known.map((one) => ({ ...one, ...store.edits[one.id] })), ...invented];
}

// A Faction that borrows another's models counts them as its own.
const forCrew = ({ profile }) => (NEUTRAL.includes(profile.faction) ? profile : { ...profile, faction: crew().faction });
const skillRecord = (name) => [...(collection().abilities ?? []), ...(crew().abilities ?? []), ...start.abilities]
  .find((one) => !one.sort && [one.name, ...(one.aliases ?? [])].some((alias) => plain(alias) === plain(name)));

// The records that Tablewright does not ship as they are go with the crew.
function ownRecords() {
  const shipped = new Set(start.abilities.map((one) => JSON.stringify(one)));
  const own = [...(collection().abilities ?? []), ...(crew().abilities ?? [])].filter((one) => !shipped.has(JSON.stringify(one)));
  return [...new Map(own.map((one) => [`${one.sort}:${one.name}`, one])).values()].slice(-60);
}

function edit(listing, save, restore) {
  const explain = (name) => {
    const { help = "", unenforced, name: title } = skillRecord(name) ?? {};
    const text = collection().texts?.[`skill:${title}`];
    return [`${help}${unenforced ? ` Not enforced: ${unenforced.toLowerCase()}.` : ""}`, text && `As the files have it: ${text}`];
  };
  const models = listings().map((one) => one.profile);
  const skills = start.abilities.filter((one) => !one.sort).map((one) => one.name).sort();
  editCard({ listing, models, skills, explain, save, restore, weapons: collection().weapons ?? models.flatMap((model) => model.weapons ?? []) });
}

function editListing(listing) {
  const replace = (change) => {
    change();
    const now = listings().find((one) => one.id === listing.id);
    const same = (card) => card.name === listing.profile.name && card.role === listing.profile.role;
    if (now) crew().models = crew().models.map((card) => (same(card) ? forCrew(now) : card));
    refresh();
  };
  const { id, factions } = listing;
  edit(listing, (profile) => replace(() => (store.edits[id] = { id, factions, profile, missing: [] })), id in store.edits && (() => replace(() => delete store.edits[id])));
}

function row(card, price, open, action, reason = "") {
  const pace = [["AP", `${card.ap[0]}[${card.ap[1]}]`], ["Speed", card.speed.join("/")], ["Wounds", card.wounds], ["Armour", card.armour ?? 0]];
  const scores = [["CC", card.cc], ["A", card.agility], ["M", card.marksmanship], ["I", card.intelligence], ["T", card.toughness]];
  const figures = (pairs) => element("span", {}, pairs.map(([name, score]) => `${name}\u00a0${score ?? "–"}`).join(" · "));
  const arms = (card.weapons ?? []).map((weapon) => [weapon.name, ...properties(weapon).filter((word) => weapon.tokens?.includes(word))].join(" "));
  const kind = [card.role ?? card.type ?? "character", ...(NEUTRAL.includes(card.faction) && card.faction !== crew().faction ? ["neutral"] : [])];
  const about = button("", open, { className: "about", title: "Read or edit its card" });
  about.append(
    element("b", {}, card.name), element("small", {}, ` ${kind.join(", ")}`),
    figures(pace), figures(scores),
    element("small", { className: "line" }, [...arms, ...(card.skills ?? [])].join(", ")),
    reason && element("small", { className: "line reason" }, reason),
  );
  return element("li", {}, about, element("b", { className: "price" }, price), action);
}

function showCrew(verdict) {
  const own = crew();
  const empty = !own.models.length;
  const standing = empty ? "begin with a Leader" : verdict.faults.length ? "not legal yet" : "legal";
  $("tally").textContent = $("total").textContent = `${verdict.cost} of ${own.points} points · ${standing}`;
  $("total").className = empty ? "" : verdict.faults.length ? "faulty" : "legal";
  $("extras").hidden = empty;
  $("faults").replaceChildren(...(empty ? [] : verdict.faults).map((fault) => element("li", {}, sentence(fault))));
  $("members").replaceChildren(...own.models.map((card, n) => {
    const change = (work) => (made) => { work(made); refresh(); };
    const open = () => edit({ profile: card }, change((made) => (own.models[n] = made)));
    return row(card, verdict.prices[n], open, button("−", change(() => own.models.splice(n, 1)), { ariaLabel: `Remove ${card.name}` }));
  }));
  $("ability").replaceChildren(new Option("None", ""), ...verdict.abilities.map((one) => new Option(one.name)));
  $("ability").value = own.leader_ability ?? "";
  $("ability-help").textContent = verdict.abilities.find((one) => one.name === own.leader_ability)?.help ?? "";
  $("cards").replaceChildren(...verdict.cards.map((one) => {
    const box = element("input", { type: "checkbox", id: `card-${plain(one.name)}`, checked: own.cards?.includes(one.name) });
    box.onchange = () => {
      if (box.checked && one.refusal) toast(sentence(one.refusal));
      own.cards = [...(own.cards ?? []).filter((name) => name !== one.name), ...(box.checked && !one.refusal ? [one.name] : [])];
      refresh();
    };
    const words = element("span", {}, element("b", {}, one.name), element("small", {}, one.help));
    return element("label", {}, box, words, element("b", { className: "price" }, one.points));
  }));
  $("deck").firstChild.textContent = `Effect Cards: ${own.cards?.join(", ") || "none"}`;
}

// A friend's crew is only a stand-in, until they bring their own.
const rival = () => store.crews[$("rival").value];

function showMatch(verdict, theirs) {
  const scenario = $("play")["option.scenario"];
  const unfit = { ...verdict.unfit, ...theirs?.unfit };
  for (const option of scenario.options) option.disabled = option.value in unfit;
  if (scenario.value in unfit) scenario.value = "rolled";
  const chosen = $("rival").value;
  const saved = store.crews.flatMap((one, n) => (one.models?.length ? [new Option(`${one.name} (${one.points})`, n)] : []));
  $("rival").replaceChildren(...Object.entries(start.rivals).map(([id, name]) => new Option(`${name} (100)`, id)), ...saved);
  $("rival").selectedIndex = Math.max(0, [...$("rival").options].findIndex((option) => option.value === chosen));
  const size = rival()?.points ?? 100;
  const uneven = size === crew().points ? "" : `That crew has ${size} points. For an even game, pick one of yours, or let a friend bring theirs.`;
  $("mismatch").textContent = theirs?.faults.length ? `That crew is not legal yet: ${theirs.faults[0]}.` : uneven;
  for (const play of all("button", $("play"))) play.disabled = Boolean(verdict.faults.length || theirs?.faults.length);
}

function showCandidates(offered, verdict) {
  const words = $("find").value.toLowerCase().split(/\s+/);
  $("candidates").replaceChildren(...offered.flatMap((listing, n) => {
    const card = forCrew(listing);
    const { price, refusal } = verdict.candidates[n];
    const text = [card.name, card.role, card.type, ...(card.skills ?? []), ...(card.weapons ?? []).map((weapon) => weapon.name)].join(" ").toLowerCase();
    if (!words.every((word) => text.includes(word))) return [];
    const reason = listing.missing?.length ? `Tap to enter its ${listing.missing.join(" and ")}.` : refusal && sentence(refusal);
    const add = () => {
      if (reason) return listing.missing?.length ? editListing(listing) : toast(reason);
      crew().models.push(card);
      refresh(`add-${listing.id}`);
    };
    const plus = button("+", add, { id: `add-${listing.id}`, ariaLabel: `Add ${card.name}`, ariaDisabled: String(Boolean(refusal) && !listing.missing?.length) });
    return [row(card, price, () => editListing(listing), plus, reason)];
  }));
}

function showReport() {
  const report = lastReport ?? collection().report ?? [];
  $("invitation").hidden = Boolean(collection().models);
  $("report").hidden = !report.length;
  const count = (kind) => report.filter((remark) => remark.kind === kind).length;
  const counts = Object.entries(KINDS).map(([kind, words]) => `${count(kind)} ${words.toLowerCase()}`);
  $("report").firstChild.textContent = `${collection().models?.length ?? "No"} models imported: ${counts.join(", ")}`;
  const settle = ({ subject }) => {
    const listing = listings().find((one) => one.profile.name === subject);
    if (listing) return button(listing.id in store.edits ? "Settled. Edit again" : "Edit", () => editListing(listing), { className: "link" });
    const exchange = () => {
      const before = listings();
      store.swapped = !store.swapped;
      const changed = listings().map(({ profile }) => profile).filter((profile, n) => profile.agility !== before[n].profile.agility);
      crew().models = crew().models.map((card) => (changed.some(({ name, role }) => name === card.name && role === card.role) ? exchanged(card) : card));
      refresh();
    };
    return subject.startsWith("Agility") ? button(store.swapped ? "Exchanged for all. Put them back" : "Exchange them for all", exchange, { className: "link" }) : "";
  };
  $("report").lastChild.replaceChildren(...Object.entries(KINDS).filter(([kind]) => count(kind)).flatMap(([kind, words]) => [
    element("h2", {}, words),
    element("ul", {}, ...report.filter((one) => one.kind === kind).map((one) => element("li", {}, element("b", {}, one.subject), `: ${one.text}. `, kind === "doubt" ? settle(one) : ""))),
  ]));
}

const rank = ({ profile }) => (profile.role === "leader" ? 0 : 1 + (profile.faction === crew().faction ? 0 : 1 + NEUTRAL.indexOf(profile.faction)));

async function refresh(tapped = "") {
  const named = (some) => some.flatMap((one) => one.factions).sort();
  const factions = [...new Set([...named(collection().models ?? []), ...named(listings())])];
  if (!crew()) store.current = store.crews.push({ name: factions[0], faction: factions[0], points: 100, models: [] }) - 1;
  const own = Object.assign(crew(), { abilities: ownRecords(), points: crew().points ?? 100, models: crew().models ?? [] });
  keep(store);
  $("saved").replaceChildren(...store.crews.map((one, n) => new Option(one.name, n, false, n === store.current)));
  $("faction").replaceChildren(...[...new Set([...factions, own.faction])].map((name) => new Option(name)));
  for (const name of ["name", "faction", "points"]) if (document.activeElement !== $(name) || name === "faction") $(name).value = own[name];
  const offered = listings().filter((one) => one.factions.includes(own.faction)).sort((a, b) => rank(a) - rank(b));
  const mine = ++asked;
  page.ready = "no";
  const verdict = await ask("judge", { crew: own, candidates: offered.map(forCrew) }).catch((error) => toast(error.message));
  const theirs = rival() && await ask("judge", { crew: rival() }).catch(() => null);
  if (mine !== asked || !verdict) return;
  const refocus = holdFocus(document.body, () => all("#members button").at(-2) ?? $("find"));
  const top = () => $(tapped)?.getBoundingClientRect().top;
  const before = top();
  showCrew(verdict);
  showMatch(verdict, theirs);
  showCandidates(offered, verdict);
  showReport();
  // On a phone the crew grows above the list, which must not slide from under the thumb.
  if (tapped) scrollBy(0, top() - before || 0);
  refocus();
  page.ready = "yes";
}

async function open(files) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  if (collection().models) body.append("known", JSON.stringify({ format: 1, models: listings() }));
  $("refusal").textContent = "";
  try {
    const found = await ask("import", body);
    lastReport = found.report.length ? found.report : null;
    store.collection = found.collection ?? store.collection;
    if (!crew().models.length) store.crews.splice(store.current, 1);
    store.current = store.crews.push(...found.crews) - Math.min(1, found.crews.length);
    $("report").open = found.crews.length > 0;
    refresh();
  } catch (error) {
    $("refusal").textContent = error.message;
    $("refusal").scrollIntoView({ block: "nearest" });
  }
}

const setting = (id, read) => ($(id).oninput = ({ target }) => { read(target.value); refresh(); });
setting("name", (name) => (crew().name = name.trim() || crew().faction));
setting("faction", (faction) => Object.assign(crew(), { faction }, crew().name === crew().faction && { name: faction }));
setting("points", (points) => (crew().points = Math.min(500, Math.max(1, Math.round(points)))));
setting("ability", (name) => (crew().leader_ability = name));
setting("saved", (n) => (store.current = Number(n)));
setting("find", () => {});
setting("rival", () => {});
$("new").onclick = () => { store.current = store.crews.length; refresh(); };
$("forget").onclick = () => {
  if (crew().models.length && !confirm(`Delete ${crew().name}?`)) return;
  store.crews.splice(store.current, 1);
  store.current = 0;
  refresh();
};
$("invent").onclick = () => editListing({ id: `own-${Date.now()}`, factions: [crew().faction], profile: { faction: crew().faction } });
$("files").onchange = ({ target }) => open([...target.files]).then(() => (target.value = ""));
document.addEventListener("dragover", (event) => event.preventDefault());
document.addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length) open([...event.dataTransfer.files]);
});
$("play").onsubmit = ({ target, submitter }) => {
  target.setup.value = JSON.stringify({ crews: { red: crew(), blue: rival() } });
  target["option.blue"].value = rival() ? Object.keys(start.rivals)[0] : $("rival").value;
  target["option.board"].value = submitter.dataset.board ?? "screen";
};
on("click", "[data-save]", async ({ dataset }) => {
  try {
    const href = URL.createObjectURL(await (await call(dataset.save, crew())).blob());
    element("a", { href, download: dataset.save.replace("crew", crew().name) }).click();
  } catch (error) {
    toast(error.message);
  }
});
refresh();
