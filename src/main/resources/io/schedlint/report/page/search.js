// Decides which rows a search finds, and shows what it found them by.
const KIND_ALIASES = new URLSearchParams(document.body.dataset.kinds);
// The order in which matches are listed.
const RANKS = { name: 0, text: 1, message: 2 };

const wordsOf = (text) => text.split(/[\s/]+/).filter(Boolean);
// Matches the words one after another, from the start of a word of the text.
const phrase = (words) => new RegExp((/^[\p{L}\p{N}]/u.test(words[0]) ? "(?<![\\p{L}\\p{N}])" : "")
  + words.map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("[\\s/]+"), "iu");
// "ResourceQuota" is found by "quota" too.
const withInnerWords = (text) => `${text} ${text.match(/(?<=[a-z])[A-Z][A-Za-z]+/g)?.join(" ") ?? ""}`;

// Takes a kind as kubectl writes it, such as sts or deployments.v1.apps.
function isKind(typed, kind = "") {
  const word = typed.split(".")[0].toLowerCase();
  return KIND_ALIASES.get(word) === kind || [word, word.replace(/s$/, "")].includes(kind.toLowerCase());
}

// Each word must begin a word of the row's text, or of the name of one of its pods. What comes before a slash may be its kind.
function textSearcher(query) {
  const beforeSlash = new Set(query.match(/[^\s/]+(?=\/)/g));
  const terms = wordsOf(query).map((word) => ({ word, pattern: phrase([word]), mayBeKind: beforeSlash.has(word) }))
    .filter(({ word, mayBeKind }) => !(mayBeKind && isKind(word, "Pod")));
  return (item) => {
    const kind = item.data.workload?.split(" ")[0];
    const unnamed = terms.filter(({ word, pattern, mayBeKind }) => !(mayBeKind && isKind(word, kind)) && !pattern.test(item.data.name ?? ""));
    if (!unnamed.length) return { rank: RANKS.name };
    item.text ??= withInnerWords((item.data.name ? all(".sought", item.element) : [item.element]).map((part) => part.textContent).join(" "));
    const left = unnamed.filter(({ pattern }) => !pattern.test(item.text));
    if (!left.length) return { rank: RANKS.text };
    const pod = item.data.pods?.split(" ").find((name) => left.every(({ pattern }) => pattern.test(name)));
    return pod && { rank: RANKS.name, pod };
  };
}

// The cluster's messages are long and much alike, so the words must stand together there, but for any that name the workload.
function messageSearcher(query) {
  const words = wordsOf(query);
  const patterns = words.map((word) => phrase([word]));
  const whole = phrase(words);
  return (item) => {
    const rest = words.filter((word, place) => !patterns[place].test(item.data.workload ?? ""));
    const part = rest.length && rest.length < words.length ? phrase(rest) : whole;
    item.messages ??= all(".message", item.element);
    const message = item.messages.find(({ textContent }) => whole.test(textContent) || part.test(textContent));
    return message && { rank: RANKS.message, message };
  };
}

// Gives a function that returns how a row matches, or nothing if it does not.
function searcher(query, faults) {
  const inText = textSearcher(query);
  const count = wordsOf(query).length;
  // Most of the scheduler's messages say "taint", so one word is sought there only if no fault is about it.
  if (!count || (count === 1 && faults.some(inText))) return inText;
  const inMessages = messageSearcher(query);
  return (item) => inText(item) || inMessages(item);
}

function showMatch(item) {
  item.messages?.forEach((message) => (message.hidden = message !== item.match.message));
  item.found?.remove();
  if (item.match.pod) {
    item.found = make("small", { className: "found", textContent: `pod ${item.match.pod}` });
    one(".name", item.element).append(item.found);
  }
}
