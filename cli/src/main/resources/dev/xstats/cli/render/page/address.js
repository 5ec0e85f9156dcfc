// Keeps the section, the zoom and the selection in the address, as in #threads&zoom=100-900&stall=2.

const address = { section: "", values: new Map(), followers: new Map(), due: 0 };

function addressText() {
  const values = [...address.values].map(([key, value]) => `&${key}=${encodeURIComponent(value)}`);
  return "#" + address.section + values.join("");
}

/** Adds a step to the browser's history. A gesture that goes on makes only one. */
function remember(section, changes = {}) {
  address.section = section;
  for (const [key, value] of Object.entries(changes)) {
    if (value == null) {
      address.values.delete(key);
    } else {
      address.values.set(key, String(value));
    }
  }
  clearTimeout(address.due);
  address.due = setTimeout(() => {
    if (addressText() !== location.hash) {
      history.pushState(null, "", addressText());
    }
  }, 200);
}

/** Calls back with a key's value, or with undefined, whenever the user opens another address. */
function follow(key, apply) {
  address.followers.set(key, apply);
}

function applyAddress() {
  clearTimeout(address.due);
  const [section, ...rest] = location.hash.slice(1).split("&");
  address.section = section;
  address.values = new Map(new URLSearchParams(rest.join("&")));
  address.followers.forEach((apply, key) => apply(address.values.get(key)));
  document.getElementById(section)?.scrollIntoView();
}

/** A link to a section, which keeps the zoom and the selection. */
function sectionLink(id, label, classes = "") {
  const link = el("a" + classes, { href: "#" + id }, label);
  link.onclick = () => {
    address.section = id;
    link.href = addressText();
  };
  return link;
}
