// Tells the reader when the page is out of date. It never reloads by itself, which would move what someone is reading.
const CHECK_MILLIS = 15000;
const TITLE = document.title.replace(/^Out of date: /, "");

// A file is read later, and a tab stays open.
function showAge() {
  const minutes = Math.max(0, Math.floor((Date.now() - Date.parse(one("#time").textContent)) / 60000));
  const age = minutes >= 2880 ? `${Math.floor(minutes / 1440)}d` : minutes >= 120 ? `${Math.floor(minutes / 60)}h` : `${minutes}m`;
  Object.assign(one("#age"), { textContent: minutes ? `(${age} ago)` : "(just now)", className: minutes > 15 ? "old" : "" });
}

// Gives what the reader should be told, or nothing if the page is as it would be served now.
async function askServer() {
  let status;
  try {
    const answer = await fetch(location.pathname.replace(/\/?$/, "/status"), { signal: AbortSignal.timeout(CHECK_MILLIS) });
    status = await answer.json();
  } catch {
    return { isGrave: true, text: "Out of date: schedlint does not answer. If you use kubectl port-forward, it may have ended." };
  }
  if (status.lost) return { isGrave: true, text: `Out of date: this replica no longer sees the cluster, because ${status.lost}.` };
  if (Date.parse(status.time) > Date.parse(document.body.dataset.audited)) return { text: "There is a newer audit.", offersReload: true };
  return one("#lost") && { text: "This replica sees the cluster again.", offersReload: true };
}

async function showNews() {
  const news = await askServer();
  const notice = make("p", { role: "alert", className: news?.isGrave ? "notice grave" : "notice", textContent: `${news?.text} ` });
  if (news?.offersReload) notice.append(make("button", { type: "button", className: "link", textContent: "Reload", onclick: () => location.reload() }));
  // A screen reader announces every change to an alert.
  if (notice.textContent !== one("#news").textContent) one("#news").replaceChildren(...(news ? [notice] : []));
  if (news && one("#lost")) one("#lost").hidden = true;
  document.title = (news ? "Out of date: " : "") + TITLE;
}

function checkFreshness() {
  if (one("#time")) showAge();
  // A saved copy of a served page has no server to ask.
  if (one("#news") && location.protocol.startsWith("http")) showNews();
}

if (one("#time")) showAge();
setInterval(checkFreshness, CHECK_MILLIS);
document.addEventListener("visibilitychange", () => document.hidden || checkFreshness());
