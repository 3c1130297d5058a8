// Numbers and lists as text.

export const collator = new Intl.Collator("en", { numeric: true });
export const count = (n) => (n == null ? "" : n.toLocaleString("en"));
export const several = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;
export const fixed = (x) => (x == null ? "" : x.toFixed(2));

// With two digits even when it is small, so that it can be set beside another.
export const percent = (x) =>
  x == null ? "" : `${x && x < 0.0995 ? (100 * x).toPrecision(2) : Math.round(100 * x)}%`;

export function rounded(x) {
  if (x == null) return "";
  return x && Math.abs(x) < 0.001 ? x.toExponential(1) : String(Number(x.toPrecision(3)));
}

export function chance(p) {
  if (p == null) return "";
  if (p < 1e-300) return "<1e-300";
  return p < 0.001 ? p.toExponential(1) : p.toPrecision(2);
}

export const some = (names, most, n = names.length) =>
  names.slice(0, most).join(", ") + (n > most ? ` +${count(n - most)}` : "");
