// Keeps what is typed and chosen, and shows what the server makes of it. All reasoning is the server's.

const $ = (id) => document.getElementById(id);
const TYPING_PAUSE_MS = 200;
const FIELDS = ["model", "method", "claim", "proof"];

const firstModel = await (await fetch("model")).text();
// Kept under the model that the lab started from, so a reload loses nothing and another file starts afresh.
const state = {
  model: firstModel, x: "", y: "", given: [], path: "", method: "", claim: "", proof: "", question: "",
  ...JSON.parse(sessionStorage.getItem(firstModel)),
};
let version = 0;
let busy = false;

async function request(view) {
  try {
    const headers = { "Content-Type": "application/json" };
    const response = await fetch(view, { method: "POST", headers, body: JSON.stringify(state) });
    if (response.status === 413) return { error: "This is too much text for the lab." };
    return response.ok ? await response.json() : { error: await response.text() };
  } catch {
    return { error: "The lab does not answer. Is dagproof lab still running?" };
  }
}

function change(changes) {
  Object.assign(state, changes);
  sessionStorage.setItem(firstModel, JSON.stringify(state));
  version += 1;
}

// One request at a time. A reply that a later change has overtaken is dropped.
async function refresh(changes) {
  change(changes);
  if (busy) return;
  busy = true;
  document.body.ariaBusy = "true";
  for (let shown = -1; shown !== version; ) {
    shown = version;
    const reply = await request("explore");
    if (shown === version) showGraph(reply);
    if (shown === version && !$("check-panel").hidden) {
      showIn($("judged"), state.proof.trim() ? await request("check") : { html: "" });
    }
    if (shown === version && !$("ask-panel").hidden && state.question) {
      showIn($("answered"), await request("ask"));
    }
  }
  busy = false;
  document.body.ariaBusy = "false";
}

function showIn(element, { html, error }) {
  element.classList.toggle("error", Boolean(error));
  if (error) element.textContent = error;
  else element.innerHTML = html;
}

function showGraph(reply) {
  $("error").textContent = reply.error ?? "";
  document.body.classList.toggle("stale", Boolean(reply.error));
  if (reply.error) return;
  const focused = document.activeElement.dataset.key;
  Object.assign(state, { x: reply.x, y: reply.y, given: reply.given });
  for (const end of ["x", "y"]) {
    $(end).replaceChildren(...reply.variables.map(({ name }) => new Option(name, name, false, name === state[end])));
  }
  $("given").replaceChildren(...reply.variables.filter(({ name }) => !isEnd(name)).map(chip));
  $("question").innerHTML = reply.question;
  $("verdict").textContent = $("verdict").className = reply.verdict;
  $("figure").innerHTML = reply.figure;
  $("paths").innerHTML = reply.paths;
  $("steps").innerHTML = reply.proof;
  if (focused) document.querySelector(`[data-key="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

function chip({ name, label }) {
  const button = Object.assign(document.createElement("button"), { innerHTML: label });
  button.ariaPressed = state.given.includes(name);
  Object.assign(button.dataset, { node: name, key: `chip ${name}` });
  return button;
}

function isEnd(name) {
  return name === state.x || name === state.y;
}

function toggle(name) {
  if (isEnd(name)) return;
  const others = state.given.filter((other) => other !== name);
  refresh({ given: state.given.includes(name) ? others : [...others, name] });
}

function chooseEnd(end, name) {
  const other = end === "x" ? "y" : "x";
  refresh({ [end]: name, [other]: state[other] === name ? state[end] : state[other], path: "" });
}

function openTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    $(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  chosen.focus();
  refresh();
}

document.addEventListener("click", ({ target }) => {
  const { node, path } = target.closest("[data-node], [data-path]")?.dataset ?? {};
  if (node !== undefined) toggle(node);
  if (path !== undefined) refresh({ path: path === state.path ? "" : path });
});

document.addEventListener("keydown", (event) => {
  const [node, key] = [event.target.dataset.node, event.key.toLowerCase()];
  if (node === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  if (key === " " || key === "enter") toggle(node);
  else if (key === "x" || key === "y") chooseEnd(key, node);
  else return;
  event.preventDefault();
});

const tabs = [...document.querySelectorAll("[role=tab]")];
for (const [place, tab] of tabs.entries()) {
  tab.onclick = () => openTab(tab);
  tab.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (step) openTab(tabs.at((place + step) % tabs.length));
  };
}

let pause;
for (const field of FIELDS) {
  $(field).value = state[field];
  $(field).oninput = ({ target }) => {
    change({ [field]: target.value });
    clearTimeout(pause);
    pause = setTimeout(refresh, target.tagName === "TEXTAREA" ? TYPING_PAUSE_MS : 0);
  };
}
for (const end of ["x", "y"]) $(end).onchange = () => chooseEnd(end, $(end).value);
$("asked").value = state.question;
$("asking").onsubmit = (event) => {
  event.preventDefault();
  refresh({ question: $("asked").value || $("asked").placeholder });
};

refresh();
