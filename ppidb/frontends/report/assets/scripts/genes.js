// A list of names in a table's cell. It shows a few, opens to all, and copies as a column.

import { button, el, fill } from "./elements.js";
import { count } from "./format.js";
import { copy, delimited } from "./saving.js";

export const copyNames = (text, names) =>
  button(
    text,
    (event) =>
      copy(
        event.target,
        delimited(
          names.map((name) => [name]),
          "\t",
        ),
      ),
    "link",
  );

// Those that are `wanted`, a set of names in lower case, come first and in bold.
export function nameList(names, most, wanted = new Set(), joiner = ", ") {
  const isWanted = (name) => wanted.has(String(name).toLowerCase());
  const ordered = names.toSorted((a, b) => isWanted(b) - isWanted(a));
  const box = el("span", { className: "names" });
  const written = (name, i) => [
    i > 0 && joiner,
    el(isWanted(name) ? "b" : "span", { className: /^\S{1,24}$/.test(name) ? "whole" : "" }, name),
  ];
  const show = (n) => {
    const isOpen = n >= names.length;
    const turn = button(
      isOpen ? "fewer" : `+${count(names.length - n)}`,
      () => {
        show(isOpen ? most : names.length)
          .querySelector("[aria-expanded]")
          .focus();
      },
      "link",
    );
    turn.ariaExpanded = isOpen;
    const tools = [
      names.length > most && [" ", turn],
      isOpen && names.length > 1 && [" ", copyNames("copy", names)],
    ];
    return fill(box, ordered.slice(0, n).map(written), tools);
  };
  return show(Math.max(most, Math.min(names.filter(isWanted).length, 3 * most)));
}
