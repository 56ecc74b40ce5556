// Every text goes in as a text node, so nothing typed or read from a corpus becomes markup.
const byId = (id) => document.getElementById(id);
const ARC_STEP = 22;
const latest = {};
let current = "";
let graph;

function make(tag, attributes = {}, ...children) {
  const isDrawn = ["path", "circle", "text"].includes(tag);
  const node = isDrawn ? document.createElementNS(byId("arcs").namespaceURI, tag) : document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function button(label, action) {
  const node = make("button", { type: "button" }, label);
  node.addEventListener("click", action);
  return node;
}

// Gives nothing on a failure, or if a later question of the same kind was asked meanwhile.
async function ask(kind, query) {
  const ticket = (latest[kind] = Symbol());
  const unreachable = { error: { message: "The explorer has stopped. Start it again with: wordbridge explore" } };
  const answer = await fetch(`/api/${kind}?${new URLSearchParams(query)}`).then((r) => r.json()).catch(() => unreachable);
  if (latest[kind] !== ticket) return null;
  byId("status").textContent = answer.error?.message ?? "";
  return answer.error ? null : answer;
}

async function showSentence() {
  const text = byId("text").value.trim().replace(/\s+/g, " ");
  const { tokens } = (await ask("sentence", { text, balance: byId("balance").value })) ?? {};
  if (!tokens) return;
  const letters = [...text];
  const cells = tokens.map(({ text: word, span: [start, end], alone }) => {
    const starred = [...letters.slice(0, start), `*${word}*`, ...letters.slice(end)].join("");
    const choose = ({ target }) => {
      for (const each of byId("words").querySelectorAll("button")) each.setAttribute("aria-pressed", each === target);
      showWord(word, starred);
    };
    return make("th", { scope: "col" }, alone.length ? button(word, choose) : word);
  });
  byId("words").replaceChildren(make("td"), ...cells);
  for (const [row, name] of [["in_context", "In context"], ["alone", "Alone"]]) {
    const lists = tokens.map((token) => make("td", {}, token[row].join("\n")));
    byId(row).replaceChildren(make("th", { scope: "row" }, name), ...lists);
  }
  byId("sentence").hidden = false;
  drawArcs(tokens, cells.map((cell) => cell.offsetLeft + cell.offsetWidth / 2));
}

function drawArcs(tokens, middles) {
  const arcs = tokens.map((token, place) => ({ ...token, place })).filter((t) => t.head !== t.place && t.relation !== "punct");
  const ends = (arc) => [Math.min(arc.head, arc.place), Math.max(arc.head, arc.place)];
  const levels = tokens.map(() => 0);
  for (const arc of arcs.sort((a, b) => Math.abs(a.head - a.place) - Math.abs(b.head - b.place))) {
    arc.level = Math.max(...levels.slice(...ends(arc))) + 1;
    levels.fill(arc.level, ...ends(arc));
  }
  const floor = Math.max(...levels) * ARC_STEP + 16;
  const shapes = arcs.flatMap(({ head, place, relation, level }) => {
    const [from, to, peak] = [middles[head], middles[place], floor - level * ARC_STEP];
    const pull = floor - (4 / 3) * level * ARC_STEP;
    return [
      make("path", { d: `M${from} ${floor} C${from} ${pull} ${to} ${pull} ${to} ${floor}` }),
      make("circle", { cx: to, cy: floor, r: 3 }),
      make("text", { x: (from + to) / 2, y: peak + 3 }, relation),
    ];
  });
  const svg = byId("arcs");
  svg.setAttribute("width", byId("words").offsetWidth);
  svg.setAttribute("height", floor + 4);
  svg.setAttribute("aria-label", arcs.map((arc) => `${arc.text} is ${arc.relation} of ${tokens[arc.head].text}`).join("; "));
  svg.replaceChildren(...shapes);
}

async function showWord(word, text) {
  const { senses, edges, chosen, substitutes } = (await ask("word", { word, text })) ?? {};
  if (!senses) return;
  current = word;
  byId("heading").textContent = word;
  byId("fits").textContent = substitutes.length ? `Words that fit here: ${substitutes.slice(0, 6).join(", ")}` : "";
  byId("shared").textContent = "";
  byId("senses").replaceChildren(
    ...senses.map(({ name, members, colour }, place) => {
      const title = make("strong", { style: `color: ${colour}` }, name, place === chosen ? " (in use here)" : "");
      return make("li", {}, title, make("br"), ...members.map((member) => button(member, () => compare(member))));
    }),
  );
  byId("word").hidden = false;
  drawNetwork(word, senses, edges);
  byId("heading").focus();
}

function drawNetwork(word, senses, edges) {
  const nodes = senses.flatMap(({ members, colour }, sense) =>
    members.map((label, place) => {
      // Each sense has a sector, and its members alternate between three rings.
      const turn = (2 * Math.PI * (sense + 0.1 + (0.8 * (place + 0.5)) / members.length)) / senses.length;
      const reach = [150, 290, 220][place % 3];
      return { data: { label, colour }, position: { x: reach * Math.sin(turn), y: -reach * Math.cos(turn) } };
    }),
  );
  nodes.forEach((node, place) => (node.data.id = `${place}`));
  graph?.destroy();
  graph = cytoscape({
    container: byId("graph"),
    elements: [
      { data: { id: "ego", label: word, colour: "#222" }, position: { x: 0, y: 0 } },
      ...nodes,
      ...nodes.map(({ data }) => ({ data: { source: "ego", target: data.id }, classes: "spoke" })),
      ...edges.map(([source, target]) => ({ data: { source: `${source}`, target: `${target}` } })),
    ],
    style: [
      { selector: "node", style: { label: "data(label)", color: "data(colour)", "background-color": "data(colour)", width: 10, height: 10, "font-size": 16, "text-outline-color": "#fff", "text-outline-width": 2 } },
      { selector: "#ego", style: { "font-size": 28, "font-weight": "bold" } },
      { selector: "edge", style: { width: 1.5, "line-color": "#c8c8c8" } },
      { selector: ".spoke", style: { "line-color": "#f0f0f0" } },
    ],
    layout: { name: "preset", padding: 8 },
    userZoomingEnabled: false,
  });
  graph.on("tap", "node", ({ target }) => compare(target.data("label")));
  graph.on("resize", () => graph.fit(8));
}

async function compare(other) {
  byId("other").value = other;
  const { contexts } = (await ask("shared", { first: current, second: other })) ?? {};
  if (contexts) byId("shared").textContent = `“${current}” and “${other}” share: ${contexts.join(", ") || "nothing that I know of"}`;
}

for (const [form, action] of [["ask", showSentence], ["compare", () => compare(byId("other").value)]]) {
  byId(form).addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
byId("balance").addEventListener("change", showSentence);
showSentence();
