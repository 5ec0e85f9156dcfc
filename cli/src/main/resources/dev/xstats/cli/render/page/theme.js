// Light and dark, and the colours that canvases take from them.

const theme = {
  text: "",
  muted: "",
  line: "",
  accent: "",
  wash: "",
  alert: "",
  waiting: "",
  lightness: 0,
};

/** Follows the system until the button is used. */
function startTheme() {
  const toggle = document.getElementById("theme");
  const apply = (isDark) => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    const style = getComputedStyle(document.documentElement);
    for (const name of Object.keys(theme)) {
      theme[name] = style.getPropertyValue("--" + name).trim();
    }
    toggle.textContent = isDark ? "Light" : "Dark";
    toggle.onclick = () => apply(!isDark);
    dispatchEvent(new Event("themechange"));
  };
  const system = matchMedia("(prefers-color-scheme: dark)");
  system.onchange = () => apply(system.matches);
  apply(system.matches);
  toggle.hidden = false;
}

const hues = new Map();

/** A name keeps its hue in every chart. Steps of the golden angle keep early names far apart. */
function hueOf(name) {
  if (!hues.has(name)) {
    hues.set(name, (250 + hues.size * 137.508) % 360);
  }
  return hues.get(name);
}

function colourOf(name) {
  return `lch(${theme.lightness} 36 ${hueOf(name)})`;
}

function swatch(name, isWaiting) {
  const colour = isWaiting ? "var(--waiting)" : `lch(var(--lightness) 36 ${hueOf(name)})`;
  return el("span.swatch", { style: "background: " + colour });
}
