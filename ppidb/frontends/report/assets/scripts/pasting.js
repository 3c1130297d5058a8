// Split pasted text into names.

const unquoted = (text) => text.replace(/^(c\(|[\s"'“”‘’[({])+|[\s"'“”‘’\])}]+$/g, "");

// A name may hold spaces, commas or brackets, as ARG5,6 does, so the longest that `isName` wins.
export function namesIn(text, isName) {
  const names = [];
  for (const cell of text.split(/[\n\r\t]/)) {
    const pieces = cell.split(/([\s,;|]+)/);
    for (let start = 0; start < pieces.length; start += 2) {
      let name = unquoted(pieces[start]);
      for (let end = Math.min(start + 8, pieces.length - 1); end >= start; end -= 2) {
        const whole = pieces.slice(start, end + 1).join("");
        const known = [whole, whole.replace(/^["']|["']$/g, ""), unquoted(whole)].find(
          (own) => own && isName(own),
        );
        if (!known) continue;
        [name, start] = [known, end];
        break;
      }
      if (name) names.push(name);
    }
  }
  return [...new Set(names)];
}
