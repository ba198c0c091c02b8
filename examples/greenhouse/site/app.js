const PLANTS = [
  { name: "Basil", kind: "herb", bed: "south", height: 35 },
  { name: "Dill", kind: "herb", bed: "north", height: 90 },
  { name: "Thyme", kind: "herb", bed: "north", height: 15 },
  { name: "Lettuce", kind: "vegetable", bed: "north", height: 20 },
  { name: "Tomato", kind: "vegetable", bed: "south", height: 160 },
  { name: "Marigold", kind: "flower", bed: "south", height: 30 },
  { name: "Sunflower", kind: "flower", bed: "south", height: 210 },
];
const WATERING = {
  north: [["Monday", "08:00"], ["Thursday", "08:00"]],
  south: [["Monday", "07:00"], ["Wednesday", "07:00"], ["Saturday", "19:00"]],
};

const bar = document.querySelector("usher-bar");
const form = document.querySelector("form");

// A real front end would know its server, and get its token when its user signs in.
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { server, token } = form.elements;
  const status = form.querySelector("output");
  bar.setAttribute("endpoint", new URL("/usher/graphql/", server.value));
  try {
    await import(new URL("/static/usher/usher.js", server.value));
  } catch {
    status.value = `${server.value} does not answer, or does not allow this page's origin.`;
    return;
  }
  bar.token = token.value.trim();
  bar.hidden = false;
  server.readOnly = true; // The bar's script is loaded only once.
  token.value = "";
  status.value = "Press Ctrl+K, or paste another token.";
});

// This page has a router of its own, so it takes navigation over.
bar.addEventListener("usher:navigate", (event) => {
  event.preventDefault();
  history.pushState(null, "", event.detail.url);
  route();
});
window.addEventListener("popstate", route);
route();

function route() {
  const bed = location.hash.match(/^#\/beds\/(north|south)\/watering$/)?.[1];
  if (bed) return show(`Watering of the ${bed} bed`, ["Day", "Time"], WATERING[bed]);

  const query = new URLSearchParams(location.search);
  const allows = (name, value) => !query.has(name) || query.getAll(name).includes(value);
  const plants = PLANTS.filter(({ kind, bed }) => allows("kind", kind) && allows("bed", bed))
    .filter(({ height }) => height > (query.get("height__gt") ?? 0) && height < (query.get("height__lt") ?? Infinity));
  show("Plants", ["Name", "Kind", "Bed", "Height (cm)"], plants.map(Object.values));
}

function show(title, columns, rows) {
  const row = (tag, cells) => {
    const tr = document.createElement("tr");
    tr.append(...cells.map((textContent) => Object.assign(document.createElement(tag), { textContent })));
    return tr;
  };
  document.querySelector("h1").textContent = title;
  document.querySelector("thead").replaceChildren(row("th", columns));
  document.querySelector("tbody").replaceChildren(...rows.map((cells) => row("td", cells)));
}
